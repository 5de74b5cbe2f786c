//! Lines that match a pattern, with their true total however few are returned.

use std::collections::BTreeMap;
use std::ops::Range;

use grep_matcher::{LineMatchKind, Matcher};
use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use memchr::{memchr, memrchr};

use crate::capability::files::{Filter, RepoPath, Tree};
use crate::capability::{Deadline, Error, Result, text};
use crate::wit::search::{Hit, Hits, Pattern};
use crate::wit::types::Scope;

const LONGEST_PATTERN: usize = 64 * 1024;
const LARGEST_COMPILED_PATTERN: usize = 10 << 20;
const MOST_HITS: u32 = 100_000;
/// A search cannot be interrupted, and a costly pattern takes minutes over one file. So a file is
/// searched in pieces of about this size, with a look at the deadline between them.
const PIECE_BYTES: usize = 16 * 1024;

pub(crate) fn grep(
    tree: &Tree,
    pattern: &Pattern,
    scope: &Scope,
    per_file: u32,
    limit: u32,
    deadline: &Deadline,
) -> Result<Hits> {
    let matcher = compile(pattern)?;
    let limit = limit.min(MOST_HITS) as usize;
    let per_file = limit.min(per_file as usize);
    // Each thread has its own copy of the matcher, whose scratch space is quickest for one owner.
    let new_state = || (matcher.clone(), Tally::default());
    let states = tree.scan(
        &Filter::new(tree, scope)?,
        deadline,
        new_state,
        |(matcher, tally), path, file| {
            let wanted = if tally.could_keep(path, limit) { per_file } else { 0 };
            let (mut hits, mut count) = (Vec::new(), 0);
            let mut line = 1;
            file.for_each_piece(|text, has_more| {
                let mut counted_to = 0;
                for range in matching_lines(matcher, text.as_bytes(), deadline) {
                    count += 1;
                    if hits.len() < wanted {
                        line += text::count_newlines(&text.as_bytes()[counted_to..range.start]);
                        counted_to = range.start;
                        let found = &text[range];
                        let column = matcher
                            .find(found.as_bytes())
                            .ok()
                            .flatten()
                            .map_or(0, |at| at.start());
                        let text = text::clip_line(found, column).into_owned();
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

pub(super) fn compile(pattern: &Pattern) -> Result<RegexMatcher> {
    if pattern.text.len() > LONGEST_PATTERN {
        return Err(Error::too_large(format!("a pattern is at most {LONGEST_PATTERN} bytes long")));
    }
    let mut builder = RegexMatcherBuilder::new();
    builder
        .multi_line(true)
        .crlf(true)
        .size_limit(LARGEST_COMPILED_PATTERN)
        .dfa_size_limit(LARGEST_COMPILED_PATTERN);
    for option in &pattern.options {
        match option.as_str() {
            "literal" => builder.fixed_strings(true),
            "ignore-case" => builder.case_insensitive(true),
            "smart-case" => builder.case_smart(true),
            "whole-word" => builder.word(true),
            _ => return Err(Error::invalid(format!("unknown search option `{option}`"))),
        };
    }
    builder.build(&pattern.text).map_err(|error| {
        // A syntax error comes as a drawing of the pattern, with the cause on its last line.
        let error = error.to_string();
        let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
        Error::invalid(format!("bad regular expression: {cause}"))
    })
}

/// The matching lines of `text`, without their line ends. They stop at the deadline.
pub(super) fn matching_lines<'a>(
    matcher: &'a RegexMatcher,
    text: &'a [u8],
    deadline: &'a Deadline,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let (mut from, mut piece_end) = (0, 0);
    std::iter::from_fn(move || {
        while from < text.len() {
            if from >= piece_end {
                deadline.check().ok()?;
                let least = text.len().min(from + PIECE_BYTES);
                piece_end = memchr(b'\n', &text[least..]).map_or(text.len(), |end| least + end + 1);
            }
            let Some(LineMatchKind::Confirmed(offset) | LineMatchKind::Candidate(offset)) =
                matcher.find_candidate_line(&text[from..piece_end]).ok()?
            else {
                from = piece_end;
                continue;
            };
            let at = from + offset;
            let start = memrchr(b'\n', &text[from..at]).map_or(from, |newline| from + newline + 1);
            let end = memchr(b'\n', &text[at..]).map_or(text.len(), |newline| at + newline);
            from = end + 1;
            let line =
                start..end - usize::from(end < text.len() && text[start..end].ends_with(b"\r"));
            if start < text.len() && matcher.is_match(&text[line.clone()]).ok()? {
                return Some(line);
            }
        }
        None
    })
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn no_line_is_lost_or_repeated_between_pieces() {
        let text = "a\n\nbb\r\n".repeat(PIECE_BYTES);
        for pattern in ["^a$", "^$", "b$"] {
            let matcher = compile(&Pattern { text: pattern.into(), options: vec![] }).unwrap();
            let found = matching_lines(&matcher, text.as_bytes(), &Deadline::distant()).count();
            assert_eq!(found, PIECE_BYTES, "{pattern}");
        }
    }

    #[test]
    fn the_deadline_is_noticed_within_a_file() {
        let (text, cancel) = ("a\n".repeat(PIECE_BYTES * 4), crate::Cancel::default());
        let matcher = compile(&Pattern { text: "a".into(), options: vec![] }).unwrap();
        let deadline = Deadline::after(std::time::Duration::from_secs(3600), cancel.clone());
        let lines = matching_lines(&matcher, text.as_bytes(), &deadline);
        assert!(lines.inspect(|_| cancel.cancel()).count() < PIECE_BYTES);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn agrees_with_matching_each_line(
            text in "([ab é;]{0,5}\r?\n){0,6}[ab]{0,2}",
            pattern in r"\^?(a|b\+|\.|\\s\*|\[\^a\]|é|;|\\b){0,3}\$?",
        ) {
            let matcher = compile(&Pattern { text: pattern.clone(), options: vec![] }).unwrap();
            let found: Vec<_> = matching_lines(&matcher, text.as_bytes(), &Deadline::distant()).map(|line| &text[line]).collect();
            let naive = regex::Regex::new(&pattern).unwrap();
            let expected: Vec<_> = text.lines().filter(|line| naive.is_match(line)).collect();
            prop_assert_eq!(found, expected);
        }
    }
}
