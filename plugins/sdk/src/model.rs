//! A planner's conversation with the user's language model.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::planner::take_step;
use crate::{Descriptor, Error, Investigation};

/// Instructions, the conversation so far, and the tools that the model may propose to call.
#[derive(Debug, Clone, Default, Serialize)]
#[must_use]
pub struct Prompt {
    system: String,
    messages: Vec<Value>,
    tools: Vec<Value>,
}

impl Prompt {
    /// A prompt with these instructions.
    pub fn new(system: impl Into<String>) -> Self {
        Self { system: system.into(), ..Self::default() }
    }

    /// Offers a tool to the model.
    pub fn offer(&mut self, tool: &Descriptor) {
        let mut parameters = tool.parameters.clone();
        parameters.entry("type").or_insert(json!("object"));
        parameters.entry("properties").or_insert(json!({}));
        self.tools
            .push(json!({ "name": tool.name, "purpose": tool.purpose, "parameters": parameters }));
    }

    /// Adds a message to the model. The host cuts the longest to fit the user's budget.
    pub fn say(&mut self, text: &str) {
        self.messages.push(json!({ "role": "user", "text": text }));
    }

    /// Adds what the model said. Each of its calls then needs a [`Prompt::answer`].
    pub fn record(&mut self, reply: &ModelReply) {
        self.messages
            .push(json!({ "role": "assistant", "text": reply.text, "calls": reply.calls }));
    }

    /// Adds what came of one of the model's calls.
    pub fn answer(&mut self, call: &ModelCall, text: &str) {
        self.messages.push(json!({ "role": "tool", "call_id": call.id, "text": text }));
    }
}

/// What the model said.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ModelReply {
    /// Its words.
    pub text: String,
    /// The calls that it proposes. None runs unless the planner makes it.
    pub calls: Vec<ModelCall>,
    /// It reached the limit on a reply's tokens.
    pub truncated: bool,
    /// Why there is no whole reply. The host has retried already, and has warned the user.
    pub error: Option<Error>,
}

/// A call that the model proposes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ModelCall {
    /// Ties the answer to the call.
    pub id: String,
    /// A name, which may be no tool's.
    pub tool: String,
    /// An object, unless the model wrote something else.
    pub arguments: Value,
}

impl Investigation {
    /// Asks the user's model. The planner's descriptor must request `model`.
    pub async fn ask_model(&self, reason: &str, prompt: &Prompt) -> ModelReply {
        #[derive(Serialize)]
        struct Question<'a> {
            reason: &'a str,
            prompt: &'a Prompt,
        }
        take_step("ask_model", Question { reason, prompt }).await
    }
}
