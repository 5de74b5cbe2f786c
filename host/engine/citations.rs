//! Checks each place that a plugin cites, and fills in its text from the file.
//!
//! No text that a plugin offers as a snippet is kept. A tool gets text only if it may read files,
//! and a planner only the text that a tool was already given.

use std::collections::HashMap;
use std::sync::Arc;

use super::commits::Commits;
use crate::capability::files::{RepoPath, Tree};
use crate::capability::{Cancel, Deadline, programs, text};
use crate::disk;
use crate::sandbox::Limits;
use crate::session::Citation;

const MOST_RESULTS: usize = 10_000;
const MOST_HIGHLIGHTS: usize = 50;
const LINES_QUOTED: u32 = 12;
const MOST_LINES_QUOTED: u32 = 2000;
/// Past this, results keep their places but get no text.
const MOST_BYTES_QUOTED: usize = 16 << 20;

pub(super) struct Checker {
    tree: Arc<Tree>,
    cancel: Cancel,
    pub(super) commits: Commits,
    /// Results come grouped by file, so only the last one is kept.
    last_file: Option<OpenFile>,
    files: HashMap<String, SeenFile>,
    bytes_quoted: usize,
}

struct OpenFile {
    path: RepoPath,
    text: String,
    line_starts: Vec<u32>,
}

/// What tools were shown of a file.
#[derive(Default)]
struct SeenFile {
    digest: String,
    total_lines: u32,
    /// The longest that starts at each line.
    snippets: HashMap<u32, String>,
    /// By line and column.
    highlights: HashMap<(u32, u32), String>,
}

impl Checker {
    pub(super) fn new(tree: Arc<Tree>, cancel: Cancel) -> Self {
        let commits = Commits::new(tree.clone());
        Self { tree, cancel, commits, last_file: None, files: HashMap::new(), bytes_quoted: 0 }
    }

    pub(super) fn check_conclusion(
        &mut self,
        results: Vec<Citation>,
        warnings: &mut Vec<String>,
    ) -> Vec<Citation> {
        let mut results = self.check(results, false, warnings);
        // A short conclusion can cite one long snippet thousands of times.
        let mut bytes_quoted = 0;
        for result in &mut results {
            if bytes_quoted >= MOST_BYTES_QUOTED {
                break;
            }
            let Some(seen) = result.path.as_ref().and_then(|path| self.files.get(path)) else {
                continue;
            };
            result.snippet = result.start_line.zip(result.end_line).and_then(|(start, end)| {
                let lines = seen.snippets.get(&start)?.split('\n');
                Some(lines.take((end - start + 1) as usize).collect::<Vec<_>>().join("\n"))
            });
            for highlight in &mut result.highlights {
                highlight.text = seen
                    .highlights
                    .get(&(highlight.line, highlight.column))
                    .cloned()
                    .unwrap_or_default();
                bytes_quoted += highlight.text.len();
            }
            bytes_quoted += result.snippet.as_ref().map_or(0, String::len);
        }
        results
    }

    pub(super) fn digest(&self, path: &str) -> Option<&str> {
        self.files.get(path).map(|seen| seen.digest.as_str())
    }

    /// With `may_read`, the results get their text.
    pub(super) fn check(
        &mut self,
        mut results: Vec<Citation>,
        may_read: bool,
        warnings: &mut Vec<String>,
    ) -> Vec<Citation> {
        if results.len() > MOST_RESULTS {
            warnings.push(format!("kept the first {MOST_RESULTS} of {} results", results.len()));
            results.truncate(MOST_RESULTS);
        }
        let deadline = Deadline::after(Limits::default().time, self.cancel.clone());
        results.retain_mut(|result| {
            let checked = self.check_one(result, may_read, &deadline);
            checked.map_err(|cause| warnings.push(format!("dropped a citation: {cause}"))).is_ok()
        });
        results
    }

    fn check_one(
        &mut self,
        result: &mut Citation,
        may_read: bool,
        deadline: &Deadline,
    ) -> Result<(), String> {
        deadline.check().map_err(|error| error.message)?;
        result.snippet = None;
        result.highlights.truncate(MOST_HIGHLIGHTS);
        result.highlights.iter_mut().for_each(|highlight| highlight.text.clear());
        if result.kind.is_empty() {
            result.kind = if result.start_line.is_some() { "code" } else { "file" }.to_owned();
        }
        if result.kind == "commit" {
            self.commits.check(result)?;
        }
        let Some(written) = &result.path else {
            (result.start_line, result.end_line, result.highlights) = (None, None, Vec::new());
            return Ok(());
        };
        // Programs lie in ignored folders, so they are no members of the file set.
        if result.kind == "program" && result.start_line.is_none() {
            let is_program =
                |path: &RepoPath| programs::is_executable(&self.tree.root().join(&**path));
            let path = self.tree.locate(written).ok().filter(is_program);
            result.path =
                Some(path.ok_or_else(|| format!("{written} is not a program"))?.to_string());
            result.highlights.clear();
            return Ok(());
        }
        let path = self.tree.resolve(written, deadline).map_err(|error| error.message)?;
        result.path = Some(path.to_string());
        let Some(start) = result.start_line else {
            (result.end_line, result.highlights) = (None, Vec::new());
            return Ok(());
        };
        let end = *result.end_line.get_or_insert(start);
        if may_read || !self.files.contains_key(&*path) {
            self.open(&path)?;
        }
        let seen = self.files.entry(path.to_string()).or_default();
        let lines = 1..=seen.total_lines;
        if start > end || !lines.contains(&start) || !lines.contains(&end) {
            return Err(format!("{path} has no lines {start} to {end}"));
        }
        result.highlights.retain(|highlight| lines.contains(&highlight.line));
        if may_read
            && self.bytes_quoted < MOST_BYTES_QUOTED
            && let Some(file) = &self.last_file
        {
            self.bytes_quoted += file.quote(result, start, end, seen);
        }
        Ok(())
    }

    fn open(&mut self, path: &RepoPath) -> Result<(), String> {
        if self.last_file.as_ref().is_some_and(|file| file.path == *path) {
            return Ok(());
        }
        let text = self.tree.load(path).map_err(|error| error.message)?;
        let after_newlines =
            memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_newlines).collect();
        let seen = self.files.entry(path.to_string()).or_default();
        if seen.digest.is_empty() {
            seen.digest = disk::sha256(text.as_bytes());
        }
        seen.total_lines = text::count_lines(&text);
        self.last_file = Some(OpenFile { path: path.clone(), text, line_starts });
        Ok(())
    }
}

impl OpenFile {
    fn line(&self, number: u32, column: u32) -> String {
        let rest = &self.text[self.line_starts[number as usize - 1] as usize..];
        text::clip_line(rest.lines().next().unwrap_or_default(), column as usize).into_owned()
    }

    /// Fills in the result's text, and returns how many bytes that was.
    fn quote(&self, result: &mut Citation, start: u32, end: u32, seen: &mut SeenFile) -> usize {
        let column_in = |line: u32| {
            result.highlights.iter().find(|at| at.line == line).map_or(0, |at| at.column)
        };
        let count = result.quote.unwrap_or(LINES_QUOTED).clamp(1, MOST_LINES_QUOTED) as usize;
        let lines: Vec<_> =
            (start..=end).take(count).map(|line| self.line(line, column_in(line))).collect();
        let snippet = result.snippet.insert(lines.join("\n"));
        let longest = seen.snippets.entry(start).or_default();
        if longest.len() <= snippet.len() {
            longest.clone_from(snippet);
        }
        let mut bytes = snippet.len();
        for highlight in &mut result.highlights {
            highlight.text = self.line(highlight.line, highlight.column);
            seen.highlights.insert((highlight.line, highlight.column), highlight.text.clone());
            bytes += highlight.text.len();
        }
        bytes
    }
}
