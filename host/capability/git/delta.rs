//! Which files differ between two trees, and which of those are renames.

use std::convert::Infallible;
use std::ops::ControlFlow;

use gix::ObjectId;
use gix::bstr::{BStr, BString};
use gix::diff::blob::pipeline::Mode;
use gix::diff::rewrites::{Tracker, tracker};
use gix::diff::tree::recorder::Change;
use gix::objs::tree::{EntryKind, EntryMode};
use gix::objs::{Kind, TreeRefIter};
use gix::worktree::stack::state::attributes::Source;

use super::failed;
use super::reader::{Node, Reader, missing};
use super::rule_files::RuleFile;
use super::trail::Entry;
use crate::capability::Result;

/// One file as it stood on one side of a comparison.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Version {
    pub(super) path: BString,
    pub(super) kind: EntryKind,
    /// None for the file on disk.
    pub(super) id: Option<ObjectId>,
}

impl Version {
    pub(super) fn stored(path: BString, entry: Entry) -> Self {
        Self { path, kind: entry.kind, id: Some(entry.id) }
    }
}

/// A file that differs. At least one side is there.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Delta {
    pub(super) old: Option<Version>,
    pub(super) new: Option<Version>,
}

impl Delta {
    /// The new version or, for a deletion, the old.
    fn latest(&self) -> &Version {
        self.new.as_ref().or(self.old.as_ref()).expect("a delta has a side")
    }

    pub(super) fn path(&self) -> &BStr {
        self.latest().path.as_ref()
    }

    pub(super) fn renamed_from(&self) -> Option<&BStr> {
        self.old.as_ref().map(|old| old.path.as_ref()).filter(|old| *old != self.path())
    }

    pub(super) fn kind(&self) -> &'static str {
        let is_file =
            |side: &Version| matches!(side.kind, EntryKind::Blob | EntryKind::BlobExecutable);
        match (&self.old, &self.new) {
            (None, _) => "added",
            (_, None) => "deleted",
            (Some(old), Some(new)) if old.path != new.path => "renamed",
            (Some(old), Some(new)) if old.kind == new.kind || (is_file(old) && is_file(new)) => {
                "modified"
            }
            _ => "type-changed",
        }
    }
}

impl tracker::Change for Delta {
    fn id(&self) -> Option<&gix::oid> {
        self.latest().id.as_deref()
    }

    fn kind(&self) -> tracker::ChangeKind {
        match (&self.old, &self.new) {
            (None, _) => tracker::ChangeKind::Addition,
            (_, None) => tracker::ChangeKind::Deletion,
            _ => tracker::ChangeKind::Modification,
        }
    }

    fn entry_mode(&self) -> EntryMode {
        self.latest().kind.into()
    }
}

impl Reader<'_> {
    /// How a commit differs from its first parent under `paths`, renames not yet paired.
    pub(super) fn commit_deltas(&self, node: &Node, paths: &[BString]) -> Result<Vec<Delta>> {
        let old = match node.parents.first() {
            Some(&parent) => self.node(parent)?.tree,
            None => ObjectId::empty_tree(node.id.kind()),
        };
        self.tree_deltas(old, node.tree, paths)
    }

    /// How two trees differ under `paths`, renames not yet paired.
    pub(super) fn tree_deltas(
        &self,
        old: ObjectId,
        new: ObjectId,
        paths: &[BString],
    ) -> Result<Vec<Delta>> {
        let mut deltas = Vec::new();
        for path in paths {
            let new = self.trail(new, path.clone())?;
            let old = self.retrace(old, &new)?;
            self.entry_deltas(path, old.entry, new.entry, &mut deltas)?;
        }
        deltas.retain(|delta| self.view.holds(delta.path()));
        Ok(deltas)
    }

    fn entry_deltas(
        &self,
        path: &BString,
        old: Option<Entry>,
        new: Option<Entry>,
        deltas: &mut Vec<Delta>,
    ) -> Result<()> {
        if old == new {
            return Ok(());
        }
        let mut push_files = |path: BString, old: Option<Entry>, new: Option<Entry>| {
            let file = |entry: Option<Entry>| {
                entry.filter(|it| !it.is_folder()).map(|it| Version::stored(path.clone(), it))
            };
            let (old, new) = (file(old), file(new));
            if old != new {
                deltas.push(Delta { old, new });
            }
        };
        push_files(path.clone(), old, new);

        let hash = self.repository.object_hash();
        let folder = |entry: Option<Entry>| {
            entry.filter(|it| it.is_folder()).map_or(ObjectId::empty_tree(hash), |it| it.id)
        };
        let (mut old_buffer, mut new_buffer) = (Vec::new(), Vec::new());
        let old =
            TreeRefIter::from_bytes(self.object(folder(old), Kind::Tree, &mut old_buffer)?, hash);
        let new =
            TreeRefIter::from_bytes(self.object(folder(new), Kind::Tree, &mut new_buffer)?, hash);
        let mut recorder = gix::diff::tree::Recorder::default();
        let state = gix::diff::tree::State::default();
        if let Err(error) = gix::diff::tree(old, new, state, self, &mut recorder) {
            self.deadline.check()?;
            let is_partial = self.is_partial_clone();
            return Err(if is_partial {
                missing(Kind::Tree)
            } else {
                failed("cannot compare trees")(error)
            });
        }
        for change in recorder.records {
            let (inner, old, new) = match change {
                Change::Addition { path, oid, entry_mode, .. } => {
                    (path, None, Some(Entry::new(oid, entry_mode)))
                }
                Change::Deletion { path, oid, entry_mode, .. } => {
                    (path, Some(Entry::new(oid, entry_mode)), None)
                }
                Change::Modification {
                    path,
                    oid,
                    entry_mode,
                    previous_oid,
                    previous_entry_mode,
                } => (
                    path,
                    Some(Entry::new(previous_oid, previous_entry_mode)),
                    Some(Entry::new(oid, entry_mode)),
                ),
            };
            let whole = if path.is_empty() {
                inner
            } else {
                [path.as_slice(), b"/", &inner].concat().into()
            };
            push_files(whole, old, new);
        }
        Ok(())
    }

    /// Joins each deletion to the addition that is at least half like it, as git does, and sorts.
    pub(super) fn pair_renames(&self, mut deltas: Vec<Delta>) -> Result<Vec<Delta>> {
        if deltas.iter().any(|it| it.old.is_none()) && deltas.iter().any(|it| it.new.is_none()) {
            // Without the files' contents, as in a partial clone, identical ones can still be paired.
            deltas = self.pair(&deltas, Some(0.5)).or_else(|_| {
                self.deadline.check()?;
                self.pair(&deltas, None)
            })?;
        }
        deltas.sort_by(|a, b| a.path().cmp(b.path()));
        Ok(deltas)
    }

    fn pair(&self, deltas: &[Delta], percentage: Option<f32>) -> Result<Vec<Delta>> {
        let failure = failed("cannot detect renames");
        self.check_rule_files(RuleFile::Attributes, [])?;
        let no_index = gix::index::State::new(self.repository.object_hash());
        let attributes =
            self.repository.attributes_only(&no_index, Source::IdMapping).map_err(&failure)?;
        let mut contents = gix::diff::resource_cache(
            &self.repository,
            Mode::ToGit,
            attributes.detach(),
            Default::default(),
        )
        .map_err(&failure)?;
        let mut tracker = Tracker::new(gix::diff::Rewrites {
            percentage,
            track_empty: true,
            ..Default::default()
        });
        let mut paired: Vec<_> = deltas
            .iter()
            .filter_map(|delta| tracker.try_push_change(delta.clone(), delta.path()))
            .collect();
        tracker
            .emit(
                |destination, source| {
                    let Delta { old, new } = destination.change;
                    paired.push(Delta { old: source.map_or(old, |it| it.change.old.clone()), new });
                    ControlFlow::Continue(())
                },
                &mut contents,
                self,
                |_| Ok::<_, Infallible>(()),
                Default::default(),
            )
            .map_err(&failure)?;
        Ok(paired)
    }

    /// The version in tree `old` that became the file at `path` in tree `new` by a rename. The
    /// error is `unavailable` if only content that a partial clone lacks could tell.
    pub(super) fn rename_source(
        &self,
        old: ObjectId,
        new: ObjectId,
        path: &BStr,
    ) -> Result<Option<Version>> {
        let mut deltas = self.tree_deltas(old, new, &self.view.resolve_all(&[])?)?;
        deltas.retain(|delta| delta.new.is_none() || delta.path() == path);
        let is_absent = |side: &Version| {
            side.kind != EntryKind::Commit
                && side.id.is_some_and(|id| !self.repository.has_object(id))
        };
        let could_be_renamed = deltas.iter().any(|it| it.new.is_none());
        let lacks_content = could_be_renamed && deltas.iter().map(Delta::latest).any(is_absent);
        match self.pair_renames(deltas)?.into_iter().find(|it| it.renamed_from().is_some()) {
            None if lacks_content => Err(missing(Kind::Blob)),
            renamed => Ok(renamed.and_then(|delta| delta.old)),
        }
    }
}
