//! The history of a root that lies in one repository, or that holds several.
//!
//! Each call goes to the repositories that own its paths and know its revisions, and their answers
//! are merged.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::MessageStore;
use super::view::View;
use super::{Git, Progress, capped};
use crate::capability::secrets::Secrets;
use crate::capability::warnings::Warnings;
use crate::capability::{Deadline, Error, Result};
use crate::wit::git::{
    Changes, Checkout, Commits, Comparison, Contributor, FoundReferences, FoundStringChanges,
    MatchingCommit, MessageTerm, PendingPaths, Selection, Stop, Totals,
};

/// How many folders down a repository is looked for, as in `HOST/OWNER/NAME`.
const DEEPEST: usize = 3;
const MOST_FOLDERS: usize = 2000;
const FEW_FOLDERS: usize = 64;

/// At least one.
pub(crate) struct Repositories(Vec<Git>);

impl Repositories {
    pub(crate) fn open(root: &Path, secrets: Secrets, warnings: &Arc<Warnings>) -> Result<Self> {
        let own = Git::open(root, secrets).map(|git| Self(vec![git.warning_to(warnings)]));
        if own.is_ok() || root.ancestors().any(is_work_tree) {
            return own;
        }
        let view = View::of_folder(root, Path::new(""), secrets)?;
        let open = |folder: PathBuf| {
            let mount = folder.strip_prefix(root).ok()?.to_str()?.replace('\\', "/");
            let git = Git::open_work_tree(&folder, view.of_submodule(mount.as_str().into()));
            let warn = |error: Error| {
                warnings.warn(format!("skipped the history of {mount}: {}", error.message))
            };
            Some(git.map_err(warn).ok()?.warning_to(warnings))
        };
        let inner: Vec<_> = work_trees_below(root).into_iter().filter_map(open).collect();
        if inner.is_empty() { own } else { Ok(Self(inner)) }
    }

    pub(crate) fn all(&self) -> &[Git] {
        &self.0
    }

    /// For what only one repository can answer.
    pub(crate) fn only(&self) -> Result<&Git> {
        if let [only] = &self.0[..] { Ok(only) } else { Err(self.choose_one()) }
    }

    fn choose_one(&self) -> Error {
        Error::unavailable(format!(
            "this folder holds {} repositories; choose one, as with `-C {}`",
            self.0.len(),
            self.0[0].view.mount()
        ))
    }

    /// A commit belongs to one repository, so revisions that several know have no single base.
    pub(crate) fn merge_base(&self, one: &str, other: &str, deadline: &Deadline) -> Result<String> {
        match &self.each(&[], |git, _| git.merge_base(one, other, deadline))?[..] {
            [base] => Ok(base.clone()),
            _ => Err(self.choose_one()),
        }
    }

    /// The answer of the first repository that has these paths and can give one.
    pub(crate) fn first<T>(
        &self,
        paths: &[String],
        work: impl Fn(&Git, Vec<String>) -> Result<T>,
    ) -> Result<T> {
        Ok(self.each(paths, work)?.swap_remove(0))
    }

    /// The answers of the repositories that have some of `paths`, each given its own. One that
    /// lacks a revision is passed over, unless they all do.
    pub(crate) fn each<T>(
        &self,
        paths: &[String],
        work: impl Fn(&Git, Vec<String>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (mut answers, mut lack) = (Vec::new(), None);
        for git in &self.0 {
            match git.view.own_paths(paths).map(|own| work(git, own)) {
                Some(Ok(answer)) => answers.push(answer),
                Some(Err(error)) if error.code == "not-found" => lack = lack.or(Some(error)),
                Some(Err(error)) => return Err(error),
                None => {}
            }
        }
        let outside = || {
            Error::not_found(format!(
                "{} is in none of this folder's repositories",
                paths.join(", ")
            ))
        };
        if answers.is_empty() { Err(lack.unwrap_or_else(outside)) } else { Ok(answers) }
    }

    /// `add` puts one repository's answer into the first one's, and `finish` then sorts and cuts that.
    pub(crate) fn merged<T>(
        &self,
        paths: &[String],
        work: impl Fn(&Git, Vec<String>) -> Result<T>,
        add: impl Fn(&mut T, T),
        finish: impl FnOnce(&mut T),
    ) -> Result<T> {
        let mut answers = self.each(paths, work)?;
        let mut merged = answers.remove(0);
        if !answers.is_empty() {
            answers.into_iter().for_each(|answer| add(&mut merged, answer));
            finish(&mut merged);
        }
        Ok(merged)
    }

    pub(crate) fn has_commit(&self, id: &str) -> bool {
        self.0.iter().any(|git| git.has_commit(id))
    }

    /// A folder of several is on no branch, and has the trait `several`.
    pub(crate) fn head(&self, deadline: &Deadline) -> Result<Checkout> {
        let first = self.0[0].head(deadline)?;
        if self.0.len() == 1 {
            return Ok(first);
        }
        let traits = vec!["several".to_owned()];
        Ok(Checkout {
            branch: None,
            upstream: None,
            ahead: 0,
            behind: 0,
            operation: None,
            traits,
            ..first
        })
    }

    pub(crate) fn log(
        &self,
        selection: &Selection,
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<Commits> {
        self.merged(
            &selection.paths,
            |git, paths| {
                git.log(&Selection { paths, ..selection.clone() }, limit, deadline, progress)
            },
            |all, more| {
                all.commits.extend(more.commits);
                all.stop = all.stop.take().or(more.stop);
            },
            |all| {
                all.commits.sort_by_key(|commit| Reverse(commit.committed.seconds));
                if all.commits.len() > capped(limit) {
                    all.commits.truncate(capped(limit));
                    all.stop =
                        Some(Stop { reason: "limit".to_owned(), at: all.commits.last().cloned() });
                }
            },
        )
    }

    pub(crate) fn activity(
        &self,
        selection: &Selection,
        options: &[String],
        depth: u32,
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<Totals> {
        // An author's share of each repository counts, however small.
        let own_limit = if self.0.len() == 1 { limit } else { u32::MAX };
        let mut totals = self.merged(
            &selection.paths,
            |git, paths| {
                git.activity(
                    &Selection { paths, ..selection.clone() },
                    options,
                    depth,
                    own_limit,
                    deadline,
                    progress,
                )
            },
            |all, more| {
                all.commits += more.commits;
                more.contributors
                    .into_iter()
                    .for_each(|it| add_contributor(&mut all.contributors, it));
                all.files.extend(more.files);
                all.total_files += more.total_files;
                all.stop = all.stop.take().or(more.stop);
            },
            |all| {
                all.total_contributors = super::count(all.contributors.len());
                all.contributors.sort_by_key(|it| Reverse(it.commits));
                all.files.sort_by_key(|it| Reverse(it.commits));
            },
        )?;
        totals.contributors.truncate(capped(limit));
        totals.files.truncate(capped(limit));
        Ok(totals)
    }

    pub(crate) fn diff(
        &self,
        comparison: &Comparison,
        lines: u32,
        limit: u32,
        deadline: &Deadline,
    ) -> Result<Changes> {
        self.merged(
            &comparison.paths,
            |git, paths| {
                git.diff(&Comparison { paths, ..comparison.clone() }, lines, limit, deadline)
            },
            |all, more| {
                all.files.extend(more.files);
                all.total_files += more.total_files;
                all.hunks_truncated |= more.hunks_truncated;
                all.stop = all.stop.take().or(more.stop);
            },
            |all| {
                if all.files.len() > capped(limit) {
                    all.files.truncate(capped(limit));
                    all.stop = Some(Stop { reason: "limit".to_owned(), at: None });
                }
            },
        )
    }

    pub(crate) fn status(&self, limit: u32, deadline: &Deadline) -> Result<PendingPaths> {
        self.merged(
            &[],
            |git, _| git.status(limit, deadline),
            |all, more| {
                all.paths.extend(more.paths);
                all.total += more.total;
            },
            |all| {
                all.paths.sort_by_key(|path| path.unstaged.as_deref() == Some("untracked"));
                all.paths.truncate(capped(limit));
            },
        )
    }

    pub(crate) fn references(
        &self,
        kinds: &[String],
        containing: Option<&str>,
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<FoundReferences> {
        self.merged(
            &[],
            |git, _| git.references(kinds, containing, limit, deadline, progress),
            |all, more| {
                all.references.extend(more.references);
                all.total += more.total;
            },
            |all| {
                all.references.sort_by_key(
                    |it| if containing.is_some() { 1 } else { -1 } * it.committed.seconds,
                );
                all.references.truncate(capped(limit));
            },
        )
    }

    pub(crate) fn texts(
        &self,
        paths: &[String],
        revision: &str,
        limit: u32,
        deadline: &Deadline,
    ) -> Result<Vec<Option<String>>> {
        if let [only] = &self.0[..] {
            return only.texts(paths, revision, limit, deadline);
        }
        let read = self.each(paths, |git, own| {
            let texts = git.texts(&own, revision, limit, deadline)?;
            Ok(own.into_iter().zip(texts))
        })?;
        let by_path: HashMap<_, _> = read.into_iter().flatten().collect();
        Ok(paths.iter().map(|path| by_path.get(path).cloned().flatten()).collect())
    }

    pub(crate) fn string_changes(
        &self,
        text: &str,
        selection: &Selection,
        options: &[String],
        limit: u32,
        deadline: &Deadline,
        progress: Progress<'_>,
    ) -> Result<FoundStringChanges> {
        let direction = if options.iter().any(|it| it == "oldest-first") { 1 } else { -1 };
        self.merged(
            &selection.paths,
            |git, paths| {
                git.string_changes(
                    text,
                    &Selection { paths, ..selection.clone() },
                    options,
                    limit,
                    deadline,
                    progress,
                )
            },
            |all, more| {
                all.changes.extend(more.changes);
                all.stop = all.stop.take().or(more.stop);
            },
            |all| {
                all.changes.sort_by_key(|it| direction * it.commit.committed.seconds);
                if all.changes.len() > capped(limit) {
                    all.changes.truncate(capped(limit));
                    all.stop = Some(Stop { reason: "limit".to_owned(), at: None });
                }
            },
        )
    }

    pub(crate) fn search_messages(
        &self,
        terms: &[MessageTerm],
        depth: u32,
        limit: u32,
        index: Option<&dyn MessageStore>,
        deadline: &Deadline,
    ) -> Result<Vec<MatchingCommit>> {
        self.merged(
            &[],
            |git, _| git.search_messages(terms, depth, limit, index, deadline),
            Vec::extend,
            |all| {
                all.sort_by(|a, b| b.score.total_cmp(&a.score));
                all.truncate(capped(limit));
            },
        )
    }
}

fn add_contributor(all: &mut Vec<Contributor>, more: Contributor) {
    let Some(known) =
        all.iter_mut().find(|it| it.person.email.eq_ignore_ascii_case(&more.person.email))
    else {
        return all.push(more);
    };
    known.commits += more.commits;
    if more.first.seconds < known.first.seconds {
        known.first = more.first;
    }
    if more.last.seconds > known.last.seconds {
        known.last = more.last;
    }
}

fn is_work_tree(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Sorted. Links, hidden folders and installed packages are not entered.
fn work_trees_below(root: &Path) -> Vec<PathBuf> {
    let is_entered = |entry: &std::fs::DirEntry| {
        let name = entry.file_name();
        entry.file_type().is_ok_and(|kind| kind.is_dir())
            && !name.as_encoded_bytes().starts_with(b".")
            && name != "node_modules"
    };
    let (mut level, mut found) = (vec![root.to_owned()], Vec::new());
    for _ in 0..DEEPEST {
        let entries = level.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
        let folders: Vec<_> =
            entries.filter(is_entered).map(|entry| entry.path()).take(MOST_FOLDERS).collect();
        let work_trees: Vec<_>;
        (work_trees, level) = folders.into_iter().partition(|folder| is_work_tree(folder));
        found.extend(work_trees);
        // A large tree with no repository near its top is not a folder of repositories.
        if found.is_empty() && level.len() > FEW_FOLDERS {
            break;
        }
    }
    found.sort();
    found
}
