//! Which files belong to the repository: those that are not ignored, and those that git tracks.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ignore::{DirEntry, WalkBuilder, WalkState};

use super::{RepoPath, Tree};
use crate::capability::{Deadline, Result};

pub(crate) fn is_version_control(name: &OsStr) -> bool {
    [".git", ".hg", ".svn", ".jj"].iter().any(|folder| name.eq_ignore_ascii_case(folder))
}

/// One thread's files and state, handed in when the walker drops the thread's visitor.
struct Share<'a, S> {
    work: Option<(Vec<RepoPath>, S)>,
    finished: &'a Mutex<Vec<(Vec<RepoPath>, S)>>,
}

impl<S> Drop for Share<'_, S> {
    fn drop(&mut self) {
        if let Ok(mut finished) = self.finished.lock() {
            finished.extend(self.work.take());
        }
    }
}

impl Tree {
    /// Finds the file set, visiting each file as it turns up.
    pub(super) fn walk<S: Send>(
        &self,
        deadline: &Deadline,
        new_state: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &RepoPath) + Sync,
    ) -> Result<(Vec<RepoPath>, Vec<S>)> {
        let enclosing = self.root().ancestors().skip(1).find(|folder| folder.join(".git").exists());
        let work_trees = Arc::new(Mutex::new(Vec::from_iter(enclosing.map(Path::to_owned))));
        let seen_work_trees = Arc::clone(&work_trees);
        let finished = Mutex::new(Vec::new());
        WalkBuilder::new(self.root())
            .hidden(false)
            .threads(self.location.threads)
            .filter_entry(move |entry| {
                if entry.file_name() == ".git"
                    && let Ok(mut seen) = seen_work_trees.lock()
                {
                    seen.extend(entry.path().parent().map(Path::to_owned));
                }
                !is_version_control(entry.file_name())
            })
            .build_parallel()
            .run(|| {
                let mut share =
                    Share { work: Some((Vec::new(), new_state())), finished: &finished };
                let visit = &visit;
                Box::new(move |entry| {
                    if deadline.has_passed() {
                        return WalkState::Quit;
                    }
                    if let (Some(path), Some((files, state))) =
                        (self.admit(entry), share.work.as_mut())
                    {
                        visit(state, &path);
                        files.push(path);
                    }
                    WalkState::Continue
                })
            });
        deadline.check()?;

        let finished = finished.into_inner().expect("a scan does not panic");
        let (files, mut states): (Vec<_>, Vec<_>) = finished.into_iter().unzip();
        let mut files: Vec<RepoPath> = files.into_iter().flatten().collect();
        files.sort_unstable();

        let work_trees = work_trees.lock().expect("a scan does not panic");
        let mut ignored: Vec<_> =
            work_trees.iter().flat_map(|folder| self.tracked_but_missed(folder, &files)).collect();
        if !ignored.is_empty() {
            ignored.sort_unstable();
            ignored.dedup();
            states.extend(self.share_out(&ignored, deadline, new_state, visit)?);
            files.extend(ignored);
            files.sort();
        }
        Ok((files, states))
    }

    /// The entry's path, if it is a file that plugins may see.
    fn admit(&self, entry: std::result::Result<DirEntry, ignore::Error>) -> Option<RepoPath> {
        let entry = entry
            .inspect_err(|error| {
                let root = format!("{}/", self.root().display());
                self.warn(format!("skipped {}", error.to_string().replace(&root, "")));
            })
            .ok()?;
        if !entry.file_type()?.is_file() {
            return None;
        }
        let relative = entry.path().strip_prefix(self.root()).ok()?;
        let Some(path) = RepoPath::from_relative(relative) else {
            self.warn(format!("skipped {}: its name is not UTF-8", relative.display()));
            return None;
        };
        (!self.secrets().hides_path(&path)).then_some(path)
    }

    /// The files in a work tree's index that an ignore rule kept out of `walked`.
    fn tracked_but_missed(&self, work_tree: &Path, walked: &[RepoPath]) -> Vec<RepoPath> {
        let Some(index) = read_index(work_tree) else { return Vec::new() };
        let folder = |path: Option<&Path>| match path.and_then(RepoPath::from_relative) {
            Some(path) if !path.is_empty() => format!("{path}/"),
            _ => String::new(),
        };
        let below_root = folder(work_tree.strip_prefix(self.root()).ok());
        let above_root = folder(self.root().strip_prefix(work_tree).ok());
        // Both lists are sorted by bytes, so one pass compares them.
        let mut walked = walked.iter().filter_map(|path| path.strip_prefix(&below_root)).peekable();
        let missed = index.entries().iter().filter_map(|entry| {
            let tracked = str::from_utf8(entry.path(&index)).ok()?.strip_prefix(&above_root)?;
            while walked.next_if(|&path| path < tracked).is_some() {}
            (walked.peek() != Some(&tracked)).then(|| format!("{below_root}{tracked}"))
        });
        missed
            .filter(|written| self.root().join(written).is_file())
            .filter_map(|written| self.locate(&written).ok().filter(|path| **path == written))
            .filter(|path| !self.secrets().hides_path(path))
            .collect()
    }
}

/// `None` where there is no index that gix can read; the ignore rules alone decide then.
fn read_index(work_tree: &Path) -> Option<gix::index::File> {
    let dot_git = work_tree.join(".git");
    let git_folder: PathBuf = if dot_git.is_file() {
        gix::discover::path::from_gitdir_file(&dot_git).ok()?
    } else {
        dot_git
    };
    let index = git_folder.join("index");
    if !index.is_file() {
        return None;
    }
    let repository = gix::open_opts(&git_folder, gix::open::Options::isolated()).ok()?;
    gix::index::File::at(index, repository.object_hash(), true, Default::default()).ok()
}
