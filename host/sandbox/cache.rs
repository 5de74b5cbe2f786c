//! Compiled components on disk, keyed by their content and the engine.
//!
//! An entry is native code that wasmtime trusts, so the folder must be the user's alone. Entries
//! are written atomically and end in a checksum; one that fails it is compiled again.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use wasmtime::Engine;
use wasmtime::component::Component;

use crate::disk;

/// The CRC-32 of any bytes that are followed by their own CRC-32.
const INTACT: u32 = 0x2144_DF1C;

pub(super) struct CompileCache {
    folder: PathBuf,
    engine: Engine,
}

impl CompileCache {
    /// `None` if there can be no private folder, as with a read-only home.
    pub(super) fn open(folder: &Path, engine: &Engine) -> Option<Self> {
        disk::private_folder(folder).ok()?;
        Some(Self { folder: folder.to_owned(), engine: engine.clone() })
    }

    pub(super) fn load(&self, digest: &str) -> Option<Component> {
        let entry = self.entry(digest);
        if checksum(&entry).ok()? != INTACT {
            return None;
        }
        // SAFETY: only this user can write to the folder, the checksum shows that the entry is as
        // `save` wrote it, and `save` replaces entries rather than changing them.
        unsafe { Component::deserialize_file(&self.engine, entry) }.ok()
    }

    /// A failure costs only another compilation, so it is not reported.
    pub(super) fn save(&self, digest: &str, component: &Component) {
        if let Ok(mut bytes) = component.serialize() {
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            let _ = disk::write_atomically(&self.entry(digest), &bytes);
        }
    }

    pub(super) fn remove(&self, digest: &str) {
        let _ = std::fs::remove_file(self.entry(digest));
    }

    fn entry(&self, digest: &str) -> PathBuf {
        let mut engine = DefaultHasher::new();
        self.engine.precompile_compatibility_hash().hash(&mut engine);
        self.folder.join(format!("{digest}-{:016x}.cwasm", engine.finish()))
    }
}

fn checksum(entry: &Path) -> io::Result<u32> {
    let (mut reader, mut hasher) =
        (BufReader::with_capacity(64 * 1024, File::open(entry)?), crc32fast::Hasher::new());
    while let piece @ [_, ..] = reader.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        reader.consume(length);
    }
    Ok(hasher.finalize())
}
