//! The scopes that give each definition its container, visibility and traits.

use super::Extractor;
use crate::capability::syntax::language::Visibility;
use crate::capability::syntax::names::{dotted, without_arguments};
use crate::capability::syntax::query::Label;
use crate::capability::syntax::tree::NodeId;

/// Every member copies its container, so absurd nesting would otherwise cost quadratic memory.
const LONGEST_CONTAINER: usize = 512;

/// What kind of thing opened a scope.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Level {
    Module,
    Type,
    Function,
    /// A variable, a field or a macro.
    Value,
}

impl Level {
    pub(super) fn of(kind: &str) -> Self {
        match kind {
            "module" => Self::Module,
            "class" | "struct" | "interface" | "trait" | "enum" | "type" => Self::Type,
            "function" | "method" => Self::Function,
            _ => Self::Value,
        }
    }
}

/// What holds for everything before some node.
#[derive(Clone)]
pub(super) struct Scope {
    end: NodeId,
    pub(super) level: Level,
    pub(super) container: Option<String>,
    pub(super) definition: Option<u32>,
    /// Whether this is a function or lies in one.
    pub(super) is_local: bool,
    pub(super) is_test: bool,
    /// The visibility of members that state none.
    pub(super) members: Visibility,
    /// The name of the type that the members are added to, in a block such as Rust's `impl`.
    pub(super) owner: Option<NodeId>,
    /// The traits that the members of such a block implement.
    pub(super) implements: Vec<NodeId>,
}

impl Scope {
    pub(super) fn of_file(members: Visibility) -> Self {
        Self {
            end: NodeId::MAX,
            level: Level::Module,
            container: None,
            definition: None,
            is_local: false,
            is_test: false,
            members,
            owner: None,
            implements: Vec::new(),
        }
    }
}

impl Extractor<'_> {
    pub(super) fn close_scopes_before(&mut self, node: NodeId) {
        while self.scope.end <= node
            && let Some(outer) = self.outer_scopes.pop()
        {
            self.scope = outer;
        }
    }

    /// Opens whatever scope the node is, or changes the current one.
    pub(super) fn enter(&mut self, node: NodeId) {
        match self.notes.detail(node, Label::Section) {
            Some("test") => self.scope.is_test = true,
            Some(name) => {
                self.scope.members = Visibility::named(name).unwrap_or(self.scope.members)
            }
            None => {}
        }
        if self.add_definitions(node) {
            return;
        }
        // A plain `@scope` is a block, which matters only to local variables.
        let Some(kind) =
            self.notes.detail(node, Label::Scope).filter(|kind| !matches!(*kind, "" | "none"))
        else {
            return;
        };
        let owner = self.notes.link(node, Label::Scope, Label::Name);
        let name = owner.map(|owner| self.tree.text(self.follow_declarators(owner).name));
        let name = name.map(|name| dotted(without_arguments(name)));
        let container = joined(self.scope.container.clone(), name.as_deref());
        let members = self.members(node, Label::Scope, self.scope.members);
        self.open(Level::of(kind), container, self.tree[node].after(), members);
        self.scope.owner = owner;
        self.scope.implements = self.notes.links(node, Label::Scope, Label::Base);
        self.scope.is_test |= self.notes.is(node, Label::Scope, "test")
            || self.notes.is(node, Label::Definition, "test");
        self.extensions.extend(owner.map(|owner| (node, owner)));
    }

    pub(super) fn open(
        &mut self,
        level: Level,
        container: Option<String>,
        end: NodeId,
        members: Visibility,
    ) {
        let is_local = self.scope.is_local || level == Level::Function;
        let (owner, implements) = (None, Vec::new());
        let inner =
            Scope { end, level, container, members, is_local, owner, implements, ..self.scope };
        self.outer_scopes.push(std::mem::replace(&mut self.scope, inner));
    }

    /// The visibility of a node's members. `@members.same` gives them `own`.
    pub(super) fn members(&self, node: NodeId, about: Label, own: Visibility) -> Visibility {
        match self.notes.details(node, about, Label::Members).next_back() {
            Some("same") => own,
            stated => stated.and_then(Visibility::named).unwrap_or(self.manifest.visibility),
        }
    }
}

pub(super) fn joined(outer: Option<String>, inner: Option<&str>) -> Option<String> {
    match (outer, inner.filter(|inner| (1..LONGEST_CONTAINER).contains(&inner.len()))) {
        (Some(outer), Some(inner)) if outer.len() < LONGEST_CONTAINER => {
            Some(format!("{outer}.{inner}"))
        }
        (None, inner) => inner.map(str::to_owned),
        (outer, _) => outer,
    }
}
