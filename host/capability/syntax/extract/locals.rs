//! Local variables: which one a name means, from `@scope` and `@binding`.

use foldhash::{HashMap, HashMapExt};

use super::Extractor;
use super::scopes::Level;
use crate::capability::syntax::query::Label;
use crate::capability::syntax::tree::NodeId;
use crate::wit::syntax::TermId;

/// How many blocks are searched for a name, and how many patterns are climbed for a value.
pub(super) const DEEPEST_NESTING: usize = 64;
/// How many of the assignments before a use count towards its type.
const MOST_ASSIGNMENTS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Local {
    name: NodeId,
    /// The first node that sees it.
    from: NodeId,
    kind: LocalKind,
}

#[derive(Clone, Copy, PartialEq)]
enum LocalKind {
    Variable,
    /// A variable in a language where giving it a value is what declares it.
    Assigned,
    TypeParameter,
    /// A function or a type within a function, by its position in the outline.
    Definition(u32),
}

/// Whether a name may be a variable where it stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variables {
    Visible,
    Hidden,
}

impl<'a> Extractor<'a> {
    pub(super) fn bind_locals(&mut self) {
        let (tree, notes) = (self.tree, self.notes);
        self.blocks = vec![0; tree.len()];
        for node in 1..tree.len() {
            let parent = tree[node].parent();
            self.blocks[node] =
                if self.is_block(parent) { parent as u32 } else { self.blocks[parent] };
        }
        let mut names = Vec::new();
        for &note in notes.all() {
            match (note.about, note.label) {
                (Label::Term, Label::Name | Label::Inner | Label::Callee | Label::Argument) => {
                    self.part_of.insert(note.target, note);
                }
                (Label::Binding, Label::Pattern) | (Label::Term, Label::Parameter) => {
                    self.bound_by.insert(note.target, note);
                    names.push(note.target);
                }
                (Label::Binding, Label::Value) => {
                    _ = self.bound_by.entry(note.target).or_insert(note)
                }
                (Label::Returned, _) => {
                    let function = self.function_around(note.target).unwrap_or_default();
                    self.returned.entry(function).or_default().push(note.target);
                }
                _ => {}
            }
        }
        names.sort_unstable();
        names.dedup();
        for (position, defined) in self.defined.iter().enumerate() {
            let definition = &self.facts.outline.definitions[position];
            let is_member = matches!(&*definition.kind, "method" | "field" | "variant");
            if definition.traits.iter().any(|name| name == "local") && !is_member {
                let local = Local {
                    name: defined.name,
                    from: 0,
                    kind: LocalKind::Definition(position as u32),
                };
                let key = (self.blocks[defined.whole] as NodeId, tree.text(defined.name));
                self.locals.entry(key).or_default().push(local);
            }
        }
        names.into_iter().for_each(|name| _ = self.bind(name));
        for note in
            notes.all().iter().filter(|it| (it.about, it.label) == (Label::Binding, Label::Name))
        {
            self.retype(note.node, note.target);
        }
    }

    fn is_block(&self, node: NodeId) -> bool {
        self.notes.detail(node, Label::Scope).is_some_and(|kind| kind != "none")
            || (self.notes.detail(node, Label::Definition)).is_some_and(|kind| {
                kind == "macro" || matches!(Level::of(kind), Level::Function | Level::Type)
            })
    }

    fn blocks_around(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let outer = |&node: &NodeId| (node > 0).then(|| self.blocks[node] as NodeId);
        std::iter::successors(outer(&node), outer).take(DEEPEST_NESTING)
    }

    pub(super) fn function_around(&self, node: NodeId) -> Option<NodeId> {
        self.blocks_around(node)
            .find(|&block| self.notes.detail(block, Label::Term) == Some("function"))
    }

    /// The bindings that a name is part of, innermost first.
    fn bindings_around(&self, name: NodeId) -> impl Iterator<Item = NodeId> {
        let outer = |&node: &NodeId| {
            self.bound_by
                .get(&node)
                .filter(|link| link.label == Label::Pattern && link.node != node)
                .map(|link| link.node)
        };
        std::iter::successors(Some(name), outer).take(DEEPEST_NESTING)
    }

    fn bind(&mut self, name: NodeId) -> Option<()> {
        let notes = self.notes;
        notes.detail(name, Label::Reference)?;
        let bindings: Vec<_> = self.bindings_around(name).collect();
        let is = |name| bindings.iter().any(|&binding| notes.is(binding, Label::Binding, name));
        let is_parameter = bindings
            .iter()
            .any(|it| self.bound_by.get(it).is_some_and(|link| link.label == Label::Parameter));
        // A constructor's parameter can be a field as well.
        if is("member") || !self.declared_names.insert(name) && !is_parameter {
            return None;
        }
        let kind = if is("type-parameter") {
            LocalKind::TypeParameter
        } else if is("assignment") {
            LocalKind::Assigned
        } else {
            LocalKind::Variable
        };
        // In `let a = a.next()`, the second `a` is an earlier one.
        let values = bindings.iter().filter_map(|&it| notes.link(it, Label::Binding, Label::Value));
        let from = values.map(|value| self.tree[value].after()).fold(name, NodeId::max);
        let from = if is("hoisted") || kind == LocalKind::TypeParameter { 0 } else { from };
        let key = (self.blocks[name] as NodeId, self.tree.text(name));
        self.locals.entry(key).or_default().push(Local { name, from, kind });
        Some(())
    }

    /// Gives a name another type within a block, as a type test or a `where` clause does.
    fn retype(&mut self, binding: NodeId, name: NodeId) {
        let (block, kind) = match self.notes.detail(binding, Label::Binding) {
            Some("bounded") => (self.blocks[binding] as NodeId, LocalKind::TypeParameter),
            _ => (binding, LocalKind::Variable),
        };
        let locals = self.locals.entry((block, self.tree.text(name))).or_default();
        let after_hoisted = locals.partition_point(|local| local.from == 0);
        locals.insert(after_hoisted, Local { name: binding, from: 0, kind });
    }

    /// The locals that a name at `node` may mean, latest first.
    fn visible(&self, name: &'a str, node: NodeId, variables: Variables) -> Vec<Local> {
        let is_visible = |local: &&Local| {
            let is_variable = matches!(local.kind, LocalKind::Variable | LocalKind::Assigned);
            local.from <= node && (variables == Variables::Visible || !is_variable)
        };
        for block in self.blocks_around(node) {
            let Some(locals) = self.locals.get(&(block, name)) else { continue };
            // They are in the order of the text, and a long function may have thousands.
            let earlier = &locals[..locals.partition_point(|local| local.from <= node).max(1)];
            let mut found =
                earlier.iter().rev().take(DEEPEST_NESTING).filter(is_visible).copied().peekable();
            match found.peek().map(|latest| latest.kind) {
                Some(LocalKind::Assigned) => return found.take(MOST_ASSIGNMENTS).collect(),
                Some(_) => return found.take(1).collect(),
                None => {}
            }
        }
        Vec::new()
    }

    pub(super) fn is_local(&self, name: &'a str, node: NodeId) -> bool {
        !self.visible(name, node, Variables::Visible).is_empty()
    }

    /// The term for a name that stands alone at `node`.
    pub(super) fn name_term(
        &mut self,
        name: &'a str,
        node: NodeId,
        variables: Variables,
    ) -> TermId {
        let locals = self.visible(name, node, variables);
        let kind = match locals.first().map(|latest| latest.kind) {
            Some(LocalKind::Definition(position)) => {
                return self.add_positional("definition", position as usize, node, Vec::new());
            }
            Some(LocalKind::TypeParameter) => "type-parameter",
            Some(_) => "local",
            None => {
                return self
                    .implicit_parameter(name, node)
                    .unwrap_or_else(|| self.add_term("name", name, node, Vec::new()));
            }
        };
        let sources = locals.iter().map(|local| self.source(local.name)).collect();
        let source = self.either(node, sources);
        self.add_term(kind, name, node, vec![source])
    }

    fn implicit_parameter(&mut self, name: &str, node: NodeId) -> Option<TermId> {
        if self.manifest.implicit_parameter.as_deref() != Some(name) {
            return None;
        }
        let source = self.parameter(self.function_around(node)?, 0);
        Some(self.add_term("local", name, node, vec![source]))
    }

    /// The names of the type parameters of each block.
    pub(super) fn type_parameters(&self) -> HashMap<NodeId, Vec<String>> {
        let all = self
            .locals
            .iter()
            .flat_map(|(&(block, _), locals)| locals.iter().map(move |it| (block, it)));
        let mut found: Vec<_> = all
            .filter(|(_, local)| {
                local.kind == LocalKind::TypeParameter
                    && self.notes.has(local.name, Label::Reference)
            })
            .collect();
        found.sort_by_key(|(_, local)| local.name);
        let mut by_block: HashMap<_, Vec<_>> = HashMap::new();
        for (block, local) in found {
            by_block.entry(block).or_default().push(self.tree.text(local.name).to_owned());
        }
        by_block
    }
}
