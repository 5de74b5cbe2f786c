//! A planner for sleuth with one rule of its own. The default planner gets every other question.

use sleuth_sdk::{Conclusion, Descriptor, Investigation, Planner, json};

struct Plugin;

impl Planner for Plugin {
    fn descriptor() -> Descriptor {
        Descriptor::new("{{name}}", "Answers questions that start with `what` by one ranked search.")
            .version(env!("CARGO_PKG_VERSION"))
    }

    // Each `.await` is a step that the host carries out and records.
    async fn investigate(investigation: Investigation) -> Conclusion {
        let question = &investigation.question;
        if !question.to_lowercase().starts_with("what ") {
            return investigation.delegate("The rule does not apply.", "adaptive", question).await;
        }
        let reason = "Ranked search suits such a question.";
        let arguments = json!({ "query": question });
        let report = investigation.call_role(reason, "ranked-search", arguments).await;
        match report.results.first() {
            Some(best) if report.is_answered() => {
                let sentence = format!("The best match is {}.", best.place());
                Conclusion::answer(sentence, report.confidence.unwrap_or(0.5)).results(report.results)
            }
            _ => Conclusion::insufficient("Nothing matches the question."),
        }
    }
}

sleuth_sdk::planner!(Plugin);
