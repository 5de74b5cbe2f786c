//! Which files belong to the repository: those that git tracks, and those that are not ignored.
//!
//! The `ignore` crate has a walker, but its patterns and configuration differ from git's, and it
//! opens whatever is named `.gitignore`.

use std::ffi::{OsStr, OsString};
use std::fs::{DirEntry, FileType};
use std::io;
use std::path::Path;

use gix::bstr::BString;

use super::queue::Queue;
use super::rules::{Folder, Rules};
use super::{Caveat, RepoPath, Tree, on_threads};
use crate::capability::{Deadline, Result};

/// A large folder's files are shared among the threads in lots of this many.
const FILES_A_JOB: usize = 32;

pub(crate) fn is_version_control(name: &OsStr) -> bool {
    [".git", ".hg", ".svn", ".jj"].iter().any(|folder| name.eq_ignore_ascii_case(folder))
}

enum Job {
    /// A folder, with the rules of the one that holds it.
    List(Folder, Rules),
    Visit(Vec<RepoPath>),
}

impl Tree {
    /// Finds the file set, visiting each file as it turns up.
    pub(super) fn walk<S: Send>(
        &self,
        deadline: &Deadline,
        new_state: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &RepoPath) + Sync,
    ) -> Result<(Vec<RepoPath>, Vec<S>)> {
        let (root, rules) = Rules::above_root(self);
        let queue = Queue::new(Job::List(root, rules));
        let shares = on_threads(self.location.threads, || {
            let (mut files, mut state) = (Vec::new(), new_state());
            queue.drain(|job| match job {
                _ if deadline.has_passed() => Vec::new(),
                Job::List(folder, rules) => self.list_folder(&folder, rules),
                Job::Visit(paths) => {
                    let in_time = paths.iter().take_while(|_| !deadline.has_passed());
                    in_time.for_each(|path| visit(&mut state, path));
                    files.extend(paths);
                    Vec::new()
                }
            });
            (files, state)
        });
        deadline.check()?;
        let (files, states): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
        let mut files: Vec<RepoPath> = files.into_iter().flatten().collect();
        files.sort_unstable();
        Ok((files, states))
    }

    fn list_folder(&self, folder: &Folder, rules: Rules) -> Vec<Job> {
        self.watch(&folder.on_disk);
        let entries = match entries_of(&folder.on_disk) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(error) => {
                self.warn(format!("skipped {}: {error}", self.shown(&folder.on_disk)));
                Vec::new()
            }
        };
        let rules = rules.within(self, folder, |name| entries.iter().any(|(it, ..)| it == name));
        let (mut jobs, mut files) = (Vec::new(), Vec::new());
        let mut path = folder.path.clone();
        for (name, kind, entry) in entries.iter().filter(|(name, ..)| !is_version_control(name)) {
            path.truncate(folder.path.len());
            path.extend_from_slice(name.as_encoded_bytes());
            if kind.is_dir() {
                let inner = rules.for_folder(&path);
                jobs.extend(inner.map(|rules| Job::List(folder.child(name), rules)));
            } else if kind.is_file() && rules.admits_file(&path) {
                files.extend(self.admit(&path, &rules).map(|path| (path, entry)));
            }
        }
        if let Some(recorder) = &self.recorder {
            let stamped = |(path, entry)| self.stamp(&path, entry).map(|stamp| (path, stamp));
            recorder.add(files.into_iter().filter_map(stamped).collect());
            return jobs;
        }
        let mut files: Vec<_> = files.into_iter().map(|(path, _)| path).collect();
        while !files.is_empty() {
            jobs.push(Job::Visit(files.split_off(files.len().saturating_sub(FILES_A_JOB))));
        }
        jobs
    }

    /// The file's path, if plugins may see it.
    fn admit(&self, whole_path: &BString, rules: &Rules) -> Option<RepoPath> {
        let relative = rules.below_root(whole_path);
        let Ok(path) = str::from_utf8(relative) else {
            let name = String::from_utf8_lossy(relative);
            self.warn(format!("skipped {name}: its name is not UTF-8"));
            return None;
        };
        if self.secrets().hides_path(path) {
            self.warnings.note(Caveat::Secret, path);
            return None;
        }
        let path = RepoPath::walked(path);
        if let Some(label) = rules.encoding_of(whole_path) {
            self.declare_encoding(&path, &label);
        }
        Some(path)
    }

    /// A path on disk as a warning names it: from the root, if it lies below that.
    pub(super) fn shown(&self, path: &Path) -> String {
        let below = path.strip_prefix(self.root()).ok();
        below.filter(|it| !it.as_os_str().is_empty()).unwrap_or(path).display().to_string()
    }
}

fn entries_of(folder: &Path) -> io::Result<Vec<(OsString, FileType, DirEntry)>> {
    let mut entries = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        // Only an entry that has vanished has no type.
        entries.extend(entry.file_type().ok().map(|kind| (entry.file_name(), kind, entry)));
    }
    Ok(entries)
}
