//! Handles on the syntax tree: a node with its text, and a node with the way down to it.
//!
//! tree-sitter finds a parent or a sibling by descending from the root again, which is quadratic
//! on long or deep trees. Neither is offered here; a [`Place`] remembers them instead.

use std::iter;
use std::ops::{Deref, Range};

/// A node and the source that it is part of.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) raw: tree_sitter::Node<'a>,
    pub(super) source: &'a str,
}

impl<'a> Node<'a> {
    pub(super) fn kind(self) -> &'a str {
        self.raw.kind()
    }

    pub(super) fn bytes(self) -> Range<usize> {
        self.raw.byte_range()
    }

    pub(super) fn text(self) -> &'a str {
        self.source.get(self.bytes()).unwrap_or_default()
    }

    /// The text of a string literal without its quotes.
    pub(super) fn unquoted(self) -> &'a str {
        self.text().trim_matches(['"', '\'', '`'])
    }

    /// The text of a type without its arguments: `a.B` for `a.B<C>`.
    pub(super) fn without_arguments(self) -> &'a str {
        self.text().split(['<', '[', '(']).next().unwrap_or_default().trim()
    }

    pub(super) fn line(self) -> u32 {
        self.raw.start_position().row as u32 + 1
    }

    /// The line of its last character: some nodes take their line end with them.
    pub(super) fn end_line(self) -> u32 {
        let end = self.raw.end_position();
        (end.row as u32 + u32::from(end.column > 0)).max(self.line())
    }

    pub(super) fn field(self, name: &str) -> Option<Self> {
        self.raw.child_by_field_name(name).map(|raw| Self { raw, ..self })
    }

    /// Its children, keywords and punctuation included, comments left out.
    pub(super) fn tokens(self) -> impl Iterator<Item = Self> {
        let mut cursor = self.raw.walk();
        let mut has_next = cursor.goto_first_child();
        iter::from_fn(move || {
            let raw = has_next.then(|| cursor.node())?;
            has_next = cursor.goto_next_sibling();
            Some(Self { raw, ..self })
        })
        .filter(|child| !child.raw.is_extra())
    }

    /// Its named children.
    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.tokens().filter(|child| child.raw.is_named())
    }

    /// Its first child, or keyword, of this kind.
    pub(super) fn child(self, kind: &str) -> Option<Self> {
        self.tokens().find(|child| child.kind() == kind)
    }

    /// Whether one of the modifiers that open it is `word`.
    ///
    /// Only the opening is looked at, since each of a declaration's many names may ask.
    pub(super) fn has_modifier(self, word: &str) -> bool {
        self.tokens().take(16).any(|token| token.text() == word)
    }
}

/// One level of the walk's stack.
pub(super) struct Step<'a> {
    pub(super) node: Node<'a>,
    pub(super) kind: &'a str,
    /// The field of its parent that holds it, or nothing.
    pub(super) field: &'a str,
    /// The decorators or attributes that stand before it as siblings.
    pub(super) decorators: Vec<Node<'a>>,
}

/// The node being visited, with all its ancestors. There is always at least one step.
#[derive(Clone, Copy)]
pub(super) struct Place<'a>(pub(super) &'a [Step<'a>]);

impl<'a> Place<'a> {
    fn step(self) -> &'a Step<'a> {
        &self.0[self.0.len() - 1]
    }

    pub(super) fn kind(self) -> &'a str {
        self.step().kind
    }

    /// The field of its parent that holds it, or the empty string.
    pub(super) fn slot(self) -> &'a str {
        self.step().field
    }

    pub(super) fn decorators(self) -> &'a [Node<'a>] {
        &self.step().decorators
    }

    /// Its parent. The root is its own.
    pub(super) fn parent(self) -> Self {
        Self(&self.0[..(self.0.len() - 1).max(1)])
    }

    /// Its parent's kind and its field there, which is what most rules match on.
    pub(super) fn position(self) -> (&'a str, &'a str) {
        (self.parent().kind(), self.slot())
    }

    /// Whether it opens its parent.
    pub(super) fn is_first(self) -> bool {
        self.bytes().start == self.parent().bytes().start
    }

    /// The few ancestors nearest to it, innermost first.
    pub(super) fn near_ancestors(self) -> impl Iterator<Item = Self> {
        (1..self.0.len()).rev().take(8).map(move |length| Self(&self.0[..length]))
    }
}

impl<'a> Deref for Place<'a> {
    type Target = Node<'a>;

    fn deref(&self) -> &Node<'a> {
        &self.step().node
    }
}
