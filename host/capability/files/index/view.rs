//! The index as it applies to the files of one walk. A document counts only if some file still has
//! its stamp, and a file with no such document is read directly.

use std::sync::Arc;

use foldhash::HashMap;
use tantivy::DocId;
use tantivy::directory::OwnedBytes;

use super::State;
use super::clue::Clue;
use super::document::Mark;
use super::store::{Segment, Store};
use crate::capability::files::{Listing, map_on_threads};

/// A file's place in the listing.
pub(crate) type Position = u32;

pub(crate) struct View {
    pub(crate) listing: Arc<Listing>,
    pub(super) store: Arc<Store>,
    /// For each segment, the file of each document.
    positions: Vec<Vec<Option<Position>>>,
    /// One for each file.
    entries: Vec<Entry>,
    /// The files that every scan must read, in order.
    unindexed: Vec<Position>,
    /// Those among them that are new or have changed.
    pub(super) missing: Vec<Position>,
    /// The keys of the documents that no file has any more.
    pub(super) obsolete: Vec<u64>,
    threads: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    /// New, or changed since it was indexed.
    Missing,
    Withheld,
    Binary,
    Text {
        segment: u32,
        document: DocId,
        size: u32,
    },
}

/// One segment, with the means to tell which file a document is.
pub(super) struct Part<'a> {
    pub(super) segment: &'a Segment,
    positions: &'a [Option<Position>],
}

impl Part<'_> {
    pub(super) fn position(&self, document: DocId) -> Option<Position> {
        self.positions[document as usize]
    }
}

impl View {
    pub(super) fn new(
        listing: Arc<Listing>,
        store: Arc<Store>,
        threads: usize,
    ) -> tantivy::Result<Self> {
        let mut by_key: HashMap<_, Position> =
            listing.stamps.iter().map(|it| it.key).zip(0..).collect();
        let mut entries = vec![Entry::Missing; listing.paths.len()];
        let (mut positions, mut obsolete) = (Vec::new(), Vec::new());
        for (number, segment) in (0..).zip(&store.segments) {
            let mut own = vec![None; segment.documents()];
            for stored in segment.stored()? {
                let Some(position) = by_key.remove(&stored.key) else {
                    obsolete.push(stored.key);
                    continue;
                };
                own[stored.document as usize] = Some(position);
                entries[position as usize] =
                    Entry::Text { segment: number, document: stored.document, size: stored.size };
            }
            for (mark, entry) in [(Mark::Binary, Entry::Binary), (Mark::Withheld, Entry::Withheld)]
            {
                segment.for_each_marked(mark, |document| {
                    own[document as usize].iter().for_each(|&it| entries[it as usize] = entry);
                });
            }
            positions.push(own);
        }
        let is_unindexed =
            |&it: &Position| matches!(entries[it as usize], Entry::Missing | Entry::Withheld);
        let unindexed: Vec<_> = (0..entries.len() as Position).filter(is_unindexed).collect();
        let missing = unindexed
            .iter()
            .copied()
            .filter(|&it| entries[it as usize] == Entry::Missing)
            .collect();
        Ok(Self { listing, store, positions, entries, unindexed, missing, obsolete, threads })
    }

    pub(crate) fn state(&self) -> State {
        let missing_bytes =
            self.missing.iter().map(|&it| self.listing.stamps[it as usize].size).sum();
        State::Usable { files: self.entries.len(), missing: self.missing.len(), missing_bytes }
    }

    /// The files of which the index knows nothing, in order.
    pub(crate) fn unindexed(&self) -> &[Position] {
        &self.unindexed
    }

    /// The files that a scan must read to find all that the clue is true of, in order.
    pub(crate) fn candidates(&self, clue: &Clue) -> Option<Vec<Position>> {
        Some(in_order([self.holders(clue)?, self.unindexed.clone()].concat()))
    }

    /// The indexed files that the clue is true of, in order. `None` if it says nothing.
    pub(crate) fn holders(&self, clue: &Clue) -> Option<Vec<Position>> {
        let mut found = Vec::new();
        match clue {
            Clue::Identifier(name) => self.parts().for_each(|part| {
                let add = |document, _| found.extend(part.position(document));
                part.segment.identifiers.for_each(name.as_bytes(), add);
            }),
            Clue::Marked(mark) => self.parts().for_each(|part| {
                part.segment
                    .for_each_marked(*mark, |document| found.extend(part.position(document)));
            }),
            Clue::Any(clues) => {
                for clue in clues {
                    found.extend(self.holders(clue)?);
                }
            }
            Clue::All(clues) => {
                return clues.iter().filter_map(|clue| self.holders(clue)).reduce(common);
            }
        }
        Some(in_order(found))
    }

    /// For each segment, how many of its files have each of these identifiers.
    pub(crate) fn count_holders(&self, names: &[String]) -> Vec<Vec<u32>> {
        self.map_parts(|part| {
            let count = |name: &String| {
                let mut files = 0;
                let add = |document, _| files += u32::from(part.position(document).is_some());
                part.segment.identifiers.for_each(name.as_bytes(), add);
                files
            };
            names.iter().map(count).collect()
        })
    }

    /// The length of the file's text, if that is indexed.
    pub(crate) fn text_size(&self, position: Position) -> Option<u32> {
        match self.entries[position as usize] {
            Entry::Text { size, .. } => Some(size),
            _ => None,
        }
    }

    /// What `syntax` stored for a file, if it could be parsed.
    pub(crate) fn facts(&self, path: &str) -> Option<OwnedBytes> {
        let position = self.listing.paths.binary_search_by(|known| (**known).cmp(path)).ok()?;
        let Entry::Text { segment, document, .. } = self.entries[position] else { return None };
        self.store.segments[segment as usize].facts(document)
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let segments = self.store.segments.iter().zip(&self.positions);
        segments.map(|(segment, positions)| Part { segment, positions })
    }

    /// Does some work on each segment, in parallel.
    pub(super) fn map_parts<T: Send>(&self, work: impl Fn(&Part<'_>) -> T + Sync) -> Vec<T> {
        map_on_threads(self.threads, &Vec::from_iter(self.parts()), work)
    }
}

pub(super) fn in_order(mut numbers: Vec<u32>) -> Vec<u32> {
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// What is in both of two ordered lists.
pub(super) fn common(mut one: Vec<u32>, other: Vec<u32>) -> Vec<u32> {
    one.retain(|number| other.binary_search(number).is_ok());
    one
}
