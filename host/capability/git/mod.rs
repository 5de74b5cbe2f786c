//! The `git` capability: history, read-only, on gix.
//!
//! [`Git`] has one method for each function of `wit/git.wit`, each in a file of its own. They are
//! built from a [`reader::Reader`] (objects, under a deadline), a [`walk::Walk`] (which commits),
//! [`delta::Delta`]s (which files) and a [`view::View`] (what a plugin may see of those).
//!
//! Nothing here writes to the repository, fetches, or runs a program.

mod activity;
mod blame;
mod co_changes;
mod content;
mod delta;
mod diff;
mod head;
mod index;
mod log;
mod merges;
mod message_cache;
mod messages;
mod packs;
mod range;
mod reader;
mod records;
mod references;
mod remotes;
mod rule_files;
mod several;
mod status;
mod string_changes;
mod submodules;
#[cfg(test)]
pub(crate) mod tests;
mod texts;
mod trail;
mod view;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use gix::bstr::ByteSlice;
use gix::submodule::config::Ignore;

pub(crate) use self::blame::Blamed;
pub(crate) use self::index::read_index;
pub(crate) use self::message_cache::MessageStore;
pub(crate) use self::remotes::Remote;
pub(crate) use self::rule_files::RuleFile;
pub(crate) use self::several::Repositories;
use self::view::View;
use super::secrets::Secrets;
use super::warnings::Warnings;
use super::{Error, Result};

/// Told, now and then, how many commits a walk has read.
pub(crate) type Progress<'a> = &'a dyn Fn(u64);

/// However high a plugin's limit, no list is longer than this.
const LONGEST_LIST: u32 = 50_000;

/// The repository that holds the root.
pub(crate) struct Git {
    repository: gix::ThreadSafeRepository,
    work_tree: PathBuf,
    view: View,
    packs: OnceLock<packs::Packs>,
    /// `diff.ignoreSubmodules`, which is dropped from the configuration with the diff drivers.
    ignore_submodules: Option<Ignore>,
}

impl Git {
    /// Opens the repository whose work tree is `root` or holds it.
    pub(crate) fn open(root: &Path, secrets: Secrets) -> Result<Self> {
        let root = root.canonicalize().map_err(failed("cannot open the root"))?;
        let Some(work_tree) = root.ancestors().find(|folder| folder.join(".git").exists()) else {
            return Err(Error::unavailable(
                "this folder is not in a git repository, so it has no history",
            ));
        };
        let prefix = root.strip_prefix(work_tree).map_err(failed("cannot place the root"))?;
        Self::open_work_tree(work_tree, View::of_folder(&root, prefix, secrets)?)
    }

    /// Tells `warnings` of whatever is left out.
    pub(crate) fn warning_to(mut self, warnings: &Arc<Warnings>) -> Self {
        self.view.warnings = Arc::clone(warnings);
        self
    }

    fn open_work_tree(work_tree: &Path, view: View) -> Result<Self> {
        let reftable = || {
            Error::unavailable(
                "this repository keeps its refs in the reftable format, which cannot be read here; \
                 `git refs migrate --ref-format=files` converts it",
            )
        };
        if work_tree.join(".git/reftable").is_dir() {
            return Err(reftable());
        }
        // Memory is ours to budget, whatever the repository's own settings say.
        let options = gix::open::Options::default().config_overrides([
            "core.deltaBaseCacheLimit=64m",
            "core.bigFileThreshold=16m",
            "gitoxide.objects.cacheLimit=0",
            "core.safecrlf=false",
        ]);
        let mut repository = gix::open_opts(work_tree.join(".git"), options)
            .map_err(failed("cannot open the git repository"))?;
        if repository.common_dir().join("reftable").is_dir() {
            return Err(reftable());
        }
        // `core.worktree` could otherwise point the comparison with the disk at any folder.
        repository
            .set_workdir(work_tree.to_owned())
            .map_err(failed("cannot open the work tree"))?;
        let ignore_submodules = repository.config_snapshot().string("diff.ignoreSubmodules");
        let ignore_submodules =
            ignore_submodules.and_then(|it| Ignore::try_from(it.as_bstr()).ok());
        forget_programs(&mut repository)?;
        Ok(Self {
            repository: repository.into_sync(),
            work_tree: work_tree.to_owned(),
            view,
            packs: OnceLock::new(),
            ignore_submodules,
        })
    }

    /// Whether `id`, whole or abbreviated, names a commit here or in a submodule.
    pub(crate) fn has_commit(&self, id: &str) -> bool {
        self.has_own_commit(id) || self.submodule_with_commit(id).is_some()
    }

    fn has_own_commit(&self, id: &str) -> bool {
        if self.has_packed_commit(id) {
            return true;
        }
        let repository = self.repository.to_thread_local();
        let Ok(prefix) = gix::hash::Prefix::from_hex(id) else { return false };
        let is_commit =
            |id| repository.find_header(id).is_ok_and(|header| header.kind().is_commit());
        let whole = repository.object_hash().len_in_hex();
        if id.len() >= whole {
            return id.len() == whole && is_commit(prefix.as_oid().to_owned());
        }
        let mut candidates = std::collections::HashSet::new();
        repository.objects.lookup_prefix(prefix, Some(&mut candidates)).is_ok()
            && candidates.into_iter().any(is_commit)
    }
}

/// Drops, in memory, the filter and diff drivers: the only programs that gix runs while reading.
fn forget_programs(repository: &mut gix::Repository) -> Result<()> {
    let mut config = repository.config_snapshot_mut();
    let drivers: Vec<_> = ["filter", "diff"]
        .into_iter()
        .flat_map(|name| config.sections_and_ids_by_name(name).into_iter().flatten())
        .map(|(_, id)| id)
        .collect();
    for id in drivers {
        config.remove_section_by_id(id);
    }
    config.commit().map(drop).map_err(failed("cannot read git's configuration"))
}

/// Turns a library's error into ours, naming what was being done and the deepest cause.
fn failed<E: std::error::Error>(doing: &str) -> impl Fn(E) -> Error {
    move |error| Error::failed(format!("{doing}: {}", deepest_cause(&error)))
}

pub(crate) fn deepest_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(deeper) = error.source() {
        error = deeper;
    }
    error.to_string()
}

fn capped(limit: u32) -> usize {
    limit.min(LONGEST_LIST) as usize
}

fn count(length: usize) -> u32 {
    u32::try_from(length).unwrap_or(u32::MAX)
}
