//! How much reading and parsing an investigation has taken, which tools keep their budgets in.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::wit::files::Effort;

#[derive(Default)]
pub(crate) struct Counter {
    files_scanned: AtomicU64,
    lines_parsed: AtomicU64,
}

impl Counter {
    pub(super) fn add_file(&self) {
        self.files_scanned.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn add_lines(&self, lines: u32) {
        self.lines_parsed.fetch_add(lines.into(), Ordering::Relaxed);
    }

    pub(crate) fn so_far(&self) -> Effort {
        Effort {
            files_scanned: self.files_scanned.load(Ordering::Relaxed),
            lines_parsed: self.lines_parsed.load(Ordering::Relaxed),
        }
    }
}
