//! OpenAI's chat completions, and the ways in which the servers that imitate them differ.

use serde_json::{Map, Value, json};

use super::Model;
use super::conversation::{Conversation, sound_arguments};
use super::decoder::{Decoder, PartialCall, append, text};
use super::memory::Adjustment;
use super::{Message, ModelReply, Role};

/// OpenAI's reasoning models refuse `max_tokens`, and many other servers know nothing else.
const WANT_COMPLETION_TOKENS: &[&str] = &["gpt-5", "gpt-6", "o1", "o3", "o4"];

pub(super) fn request(model: &Model, conversation: &Conversation) -> Value {
    let Conversation { prompt, as_received, adjustments } = conversation;
    let mut messages = Vec::new();
    if !prompt.system.is_empty() {
        messages.push(json!({ "role": "system", "content": prompt.system }));
    }
    let turns = prompt.messages.iter().zip(as_received);
    messages.extend(turns.map(|(own, received)| received.clone().unwrap_or_else(|| message(own))));
    let mut body = json!({ "model": model.name, "stream": true, "messages": messages });

    let is_listed = WANT_COMPLETION_TOKENS.iter().any(|family| model.name.starts_with(family));
    let is_swapped = adjustments.contains(&Adjustment::OtherLimitName);
    let limit = if is_listed == is_swapped { "max_tokens" } else { "max_completion_tokens" };
    body[limit] = json!(model.bounds.reply_tokens);
    if !adjustments.contains(&Adjustment::NoStreamOptions) {
        body["stream_options"] = json!({ "include_usage": true });
    }
    if let Some(effort) = &model.effort
        && !adjustments.contains(&Adjustment::NoEffort)
    {
        body["reasoning_effort"] = json!(effort);
    }
    if !prompt.tools.is_empty() {
        let tools = prompt.tools.iter().map(|tool| {
            let function = json!({ "name": tool.name, "description": tool.purpose, "parameters": tool.parameters });
            json!({ "type": "function", "function": function })
        });
        body["tools"] = tools.collect();
    }
    body
}

fn message(message: &Message) -> Value {
    let mut written = json!({ "role": message.role, "content": message.text });
    if message.role == Role::Tool {
        written["tool_call_id"] = json!(message.call_id);
    }
    if message.role == Role::Assistant && !message.calls.is_empty() {
        let calls = message.calls.iter().map(|it| call(&it.id, &it.tool, sound_arguments(it)));
        written["tool_calls"] = calls.collect();
    }
    written
}

fn call(id: &str, name: &str, arguments: Map<String, Value>) -> Value {
    let function = json!({ "name": name, "arguments": json!(arguments).to_string() });
    json!({ "id": id, "type": "function", "function": function })
}

#[derive(Default)]
pub(super) struct Chunks {
    calls: Vec<PartialCall>,
    /// The message's fields that hold reasoning, under the names that this server gave them.
    reasoning: Map<String, Value>,
    /// Mistral's reasoning, which comes as parts of the content.
    thinking: String,
    has_ended: bool,
}

impl Decoder for Chunks {
    fn event(&mut self, event: &Value, reply: &mut ModelReply) {
        for usage in [&event["usage"], &event["x_groq"]["usage"]] {
            reply.input_tokens = usage["prompt_tokens"].as_u64().unwrap_or(reply.input_tokens);
            reply.output_tokens =
                usage["completion_tokens"].as_u64().unwrap_or(reply.output_tokens);
        }
        let choice = &event["choices"][0];
        let delta = &choice["delta"];
        reply.text.extend([text(&delta["content"]), text(&delta["refusal"])]);
        for part in entries(&delta["content"]) {
            reply.text += text(&part["text"]);
            self.thinking.extend(entries(&part["thinking"]).map(|it| text(&it["text"])));
        }
        self.add_reasoning(delta);
        entries(&delta["tool_calls"]).for_each(|piece| self.add_to_call(piece));
        let reason = text(&choice["finish_reason"]);
        self.has_ended |= !reason.is_empty();
        reply.truncated |= matches!(reason, "length" | "model_length");
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn calls(&mut self) -> &mut [PartialCall] {
        &mut self.calls
    }

    fn with_reasoning(&self, reply: &ModelReply) -> Option<Value> {
        let is_signed = self.calls.iter().any(|call| call.extra_content.is_some());
        if self.reasoning.is_empty() && self.thinking.is_empty() && !is_signed {
            return None;
        }
        let mut message = Value::Object(self.reasoning.clone());
        (message["role"], message["content"]) = (json!("assistant"), json!(reply.text));
        if !self.thinking.is_empty() {
            let part = |text: &str| json!({ "type": "text", "text": text });
            let mut parts = vec![json!({ "type": "thinking", "thinking": [part(&self.thinking)] })];
            if !reply.text.is_empty() {
                parts.push(part(&reply.text));
            }
            message["content"] = parts.into();
        }
        let signed = |partial: &PartialCall| {
            let mut call = call(&partial.id, &partial.name, partial.sound_arguments());
            if let Some(extra) = &partial.extra_content {
                call["extra_content"] = extra.clone();
            }
            call
        };
        message["tool_calls"] = self.calls.iter().map(signed).collect();
        Some(message)
    }
}

impl Chunks {
    fn add_reasoning(&mut self, delta: &Value) {
        // DeepSeek wants its field back even when it was empty.
        for name in ["reasoning_content", "reasoning"] {
            if let Some(piece) = delta[name].as_str() {
                append(self.reasoning.entry(name).or_insert(Value::Null), piece);
            }
        }
        if delta["extra_content"].is_object() {
            self.reasoning.insert("extra_content".to_owned(), delta["extra_content"].clone());
        }
        for piece in entries(&delta["reasoning_details"]) {
            if let Value::Array(blocks) =
                self.reasoning.entry("reasoning_details").or_insert(json!([]))
            {
                add_detail(blocks, piece);
            }
        }
    }

    /// Gemini numbers no call, or gives them all 0, so a call is also known by its name and id.
    fn add_to_call(&mut self, piece: &Value) {
        let (index, id) = (piece["index"].as_u64(), text(&piece["id"]));
        let name = text(&piece["function"]["name"]);
        let arguments = match &piece["function"]["arguments"] {
            object @ Value::Object(_) => object.to_string(),
            other => text(other).to_owned(),
        };
        let by_id = self.calls.iter().rposition(|call| !id.is_empty() && call.id == id);
        let by_index = self.calls.iter().rposition(|call| index.is_none() || call.index == index);
        let is_continued = |call: &PartialCall| {
            let has_other_id = !id.is_empty() && !call.id.is_empty() && call.id != id;
            let is_whole = || serde_json::from_str::<Map<_, _>>(&call.arguments).is_ok();
            let is_repeated = name == call.name && (arguments.is_empty() || !is_whole());
            name.is_empty() || call.name.is_empty() || (is_repeated && !has_other_id)
        };
        let known = if index.is_some() { by_index } else { by_id.or(by_index) };
        let at = known.filter(|&at| is_continued(&self.calls[at])).unwrap_or_else(|| {
            self.calls.push(PartialCall { index, ..PartialCall::default() });
            self.calls.len() - 1
        });
        let call = &mut self.calls[at];
        for (field, value) in [(&mut call.id, id), (&mut call.name, name)] {
            if field.is_empty() {
                field.push_str(value);
            }
        }
        call.arguments += &arguments;
        if piece["extra_content"].is_object() {
            call.extra_content = Some(piece["extra_content"].clone());
        }
    }
}

/// OpenRouter streams a block of reasoning in pieces, and its signature holds only for the whole.
fn add_detail(blocks: &mut Vec<Value>, piece: &Value) {
    let is_continued = |block: &&mut Value| {
        matches!(text(&piece["type"]), "reasoning.text" | "reasoning.summary")
            && (&block["type"], &block["index"]) == (&piece["type"], &piece["index"])
            && text(&block["signature"]).is_empty()
    };
    let Some(block) = blocks.last_mut().filter(is_continued) else {
        return blocks.push(piece.clone());
    };
    for (name, value) in piece.as_object().into_iter().flatten().filter(|it| !it.1.is_null()) {
        match name.as_str() {
            "text" | "summary" => append(&mut block[name], text(value)),
            _ => block[name] = value.clone(),
        }
    }
}

fn entries(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
