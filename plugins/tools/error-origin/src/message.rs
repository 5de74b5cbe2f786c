//! A pasted message as a list of words, since quotes, spaces and line breaks get mangled.

use std::collections::BTreeSet;

use sleuth_text::scan::{escaped, has_word};

const MOST_WORDS: usize = 150;
/// Fewer letters than this are a common phrase, not a fingerprint.
const FEWEST_LETTERS: usize = 9;

pub struct Message {
    words: Vec<String>,
    /// For each word, whether it stands outside quotes, paths, numbers and labels such as
    /// `ValueError:`.
    is_prose: Vec<bool>,
    /// For each word, whether it is part of a path or of a dotted name.
    is_in_a_path: Vec<bool>,
}

pub fn words_of(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn letters(words: &[String]) -> usize {
    words.iter().map(String::len).sum()
}

impl Message {
    pub fn new(text: &str) -> Self {
        let (mut words, mut is_prose, mut is_in_a_path) = (Vec::new(), Vec::new(), Vec::new());
        for token in text.split_whitespace() {
            let bare = token.trim_end_matches(['.', ',', ';', '!', '?']);
            let is_word = bare.chars().all(char::is_alphabetic)
                && !bare.chars().skip(1).any(char::is_uppercase);
            words.extend(words_of(token));
            is_prose.resize(words.len(), is_word);
            is_in_a_path.resize(words.len(), bare.contains(['/', '\\', '.']));
        }
        // What was raised last is printed last.
        let first = words.len().saturating_sub(MOST_WORDS);
        Self {
            words: words.split_off(first),
            is_prose: is_prose.split_off(first),
            is_in_a_path: is_in_a_path.split_off(first),
        }
    }

    /// Matches a line with two or three of the words in a row: some such run is free of values.
    pub fn pattern(&self) -> Option<String> {
        let pairs = self.words.windows(2).filter(|run| letters(run) >= FEWEST_LETTERS);
        let triples = self
            .words
            .windows(3)
            .filter(|run| run.windows(2).all(|pair| letters(pair) < FEWEST_LETTERS));
        let joined = |run: &[String]| {
            run.iter().map(|word| escaped(word)).collect::<Vec<_>>().join("[ -/:-@\\[-`]{1,4}")
        };
        let runs: BTreeSet<_> = pairs.chain(triples).map(joined).collect();
        (!runs.is_empty()).then(|| Vec::from_iter(runs).join("|"))
    }

    /// How many letters a line shares with the message, in pairs of words.
    pub fn overlap(&self, line: &str) -> usize {
        words_of(line).windows(2).filter(|pair| self.position(pair, 0).is_some()).map(letters).sum()
    }

    /// How many letters the fixed pieces of a format string account for, if it can be the source.
    pub fn explained_by(&self, pieces: &[Vec<String>], ends_in_a_value: bool) -> Option<usize> {
        let mut is_only_a_path = true;
        let (mut at, mut found, mut missing) = (0, 0, 0);
        for piece in pieces {
            // The paste may start or end in the middle of a piece.
            let cut_short = || {
                (2..piece.len())
                    .rev()
                    .find(|&kept| self.words[at..].ends_with(&piece[..kept]))
                    .map(|kept| &piece[..kept])
            };
            let late_start = || {
                (1..piece.len().saturating_sub(1))
                    .map(|cut| &piece[cut..])
                    .find(|rest| at == 0 && self.words.starts_with(rest))
            };
            let is_inside = at == 0
                && self.words.len() > 3
                && piece.windows(self.words.len()).any(|run| run == self.words);
            if is_inside {
                return Some(letters(&self.words));
            } else if let Some(start) = self.position(piece, at) {
                (at, found) = (start + piece.len(), found + letters(piece));
                is_only_a_path &= self.is_in_a_path[start..at].iter().all(|&is_so| is_so);
            } else if let Some(kept) = late_start() {
                (at, found, is_only_a_path) = (kept.len(), found + letters(kept), false);
            } else if let Some(kept) = cut_short() {
                (at, found, is_only_a_path) = (self.words.len(), found + letters(kept), false);
            } else if at < self.words.len() {
                missing += letters(piece);
            }
        }
        // The rest may be another message, filled in as a value. A longer match may leave more.
        let percent = if found >= 2 * FEWEST_LETTERS { 33 } else { 40 };
        // A last value that follows several words can be as long as it likes.
        let is_open = ends_in_a_value && missing == 0 && pieces.concat().len() > 3;
        let spoken =
            self.words.iter().zip(&self.is_prose).take(if is_open { at } else { MOST_WORDS });
        let prose_letters: usize =
            spoken.filter(|(_, is_prose)| **is_prose).map(|(word, _)| word.len()).sum();
        (found >= FEWEST_LETTERS
            && !is_only_a_path
            && missing * 4 <= found
            && found * 100 >= prose_letters * percent)
            .then_some(found)
    }

    /// Whether some code names the exception that the message opens with.
    pub fn names_class_in(&self, code: &str) -> bool {
        self.words.iter().any(|word| {
            (word.ends_with("Error") || word.ends_with("Exception")) && has_word(code, word)
        })
    }

    fn position(&self, run: &[String], from: usize) -> Option<usize> {
        self.words[from..].windows(run.len()).position(|words| words == run).map(|at| from + at)
    }
}
