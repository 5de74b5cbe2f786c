//! Small scans of source text, since a guest has no regex engine.

use crate::words::is_identifier_letter;

/// What stands before and after each whole-word occurrence of `word`.
pub fn around<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let sides =
        text.match_indices(word).map(move |(at, _)| (&text[..at], &text[at + word.len()..]));
    sides.filter(|(before, after)| {
        !before.ends_with(is_identifier_letter) && !after.starts_with(is_identifier_letter)
    })
}

pub fn has_word(text: &str, word: &str) -> bool {
    around(text, word).next().is_some()
}

/// The identifier with which the text starts, or nothing.
pub fn first_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(is_identifier_letter).len()]
}

/// The identifier with which the text ends, or nothing.
pub fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_identifier_letter).len()..]
}

/// Whether `word` is one of the words of `list`, which spaces separate.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

/// What follows the bracket that closes the one with which `text` opens.
pub fn after_brackets(text: &str) -> Option<&str> {
    let (open, close) = match text.chars().next()? {
        '(' => ('(', ')'),
        '[' => ('[', ']'),
        '{' => ('{', '}'),
        '<' => ('<', '>'),
        _ => return None,
    };
    let mut depth = 0;
    let end = text.find(|letter| {
        depth += i32::from(letter == open) - i32::from(letter == close);
        depth == 0
    });
    Some(&text[end? + 1..])
}

/// As [`after_brackets`], if `text` opens with one of these brackets.
pub fn after_group<'a>(text: &'a str, openings: &[char]) -> Option<&'a str> {
    if text.starts_with(openings) { after_brackets(text) } else { None }
}

pub fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// A regular expression that matches exactly this text.
pub fn escaped(text: &str) -> String {
    let mut pattern = String::new();
    for letter in text.chars() {
        if r"\.+*?()|[]{}^$".contains(letter) {
            pattern.push('\\');
        }
        pattern.push(letter);
    }
    pattern
}

/// A regular expression that matches any of these texts.
pub fn any_of(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let choices: Vec<_> = texts.into_iter().map(|text| escaped(text.as_ref())).collect();
    format!("(?:{})", choices.join("|"))
}
