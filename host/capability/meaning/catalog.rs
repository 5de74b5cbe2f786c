//! The passages of each file, and whether the file is still the one that they were cut from.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::passages::{File, Passage};
use super::selection::{self, Selection};
use super::vectors::{Key, key_of};
use crate::capability::Result;
use crate::capability::files::RepoPath;
use crate::capability::secrets::Secrets;
use crate::capability::syntax::Syntax;
use crate::wit::syntax::Request;

/// A second edit within this time of the first may leave a file's times as they were.
const CLOCK_TICK: Duration = Duration::from_secs(2);
const MOST_DEFINITIONS: u32 = 10_000;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Catalog {
    /// All that decides how a file is cut, apart from its text.
    rules: String,
    pub(super) files: BTreeMap<String, Arc<Entry>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    /// None if the file was too new for its times to be trusted.
    stamp: Option<Stamp>,
    text: Key,
    pub(super) passages: Vec<Listed>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Listed {
    pub(super) first_line: u32,
    pub(super) last_line: u32,
    pub(super) key: Key,
}

/// What changes whenever a file does.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Stamp {
    size: u64,
    modified: SystemTime,
    /// Unlike `modified`, no program can set it back.
    changed: SystemTime,
    inode: u64,
}

impl Stamp {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let metadata = path.symlink_metadata().ok()?;
        let modified = metadata.modified().ok()?;
        let (changed, inode) = change_and_inode(&metadata).unwrap_or((modified, 0));
        Some(Self { size: metadata.len(), modified, changed, inode })
    }

    fn if_settled(self) -> Option<Self> {
        self.changed.elapsed().is_ok_and(|age| age > CLOCK_TICK).then_some(self)
    }
}

#[cfg(unix)]
fn change_and_inode(metadata: &Metadata) -> Option<(SystemTime, u64)> {
    use std::os::unix::fs::MetadataExt;
    let since = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32);
    Some((SystemTime::UNIX_EPOCH + since, metadata.ino()))
}

#[cfg(not(unix))]
fn change_and_inode(_: &Metadata) -> Option<(SystemTime, u64)> {
    None
}

impl Catalog {
    /// Forgets what no longer applies, and lists those of `selected` that may have changed.
    pub(super) fn outdated(
        &mut self,
        selected: &[&str],
        selection: Selection,
        root: &Path,
    ) -> Vec<String> {
        let rules = format!("{} {}", env!("CARGO_PKG_VERSION"), selection.tests);
        if self.rules != rules {
            *self = Self { rules, files: BTreeMap::new() };
        }
        self.files.retain(|path, _| selected.binary_search(&path.as_str()).is_ok());
        let is_outdated = |path: &&&str| {
            let known = self.files.get(**path).and_then(|entry| entry.stamp);
            known.is_none() || known != Stamp::of(&root.join(path))
        };
        selected.iter().filter(is_outdated).map(|&path| path.to_owned()).collect()
    }

    /// Keeps the entries of the files whose text is as it was, and removes and lists the others.
    pub(super) fn confirm(
        &mut self,
        paths: Vec<String>,
        syntax: &Syntax<'_>,
    ) -> Result<Vec<String>> {
        let (known, mut changed): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| self.files.contains_key(path));
        let stamps = stamps(&known, syntax);
        let digest = |_: &_, text: &str| key_of(&Secrets::Hidden.mask(text));
        let digests = syntax.tree.map_texts(&known, syntax.deadline, digest)?;
        for ((path, stamp), digest) in known.into_iter().zip(stamps).zip(digests) {
            match self.files.get_mut(&path) {
                Some(entry) if digest == Some(entry.text) => Arc::make_mut(entry).stamp = stamp,
                _ => {
                    self.files.remove(&path);
                    changed.push(path);
                }
            }
        }
        Ok(changed)
    }

    /// Cuts up to 256 files, lists their passages, and returns them. Secrets are always masked.
    pub(super) fn cut(
        &mut self,
        paths: &[String],
        selection: Selection,
        syntax: &Syntax<'_>,
    ) -> Result<Vec<Passage>> {
        // An edit after this leaves a stamp that differs, so the next question reads the file again.
        let stamps = stamps(paths, syntax);
        let masked = |path: &RepoPath, text: &str| {
            let is_left_out = selection::is_left_out(path, text);
            (Secrets::Hidden.mask(text).into_owned(), is_left_out)
        };
        let texts = syntax.tree.map_texts(paths, syntax.deadline, masked)?;
        let wanted = paths.iter().zip(&texts).filter(|(_, text)| matches!(text, Some((_, false))));
        let wanted: Vec<_> = wanted.map(|(path, _)| path.clone()).collect();
        let request = Request { parts: Vec::new(), names: Vec::new() };
        let outlines = syntax.outlines(&wanted, &request, MOST_DEFINITIONS)?;

        let mut all = Vec::new();
        for ((path, stamp), text) in paths.iter().zip(stamps).zip(texts) {
            let (text, _) = text.unwrap_or_default();
            let passages = match outlines.iter().find(|outline| outline.path == *path) {
                Some(outline) => {
                    let is_document = selection::is_document(path);
                    File { path, text: &text, definitions: &outline.definitions, is_document }
                        .passages(selection.tests)
                }
                None => Vec::new(),
            };
            let listed = |it: &Passage| Listed {
                first_line: it.first_line,
                last_line: it.last_line,
                key: key_of(&it.text),
            };
            let listed = passages.iter().map(listed).collect();
            self.files.insert(
                path.clone(),
                Arc::new(Entry { stamp, text: key_of(&text), passages: listed }),
            );
            all.extend(passages);
        }
        Ok(all)
    }
}

fn stamps(paths: &[String], syntax: &Syntax<'_>) -> Vec<Option<Stamp>> {
    paths.iter().map(|path| Stamp::of(&syntax.tree.root().join(path))?.if_settled()).collect()
}
