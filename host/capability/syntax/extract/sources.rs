//! Where a local variable or a field gets its type, from `@binding`.

use super::Extractor;
use super::locals::DEEPEST_NESTING;
use super::terms::UNKNOWN;
use crate::capability::syntax::query::{Label, Note};
use crate::capability::syntax::tree::NodeId;
use crate::wit::syntax::TermId;

impl<'a> Extractor<'a> {
    pub(super) fn parameter(&mut self, function: NodeId, position: usize) -> TermId {
        let expected = self.expected(function);
        self.derive("parameter", position, function, expected)
    }

    /// The type or value that a name, or a pattern around one, is bound to.
    pub(super) fn source(&mut self, pattern: NodeId) -> TermId {
        self.remembered(pattern + self.tree.len(), |this| this.work_out_source(pattern))
    }

    fn work_out_source(&mut self, pattern: NodeId) -> TermId {
        if matches!(self.notes.detail(pattern, Label::Binding), Some("narrowed" | "bounded")) {
            return self.bound_value(pattern);
        }
        match self.bound_by.get(&pattern).copied().filter(|it| it.label != Label::Value) {
            Some(link) => self.part_of_binding(pattern, link),
            None => UNKNOWN,
        }
    }

    /// The part of its binding's value that a pattern takes.
    fn part_of_binding(&mut self, pattern: NodeId, link: Note<'a>) -> TermId {
        let (notes, binding) = (self.notes, link.node);
        let position =
            || notes.links(binding, link.about, link.label).binary_search(&pattern).unwrap_or(0);
        if link.label == Label::Parameter {
            return self.parameter(binding, position());
        }
        let whole = self.bound_value(binding);
        match notes.detail(binding, Label::Binding).unwrap_or_default() {
            "fields" if notes.has(pattern, Label::Reference) => {
                self.add_term("member", self.tree.text(pattern), pattern, vec![whole])
            }
            "tuple" => self.derive("item", position(), pattern, whole),
            // As in Go's `a, b := f()`, where one name alone takes the whole value.
            "names" if notes.links(binding, link.about, link.label).len() > 1 => {
                self.derive("item", position(), pattern, whole)
            }
            "entries" => {
                self.derive(if position() == 0 { "key" } else { "element" }, 0, pattern, whole)
            }
            kind @ ("element" | "key" | "list") => self.derive(kind, 0, pattern, whole),
            "field" => {
                let field = notes.link(binding, Label::Binding, Label::Field).unwrap_or(pattern);
                self.add_term("member", self.tree.text(field), pattern, vec![whole])
            }
            "result" => self.derive("function", 0, pattern, whole),
            "unknown" => UNKNOWN,
            _ => whole,
        }
    }

    /// A binding's declared type, or else its value, or else that of the binding around it.
    pub(super) fn bound_value(&mut self, binding: NodeId) -> TermId {
        let link = |label| self.notes.link(binding, Label::Binding, label);
        let (declared, value) = (link(Label::Type), link(Label::Value));
        match (declared.map(|declared| self.term(declared)), value) {
            (None | Some(UNKNOWN), Some(value)) => self.term(value),
            (Some(declared), _) => declared,
            (None, None) => self.source(binding),
        }
    }

    /// The type that its place expects of an expression, which gives a lambda's parameters theirs.
    fn expected(&mut self, expression: NodeId) -> TermId {
        let notes = self.notes;
        let mut node = expression;
        for _ in 0..DEEPEST_NESTING {
            if let Some(link) =
                self.part_of.get(&node).copied().filter(|it| it.label == Label::Argument)
            {
                let arguments = notes.links(link.node, Label::Term, Label::Argument);
                let callee = self.callee(link.node);
                return self.derive(
                    "argument",
                    arguments.binary_search(&node).unwrap_or(0),
                    node,
                    callee,
                );
            }
            let declared = match self.bound_by.get(&node) {
                Some(link) if link.label == Label::Value => {
                    notes.link(link.node, Label::Binding, Label::Type)
                }
                _ if notes.has(node, Label::Returned) => self
                    .function_around(node)
                    .and_then(|it| notes.link(it, Label::Term, Label::Type)),
                _ => None,
            };
            if let Some(declared) = declared {
                return self.term(declared);
            }
            let Some(outer) = self.wrapper(node) else { break };
            node = outer;
        }
        UNKNOWN
    }
}
