//! Lines that match a pattern, with their true total however few are returned.

use std::collections::BTreeMap;

use super::lines::LineMatcher;
use crate::capability::files::index::Clue;
use crate::capability::files::{Filter, RepoPath, Tree};
use crate::capability::{Deadline, Result, text};
use crate::wit::search::{Hit, Hits, Pattern};
use crate::wit::types::Scope;

const MOST_HITS: u32 = 100_000;

pub(crate) fn grep(
    tree: &Tree,
    pattern: &Pattern,
    scope: &Scope,
    per_file: u32,
    limit: u32,
    deadline: &Deadline,
) -> Result<Hits> {
    let matcher = LineMatcher::new(pattern)?;
    let limit = limit.min(MOST_HITS) as usize;
    let per_file = limit.min(per_file as usize);
    let new_state = || (matcher.clone(), Tally::default());
    let states = tree.scan(
        &Filter::new(tree, scope)?,
        &clue(pattern),
        deadline,
        new_state,
        |(matcher, tally), path, file| {
            let wanted = if tally.could_keep(path, limit) { per_file } else { 0 };
            let (mut hits, mut count) = (Vec::new(), 0);
            let mut line = 1;
            file.for_each_unmasked_piece(|unmasked, has_more| {
                let (text, mut counted_to) = (unmasked.raw(), 0);
                for (start, found) in matcher.matching_lines(unmasked, deadline) {
                    count += 1;
                    if hits.len() < wanted {
                        line += text::count_newlines(&text.as_bytes()[counted_to..start]);
                        counted_to = start;
                        let column = matcher.column(&found);
                        let text = text::clip_line(&found, column).into_owned();
                        hits.push(Hit {
                            path: path.to_string(),
                            line,
                            column: column as u32,
                            text,
                        });
                    }
                }
                if has_more && hits.len() < wanted {
                    line += text::count_newlines(&text.as_bytes()[counted_to..]);
                }
            });
            tally.lines += count;
            tally.files += u64::from(count > 0);
            tally.keep(path, hits, limit);
        },
    )?;

    let total_lines = states.iter().map(|(_, tally)| tally.lines).sum();
    let total_files = states.iter().map(|(_, tally)| tally.files).sum();
    let by_path: BTreeMap<_, _> = states.into_iter().flat_map(|(_, tally)| tally.kept).collect();
    let hits: Vec<_> = by_path.into_values().flatten().take(limit).collect();
    Ok(Hits { truncated: (hits.len() as u64) < total_lines, hits, total_lines, total_files })
}

fn clue(pattern: &Pattern) -> Clue {
    let has = |option: &str| pattern.options.iter().any(|it| it == option);
    let regex = if has("literal") { &regex::escape(&pattern.text) } else { &pattern.text };
    Clue::of_regex(regex, has("whole-word"))
}

/// One thread's totals, and the hits of its files that come first by path.
#[derive(Default)]
struct Tally {
    lines: u64,
    files: u64,
    kept: BTreeMap<RepoPath, Vec<Hit>>,
    kept_hits: usize,
}

impl Tally {
    fn could_keep(&self, path: &RepoPath, limit: usize) -> bool {
        self.kept_hits < limit || self.kept.last_key_value().is_some_and(|(last, _)| path < last)
    }

    fn keep(&mut self, path: &RepoPath, hits: Vec<Hit>, limit: usize) {
        if hits.is_empty() {
            return;
        }
        self.kept_hits += hits.len();
        self.kept.insert(path.clone(), hits);
        while let Some(last) = self.kept.last_entry()
            && self.kept_hits - last.get().len() >= limit
        {
            self.kept_hits -= last.remove().len();
        }
    }
}
