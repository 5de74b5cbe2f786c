//! Which files have changed together with those of a change.

use std::collections::BTreeMap;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::git;

use crate::Change;

const COMMITS_READ: u32 = 2000;
const MOST_COMMITS: u32 = 600;
/// Habits change, so only a file's newest commits count.
const COMMITS_A_FILE: usize = 40;
/// A commit of more files is a sweep, which ties none of them together.
const LARGEST_COMMIT: usize = 30;
const MOST_FILES: usize = 200;

/// How often `path` changed when `with`, a file of the change, did.
pub struct Companion {
    pub path: String,
    pub with: String,
    pub together: usize,
    pub commits: usize,
}

impl Companion {
    pub fn share(&self) -> f32 {
        self.together as f32 / self.commits as f32
    }

    pub fn describe(&self) -> String {
        format!(
            "changed with {} in {} of its last {} commits",
            self.with, self.together, self.commits
        )
    }
}

/// Every such pair, with the files of the change itself left out. Without history there are none.
pub fn companions(change: &Change) -> Vec<Companion> {
    let mut known: Vec<_> = change.files.iter().filter(|file| !file.is_new()).collect();
    known.sort_by_key(|file| paths::role(&file.path) != Role::Source);
    let known: Vec<_> = known.iter().take(MOST_FILES).map(|file| file.old_path.clone()).collect();
    let (Some(base), [_, ..]) = (change.subject.base(), &known[..]) else { return Vec::new() };
    let mut commits = git::co_changes(&known, base, COMMITS_READ, MOST_COMMITS).unwrap_or_default();
    commits.retain(|paths| paths.len() <= LARGEST_COMMIT);
    let mut found = Vec::new();
    for with in &known {
        let own: Vec<_> =
            commits.iter().filter(|it| it.contains(with)).take(COMMITS_A_FILE).collect();
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        own.iter().copied().flatten().for_each(|path| *counts.entry(path).or_default() += 1);
        counts.retain(|path, _| change.file(path).is_none());
        found.extend(counts.into_iter().map(|(path, together)| Companion {
            path: path.to_owned(),
            with: with.clone(),
            together,
            commits: own.len(),
        }));
    }
    found
}
