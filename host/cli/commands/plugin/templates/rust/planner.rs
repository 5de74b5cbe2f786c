//! A planner for sleuth that answers every question with one ranked search.

use sleuth_sdk::{Conclusion, Descriptor, Investigation, Planner, json};

struct Plugin;

impl Planner for Plugin {
    fn descriptor() -> Descriptor {
        Descriptor::new("{{name}}", "Answers every question with one ranked search.")
    }

    // Each `.await` is a step that the host carries out and records.
    async fn investigate(investigation: Investigation) -> Conclusion {
        let reason = "Ranked search suits any question.";
        let arguments = json!({ "query": investigation.question });
        let report = investigation.call_role(reason, "ranked-search", arguments).await;
        match report.results.first().filter(|_| report.is_answered()) {
            Some(best) => {
                let sentence = format!("The best match is {}.", best.place());
                Conclusion::answer(sentence, report.confidence.unwrap_or(0.5)).results(report.results)
            }
            None => Conclusion::insufficient("Nothing matches the question."),
        }
    }
}

sleuth_sdk::planner!(Plugin);
