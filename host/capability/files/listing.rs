//! The file set with a stamp for each file, by which the index knows what has changed.

use std::collections::HashMap;
use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use super::watch::Watcher;
use super::{Location, RepoPath, Tree, Warnings};
use crate::capability::text::Declared;
use crate::capability::warnings::locked;
use crate::capability::{Deadline, Result};

/// Two writes within one tick of a file system's clock leave the same times.
const FINE_TICK: Duration = Duration::from_millis(20);
/// The tick of a file system that keeps whole seconds, which is two on FAT.
const COARSE_TICK: Duration = Duration::from_millis(2100);

/// What the file system says of a file. If that is the same, so is its content, as git assumes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stamp {
    /// A hash of its name, size, times and inode.
    pub(crate) key: u64,
    pub(crate) size: u64,
    /// Any write from then on changes the key.
    pub(crate) settled_at: SystemTime,
}

impl Stamp {
    pub(crate) fn new(name: impl Hash, metadata: &Metadata) -> Self {
        let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        let (changed, inode) = changed_and_inode(metadata).unwrap_or((modified, 0));
        let mut hasher = DefaultHasher::new();
        (name, metadata.len(), modified, changed, inode).hash(&mut hasher);
        let since_epoch = changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let tick = if since_epoch.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
        Self { key: hasher.finish(), size: metadata.len(), settled_at: changed + tick }
    }

    /// Waits until the stamp can be trusted. False for one from the future.
    pub(crate) fn wait_until_settled(&self) -> bool {
        let wait = self.settled_at.duration_since(SystemTime::now()).unwrap_or_default();
        if wait <= COARSE_TICK {
            std::thread::sleep(wait);
        }
        wait <= COARSE_TICK
    }
}

#[cfg(unix)]
fn changed_and_inode(metadata: &Metadata) -> Option<(SystemTime, u64)> {
    use std::os::unix::fs::MetadataExt;
    let changed =
        Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    Some((SystemTime::UNIX_EPOCH + changed, metadata.ino()))
}

#[cfg(not(unix))]
fn changed_and_inode(_: &Metadata) -> Option<(SystemTime, u64)> {
    None
}

/// All that one walk found.
pub(crate) struct Listing {
    /// Sorted.
    pub(crate) paths: Vec<RepoPath>,
    /// One for each path.
    pub(crate) stamps: Vec<Stamp>,
    pub(super) encodings: HashMap<RepoPath, Declared>,
    pub(super) warnings: std::sync::Arc<Warnings>,
    /// `None` if some change could go unnoticed.
    unwatched: Option<Vec<Unwatched>>,
}

/// A file that bears on the listing, and whose changes the watcher does not report.
struct Unwatched {
    path: PathBuf,
    /// `None` if it was not there.
    key: Option<u64>,
}

/// What a walk for a [`Listing`] collects.
pub(super) struct Recorder {
    files: Mutex<Vec<(RepoPath, Stamp)>>,
    watcher: Option<Watcher>,
    unwatched: Mutex<Option<Vec<Unwatched>>>,
}

impl Listing {
    /// Walks the repository. With a watcher, [`Listing::is_current`] can later spare a walk.
    pub(crate) fn take(
        location: &Location,
        watcher: Option<&Watcher>,
        deadline: &Deadline,
    ) -> Result<Self> {
        watcher.iter().for_each(|watcher| _ = watcher.has_seen_changes());
        let recorder = Recorder {
            files: Mutex::default(),
            watcher: watcher.cloned(),
            unwatched: Mutex::new(watcher.map(|_| Vec::new())),
        };
        let tree = Tree { recorder: Some(recorder), ..Tree::new(location.clone()) };
        tree.depends_on(tree.root());
        tree.walk(deadline, || (), |(), _| {})?;
        let Tree { recorder, encodings, warnings, .. } = tree;
        let Recorder { files, unwatched, .. } = recorder.expect("it was set above");
        let mut files = std::mem::take(&mut *locked(&files));
        // Each folder's files come sorted, and this sort merges such runs.
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let (paths, stamps) = files.into_iter().unzip();
        let encodings = encodings.into_inner().expect("a scan does not panic");
        let unwatched = locked(&unwatched).take();
        Ok(Self { paths, stamps, encodings, warnings, unwatched })
    }

    /// Whether a new walk would find the same. It tells of each change only once.
    pub(crate) fn is_current(&self, watcher: &Watcher) -> bool {
        let is_same = |file: &Unwatched| stamp_of(&file.path).map(|it| it.key) == file.key;
        !watcher.has_seen_changes()
            && self.unwatched.as_ref().is_some_and(|files| files.iter().all(is_same))
    }
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|metadata| Stamp::new((), &metadata))
}

impl Tree {
    pub(super) fn is_watched(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.watcher.is_some())
    }

    /// Call this before reading a file that decides the file set and may lie outside it.
    pub(super) fn depends_on(&self, path: &Path) {
        let Some(recorder) = self.recorder.as_ref().filter(|it| it.watcher.is_some()) else {
            return;
        };
        let stamp = stamp_of(path);
        let mut unwatched = locked(&recorder.unwatched);
        if stamp.is_some_and(|stamp| stamp.settled_at > SystemTime::now()) {
            *unwatched = None;
        } else if let Some(files) = &mut *unwatched {
            files.push(Unwatched { path: path.to_owned(), key: stamp.map(|stamp| stamp.key) });
        }
    }

    /// Call this before listing a folder.
    pub(super) fn watch(&self, folder: &Path) {
        if let Some(Recorder { watcher: Some(watcher), unwatched, .. }) = &self.recorder
            && !watcher.add(folder)
        {
            *locked(unwatched) = None;
        }
    }

    /// `None` for a file that has vanished.
    pub(super) fn stamp(&self, path: &RepoPath, entry: &std::fs::DirEntry) -> Option<Stamp> {
        let metadata = entry.metadata().ok()?;
        // A write through another of its names is reported in that name's folder.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::nlink(&metadata) > 1 {
            self.depends_on(&entry.path());
        }
        Some(Stamp::new((path, self.declared_encoding(path).is_some()), &metadata))
    }
}

impl Recorder {
    pub(super) fn add(&self, mut files: Vec<(RepoPath, Stamp)>) {
        files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        locked(&self.files).extend(files);
    }
}
