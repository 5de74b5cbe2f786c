//! A planner's question to the model. A failure is a reply too.

use super::Investigation;
use crate::Error;
use crate::capability::model::{Listener, Model};
use crate::sandbox::Plugin;
use crate::session::{Event, InvestigationSession, ModelReply, Observer, Prompt};

impl Investigation<'_> {
    /// Leaves the investigation its model only if this planner may use it.
    pub(super) fn restrict_model_to(&mut self, planner: &Plugin) {
        self.model = self.model.filter(|_| planner.holds("model"));
    }

    pub(super) fn ask_model(&mut self, prompt: &Prompt, planner: &Plugin) -> ModelReply {
        let Some(model) = self.model else {
            let error = if planner.holds("model") {
                Error::new("no model is configured").with_hint("give --model and --model-url")
            } else {
                Error::new(format!("planner `{}` was not granted `model`", planner.name()))
            };
            self.session.warnings.push(warning(&error));
            return ModelReply { error: Some(error), ..ModelReply::default() };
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
