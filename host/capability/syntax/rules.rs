//! What a language tells the walk.

use std::borrow::Cow;

use tree_sitter::Language;

use super::findings::Findings;
use super::node::Place;

/// One language: a grammar, and the meaning of its nodes.
pub(super) struct Rules {
    pub(super) name: &'static str,
    pub(super) grammar: fn() -> Language,
    /// The text to parse in place of the file's. Every offset and line must stay where it was.
    pub(super) prepare: fn(&str) -> Cow<'_, [u8]>,
    /// Records what a node defines or imports. `None` is only an early way out.
    pub(super) declare: fn(Place<'_>, &mut Findings<'_>) -> Option<()>,
    pub(super) descent: fn(Place<'_>) -> Descent,
    /// Whether nodes of this kind are names, and so may be references.
    pub(super) is_name: fn(&str) -> bool,
    /// The part that a name, or a node that stands for one, plays in its parent.
    pub(super) role: fn(Place<'_>) -> Role,
}

/// A [`Rules::prepare`] for text that parses as it is.
pub(super) fn as_written(text: &str) -> Cow<'_, [u8]> {
    Cow::Borrowed(text.as_bytes())
}

/// Whether the walk goes into a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Descent {
    Always,
    Never,
    /// Nothing inside is defined or imported.
    ForReferences,
    /// Bracketed tokens that are walked as source if they parse as that.
    Embedded,
}

/// What a position in the tree makes of the name in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Call,
    Type,
    Value,
    /// No use of anything: a parameter, a new local, a label, a key.
    Binding,
    /// The name after a dot. The parent holds the receiver in this field, and its role decides.
    Member(&'static str),
    /// As `Member`, where the grammar has no fields: the receiver is the parent's first child.
    MemberOfFirstChild,
    /// A call whose own node holds the receiver, if there is one, in this field.
    CallOn(&'static str),
    /// The parent only wraps the name, as `f::<T>` does, and its role decides.
    Wrapped,
    /// One of a run of unparsed tokens: the text on either side decides.
    Token,
    /// A call without parentheses, unless the function has bound the name.
    CallUnlessBound,
}
