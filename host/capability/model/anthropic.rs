//! Anthropic's messages.

use serde_json::{Value, json};

use super::Model;
use super::conversation::{Conversation, sound_arguments};
use super::decoder::{Decoder, PartialCall, append, text};
use super::memory::Adjustment;
use super::{Message, ModelReply, Role};

pub(super) const VERSION: &str = "2023-06-01";

pub(super) fn request(model: &Model, conversation: &Conversation) -> Value {
    let Conversation { prompt, as_received, adjustments } = conversation;
    let turns: Vec<_> = prompt.messages.iter().zip(as_received).collect();
    // The results of one reply's calls must share a message.
    let turns = turns.chunk_by(|a, b| a.0.role == Role::Tool && b.0.role == Role::Tool);
    let messages = turns.map(|turn| match turn[0] {
        (_, Some(received)) => received.clone(),
        (own, None) => match own.role {
            Role::User => json!({ "role": "user", "content": own.text }),
            Role::Assistant => json!({ "role": "assistant", "content": blocks(own) }),
            Role::Tool => {
                json!({ "role": "user", "content": Value::from_iter(turn.iter().map(|it| result(it.0))) })
            }
        },
    });
    let mut body = json!({
        "model": model.name,
        "stream": true,
        "max_tokens": model.bounds.reply_tokens,
        "messages": Value::from_iter(messages),
    });
    if !prompt.system.is_empty() {
        body["system"] = json!(prompt.system);
    }
    if let Some(effort) = &model.effort
        && !adjustments.contains(&Adjustment::NoEffort)
    {
        body["output_config"] = json!({ "effort": effort });
    }
    if !prompt.tools.is_empty() {
        let tools = prompt.tools.iter().map(|tool| {
            json!({ "name": tool.name, "description": tool.purpose, "input_schema": tool.parameters })
        });
        body["tools"] = tools.collect();
    }
    body
}

fn blocks(message: &Message) -> Vec<Value> {
    let calls = message.calls.iter().map(|call| {
        json!({ "type": "tool_use", "id": call.id, "name": call.tool, "input": sound_arguments(call) })
    });
    let text = json!({ "type": "text", "text": message.text });
    [text].into_iter().chain(calls).filter(has_content).collect()
}

fn result(message: &Message) -> Value {
    json!({ "type": "tool_result", "tool_use_id": message.call_id, "content": message.text })
}

/// The API refuses a block of text that is blank.
fn has_content(block: &Value) -> bool {
    block["type"] != "text" || !text(&block["text"]).trim().is_empty()
}

#[derive(Default)]
pub(super) struct Blocks {
    /// Each with its index in the stream.
    blocks: Vec<(Option<u64>, Value)>,
    calls: Vec<PartialCall>,
    has_ended: bool,
}

impl Decoder for Blocks {
    fn event(&mut self, event: &Value, reply: &mut ModelReply) {
        for usage in [&event["message"]["usage"], &event["usage"]] {
            let parts = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
            let input =
                parts.iter().filter_map(|part| usage[part].as_u64()).fold(0, u64::saturating_add);
            reply.input_tokens = reply.input_tokens.max(input);
            reply.output_tokens = usage["output_tokens"].as_u64().unwrap_or(reply.output_tokens);
        }
        let (index, delta) = (event["index"].as_u64(), &event["delta"]);
        match text(&event["type"]) {
            "content_block_start" if event["content_block"].is_object() => {
                let block = &event["content_block"];
                reply.text += text(&block["text"]);
                if block["type"] == "tool_use" {
                    let (id, name) = (text(&block["id"]).into(), text(&block["name"]).into());
                    self.calls.push(PartialCall { index, id, name, ..PartialCall::default() });
                }
                self.blocks.push((index, block.clone()));
            }
            "content_block_delta" => {
                reply.text += text(&delta["text"]);
                if let Some(call) = self.calls.iter_mut().rfind(|call| call.index == index) {
                    call.arguments += text(&delta["partial_json"]);
                } else if let Some((_, block)) = self.blocks.iter_mut().rfind(|it| it.0 == index) {
                    for field in ["text", "thinking", "signature"] {
                        delta[field].as_str().iter().for_each(|it| append(&mut block[field], it));
                    }
                }
            }
            "message_delta" => {
                let reason = text(&delta["stop_reason"]);
                reply.truncated |= matches!(reason, "max_tokens" | "model_context_window_exceeded");
            }
            "message_stop" => {
                self.has_ended = true;
                self.take_unstreamed_arguments();
            }
            _ => {}
        }
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn calls(&mut self) -> &mut [PartialCall] {
        &mut self.calls
    }

    fn with_reasoning(&self, _: &ModelReply) -> Option<Value> {
        let mut blocks: Vec<_> = self.blocks.iter().map(|(_, block)| block.clone()).collect();
        let uses = blocks.iter_mut().filter(|block| block["type"] == "tool_use");
        for (block, call) in uses.zip(&self.calls) {
            (block["id"], block["input"]) = (json!(call.id), json!(call.sound_arguments()));
        }
        blocks.retain(has_content);
        let has_reasoning = blocks.iter().any(|block| text(&block["type"]).ends_with("thinking"));
        has_reasoning.then(|| json!({ "role": "assistant", "content": blocks }))
    }
}

impl Blocks {
    /// A call that has no deltas has all its arguments, if any, in the block that opened it.
    fn take_unstreamed_arguments(&mut self) {
        let uses = self.blocks.iter().filter(|(_, block)| block["type"] == "tool_use");
        for ((_, block), call) in uses.zip(&mut self.calls) {
            if call.arguments.is_empty() {
                call.arguments = block["input"].to_string();
            }
        }
    }
}
