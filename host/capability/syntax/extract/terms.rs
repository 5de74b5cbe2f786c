//! Expressions and types as terms, from `@term`. Only those that a fact needs are made.

use super::Extractor;
use super::locals::Variables;
use crate::capability::syntax::names::unquoted;
use crate::capability::syntax::query::Label;
use crate::capability::syntax::tree::NodeId;
use crate::wit::syntax::{Term, TermId};

pub(super) const UNKNOWN: TermId = 0;
/// What lies deeper than this is unknown, which keeps the stack small.
const DEEPEST: usize = 48;
/// A longer argument list, tuple or record is a table of data.
const MOST_PARTS: usize = 128;
const MOST_RETURNS: usize = 4;

impl<'a> Extractor<'a> {
    pub(super) fn term(&mut self, node: NodeId) -> TermId {
        self.remembered(node, |this| this.work_out(node))
    }

    pub(super) fn terms_of(&mut self, nodes: Vec<NodeId>) -> Vec<TermId> {
        nodes.into_iter().take(MOST_PARTS).map(|node| self.term(node)).collect()
    }

    /// Works a term out once. One that depends on itself finds itself unknown.
    pub(super) fn remembered(
        &mut self,
        key: usize,
        work_out: impl FnOnce(&mut Self) -> TermId,
    ) -> TermId {
        if let Some(&known) = self.terms.get(&key) {
            return known;
        }
        if self.depth == DEEPEST {
            return UNKNOWN;
        }
        self.terms.insert(key, UNKNOWN);
        self.depth += 1;
        let term = work_out(self);
        self.depth -= 1;
        self.terms.insert(key, term);
        term
    }

    fn work_out(&mut self, node: NodeId) -> TermId {
        let notes = self.notes;
        let link = |label| notes.link(node, Label::Term, label);
        let kind = notes.detail(node, Label::Term);
        if let Some(&position) = self.definition_at.get(&node)
            && kind != Some("call")
        {
            return self.add_positional("definition", position as usize, node, Vec::new());
        }
        let Some(kind) = kind else { return self.plain_term(node) };
        match kind {
            "unknown" => UNKNOWN,
            "member" | "path" => self.callee(node),
            "call" if let Some(result) = link(Label::Type) => self.term(result),
            "call" => {
                let callee = self.callee(node);
                self.call(node, callee)
            }
            "function" => self.function(node),
            "same" => {
                link(Label::Inner).or(link(Label::Part)).map_or(UNKNOWN, |inner| self.term(inner))
            }
            _ => {
                let mut parts = link(Label::Inner).map_or(Vec::new(), |inner| vec![inner]);
                parts.extend(notes.links(node, Label::Term, Label::Part));
                let parts = self.terms_of(parts);
                if let ("either" | "tuple", &[only]) = (kind, &parts[..]) {
                    return only;
                }
                let name = link(Label::Field).map_or("", |name| unquoted(self.tree.text(name)));
                self.add_term(kind, name, node, parts)
            }
        }
    }

    pub(super) fn call(&mut self, node: NodeId, callee: TermId) -> TermId {
        let mut parts = vec![callee];
        parts.extend(self.terms_of(self.notes.links(node, Label::Term, Label::Argument)));
        self.add_term("call", "", node, parts)
    }

    /// A name, or a node that only wraps another, as brackets do.
    pub(super) fn plain_term(&mut self, node: NodeId) -> TermId {
        match self.notes.detail(node, Label::Reference) {
            Some("type" | "module") => self.dotted_name(node, Variables::Hidden),
            Some(_) => self.dotted_name(node, Variables::Visible),
            None => self.tree.only_child(node).map_or(UNKNOWN, |inner| self.term(inner)),
        }
    }

    /// Some grammars have one node for all of `Shop.Tax`.
    fn dotted_name(&mut self, node: NodeId, variables: Variables) -> TermId {
        let mut names = unquoted(self.tree.text(node)).split('.').take(DEEPEST);
        let first = self.name_term(names.next().unwrap_or_default(), node, variables);
        names.fold(first, |outer, name| self.add_term("path", name, node, vec![outer]))
    }

    /// What a call calls, or what a member or a path names.
    pub(super) fn callee(&mut self, node: NodeId) -> TermId {
        let notes = self.notes;
        let link = |label| notes.link(node, Label::Term, label);
        let Some(name) = link(Label::Name) else {
            return link(Label::Callee).map_or(UNKNOWN, |callee| self.term(callee));
        };
        let is_path =
            notes.detail(node, Label::Term) == Some("path") || notes.is(node, Label::Term, "path");
        let kind = if is_path { "path" } else { "member" };
        let receiver = match link(Label::Receiver) {
            Some(receiver) => self.term(receiver),
            None if notes.detail(node, Label::Term) == Some("member") => UNKNOWN,
            None if notes.has(name, Label::Reference) => {
                return self.dotted_name(name, Variables::Hidden);
            }
            None => return self.term(name),
        };
        self.member(kind, receiver, name)
    }

    /// Looks through what wraps the name, and through grammars that nest `a::b::c` to the right.
    fn member(&mut self, kind: &str, mut receiver: TermId, mut name: NodeId) -> TermId {
        while !self.notes.has(name, Label::Reference) {
            let link = |label| self.notes.link(name, Label::Term, label);
            let inner = link(Label::Name).or(link(Label::Inner)).or(self.tree.only_child(name));
            let Some(inner) = inner.filter(|&inner| inner > name) else { return UNKNOWN };
            if let Some(outer) = link(Label::Receiver) {
                receiver = self.add_term(kind, self.tree.text(outer), outer, vec![receiver]);
            }
            name = inner;
        }
        self.add_term(kind, unquoted(self.tree.text(name)), name, vec![receiver])
    }

    /// A function's result and parameters. With no declared result, it is what the function returns.
    pub(super) fn function(&mut self, node: NodeId) -> TermId {
        let notes = self.notes;
        let result = match notes.link(node, Label::Term, Label::Type) {
            Some(declared) => self.term(declared),
            None => {
                let returned = self.returned.get(&node).into_iter().flatten();
                let returned = self.terms_of(returned.take(MOST_RETURNS).copied().collect());
                self.either(node, returned)
            }
        };
        let mut parts = vec![result];
        parts.extend(self.terms_of(notes.links(node, Label::Term, Label::Part)));
        for parameter in
            notes.links(node, Label::Term, Label::Parameter).into_iter().take(MOST_PARTS)
        {
            let declared = notes.link(parameter, Label::Binding, Label::Type);
            let mut term = declared.map_or(UNKNOWN, |declared| self.term(declared));
            for kind in ["optional", "variadic"] {
                if notes.is(parameter, Label::Binding, kind) {
                    term = self.add_term(kind, "", parameter, vec![term]);
                }
            }
            // Go's `a, b int` is two parameters.
            let names = notes.links(parameter, Label::Binding, Label::Pattern).len();
            let is_list = notes.is(parameter, Label::Binding, "listed");
            parts.extend(std::iter::repeat_n(term, if is_list { names.max(1) } else { 1 }));
        }
        self.add_term("function", "", node, parts)
    }

    /// The node that stands for the same thing as this one, one level up.
    pub(super) fn wrapper(&self, node: NodeId) -> Option<NodeId> {
        if let Some(link) = self.part_of.get(&node) {
            return (link.label == Label::Inner && link.node < node).then_some(link.node);
        }
        let parent = self.tree[node].parent();
        let is_wrapped = node > 0
            && !self.notes.has(parent, Label::Term)
            && self.tree.only_child(parent) == Some(node);
        is_wrapped.then_some(parent)
    }

    pub(super) fn either(&mut self, node: NodeId, parts: Vec<TermId>) -> TermId {
        match parts[..] {
            [] => UNKNOWN,
            [only] => only,
            _ => self.add_term("either", "", node, parts),
        }
    }

    /// A term that is made from another, and is unknown if that is.
    pub(super) fn derive(
        &mut self,
        kind: &str,
        position: usize,
        node: NodeId,
        from: TermId,
    ) -> TermId {
        if from == UNKNOWN {
            UNKNOWN
        } else {
            self.add_positional(kind, position, node, vec![from])
        }
    }

    pub(super) fn add_positional(
        &mut self,
        kind: &str,
        position: usize,
        node: NodeId,
        parts: Vec<TermId>,
    ) -> TermId {
        let term = self.add_term(kind, "", node, parts);
        self.facts.terms[term as usize].position = position as u32;
        term
    }

    pub(super) fn add_term(
        &mut self,
        kind: &str,
        name: &str,
        node: NodeId,
        parts: Vec<TermId>,
    ) -> TermId {
        self.facts.terms.push(Term {
            kind: kind.to_owned(),
            name: name.to_owned(),
            position: 0,
            parts,
            line: self.tree[node].line,
            enclosing: self.enclosing[node],
        });
        self.facts.terms.len() as TermId - 1
    }
}
