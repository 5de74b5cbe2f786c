//! The client for the user's language and embedding models. Nothing is set up or connected until one is asked.
//!
//! [`Model::ask`] blocks, keeps within a budget, retries where that can help, and can be cancelled.
//! The key never leaves this module but in a request's header.

mod anthropic;
mod budget;
mod conversation;
mod decoder;
mod embeddings;
mod events;
mod failure;
mod http;
mod memory;
mod messages;
mod openai;
mod settings;
mod stream;

use std::time::Duration;

pub(crate) use self::embeddings::Patience;
use self::failure::{Failure, Remedy};
pub(crate) use self::http::{block_on, client, root_cause};
use self::memory::Adjustment;
pub(crate) use self::messages::{Message, ModelCall, ModelReply, Prompt, Role};
use self::settings::Api;
pub(crate) use self::settings::Bounds;
pub use self::settings::Model;
use super::{Cancel, Deadline};
use crate::Error;

const FIRST_PAUSE: Duration = Duration::from_millis(500);
/// A server that wants more patience than this is not waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// Hears of a reply while it is on its way.
pub(crate) trait Listener: Send {
    /// All the text so far, up to its last whole word.
    fn text(&mut self, _so_far: &str) {}

    /// Whether some text is in front of the user, so that a second attempt would repeat it.
    fn has_shown_text(&self) -> bool {
        false
    }

    fn retrying(&mut self, notice: &str);
}

impl Model {
    /// A failure is in the reply, beside whatever text came before it.
    pub(crate) fn ask(
        &self,
        prompt: &Prompt,
        cancel: &Cancel,
        listener: &mut dyn Listener,
    ) -> ModelReply {
        let mut reply = ModelReply::default();
        let deadline =
            Deadline::after(Duration::from_secs(self.bounds.seconds.into()), cancel.clone());
        let mut ending = block_on(&deadline, self.persist(prompt, &mut reply, listener));
        if deadline.time_left().is_zero() {
            ending = ending.map_err(|error| {
                error.with_hint("raise `seconds` under [model] in the config file")
            });
        }
        reply.error = ending.err().map(|error| {
            Error { message: self.without_key(&error.message), ..error }
                .about(format!("model `{}`", self.name))
        });
        reply.text = self.without_key(&reply.text);
        reply
    }

    async fn persist(
        &self,
        prompt: &Prompt,
        reply: &mut ModelReply,
        listener: &mut dyn Listener,
    ) -> Result<(), Error> {
        let client = stream::client(self)?;
        let mut bytes = budget::bytes_for(self.bounds.evidence_tokens).min(budget::size(prompt));
        let (mut attempts, mut adjusted) = (0, Vec::new());
        loop {
            *reply = ModelReply::default();
            let conversation = self.conversation(prompt, bytes);
            let Err(Failure { error, remedy }) =
                stream::receive(&client, self, &conversation, reply, listener).await
            else {
                return Ok(());
            };
            if let Remedy::Adjust(adjustment) = remedy
                && !adjusted.contains(&adjustment)
                && self.is_changed_by(adjustment, &conversation)
            {
                if adjustment == Adjustment::NoEffort {
                    let cause = self.without_key(&error.message);
                    listener.retrying(&format!("{cause}; trying again without `reasoning_effort`"));
                }
                self.memory().adjust(adjustment, &prompt.messages);
                adjusted.push(adjustment);
                continue;
            }
            attempts += 1;
            let pause = match remedy {
                _ if attempts > self.bounds.retries || listener.has_shown_text() => None,
                Remedy::None | Remedy::Adjust(_) => None,
                Remedy::Retry => {
                    Some((FIRST_PAUSE * (1 << (attempts - 1).min(4))).min(LONGEST_PAUSE))
                }
                Remedy::RetryOnce => (attempts == 1).then_some(Duration::ZERO),
                Remedy::RetryAfter(pause) => (pause <= LONGEST_PAUSE).then_some(pause),
                Remedy::SendLess => {
                    bytes /= 2;
                    Some(Duration::ZERO)
                }
            };
            let Some(pause) = pause else {
                let tally =
                    if attempts > 1 { format!(" ({attempts} attempts)") } else { String::new() };
                return Err(Error { message: error.message + &tally, ..error });
            };
            let cause = self.without_key(&error.message);
            listener.retrying(&format!("{cause}; trying again in {:.1} s", pause.as_secs_f32()));
            tokio::time::sleep(pause).await;
        }
    }
}
