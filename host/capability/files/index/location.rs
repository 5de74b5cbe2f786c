//! Where each repository's index is kept, who may write to it, and which one goes when room is short.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::disk;

/// Held by the one process that writes. Its time is when the index was last used.
const LOCK_FILE: &str = "lock";

/// One repository's folder in the cache.
#[derive(Debug, Clone)]
pub(crate) struct Location {
    folder: PathBuf,
}

/// The right to change an index. It ends with the process, however that ends.
pub(crate) struct WriteLock {
    _file: File,
}

impl Location {
    /// `cache` is sleuth's own cache folder, and `root` is canonical.
    pub(crate) fn new(cache: &Path, root: &Path) -> Self {
        Self { folder: cache.join("index").join(name_for(root)) }
    }

    /// That of another repository, in the same cache.
    pub(super) fn beside(&self, root: &Path) -> Self {
        Self { folder: self.folder.with_file_name(name_for(root)) }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn create(&self) -> io::Result<()> {
        disk::private_folder(&self.folder)
    }

    /// Whether it exists, and nobody else can have written to it.
    pub(super) fn is_trusted(&self) -> bool {
        disk::check_private(&self.folder).is_ok()
    }

    /// `None` if another process holds it.
    pub(crate) fn try_lock(&self) -> io::Result<Option<WriteLock>> {
        self.create()?;
        let path = self.folder.join(LOCK_FILE);
        let file = File::options().create(true).append(true).open(&path)?;
        match file.try_lock() {
            // Whoever held it before may have removed the index.
            Ok(()) => Ok(path.exists().then_some(WriteLock { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub(super) fn note_use(&self) {
        let file = File::options().append(true).open(self.folder.join(LOCK_FILE));
        // At worst the index is evicted sooner.
        _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }

    pub(crate) fn remove(&self, _: WriteLock) -> io::Result<()> {
        fs::remove_dir_all(&self.folder)
    }

    pub(crate) fn bytes(&self) -> u64 {
        bytes_in(&self.folder)
    }

    /// Removes other indexes, the least recently used first, until all of them take `most` bytes
    /// or fewer. False if that cannot be done.
    pub(super) fn make_room(&self, most: u64) -> bool {
        let folders = self.folder.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut all: Vec<_> = folders.map(|entry| Self { folder: entry.path() }).collect();
        all.sort_by_cached_key(|it| {
            it.folder.join(LOCK_FILE).metadata().and_then(|it| it.modified()).ok()
        });
        let mut total: u64 = all.iter().map(Self::bytes).sum();
        for other in all.iter().filter(|other| other.folder != self.folder) {
            if total <= most {
                break;
            }
            let bytes = other.bytes();
            if let Ok(Some(lock)) = other.try_lock()
                && other.remove(lock).is_ok()
            {
                total = total.saturating_sub(bytes);
            }
        }
        total <= most
    }
}

pub(super) fn name_for(path: &Path) -> String {
    disk::sha256(path.as_os_str().as_encoded_bytes())[..32].to_owned()
}

fn bytes_in(folder: &Path) -> u64 {
    let bytes = |entry: fs::DirEntry| match entry.metadata() {
        Ok(metadata) if metadata.is_dir() => bytes_in(&entry.path()),
        Ok(metadata) => metadata.len(),
        Err(_) => 0,
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(bytes).sum()
}
