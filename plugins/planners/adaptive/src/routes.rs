//! Hands a question to a tool whose own phrases match it.

use sleuth_sdk::{Conclusion, Investigation, Route, Status, json};

use crate::locate;

const MOST_ROUTES_TRIED: usize = 3;

/// `None` if no tool claims the question, or those that do find that it is not theirs after all.
pub async fn follow(investigation: &Investigation, question: &str) -> Option<Conclusion> {
    let mut failure = None;
    for mut route in investigation.routes(question).into_iter().take(MOST_ROUTES_TRIED) {
        let certainty = match route.locate.clone() {
            Some(slot) => match add_place(investigation, &mut route, &slot).await {
                Ok(certainty) => certainty,
                Err(not_found) => return Some(*not_found),
            },
            None => 1.0,
        };
        let is_built_in =
            investigation.tools.iter().any(|tool| tool.name == route.call.tool && tool.built_in);
        let report = investigation.call(&route.reason, route.call).await;
        match report.status {
            Some(Status::Answered | Status::NotFound) => {
                let mut conclusion = Conclusion::from(report);
                conclusion.confidence *= certainty;
                return Some(conclusion);
            }
            // With no git repository, say, a search of the code would only mislead. A third party's
            // broken tool, though, must not cost the user the answer that they had without it.
            Some(Status::Failed) if is_built_in => {
                failure = failure.or(Some(Conclusion::from(report)))
            }
            _ => {}
        }
    }
    failure
}

/// Finds the code that a slot names, and returns the chance that it is the right code.
async fn add_place(
    investigation: &Investigation,
    route: &mut Route,
    slot: &str,
) -> Result<f64, Box<Conclusion>> {
    let subject = route.call.arguments[slot].as_str().unwrap_or_default().to_owned();
    let found = locate::locate(investigation, &subject).await;
    let Some(place) = found.results.first().filter(|_| found.sufficient_evidence) else {
        return Err(Box::new(found));
    };
    let details = [
        ("path", json!(place.path)),
        ("start_line", json!(place.start_line)),
        ("end_line", json!(place.end_line)),
        ("symbol", json!(place.symbol)),
    ];
    for (name, value) in details.into_iter().filter(|(_, value)| !value.is_null()) {
        route.call.arguments[name] = value;
    }
    Ok(found.confidence)
}
