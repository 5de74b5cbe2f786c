//! `tickets`: the default planner, plus one rule for questions that name a ticket such as PAY-123.

use sleuth_sdk::{Conclusion, Descriptor, Investigation, Planner, json};

struct Tickets;

impl Planner for Tickets {
    fn descriptor() -> Descriptor {
        Descriptor::new(
            "tickets",
            "Finds the code that mentions a ticket, or else asks `adaptive`.",
        )
        .version(env!("CARGO_PKG_VERSION"))
    }

    async fn investigate(investigation: Investigation) -> Conclusion {
        let question = &investigation.question;
        let mut words = question.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        let Some(ticket) = words.find(|word| word.starts_with("PAY-")) else {
            return investigation.delegate("It names no ticket.", "adaptive", question).await;
        };
        let arguments = json!({ "pattern": ticket, "literal": true, "whole_word": true });
        investigation.call_role("Comments name their tickets.", "find-text", arguments).await.into()
    }
}

sleuth_sdk::planner!(Tickets);
