//! A failure, in words for the user.

use serde::{Deserialize, Serialize};

/// A result whose error is shown to the user.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong and, if known, what to try. `?` makes one from any other error.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Error {
    /// The cause.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
}

impl Error {
    /// An error with this cause.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None }
    }

    /// With a suggestion of what to try.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// The form in which the host takes it.
    pub(crate) fn into_text(self) -> String {
        match self.hint {
            Some(hint) => format!("{}\nhint: {hint}", self.message),
            None => self.message,
        }
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        // The generated `Display` of the host's error would show the whole record.
        match (&error as &dyn std::error::Error).downcast_ref::<crate::types::Error>() {
            Some(error) => Self::new(&error.message),
            None => Self::new(error.to_string()),
        }
    }
}
