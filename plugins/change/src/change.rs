//! The files that a change touches, with their text before and after.

use std::collections::BTreeMap;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::git::{self, Comparison};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files};

use crate::edits::{self, Edit};
use crate::source::Source;
use crate::subject::{Subject, WORK_TREE};

const MOST_FILES: u32 = 2000;
/// Past this many bytes, files are listed but not read.
const MOST_BYTES: usize = 12 << 20;
/// The host parses nothing larger.
const LARGEST_FILE: u32 = 2 << 20;
const FILES_A_CALL: usize = 16;

pub struct Change {
    pub subject: Subject,
    pub files: Vec<ChangedFile>,
    pub(crate) edits: Vec<Edit>,
}

pub struct ChangedFile {
    pub path: String,
    /// The same as `path`, unless it was renamed.
    pub old_path: String,
    /// As git calls it, or `untracked`.
    pub kind: String,
    pub added_lines: u32,
    pub removed_lines: u32,
    pub(crate) old: Source,
    pub(crate) new: Source,
    /// Whether the new text is the one on disk, so that its lines can be cited.
    pub(crate) is_on_disk: bool,
}

impl Change {
    /// Reads the change from git, or the part of it that lies within `place`.
    pub fn read(mut subject: Subject, place: Option<&str>) -> Result<Self> {
        let paths: Vec<_> = place.into_iter().map(str::to_owned).collect();
        let changes = match &subject.old {
            None if !subject.new.starts_with(':') => {
                git::show(&subject.new, &paths, 0, MOST_FILES)?.changes
            }
            old => {
                let (old, new) = (old.clone().unwrap_or("HEAD".into()), subject.new.clone());
                git::diff(&Comparison { old, new, paths, options: Vec::new() }, 0, MOST_FILES)?
            }
        };
        let listed = |it: git::Change| {
            ChangedFile::new(it.path, it.old_path, it.kind, it.added_lines, it.removed_lines)
        };
        let mut files: Vec<_> = changes.files.into_iter().map(listed).collect();
        if subject.new == WORK_TREE {
            let mut untracked = untracked()?;
            untracked.retain(|path| paths::is_within(path, place.unwrap_or_default()));
            untracked.retain(|path| !files.iter().any(|file| file.path == *path));
            let file = |path| ChangedFile::new(path, None, "untracked".to_owned(), 0, 0);
            files.extend(untracked.into_iter().map(file));
        }
        subject.description.extend(place.map(|place| format!(" in {place}")));
        let is_whole = read_texts(&mut files, &subject)?;
        if !is_whole || changes.stop.is_some() {
            let note = "The change is too large to read whole. Name a folder to see its part.";
            subject.notes.push(note.to_owned());
        }
        Ok(Self::new(subject, files))
    }

    pub fn new(subject: Subject, files: Vec<ChangedFile>) -> Self {
        Self { edits: edits::find(&files), subject, files }
    }

    pub(crate) fn file(&self, path: &str) -> Option<&ChangedFile> {
        self.files.iter().find(|file| file.path == path || file.old_path == path)
    }
}

impl ChangedFile {
    pub fn new(
        path: String,
        old_path: Option<String>,
        kind: String,
        added: u32,
        removed: u32,
    ) -> Self {
        Self {
            old_path: old_path.unwrap_or_else(|| path.clone()),
            path,
            kind,
            added_lines: added,
            removed_lines: removed,
            old: Source::default(),
            new: Source::default(),
            is_on_disk: false,
        }
    }

    /// A side on which the file does not exist is empty.
    pub fn set_texts(&mut self, old: &str, new: &str) {
        self.is_on_disk = on_disk(&self.path).is_some_and(|text| text.lines().eq(new.lines()));
        self.old = Source::parse(&self.old_path, old);
        self.new = Source::parse(&self.path, new);
    }

    pub(crate) fn is_new(&self) -> bool {
        matches!(self.kind.as_str(), "added" | "untracked")
    }

    pub(crate) fn is_deleted(&self) -> bool {
        self.kind == "deleted"
    }

    /// The numbers of the old lines that the new text lacks. A line that only moved is not one.
    pub(crate) fn removed(&self) -> Vec<u32> {
        surplus(&self.old, &self.new)
    }

    /// The numbers of the new lines that the old text lacks.
    pub(crate) fn added(&self) -> Vec<u32> {
        surplus(&self.new, &self.old)
    }
}

fn surplus(source: &Source, other: &Source) -> Vec<u32> {
    let mut spare: BTreeMap<&str, usize> = BTreeMap::new();
    other.lines.iter().for_each(|line| *spare.entry(line.trim()).or_default() += 1);
    let mut numbers = Vec::new();
    for (line, number) in source.lines.iter().zip(1..) {
        match spare.get_mut(line.trim()) {
            Some(left @ 1..) => *left -= 1,
            _ => numbers.push(number),
        }
    }
    numbers
}

fn untracked() -> Result<Vec<String>> {
    let pending = git::status(MOST_FILES * 2)?.paths.into_iter();
    let pending = pending.filter(|it| it.unstaged.as_deref() == Some("untracked"));
    // Git names only the folder if all in it is new. Listing also leaves out secret files.
    let listed = |path: &str| files::paths(&Scope::paths([path]), &[], MOST_FILES).ok();
    let mut found = Vec::new();
    for entry in pending.take(MOST_FILES as usize) {
        found.extend(listed(entry.path.trim_end_matches('/')).into_iter().flat_map(|it| it.paths));
    }
    found.retain(|path| paths::role(path) != Role::Derived);
    found.truncate(MOST_FILES as usize);
    Ok(found)
}

/// Says whether all were read.
fn read_texts(files: &mut [ChangedFile], subject: &Subject) -> Result<bool> {
    let mut wanted: Vec<_> =
        files.iter_mut().filter(|file| paths::role(&file.path) != Role::Derived).collect();
    wanted.sort_by_key(|file| paths::role(&file.path) != Role::Source);
    let mut bytes = 0;
    for batch in wanted.chunks_mut(FILES_A_CALL) {
        if bytes > MOST_BYTES {
            return Ok(false);
        }
        let old = texts(batch.iter().map(|file| &file.old_path), subject.old.as_deref())?;
        let new = texts(batch.iter().map(|file| &file.path), Some(&subject.new))?;
        for ((file, old), new) in batch.iter_mut().zip(old).zip(new) {
            let old = if file.is_new() { Some(String::new()) } else { old };
            let new = if file.is_deleted() { Some(String::new()) } else { new };
            // With one side unreadable, every definition would seem added or deleted.
            let (Some(old), Some(new)) = (old, new) else { continue };
            bytes += old.len() + new.len();
            if file.kind == "untracked" {
                file.added_lines = new.lines().count() as u32;
            }
            file.set_texts(&old, &new);
        }
    }
    Ok(true)
}

fn texts<'a>(
    paths: impl Iterator<Item = &'a String>,
    revision: Option<&str>,
) -> Result<Vec<Option<String>>> {
    Ok(match revision {
        None => paths.map(|_| None).collect(),
        Some(WORK_TREE) => paths.map(|path| on_disk(path)).collect(),
        Some(revision) => git::texts(&Vec::from_iter(paths.cloned()), revision, LARGEST_FILE)?,
    })
}

fn on_disk(path: &str) -> Option<String> {
    let excerpt = files::read(path, None, LARGEST_FILE).ok()?;
    // A link reads as its target, which did not change.
    (!excerpt.truncated && excerpt.path == path).then_some(excerpt.text)
}
