//! Where each repository's index is kept.
#![expect(dead_code)]

use std::io;
use std::path::{Path, PathBuf};

use crate::disk;

/// One repository's folder in the cache.
#[derive(Debug, Clone)]
pub(crate) struct Location {
    folder: PathBuf,
}

impl Location {
    /// `cache` is sleuth's own cache folder, and `root` is canonical.
    pub(crate) fn new(cache: &Path, root: &Path) -> Self {
        let name = &disk::sha256(root.as_os_str().as_encoded_bytes())[..32];
        Self { folder: cache.join("index").join(name) }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn create(&self) -> io::Result<()> {
        disk::private_folder(&self.folder)
    }
}
