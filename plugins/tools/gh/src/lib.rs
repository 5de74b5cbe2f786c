//! `gh`: the project's pull requests, issues and CI runs on GitHub.

mod change;
mod ci;
mod descriptor;
mod items;
mod phrases;
#[cfg(test)]
mod tests;

use sleuth_change::Question;
use sleuth_sdk::{Citation, Descriptor, Error, Report, Result, Status, Tool, forge, types};
use sleuth_text::prose::{count, day, quoted};

const DEFAULT_LIMIT: u32 = 20;

struct Gh;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// What to ask about. `ci` says whether the latest runs pass and, if not, why.
    operation: Operation,
    /// One pull request, issue or run, by its number.
    number: Option<u64>,
    /// Which pull requests or issues to list: the open ones, unless this is given.
    state: Option<State>,
    /// Only those that the user opened.
    #[serde(default)]
    mine: bool,
    /// Only those assigned to the user.
    #[serde(default)]
    assigned: bool,
    /// How many to list.
    #[schemars(range(min = 1))]
    limit: Option<u32>,
    /// With a pull request's number, what to say about its code, as for the `change` tool.
    report: Option<Question>,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Operation {
    PullRequests,
    Issues,
    Ci,
}

#[derive(serde::Deserialize, schemars::JsonSchema, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum State {
    Open,
    Closed,
    Merged,
    All,
}

/// What an operation found.
struct Answer {
    headline: String,
    lines: Vec<String>,
    results: Vec<Citation>,
    /// False where GitHub's reply leaves the question open.
    is_evidence: bool,
}

type Outcome = std::result::Result<Answer, types::Error>;

impl Tool for Gh {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let kind = match arguments.operation {
            Operation::PullRequests => Some("pull-request"),
            Operation::Issues => Some("issue"),
            Operation::Ci => None,
        };
        let outcome = match (kind, arguments.number, arguments.report) {
            (Some("pull-request"), Some(number), Some(question)) => {
                match forge::view_change(number, 0) {
                    Ok(tips) => return change::answer(number, &tips, question),
                    Err(error) => Err(error),
                }
            }
            (.., Some(_)) => return Err(Error::new("`report` needs the number of a pull request")),
            (Some(kind), Some(number), _) => items::one(kind, number),
            (Some(kind), None, _) => items::many(kind, &arguments),
            (None, Some(id), _) => ci::run(id),
            (None, None, _) => ci::latest(),
        };
        let answer = outcome.or_else(|error| match error.code.as_str() {
            "unavailable" | "not-found" => {
                Ok(Answer::without_evidence(format!("No answer from GitHub: {}.", error.message)))
            }
            _ => Err(Error::new(error.message)),
        })?;
        Ok(Report::new(count(answer.lines.iter().filter(|line| !line.is_empty()).count(), "line"))
            .status(if answer.is_evidence { Status::Answered } else { Status::NotFound })
            .confidence(if answer.is_evidence { 0.95 } else { 0.0 })
            .evidence(&answer.headline)
            .headline(answer.headline)
            .text(answer.lines.join("\n"))
            .results(answer.results))
    }
}

impl Answer {
    fn new(headline: String) -> Self {
        Self { headline, lines: Vec::new(), results: Vec::new(), is_evidence: true }
    }

    fn without_evidence(headline: String) -> Self {
        Self { is_evidence: false, ..Self::new(headline) }
    }

    fn paragraph(&mut self, lines: impl IntoIterator<Item = String>) {
        let mut lines = lines.into_iter().peekable();
        if !self.lines.is_empty() && lines.peek().is_some() {
            self.lines.push(String::new());
        }
        self.lines.extend(lines);
    }
}

sleuth_sdk::tool!(Gh);
