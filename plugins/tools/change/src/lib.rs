//! `change`: questions about uncommitted work, a branch, a commit or a range.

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
        let subject = match (arguments.of, arguments.commits) {
            (Some(_), Some(_)) => return Err(Error::new("give `of` or `commits`, not both")),
            (None, Some(commits)) => Subject::last_commits(commits)?,
            (of, None) => {
                let of = of.unwrap_or_default();
                let Some(subject) = Subject::named(&of, arguments.report)? else {
                    let cause = format!("\"{of}\" names no commit, branch or range here");
                    // The git tool knows dates too, and can list what changed in a period.
                    return match arguments.report {
                        Question::Summary => Ok(Report::new(&cause)
                            .headline(cause + ".")
                            .status(Status::NotApplicable)),
                        _ => Err(Error::new(cause)
                            .hint("try `staged`, `branch`, `HEAD`, `A..B` or `since A`")),
                    };
                };
                subject
            }
        };
        sleuth_change::answer(&Change::read(subject, arguments.path.as_deref())?, arguments.report)
    }
}

sleuth_sdk::tool!(ChangeTool);
