//! `change`: questions about uncommitted work, a branch, a commit or a range.

#[cfg(test)]
mod tests;

use sleuth_change::{Change, Question, Subject};
use sleuth_sdk::{Descriptor, Error, Report, Result, Status, Tool};

struct ChangeTool;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// What to say: a `summary` by definition (the default), its `impact` on callers, the `tests`
    /// to run, its `omissions`, or its `reviewers`.
    #[serde(default)]
    report: Question,
    /// `uncommitted`, `staged`, `unstaged`, `unpushed`, `branch`, a branch's name, a commit, `A..B`
    /// or `since A`. Without it: the uncommitted work, or else this branch, or else your last commit.
    of: Option<String>,
    /// In place of `of`, this many of the latest commits.
    #[schemars(range(min = 1))]
    commits: Option<u32>,
    /// Only the part of the change in this file or folder.
    path: Option<String>,
}

impl Tool for ChangeTool {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        let purpose = "Sums up uncommitted work, a branch or commits by definition, and finds what \
            it breaks, the tests to run, omissions and reviewers.";
        Descriptor::new("change", purpose)
            .title("Reading the change")
            .role("read-change")
            .examples_from_json(include_str!("../examples.json"))
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let Arguments { report: question, of, commits, path } = arguments;
        let subject = match (&of, commits) {
            (Some(_), Some(_)) => return Err(Error::new("give `of` or `commits`, not both")),
            (_, Some(commits)) => Some(Subject::last_commits(commits)?),
            (of, None) => Subject::named(of.as_deref().unwrap_or_default(), question)?,
        };
        let Some(subject) = subject else {
            let cause =
                format!("\"{}\" names no commit, branch or range here", of.unwrap_or_default());
            return match question {
                // "What did I change yesterday" and "what did I miss last week" are for the log.
                Question::Summary | Question::Omissions => Ok(not_applicable(cause)),
                _ => {
                    Err(Error::new(cause)
                        .hint("try `staged`, `branch`, `HEAD`, `A..B` or `since A`"))
                }
            };
        };
        let change = Change::read(subject, path.as_deref())?;
        // "Which tests should I run for a.py" is about the whole file if nothing in it changed.
        let is_about_file = matches!(question, Question::Impact | Question::Tests) && of.is_none();
        if is_about_file && path.is_some() && change.files.is_empty() {
            return Ok(not_applicable(format!(
                "nothing differs in {}",
                change.subject.description
            )));
        }
        sleuth_change::answer(&change, question)
    }
}

fn not_applicable(cause: String) -> Report {
    Report::new(&cause)
        .headline(format!("No change to read: {cause}."))
        .status(Status::NotApplicable)
}

sleuth_sdk::tool!(ChangeTool);
