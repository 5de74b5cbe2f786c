//! A planner's question to the model. A failure is a reply too.

use super::Investigation;
use crate::Error;
use crate::capability::model::{Listener, Model};
use crate::capability::model::{ModelReply, Prompt};
use crate::sandbox::Plugin;
use crate::session::{Event, InvestigationSession, Observer};

impl Investigation<'_> {
    /// `planners` are the one that asks and those that delegated to it. Each must hold the grant.
    pub(super) fn ask_model(&mut self, prompt: &Prompt, planners: &[&Plugin]) -> ModelReply {
        let model = match planners.iter().find(|planner| !planner.holds("model")) {
            Some(planner) => {
                Err(Error::new(format!("planner `{}` was not granted `model`", planner.name())))
            }
            None => self.model.ok_or_else(|| {
                Error::new("no model is configured").with_hint("give --model and --model-url")
            }),
        };
        let model = match model {
            Ok(model) => model,
            Err(error) => {
                self.session.warnings.push(warning(&error));
                return ModelReply { error: Some(error), ..ModelReply::default() };
            }
        };
        let observer = &*self.access.observer;
        observer.event(Event::AskingModel { model: &model.name });
        let reply = model.ask(prompt, &self.cancel, &mut Waiting(observer));
        account(&mut self.session, model, &reply);
        reply
    }
}

/// Adds a reply's tokens and troubles to the session.
pub(super) fn account(session: &mut InvestigationSession, model: &Model, reply: &ModelReply) {
    let used = session.model.get_or_insert_default();
    used.name.clone_from(&model.name);
    used.requests += 1;
    used.input_tokens += reply.input_tokens;
    used.output_tokens += reply.output_tokens;
    session.warnings.extend(reply.error.as_ref().map(warning));
    if reply.truncated {
        session.warnings.push(format!(
            "model `{}`: it stopped at its limit of {} tokens (`reply_tokens` in the config file)",
            model.name, model.bounds.reply_tokens
        ));
    }
}

fn warning(error: &Error) -> String {
    error.hint.as_ref().map_or_else(|| error.to_string(), |hint| format!("{error}; {hint}"))
}

/// A reply to a planner is the planner's to show.
struct Waiting<'o>(&'o dyn Observer);

impl Listener for Waiting<'_> {
    fn retrying(&mut self, notice: &str) {
        self.0.event(Event::Note { text: notice });
    }
}
