//! The lines that match a pattern once their secrets are masked.
//!
//! Masking all the text first would slow every search. Searching first and masking the hits would
//! tell whether a guess at a secret was right. So a wider pattern, which matches the raw text
//! wherever the real one could match the masked text, picks lines. Those are masked, and the real
//! pattern decides.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use grep_matcher::{LineMatchKind, Matcher};
use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use memchr::{memchr, memrchr};

use super::widen::widen;
use crate::capability::secrets::Unmasked;
use crate::capability::{Deadline, Error, Result, text};
use crate::wit::search::Pattern;

const LONGEST_PATTERN: usize = 64 * 1024;
const LARGEST_COMPILED_PATTERN: usize = 10 << 20;
/// A search cannot be interrupted, and a costly pattern takes minutes over one file. So a file is
/// searched in pieces of about this size, with a look at the deadline between them.
const PIECE_BYTES: usize = 16 * 1024;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Case {
    Exact,
    Ignored,
    /// Ignored unless the pattern has a capital.
    Smart,
}

/// Each thread should have its own clone, since scratch space is quickest for one owner.
#[derive(Clone)]
pub(super) struct LineMatcher {
    pub(super) exact: RegexMatcher,
    wider: RegexMatcher,
    /// For whole words. A regular expression finds no word's edge among Chinese characters.
    unspaced: Option<Arc<Unspaced>>,
}

/// The pattern without its word edges, compiled if a line has need of it.
struct Unspaced {
    regex: String,
    case: Case,
    matcher: OnceLock<Option<RegexMatcher>>,
}

impl LineMatcher {
    pub(super) fn new(pattern: &Pattern) -> Result<Self> {
        if pattern.text.len() > LONGEST_PATTERN {
            return Err(Error::too_large(format!(
                "a pattern is at most {LONGEST_PATTERN} bytes long"
            )));
        }
        let (mut regex, mut case, mut is_word) = (pattern.text.clone(), Case::Exact, false);
        for option in &pattern.options {
            match option.as_str() {
                "literal" => regex = regex::escape(&pattern.text),
                "ignore-case" => case = Case::Ignored,
                "smart-case" if case == Case::Ignored => {}
                "smart-case" => case = Case::Smart,
                "whole-word" => is_word = true,
                _ => return Err(Error::invalid(format!("unknown search option `{option}`"))),
            }
        }
        let exact = compile(&regex, case, is_word)?;
        let wider = match widen(&regex, case) {
            // The empty pattern picks every line, should the wider one be past a limit.
            Some((wider, case)) => {
                compile(&wider, case, false).or_else(|_| compile("", case, false))?
            }
            None if is_word => compile(&regex, case, false)?,
            None => exact.clone(),
        };
        let unspaced =
            is_word.then(|| Arc::new(Unspaced { regex, case, matcher: OnceLock::new() }));
        Ok(Self { exact, wider, unspaced })
    }

    /// The offset and masked text of each matching line, without its end. They stop at the deadline.
    pub(super) fn matching_lines<'t>(
        &self,
        mut unmasked: Unmasked<'t>,
        deadline: &Deadline,
    ) -> impl Iterator<Item = (usize, Cow<'t, str>)> {
        let text = unmasked.raw().as_bytes();
        let (mut from, mut piece_end) = (0, 0);
        std::iter::from_fn(move || {
            while from < text.len() {
                if from >= piece_end {
                    deadline.check().ok()?;
                    let least = text.len().min(from + PIECE_BYTES);
                    piece_end =
                        memchr(b'\n', &text[least..]).map_or(text.len(), |end| least + end + 1);
                }
                let Some(LineMatchKind::Confirmed(offset) | LineMatchKind::Candidate(offset)) =
                    self.wider.find_candidate_line(&text[from..piece_end]).ok()?
                else {
                    from = piece_end;
                    continue;
                };
                let at = from + offset;
                let start =
                    memrchr(b'\n', &text[from..at]).map_or(from, |newline| from + newline + 1);
                let end = memchr(b'\n', &text[at..]).map_or(text.len(), |newline| at + newline);
                from = end + 1;
                let end = end - usize::from(end < text.len() && text[start..end].ends_with(b"\r"));
                if start < text.len()
                    && let line = unmasked.masked_line(start..end)
                    && (self.exact.is_match(line.as_bytes()).ok()?
                        || self.unspaced_word(&line).is_some())
                {
                    return Some((start, line));
                }
            }
            None
        })
    }

    /// The offset of the first match in a matching line.
    pub(super) fn column(&self, line: &str) -> usize {
        let found = self.exact.find(line.as_bytes()).ok().flatten().map(|at| at.start());
        found.into_iter().chain(self.unspaced_word(line)).min().unwrap_or(0)
    }

    /// Where a whole word starts in a line of Chinese, Japanese or Korean.
    fn unspaced_word(&self, line: &str) -> Option<usize> {
        let Unspaced { regex, case, matcher } = self.unspaced.as_deref()?;
        if line.is_ascii() || !line.contains(text::is_unspaced) {
            return None;
        }
        let mut word = None;
        let matcher = matcher.get_or_init(|| compile(regex, *case, false).ok()).as_ref()?;
        let Ok(()) = matcher.find_iter(line.as_bytes(), |at| {
            let is_edge = |at| line.is_char_boundary(at) && !text::splits_word(line, at);
            word = (is_edge(at.start()) && is_edge(at.end())).then_some(at.start());
            word.is_none()
        }) else {
            return None;
        };
        word
    }
}

fn compile(regex: &str, case: Case, is_word: bool) -> Result<RegexMatcher> {
    RegexMatcherBuilder::new()
        .multi_line(true)
        .crlf(true)
        .size_limit(LARGEST_COMPILED_PATTERN)
        .dfa_size_limit(LARGEST_COMPILED_PATTERN)
        .case_insensitive(case == Case::Ignored)
        .case_smart(case == Case::Smart)
        .word(is_word)
        .build(regex)
        .map_err(|error| {
            // A syntax error comes as a drawing of the pattern, with the cause on its last line.
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Error::invalid(format!("bad regular expression: {cause}"))
        })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::capability::secrets::Secrets::Hidden;
    use crate::capability::secrets::tests::texts;

    fn matcher(pattern: &str, options: &[&str]) -> LineMatcher {
        let options = options.iter().map(|&option| option.into()).collect();
        LineMatcher::new(&Pattern { text: pattern.into(), options }).unwrap()
    }

    fn found(matcher: &LineMatcher, text: &str) -> Vec<String> {
        let deadline = Deadline::distant();
        let lines = matcher.matching_lines(Unmasked::new(text, Hidden), &deadline);
        lines.map(|(_, line)| line.into_owned()).collect()
    }

    #[test]
    fn no_line_is_lost_or_repeated_between_pieces() {
        let text = "a\n\nbb\r\n".repeat(PIECE_BYTES);
        for pattern in ["^a$", "^$", "b$"] {
            assert_eq!(found(&matcher(pattern, &[]), &text).len(), PIECE_BYTES, "{pattern}");
        }
    }

    #[test]
    fn the_deadline_is_noticed_within_a_file() {
        let (text, cancel) = ("a\n".repeat(PIECE_BYTES * 4), crate::Cancel::default());
        let deadline = Deadline::after(std::time::Duration::from_secs(3600), cancel.clone());
        let matcher = matcher("a", &[]);
        let lines = matcher.matching_lines(Unmasked::new(&text, Hidden), &deadline);
        assert!(lines.inspect(|_| cancel.cancel()).count() < PIECE_BYTES);
    }

    #[test]
    fn a_whole_word_needs_no_spaces_in_chinese_japanese_or_korean() {
        let text = "用户登录检查\n调用checks和check函数\nログインする\n로그인을\ncheckout 页面\n";
        for (word, line, column) in
            [("登录", 0, 6), ("check", 1, 15), ("ログイン", 2, 0), ("로그인", 3, 0)]
        {
            let (matcher, line) = (matcher(word, &["whole-word"]), text.lines().nth(line).unwrap());
            assert_eq!((found(&matcher, text), matcher.column(line)), (vec![line.into()], column));
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn agrees_with_matching_each_line(
            text in "([ab é;]{0,5}\r?\n){0,6}[ab]{0,2}",
            pattern in r"\^?(a|b\+|\.|\\s\*|\[\^a\]|é|;|\\b){0,3}\$?",
        ) {
            let naive = regex::Regex::new(&pattern).unwrap();
            let expected: Vec<_> = text.lines().filter(|line| naive.is_match(line)).collect();
            prop_assert_eq!(found(&matcher(&pattern, &[]), &text), expected);
        }

        /// So a search can tell nothing of a secret but where it is.
        #[test]
        fn agrees_with_masking_everything_first(
            texts in prop::collection::vec(texts(), 8),
            pattern in r"\^?(ghp_|u:|@|f|Q|é|\\\*|\.|\[\^f\]|\\b|\\B|\||\(\?:\\\*\+\)\?|\.\{2\}){1,4}\$?",
            options in prop::sample::subsequence(&["ignore-case", "smart-case", "whole-word"], 0..3),
        ) {
            let text = texts.join("\n");
            let (matcher, masked) = (matcher(&pattern, &options), Hidden.mask(&text));
            let is_match = |line: &&str| matcher.exact.is_match(line.as_bytes()).unwrap();
            prop_assert_eq!(found(&matcher, &text), Vec::from_iter(masked.lines().filter(is_match)));
        }
    }
}
