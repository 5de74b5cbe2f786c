//! What passes to and from a language model. `docs/models.md` is its reference.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Error;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Prompt {
    pub(crate) system: String,
    pub(crate) messages: Vec<Message>,
    pub(crate) tools: Vec<OfferedTool>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Message {
    pub(crate) role: Role,
    pub(crate) text: String,
    /// Those that the assistant made.
    pub(crate) calls: Vec<ModelCall>,
    /// The call that a tool's message answers.
    pub(crate) call_id: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    #[default]
    User,
    Assistant,
    Tool,
}

/// The keys are a descriptor's, so a planner can pass one on as it is.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OfferedTool {
    pub(crate) name: String,
    pub(crate) purpose: String,
    pub(crate) parameters: Map<String, Value>,
}

/// A call that the model proposes. Only a planner's own step can run it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ModelCall {
    pub(crate) id: String,
    pub(crate) tool: String,
    /// A string, if the model wrote something other than JSON.
    pub(crate) arguments: Value,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ModelReply {
    pub(crate) text: String,
    pub(crate) calls: Vec<ModelCall>,
    /// It reached the limit on a reply's tokens.
    pub(crate) truncated: bool,
    pub(crate) input_tokens: u64,
    pub(crate) output_tokens: u64,
    pub(crate) error: Option<Error>,
}
