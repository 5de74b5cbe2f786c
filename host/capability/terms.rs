//! Finds many terms in one pass over a text, as words within identifiers.
//!
//! A prefilter proposes places from the first four bytes of each form, and a trie confirms them.
//! For a few terms the prefilter is a SIMD substring search. For many, that would stop at nearly
//! every word, so it is a table that is consulted at the start of each word.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::{AhoCorasick, Span, packed};
use unicode_normalization::UnicodeNormalization;

use crate::capability::secrets::Unmasked;
use crate::capability::text::bits_of;
use crate::capability::{Error, Result};
use crate::wit::search::Term;

const MOST_TERMS: usize = 512;
const MOST_FORM_BYTES: usize = 128 * 1024;
const PREFIX_BYTES: usize = 4;
/// Beyond this, the SIMD search has too many false alarms to beat the table.
const MOST_PACKED_PREFIXES: usize = 32;
/// Text is folded a piece at a time, so that the copy stays in the processor's cache.
const PIECE_BYTES: usize = 16 * 1024;
/// Setting this bit lowers the case of a letter. It merges a few other bytes, which is harmless in
/// a prefilter.
const CASE_BIT: u8 = 0x20;

pub(crate) struct TermMatcher {
    /// The root is node 0, which also stands for "no child".
    trie: Vec<Node>,
    packed: Option<packed::Searcher>,
    /// Set at the [`slot`] of each prefix.
    table: Box<[bool; 1 << 16]>,
    /// Each prefix that has a `_` or `-`, with its term. One so early in a match counts only where the
    /// form has it too, since the prefilter proposes no other.
    split_prefixes: BTreeSet<(u32, Vec<u8>)>,
    /// Forms beyond ASCII, and the term of each.
    spelt_out: Option<(AhoCorasick, Vec<u32>)>,
}

#[derive(Clone)]
struct Node {
    children: [u32; 36],
    terms: Vec<u32>,
}

impl Node {
    const EMPTY: Self = Self { children: [0; 36], terms: Vec::new() };
}

impl TermMatcher {
    pub(crate) fn new(terms: &[Term]) -> Result<Self> {
        let forms = || {
            (0..)
                .zip(terms)
                .flat_map(|(index, term)| term.forms.iter().map(move |form| (index, form)))
        };
        if terms.len() > MOST_TERMS
            || forms().map(|(_, form)| form.len() + 1).sum::<usize>() > MOST_FORM_BYTES
        {
            return Err(Error::too_large(format!(
                "one call takes at most {MOST_TERMS} terms, with {MOST_FORM_BYTES} bytes of forms"
            )));
        }
        let mut matcher = Self {
            trie: vec![Node::EMPTY],
            packed: None,
            table: Box::new([false; 1 << 16]),
            split_prefixes: BTreeSet::new(),
            spelt_out: None,
        };
        let mut prefixes = BTreeSet::new();
        for (term, form) in forms().filter(|(_, form)| form.is_ascii()) {
            let form = form.trim_matches(|letter: char| !letter.is_ascii_alphanumeric());
            let joined: Vec<u8> = form.bytes().filter(u8::is_ascii_alphanumeric).collect();
            if joined.len() < 2 {
                continue;
            }
            matcher.insert(&joined, term);
            let (written, joined) = (prefix_of(form.as_bytes()), prefix_of(&joined));
            if written != joined {
                matcher.split_prefixes.insert((term, written.clone()));
            }
            prefixes.extend([written, joined]);
        }
        // A prefix that starts with a shorter one adds nothing.
        let prefixes: Vec<_> = (prefixes.iter())
            .filter(|prefix| !(2..prefix.len()).any(|length| prefixes.contains(&prefix[..length])))
            .collect();
        for prefix in &prefixes {
            matcher.table[slot(first_bytes(prefix), prefix.len())] = true;
        }
        if prefixes.len() <= MOST_PACKED_PREFIXES {
            matcher.packed = packed::Searcher::new(prefixes);
        }
        let in_both_unicode_forms: BTreeSet<(u32, String)> = forms()
            .filter(|(_, form)| !form.is_ascii())
            .flat_map(|(term, form)| {
                [form.clone(), form.nfc().collect(), form.nfd().collect()].map(|it| (term, it))
            })
            .collect();
        let (owners, spellings): (Vec<_>, Vec<_>) = in_both_unicode_forms.into_iter().unzip();
        if !owners.is_empty() {
            matcher.spelt_out =
                Some((AhoCorasick::new(spellings).map_err(Error::too_large)?, owners));
        }
        Ok(matcher)
    }

    /// Calls `found` with each term that occurs and its byte offset, in no fixed order.
    pub(crate) fn find(&self, text: &str, mut found: impl FnMut(u32, usize)) {
        self.find_ranges(text.as_bytes(), |term, range| found(term, range.start));
    }

    /// The same, leaving out whatever occurs in a secret.
    pub(super) fn find_outside_secrets(
        &self,
        mut text: Unmasked<'_>,
        mut found: impl FnMut(u32, usize),
    ) {
        let bytes = text.raw().as_bytes();
        self.find_ranges(bytes, |term, Range { start, end }| {
            // Whether a word ends before a capital depends on the letter after that.
            let looked_at = end + usize::from(bytes.get(end).is_some_and(u8::is_ascii_uppercase));
            if !text.touches_secret(start..looked_at) {
                found(term, start);
            }
        });
    }

    /// Whether two words in a row are one more occurrence of the term than they are apart. With no
    /// `joint`, a change of case parts them.
    pub(crate) fn counts_pair(
        &self,
        term: u32,
        first: &str,
        joint: Option<char>,
        second: &str,
    ) -> bool {
        let (initial, rest) = second.split_at(1);
        let text =
            format!("{first}{}{}{rest}", String::from_iter(joint), initial.to_ascii_uppercase());
        let mut counts = false;
        self.confirm(text.as_bytes(), 0, &mut |found, range| {
            counts |= found == term && range.end == text.len()
        });
        counts
    }

    fn find_ranges(&self, text: &[u8], mut found: impl FnMut(u32, Range<usize>)) {
        match &self.packed {
            Some(searcher) if text.len() > 256 => self.find_by_search(searcher, text, &mut found),
            _ => self.find_by_table(text, &mut found),
        }
        if let Some((automaton, owners)) = &self.spelt_out
            && !text.is_ascii()
        {
            automaton
                .find_overlapping_iter(text)
                .for_each(|at| found(owners[at.pattern()], at.range()));
        }
    }

    fn insert(&mut self, form: &[u8], term: u32) {
        let mut node = 0;
        for letter in form.iter().filter_map(|&byte| letter_index(byte)) {
            if self.trie[node].children[letter] == 0 {
                self.trie[node].children[letter] = self.trie.len() as u32;
                self.trie.push(Node::EMPTY);
            }
            node = self.trie[node].children[letter] as usize;
        }
        if !self.trie[node].terms.contains(&term) {
            self.trie[node].terms.push(term);
        }
    }

    fn find_by_search(
        &self,
        searcher: &packed::Searcher,
        text: &[u8],
        found: &mut impl FnMut(u32, Range<usize>),
    ) {
        let mut folded = Vec::with_capacity(PIECE_BYTES + PREFIX_BYTES);
        for start in (0..text.len()).step_by(PIECE_BYTES) {
            let piece = &text[start..text.len().min(start + PIECE_BYTES + PREFIX_BYTES)];
            folded.clear();
            folded.extend(piece.iter().map(|byte| byte | CASE_BIT));
            let mut from = 0;
            while let Some(at) = searcher.find_in(&folded, Span::from(from..folded.len()))
                && at.start() < PIECE_BYTES
            {
                if is_boundary(text, start + at.start()) {
                    self.confirm(text, start + at.start(), found);
                }
                from = at.start() + 1;
            }
        }
    }

    fn find_by_table(&self, text: &[u8], found: &mut impl FnMut(u32, Range<usize>)) {
        for start in (0..text.len()).step_by(64) {
            let mut starts = word_starts(text, start);
            while starts != 0 {
                let at = start + starts.trailing_zeros() as usize;
                starts &= starts - 1;
                let head = first_bytes(&text[at..]);
                if self.table[slot(head, 4)] | self.table[slot(head, 3)] | self.table[slot(head, 2)]
                {
                    self.confirm(text, at, found);
                }
            }
        }
    }

    /// Reports the terms that start at `start` and end where a word ends.
    fn confirm(&self, text: &[u8], start: usize, found: &mut impl FnMut(u32, Range<usize>)) {
        let (mut node, mut at) = (&self.trie[0], start);
        let (mut reported, mut is_split_early): (&[u32], _) = (&[], false);
        while let Some(letter) = text.get(at).and_then(|&byte| letter_index(byte))
            && node.children[letter] != 0
        {
            node = &self.trie[node.children[letter] as usize];
            at += 1;
            if !node.terms.is_empty() && is_boundary(text, at) {
                let has_prefix =
                    |term| self.split_prefixes.contains(&(term, prefix_of(&text[start..at])));
                node.terms
                    .iter()
                    .filter(|&&term| {
                        !reported.contains(&term) && (!is_split_early || has_prefix(term))
                    })
                    .for_each(|&term| found(term, start..at));
                reported = &node.terms;
            }
            if matches!(text.get(at), Some(b'_' | b'-')) {
                is_split_early |= at - start < PREFIX_BYTES;
                at += 1;
            }
        }
    }
}

fn prefix_of(text: &[u8]) -> Vec<u8> {
    text.iter().take(PREFIX_BYTES).map(|byte| byte | CASE_BIT).collect()
}

fn letter_index(byte: u8) -> Option<usize> {
    char::from(byte).to_digit(36).map(|index| index as usize)
}

/// The first four bytes, folded, with zeros past the end.
fn first_bytes(text: &[u8]) -> u32 {
    let head = text.first_chunk().copied();
    u32::from_le_bytes(
        head.unwrap_or_else(|| std::array::from_fn(|at| text.get(at).copied().unwrap_or(0))),
    ) | u32::from_le_bytes([CASE_BIT; 4])
}

/// Where a prefix, the first `length` bytes of `head`, stands in the table.
fn slot(head: u32, length: usize) -> usize {
    ((head & (u32::MAX >> (32 - 8 * length))).wrapping_mul(0x9E37_79B1) >> 16) as usize
}

/// Whether a word starts with `byte`. It has no branches, so that a loop over it vectorises.
fn starts_word(before: u8, byte: u8, after: u8) -> bool {
    let is_upper = |byte: u8| byte.wrapping_sub(b'A') < 26;
    let is_lower = |byte: u8| byte.wrapping_sub(b'a') < 26;
    let is_digit = |byte: u8| byte.wrapping_sub(b'0') < 10;
    (is_lower(byte) & !is_lower(before) & !is_upper(before))
        | (is_upper(byte) & (!is_upper(before) | is_lower(after)))
        | (is_digit(byte) & !is_digit(before))
}

/// Whether a word may start or end just before `at`.
pub(crate) fn is_boundary(text: &[u8], at: usize) -> bool {
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    !byte(at).is_ascii_alphanumeric()
        || starts_word(byte(at.wrapping_sub(1)), byte(at), byte(at + 1))
}

/// One bit for each of the 64 bytes from `start`, set where a word starts.
fn word_starts(text: &[u8], start: usize) -> u64 {
    let inner = start.checked_sub(1).and_then(|before| text[before..].first_chunk::<66>()).copied();
    let bytes = inner.unwrap_or_else(|| {
        std::array::from_fn(|at| text.get((start + at).wrapping_sub(1)).copied().unwrap_or(0))
    });
    let mut flags = [0; 64];
    for (at, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(starts_word(bytes[at], bytes[at + 1], bytes[at + 2]));
    }
    bits_of(&flags)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts with both prefilters, which must agree.
    fn count(forms: &[&str], text: &str) -> usize {
        let term = Term { forms: forms.iter().map(|&form| form.into()).collect(), weight: 1.0 };
        let mut matcher = TermMatcher::new(&[term]).unwrap();
        let text = format!("{}{text}", " ".repeat(PIECE_BYTES - 2));
        let (mut searched, mut looked_up) = (Vec::new(), Vec::new());
        matcher.find(&text, |_, at| searched.push(at));
        matcher.packed = None;
        matcher.find(&text, |_, at| looked_up.push(at));
        assert_eq!(searched, looked_up);
        searched.len()
    }

    #[test]
    fn forms_match_words_within_identifiers() {
        assert_eq!(count(&["backoff"], "BackOff max_back_off back-off BACKOFF"), 4);
        assert_eq!(count(&["backoff"], "rollbackoffset backoffs back off"), 0);
        assert_eq!(count(&["url", "urls"], "parseURL URLParser URLs curl url2"), 4);
        assert_eq!(count(&["to_json"], "to_json toJSON tojson to_jsonl"), 3);
        assert_eq!(count(&["io"], "io_error IOError radio"), 2);
        assert_eq!(count(&["登录"], "用户登录页面"), 1);
        assert_eq!(count(&["résumé"], "résumé re\u{301}sume\u{301}"), 2);
    }

    #[test]
    fn no_part_of_a_secret_is_counted() {
        use crate::capability::secrets::Secrets::{Hidden, Shown};
        use crate::capability::secrets::tests::{key_lines, random, token};

        let key = key_lines("PRIVATE KEY").join("\n");
        let text = format!("hub = {}\ndb = a://app:hunter2@host\n{key}\nhunter\n", token());
        let guess = format!("ghp_{}", random(1));
        let terms = ["ghp", &guess, "hunter", "zq", "host"]
            .map(|form| Term { forms: vec![form.into()], weight: 1.0 });
        for (secrets, expected) in [(Shown, [1, 1, 2, 1, 1]), (Hidden, [1, 0, 1, 0, 1])] {
            let (matcher, mut counts) = (TermMatcher::new(&terms).unwrap(), [0; 5]);
            let text = Unmasked::new(&text, secrets);
            matcher.find_outside_secrets(text, |term, _| counts[term as usize] += 1);
            assert_eq!(counts, expected);
        }
    }
}
