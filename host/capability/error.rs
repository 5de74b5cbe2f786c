//! The error that every capability returns: a code to branch on and a message to show.

use std::fmt::Display;

pub(crate) use crate::wit::types::Error;

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn new(code: &str, message: impl Display) -> Self {
        Self { code: code.to_owned(), message: message.to_string() }
    }

    pub(crate) fn not_found(message: impl Display) -> Self {
        Self::new("not-found", message)
    }

    /// It may exist, but plugins are not to see it.
    pub(crate) fn denied(message: impl Display) -> Self {
        Self::new("denied", message)
    }

    /// The request makes no sense.
    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new("invalid", message)
    }

    pub(crate) fn too_large(message: impl Display) -> Self {
        Self::new("too-large", message)
    }

    /// Something that the call needs is missing here, such as a repository or a program.
    pub(crate) fn unavailable(message: impl Display) -> Self {
        Self::new("unavailable", message)
    }

    /// The call was cancelled or ran out of time.
    pub(crate) fn stopped(message: impl Display) -> Self {
        Self::new("stopped", message)
    }

    pub(crate) fn failed(message: impl Display) -> Self {
        Self::new("failed", message)
    }
}
