//! The repository as every capability sees it: one set of files, one resolver, one decoder.
//!
//! A [`Tree`] lives for one investigation, so each question follows the disk. It walks at most
//! once, and with no index the first scan runs on the walker's threads as they find files.

mod attributes;
mod effort;
mod filter;
pub(crate) mod index;
mod listing;
mod load;
mod path;
mod queue;
mod read;
mod rules;
mod scan;
#[cfg(test)]
mod tests;
mod threads;
mod walk;
mod watch;
mod work_tree;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, RwLock};

pub(crate) use filter::Filter;
pub(crate) use listing::{Listing, Stamp};
pub(crate) use load::{Content, Unread};
pub(crate) use path::RepoPath;
pub(crate) use threads::{map_on_threads, on_threads};
pub(crate) use walk::is_version_control;
pub(crate) use watch::Watcher;

use self::index::{Index, State, Unusable, View};
use super::git::Repositories;
use super::secrets::Secrets;
use super::text::Declared;
pub(crate) use super::warnings::{Answer, Caveat, Warnings, locked};
use super::{Deadline, Result};

/// Where a repository is, and how to look at it.
#[derive(Clone)]
pub(crate) struct Location {
    /// Canonical.
    pub(crate) root: PathBuf,
    /// The folder where the user stands, relative to the root: `./` and `../` start there.
    pub(crate) here: PathBuf,
    pub(crate) secrets: Secrets,
    pub(crate) threads: usize,
    /// `None` where no index may be used.
    pub(crate) index: Option<Arc<Index>>,
}

pub(crate) struct Tree {
    location: Location,
    /// Sorted. Unset until a walk has run to its end.
    files: OnceLock<Vec<RepoPath>>,
    /// Set when the files are first needed. If it is usable, it has them and `files` stays unset.
    indexed: OnceLock<std::result::Result<Arc<View>, Unusable>>,
    /// Only in the walk for a [`Listing`].
    recorder: Option<listing::Recorder>,
    git: OnceLock<Result<Repositories>>,
    /// Of the files that have a `working-tree-encoding`.
    encodings: RwLock<HashMap<RepoPath, Declared>>,
    warnings: Arc<Warnings>,
    pub(crate) effort: effort::Counter,
}

impl Tree {
    pub(crate) fn new(location: Location) -> Self {
        Self {
            location,
            files: OnceLock::new(),
            indexed: OnceLock::new(),
            recorder: None,
            git: OnceLock::new(),
            encodings: RwLock::default(),
            warnings: Arc::default(),
            effort: effort::Counter::default(),
        }
    }

    /// For reading the files of a walk that has been made.
    pub(crate) fn of_listing(location: Location, listing: &Listing) -> Self {
        Self { encodings: RwLock::new(listing.encodings.clone()), ..Self::new(location) }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.location.root
    }

    pub(crate) fn secrets(&self) -> Secrets {
        self.location.secrets
    }

    /// The git repository that holds the root, or those that it holds, opened when first needed.
    pub(crate) fn git(&self) -> Result<&Repositories> {
        let open = || Repositories::open(self.root(), self.secrets(), &self.warnings);
        self.git.get_or_init(open).as_ref().map_err(Clone::clone)
    }

    pub(crate) fn index(&self) -> Option<&Index> {
        self.location.index.as_deref()
    }

    /// What the index knows of the files as they are now, if there is one to use.
    pub(crate) fn view(&self, deadline: &Deadline) -> Result<Option<&View>> {
        if let (Some(index), None) = (self.index(), self.indexed.get()) {
            let indexed = index.view(&self.location, deadline)?;
            if let Ok(view) = &indexed {
                self.warnings.add_all(&view.listing.warnings);
                self.encodings
                    .write()
                    .expect("a scan does not panic")
                    .clone_from(&view.listing.encodings);
            }
            self.indexed.get_or_init(|| indexed);
        }
        Ok(self.indexed.get().and_then(|indexed| indexed.as_deref().ok()))
    }

    /// Tells the index how well it served this investigation.
    pub(crate) fn finish(&self) {
        if let Some((index, indexed)) = self.index().zip(self.indexed.get()) {
            let state =
                indexed.as_ref().map_or_else(|&cause| State::Unusable(cause), |view| view.state());
            index.note_use(state, self.effort.so_far());
        }
    }

    /// Every file, sorted by path.
    pub(crate) fn files(&self, deadline: &Deadline) -> Result<&[RepoPath]> {
        if self.view(deadline)?.is_none() && self.files.get().is_none() {
            let (files, _) = self.walk(deadline, || (), |(), _| {})?;
            self.files.get_or_init(|| files);
        }
        Ok(self.known_files().unwrap_or_default())
    }

    /// `None` before the walk.
    fn known_files(&self) -> Option<&[RepoPath]> {
        match self.indexed.get() {
            Some(Ok(view)) => Some(&view.listing.paths),
            _ => self.files.get().map(Vec::as_slice),
        }
    }

    /// What was skipped or could not be read.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.warnings.single()
    }

    /// The further warnings that bear on this answer.
    pub(crate) fn caveats(&self, answer: &Answer<'_>) -> Vec<String> {
        self.warnings.caveats(answer)
    }

    /// Adds a warning to the answer of whatever tool is running.
    pub(crate) fn warn(&self, warning: String) {
        self.warnings.warn(warning);
    }
}

/// A tree over a temporary folder that holds `files`.
#[cfg(test)]
pub(crate) fn tree_of(files: &[(&str, &str)]) -> (tempfile::TempDir, Tree) {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let root = folder.path().canonicalize().unwrap();
    (
        folder,
        Tree::new(Location {
            root,
            here: PathBuf::new(),
            secrets: Secrets::Hidden,
            threads: 2,
            index: None,
        }),
    )
}
