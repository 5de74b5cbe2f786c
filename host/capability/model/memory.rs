//! What the client keeps between requests: the model's reasoning, and what its server refuses.

use std::collections::VecDeque;

use serde_json::{Value, json};

use super::{Message, ModelReply};

/// Enough for every round of all the conversations that run at once.
const MOST_TURNS: usize = 256;

/// A change to requests that some servers need. Each server says so in its refusal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Adjustment {
    /// `max_tokens` for `max_completion_tokens`, or the reverse.
    OtherLimitName,
    NoStreamOptions,
    NoEffort,
    /// It holds for the reasoning so far, which an earlier message's being cut can invalidate.
    NoReasoning,
}

#[derive(Default)]
pub(super) struct Memory {
    pub(super) adjustments: Vec<Adjustment>,
    turns: VecDeque<Turn>,
}

/// Planners repeat only a reply's text and calls, so those are what its reasoning is found by.
struct Turn {
    text: String,
    calls: Value,
    as_received: Value,
}

impl Turn {
    fn is(&self, message: &Message) -> bool {
        self.text == message.text && self.calls == json!(message.calls)
    }
}

impl Memory {
    /// Keeps a reply in the form in which the server wants it back.
    pub(super) fn keep(&mut self, reply: &ModelReply, as_received: Value) {
        let (text, calls) = (reply.text.clone(), json!(reply.calls));
        self.turns.push_front(Turn { text, calls, as_received });
        self.turns.truncate(MOST_TURNS);
    }

    pub(super) fn recall(&self, message: &Message) -> Option<Value> {
        self.turns.iter().find(|turn| turn.is(message)).map(|turn| turn.as_received.clone())
    }

    pub(super) fn adjust(&mut self, adjustment: Adjustment, messages: &[Message]) {
        if adjustment == Adjustment::NoReasoning {
            self.turns.retain(|turn| !messages.iter().any(|message| turn.is(message)));
        } else if !self.adjustments.contains(&adjustment) {
            self.adjustments.push(adjustment);
        }
    }
}
