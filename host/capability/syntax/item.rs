//! A definition or an import as a language's rules describe it, before its scope has had its say.

use std::ops::Range;

use super::node::Node;
use crate::wit::syntax::Imported;
use crate::wit::types::Span;

/// How far a definition can be seen, by its own modifiers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visibility {
    Exported,
    /// Between the two, like `pub(crate)`, or not to be told from this file.
    Unmarked,
    Private,
}

/// A definition in the making.
pub(super) struct Item<'a> {
    pub(super) kind: &'static str,
    pub(super) name: &'a str,
    pub(super) name_node: Node<'a>,
    pub(super) span: Span,
    /// The bytes whose references and definitions belong to it.
    pub(super) extent: Range<usize>,
    /// What the definition itself adds to its container: `A` in `A::b`.
    pub(super) qualifier: Option<String>,
    pub(super) bases: Vec<String>,
    pub(super) traits: Vec<&'static str>,
    /// `None` leaves it to the scope.
    pub(super) visibility: Option<Visibility>,
    /// The visibility of members that state none.
    pub(super) members: Visibility,
}

impl<'a> Item<'a> {
    pub(super) fn new(kind: &'static str, name: Node<'a>, whole: Node<'a>) -> Self {
        Self {
            kind,
            name: name.text(),
            name_node: name,
            span: Span {
                start_line: undecorated_line(whole).unwrap_or(whole.line()),
                end_line: whole.end_line(),
            },
            extent: whole.bytes(),
            qualifier: None,
            bases: Vec::new(),
            traits: Vec::new(),
            visibility: None,
            members: Visibility::Unmarked,
        }
    }

    /// The definition whose name is in the field `name` of `whole`.
    pub(super) fn named_by_field(kind: &'static str, whole: Node<'a>) -> Option<Self> {
        Some(Self::new(kind, whole.field("name")?, whole))
    }

    pub(super) fn called(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// Narrows what belongs to it, for one of several names that share a declaration.
    pub(super) fn enclosing_only(self, part: Node<'_>) -> Self {
        Self { extent: part.bytes(), ..self }
    }

    /// Takes a path in any language's spelling.
    pub(super) fn qualified_by(self, path: &str) -> Self {
        Self { qualifier: Some(dotted(path)).filter(|path| !path.is_empty()), ..self }
    }

    pub(super) fn extending(mut self, bases: impl IntoIterator<Item = Node<'a>>) -> Self {
        let names = bases.into_iter().map(Node::without_arguments).filter(|name| !name.is_empty());
        self.bases.extend(names.map(str::to_owned));
        self
    }

    /// Adds the trait `name` if `applies`.
    pub(super) fn marked(mut self, name: &'static str, applies: bool) -> Self {
        if applies && !self.traits.contains(&name) {
            self.traits.push(name);
        }
        self
    }

    pub(super) fn visible(self, visibility: impl Into<Option<Visibility>>) -> Self {
        Self { visibility: visibility.into(), ..self }
    }

    pub(super) fn with_members(self, members: Visibility) -> Self {
        Self { members, ..self }
    }
}

/// The line on which a definition starts, in grammars that count decorators as part of it.
fn undecorated_line(whole: Node<'_>) -> Option<u32> {
    whole.tokens().find_map(|token| match token.kind() {
        "decorator"
        | "annotation"
        | "marker_annotation"
        | "attribute_list"
        | "attribute_declaration" => None,
        "modifiers" => undecorated_line(token),
        _ => Some(token.line()),
    })
}

/// `A.B` for `A::B` or `A\B`.
pub(super) fn dotted(path: &str) -> String {
    path.split([':', '\\', '.'])
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(".")
}

/// Whether a name follows the convention for constants.
pub(super) fn is_upper_case(name: &str) -> bool {
    name.chars().any(char::is_uppercase) && !name.chars().any(char::is_lowercase)
}

impl Imported {
    pub(super) fn of_module(module: &str, at: Node<'_>) -> Self {
        Self {
            module: module.to_owned(),
            name: None,
            alias: None,
            line: at.line(),
            traits: Vec::new(),
        }
    }

    /// The last part of `path`, taken from the module that the rest names.
    pub(super) fn of_path(path: &str, separator: &str, at: Node<'_>) -> Self {
        match path.rsplit_once(separator) {
            Some((module, name)) if !module.is_empty() => Self::of_module(module, at).taking(name),
            Some((_, module)) => Self::of_module(module, at),
            None => Self::of_module(path, at),
        }
    }

    pub(super) fn taking(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    pub(super) fn known_as(self, alias: Option<Node<'_>>) -> Self {
        let name = self.name.as_deref();
        let alias = alias.map(Node::text).filter(|alias| Some(*alias) != name).map(str::to_owned);
        Self { alias, ..self }
    }

    /// Adds the trait `name` if `applies`.
    pub(super) fn marked(mut self, name: &str, applies: bool) -> Self {
        if applies {
            self.traits.push(name.to_owned());
        }
        self
    }
}
