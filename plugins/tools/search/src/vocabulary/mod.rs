//! What is known of a word before any repository is read: how freely code may put another word in
//! its place, and which words those are.

use std::collections::BTreeSet;

use sleuth_text::forms;

/// How likely code about a word is to use that very word.
#[derive(Clone, Copy, PartialEq)]
pub enum Register {
    /// People say it and code seldom does, so its absence means little.
    Everyday,
    Ordinary,
    /// It names a format, protocol, product or technique, and has no synonym.
    Technical,
}

pub struct Vocabulary {
    everyday: BTreeSet<&'static str>,
    technical: BTreeSet<&'static str>,
}

impl Vocabulary {
    pub fn new() -> Self {
        let words = |list: &'static str| {
            list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
        };
        Self {
            everyday: words(include_str!("everyday.txt")).collect(),
            technical: words(include_str!("technical.txt")).collect(),
        }
    }

    /// `word` is in lower case, and `forms` are its inflections.
    pub fn register(&self, word: &str, forms: &[String]) -> Register {
        let is_in = |list: &BTreeSet<&str>| forms.iter().any(|form| list.contains(form.as_str()));
        if self.technical.contains(word) || is_in(&self.technical) {
            Register::Technical
        } else if is_in(&self.everyday) {
            Register::Everyday
        } else {
            Register::Ordinary
        }
    }
}

/// The words that code may have where a question has `word`.
pub fn synonyms(word: &str) -> Vec<&'static str> {
    let own = forms::inflections(word);
    let is_own = |member: &str| own.iter().any(|form| form == member);
    let mut found = Vec::new();
    for line in include_str!("synonyms.txt").lines().filter(|it| !it.starts_with('#')) {
        let (asked, written) = line.split_once(" > ").unwrap_or((line, line));
        if asked.split(' ').any(is_own) {
            for other in written.split(' ') {
                if !is_own(other) && !found.contains(&other) {
                    found.push(other);
                }
            }
        }
    }
    found
}
