//! `log`: the selected commits, newest first.

use super::reader::Reader;
use super::walk::Walk;
use super::{Git, Progress, capped};
use crate::capability::{Deadline, Result};
use crate::wit::git::{Commits, Selection};

/// The most bytes of messages in one answer.
const MESSAGE_BUDGET: usize = 16 * 1024 * 1024;

impl Git {
    pub(crate) fn log(
        &self,
        selection: &Selection,
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<Commits> {
        let submodule = self.submodule_for(&selection.paths, &selection.revisions)?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, progress)?;
        let mut walk = Walk::new(&reader, selection)?;
        let (mut commits, mut last, mut bytes) = (Vec::new(), None, 0);
        // Looking for one more match, to be sure that there is one, could cost the whole history.
        while walk.has_more() {
            if commits.len() == capped(limit) || bytes > MESSAGE_BUDGET {
                return Ok(Commits { commits, stop: Some(reader.stop("limit", last)) });
            }
            let Some(visit) = walk.next()? else { break };
            let commit = reader.commit(visit.node.id)?;
            bytes += commit.body.len();
            last = Some(visit.node.id);
            commits.push(commit);
        }
        Ok(Commits { commits, stop: walk.stop })
    }
}
