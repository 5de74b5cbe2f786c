//! Answers the questions that no tool can serve.

use sleuth_routing::{Hole, Reading};
use sleuth_sdk::{Conclusion, Investigation, Prompt};

/// With no result to be right or wrong about, it says only that nothing was checked.
const UNCHECKED: f64 = 0.5;

/// For a reading of the planner's own examples.
pub async fn answer(investigation: &Investigation, reading: &Reading<'_>) -> Conclusion {
    let subject = reading.value(Hole::Symbol).or(reading.value(Hole::Path));
    let (need, mut conclusion) = match reading.arguments["need"].as_str() {
        Some("edit") => {
            let mut refusal =
                Conclusion::insufficient("sleuth only reads code: it does not write or change it.");
            refusal.other_reading =
                subject.map(|subject| format!("what breaks if I change {subject}"));
            ("a request to change the code", refusal)
        }
        Some("run") => {
            let mut refusal =
                Conclusion::insufficient("sleuth only reads code: it does not run it.");
            refusal.other_reading = Some(
                subject
                    .map_or("how do I run it".to_owned(), |it| format!("which tests cover {it}")),
            );
            ("a request to run the code", refusal)
        }
        _ => ("a general question", general(investigation, &reading.reason).await),
    };
    conclusion.reading = Some(need.to_owned());
    if conclusion.sufficient_evidence { conclusion } else { conclusion.reason(&reading.reason) }
}

/// For a question that is clear but for its subject.
pub fn ask_for(missing: Hole) -> Conclusion {
    let noun = match missing {
        Hole::Symbol => "function or type",
        Hole::Path | Hole::Module => "file or folder",
        Hole::Revision => "branch, tag or commit",
        other => other.name(),
    };
    Conclusion::insufficient(format!("The question does not say which {noun} it is about."))
        .reason("No word of the question, and no earlier answer, gives it a subject.")
}

async fn general(investigation: &Investigation, reason: &str) -> Conclusion {
    let needs_a_model =
        "That is not a question about this repository, so it needs a language model";
    if !investigation.has_model {
        return Conclusion::insufficient(format!("{needs_a_model}, and none is configured."));
    }
    let mut prompt = Prompt::new("Answer briefly, in plain text.");
    prompt.say(&investigation.question);
    let reply = investigation.ask_model(reason, &prompt).await;
    match reply.text.trim() {
        text if reply.error.is_none() && !text.is_empty() => {
            Conclusion::answer("The model's answer, not based on the repository:", UNCHECKED)
                .text(text)
                .evidence("none: the answer is the model's own")
                .verbatim()
        }
        _ => Conclusion::insufficient(format!("{needs_a_model}, and the model gave no answer.")),
    }
}
