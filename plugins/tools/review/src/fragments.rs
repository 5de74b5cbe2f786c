//! Parts of names that are put together at run time, such as `visit_` in `"visit_" + kind`.

use std::collections::BTreeSet;

use sleuth_code_graph::Language;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Pattern};
use sleuth_text::words;

/// The lines on which a string is joined to or filled with something, or tokens are pasted.
const JOINING: &str =
    r#"["'`]:?\w+(_["'`]|["'`]\s*[+.]|[{$#%])|(%s|\}|\+\s*["'`])[A-Z_0-9]\w+["'`]|##"#;
const MOST_LINES: u32 = 200_000;

#[derive(Default)]
pub struct Fragments {
    prefixes: BTreeSet<(Language, String)>,
    suffixes: BTreeSet<(Language, String)>,
}

impl Fragments {
    pub fn find() -> Result<Self> {
        let mut fragments = Self::default();
        for hit in
            search::grep(&Pattern::regex(JOINING), &Language::scope(), MOST_LINES, MOST_LINES)?.hits
        {
            let Some(language) = Language::of(&hit.path) else { continue };
            if paths::role(&hit.path) == Role::Source && !language.looks_like_comment(&hit.text) {
                for word in words::identifiers(&hit.text).filter(|word| word.len() > 1) {
                    fragments.note(language, &hit.text, word);
                }
            }
        }
        Ok(fragments)
    }

    pub fn may_be_assembled(&self, name: &str, language: Language) -> bool {
        let has = |parts: &BTreeSet<(Language, String)>, part: &str| {
            parts.contains(&(language, part.to_owned()))
        };
        let opens_a_word =
            |&(at, letter): &(usize, char)| !letter.is_lowercase() || name[..at].ends_with('_');
        name.char_indices()
            .skip(1)
            .filter(opens_a_word)
            .any(|(at, _)| has(&self.prefixes, &name[..at]) || has(&self.suffixes, &name[at..]))
    }

    fn note(&mut self, language: Language, code: &str, word: &str) {
        let (before, after) = sides(code, word);
        let is_quote = |letter: char| matches!(letter, '"' | '\'' | '`');
        if before.ends_with(is_quote) || before.ends_with("\":") {
            let is_joined = after.strip_prefix(is_quote).is_some_and(|rest| {
                word.ends_with('_')
                    || rest.trim_start().starts_with(if language == Language::Php {
                        '.'
                    } else {
                        '+'
                    })
            });
            let is_filled =
                ["{", "%s", "${", "#{", "$"].iter().any(|opening| after.starts_with(opening));
            if (is_joined || is_filled) && word.contains(char::is_alphabetic) {
                self.prefixes.insert((language, word.to_owned()));
            }
        }
        if after.starts_with(is_quote) {
            let suffix = match word.strip_prefix('s') {
                Some(suffix) if before.ends_with('%') => suffix,
                _ if before.ends_with('}')
                    || before
                        .strip_suffix(is_quote)
                        .is_some_and(|rest| rest.trim_end().ends_with('+')) =>
                {
                    word
                }
                _ => "",
            };
            if suffix.len() > 2 && !suffix.starts_with(char::is_lowercase) {
                self.suffixes.insert((language, suffix.to_owned()));
            }
        }
        // C's preprocessor pastes tokens.
        if language == Language::C && after.trim_start().starts_with("##") {
            self.prefixes.insert((language, word.to_owned()));
        } else if language == Language::C && before.trim_end().ends_with("##") {
            self.suffixes.insert((language, word.to_owned()));
        }
    }
}

/// What stands before and after `word`, which is a part of `code`.
fn sides<'a>(code: &'a str, word: &str) -> (&'a str, &'a str) {
    let start = word.as_ptr().addr() - code.as_ptr().addr();
    (&code[..start], &code[start + word.len()..])
}
