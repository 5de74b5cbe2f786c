//! Hands a question about a submodule's files or commits to the submodule's own repository.

use gix::bstr::{BStr, BString, ByteSlice};

use super::Git;
use crate::capability::Result;

impl Git {
    /// The repository nested in this one that holds all of `paths`, or else the one that has the
    /// commit which `revisions` names and this one lacks.
    pub(super) fn submodule_for(
        &self,
        paths: &[String],
        revisions: &[String],
    ) -> Result<Option<Self>> {
        let Some(first) = paths.first() else {
            let foreign =
                revisions.first().filter(|id| is_commit_id(id) && !self.has_own_commit(id));
            return Ok(foreign.and_then(|id| self.submodule_with_commit(id)));
        };
        let path = self.view.resolve(first)?;
        let ends = path.find_iter("/").chain([path.len()]);
        let outermost = ends.into_iter().find_map(|end| self.open_nested(path[..end].as_bstr()));
        let Some(nested) = outermost.filter(|it| it.view.resolve_all(paths).is_ok()) else {
            return Ok(None);
        };
        Ok(Some(nested.submodule_for(paths, &[])?.unwrap_or(nested)))
    }

    pub(super) fn submodule_with_commit(&self, id: &str) -> Option<Self> {
        self.submodules().into_iter().find_map(|(_, submodule)| {
            if submodule.has_own_commit(id) {
                Some(submodule)
            } else {
                submodule.submodule_with_commit(id)
            }
        })
    }

    /// The submodules under the root that are checked out, with git's path for each.
    pub(super) fn submodules(&self) -> Vec<(BString, Self)> {
        if !self.work_tree.join(".gitmodules").is_file() {
            return Vec::new();
        }
        let repository = self.repository.to_thread_local();
        let declared = repository.submodules().ok().flatten().into_iter().flatten();
        let paths = declared.filter_map(|submodule| submodule.path().ok());
        paths.filter_map(|path| Some((path.clone(), self.open_nested(path.as_ref())?))).collect()
    }

    fn open_nested(&self, path: &BStr) -> Option<Self> {
        let folder = self.work_tree.join(gix::path::from_bstr(path).ok()?);
        let is_nested = self.view.holds(path)
            && folder != self.work_tree
            && folder.join(".git").exists()
            // A link could lead to a repository outside the root.
            && folder.canonicalize().is_ok_and(|real| real == folder);
        is_nested.then(|| Self::open_work_tree(&folder, self.view.of_submodule(path)).ok())?
    }
}

fn is_commit_id(revision: &str) -> bool {
    revision.len() >= 7 && revision.bytes().all(|byte| byte.is_ascii_hexdigit())
}
