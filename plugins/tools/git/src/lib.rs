//! `git`: questions about history, answered in sentences.
//!
//! The default planner learns from `examples/`. A question may only sound like one of those, so the
//! tool says "not applicable" when its words turn out not to be about history.

mod answer;
mod arguments;
mod blame;
mod changes;
mod checkout;
mod clauses;
mod comments;
mod feature;
mod lineage;
mod log;
mod names;
mod operations;
mod origin;
mod phrases;
mod place;
mod predecessor;
mod pull_request;
mod released;
mod scope;
mod snapshot;
#[cfg(test)]
mod tests;
mod versions;
mod why;

use sleuth_sdk::{Descriptor, Error, Report, Result, Status, Tool};

use crate::answer::Failure;
use crate::arguments::Arguments;

struct Git;

impl Tool for Git {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        let purpose = "Reads git history: commits, status, diffs, who wrote code and why, and when it was added and released.";
        let descriptor = Descriptor::new("git", purpose)
            .title("Reading history")
            .role("read-history")
            .examples_from_json(include_str!("../examples/commits.json"))
            .examples_from_json(include_str!("../examples/checkout.json"))
            .examples_from_json(include_str!("../examples/code.json"));
        phrases::all().into_iter().fold(descriptor, Descriptor::phrase)
    }

    fn run(arguments: Arguments) -> Result<Report> {
        arguments.check()?;
        match arguments.answer() {
            Ok(answer) => Ok(answer.into_report()),
            Err(Failure::NotFound(sentence)) => Ok(Report::new(answer::commits_found(0))
                .status(Status::NotFound)
                .headline(sentence)
                .text("")),
            Err(Failure::NotApplicable(cause)) => {
                Ok(Report::new(cause).status(Status::NotApplicable))
            }
            Err(Failure::Invalid(cause)) => Err(Error::new(cause)),
        }
    }
}

sleuth_sdk::tool!(Git);
