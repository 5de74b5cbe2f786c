//! What the two APIs' streamed replies have in common.

use serde_json::{Map, Value};

use super::{ModelCall, ModelReply, Prompt};

/// Puts a reply together from the events of its stream.
pub(super) trait Decoder: Send {
    /// Adds an event's text and counts to `reply`.
    fn event(&mut self, event: &Value, reply: &mut ModelReply);

    /// Whether the server has said that the reply is whole.
    fn has_ended(&self) -> bool;

    /// The calls so far, with their arguments as the model wrote them.
    fn calls(&mut self) -> &mut [PartialCall];

    /// The reply as the server wants it back beside its calls' results, if it has reasoning.
    fn with_reasoning(&self, reply: &ModelReply) -> Option<Value>;
}

#[derive(Default)]
pub(super) struct PartialCall {
    /// Its number in the stream, which some servers leave out or give to every call.
    pub(super) index: Option<u64>,
    pub(super) id: String,
    pub(super) name: String,
    pub(super) arguments: String,
    /// Gemini's signature of the thought that led to the call.
    pub(super) extra_content: Option<Value>,
}

impl PartialCall {
    /// The arguments as they can be sent back: servers refuse to be shown malformed ones.
    pub(super) fn sound_arguments(&self) -> Map<String, Value> {
        serde_json::from_str(&self.arguments).unwrap_or_default()
    }

    fn whole(&self, prompt: &Prompt) -> ModelCall {
        let mut arguments =
            serde_json::from_str(&self.arguments).unwrap_or_else(|_| Value::from(&*self.arguments));
        if let Some(tool) = prompt.tools.iter().find(|tool| tool.name == self.name)
            && let Value::Object(arguments) = &mut arguments
        {
            crate::coercion::fit_arguments(arguments, &tool.parameters);
        }
        ModelCall { id: self.id.clone(), tool: self.name.clone(), arguments }
    }
}

/// A result is tied to its call by the id, so one that is missing or repeated is made up.
pub(super) fn whole_calls(calls: &mut [PartialCall], prompt: &Prompt) -> Vec<ModelCall> {
    for number in 0..calls.len() {
        let id = &calls[number].id;
        if id.is_empty() || calls[..number].iter().any(|earlier| earlier.id == *id) {
            calls[number].id = format!("call_{}_{number}", prompt.messages.len());
        }
    }
    calls.iter().map(|call| call.whole(prompt)).collect()
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Adds a piece of a streamed string to the field that gathers it.
pub(super) fn append(field: &mut Value, piece: &str) {
    match field {
        Value::String(so_far) => so_far.push_str(piece),
        other => *other = piece.into(),
    }
}
