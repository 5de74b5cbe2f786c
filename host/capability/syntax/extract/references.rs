//! References, from `@reference`: of which kind each is, and what its receiver is.

use std::ops::Range;

use super::Extractor;
use crate::capability::syntax::names::unquoted;
use crate::capability::syntax::query::Label;
use crate::capability::syntax::tree::NodeId;
use crate::wit::syntax::{Reference, TermId};

const LONGEST_RECEIVER: usize = 80;
/// How many nodes may stand between a name and its call.
const DEEPEST_WRAPPING: usize = 8;

impl<'a> Extractor<'a> {
    pub(super) fn add_references(&mut self) {
        let (mut node, mut types_until) = (0, 0);
        while node < self.tree.len() {
            if self.notes.has(node, Label::Ignore) {
                node = self.tree[node].after();
                continue;
            }
            if self.notes.detail(node, Label::As) == Some("type") {
                types_until = types_until.max(self.tree[node].after());
            }
            match self.notes.detail(node, Label::Reference) {
                Some("token") => {
                    self.add_token(node, self.tree[node].bytes(), self.tree[node].line)
                }
                Some("variable") | None => {}
                Some(detail) => self.add_reference(node, detail, node < types_until),
            }
            if let Some(kind) = self.notes.detail(node, Label::Text) {
                self.add_names_in_text(node, kind);
            }
            node += 1;
        }
    }

    pub(super) fn is_wanted(&self, name: &str) -> bool {
        !matches!(name, "" | "_")
            && (self.wanted.names.is_empty() || self.wanted.names.contains(name))
    }

    fn add_reference(&mut self, leaf: NodeId, detail: &str, is_in_type: bool) {
        let (notes, written) = (self.notes, unquoted(self.tree.text(leaf)));
        let (qualifier, name) =
            written.rsplit_once('.').map_or((None, written), |(a, b)| (Some(a), b));
        if !self.is_wanted(name)
            || self.declared_names.contains(&leaf) && self.destructured(leaf).is_none()
        {
            return;
        }
        // The outermost node that stands for the name decides, and the outermost member is its term.
        let (mut node, mut member) = (leaf, None);
        let mut receiver: Option<Range<usize>> = None;
        let mut is_call = false;
        for _ in 0..DEEPEST_WRAPPING {
            is_call = notes.detail(node, Label::As) == Some("call");
            match self.part_of.get(&node) {
                _ if is_call => break,
                Some(link) if matches!(link.label, Label::Name | Label::Callee) => {
                    node = link.node;
                    if link.label == Label::Name {
                        member = Some(node);
                    }
                    if let Some(outer) = notes.link(node, Label::Term, Label::Receiver) {
                        let outer = self.tree[outer].bytes();
                        receiver = Some(outer.start..receiver.map_or(outer.end, |inner| inner.end));
                    }
                    // Swift's grammar has one node for `a(b)` and for `a[b]`.
                    let kind = notes.detail(node, Label::Term);
                    is_call = kind == Some("call")
                        || link.label == Label::Callee && kind != Some("element");
                    if is_call || link.label == Label::Callee {
                        break;
                    }
                }
                _ => match self.wrapper(node) {
                    Some(outer) => node = outer,
                    None => break,
                },
            }
        }
        let kind = match detail {
            _ if is_call => "call",
            "call" if receiver.is_some() || !self.is_local(name, leaf) => "call",
            _ if detail == "type" || is_in_type => "type",
            _ => "value",
        };
        let receiver = receiver.and_then(|bytes| self.tree.source.get(bytes)).or(qualifier);
        self.refer(name, kind, leaf, self.tree[leaf].line, receiver, |this| {
            let named = match member {
                Some(member) => this.callee(member),
                None if let Some(binding) = this.destructured(leaf) => {
                    let whole = this.bound_value(binding);
                    this.add_term("member", name, leaf, vec![whole])
                }
                None => this.plain_term(leaf),
            };
            if notes.detail(node, Label::Term) == Some("call") {
                this.call(node, named)
            } else {
                named
            }
        });
    }

    /// The binding in which a name reads a member, as `a` does in `const { a } = b`.
    fn destructured(&self, name: NodeId) -> Option<NodeId> {
        let binding = self.tree[name].parent();
        let link = |label| self.notes.link(binding, Label::Binding, label);
        let is_read = match self.notes.detail(binding, Label::Binding)? {
            "fields" => true,
            "field" => link(Label::Field).or(link(Label::Pattern)) == Some(name),
            _ => false,
        };
        is_read.then_some(binding)
    }

    pub(super) fn refer(
        &mut self,
        name: &str,
        kind: &str,
        node: NodeId,
        line: u32,
        receiver: Option<&str>,
        term: impl FnOnce(&mut Self) -> TermId,
    ) {
        if !self.has_room(self.facts.outline.references.len()) {
            return;
        }
        self.facts.outline.references.push(Reference {
            name: name.to_owned(),
            kind: kind.to_owned(),
            line,
            receiver: receiver.map(shortened),
            enclosing: self.enclosing[node],
        });
        if self.wanted.terms {
            let term = term(self);
            self.facts.reference_terms.push(term);
        }
    }
}

/// A receiver on one line. A long one keeps its end, which is what the name is a member of.
fn shortened(receiver: &str) -> String {
    let start = receiver.ceil_char_boundary(receiver.len().saturating_sub(LONGEST_RECEIVER));
    let mark = if start > 0 || receiver.is_empty() { "…" } else { "" };
    [mark].into_iter().chain(receiver[start..].lines().map(str::trim)).collect()
}
