//! Says where questions would go, for `sleuth plugin check`.

use sleuth_routing::{Facts, Router};
use sleuth_sdk::{Citation, Conclusion, Investigation};

use crate::{phrases, understand};

/// No repository is at hand, so each word is taken to name whatever suits a reading best.
pub fn routes(investigation: &Investigation, router: &Router<'_>) -> Conclusion {
    let route = |question: &String| {
        let result = Citation::new("route").data("question", question.as_str());
        if let Some(route) = phrases::matching(investigation, question).first.into_iter().next() {
            return result
                .data("tool", route.call.tool)
                .data("arguments", route.call.arguments)
                .data("is_clear", true);
        }
        let readings = router.read(question, &Facts::default());
        match readings.first() {
            Some(best) if best.tool.name != crate::NAME => result
                .data("tool", best.tool.name.as_str())
                .data("arguments", best.arguments.clone())
                .data("reading", best.restated.as_str())
                .data("is_clear", understand::is_clear(&readings)),
            Some(best) if best.is_fallback => result.data("reading", best.restated.as_str()),
            _ => result.data("reading", "no tool"),
        }
    };
    Conclusion::answer("These are the routes.", 1.0)
        .results(investigation.dry_run.iter().map(route))
}
