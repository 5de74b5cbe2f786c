//! Definitions, from `@definition` and `@declarator`.

use super::Extractor;
use super::scopes::{Level, joined};
use crate::capability::syntax::language::Visibility;
use crate::capability::syntax::names::{dotted, is_upper_case, unquoted, without_arguments};
use crate::capability::syntax::query::Label;
use crate::capability::syntax::tree::NodeId;
use crate::wit::syntax::{Definition, Details};
use crate::wit::types::Span;

/// The `@is` captures that are passed on as traits. Others direct the extractor.
const TRAITS: [&str; 7] =
    ["anonymous", "declaration", "decorated", "extension", "override", "property", "test"];
const ANONYMOUS: &str = "(anonymous)";

/// The nodes that a definition was made of.
pub(super) struct Defined {
    pub(super) whole: NodeId,
    pub(super) name: NodeId,
    parent: Option<u32>,
    owner: Option<NodeId>,
    bases: Vec<NodeId>,
}

/// What the declarators around a name say.
pub(super) struct Declared {
    pub(super) name: NodeId,
    qualifiers: Vec<NodeId>,
    /// The declarator nearest to the name decides: `*f()` is a function, and `(*f)()` is not.
    is_function: bool,
    is_override: bool,
}

impl<'a> Extractor<'a> {
    /// Records what the node defines, and says whether that opened a scope for all of it.
    pub(super) fn add_definitions(&mut self, whole: NodeId) -> bool {
        if matches!(self.notes.detail(whole, Label::Definition), None | Some("none")) {
            return false;
        }
        let is = |name| self.notes.is(whole, Label::Definition, name);
        let names = match self.notes.link(whole, Label::Definition, Label::Alias) {
            Some(alias) => vec![alias],
            None => self.notes.links(whole, Label::Definition, Label::Name),
        };
        let end = self.tree[whole].after();
        match names[..] {
            [] => is("anonymous") && self.define(whole, whole, end),
            [name] if is("open-ended") => self.define(whole, name, self.next_of_its_kind(whole)),
            [name] if !is("listed") => self.define(whole, name, end),
            _ => {
                // In `a, b int = 1, 2` the last name encloses what follows it.
                for &name in &names {
                    let takes_rest = names.last() == Some(&name) && !is("listed");
                    let end = if takes_rest { end } else { self.tree[name].after() };
                    self.listed.insert(name, (whole, end));
                }
                false
            }
        }
    }

    fn next_of_its_kind(&self, node: NodeId) -> NodeId {
        let end = self.tree[self.tree[node].parent()].after();
        let mut later = self.tree.siblings(self.tree[node].after()..end);
        later.find(|&next| self.tree[next].kind == self.tree[node].kind).unwrap_or(end)
    }

    /// Records one name of a declaration, as the scope until `end`. False if it is no definition.
    pub(super) fn define(&mut self, whole: NodeId, declarator: NodeId, end: NodeId) -> bool {
        let notes = self.notes;
        let is = |name: &str| notes.is(whole, Label::Definition, name);
        let declared = self.follow_declarators(declarator);
        let (name, qualifier) = self.name_and_qualifier(whole, &declared);
        let Some(kind) = self.kind(whole, &declared, name, qualifier.is_some()) else {
            return false;
        };
        let container = joined(self.scope.container.clone(), qualifier.as_deref());
        if matches!(name, "" | "_") || is("assigned") && !self.is_in_initializer() {
            return false;
        }
        if (is("assigned") || is("first-only")) && !self.assigned.insert((container.clone(), name))
        {
            return false;
        }

        let is_local =
            self.scope.is_local && !(kind == "field" && self.scope.level == Level::Function);
        let stated =
            notes.details(whole, Label::Definition, Label::Is).rev().find_map(Visibility::named);
        let visibility = match stated {
            _ if is_local => Visibility::Internal,
            Some(stated) => stated,
            // Only the type says whether a member that is defined apart from it is public.
            None if qualifier.is_some() && kind == "method" => self.manifest.visibility,
            None => self.scope.members,
        }
        .of(name);
        let was_declared_a_value =
            notes.detail(whole, Label::Definition).map(Level::of) == Some(Level::Value);
        let mut traits: Vec<_> = TRAITS.into_iter().filter(|name| is(name)).collect();
        let implied = [
            ("declaration", declared.is_function && was_declared_a_value),
            ("exported", visibility == Visibility::Exported),
            ("local", is_local),
            ("override", declared.is_override || !self.scope.implements.is_empty()),
            ("private", visibility == Visibility::Private),
            ("test", self.scope.is_test),
        ];
        traits.extend(implied.into_iter().filter_map(|(name, applies)| applies.then_some(name)));
        traits.sort_unstable();
        traits.dedup();

        let mut bases = notes.links(whole, Label::Definition, Label::Base);
        bases.extend(&self.scope.implements);
        let written = bases.iter().map(|&base| without_arguments(self.tree.text(base)));
        let span = notes.link(whole, Label::Definition, Label::Span).unwrap_or(whole);
        let start_line = self.undecorated_line(span);
        let definition = Definition {
            name: name.to_owned(),
            kind: kind.to_owned(),
            container: container.clone(),
            span: Span { start_line, end_line: self.tree[span].end_line.max(start_line) },
            line: self.tree[declared.name].line.max(start_line),
            bases: written.filter(|base| !base.is_empty()).map(str::to_owned).collect(),
            traits: traits.iter().map(|&name| name.to_owned()).collect(),
        };
        self.declared_names.insert(declared.name);
        let count = self.defined.len();
        let position = self.has_room(count).then_some(count as u32);
        if let Some(position) = position {
            let owner = (notes.link(whole, Label::Definition, Label::Owner))
                .or(notes.link(whole, Label::Definition, Label::Qualifier))
                .or(declared.qualifiers.last().copied())
                .or(self.scope.owner);
            let parent = self.scope.definition;
            self.defined.push(Defined { whole, name: declared.name, parent, owner, bases });
            self.definition_at.insert(whole, position);
            self.facts.outline.definitions.push(definition);
        }
        // The constructor, not the field that it assigns, is what calls the things on the right.
        if is("assigned") {
            return false;
        }
        let level = Level::of(kind);
        let is_container = level != Level::Function && kind != "macro" && !is("anonymous");
        let container = joined(container, is_container.then(|| dotted(name)).as_deref());
        self.open(level, container, end, self.members(whole, Label::Definition, visibility));
        self.scope.definition = position;
        self.scope.is_test = traits.contains(&"test");
        true
    }

    fn is_in_initializer(&self) -> bool {
        let around = self.scope.definition.map(|it| &self.facts.outline.definitions[it as usize]);
        let mut initializers = self.manifest.initializers.iter().flat_map(|it| it.split(' '));
        around.is_some_and(|around| initializers.any(|name| name == around.name))
    }

    fn name_and_qualifier(&self, whole: NodeId, declared: &Declared) -> (&'a str, Option<String>) {
        let is = |name| self.notes.is(whole, Label::Definition, name);
        let own = self.notes.link(whole, Label::Definition, Label::Qualifier);
        let qualifiers = own.iter().chain(&declared.qualifiers);
        let mut path: Vec<_> =
            qualifiers.map(|&it| without_arguments(self.tree.text(it))).collect();
        let mut name =
            if is("anonymous") { ANONYMOUS } else { unquoted(self.tree.text(declared.name)) };
        if is("dotted")
            && let Some((outer, last)) = name.rsplit_once('.')
        {
            path.push(outer);
            name = last;
        }
        // A conversion such as `operator bool() const` has its parameters within its name.
        if name.starts_with("operator ") {
            name = name.split('(').next().unwrap_or(name).trim_end();
        }
        (name, Some(dotted(&path.join("."))).filter(|path| !path.is_empty()))
    }

    /// The captured kind, as its place changes it. A variable in a function is no definition.
    fn kind(
        &self,
        whole: NodeId,
        declared: &Declared,
        name: &str,
        is_qualified: bool,
    ) -> Option<&'a str> {
        let is = |name| self.notes.is(whole, Label::Definition, name);
        let kind = self.notes.detail(whole, Label::Definition)?;
        let is_variable = matches!(kind, "variable" | "constant");
        if (is_variable && !is("item") || is("outer")) && self.scope.level == Level::Function {
            return None;
        }
        let is_member =
            self.scope.level == Level::Type && !is("free") || is_qualified && !is("test");
        Some(match kind {
            _ if kind == "function" || is_variable && declared.is_function => {
                if is_member {
                    "method"
                } else {
                    "function"
                }
            }
            "variable" if is("constant-if-upper-case") && is_upper_case(name) => "constant",
            "variable" if is_member => "field",
            "field" if is("in-type") && self.scope.level != Level::Type => return None,
            kind => kind,
        })
    }

    pub(super) fn follow_declarators(&self, name: NodeId) -> Declared {
        let mut declared =
            Declared { name, qualifiers: Vec::new(), is_function: false, is_override: false };
        while let Some(inner) = self.notes.link(declared.name, Label::Declarator, Label::Name)
            && inner > declared.name
        {
            let outer = std::mem::replace(&mut declared.name, inner);
            declared.qualifiers.extend(self.notes.link(outer, Label::Declarator, Label::Qualifier));
            declared.is_override |= self.notes.is(outer, Label::Declarator, "override");
            match self.notes.detail(outer, Label::Declarator) {
                Some("function") => declared.is_function = true,
                Some("value") => declared.is_function = false,
                _ => {}
            }
        }
        declared
    }

    /// The line on which a definition starts, in grammars that count decorators as part of it.
    fn undecorated_line(&self, whole: NodeId) -> u32 {
        let mut node = whole;
        while node < self.tree[whole].after() {
            if node != whole && self.notes.has(node, Label::Decorator) {
                node = self.tree[node].after();
            } else if self.tree.inside(node).is_empty() {
                return self.tree[node].line;
            } else {
                node += 1;
            }
        }
        self.tree[whole].line
    }

    pub(super) fn add_definition_details(&mut self) {
        let mut type_parameters = self.type_parameters();
        for position in 0..self.defined.len() {
            let Defined { whole, name, parent, owner, ref bases } = self.defined[position];
            let bases = self.terms_of(bases.clone());
            let value = if self.notes.detail(whole, Label::Term) == Some("function") {
                self.function(whole)
            } else {
                self.source(name)
            };
            let owner = owner.map(|owner| self.term(owner));
            let type_parameters = type_parameters.remove(&whole).unwrap_or_default();
            self.facts.details.push(Details { parent, owner, value, bases, type_parameters });
        }
    }
}
