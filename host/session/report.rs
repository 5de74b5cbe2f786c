//! What a tool returns. `docs/plugins.md` is its reference.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::protocol::default_if_mistyped;
use super::{Call, Citation};
use crate::Error;

/// What a tool returns, once the host has checked it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Report {
    /// Set by the host.
    pub(crate) tool: String,
    /// The host fills it in if the tool does not.
    pub(crate) status: Option<Status>,
    /// What came back, with counts: "3 matches in 2 files".
    pub(crate) summary: String,
    /// One sentence that answers the question, if the tool can say it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) headline: Option<String>,
    /// What follows the headline. Without it, the host lays out the results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) confidence: Option<f64>,
    pub(crate) results: Vec<Citation>,
    /// How many results there are in all, if the tool returns only some.
    #[serde(deserialize_with = "default_if_mistyped", skip_serializing_if = "Option::is_none")]
    pub(crate) total_results: Option<u64>,
    pub(crate) evidence: Vec<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) data: Map<String, Value>,
    /// Set by the host, with the status `failed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<Error>,
    /// Set by the host: an outline of each call that the tool made of another.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub(crate) calls: Vec<Value>,
    /// Set by the host: an outline of the call that this built-in answered in place of.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub(crate) fell_back_from: Option<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Answered,
    /// The tool looked, and it is not there.
    NotFound,
    Failed,
    /// The question was not one for this tool after all.
    #[serde(other)]
    NotApplicable,
}

impl Report {
    /// What the timeline shows of a call, for the record.
    pub(crate) fn outline(&self, call: &Call) -> Value {
        let Self { tool, status, summary, error, calls, fell_back_from, .. } = self;
        let mut outline = json!({
            "tool": tool, "arguments": call.arguments_in_a_line(), "status": status, "summary": summary,
            "error": error.as_ref().map(|_| Error::new(summary)), "calls": calls, "fell_back_from": fell_back_from,
        });
        if let Value::Object(fields) = &mut outline {
            fields.retain(|_, value| !value.is_null() && *value != json!([]));
        }
        outline
    }

    pub(crate) fn failed(tool: &str, error: Error) -> Self {
        Self {
            tool: tool.to_owned(),
            status: Some(Status::Failed),
            summary: format!("failed: {}", error.message.lines().next().unwrap_or_default()),
            error: Some(error),
            ..Self::default()
        }
    }
}
