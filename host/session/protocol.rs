//! The JSON that passes between the host and plugins. `docs/plugins.md` is its reference.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};

use super::{Citation, InvestigationSession, Outcome, Report};
use crate::Error;
use crate::capability::model::{ModelReply, Prompt};
use crate::words::first_words;

const LONGEST_CALL: usize = 160;
/// Enough for "the tenth one".
const EARLIER_RESULTS: usize = 10;

/// What a planner is given.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Input {
    Start {
        question: String,
        /// The tools' descriptors, each with its `capabilities` and whether it is `built_in`.
        tools: Vec<Value>,
        /// The local date, as `2026-07-28`.
        today: String,
        earlier: Vec<Earlier>,
        /// Whether `ask_model` and `explain` can be served.
        has_model: bool,
        /// Questions to route without calling any tool, in place of `question`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        dry_run: Vec<String>,
        /// The values of the planner's own settings.
        #[serde(default, skip_serializing_if = "Map::is_empty")]
        settings: Map<String, Value>,
    },
    /// One report for each call, in their order.
    Reports { reports: Vec<Report> },
    /// The position of the option that the user chose.
    Choice { index: Option<usize> },
    /// What the model said, or why it said nothing.
    Model(ModelReply),
    /// What a delegate concluded. If it failed, the conclusion is insufficient and says why.
    Conclusion {
        conclusion: Box<Conclusion>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        error: Option<Error>,
    },
}

impl Input {
    /// Moves the descriptors rather than copying them: every question pays for every tool's.
    pub(crate) fn into_json(mut self) -> Value {
        let Self::Start { tools, .. } = &mut self else { return json!(self) };
        let tools = std::mem::take(tools);
        let mut json = json!(self);
        json["tools"] = Value::Array(tools);
        json
    }
}

/// An earlier question of the same conversation, for follow-ups. It holds no text of any file.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Earlier {
    question: String,
    conclusion: String,
    path: Option<String>,
    symbol: Option<String>,
    reading: Option<String>,
    /// What the planner said that it was about.
    subject: Value,
    results: Vec<Value>,
}

impl From<&InvestigationSession> for Earlier {
    fn from(session: &InvestigationSession) -> Self {
        let results = if session.outcome == Outcome::Success { &session.results[..] } else { &[] };
        let first = results.first();
        let place = |result: &Citation| {
            let revision = if result.kind == "commit" { result.data.get("id") } else { None };
            json!({ "symbol": result.symbol, "path": result.path, "line": result.start_line, "revision": revision })
        };
        let subject = session.steps.last().map(|last| &last.step["subject"]);
        Self {
            question: session.goal.chars().take(500).collect(),
            conclusion: session.conclusion.clone(),
            path: first.and_then(|result| result.path.clone()),
            symbol: first.and_then(|result| result.symbol.clone()),
            reading: session.reading.clone(),
            subject: subject.filter(|subject| is_subject(subject)).cloned().unwrap_or_default(),
            results: results.iter().take(EARLIER_RESULTS).map(place).collect(),
        }
    }
}

/// The next planner may be another, and must be able to read what this one wrote.
fn is_subject(subject: &Value) -> bool {
    let is_text = |key: &str| subject[key].is_null() || subject[key].is_string();
    let is_line =
        subject["line"].is_null() || subject["line"].as_u64().is_some_and(|it| it < 1 << 32);
    subject.is_object() && is_line && ["symbol", "path", "revision"].into_iter().all(is_text)
}

/// What a planner returns.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Step {
    Call {
        reason: String,
        calls: Vec<Call>,
    },
    AskUser {
        reason: String,
        question: String,
        options: Vec<String>,
    },
    AskModel {
        reason: String,
        prompt: Prompt,
    },
    /// With no `question`, the delegate is given the planner's own.
    Delegate {
        reason: String,
        planner: String,
        question: Option<String>,
    },
    Conclude(Conclusion),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Call {
    pub(crate) tool: String,
    #[serde(default)]
    pub(crate) arguments: Map<String, Value>,
}

impl Call {
    /// What is sought, for people: the arguments that are text.
    pub(crate) fn query(&self) -> String {
        one_line(self.arguments.values().filter_map(Value::as_str).map(str::to_owned))
    }

    /// All the arguments: the first one's value, then `key=value` for the others.
    pub(crate) fn arguments_in_a_line(&self) -> String {
        one_line(self.arguments.iter().enumerate().map(|(index, (key, value))| match value {
            Value::String(text) if index == 0 => text.clone(),
            Value::String(text) => format!("{key}={text}"),
            Value::Bool(true) => key.clone(),
            other => format!("{key}={other}"),
        }))
    }
}

fn one_line(parts: impl Iterator<Item = String>) -> String {
    first_words(&parts.collect::<Vec<_>>().join(" "), LONGEST_CALL)
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Conclusion {
    pub(crate) reason: String,
    pub(crate) sufficient_evidence: bool,
    /// How the question was read.
    pub(crate) reading: Option<String>,
    /// Another way to read it, as a question to copy.
    pub(crate) other_reading: Option<String>,
    /// What "it" means in the next question.
    #[serde(deserialize_with = "subject_or_null", skip_serializing_if = "Value::is_null")]
    pub(crate) subject: Value,
    /// The answer's first sentence.
    pub(crate) conclusion: String,
    /// The rest of the answer. Without it, the host lays out the first `show` results.
    pub(crate) text: Option<String>,
    pub(crate) show: Option<usize>,
    /// The results after the first `show` are no part of the answer.
    #[serde(deserialize_with = "default_if_mistyped")]
    pub(crate) shortlist: bool,
    pub(crate) confidence: f64,
    pub(crate) results: Vec<Citation>,
    pub(crate) evidence: Vec<String>,
    /// Asks for the model's explanation, if there is a model.
    pub(crate) explain: bool,
    /// The text is a finished report, so no answer is prepared from it.
    pub(crate) verbatim: bool,
    /// The answers to further parts of the question.
    pub(crate) further: Vec<Conclusion>,
}

/// For a key that came after 1.0.0, when a plugin could use it for anything.
pub(super) fn default_if_mistyped<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(deserializer)?).unwrap_or_default())
}

fn subject_or_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    let subject = Value::deserialize(deserializer)?;
    Ok(if is_subject(&subject) { subject } else { Value::Null })
}
