//! The `meaning` capability: the passages whose vectors are near a text's.
//!
//! The [`selection`] of files is cut into [`passages`], which the [`catalog`] lists by a digest of
//! their text. An [`embedder`] makes the [`vectors`], which are kept under the same digests. So a
//! vector is never out of date: only the catalog can be, and each question checks that first.

mod build;
mod catalog;
mod download;
mod embedder;
mod local;
mod lookup;
mod passages;
mod selection;
mod store;
#[cfg(test)]
mod tests;
mod vectors;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use self::build::{Progress, Status};
use self::embedder::Embedder;
pub(crate) use self::embedder::Source;
pub(crate) use self::lookup::Lookup;
pub(crate) use self::selection::Selection;
use self::store::Store;
use super::files::index::Location;

/// The user's settings, with what has been loaded for them. It lives as long as its host.
pub(crate) struct Meaning {
    /// sleuth's own cache folder.
    cache: PathBuf,
    source: Source,
    selection: Selection,
    embedder: Mutex<Option<Arc<Embedder>>>,
    store: Mutex<Store>,
}

impl Meaning {
    /// Nothing is read until it is needed.
    pub(crate) fn new(cache: PathBuf, source: Source, selection: Selection) -> Self {
        Self { cache, source, selection, embedder: Mutex::default(), store: Mutex::default() }
    }

    /// Whether `sleuth index --meaning` has been run for this root.
    pub(crate) fn is_on(&self, root: &Path) -> bool {
        store::exists(&self.folder(root))
    }

    fn folder(&self, root: &Path) -> PathBuf {
        Location::new(&self.cache, root).folder().join("meaning")
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
