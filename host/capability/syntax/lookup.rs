//! Finds the files that define, refer to or import some names. A scan for the words says which
//! files are worth parsing.

use std::collections::HashSet;

use aho_corasick::{AhoCorasick, Input};

use super::file::component_name;
use super::language::Language;
use super::names::is_in_word;
use super::prepare::Preparation;
use super::{MOST_PATHS, Syntax};
use crate::capability::files::Filter;
use crate::capability::files::index::{Clue, Mark};
use crate::capability::secrets::Unmasked;
use crate::capability::{Error, Result};
use crate::wit::syntax::{FileFacts, Imported, Page, Request};
use crate::wit::types::Scope;

const MOST_NAMES: usize = 4096;
/// How much of a line, on each side of a name, is looked at.
const CONTEXT_BYTES: usize = 200;
/// A name after one of these is used, though `return name(…)` has the shape of a declaration.
const EXPRESSION_KEYWORDS: [&str; 6] = ["await", "else", "new", "return", "throw", "yield"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sought {
    Definitions,
    References,
    Importers,
}

impl Syntax<'_> {
    pub(crate) fn look_up(
        &self,
        sought: Sought,
        names: &[String],
        scope: &Scope,
        limit: u32,
    ) -> Result<Page> {
        let mut paths = if names.is_empty() {
            Vec::new()
        } else {
            self.files_with(names, scope, sought, None)?
        };
        let remaining = paths.split_off(paths.len().min(limit as usize).min(MOST_PATHS));
        let mut request = Request { parts: vec!["imports".to_owned()], names: names.to_vec() };
        if sought == Sought::References {
            request.parts.push("references".to_owned());
        }
        let names: HashSet<_> = names.iter().map(String::as_str).collect();
        let is_named = |import: &Imported| {
            let written = [Some(&import.module), import.name.as_ref(), import.alias.as_ref()];
            written.into_iter().flatten().any(|text| names.iter().any(|name| has_word(text, name)))
        };
        // A file that could not be parsed stays, so that the caller knows of it.
        let answers = |FileFacts { outline, .. }: &FileFacts| match sought {
            _ if outline.language.is_none() => true,
            Sought::Definitions => outline.definitions.iter().any(|it| names.contains(&*it.name)),
            _ => !outline.references.is_empty() || outline.imports.iter().any(is_named),
        };
        let mut files = self.facts(&paths, &request, u32::MAX)?;
        files.retain(answers);
        Ok(Page { files, remaining })
    }

    /// The source files that may have what is sought of one of `names`, sorted. With no names, all.
    pub(super) fn files_with(
        &self,
        names: &[String],
        scope: &Scope,
        sought: Sought,
        only: Option<&str>,
    ) -> Result<Vec<String>> {
        if names.len() > MOST_NAMES {
            return Err(Error::too_large(format!("one call seeks at most {MOST_NAMES} names")));
        }
        if names.iter().any(String::is_empty) {
            return Err(Error::invalid("a name is empty"));
        }
        let words = AhoCorasick::new(names).map_err(Error::too_large)?;
        let filter = Filter::new(self.tree, scope)?;
        let clue = match names {
            [] => Clue::NONE,
            _ => Clue::Any(vec![Clue::of_words(names), Clue::Marked(Mark::EmbedsCode)]),
        };
        let found =
            self.tree.scan(&filter, &clue, self.deadline, Vec::new, |found, path, unread| {
                if !self.languages.may_parse(path) {
                    return;
                }
                let (mut language, mut is_first, mut has_it) = (None, true, false);
                unread.for_each_unmasked_piece(|piece, _| {
                    let masked = || self.tree.secrets().mask(piece.raw());
                    if std::mem::take(&mut is_first) {
                        let of_file = || self.languages.of_file(path, &masked());
                        language = match only {
                            Some(name) => of_file().filter(|it| it.manifest.name == name),
                            None => self.languages.of_path(path).or_else(of_file),
                        };
                    }
                    let (Some(language), false) = (language, has_it) else { return };
                    let holds = |code: &str| holds(language, code, &words, sought);
                    has_it = match language.manifest.prepare {
                        _ if names.is_empty() => true,
                        Some(prepare) if prepare.embeds_code() => holds(&prepare.code(&masked())),
                        _ => any_line_with(piece, &words, holds),
                    };
                });
                let is_component = language
                    .and_then(|it| it.manifest.prepare)
                    .is_some_and(Preparation::is_component);
                if has_it
                    || is_component
                        && sought == Sought::Definitions
                        && names.contains(&component_name(path))
                {
                    found.push(path.to_string());
                }
            })?;
        let mut found = found.concat();
        found.sort_unstable();
        Ok(found)
    }
}

/// Whether `holds` is true of some line with one of the words. Only those lines are masked.
fn any_line_with(
    mut text: Unmasked<'_>,
    words: &AhoCorasick,
    holds: impl Fn(&str) -> bool,
) -> bool {
    let (raw, mut from) = (text.raw(), 0);
    while let Some(word) = words.find(Input::new(raw).range(from..)) {
        let start = raw[..word.start()].rfind('\n').map_or(0, |newline| newline + 1);
        from = raw[word.end()..].find('\n').map_or(raw.len(), |newline| word.end() + newline);
        if holds(&text.masked_line(start..from)) {
            return true;
        }
    }
    false
}

/// Whether one of the words stands in the text, for definitions on a line that may define it.
fn holds(language: &Language, code: &str, words: &AhoCorasick, sought: Sought) -> bool {
    words.find_overlapping_iter(code).any(|word| {
        let (before, after) = (&code[..word.start()], &code[word.end()..]);
        let is_whole = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
        is_whole && (sought != Sought::Definitions || may_define(language, before, after))
    })
}

/// Whether a name may be defined where it has this text on either side.
pub(super) fn may_define(language: &Language, before: &str, after: &str) -> bool {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT_BYTES))..];
    let after = &after[..after.floor_char_boundary(CONTEXT_BYTES)];
    let (before, after) = (before.rsplit('\n').next(), after.split(['\r', '\n']).next());
    let word_before = before.unwrap_or_default().trim_end().rsplit(|it| !is_in_word(it)).next();
    !word_before.is_some_and(|word| EXPRESSION_KEYWORDS.contains(&word))
        && language.may_define(&format!(
            "{}§{}",
            before.unwrap_or_default(),
            after.unwrap_or_default()
        ))
}

fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_in_word) && !text[at + word.len()..].starts_with(is_in_word)
    })
}
