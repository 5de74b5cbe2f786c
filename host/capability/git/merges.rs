//! `merges-of`: the merges that brought a commit into the checked-out branch.

use super::reader::Reader;
use super::{Git, Progress, capped};
use crate::capability::{Deadline, Result};
use crate::wit::git::Commit;

impl Git {
    pub(crate) fn merges_of(
        &self,
        revision: &str,
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<Vec<Commit>> {
        let submodule = self.submodule_for(&[], &[revision.to_owned()])?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, progress)?;
        let (merged, mut id) = (reader.resolve(revision)?, reader.resolve("HEAD")?);
        let descendants = reader.descendants(merged, &[id])?;
        let mut merges = Vec::new();
        // The first parent is the branch that was merged into, so the path leaves it only when it must.
        while id != merged {
            reader.step()?;
            let parents = reader.node(id)?.parents;
            let Some(position) = parents.iter().position(|it| descendants.contains(it)) else {
                break;
            };
            if position > 0 && reader.touches_root(id)? {
                merges.push(id);
            }
            id = parents[position];
        }
        merges.into_iter().rev().take(capped(limit)).map(|id| reader.commit(id)).collect()
    }
}
