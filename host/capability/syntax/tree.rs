//! A syntax tree as one array in the order of the text, without its comments.
//!
//! tree-sitter finds a parent or a sibling by descending from the root again, which is quadratic
//! on long or deep trees. Here each is one step.

use std::collections::HashMap;
use std::iter;
use std::ops::{Index, Range};

use tree_sitter::Tree;

/// A position in a [`SyntaxTree`]. The root is at 0, and is its own parent.
pub(super) type NodeId = usize;

pub(super) struct Node {
    pub(super) kind: u16,
    /// The field of its parent that holds it, or 0.
    pub(super) field: u16,
    pub(super) is_named: bool,
    pub(super) line: u32,
    /// The line of its last character: some nodes take their line end with them.
    pub(super) end_line: u32,
    start_byte: u32,
    end_byte: u32,
    parent: u32,
    after: u32,
}

impl Node {
    pub(super) fn bytes(&self) -> Range<usize> {
        self.start_byte as usize..self.end_byte as usize
    }

    pub(super) fn parent(&self) -> NodeId {
        self.parent as NodeId
    }

    /// The first node that follows it and is not part of it.
    pub(super) fn after(&self) -> NodeId {
        self.after as NodeId
    }
}

pub(super) struct SyntaxTree<'a> {
    nodes: Vec<Node>,
    pub(super) source: &'a str,
}

/// Trees that take the place of a node's children, by the node's bytes and kind.
pub(super) type Embedded = HashMap<(Range<usize>, u16), Tree>;

impl<'a> SyntaxTree<'a> {
    pub(super) fn new(tree: &Tree, embedded: &Embedded, source: &'a str) -> Self {
        let nodes = Vec::with_capacity(tree.root_node().descendant_count());
        let mut flat = Self { nodes, source };
        flat.append(tree, embedded, 0);
        flat
    }

    fn append(&mut self, tree: &Tree, embedded: &Embedded, mut parent: NodeId) {
        let mut cursor = tree.walk();
        loop {
            let node = cursor.node();
            if !node.is_extra() || node.child_count() > 0 && !node.kind().ends_with("comment") {
                let (id, end) = (self.nodes.len(), node.end_position());
                let line = node.start_position().row as u32 + 1;
                self.nodes.push(Node {
                    kind: node.kind_id(),
                    field: cursor.field_id().map_or(0, u16::from),
                    is_named: node.is_named(),
                    line,
                    end_line: (end.row as u32 + u32::from(end.column > 0)).max(line),
                    start_byte: node.start_byte() as u32,
                    end_byte: node.end_byte() as u32,
                    parent: parent as u32,
                    after: 0,
                });
                if let Some(inner) = embedded.get(&(node.byte_range(), node.kind_id())) {
                    self.append(inner, embedded, id);
                } else if cursor.goto_first_child() {
                    parent = id;
                    continue;
                }
                self.nodes[id].after = self.nodes.len() as u32;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return;
                }
                self.nodes[parent].after = self.nodes.len() as u32;
                parent = self.nodes[parent].parent();
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn text(&self, node: NodeId) -> &'a str {
        self.source.get(self[node].bytes()).unwrap_or_default()
    }

    /// The nodes of one level, from the start of `range` to its end.
    pub(super) fn siblings(&self, range: Range<NodeId>) -> impl Iterator<Item = NodeId> {
        let mut next = range.start;
        iter::from_fn(move || {
            (next < range.end).then(|| {
                let after = self[next].after();
                std::mem::replace(&mut next, after)
            })
        })
    }

    /// Where a node's descendants lie.
    pub(super) fn inside(&self, node: NodeId) -> Range<NodeId> {
        node + 1..self[node].after()
    }

    /// Its named child, if it has just one.
    pub(super) fn only_child(&self, node: NodeId) -> Option<NodeId> {
        let mut named = self.siblings(self.inside(node)).filter(|&child| self[child].is_named);
        let first = named.next()?;
        named.next().is_none().then_some(first)
    }

    /// The nodes around it, innermost first.
    pub(super) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(node), |&node| (node > 0).then(|| self[node].parent())).skip(1)
    }
}

impl Index<NodeId> for SyntaxTree<'_> {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}
