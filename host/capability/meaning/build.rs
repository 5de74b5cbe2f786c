//! Embeds all that has no vector yet. It can be stopped at any moment, and goes on from there.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use serde::Serialize;

use super::embedder::Source;
use super::local::Use;
use super::passages::Passage;
use super::store::{self, Lock, Store};
use super::vectors::{Key, Vectors, key_of};
use super::{Meaning, download, selection};
use crate::capability::model::Patience;
use crate::capability::syntax::Syntax;
use crate::{Error, capability, disk};

const FILES_CUT_AT_ONCE: usize = 256;
/// Vectors are written after so many passages for each thread, which take about a second.
const PASSAGES_A_THREAD: usize = 64;
const BETWEEN_TRIES_TO_LOCK: Duration = Duration::from_millis(100);

/// Hears of each stage, and then of how far it has got.
pub(crate) trait Progress: Sync {
    fn downloading(&self, model: &str, server: &str, bytes: u64);
    fn reading(&self, files: u64);
    /// `server` is where the passages are sent, if they leave this process.
    fn embedding(&self, passages: u64, server: Option<&str>);
    fn advance(&self, amount: u64);
    fn note(&self, note: &str);
}

/// What a repository's vectors cover, with its files as they are now.
#[derive(Debug, Serialize)]
pub(crate) struct Status {
    pub(crate) model: String,
    pub(crate) files: usize,
    pub(crate) files_covered: usize,
    pub(crate) passages: usize,
    pub(crate) bytes: u64,
}

impl From<capability::Error> for Error {
    fn from(error: capability::Error) -> Self {
        Self::new(error.message)
    }
}

impl Meaning {
    /// Turns meaning on for the repository, and returns how many passages it embedded.
    pub(crate) fn build(
        &self,
        syntax: &Syntax<'_>,
        threads: usize,
        progress: &dyn Progress,
    ) -> Result<usize, Error> {
        let deadline = syntax.deadline;
        if let Source::Hub(hub) = &self.source {
            download::complete(&self.cache, hub, progress, deadline)?;
        }
        let embedder = self.load_embedder(Use::Indexing)?;
        let identity = embedder.embed(&[], threads, Patience::Long, deadline)?.identity;

        let folder = self.folder(syntax.tree.root());
        let unwritable =
            |error: io::Error| Error::new(format!("cannot write to {}: {error}", folder.display()));
        disk::private_folder(&folder).map_err(unwritable)?;
        let mut lock = store::try_lock(&folder).map_err(unwritable)?;
        if lock.is_none() {
            progress.note("Waiting for another process that is embedding this repository.");
        }
        let lock = loop {
            if let Some(lock) = lock {
                break lock;
            }
            deadline.check()?;
            std::thread::sleep(BETWEEN_TRIES_TO_LOCK);
            lock = store::try_lock(&folder).map_err(unwritable)?;
        };
        let mut store = Store::default();
        store.refresh(&folder);
        if !store.identity.as_ref().is_some_and(|old| old.is_same_model(&identity)) {
            if let Some(old) = &store.identity {
                progress.note(&format!(
                    "The model has changed, so the vectors from `{}` are replaced.",
                    old.name
                ));
            }
            store.start_over(identity.clone(), &lock).map_err(unwritable)?;
        }

        self.update_catalog(&mut store, syntax, progress)?;
        store.save_catalog(&lock).map_err(unwritable)?;
        let mut embedded = 0;
        for paths in self.uncovered(&store, syntax, progress)?.chunks(FILES_CUT_AT_ONCE) {
            // The catalog holds no text, so these files are cut a second time.
            let passages = store.catalog.cut(paths, self.selection, syntax)?;
            for batch in missing(&passages, &store.vectors).chunks(PASSAGES_A_THREAD * threads) {
                let (keys, texts): (Vec<Key>, Vec<&str>) = batch.iter().copied().unzip();
                let new = embedder.embed(&texts, threads, Patience::Long, deadline)?;
                if !new.identity.is_same_model(&identity) {
                    return Err(Error::new(format!(
                        "the model `{}` changed while it was in use",
                        identity.name
                    ))
                    .with_hint("run `sleuth index --meaning` again"));
                }
                store
                    .add(keys.into_iter().zip(new.vectors).collect(), Some(&lock))
                    .map_err(unwritable)?;
                embedded += batch.len();
                progress.advance(batch.len() as u64);
            }
        }
        finish(&mut store, &lock).map_err(unwritable)?;
        Ok(embedded)
    }

    /// None unless meaning is on. It loads no model and writes nothing.
    pub(crate) fn status(&self, syntax: &Syntax<'_>) -> Result<Option<Status>, Error> {
        let (root, mut store) = (syntax.tree.root(), Store::default());
        if !self.is_on(root) {
            return Ok(None);
        }
        store.refresh(&self.folder(root));
        let selected = self.selection.files(syntax)?;
        let outdated = store.catalog.outdated(&selected, self.selection, root);
        store.catalog.confirm(outdated, syntax)?;
        let entries = || store.catalog.files.values();
        let passages = entries().flat_map(|entry| &entry.passages);
        Ok(Some(Status {
            model: store.identity.as_ref().map_or("an unknown model", |it| &it.name).to_owned(),
            files: selected.len(),
            files_covered: entries().filter(|entry| store.is_covered(entry)).count(),
            passages: passages.filter(|passage| store.vectors.has(&passage.key)).count(),
            bytes: store.bytes_on_disk(),
        }))
    }

    fn update_catalog(
        &self,
        store: &mut Store,
        syntax: &Syntax<'_>,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let selected = self.selection.files(syntax)?;
        let outdated = store.catalog.outdated(&selected, self.selection, syntax.tree.root());
        let changed = store.catalog.confirm(outdated, syntax)?;
        progress.reading(changed.len() as u64);
        for paths in changed.chunks(FILES_CUT_AT_ONCE) {
            store.catalog.cut(paths, self.selection, syntax)?;
            progress.advance(paths.len() as u64);
        }
        Ok(())
    }

    /// The files that lack some vector, in the order in which to embed them.
    fn uncovered(
        &self,
        store: &Store,
        syntax: &Syntax<'_>,
        progress: &dyn Progress,
    ) -> Result<Vec<String>, Error> {
        let files = &store.catalog.files;
        let keys = files.values().flat_map(|entry| &entry.passages).map(|passage| passage.key);
        let lacking: HashSet<_> = keys.filter(|key| !store.vectors.has(key)).collect();
        if lacking.is_empty() {
            return Ok(Vec::new());
        }
        let mut paths = selection::most_central_first(files.keys().cloned().collect(), syntax)?;
        paths.retain(|path| !store.is_covered(&files[path]));
        let server = match &self.source {
            Source::Server(model) => Some(model.server()),
            _ => None,
        };
        progress.embedding(lacking.len() as u64, server.as_deref());
        Ok(paths)
    }
}

fn finish(store: &mut Store, lock: &Lock) -> io::Result<()> {
    store.save_catalog(lock)?;
    store.drop_unused(lock)
}

/// The texts that have no vector, in their order and each once.
pub(super) fn missing<'a>(passages: &'a [Passage], vectors: &Vectors) -> Vec<(Key, &'a str)> {
    let mut seen = HashSet::new();
    let keyed = passages.iter().map(|passage| (key_of(&passage.text), passage.text.as_str()));
    keyed.filter(|(key, _)| !vectors.has(key) && seen.insert(*key)).collect()
}
