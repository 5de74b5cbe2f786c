//! Turns a file that a grammar cannot take as it is into one that it can, on the same lines.

pub(super) mod c;
pub(super) mod component;

use std::borrow::Cow;

use crate::capability::notebook;

use serde::Deserialize;

/// A manifest's `prepare`.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Preparation {
    CMacros,
    Vue,
    Svelte,
    Notebook,
}

impl Preparation {
    /// The code within a file that also holds other things.
    pub(super) fn code(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::CMacros => Cow::Borrowed(text),
            Self::Vue => component::vue(text).into(),
            Self::Svelte => component::svelte(text).into(),
            Self::Notebook => notebook::code(text).map_or(Cow::Borrowed(text), Cow::Owned),
        }
    }

    /// Whether the code is only a part of the text.
    pub(super) fn embeds_code(self) -> bool {
        self != Self::CMacros
    }

    /// Whether the file itself defines a component, named for the file.
    pub(super) fn is_component(self) -> bool {
        matches!(self, Self::Vue | Self::Svelte)
    }
}
