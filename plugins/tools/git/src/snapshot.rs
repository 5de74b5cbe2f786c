//! A file as it was in some commit, with its definitions, and how alike two definitions are.

use sleuth_sdk::syntax::{self, Definition, Request};
use sleuth_sdk::{files, git};
use sleuth_text::words::identifiers;

use crate::answer::Outcome;

/// The host parses nothing larger.
pub const LARGEST_FILE: u32 = 2 << 20;
const MOST_DEFINITIONS: u32 = 20_000;

#[derive(Default)]
pub struct Snapshot {
    pub path: String,
    text: String,
    pub definitions: Vec<Definition>,
}

/// The pairs of adjacent words in a definition, sorted. Its own name and its layout are left out.
pub struct WordPairs<'a>(Vec<[&'a str; 2]>);

impl Snapshot {
    /// With no revision, the file on disk. A file that is not there defines nothing.
    pub fn read(path: &str, revision: Option<&str>) -> Outcome<Self> {
        let text = match revision {
            Some(revision) => {
                git::texts(&[path.to_owned()], revision, LARGEST_FILE)?.pop().flatten()
            }
            None => files::read(path, None, LARGEST_FILE).ok().map(|file| file.text),
        };
        Self::parse(path, text.unwrap_or_default())
    }

    pub fn parse(path: &str, text: String) -> Outcome<Self> {
        let facts = syntax::facts_of_text(path, &text, &Request::definitions(), MOST_DEFINITIONS)?;
        Ok(Self { path: path.to_owned(), text, definitions: facts.outline.definitions })
    }

    pub fn line(&self, number: u32) -> &str {
        self.text.lines().nth(number.saturating_sub(1) as usize).unwrap_or_default()
    }

    pub fn lines_of(&self, definition: &Definition) -> impl Iterator<Item = &str> + use<'_> {
        let span = definition.span;
        self.text.lines().skip(span.start_line as usize - 1).take(span.lines() as usize)
    }

    /// The definitions with the name and container of `definition`, which may be another file's.
    pub fn namesakes<'a>(
        &'a self,
        definition: &'a Definition,
    ) -> impl Iterator<Item = &'a Definition> {
        let is_namesake =
            |it: &&Definition| it.name == definition.name && it.container == definition.container;
        self.definitions.iter().filter(is_namesake)
    }

    pub fn word_pairs(&self, definition: &Definition) -> WordPairs<'_> {
        WordPairs::of(self.lines_of(definition), &definition.name)
    }
}

impl<'a> WordPairs<'a> {
    fn of(lines: impl Iterator<Item = &'a str>, name: &str) -> Self {
        let is_code = |line: &&str| {
            !["//", "/*", "* ", "# "].iter().any(|opening| line.trim_start().starts_with(opening))
        };
        let words: Vec<_> =
            lines.filter(is_code).flat_map(identifiers).filter(|word| *word != name).collect();
        let mut pairs: Vec<_> = words.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        pairs.sort_unstable();
        pairs.dedup();
        Self(pairs)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Dice's coefficient: 1 if both have the same pairs, and 0 if they share none.
    pub fn similarity(&self, other: &WordPairs<'_>) -> f64 {
        let shared = self.0.iter().filter(|pair| other.0.binary_search(pair).is_ok()).count();
        match self.len() + other.len() {
            0 => 1.0,
            total => 2.0 * shared as f64 / total as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similarity_leaves_out_the_name_the_layout_and_comments() {
        let pairs = |text: &'static str, name| WordPairs::of(text.lines(), name);
        let old = pairs("def fee(weight):\n    return rate(weight, zone)", "fee");
        let new = pairs(
            "def postage(\n  weight):\n  # By zone.\n  return rate(\nweight, zone)",
            "postage",
        );
        assert_eq!(old.similarity(&new), 1.0);
        assert_eq!(old.similarity(&pairs("def fee(size):\n    pass", "fee")), 0.0);
    }
}
