//! `status`, and the comparisons with the index and the disk that `diff` and `blame` share with it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gix::ObjectId;
use gix::bstr::{BStr, BString, ByteSlice};
use gix::diff::index::ChangeRef;
use gix::index::entry::Mode;
use gix::objs::tree::EntryKind;
use gix::status::index_worktree::Item;
use gix::status::plumbing::index_as_worktree::{Change, EntryStatus};
use gix::status::tree_index::TrackRenames;
use gix::status::{Submodule, UntrackedFiles};
use gix::submodule::config::Ignore;

use super::delta::{Delta, Version};
use super::reader::Reader;
use super::rule_files::RuleFile;
use super::view::is_within;
use super::{Git, capped, count, failed};
use crate::capability::{Deadline, Error, Result};
use crate::wit::git::{Pending, PendingPaths};

/// How the disk differs from the index.
#[derive(Default)]
pub(super) struct Unstaged {
    pub(super) deltas: Vec<Delta>,
    conflicted: Vec<BString>,
    untracked: Vec<BString>,
}

impl Git {
    pub(crate) fn status(&self, limit: u32, deadline: &Deadline) -> Result<PendingPaths> {
        let reader = Reader::new(self, deadline, &|_| {})?;
        let root = self.view.resolve_all(&[])?;
        let blank = |path: &BStr| Pending {
            path: self.view.shown(path),
            old_path: None,
            staged: None,
            unstaged: None,
        };
        let mut tracked = BTreeMap::<BString, Pending>::new();
        for delta in reader.staged(reader.head_tree()?, &root)? {
            let old_path = delta.renamed_from().map(|path| self.view.shown(path));
            let staged = Some(delta.kind().to_owned());
            tracked
                .insert(delta.path().into(), Pending { old_path, staged, ..blank(delta.path()) });
        }
        let unstaged = reader.unstaged(&root, true)?;
        for delta in &unstaged.deltas {
            tracked.entry(delta.path().into()).or_insert_with(|| blank(delta.path())).unstaged =
                Some(delta.kind().to_owned());
        }
        deadline.check()?;
        let with_kind = |path: &BString, kind: &str| Pending {
            unstaged: Some(kind.to_owned()),
            ..blank(path.as_ref())
        };
        tracked.extend(
            unstaged.conflicted.iter().map(|path| (path.clone(), with_kind(path, "conflicted"))),
        );
        let total = count(tracked.len() + unstaged.untracked.len());
        let untracked = unstaged.untracked.iter().map(|path| with_kind(path, "untracked"));
        Ok(PendingPaths {
            paths: tracked.into_values().chain(untracked).take(capped(limit)).collect(),
            total,
        })
    }
}

impl Reader<'_> {
    /// The tree that is checked out, which before the first commit is the empty one.
    pub(super) fn head_tree(&self) -> Result<ObjectId> {
        let empty = ObjectId::empty_tree(self.repository.object_hash());
        self.head()?.map_or(Ok(empty), |id| Ok(self.node(id)?.tree))
    }

    pub(super) fn is_selected(&self, path: &BStr, paths: &[BString]) -> bool {
        self.view.holds(path) && paths.iter().any(|folder| is_within(path, folder.as_ref()))
    }

    /// How the index differs from `tree`, renames paired.
    pub(super) fn staged(&self, tree: ObjectId, paths: &[BString]) -> Result<Vec<Delta>> {
        self.check_rule_files(RuleFile::Attributes, [])?;
        let mut deltas = Vec::new();
        let record = |change: ChangeRef<'_, '_>, _: &_, _: &_| {
            let at =
                |mode, id: &gix::oid| Some(version(change.location(), mode, Some(id.to_owned())));
            let (old, new) = match &change {
                ChangeRef::Addition { entry_mode, id, .. }
                | ChangeRef::Rewrite { entry_mode, id, .. } => (None, at(*entry_mode, id)),
                ChangeRef::Deletion { entry_mode, id, .. } => (at(*entry_mode, id), None),
                ChangeRef::Modification {
                    previous_entry_mode,
                    previous_id,
                    entry_mode,
                    id,
                    ..
                } => (at(*previous_entry_mode, previous_id), at(*entry_mode, id)),
            };
            deltas.push(Delta { old, new });
            Ok(ControlFlow::Continue(()))
        };
        self.repository
            .tree_index_status(&tree, self.index()?, None, TrackRenames::Disabled, record)
            .map_err(failed("cannot compare the index"))?;
        deltas.retain(|delta| self.is_selected(delta.path(), paths));
        self.pair_renames(deltas)
    }

    /// How the tracked files on disk differ from `tree`.
    pub(super) fn uncommitted(&self, tree: ObjectId, paths: &[BString]) -> Result<Vec<Delta>> {
        let staged = self.staged(tree, paths)?.into_iter();
        let mut deltas: BTreeMap<BString, Delta> =
            staged.map(|it| (it.path().into(), it)).collect();
        let unstaged = self.unstaged(paths, false)?;
        for path in unstaged.conflicted {
            let old =
                self.trail(tree, path.clone())?.entry.map(|it| Version::stored(path.clone(), it));
            let on_disk = gix::path::from_bstr(path.as_bstr())
                .is_ok_and(|it| self.git.work_tree.join(it).exists());
            let new = on_disk.then(|| version(path.as_ref(), Mode::FILE, None));
            deltas.insert(path, Delta { old, new });
        }
        for delta in unstaged.deltas {
            deltas
                .entry(delta.path().into())
                .and_modify(|it| it.new.clone_from(&delta.new))
                .or_insert(delta);
        }
        let mut differing = Vec::new();
        for delta in deltas.into_values() {
            self.deadline.check()?;
            // An edit on disk can undo a staged one.
            let is_undone = match (&delta.old, &delta.new) {
                (Some(old), Some(new))
                    if new.id.is_none() && (&old.path, old.kind) == (&new.path, new.kind) =>
                {
                    self.are_same(old, new)?
                }
                (old, new) => old.is_none() && new.is_none(),
            };
            if !is_undone {
                differing.push(delta);
            }
        }
        differing.sort_by(|a, b| a.path().cmp(b.path()));
        Ok(differing)
    }

    pub(super) fn unstaged(&self, paths: &[BString], finds_untracked: bool) -> Result<Unstaged> {
        let failure = failed("cannot compare the work tree");
        let index = self.index()?;
        let tracked = || index.entries().iter().map(|entry| entry.path(index));
        self.check_rule_files(RuleFile::Attributes, tracked())?;
        let can_read_ignore_rules = || {
            let warn = |error: Error| {
                self.view
                    .warnings
                    .warn(format!("untracked files are not listed: {}", error.message))
            };
            self.check_rule_files(RuleFile::Ignore, tracked()).map_err(warn).is_ok()
        };
        let finds_untracked = finds_untracked && can_read_ignore_rules();
        // gix would look inside a submodule with that repository's own filters switched on.
        let mut status = self
            .repository
            .status(gix::utils::progress::Discard)
            .map_err(&failure)?
            .index(index.clone().into())
            .index_worktree_submodules(Submodule::Given {
                ignore: Ignore::Dirty,
                check_dirty: false,
            });
        if !finds_untracked {
            status = status.untracked_files(UntrackedFiles::None);
        } else if self.view.is_sub_folder() {
            // The root itself might otherwise be collapsed into one untracked folder.
            status = status.untracked_files(UntrackedFiles::Files);
        }
        let patterns = paths.iter().filter(|path| !path.is_empty());
        let patterns =
            patterns.map(|path| BString::from([b":(top,literal)", path.as_slice()].concat()));
        let items = with_interrupt(self.deadline, |interrupt| {
            status
                .should_interrupt_owned(interrupt)
                .into_index_worktree_iter(patterns)?
                .collect::<gix::Result<Vec<_>>>()
        });
        self.deadline.check()?;
        let mut items = items.map_err(&failure)?;
        items.retain(|item| self.is_selected(item.rela_path(), paths));
        let mut unstaged = Unstaged::default();
        items.into_iter().for_each(|item| unstaged.add(item));
        self.compare_submodules(paths, finds_untracked, &mut unstaged.deltas)?;
        unstaged.deltas.sort_by(|a, b| a.path().cmp(b.path()));
        unstaged.untracked.sort();
        Ok(unstaged)
    }
}

impl Unstaged {
    pub(super) fn is_empty(&self) -> bool {
        self.deltas.is_empty() && self.conflicted.is_empty() && self.untracked.is_empty()
    }

    fn add(&mut self, item: Item) {
        match item {
            Item::Modification { entry, rela_path, status, .. } => {
                let old = Some(version(rela_path.as_ref(), entry.mode, Some(entry.id)));
                let on_disk = |mode| Some(version(rela_path.as_ref(), mode, None));
                self.deltas.push(match status {
                    EntryStatus::NeedsUpdate(_) => return,
                    EntryStatus::Conflict { .. } => return self.conflicted.push(rela_path),
                    EntryStatus::IntentToAdd => Delta { old: None, new: on_disk(entry.mode) },
                    EntryStatus::Change(Change::Removed) => Delta { old, new: None },
                    EntryStatus::Change(Change::Type { worktree_mode }) => {
                        Delta { old, new: on_disk(worktree_mode) }
                    }
                    EntryStatus::Change(Change::Modification {
                        executable_bit_changed: true,
                        ..
                    }) => {
                        let mode = if entry.mode == Mode::FILE {
                            Mode::FILE_EXECUTABLE
                        } else {
                            Mode::FILE
                        };
                        Delta { old, new: on_disk(mode) }
                    }
                    EntryStatus::Change(_) => Delta { old, new: on_disk(entry.mode) },
                });
            }
            Item::DirectoryContents { mut entry, .. }
                if entry.status == gix::dir::entry::Status::Untracked =>
            {
                if entry.disk_kind.is_some_and(|kind| kind.is_dir()) {
                    entry.rela_path.push(b'/');
                }
                self.untracked.push(entry.rela_path);
            }
            _ => {}
        }
    }
}

pub(super) fn version(path: &BStr, mode: Mode, id: Option<ObjectId>) -> Version {
    let kind = mode.to_tree_entry_mode().map_or(EntryKind::Blob, |mode| mode.kind());
    Version { path: path.into(), kind, id }
}

/// Runs `work` with the kind of flag that gix watches, raised once the deadline has passed.
fn with_interrupt<T>(deadline: &Deadline, work: impl FnOnce(Arc<AtomicBool>) -> T) -> T {
    let flag = Arc::new(AtomicBool::new(false));
    std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        let raised = Arc::clone(&flag);
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout)
            {
                raised.fetch_or(deadline.has_passed(), Ordering::Relaxed);
            }
        });
        work(Arc::clone(&flag))
    })
}
