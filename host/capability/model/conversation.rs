//! Makes a planner's prompt ready to send, through either API.

use serde_json::{Map, Value};

use super::memory::Adjustment;
use super::{Api, Model, budget};
use super::{ModelCall, Prompt, Role};

/// One request, before it is put in the terms of an API.
pub(super) struct Conversation {
    pub(super) prompt: Prompt,
    /// For each message, the form in which the server sent it, if that had reasoning in it.
    pub(super) as_received: Vec<Option<Value>>,
    pub(super) adjustments: Vec<Adjustment>,
}

impl Model {
    /// The prompt as it is sent: within `bytes`, and with the reasoning that its replies had.
    pub(super) fn conversation(&self, prompt: &Prompt, bytes: usize) -> Conversation {
        let memory = self.memory();
        let mut fitted = budget::fitted(self.masked(prompt), bytes);
        let recalled = prompt.messages.iter().map(|message| memory.recall(message));
        let mut turns: Vec<_> = fitted.messages.into_iter().zip(recalled).collect();
        // Some chat templates insist that the roles take turns.
        turns.dedup_by(|(next, _), (kept, _)| {
            let is_same_turn = next.role == Role::User && kept.role == Role::User;
            if is_same_turn {
                kept.text += &format!("\n\n{}", next.text);
            }
            is_same_turn
        });
        let as_received;
        (fitted.messages, as_received) = turns.into_iter().unzip();
        Conversation { prompt: fitted, as_received, adjustments: memory.adjustments.clone() }
    }

    /// A planner may have text from a source that was not masked, such as its own or a user's reply.
    fn masked(&self, prompt: &Prompt) -> Prompt {
        let mut prompt = prompt.clone();
        let texts = prompt.messages.iter_mut().map(|message| &mut message.text);
        let purposes = prompt.tools.iter_mut().map(|tool| &mut tool.purpose);
        for text in texts.chain(purposes).chain([&mut prompt.system]) {
            *text = self.secrets.mask(text).into_owned();
        }
        let calls = prompt.messages.iter_mut().flat_map(|message| &mut message.calls);
        for call in calls {
            let masked = self.secrets.mask(&call.arguments.to_string()).into_owned();
            call.arguments = serde_json::from_str(&masked).unwrap_or_default();
        }
        prompt
    }

    pub(super) fn is_changed_by(&self, adjustment: Adjustment, sent: &Conversation) -> bool {
        match adjustment {
            _ if sent.adjustments.contains(&adjustment) => false,
            Adjustment::NoReasoning => sent.as_received.iter().any(Option::is_some),
            Adjustment::NoEffort => self.effort.is_some(),
            Adjustment::OtherLimitName | Adjustment::NoStreamOptions => {
                matches!(self.api, Api::Openai)
            }
        }
    }
}

/// A planner's copy of a call's arguments, as they can be sent back.
pub(super) fn sound_arguments(call: &ModelCall) -> Map<String, Value> {
    call.arguments.as_object().cloned().unwrap_or_default()
}
