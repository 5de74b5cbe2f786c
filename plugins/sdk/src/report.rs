//! What a tool returns, and a planner reads.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Error;

/// What a tool found.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Report {
    /// The tool's name. The host sets this.
    #[serde(skip_serializing)]
    pub tool: String,
    /// Left out, it is `Answered` if there are results or text, and `NotFound` if not.
    pub status: Option<Status>,
    /// What came back, with counts, for the timeline: "3 matches in 2 files".
    pub summary: String,
    /// One sentence that answers the question, if the tool can say it.
    pub headline: Option<String>,
    /// What follows the headline. Without it, the host lays out the results.
    pub text: Option<String>,
    /// From 0 to 1: the chance that the first result is the right one.
    pub confidence: Option<f64>,
    /// Best first.
    pub results: Vec<Citation>,
    /// How many results there are in all, if `results` holds only some. The user is told so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_results: Option<u64>,
    /// What was found, in a line each, for the inspection panel.
    pub evidence: Vec<String>,
    /// What was skipped or cut short.
    pub warnings: Vec<String>,
    /// Anything more, for planners that know this tool's role.
    pub data: Map<String, Value>,
    /// Why the tool failed. The host sets this.
    #[serde(skip_serializing)]
    pub error: Option<Error>,
}

/// Whether a report answers the question.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It does.
    Answered,
    /// The tool looked, and it is not there.
    NotFound,
    /// The tool failed. Only the host sets this.
    Failed,
    /// The question was not one for this tool after all, so the planner should try another way.
    #[serde(other)]
    NotApplicable,
}

impl Report {
    /// An empty report with this summary.
    pub fn new(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..Self::default() }
    }

    /// With a status.
    pub fn status(self, status: Status) -> Self {
        Self { status: Some(status), ..self }
    }

    /// With the sentence that answers the question.
    pub fn headline(self, headline: impl Into<String>) -> Self {
        Self { headline: Some(headline.into()), ..self }
    }

    /// With the tool's own layout of the answer. Each `path:line` in it must lie within a result.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// With a confidence.
    pub fn confidence(self, confidence: f64) -> Self {
        Self { confidence: Some(confidence), ..self }
    }

    /// With more results.
    pub fn results(mut self, results: impl IntoIterator<Item = Citation>) -> Self {
        self.results.extend(results);
        self
    }

    /// With the number of results that there would be without the tool's own limit.
    pub fn total_results(self, total: u64) -> Self {
        Self { total_results: Some(total), ..self }
    }

    /// With one more line of evidence.
    pub fn evidence(mut self, line: impl Into<String>) -> Self {
        self.evidence.push(line.into());
        self
    }

    /// With one more warning.
    pub fn warning(mut self, warning: impl Into<String>) -> Self {
        self.warnings.push(warning.into());
        self
    }

    /// With one more entry in `data`.
    pub fn data(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.data.insert(key.to_owned(), value.into());
        self
    }

    /// Whether the status is `Answered`.
    pub fn is_answered(&self) -> bool {
        self.status == Some(Status::Answered)
    }
}

/// One result. The host drops it if its place is not there, and otherwise fills in the text,
/// provided that the tool imports `files`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Citation {
    /// An open set: `code`, `file`, `program`, `commit`, `finding`…
    pub kind: String,
    /// Relative to the root.
    pub path: Option<String>,
    /// The first line, counted from 1.
    pub start_line: Option<u32>,
    /// The last line, included.
    pub end_line: Option<u32>,
    /// The function or type that stands there.
    pub symbol: Option<String>,
    /// The text from `start_line` on. The host sets this.
    #[serde(skip_serializing)]
    pub snippet: Option<String>,
    /// The lines that matter most.
    pub highlights: Vec<Highlight>,
    /// A few words to show beside the place.
    pub note: Option<String>,
    /// What is particular to the kind.
    pub data: Map<String, Value>,
    /// How many lines the snippet should have, if not twelve.
    pub quote: Option<u32>,
}

/// A line of a cited file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Highlight {
    /// Counted from 1.
    pub line: u32,
    /// The byte offset of what matters, so that a long line is cut around it.
    pub column: u32,
    /// The line. The host sets this.
    #[serde(skip_serializing)]
    pub text: String,
}

impl Citation {
    /// A result of any kind, with no place.
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), ..Self::default() }
    }

    /// A whole file.
    pub fn file(path: &str) -> Self {
        Self { path: Some(path.to_owned()), ..Self::new("file") }
    }

    /// One line of a file.
    pub fn line(path: &str, line: u32) -> Self {
        Self::lines(path, line, line)
    }

    /// A run of lines, both ends included.
    pub fn lines(path: &str, start_line: u32, end_line: u32) -> Self {
        Self {
            start_line: Some(start_line),
            end_line: Some(end_line),
            ..Self::file(path).kind("code")
        }
    }

    /// With another kind.
    pub fn kind(self, kind: &str) -> Self {
        Self { kind: kind.to_owned(), ..self }
    }

    /// With the name of what stands there.
    pub fn symbol(self, symbol: impl Into<String>) -> Self {
        Self { symbol: Some(symbol.into()), ..self }
    }

    /// With one more line to show.
    pub fn highlight(mut self, line: u32, column: u32) -> Self {
        self.highlights.push(Highlight { line, column, text: String::new() });
        self
    }

    /// With a few words beside the place.
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    /// With one more entry in `data`.
    pub fn data(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.data.insert(key.to_owned(), value.into());
        self
    }

    /// With a snippet of up to this many lines.
    pub fn quote(self, lines: u32) -> Self {
        Self { quote: Some(lines), ..self }
    }

    /// `path:line`, the path alone, or nothing.
    pub fn place(&self) -> String {
        let path = self.path.as_deref().unwrap_or_default();
        self.start_line.map_or_else(|| path.to_owned(), |line| format!("{path}:{line}"))
    }
}
