//! How much parsing, scanning, memory and time a question may take.
//!
//! Parsing and scanning are counted as the host reports them, so what it has cached is free.

use std::cell::Cell;

use sleuth_sdk::syntax::FileFacts;
use sleuth_sdk::{Result, files};

/// About half a second of parsing, which keeps a question near the cost of a few greps.
const LINES_A_QUESTION: u64 = 60_000;
/// How many files may be read, over all the scans for the types that a question leads to.
const FILES_SCANNED_A_QUESTION: u64 = 60_000;
/// Of definitions, references, imports and terms. They take most of a tool's memory.
const MOST_ENTRIES_HELD: usize = 1_300_000;
const MANY_ENTRIES_HELD: usize = 100_000;

pub(crate) struct Budget {
    lines_left: Cell<u64>,
    files_left: Cell<u64>,
    /// How many files the last scan read.
    scan_cost: Cell<u64>,
    entries_held: Cell<usize>,
    milliseconds: u32,
}

impl Budget {
    pub(crate) fn new(is_exhaustive: bool) -> Result<Self> {
        let scans = if is_exhaustive { 10 } else { 1 };
        Ok(Self {
            lines_left: Cell::new(if is_exhaustive { u64::MAX } else { LINES_A_QUESTION }),
            files_left: Cell::new(scans * FILES_SCANNED_A_QUESTION),
            scan_cost: Cell::new(0),
            entries_held: Cell::new(0),
            milliseconds: files::time_left()?,
        })
    }

    pub(crate) fn multiply(&self, factor: u32) {
        self.lines_left.update(|left| left.saturating_mul(factor.into()));
    }

    /// Half of the time is kept for resolving what has been parsed.
    pub(crate) fn is_spent(&self) -> bool {
        self.lines_left.get() == 0
            || self.entries_held.get() > MOST_ENTRIES_HELD
            || self.has_less_time_than(0.5)
    }

    /// Whether only the time to write an answer is left.
    pub(crate) fn is_near_deadline(&self) -> bool {
        self.has_less_time_than(0.2)
    }

    fn has_less_time_than(&self, share: f32) -> bool {
        (files::time_left().unwrap_or(0) as f32) < share * self.milliseconds as f32
    }

    pub(crate) fn is_near_memory_limit(&self) -> bool {
        self.entries_held.get() > MANY_ENTRIES_HELD
    }

    pub(crate) fn parse(
        &self,
        parse: impl FnOnce() -> Result<Vec<FileFacts>>,
    ) -> Result<Vec<FileFacts>> {
        let before = files::effort_so_far()?.lines_parsed;
        let all = parse()?;
        let lines = files::effort_so_far()?.lines_parsed - before;
        self.lines_left.update(|left| left.saturating_sub(lines));
        let entries = |FileFacts { outline, terms, .. }: &FileFacts| {
            2 * outline.definitions.len()
                + outline.references.len()
                + outline.imports.len()
                + terms.len()
        };
        self.entries_held.update(|held| held + all.iter().map(entries).sum::<usize>());
        Ok(all)
    }

    /// Does some work, and says whether it needed no parsing and has left room for more.
    pub(crate) fn runs_without_parsing(&self, work: impl FnOnce()) -> bool {
        let before = self.lines_left.get();
        work();
        self.lines_left.get() == before && !self.is_spent()
    }

    /// Runs a scan of the whole repository, and notes what one costs.
    pub(crate) fn scan<T>(&self, scan: impl FnOnce() -> Result<T>) -> Result<T> {
        let before = files::effort_so_far()?.files_scanned;
        let found = scan()?;
        self.scan_cost.set(files::effort_so_far()?.files_scanned - before);
        Ok(found)
    }

    /// Pays for a scan that the question can do without. False if it cannot be afforded.
    pub(crate) fn allows_scan(&self) -> bool {
        let left = self.files_left.get().checked_sub(self.scan_cost.get());
        left.inspect(|&left| self.files_left.set(left)).is_some() && !self.is_near_deadline()
    }
}
