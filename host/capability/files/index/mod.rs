//! The index: a cache of what scans and parses would compute.
//!
//! It is never stale, because it is only asked about files whose stamps it has. Each question gets
//! a [`View`], which pairs the stored documents with a walk, and the other files are read directly.

mod clue;
mod counts;
mod document;
mod location;
mod seal;
mod similar;
mod store;
#[cfg(test)]
mod tests;
mod tokens;
mod update;
mod view;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

pub(crate) use self::clue::Clue;
pub(crate) use self::document::{Mark, Parsed};
pub(crate) use self::location::{Location, WriteLock};
use self::seal::Seal;
pub(crate) use self::seal::Unusable;
use self::store::Store;
pub(crate) use self::tokens::for_each_identifier;
pub(crate) use self::update::Update;
pub(crate) use self::view::{Position, View};
use crate::capability::files::{self, Listing, Watcher, locked};
use crate::capability::git::MessageStore;
use crate::capability::{Deadline, Result};
use crate::disk;
use crate::wit::files::Effort;

/// One repository's index, which need not have been built. Threads may share one.
pub(crate) struct Index {
    pub(crate) location: Location,
    parser: Arc<dyn Parser>,
    version: OnceLock<String>,
    store: Mutex<Option<Arc<Store>>>,
    /// Kept for the next question, if there is a watcher.
    last_view: Mutex<Option<Arc<View>>>,
    watcher: Option<Watcher>,
    last_use: Mutex<Option<(State, Effort)>>,
    /// Told what each question finds.
    listener: OnceLock<Box<dyn Fn(State) + Send + Sync>>,
}

/// Makes the syntax facts that are stored with a file.
pub(crate) trait Parser: Send + Sync {
    fn parse(&self, path: &str, text: &str, deadline: &Deadline) -> Parsed;

    /// Changes whenever an installed language does.
    fn version(&self) -> String;
}

/// How well the index serves the files as they are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum State {
    Unusable(Unusable),
    Usable { files: usize, missing: usize, missing_bytes: u64 },
}

impl Index {
    pub(crate) fn new(location: Location, parser: Arc<dyn Parser>) -> Self {
        Self {
            location,
            parser,
            version: OnceLock::new(),
            store: Mutex::default(),
            last_view: Mutex::default(),
            watcher: None,
            last_use: Mutex::default(),
            listener: OnceLock::new(),
        }
    }

    /// For a process that answers many questions: it walks only after something has changed.
    pub(crate) fn watching(&self) -> Self {
        Self { watcher: Watcher::new(), ..Self::new(self.location.clone(), self.parser.clone()) }
    }

    /// That of another repository.
    pub(crate) fn beside(&self, root: &Path) -> Self {
        Self::new(self.location.beside(root), self.parser.clone())
    }

    pub(crate) fn listen(&self, listener: impl Fn(State) + Send + Sync + 'static) {
        _ = self.listener.set(Box::new(listener));
    }

    /// The index beside the files as they are now, unless it cannot be used.
    pub(crate) fn view(
        &self,
        repository: &files::Location,
        deadline: &Deadline,
    ) -> Result<std::result::Result<Arc<View>, Unusable>> {
        match self.open() {
            Ok(store) => self.view_of(store, repository, deadline),
            Err(cause) => Ok(Err(cause)),
        }
    }

    /// How an investigation found the index, and what it had to do for itself.
    pub(crate) fn note_use(&self, state: State, effort: Effort) {
        *locked(&self.last_use) = Some((state, effort));
        self.listener.get().iter().for_each(|listener| listener(state));
    }

    pub(crate) fn last_use(&self) -> Option<(State, Effort)> {
        *locked(&self.last_use)
    }

    fn view_of(
        &self,
        store: Arc<Store>,
        repository: &files::Location,
        deadline: &Deadline,
    ) -> Result<std::result::Result<Arc<View>, Unusable>> {
        let mut last = locked(&self.last_view);
        let is_current =
            |view: &Arc<View>| self.watcher.as_ref().is_some_and(|it| view.listing.is_current(it));
        let listing = match last.take().filter(is_current) {
            Some(view) if Arc::ptr_eq(&view.store, &store) => {
                return Ok(Ok(last.insert(view).clone()));
            }
            Some(view) => view.listing.clone(),
            None => Arc::new(Listing::take(repository, self.watcher.as_ref(), deadline)?),
        };
        self.location.note_use();
        let view = View::new(listing, store, repository.threads).map_err(|_| Unusable::Damaged);
        Ok(view.map(|view| last.insert(Arc::new(view)).clone()))
    }

    fn open(&self) -> std::result::Result<Arc<Store>, Unusable> {
        let (folder, mut kept) = (self.folder(), locked(&self.store));
        let last = kept.take();
        if !folder.exists() || !self.location.is_trusted() {
            return Err(Unusable::Absent);
        }
        let seal = Seal::check(&folder, self.version())?;
        let store = match last.filter(|store| store.seal == seal) {
            Some(store) => store,
            None => Arc::new(Store::open(&folder, seal)?),
        };
        Ok(kept.insert(store).clone())
    }

    fn folder(&self) -> PathBuf {
        self.location.folder().join("files")
    }

    /// It covers the code that splits, masks and parses text, and every language's queries.
    fn version(&self) -> &str {
        self.version
            .get_or_init(|| env!("SLEUTH_INDEX_VERSION").to_owned() + &self.parser.version())
    }

    fn messages_file(&self, work_tree: &Path) -> PathBuf {
        self.folder().join(format!("{}.messages", location::name_for(work_tree)))
    }

    fn checksum(&self, bytes: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.version().as_bytes());
        hasher.update(bytes);
        hasher.finalize().to_le_bytes()
    }

    pub(crate) fn is_usable(&self) -> bool {
        self.open().is_ok()
    }
}

impl MessageStore for Index {
    fn read_messages(&self, work_tree: &Path) -> Option<Vec<u8>> {
        let mut bytes = std::fs::read(self.messages_file(work_tree)).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(4)?);
        (checksum == self.checksum(&bytes)).then_some(bytes)
    }

    fn write_messages(&self, work_tree: &Path, bytes: &[u8]) {
        // Messages that are not stored are read from git.
        _ = disk::write_atomically(
            &self.messages_file(work_tree),
            &[bytes, &self.checksum(bytes)].concat(),
        );
    }

    fn is_usable(&self) -> bool {
        Self::is_usable(self)
    }
}
