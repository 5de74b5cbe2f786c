//! The newest commits' messages. The index keeps them, so that only new commits are read from git.

use std::collections::BinaryHeap;
use std::path::Path;

use gix::ObjectId;
use gix::hashtable::{HashMap, HashSet};
use gix::objs::{CommitRef, Exists, Kind};
use serde::{Deserialize, Serialize};

use super::Git;
use super::reader::Reader;
use crate::capability::secrets::Secrets;
use crate::capability::{Deadline, Result};

/// What follows this many bytes is usually a list of squashed commits or a pasted log.
const LONGEST_MESSAGE: usize = 1500;
const MESSAGES_INDEXED: usize = 5000;

/// Where the messages of each repository are kept between questions.
pub(crate) trait MessageStore: Sync {
    fn is_usable(&self) -> bool;

    /// What was written for the repository in `work_tree`, if it is whole.
    fn read_messages(&self, work_tree: &Path) -> Option<Vec<u8>>;

    fn write_messages(&self, work_tree: &Path, bytes: &[u8]);
}

/// A commit's id stands for all that it holds, so this is never out of date.
#[derive(Serialize, Deserialize)]
struct Entry {
    id: Vec<u8>,
    parents: Vec<Vec<u8>>,
    time: i64,
    /// Masked and cut. Empty for a merge.
    message: String,
}

impl Git {
    /// A history that cannot be read is no fault of the index's, and a question will say why.
    pub(crate) fn index_messages(&self, index: &dyn MessageStore, deadline: &Deadline) {
        let reader = Reader::new(self, deadline, &|_| {});
        _ = reader.and_then(|it| it.for_each_message(MESSAGES_INDEXED, Some(index), |_, _| {}));
    }
}

impl Reader<'_> {
    /// Unlike a [`Walk`](super::walk::Walk), this reads each commit once and no tree, so that
    /// `depth` bounds its cost in a sub-folder too.
    pub(super) fn for_each_message(
        &self,
        depth: usize,
        index: Option<&dyn MessageStore>,
        mut visit: impl FnMut(ObjectId, &str),
    ) -> Result<()> {
        let index = index.filter(|index| self.view.secrets == Secrets::Hidden && index.is_usable());
        let stored = index.and_then(|index| {
            postcard::from_bytes::<Vec<Entry>>(&index.read_messages(&self.git.work_tree)?).ok()
        });
        let mut stored: HashMap<_, _> = stored
            .into_iter()
            .flatten()
            .map(|it| (ObjectId::from_bytes_or_panic(&it.id), it))
            .collect();
        // A commit waits its turn under the time of the child that led to it.
        let mut queue: BinaryHeap<_> = self.head()?.map(|id| (0, id)).into_iter().collect();
        let (mut seen, mut buffer) = (HashSet::default(), Vec::new());
        let (mut entries, mut has_new) = (Vec::new(), false);
        for _ in 0..depth {
            let Some((_, id)) = queue.pop() else { break };
            self.step()?;
            // A shallow clone lacks the parents of its oldest commits.
            let is_present = !self.is_shallow() || self.repository.objects.exists(&id);
            let known = if is_present { stored.remove(&id) } else { None };
            let is_new = known.is_none();
            let Some(entry) = known.or_else(|| self.entry(id, &mut buffer)) else { continue };
            has_new |= is_new;
            let parents = entry.parents.iter().map(|id| ObjectId::from_bytes_or_panic(id));
            queue.extend(parents.filter(|id| seen.insert(*id)).map(|id| (entry.time, id)));
            if entry.parents.len() < 2 {
                visit(id, &entry.message);
            }
            entries.push(entry);
        }
        if let Some(index) = index
            && has_new
            && depth >= MESSAGES_INDEXED
            && let Ok(bytes) = postcard::to_stdvec(&entries)
        {
            index.write_messages(&self.git.work_tree, &bytes);
        }
        Ok(())
    }

    fn entry(&self, id: ObjectId, buffer: &mut Vec<u8>) -> Option<Entry> {
        let commit =
            CommitRef::from_bytes(self.object(id, Kind::Commit, buffer).ok()?, id.kind()).ok()?;
        let message = if commit.parents.len() < 2 {
            String::from_utf8_lossy(commit.message)
        } else {
            "".into()
        };
        // Half of a secret would not be recognised, so the cut comes after the mask.
        let message = self.view.secrets.mask(&message);
        Some(Entry {
            id: id.as_bytes().to_vec(),
            parents: commit.parents().map(|id| id.as_bytes().to_vec()).collect(),
            time: commit.committer().map_or(0, |committer| committer.seconds()),
            message: message[..message.floor_char_boundary(LONGEST_MESSAGE)].to_owned(),
        })
    }
}
