//! The last lines that a plugin logged or printed, to show if it fails.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::capability::text;

const LINES_KEPT: usize = 20;
/// Longer than any line is shown.
const LONGEST_UNFINISHED_LINE: usize = 1024;

/// Clones share their lines.
#[derive(Clone, Default)]
pub(super) struct Log(Arc<Mutex<Lines>>);

#[derive(Default)]
struct Lines {
    kept: VecDeque<String>,
    /// What was printed since the last line end.
    unfinished: Vec<u8>,
}

impl Log {
    pub(super) fn write(&self, message: &str) {
        let last: Vec<_> = message.lines().rev().take(LINES_KEPT).collect();
        let mut lines = self.lock();
        last.into_iter().rev().for_each(|line| lines.keep(line));
    }

    /// Takes a piece of the guest's standard output or error.
    pub(super) fn print(&self, bytes: &[u8]) {
        let mut lines = self.lock();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let room = LONGEST_UNFINISHED_LINE - lines.unfinished.len();
            lines.unfinished.extend(piece.iter().take(room));
            if piece.ends_with(b"\n") {
                lines.finish_line();
            }
        }
    }

    pub(super) fn take_lines(&self) -> VecDeque<String> {
        let mut lines = self.lock();
        lines.finish_line();
        std::mem::take(&mut lines.kept)
    }

    fn lock(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().expect("nothing panics with the log locked")
    }
}

impl Lines {
    fn finish_line(&mut self) {
        let line = std::mem::take(&mut self.unfinished);
        self.keep(&String::from_utf8_lossy(&line));
    }

    fn keep(&mut self, line: &str) {
        if !line.trim().is_empty() {
            self.kept.push_back(text::clip_line(line.trim_end(), 0).into_owned());
        }
        if self.kept.len() > LINES_KEPT {
            self.kept.pop_front();
        }
    }
}
