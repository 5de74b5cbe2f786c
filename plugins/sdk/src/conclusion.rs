//! How a planner ends an investigation.

use serde::{Deserialize, Serialize};

use crate::{Citation, Report, Subject};

/// The answer, and what it rests on.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Conclusion {
    /// Why the planner stops here.
    pub reason: String,
    /// Whether the evidence is enough to answer.
    pub sufficient_evidence: bool,
    /// How the question was read, as a plain question. It is shown above the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
    /// Another way to read it, as a question to copy. It is shown below the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_reading: Option<String>,
    /// What "it" means in the next question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<Subject>,
    /// The answer's first sentence.
    pub conclusion: String,
    /// The rest of the answer. Without it, the host lays out the results.
    pub text: Option<String>,
    /// How many results the host lays out, if not five. It says how many more there are.
    pub show: Option<usize>,
    /// The results after the first `show` are no part of the answer, so the host does not count them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shortlist: bool,
    /// From 0 to 1: the chance that the first result answers the question.
    pub confidence: f64,
    /// Best first. Only places that a tool reported get their text.
    pub results: Vec<Citation>,
    /// What was found, in a line each.
    pub evidence: Vec<String>,
    /// Has the model explain the results, if there is one.
    pub explain: bool,
    /// The text is a finished report, so no answer is prepared from it.
    pub verbatim: bool,
    /// The answers to further parts of the question, which are shown after this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub further: Vec<Conclusion>,
}

impl Conclusion {
    /// An answer that opens with this sentence.
    pub fn answer(sentence: impl Into<String>, confidence: f64) -> Self {
        Self {
            sufficient_evidence: true,
            conclusion: sentence.into(),
            confidence,
            ..Self::default()
        }
    }

    /// No answer. The sentence should say what was looked for.
    pub fn insufficient(sentence: impl Into<String>) -> Self {
        Self { conclusion: sentence.into(), ..Self::default() }
    }

    /// With the reason for stopping.
    pub fn reason(self, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..self }
    }

    /// With more results.
    pub fn results(mut self, results: impl IntoIterator<Item = Citation>) -> Self {
        self.results.extend(results);
        self
    }

    /// With the planner's own layout of the answer.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// With this many results laid out.
    pub fn show(self, count: usize) -> Self {
        Self { show: Some(count), ..self }
    }

    /// With only this many results as the answer. The others are weaker candidates.
    pub fn shortlist(self, count: usize) -> Self {
        Self { shortlist: true, ..self.show(count) }
    }

    /// With one more line of evidence.
    pub fn evidence(mut self, line: impl Into<String>) -> Self {
        self.evidence.push(line.into());
        self
    }

    /// With the answer to a further part of the question.
    pub fn and(mut self, mut other: Self) -> Self {
        let rest = std::mem::take(&mut other.further);
        self.further.push(other);
        self.further.extend(rest);
        self
    }

    /// Asking for the model's explanation.
    pub fn explain(self) -> Self {
        Self { explain: true, ..self }
    }

    /// As a finished report.
    pub fn verbatim(self) -> Self {
        Self { verbatim: true, ..self }
    }
}

impl From<Report> for Conclusion {
    /// The tool's report as the answer, in its own words.
    fn from(report: Report) -> Self {
        const SHOWN: usize = 12;
        const UNSTATED_CONFIDENCE: f64 = 0.8;
        let sufficient_evidence = report.is_answered();
        let hint = report
            .error
            .as_ref()
            .and_then(|error| error.hint.as_ref())
            .map(|hint| format!("Hint: {hint}"));
        let failure = report
            .error
            .map(|error| format!("The tool `{}` could not answer: {}", report.tool, error.message));
        Self {
            sufficient_evidence,
            conclusion: failure.or(report.headline).unwrap_or(report.summary),
            text: hint.or(report.text),
            show: Some(SHOWN),
            confidence: if sufficient_evidence {
                report.confidence.unwrap_or(UNSTATED_CONFIDENCE)
            } else {
                0.0
            },
            results: report.results,
            evidence: report.evidence,
            ..Self::default()
        }
    }
}
