//! What the queries said about each node. Several patterns can add to one node, and where they
//! disagree the later one counts.

use super::Label;
use crate::capability::syntax::tree::NodeId;

/// One capture of one match.
#[derive(Clone, Copy)]
pub(crate) struct Note<'q> {
    /// The match's subject, if this is a link, and otherwise the captured node.
    pub(crate) node: NodeId,
    /// The label under which `node` was captured.
    pub(crate) about: Label,
    pub(crate) label: Label,
    pub(crate) detail: &'q str,
    /// The captured node.
    pub(crate) target: NodeId,
    pub(super) pattern: u32,
}

pub(crate) struct Notes<'q> {
    notes: Vec<Note<'q>>,
    /// For each node, a bit for each label under which it was captured as a subject or a mark.
    labels: Vec<u64>,
    /// For each node, where its notes start.
    starts: Vec<u32>,
}

impl<'q> Notes<'q> {
    pub(super) fn for_nodes(count: usize) -> Self {
        Self { notes: Vec::new(), labels: vec![0; count], starts: vec![0; count + 1] }
    }

    pub(super) fn push(&mut self, note: Note<'q>) {
        if !note.label.is_link() && !note.label.only_adds(note.detail) {
            self.labels[note.node] |= note.label.bit();
        }
        self.starts[note.node + 1] += 1;
        self.notes.push(note);
    }

    pub(super) fn len(&self) -> usize {
        self.notes.len()
    }

    pub(super) fn sorted(mut self) -> Self {
        self.notes.sort_by_key(|note| (note.node, note.pattern));
        for node in 1..self.starts.len() {
            self.starts[node] += self.starts[node - 1];
        }
        self
    }

    pub(crate) fn all(&self) -> &[Note<'q>] {
        &self.notes
    }

    pub(crate) fn is_plain(&self, node: NodeId) -> bool {
        self.labels[node] == 0
    }

    pub(crate) fn has(&self, node: NodeId, label: Label) -> bool {
        self.labels[node] & label.bit() != 0
    }

    fn find(
        &self,
        node: NodeId,
        about: Label,
        label: Label,
    ) -> impl DoubleEndedIterator<Item = &Note<'q>> {
        let own = &self.notes[self.starts[node] as usize..self.starts[node + 1] as usize];
        own.iter().filter(move |note| note.about == about && note.label == label)
    }

    /// `class` for a node that is captured as `@definition.class`, and "" if there is no detail.
    pub(crate) fn detail(&self, node: NodeId, label: Label) -> Option<&'q str> {
        self.has(node, label).then(|| {
            self.details(node, label, label).rfind(|detail| !detail.is_empty()).unwrap_or_default()
        })
    }

    pub(crate) fn details(
        &self,
        node: NodeId,
        about: Label,
        label: Label,
    ) -> impl DoubleEndedIterator<Item = &'q str> {
        self.find(node, about, label).map(|note| note.detail)
    }

    /// Whether a match about the node has the capture `@is.NAME`.
    pub(crate) fn is(&self, node: NodeId, about: Label, name: &str) -> bool {
        self.details(node, about, Label::Is).any(|detail| detail == name)
    }

    pub(crate) fn link(&self, node: NodeId, about: Label, label: Label) -> Option<NodeId> {
        self.find(node, about, label).next_back().map(|note| note.target)
    }

    /// Each once, in the order of the text.
    pub(crate) fn links(&self, node: NodeId, about: Label, label: Label) -> Vec<NodeId> {
        let mut targets: Vec<_> = self.find(node, about, label).map(|note| note.target).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }
}
