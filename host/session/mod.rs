//! The one record of an investigation, and the messages that it is made of.
//!
//! Nothing here knows of wasm or of the terminal. Every shape is also JSON, whose readers ignore
//! keys that they do not know, so fields can be added but never changed.

mod arguments;
mod descriptor;
mod event;
mod examples;
mod model;
mod protocol;
mod report;
mod store;
mod tool_lists;

use std::collections::BTreeMap;

pub(crate) use descriptor::{Descriptor, PluginKind};
pub use event::{Event, Observer, ToolReport, ToolTotal};
pub use model::{Explanation, ModelUse};
pub(crate) use protocol::{Call, Conclusion, Earlier, Input, Step};
pub(crate) use report::{Report, Status};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
pub(crate) use store::{Store, read_session, read_whole_session};
pub(crate) use tool_lists::lacks_tool_list;

use crate::Error;

pub(crate) const FORMAT_VERSION: u32 = 1;
/// Opens the line of an answer that says how the question was read.
pub(crate) const READ_AS: &str = "Read as: ";

/// How the id of a session that starts at this time begins.
pub(crate) fn id_prefix(time: jiff::Timestamp) -> String {
    time.strftime("%Y%m%d-%H%M%S-%3f").to_string()
}

/// A question, what was done to answer it, and the answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct InvestigationSession {
    /// The version of this format.
    pub version: u32,
    /// Unique, and sorts by the time of the start.
    pub id: String,
    /// When it began, in RFC 3339.
    pub started_at: String,
    /// The folder that was investigated.
    pub root: String,
    /// The planner's name. Empty if one tool was called with no planner.
    pub planner: String,
    /// The question.
    pub goal: String,
    /// How the planner read it, as a plain question. The answer then opens with a line that says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
    /// What the planner determined, in a sentence.
    pub conclusion: String,
    /// The text shown.
    pub answer: String,
    /// The model's account of the results, if it gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// The model and its token counts, if it was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<ModelUse>,
    /// How it ended.
    pub outcome: Outcome,
    /// What went wrong, if the outcome is `error` or `rejected`.
    pub error: Option<Error>,
    /// From 0 to 1: the chance that the first result answers the question.
    pub confidence: f64,
    /// The planner judged the evidence enough.
    pub sufficient_evidence: bool,
    /// The planner concluded by itself: no cancellation, error or spent budget.
    pub investigation_complete: bool,
    /// How long it took.
    pub duration_ms: u64,
    /// Best first, each checked by the host.
    pub results: Vec<Citation>,
    /// The tool calls, in order.
    pub tools_used: Vec<ToolUse>,
    /// Why each step was chosen.
    pub reasoning: Vec<String>,
    /// What was found.
    pub evidence: Vec<String>,
    /// The files that tools read, parsed or cited.
    pub files_examined: Vec<String>,
    /// The symbols among the results.
    pub symbols_found: Vec<SymbolFound>,
    /// What was skipped, cut short or dropped.
    pub warnings: Vec<String>,
    /// The SHA-256 digest of each plugin that ran, by `tool/NAME` or `planner/NAME`.
    pub plugin_digests: BTreeMap<String, String>,
    /// The SHA-256 digest of the text of each file among the results, by its path.
    pub file_digests: BTreeMap<String, String>,
    /// The full record, for replay.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Exchange>,
}

/// How an investigation ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// There is an answer.
    Success,
    /// What was sought was not found.
    InsufficientEvidence,
    /// The user stopped it.
    Cancelled,
    /// A plugin was refused a capability.
    Rejected,
    /// Something failed.
    #[default]
    Error,
}

impl Outcome {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Success => "success",
            Self::InsufficientEvidence => "insufficient evidence",
            Self::Cancelled => "cancelled",
            Self::Rejected => "rejected",
            Self::Error => "error",
        }
    }
}

/// One result. A plugin names the place; the host checks it and fills in the text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Citation {
    /// An open set: `code`, `file`, `program`, `commit`, `finding`…
    pub kind: String,
    /// Relative to the root, with `/`.
    pub path: Option<String>,
    /// The first line, counted from 1.
    pub start_line: Option<u32>,
    /// The last line, included.
    pub end_line: Option<u32>,
    /// The function or type that stands there.
    pub symbol: Option<String>,
    /// The file's text from `start_line` on. It may stop before `end_line`.
    pub snippet: Option<String>,
    /// The lines that matter most.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub highlights: Vec<Highlight>,
    /// A few words from the plugin, shown beside the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// What is particular to the kind.
    pub data: Map<String, Value>,
    /// How many lines the plugin wants in the snippet.
    #[serde(skip_serializing)]
    pub(crate) quote: Option<u32>,
}

impl Citation {
    /// `path:line`, the path alone, or nothing.
    pub fn place(&self) -> String {
        let path = self.path.as_deref().unwrap_or_default();
        self.start_line.map_or_else(|| path.to_owned(), |line| format!("{path}:{line}"))
    }

    /// Its place, symbol and note. A line break in a file's name must not pass for the start of
    /// another result, so it is spelt out.
    pub(crate) fn heading(&self) -> String {
        let labels =
            [self.path.is_some().then(|| self.place()), self.symbol.clone(), self.note.clone()];
        labels.into_iter().flatten().collect::<Vec<_>>().join("  ").replace('\n', "\\n")
    }
}

/// A line of a cited file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Highlight {
    /// Counted from 1.
    pub line: u32,
    /// The byte offset of what matters in it.
    pub column: u32,
    /// The line or, if it is long, the part around `column` with `…` at each cut.
    pub text: String,
}

/// One tool call, in words for people.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct ToolUse {
    /// The tool's name.
    pub tool: String,
    /// What was sought.
    pub query: String,
    /// What came back.
    pub result: String,
    /// The tool that made the call, if a tool did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub called_by: Option<String>,
}

/// A symbol and the file that holds it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct SymbolFound {
    /// Relative to the root.
    pub file: String,
    /// Its name, with its container if it has one.
    pub symbol: String,
}

/// What a planner was given, and the step that it returned.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Exchange {
    /// The question, or the reply to the step before.
    pub input: Value,
    /// Null if the investigation ended before the planner answered.
    pub step: Value,
    /// If the step delegates, the exchanges with the planner that it names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub delegated: Vec<Exchange>,
}

impl Exchange {
    /// One whose step is still to come.
    pub(crate) fn new(input: Value) -> Self {
        Self { input, ..Self::default() }
    }
}
