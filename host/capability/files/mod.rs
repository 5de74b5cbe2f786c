//! The repository as every capability sees it: one set of files, one resolver, one decoder.
//!
//! A [`Tree`] lives for one investigation, so each question follows the disk. It walks at most
//! once, and the first scan runs on the walker's threads as they find files.

mod attributes;
mod effort;
mod filter;
mod load;
mod path;
mod queue;
mod read;
mod rules;
pub(super) mod spelling;
#[cfg(test)]
mod tests;
mod walk;
mod warnings;
mod work_tree;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, RwLock};

pub(crate) use filter::Filter;
pub(crate) use load::Unread;
pub(crate) use path::RepoPath;
pub(crate) use walk::is_version_control;
pub(crate) use warnings::{Answer, Caveat, Warnings};

use super::git::Git;
use super::secrets::Secrets;
use super::text::Declared;
use super::{Deadline, Result};

/// Where a repository is, and how to look at it.
#[derive(Debug, Clone)]
pub(crate) struct Location {
    /// Canonical.
    pub(crate) root: PathBuf,
    /// The folder where the user stands, relative to the root: `./` and `../` start there.
    pub(crate) here: PathBuf,
    pub(crate) secrets: Secrets,
    pub(crate) threads: usize,
}

pub(crate) struct Tree {
    location: Location,
    /// Sorted. Unset until a walk has run to its end.
    files: OnceLock<Vec<RepoPath>>,
    git: OnceLock<Result<Git>>,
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
            git: OnceLock::new(),
            encodings: RwLock::default(),
            warnings: Arc::default(),
            effort: effort::Counter::default(),
        }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.location.root
    }

    pub(crate) fn secrets(&self) -> Secrets {
        self.location.secrets
    }

    /// The git repository that holds the root, opened when it is first needed.
    pub(crate) fn git(&self) -> Result<&Git> {
        self.git
            .get_or_init(|| Ok(Git::open(self.root(), self.secrets())?.warning_to(&self.warnings)))
            .as_ref()
            .map_err(Clone::clone)
    }

    /// Every file, sorted by path.
    pub(crate) fn files(&self, deadline: &Deadline) -> Result<&[RepoPath]> {
        if self.files.get().is_none() {
            self.for_each_file(deadline, || (), |(), _| {})?;
        }
        Ok(self.files.get().map_or(&[], Vec::as_slice))
    }

    /// Shows each file that passes `filter` to `visit`, in parallel and in no fixed
    /// order. Returns each thread's state.
    pub(crate) fn scan<S: Send>(
        &self,
        filter: &Filter,
        deadline: &Deadline,
        new_state: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &RepoPath, Unread<'_>) + Sync,
    ) -> Result<Vec<S>> {
        let states = self.for_each_file(
            deadline,
            || (new_state(), Vec::new()),
            |(state, buffer), path| {
                if filter.accepts(path) {
                    visit(state, path, Unread { tree: self, path, buffer });
                }
            },
        )?;
        Ok(states.into_iter().map(|(state, _)| state).collect())
    }

    /// Maps the text of each of `paths` in parallel, keeping their order. A file that cannot be
    /// read gives `None`.
    pub(crate) fn map_texts<T: Send>(
        &self,
        paths: &[String],
        deadline: &Deadline,
        map: impl Fn(&RepoPath, &str) -> T + Sync,
    ) -> Result<Vec<Option<T>>> {
        self.files(deadline)?;
        let numbered: Vec<_> = paths.iter().enumerate().collect();
        let new_state = || (Vec::new(), Vec::new());
        let states =
            self.share_out(&numbered, deadline, new_state, |(done, buffer), &(index, path)| {
                let path = self.resolve(path, deadline).ok();
                let value = path.and_then(|path| {
                    let mut text = String::new();
                    let is_read = Unread { tree: self, path: &path, buffer }
                        .for_each_piece(|piece, _| text.push_str(piece));
                    is_read.then(|| map(&path, &text))
                });
                done.push((index, value));
            })?;
        let mut done: Vec<_> = states.into_iter().flat_map(|(done, _)| done).collect();
        done.sort_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, value)| value).collect())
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

    fn for_each_file<S: Send>(
        &self,
        deadline: &Deadline,
        new_state: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &RepoPath) + Sync,
    ) -> Result<Vec<S>> {
        if let Some(files) = self.files.get() {
            return self.share_out(files, deadline, new_state, visit);
        }
        let (files, states) = self.walk(deadline, new_state, visit)?;
        self.files.get_or_init(|| files);
        Ok(states)
    }

    /// Visits `items` on the tree's threads, the caller's among them, each with a state of its own.
    fn share_out<T: Sync, S: Send>(
        &self,
        items: &[T],
        deadline: &Deadline,
        new_state: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &T) + Sync,
    ) -> Result<Vec<S>> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut state = new_state();
            while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                deadline.check()?;
                visit(&mut state, item);
            }
            Ok(state)
        };
        walk::on_threads(self.location.threads.min(items.len()), work).into_iter().collect()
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
        Tree::new(Location { root, here: PathBuf::new(), secrets: Secrets::Hidden, threads: 2 }),
    )
}
