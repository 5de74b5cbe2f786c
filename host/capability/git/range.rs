//! The commits that some tips reach and others do not: git's `A..B`.

use std::collections::BinaryHeap;

use gix::ObjectId;
use gix::hashtable::HashMap;

use super::reader::Reader;
use crate::capability::Result;

/// Clocks are sometimes wrong, so, like git, the walk goes on a little after it seems finished.
const COMMITS_OF_GRACE: u32 = 16;

struct Mark {
    parents: Vec<ObjectId>,
    committed: i64,
    is_excluded: bool,
    is_queued: bool,
}

#[derive(Default)]
struct Painter {
    marks: HashMap<ObjectId, Mark>,
    queue: BinaryHeap<(i64, ObjectId)>,
    included_in_queue: usize,
}

impl Reader<'_> {
    /// The parents of each commit in the range. Little more than the range itself is read.
    pub(super) fn range(
        &self,
        tips: &[ObjectId],
        excluded: &[ObjectId],
    ) -> Result<HashMap<ObjectId, Vec<ObjectId>>> {
        let mut painter = Painter::default();
        for (ids, is_excluded) in [(excluded, true), (tips, false)] {
            for &id in ids {
                painter.reach(self, id, is_excluded)?;
            }
        }
        let mut oldest_included = i64::MAX;
        let mut grace = COMMITS_OF_GRACE;
        while let Some((committed, id)) = painter.queue.pop() {
            self.step()?;
            let is_settled = painter.included_in_queue == 0 && committed < oldest_included;
            grace = if is_settled { grace - 1 } else { COMMITS_OF_GRACE };
            if grace == 0 {
                break;
            }
            let mark = painter.marks.get_mut(&id).expect("queued commits are marked");
            mark.is_queued = false;
            let is_excluded = mark.is_excluded;
            if !is_excluded {
                painter.included_in_queue -= 1;
                oldest_included = oldest_included.min(mark.committed);
            }
            for parent in mark.parents.clone() {
                painter.reach(self, parent, is_excluded)?;
            }
        }
        let included = painter.marks.into_iter().filter(|(_, mark)| !mark.is_excluded);
        Ok(included.map(|(id, mark)| (id, mark.parents)).collect())
    }
}

impl Painter {
    fn reach(&mut self, reader: &Reader<'_>, id: ObjectId, is_excluded: bool) -> Result<()> {
        if !self.marks.contains_key(&id) {
            let node = reader.node(id)?;
            self.queue.push((node.committed, id));
            self.included_in_queue += usize::from(!is_excluded);
            let mark = Mark {
                parents: node.parents,
                committed: node.committed,
                is_excluded,
                is_queued: true,
            };
            self.marks.insert(id, mark);
        } else if is_excluded {
            self.exclude_with_known_ancestors(id);
        }
        Ok(())
    }

    fn exclude_with_known_ancestors(&mut self, id: ObjectId) {
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            if let Some(mark) = self.marks.get_mut(&id).filter(|mark| !mark.is_excluded) {
                mark.is_excluded = true;
                self.included_in_queue -= usize::from(mark.is_queued);
                pending.extend(&mark.parents);
            }
        }
    }
}
