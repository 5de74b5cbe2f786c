//! What the engine tells a front end while it works.

use serde_json::Value;

use super::{InvestigationSession, Report};

/// Something that has just happened. Its text comes from plugins and files, so it is untrusted.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The planner chose a step.
    #[non_exhaustive]
    Step {
        /// Why.
        reason: &'a str,
    },
    /// The planner hands a question to another planner.
    #[non_exhaustive]
    Delegating {
        /// The other planner's name.
        planner: &'a str,
        /// What it is asked.
        question: &'a str,
    },
    /// A tool is about to run. If another has not finished, that one called it.
    #[non_exhaustive]
    ToolStarted {
        /// The tool's name.
        tool: &'a str,
        /// The heading for its work, such as "Locating files".
        title: &'a str,
        /// Its arguments, in a line for people.
        arguments: &'a str,
    },
    /// The running tool has got further.
    #[non_exhaustive]
    Progress {
        /// What it is doing.
        label: &'a str,
        /// Units finished.
        done: u64,
        /// Units in all, if known.
        total: Option<u64>,
    },
    /// The running tool, or the host, has something to say.
    #[non_exhaustive]
    Note {
        /// One line.
        text: &'a str,
    },
    /// A tool has ended.
    #[non_exhaustive]
    ToolFinished {
        /// The tool's name.
        tool: &'a str,
        /// What came back, with counts.
        summary: &'a str,
        /// The tool failed; `summary` says how.
        failed: bool,
        /// The whole report.
        report: ToolReport<'a>,
    },
    /// The planner has concluded, and its results are being checked.
    #[non_exhaustive]
    Collecting {
        /// In the order of first use.
        totals: &'a [ToolTotal],
    },
    /// There is an answer, and it is being put into words.
    PreparingAnswer,
    /// The planner is waiting for the model.
    #[non_exhaustive]
    AskingModel {
        /// The model's name.
        model: &'a str,
    },
    /// The evidence has given its answer, and the model is about to explain it.
    #[non_exhaustive]
    Explaining {
        /// With its answer and results, but not yet closed.
        session: &'a InvestigationSession,
    },
    /// More of the explanation has come, with its citations checked.
    #[non_exhaustive]
    Explanation {
        /// The next words. The first event has the heading.
        text: &'a str,
    },
}

/// All that a tool returned, with its citations checked.
#[derive(Debug, Clone, Copy)]
pub struct ToolReport<'a>(pub(crate) &'a Report);

impl ToolReport<'_> {
    /// As a planner is given it.
    pub fn to_json(self) -> Value {
        serde_json::json!(self.0)
    }
}

impl<'a> Event<'a> {
    pub(crate) fn finished(report: &'a Report) -> Self {
        Self::ToolFinished {
            tool: &report.tool,
            summary: &report.summary,
            failed: report.error.is_some(),
            report: ToolReport(report),
        }
    }
}

/// What one tool contributed to an investigation.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ToolTotal {
    /// The tool's name.
    pub tool: String,
    /// How often it ran.
    pub calls: usize,
    /// How many results it gave in all.
    pub results: usize,
}

/// A front end's view of a running investigation. `()` ignores it all.
pub trait Observer: Send + Sync {
    /// Called as things happen.
    fn event(&self, _event: Event<'_>) {}

    /// Puts a planner's question to the user, and returns the position of the option chosen.
    fn choose(&self, _question: &str, _options: &[String]) -> Option<usize> {
        None
    }

    /// Asks whether a plugin may have the capabilities that it was added without. A yes holds for
    /// as long as the host lives, and a no ends the investigation as `rejected`.
    fn grant(&self, _plugin: &str, _capabilities: &[&str]) -> bool {
        false
    }
}

impl Observer for () {}
