//! One repository's folder: which model made its vectors, the vectors, and the catalog.
//!
//! One process writes at a time. Readers take no lock, as each file is either replaced whole or
//! appended to.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::catalog::{Catalog, Entry, Stamp};
use super::embedder::Identity;
use super::vectors::{Key, Vectors};
use crate::disk;

const MODEL: &str = "model.json";
const CATALOG: &str = "catalog";
const VECTORS: &str = "vectors";
const LOCK: &str = "lock";
/// Vectors that no file uses are kept for other branches, until they outnumber both the others and this.
const MOST_UNUSED: usize = 20_000;

/// What the folder held when it was last read.
#[derive(Default)]
pub(super) struct Store {
    folder: PathBuf,
    /// None if it is missing or damaged.
    pub(super) identity: Option<Identity>,
    pub(super) catalog: Catalog,
    pub(super) vectors: Vectors,
    stamps: [Option<Stamp>; 3],
}

/// The right to write, until it is dropped.
pub(super) struct Lock {
    _file: File,
}

pub(super) fn exists(folder: &Path) -> bool {
    folder.join(MODEL).exists()
}

/// None while another process has it.
pub(super) fn try_lock(folder: &Path) -> io::Result<Option<Lock>> {
    let file = private_file(&folder.join(LOCK))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(Lock { _file: file })),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

fn stamps(folder: &Path) -> [Option<Stamp>; 3] {
    [MODEL, CATALOG, VECTORS].map(|name| Stamp::of(&folder.join(name)))
}

impl Store {
    /// Reads the folder, unless it is as it was the last time. What is damaged counts as empty.
    pub(super) fn refresh(&mut self, folder: &Path) {
        let stamps = stamps(folder);
        if self.folder == folder && self.stamps == stamps {
            return;
        }
        let read = |name: &str| fs::read(folder.join(name)).unwrap_or_default();
        let identity: Option<Identity> = serde_json::from_slice(&read(MODEL)).ok();
        let catalog = read(CATALOG).split_last_chunk().and_then(|(body, checksum)| {
            let is_sound = crc32fast::hash(body) == u32::from_le_bytes(*checksum);
            if is_sound { postcard::from_bytes(body).ok() } else { None }
        });
        let vectors = identity.as_ref().map(|it| Vectors::new(read(VECTORS), it.dimensions()));
        let (catalog, vectors) = (catalog.unwrap_or_default(), vectors.unwrap_or_default());
        *self = Self { folder: folder.to_owned(), identity, catalog, vectors, stamps };
    }

    pub(super) fn is_covered(&self, entry: &Entry) -> bool {
        entry.passages.iter().all(|passage| self.vectors.has(&passage.key))
    }

    pub(super) fn bytes_on_disk(&self) -> u64 {
        let size = |name: &str| self.folder.join(name).metadata().map_or(0, |file| file.len());
        [MODEL, CATALOG, VECTORS].into_iter().map(size).sum()
    }

    /// Drops every vector, for those of another model to take their place.
    pub(super) fn start_over(&mut self, identity: Identity, _: &Lock) -> io::Result<()> {
        self.vectors = Vectors::new(Vec::new(), identity.dimensions());
        self.replace(VECTORS, &[])?;
        self.replace(MODEL, &serde_json::to_vec(&identity)?)?;
        self.identity = Some(identity);
        Ok(())
    }

    pub(super) fn save_catalog(&mut self, _: &Lock) -> io::Result<()> {
        let mut bytes = postcard::to_stdvec(&self.catalog).map_err(io::Error::other)?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        self.replace(CATALOG, &bytes)
    }

    /// Without the lock, they are kept in memory alone.
    pub(super) fn add(&mut self, new: Vec<(Key, Vec<f32>)>, lock: Option<&Lock>) -> io::Result<()> {
        let start = self.vectors.as_bytes().len();
        new.into_iter().for_each(|(key, vector)| self.vectors.add(key, &vector));
        // Memory now differs from the disk, and stays so if the write fails.
        self.stamps = Default::default();
        if lock.is_some() {
            let mut file = private_file(&self.folder.join(VECTORS))?;
            file.seek(SeekFrom::Start(start as u64))?;
            file.write_all(&self.vectors.as_bytes()[start..])?;
            self.stamps = stamps(&self.folder);
        }
        Ok(())
    }

    pub(super) fn drop_unused(&mut self, _: &Lock) -> io::Result<()> {
        let passages = self.catalog.files.values().flat_map(|entry| &entry.passages);
        let used: BTreeSet<_> = passages.map(|passage| &passage.key).collect();
        if self.vectors.len() > used.len() + used.len().max(MOST_UNUSED) {
            self.vectors = self.vectors.only(used.into_iter());
            self.stamps = Default::default();
            disk::write_atomically(&self.folder.join(VECTORS), self.vectors.as_bytes())?;
        }
        Ok(())
    }

    fn replace(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        disk::write_atomically(&self.folder.join(name), bytes)?;
        self.stamps = stamps(&self.folder);
        Ok(())
    }
}
