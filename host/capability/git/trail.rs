//! Finds a path in a tree, reading as few trees as it can.

use gix::ObjectId;
use gix::bstr::{BString, ByteSlice};
use gix::objs::tree::{EntryKind, EntryMode};
use gix::objs::{Kind, TreeRefIter};

use super::failed;
use super::reader::Reader;
use crate::capability::{Result, text};

/// A file or folder in a tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) id: ObjectId,
    pub(super) kind: EntryKind,
}

impl Entry {
    pub(super) fn new(id: ObjectId, mode: EntryMode) -> Self {
        Self { id, kind: mode.kind() }
    }

    pub(super) fn is_folder(self) -> bool {
        self.kind == EntryKind::Tree
    }
}

/// What a path leads to in one commit, and the trees on the way there.
#[derive(Debug, Clone)]
pub(super) struct Trail {
    pub(super) path: BString,
    pub(super) entry: Option<Entry>,
    trees: Vec<ObjectId>,
}

impl Reader<'_> {
    pub(super) fn trail(&self, tree: ObjectId, path: BString) -> Result<Trail> {
        self.retrace(tree, &Trail { path, entry: None, trees: Vec::new() })
    }

    /// Follows the path of `known` in another tree. Neighbouring commits share most of their
    /// trees, so this usually meets one that `known` passed through and need read no further.
    pub(super) fn retrace(&self, tree: ObjectId, known: &Trail) -> Result<Trail> {
        let mut entry = Some(Entry { id: tree, kind: EntryKind::Tree });
        let mut trees = Vec::with_capacity(known.trees.len());
        let mut buffer = Vec::new();
        for (depth, name) in known.path.split_str("/").filter(|name| !name.is_empty()).enumerate() {
            let Some(folder) = entry.take().filter(|entry| entry.is_folder()) else { break };
            if known.trees.get(depth) == Some(&folder.id) {
                trees.extend_from_slice(&known.trees[depth..]);
                entry = known.entry;
                break;
            }
            trees.push(folder.id);
            let data = self.object(folder.id, Kind::Tree, &mut buffer)?;
            let composed =
                if name.is_ascii() { None } else { name.to_str().ok().map(text::composed) };
            for child in TreeRefIter::from_bytes(data, tree.kind()) {
                let child = child.map_err(failed("a tree is damaged"))?;
                let found = || Some(Entry::new(child.oid.to_owned(), child.mode));
                if child.filename == name {
                    entry = found();
                    break;
                }
                // On macOS, git stores in one Unicode form the name that the disk has in the other.
                if composed.is_some()
                    && composed == child.filename.to_str().ok().map(text::composed)
                {
                    entry = found();
                }
            }
        }
        Ok(Trail { path: known.path.clone(), entry, trees })
    }

    /// Whether a commit may be shown: with a sub-folder as the root, it must change something there.
    pub(super) fn touches_root(&self, id: ObjectId) -> Result<bool> {
        if !self.view.is_sub_folder() {
            return Ok(true);
        }
        let node = self.node(id)?;
        let root = self.trail(node.tree, self.view.resolve("")?)?;
        match node.parents.first() {
            Some(&parent) => Ok(self.retrace(self.node(parent)?.tree, &root)?.entry != root.entry),
            None => Ok(root.entry.is_some()),
        }
    }
}
