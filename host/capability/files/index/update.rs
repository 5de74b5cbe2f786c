//! Brings the index up to date with the files.
//!
//! Each thread fills a segment, and commits it when it is full. So an update that is killed or runs
//! out of disk keeps all but its last segments, and the next one goes on from there.

use std::error::Error as StdError;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use tantivy::index::{SegmentComponent, SegmentMeta};
use tantivy::indexer::{AddOperation, NoMergePolicy, SegmentWriter};
use tantivy::{IndexSettings, IndexWriter, Term};

use super::Index;
use super::document::{KEY, document, schema};
use super::location::WriteLock;
use super::seal::Seal;
use super::view::{Position, View};
use crate::capability::files::{Listing, Location, Tree, locked, on_threads};
use crate::capability::secrets::Secrets;
use crate::capability::{Deadline, Error, Result};

/// What all threads' segments may take before they are written. Fewer segments answer faster.
const SEGMENTS_MEMORY: usize = 700 << 20;
/// The least that tantivy accepts for its own indexing thread, which is not used.
const WRITER_MEMORY: usize = 16 << 20;
/// Small segments are merged once there are this many.
const MOST_SMALL_SEGMENTS: usize = 6;
const SMALL_SEGMENT_FILES: u32 = 2000;

type Outcome<T> = std::result::Result<T, Box<dyn StdError + Send + Sync>>;

pub(crate) struct Update<'a> {
    pub(crate) repository: &'a Location,
    /// What all the indexes in the cache may take.
    pub(crate) most_bytes: u64,
    pub(crate) deadline: &'a Deadline,
    /// Told how many bytes of files have been indexed, and of how many.
    pub(crate) progress: &'a (dyn Fn(u64, u64) + Sync),
}

pub(crate) struct Updated {
    pub(crate) files: usize,
    pub(crate) added: usize,
    /// Some files were left out, for want of room in the cache.
    pub(crate) is_full: bool,
}

/// What the threads of one update share.
struct Work<'a> {
    update: &'a Update<'a>,
    index: &'a Index,
    writer: Mutex<IndexWriter>,
    tree: Tree,
    listing: Arc<Listing>,
    missing: Vec<Position>,
    total_bytes: u64,
    next: AtomicUsize,
    done_bytes: AtomicU64,
    added: AtomicUsize,
    is_full: AtomicBool,
}

impl Index {
    /// Discards an index whose files do not match their checksums.
    pub(crate) fn verify(&self, _: &WriteLock) {
        let check = || tantivy::Index::open_in_dir(self.folder())?.validate_checksum();
        if self.open().is_ok() && !check().is_ok_and(|damaged| damaged.is_empty()) {
            // If this fails, so does the update that follows, with the cause.
            _ = std::fs::remove_dir_all(self.folder());
        }
    }

    pub(crate) fn update(&self, _: &WriteLock, update: &Update<'_>) -> Result<Updated> {
        let repository = Location { secrets: Secrets::Hidden, ..update.repository.clone() };
        let listing = Arc::new(Listing::take(&repository, None, update.deadline)?);
        let updated = self.write(update, Tree::of_listing(repository, &listing), listing);
        update.deadline.check()?;
        updated.map_err(|error| {
            let folder = self.location.folder().display();
            Error::failed(format!("cannot write the index in {folder}: {error}"))
        })
    }

    fn write(&self, update: &Update<'_>, tree: Tree, listing: Arc<Listing>) -> Outcome<Updated> {
        let store = match self.open() {
            Ok(store) => store,
            Err(_) => {
                self.start_afresh()?;
                self.open().map_err(|_| "it changed while it was written")?
            }
        };
        self.location.note_use();
        if let Ok(git) = tree.git() {
            git.all().iter().for_each(|git| git.index_messages(self, update.deadline));
        }
        let View { obsolete, missing, .. } = View::new(listing.clone(), store, 1)?;
        let files = listing.paths.len();
        if obsolete.is_empty() && missing.is_empty() {
            self.location.make_room(update.most_bytes);
            return Ok(Updated { files, added: 0, is_full: false });
        }
        let writer = tantivy::Index::open_in_dir(self.folder())?
            .writer_with_num_threads(1, WRITER_MEMORY)?;
        writer.set_merge_policy(Box::new(NoMergePolicy));
        obsolete.into_iter().for_each(|key| _ = writer.delete_term(Term::from_field_u64(KEY, key)));
        let work = Work {
            update,
            index: self,
            writer: Mutex::new(writer),
            tree,
            total_bytes: missing.iter().map(|&it| listing.stamps[it as usize].size).sum(),
            listing,
            missing,
            next: 0.into(),
            done_bytes: 0.into(),
            added: 0.into(),
            is_full: false.into(),
        };
        let filled: Outcome<()> = work.commit(|_| Ok(())).and_then(|()| {
            let threads = update.repository.threads.min(work.missing.len());
            on_threads(threads, || work.fill_segments(SEGMENTS_MEMORY / threads.max(1)))
                .into_iter()
                .collect()
        });
        // After a failure, this frees the disk of what was half written.
        let collected = locked(&work.writer).garbage_collect_files().wait();
        filled.and(collected.map_err(Into::into)).and_then(|_| work.merge())?;
        Ok(Updated { files, added: work.added.into_inner(), is_full: work.is_full.into_inner() })
    }

    fn start_afresh(&self) -> Outcome<()> {
        let folder = self.folder();
        if folder.exists() {
            std::fs::remove_dir_all(&folder)?;
        }
        crate::disk::private_folder(&folder)?;
        let settings =
            IndexSettings { docstore_compress_dedicated_thread: false, ..IndexSettings::default() };
        self.seal(
            &tantivy::Index::builder()
                .schema(schema())
                .settings(settings)
                .create_in_dir(&folder)?,
        )
    }

    fn seal(&self, index: &tantivy::Index) -> Outcome<()> {
        let segments = index.searchable_segment_metas()?;
        // A segment's earlier lists of deleted documents may be removed at any time.
        let is_current = |file: &PathBuf, segment: &SegmentMeta| {
            file.to_string_lossy().starts_with(&segment.id().uuid_string())
                && (file.extension() != Some("del".as_ref())
                    || *file == segment.relative_path(SegmentComponent::Delete))
        };
        let mut files = index.directory().list_managed_files();
        files.retain(|file| segments.iter().any(|segment| is_current(file, segment)));
        files.insert("meta.json".into());
        Ok(Seal::write(&self.folder(), self.version(), files.into_iter())?)
    }
}

impl Work<'_> {
    fn fill_segments(&self, memory: usize) -> Outcome<()> {
        let Update { deadline, progress, most_bytes, .. } = *self.update;

        // A segment takes less than this much source on disk, so the cap is not passed by much.
        let most_source = most_bytes / 8;
        while self.next.load(Ordering::Relaxed) < self.missing.len() && !deadline.has_passed() {
            // Two threads that made room at once would each evict an index.
            let writer = locked(&self.writer);
            if !self.index.location.make_room(most_bytes) {
                self.is_full.store(true, Ordering::Relaxed);
                break;
            }
            let segment = writer.new_segment();
            drop(writer);
            let (mut filling, mut source) =
                (SegmentWriter::for_segment(memory, segment.clone())?, 0);
            while (filling.max_doc() == 0 || filling.mem_usage() < memory && source < most_source)
                && let Some(&position) = self.missing.get(self.next.fetch_add(1, Ordering::Relaxed))
            {
                let (path, stamp) = (
                    &self.listing.paths[position as usize],
                    &self.listing.stamps[position as usize],
                );
                if !stamp.wait_until_settled() {
                    continue;
                }
                let document = document(stamp, self.tree.content(path), |text| {
                    self.index.parser.parse(path, text, deadline)
                });
                if deadline.has_passed() {
                    break;
                }
                filling.add_document(AddOperation { opstamp: 0, document })?;
                source += stamp.size;
                progress(
                    self.done_bytes.fetch_add(stamp.size, Ordering::Relaxed) + stamp.size,
                    self.total_bytes,
                );
            }
            let documents = filling.max_doc();
            if documents > 0 {
                filling.finalize()?;
                self.commit(|writer| {
                    writer.add_segment(segment.with_max_doc(documents).meta().clone())
                })?;
                self.added.fetch_add(documents as usize, Ordering::Relaxed);
            }
        }
        Ok(())
    }

    /// Merges the segments that are small or mostly obsolete.
    fn merge(&self) -> Outcome<()> {
        let segments = locked(&self.writer).index().searchable_segment_metas()?;
        let is_wasteful = |it: &&SegmentMeta| it.num_deleted_docs() > it.num_docs();
        let mut chosen: Vec<_> =
            segments.iter().filter(|it| it.num_docs() < SMALL_SEGMENT_FILES).collect();
        if chosen.len() < MOST_SMALL_SEGMENTS {
            chosen = segments.iter().filter(is_wasteful).collect();
        }
        let chosen: Vec<_> = chosen.iter().map(|segment| segment.id()).collect();
        drop(segments);
        if !chosen.is_empty() && !self.update.deadline.has_passed() {
            self.commit(|writer| writer.merge(&chosen).wait().map(drop))?;
        }
        self.index.location.make_room(self.update.most_bytes);
        Ok(())
    }

    fn commit(&self, change: impl FnOnce(&mut IndexWriter) -> tantivy::Result<()>) -> Outcome<()> {
        let mut writer = locked(&self.writer);
        change(&mut writer)?;
        writer.commit()?;
        self.index.seal(writer.index())
    }
}
