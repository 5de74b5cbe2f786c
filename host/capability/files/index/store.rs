//! The index's files, open for reading.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use tantivy::directory::OwnedBytes;
use tantivy::postings::TermInfo;
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::store::StoreReader;
use tantivy::{DocId, InvertedIndexReader, SegmentReader};

use super::document::{IDENTIFIERS, KEY_COLUMN, MARKS, Mark, SIZE_COLUMN, WORDS};
use super::seal::{Seal, Unusable};

const BYTES_BEFORE_LENGTH: usize = 6;

pub(super) struct Store {
    pub(super) seal: Seal,
    pub(super) segments: Vec<Segment>,
}

/// Some files' documents, which never change once written.
pub(super) struct Segment {
    reader: SegmentReader,
    pub(super) identifiers: Postings,
    pub(super) words: Postings,
    marks: Postings,
    facts: OnceLock<Option<StoreReader>>,
}

/// For each key of one field, the documents that have it.
pub(super) struct Postings(pub(super) Arc<InvertedIndexReader>);

/// A document that has not been deleted.
pub(super) struct Stored {
    pub(super) document: DocId,
    pub(super) key: u64,
    /// The length of its text.
    pub(super) size: u32,
}

impl Store {
    pub(super) fn open(folder: &Path, seal: Seal) -> Result<Self, Unusable> {
        let segments = || -> tantivy::Result<_> {
            let segments = tantivy::Index::open_in_dir(folder)?.searchable_segments()?;
            segments.iter().map(|segment| Segment::new(SegmentReader::open(segment)?)).collect()
        };
        Ok(Self { seal, segments: segments().map_err(|_| Unusable::Damaged)? })
    }
}

impl Segment {
    fn new(reader: SegmentReader) -> tantivy::Result<Self> {
        let postings = |field: Field| reader.inverted_index(field).map(Postings);
        let (identifiers, words, marks) =
            (postings(IDENTIFIERS)?, postings(WORDS)?, postings(MARKS)?);
        Ok(Self { reader, identifiers, words, marks, facts: OnceLock::new() })
    }

    /// Deleted ones included.
    pub(super) fn documents(&self) -> usize {
        self.reader.max_doc() as usize
    }

    pub(super) fn stored(&self) -> tantivy::Result<impl Iterator<Item = Stored>> {
        let columns = self.reader.fast_fields();
        let (keys, sizes) = (columns.u64(KEY_COLUMN)?, columns.u64(SIZE_COLUMN)?);
        Ok(self.reader.doc_ids_alive().filter_map(move |document| {
            let size = sizes.first(document).unwrap_or_default() as u32;
            Some(Stored { document, key: keys.first(document)?, size })
        }))
    }

    pub(super) fn for_each_marked(&self, mark: Mark, mut visit: impl FnMut(DocId)) {
        self.marks.for_each(mark.key().as_bytes(), |document, _| visit(document));
    }

    pub(super) fn facts(&self, document: DocId) -> Option<OwnedBytes> {
        let store = self.facts.get_or_init(|| self.reader.get_store_reader(1).ok()).as_ref()?;
        // tantivy would copy the value a byte at a time. It is the only one stored, and follows a
        // count, a field's number, a type, and a length whose last byte has its top bit set.
        let stored = store.get_document_bytes(document).ok()?;
        let length_bytes =
            1 + stored.get(BYTES_BEFORE_LENGTH..)?.iter().position(|&byte| byte >= 0x80)?;
        Some(stored.slice(BYTES_BEFORE_LENGTH + length_bytes..stored.len()))
    }
}

impl Postings {
    pub(super) fn find(&self, key: &[u8]) -> Option<TermInfo> {
        self.0.terms().get(key).expect("reading mapped memory does not fail")
    }

    /// Shows `visit` each document that has the key, in order, and how often it has it.
    pub(super) fn for_each(&self, key: &[u8], visit: impl FnMut(DocId, u32)) {
        if let Some(found) = self.find(key) {
            self.for_each_of(&found, visit);
        }
    }

    pub(super) fn for_each_of(&self, found: &TermInfo, mut visit: impl FnMut(DocId, u32)) {
        let blocks = self.0.read_block_postings_from_terminfo(found, IndexRecordOption::WithFreqs);
        let mut blocks = blocks.expect("reading mapped memory does not fail");
        while !blocks.docs().is_empty() {
            for (at, &document) in blocks.docs().iter().enumerate() {
                visit(document, blocks.freq(at));
            }
            blocks.advance();
        }
    }
}
