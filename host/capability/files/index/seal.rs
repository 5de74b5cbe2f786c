//! The list of an index's files as their writer left them.
//!
//! tantivy trusts what it reads, and checking its checksums would cost more than a scan. So a
//! reader only checks that no file has been touched. `sleuth index` checks the checksums too.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::capability::files::Stamp;
use crate::disk;

const SEAL_FILE: &str = "seal.json";

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Seal {
    version: String,
    /// The key of each file's stamp.
    files: BTreeMap<PathBuf, u64>,
}

/// Why there is no index to answer from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Unusable {
    Absent,
    Damaged,
    OtherVersion,
}

impl Seal {
    pub(super) fn write(
        folder: &Path,
        version: &str,
        names: impl Iterator<Item = PathBuf>,
    ) -> io::Result<()> {
        // A segment has no file for a part that it lacks.
        let files = names.filter_map(|name| key_of(folder, &name).map(|key| (name, key))).collect();
        let seal = Self { version: version.to_owned(), files };
        disk::write_atomically(&folder.join(SEAL_FILE), &serde_json::to_vec(&seal)?)
    }

    pub(super) fn check(folder: &Path, version: &str) -> Result<Self, Unusable> {
        let bytes = std::fs::read(folder.join(SEAL_FILE)).map_err(|_| Unusable::Damaged)?;
        let seal: Self = serde_json::from_slice(&bytes).map_err(|_| Unusable::Damaged)?;
        let is_untouched = |(name, &key): (&PathBuf, &u64)| key_of(folder, name) == Some(key);
        if seal.version != version {
            Err(Unusable::OtherVersion)
        } else if seal.files.is_empty() || !seal.files.iter().all(is_untouched) {
            Err(Unusable::Damaged)
        } else {
            Ok(seal)
        }
    }
}

fn key_of(folder: &Path, name: &Path) -> Option<u64> {
    folder.join(name).metadata().ok().map(|metadata| Stamp::new((), &metadata).key)
}
