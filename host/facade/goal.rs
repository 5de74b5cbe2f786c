//! What a request asks for, made fit to be stored and shown to plugins.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::LONGEST_QUESTION;
use crate::Error;
use crate::capability::secrets::Secrets;

#[derive(Clone)]
pub(super) enum Goal {
    Question(String),
    Tool(String, Map<String, Value>),
}

impl Goal {
    pub(super) fn checked(self) -> Result<Self, Error> {
        let Self::Question(question) = self else { return Ok(self) };
        if question.len() > LONGEST_QUESTION {
            return Err(Error::new("the question is over 1 MiB long")
                .with_hint("paste only the part that matters"));
        }
        match question.trim_start_matches('\u{feff}').trim() {
            "" => Err(Error::new("the question is empty")
                .with_hint(r#"try: sleuth "give me an overview""#)),
            question => Ok(Self::Question(question.replace("\r\n", "\n"))),
        }
    }

    /// The goal without its secrets, which a pasted log often has, and whether it had any.
    pub(super) fn redacted(mut self, secrets: Secrets) -> (Self, bool) {
        let mut had_secrets = false;
        let mut redact = |text: &mut String| {
            if let Cow::Owned(redacted) = secrets.redact(text) {
                (*text, had_secrets) = (redacted, true);
            }
        };
        match &mut self {
            Self::Question(question) => redact(question),
            Self::Tool(_, arguments) => {
                arguments.values_mut().for_each(|value| for_each_string(value, &mut redact));
            }
        }
        (self, had_secrets)
    }
}

fn for_each_string(value: &mut Value, visit: &mut impl FnMut(&mut String)) {
    match value {
        Value::String(text) => visit(text),
        Value::Array(values) => values.iter_mut().for_each(|it| for_each_string(it, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|it| for_each_string(it, visit)),
        _ => {}
    }
}
