//! `adaptive`, the default planner.
//!
//! Pasted output goes to the tools that map it to code. Any other question goes to the tool whose
//! examples it most resembles, and to ranked search if it is like none of them. The planner knows
//! tools only by their descriptors.

mod dry_run;
mod follow_up;
mod locate;
mod no_tool;
mod pasted;
mod phrases;
mod ranked;
mod readings;
mod sought;
#[cfg(test)]
mod tests;
mod ties;
mod understand;

use sleuth_routing::Router;
use sleuth_sdk::{Conclusion, Descriptor, Investigation, Planner};
use sleuth_text::question;
use sleuth_traces::output;

use crate::follow_up::Memory;

const NAME: &str = "adaptive";

struct Adaptive;

impl Planner for Adaptive {
    /// The planner's own examples are of the questions that no one tool claims.
    fn descriptor() -> Descriptor {
        Descriptor::new(NAME, "Routes a question to the tool that suits it, and otherwise ranks the code. The default.")
            .request("forge")
            .request("model")
            .examples_from_json(include_str!("../examples/search.json"))
            .examples_from_json(include_str!("../examples/no-tool.json"))
    }

    async fn investigate(investigation: Investigation) -> Conclusion {
        let text = question::plain(&output::plain(&investigation.question));
        if let Some(conclusion) = pasted::explain(&investigation, &text).await {
            return conclusion;
        }
        let is_report = text.contains("```")
            || text.split_whitespace().nth(sleuth_routing::MOST_WORDS).is_some();
        if is_report {
            return locate::search(&investigation, &text).await;
        }
        let own = Self::descriptor();
        let router = Router::new(investigation.tools.iter().chain([&own]));
        if !investigation.dry_run.is_empty() {
            return dry_run::routes(&investigation, &router);
        }
        let mut memory = Memory::of(&investigation.earlier);
        let mut answers: Vec<Conclusion> = Vec::new();
        for part in understand::parts(&router, &text, &memory) {
            let answer = understand::answer(&investigation, &router, part, &memory).await;
            memory.note(&answer);
            answers.push(answer);
        }
        let mut first = answers.remove(0);
        first.subject =
            answers.iter().rev().find_map(|answer| answer.subject.clone()).or(first.subject);
        first.further = answers;
        first
    }
}

sleuth_sdk::planner!(Adaptive);
