//! Hands a question about a submodule's files or commits to the submodule's own repository.

use gix::bstr::{BStr, BString, ByteSlice};
use gix::submodule::config::Ignore;

use super::Git;
use super::delta::Delta;
use super::reader::Reader;
use super::status::version;
use crate::capability::{Error, Result};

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
        self.declared_submodules().into_iter().find_map(|(path, _)| {
            let submodule = self.open_nested(path.as_ref())?;
            if submodule.has_own_commit(id) {
                Some(submodule)
            } else {
                submodule.submodule_with_commit(id)
            }
        })
    }

    /// Git's path for each submodule in `.gitmodules`, and its `ignore` setting.
    fn declared_submodules(&self) -> Vec<(BString, Option<Ignore>)> {
        if !self.work_tree.join(".gitmodules").is_file() {
            return Vec::new();
        }
        let repository = self.repository.to_thread_local();
        let declared = repository.submodules().ok().flatten().into_iter().flatten();
        declared.filter_map(|it| Some((it.path().ok()?, it.ignore().ok().flatten()))).collect()
    }

    fn open_nested(&self, path: &BStr) -> Option<Self> {
        let folder = self.work_tree.join(gix::path::from_bstr(path).ok()?);
        let is_nested = self.view.holds(path)
            && folder != self.work_tree
            && folder.join(".git").exists()
            // A link could lead to a repository outside the root.
            && folder.canonicalize().is_ok_and(|real| real == folder);
        if !is_nested {
            return None;
        }
        let warn = |error: Error| {
            let path = self.view.shown(path);
            self.view.warnings.warn(format!("skipped the history of {path}: {}", error.message));
        };
        Self::open_work_tree(&folder, self.view.of_submodule(path)).map_err(warn).ok()
    }
}

impl Reader<'_> {
    /// Corrects `deltas`, which hold the submodules that are on another commit, by each submodule's
    /// `ignore` setting and the state of its files.
    pub(super) fn compare_submodules(
        &self,
        paths: &[BString],
        finds_untracked: bool,
        deltas: &mut Vec<Delta>,
    ) -> Result<()> {
        let (index, declared) = (self.index()?, self.git.declared_submodules());
        for entry in index.entries().iter().filter(|entry| entry.mode.is_submodule()) {
            let path = entry.path(index);
            let own = declared.iter().find(|(it, _)| it == path).and_then(|(_, ignore)| *ignore);
            let counts_untracked = match own.or(self.git.ignore_submodules).unwrap_or_default() {
                Ignore::All => {
                    deltas.retain(|delta| delta.path() != path);
                    continue;
                }
                Ignore::Dirty => continue,
                Ignore::Untracked => false,
                Ignore::None => finds_untracked,
            };
            if self.is_selected(path, paths)
                && deltas.iter().all(|delta| delta.path() != path)
                && self.is_dirty(path, counts_untracked)?
            {
                let side = |id| Some(version(path, entry.mode, id));
                deltas.push(Delta { old: side(Some(entry.id)), new: side(None) });
            }
        }
        Ok(())
    }

    /// A submodule that cannot be compared costs only its own line of the status.
    fn is_dirty(&self, path: &BStr, counts_untracked: bool) -> Result<bool> {
        let Some(submodule) = self.git.open_nested(path) else { return Ok(false) };
        let compare = || -> Result<bool> {
            let (reader, all) =
                (Reader::new(&submodule, self.deadline, &|_| {})?, [BString::default()]);
            Ok(!reader.staged(reader.head_tree()?, &all)?.is_empty()
                || !reader.unstaged(&all, counts_untracked)?.is_empty())
        };
        compare().or_else(|error| {
            self.deadline.check()?;
            let path = self.view.shown(path);
            self.view.warnings.warn(format!("skipped the status of {path}: {}", error.message));
            Ok(false)
        })
    }
}

fn is_commit_id(revision: &str) -> bool {
    revision.len() >= 7 && revision.bytes().all(|byte| byte.is_ascii_hexdigit())
}
