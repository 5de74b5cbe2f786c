//! Gives each word a number, and the same class to words that mean the same in a question.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::spelling::is_typo;

/// Identifies a spelling or a class.
pub type Id = u16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// Politeness and articles, which are dropped.
    Ignored,
    /// It holds the sentence together.
    Grammar,
    /// It could be said of any code, or in any conversation.
    General,
    /// It says what is wanted.
    Meaning,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Entry {
    pub spelling: Id,
    pub class: Id,
    pub role: Role,
}

/// The standard hasher resists attack, which costs more time than routing can spare.
#[derive(Default)]
pub struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(5) ^ value).wrapping_mul(0x517c_c1b7_2722_0a95);
    }
}

pub type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

pub struct Vocabulary<'a> {
    spellings: QuickMap<Cow<'a, str>, Entry>,
    /// The classes of the words that carry meaning, by their stems.
    stems: QuickMap<Cow<'a, str>, Id>,
    classes: Id,
}

impl<'a> Vocabulary<'a> {
    pub fn new() -> Self {
        let map = || QuickMap::with_capacity_and_hasher(2000, BuildHasherDefault::default());
        let mut vocabulary = Self { spellings: map(), stems: QuickMap::default(), classes: 0 };
        let mut role = Role::Ignored;
        for line in include_str!("word_classes.txt").lines() {
            match line {
                "[grammar]" => role = Role::Grammar,
                "[general]" => role = Role::General,
                "[meaning]" => role = Role::Meaning,
                _ if line.starts_with(['#', '[']) => {}
                _ => {
                    let class = vocabulary.new_class();
                    for word in line.split_ascii_whitespace() {
                        if role == Role::Meaning {
                            vocabulary.stems.entry(stem(word)).or_insert(class);
                        }
                        vocabulary.insert(word.into(), class, role);
                    }
                }
            }
        }
        vocabulary
    }

    pub fn classes(&self) -> usize {
        usize::from(self.classes) + 1
    }

    /// `word` is in lower case.
    pub fn get(&self, word: &str) -> Option<Entry> {
        self.spellings.get(word).copied().or_else(|| {
            let class = *self.stems.get(&*stem(word))?;
            Some(Entry { spelling: Id::MAX, class, role: Role::Meaning })
        })
    }

    pub fn has_spelling(&self, word: &str) -> bool {
        self.spellings.contains_key(word)
    }

    /// Learns a word of an example.
    pub fn add(&mut self, word: Cow<'a, str>) -> Entry {
        if let Some(&entry) = self.spellings.get(&*word) {
            return entry;
        }
        let stem = stem(&word).into_owned();
        let class = self.stems.get(&*stem).copied().unwrap_or_else(|| self.new_class());
        self.stems.insert(stem.into(), class);
        self.insert(word, class, Role::Meaning)
    }

    /// Known words that `word` could be a slip of the fingers for, one of each class.
    pub fn near(&self, word: &str) -> Vec<&str> {
        let bare = stem(word);
        let is_near = |known: &str| {
            let has_stem = bare.len() > 4 && known.as_bytes()[0] == bare.as_bytes()[0];
            is_typo(word.as_bytes(), known.as_bytes())
                || (has_stem && is_typo(bare.as_bytes(), stem(known).as_bytes()))
        };
        let near = self.spellings.iter().filter(|(known, _)| is_near(known));
        let mut near: Vec<_> = near.map(|(known, entry)| (entry.class, &**known)).collect();
        near.sort_by_key(|&(class, known)| {
            (class, !is_typo(word.as_bytes(), known.as_bytes()), known)
        });
        near.dedup_by_key(|(class, _)| *class);
        near.into_iter().map(|(_, known)| known).collect()
    }

    fn new_class(&mut self) -> Id {
        self.classes = self.classes.saturating_add(1);
        self.classes
    }

    fn insert(&mut self, word: Cow<'a, str>, class: Id, role: Role) -> Entry {
        let spelling = Id::try_from(self.spellings.len()).unwrap_or(Id::MAX);
        *self.spellings.entry(word).or_insert(Entry { spelling, class, role })
    }
}

/// What the inflections of a word share: `tests`, `tested` and `testing` give `test`.
fn stem(word: &str) -> Cow<'_, str> {
    if let Some(start) = word.strip_suffix("ies").or_else(|| word.strip_suffix("ied")) {
        return format!("{start}y").into();
    }
    let word = if word.ends_with("ss") { word } else { word.strip_suffix('s').unwrap_or(word) };
    let bare = ["ing", "ed", "e"].iter().find_map(|ending| word.strip_suffix(ending));
    let bare = bare.filter(|bare| bare.len() >= 2).unwrap_or(word);
    match bare.as_bytes() {
        [_, _, .., a, b] if a == b && a.is_ascii() => bare[..bare.len() - 1].into(),
        _ => bare.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn synonyms_and_inflections_share_a_class() {
        let mut vocabulary = Vocabulary::new();
        vocabulary.add("flags".into());
        let class = |word| vocabulary.get(word).map(|entry| entry.class);
        assert_eq!(class("invoking"), class("calls"));
        assert_eq!(class("dependencies"), class("relied"));
        assert_eq!(class("flagged"), class("flags"));
        assert_ne!(class("using"), class("us"));
        assert_eq!(class("cookie"), None);
    }
}
