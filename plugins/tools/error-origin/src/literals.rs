//! Reads string literals as the fixed words between their placeholders, joining those that the
//! source splits across lines or adds together.

use sleuth_code_graph::Language;
use sleuth_sdk::types::Span;
use sleuth_text::scan::{after_brackets, first_word};
use sleuth_text::words::is_identifier_letter;

use crate::message::words_of;

/// Stands in a literal's text for a value that is filled in.
const VALUE: char = '\0';

pub struct Template {
    pub span: Span,
    /// The runs of words between the values.
    pub pieces: Vec<Vec<String>>,
    pub ends_in_a_value: bool,
}

/// The strings that touch line `wanted` of `text`, whose first line is `first_line`.
///
/// An excerpt may open inside a string, so it is read from each line above in turn.
pub fn templates(
    text: &str,
    first_line: u32,
    wanted: u32,
    language: Option<Language>,
) -> Vec<Template> {
    let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let mut found = Vec::new();
    for (line, start) in (first_line..=wanted).zip(starts) {
        found.extend(
            read(&text[start..], line, language)
                .into_iter()
                .filter(|template| template.span.contains(wanted)),
        );
    }
    // A part of a string fits wherever the whole does, so only the whole may stand.
    let earliest = |end: u32| {
        found
            .iter()
            .filter(|template| template.span.end_line == end)
            .map(|template| template.span.start_line)
            .min()
    };
    let whole: Vec<_> = found
        .iter()
        .map(|template| Some(template.span.start_line) == earliest(template.span.end_line))
        .collect();
    found
        .into_iter()
        .zip(whole)
        .filter_map(|(template, is_whole)| is_whole.then_some(template))
        .collect()
}

fn read(text: &str, first_line: u32, language: Option<Language>) -> Vec<Template> {
    let line_at =
        |rest: &str| first_line + text[..text.len() - rest.len()].matches('\n').count() as u32;
    let is_quote = |letter: char| {
        letter == '"' || letter == '`' || (letter == '\'' && language != Some(Language::Rust))
    };
    let mut strings: Vec<(Span, String)> = Vec::new();
    let (mut rest, mut after_last) = (text, text);
    while let Some(at) = rest.find(is_quote) {
        let Some((content, after)) = literal(&rest[at..], language) else {
            rest = &rest[at + 1..];
            continue;
        };
        let gap = &after_last[..after_last.len() - rest[at..].len()];
        let span = Span { start_line: line_at(&rest[at..]), end_line: line_at(after) };
        match (strings.last_mut(), joint(gap)) {
            (Some((whole, so_far)), Some(joint)) => {
                whole.end_line = span.end_line;
                so_far.extend(joint.into_iter().chain(content.chars()));
            }
            _ => strings.push((span, content.to_owned())),
        }
        (rest, after_last) = (after, after);
    }
    strings
        .into_iter()
        .map(|(span, content)| {
            let plain = with_values_marked(&content);
            let ends_in_a_value = plain.trim_end_matches(['.', '\'', '`', ' ']).ends_with(VALUE);
            Template { span, pieces: pieces(&plain), ends_in_a_value }
        })
        .collect()
}

/// The content of the literal with which `text` opens, and what follows it.
fn literal(text: &str, language: Option<Language>) -> Option<(&str, &str)> {
    let is_triple = text.starts_with("\"\"\"") || text.starts_with("'''");
    let (quote, body) = text.split_at(if is_triple { 3 } else { 1 });
    let spans_lines = is_triple || quote == "`" || language == Some(Language::Rust);
    let mut is_escaped = false;
    for (at, letter) in body.char_indices() {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '\n' if !spans_lines => return None,
            _ if body[at..].starts_with(quote) => {
                return Some((&body[..at], &body[at + quote.len()..]));
            }
            _ => {}
        }
    }
    None
}

/// If the code between two literals joins them, whether it puts a value between them.
fn joint(gap: &str) -> Option<Option<char>> {
    let gap = gap
        .trim_end_matches(['f', 'r', 'b', 'u', '$'])
        .trim_matches(|letter: char| letter.is_whitespace() || letter == '\\');
    if matches!(gap, "" | "+" | "." | "<<") {
        return Some(None);
    }
    let is_sum =
        ["+", ". ", "<<"].iter().any(|sign| gap.starts_with(sign) && gap.ends_with(sign.trim()));
    // C spells some conversions with a macro between two literals, as in `"%" PRIu64 " ms"`.
    let is_macro = gap.starts_with(char::is_uppercase) && first_word(gap) == gap;
    (is_macro || (is_sum && !gap.contains(';'))).then_some(Some(VALUE))
}

fn with_values_marked(content: &str) -> String {
    let mut plain = String::new();
    let mut rest = content;
    while let Some(letter) = rest.chars().next() {
        let after = &rest[letter.len_utf8()..];
        let (written, next) = match letter {
            '\\' if after.starts_with('(')
                && let Some(next) = after_brackets(after) =>
            {
                (VALUE, next)
            }
            '\\' => (' ', after.strip_prefix(['n', 't', 'r']).unwrap_or(after)),
            '{' if after.starts_with('{') => (' ', &after[1..]),
            '{' => after_brackets(rest).map_or((' ', after), |next| (VALUE, next)),
            '%' if after.starts_with('%') => (' ', &after[1..]),
            '%' => after_conversion(after).map_or((' ', after), |next| (VALUE, next)),
            '$' if after.starts_with(char::is_alphabetic) => {
                (VALUE, after.trim_start_matches(is_identifier_letter))
            }
            _ => (letter, after),
        };
        plain.push(written);
        rest = next;
    }
    plain
}

fn pieces(plain: &str) -> Vec<Vec<String>> {
    let parts: Vec<_> = plain.split(VALUE).collect();
    let piece = |(index, part): (usize, &&str)| {
        // Letters that touch a value, as in `file{s}`, print as part of another word.
        let part = if index > 0 { part.trim_start_matches(char::is_alphanumeric) } else { part };
        words_of(if index + 1 < parts.len() {
            part.trim_end_matches(char::is_alphanumeric)
        } else {
            part
        })
    };
    parts.iter().enumerate().map(piece).filter(|words| !words.is_empty()).collect()
}

/// What follows a `printf` conversion, given what follows its `%`.
fn after_conversion(text: &str) -> Option<&str> {
    let text = if text.starts_with('(') { after_brackets(text)? } else { text };
    let text = text
        .trim_start_matches(|letter: char| letter.is_ascii_digit() || "-+#.*$".contains(letter));
    text.trim_start_matches(['l', 'z', 'h'])
        .strip_prefix(|letter: char| letter.is_ascii_alphabetic() || letter == '@')
}
