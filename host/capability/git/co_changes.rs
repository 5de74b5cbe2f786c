//! `co-changes`: what else changed in the commits that changed some files.

use super::reader::Reader;
use super::walk::Walk;
use super::{Git, Progress, capped};
use crate::capability::{Deadline, Result};
use crate::wit::git::Selection;

impl Git {
    pub(crate) fn co_changes(
        &self,
        paths: &[String],
        revision: &str,
        depth: u32,
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<Vec<Vec<String>>> {
        let submodule = self.submodule_for(paths, &[])?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, progress)?;
        let (sought, root) = (reader.view.resolve_all(paths)?, reader.view.resolve_all(&[])?);
        // The walk is given no paths, so that `depth` bounds it even for a file that seldom changes.
        let selection = Selection {
            revisions: vec![revision.to_owned()],
            excluding: Vec::new(),
            paths: Vec::new(),
            author: None,
            message: None,
            since: None,
            before: None,
            options: vec!["no-merges".to_owned()],
        };
        let mut walk = Walk::new(&reader, &selection)?;
        let mut commits = Vec::new();
        for _ in 0..depth {
            let Some(visit) = walk.next()? else { break };
            if commits.len() == capped(limit) {
                break;
            }
            let node = &visit.node;
            if node.parents.is_empty() {
                continue;
            }
            let deltas = reader.commit_deltas(node, &sought).and_then(|deltas| {
                if deltas.is_empty() { Ok(deltas) } else { reader.commit_deltas(node, &root) }
            });
            match deltas {
                Ok(deltas) if deltas.is_empty() => {}
                Ok(deltas) => {
                    commits.push(deltas.iter().map(|it| reader.view.shown(it.path())).collect());
                }
                Err(error) => walk.abandon(error)?,
            }
        }
        Ok(commits)
    }
}
