//! The commits whose messages match, and the files and lines that they changed.
//!
//! A commit message describes behaviour in the words that people ask with. Where there is no
//! history, or it cannot be read, these signals are all zero.

use std::collections::BTreeSet;

use sleuth_paths as paths;
use sleuth_sdk::git::{self, MatchingCommit, MessageTerm};
use sleuth_sdk::search::Term;

use crate::candidate::Candidate;
use crate::query::{Query, RELATIVE};
use crate::signals::Signals;
use crate::weights::FileSignal;

const MESSAGES_READ: u32 = 5000;
/// What a word of the title counts for, beside one of a report's body.
const TITLE: f32 = 4.0;
const COMMITS_LISTED: u32 = 40;
const COMMITS_COMPARED: usize = 16;
/// A commit that changed more files than this says little about any of them.
const MOST_PATHS: u32 = 25;
const MOST_FILES_COMPARED: usize = 3;
const MOST_HUNK_LINES: u32 = 600;
/// A shorter line, such as `return nil`, could be anywhere.
const SHORTEST_LINE: usize = 14;

pub struct History {
    /// Best first.
    commits: Vec<MatchingCommit>,
}

/// Where the lines in and around one commit's changes stand now.
pub struct Change {
    pub strength: f32,
    /// Pairs of a candidate file's position and a line of it.
    pub lines: Vec<(usize, u32)>,
}

impl History {
    /// `held_out` is a commit to leave out.
    pub fn search(query: &Query, held_out: Option<&str>) -> Self {
        // A message is short, so the words of pasted code would match it only by chance.
        let term = |(term, &(concept, worth)): (&Term, &(usize, f32))| {
            let concept = &query.concepts[concept];
            let title = if concept.in_title { TITLE } else { 1.0 };
            let weight = worth * title * concept.repetition() * concept.importance();
            (worth >= RELATIVE && concept.count_in_prose > 0)
                .then(|| MessageTerm { forms: term.forms.clone(), weight })
        };
        let terms: Vec<_> = query.terms.iter().zip(&query.meanings).filter_map(term).collect();
        let mut commits =
            git::search_messages(&terms, MESSAGES_READ, COMMITS_LISTED).unwrap_or_default();
        commits.retain(|it| it.total_paths <= MOST_PATHS && held_out != Some(&it.commit.id));
        Self { commits }
    }

    /// From 0 to 1. The best match counts most, and the more so the better it is.
    fn strength(&self, commit: &MatchingCommit) -> f32 {
        let best = self.commits[0].score;
        (commit.score / best).powi(3) * best.sqrt()
    }

    pub fn measure_file(&self, path: &str, signals: &mut Signals<FileSignal>) {
        let (mut sum, mut total) = (0.0_f32, 0.01);
        for commit in &self.commits {
            total += self.strength(commit);
            if commit.paths.iter().any(|then| is_same_file(then, path)) {
                sum += self.strength(commit) / (commit.total_paths as f32).sqrt();
            }
        }
        signals[FileSignal::Commits] = sum.ln_1p();
        signals[FileSignal::CommitShare] = (sum / total).sqrt();
    }

    /// Lines are followed by their text, which costs far less than blame.
    pub fn changes(&self, files: &[Candidate<'_>]) -> Vec<Change> {
        let change = |commit: &MatchingCommit| {
            let then = |(index, file): (usize, &Candidate<'_>)| {
                let path = commit.paths.iter().find(|then| is_same_file(then, file.path))?;
                (!file.is_other_kind()).then(|| (index, path.clone()))
            };
            let (indices, paths): (Vec<_>, Vec<_>) =
                files.iter().enumerate().filter_map(then).take(MOST_FILES_COMPARED).unzip();
            if paths.is_empty() {
                return None;
            }
            let shown = git::show(&commit.commit.id, &paths, MOST_HUNK_LINES, MOST_PATHS).ok()?;
            let hunks = shown.changes.files.iter().flat_map(|file| &file.hunks);
            let texts: BTreeSet<&str> = hunks
                .flat_map(|hunk| &hunk.lines)
                .filter_map(|line| line.strip_prefix(['+', ' ']))
                .map(str::trim_ascii)
                .filter(|text| text.len() >= SHORTEST_LINE)
                .collect();
            let mut found = Vec::new();
            for index in indices {
                let lines = (1..).zip(&files[index].sketch.lines);
                found.extend(lines.filter_map(|(number, line)| {
                    Some((*texts.get(line.text.trim_ascii())?, index, number))
                }));
            }
            found.sort_unstable();
            let unique = found.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() == 1);
            let lines = unique.map(|same| (same[0].1, same[0].2)).collect();
            Some(Change { strength: self.strength(commit), lines })
        };
        self.commits.iter().filter_map(change).take(COMMITS_COMPARED).collect()
    }
}

/// Files move and change language, but mostly keep their names. Common names need their folder too.
fn is_same_file(then: &str, now: &str) -> bool {
    let stem = paths::stem(now);
    then == now
        || (then.contains(stem)
            && paths::stem(then) == stem
            && paths::language(then).is_some() == paths::language(now).is_some()
            && paths::is_header(then) == paths::is_header(now)
            && (paths::name(paths::folder(then)) == paths::name(paths::folder(now))
                || stem.len() > 8))
}
