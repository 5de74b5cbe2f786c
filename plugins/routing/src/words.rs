//! Splits a question into words, and tells what each is from how it is written.

use std::ops::Range;

use sleuth_paths as paths;
use sleuth_text::question::is_name;
use sleuth_text::scan::{after_brackets, is_among};
use sleuth_text::words;

use crate::holes::Hole;

/// Files that are no source code, by their extension or their whole name.
const OTHER_FILES: &str = "md rst txt json yaml yml toml ini cfg xml html css lock gradle sql \
    README Makefile Dockerfile CHANGELOG CODEOWNERS";
const OPERATORS: [char; 4] = ['+', '*', '^', '%'];

#[derive(Debug, Clone)]
pub struct Word {
    /// Without the quotes and punctuation around it.
    pub text: String,
    /// Where it stands in the question.
    pub span: Range<usize>,
    /// What it can only be, going by its spelling. `None` for a plain word.
    pub shape: Option<Hole>,
    pub is_quoted: bool,
    /// It ended in `'s`.
    pub is_possessive: bool,
    /// The punctuation after it, if that ends a clause.
    pub stop: Option<char>,
}

impl Word {
    /// Whether it is a plain word of this list, which spaces separate.
    pub fn is(&self, list: &str) -> bool {
        self.shape.is_none() && list.split(' ').any(|word| word.eq_ignore_ascii_case(&self.text))
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

/// `question` has plain quotes.
pub fn split(question: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut rest = question.trim_start();
    while !rest.is_empty() {
        let start = question.len() - rest.len();
        let (piece, after) = rest.split_at(piece_length(rest));
        rest = after.trim_start();
        // A git command in backticks is the question itself.
        if piece.starts_with("`git ") {
            rest = &question[start + 1..];
            continue;
        }
        let piece = if piece.matches('`').count() == 1 {
            piece.trim_end_matches(['`', '?', '.', ','])
        } else {
            piece
        };
        let bare = piece.trim_end_matches(['?', '!', '.', ',', ';', ':', '…', '—']);
        let stop = piece[bare.len()..].chars().next_back();
        // "2+2" is a sum, as "2 + 2" is.
        let is_sum =
            bare.len() > 1 && bare.chars().all(|it| it.is_ascii_digit() || OPERATORS.contains(&it));
        if is_sum && let Some(at) = bare.find(OPERATORS) {
            let length = at.max(1);
            words.extend(read(&bare[..length], start));
            rest = &question[start + length..];
            continue;
        }
        if ["->", "→", "=>"].contains(&bare) {
            words.extend(
                read("to", start)
                    .into_iter()
                    .map(|to| Word { span: start..start + bare.len(), ..to }),
            );
            continue;
        }
        let is_dash = ["-", "--", "–"].contains(&bare) && !rest.starts_with(char::is_numeric);
        if bare.is_empty() || is_dash {
            words.last_mut().into_iter().for_each(|last| last.stop = stop.or(Some(',')));
            continue;
        }
        if piece.starts_with('(') {
            words.last_mut().into_iter().for_each(|last| last.stop = last.stop.or(Some(',')));
        }
        let ends_line = after[..after.len() - rest.len()].contains('\n');
        let (first, stop) = (words.len(), stop.or(ends_line.then_some('.')));
        words.extend(read(bare, start));
        words[first..].last_mut().into_iter().for_each(|last| last.stop = stop);
    }
    words
}

/// Up to the next space, unless that lies within quotes or a call's parentheses.
fn piece_length(text: &str) -> usize {
    let until_space = |from: usize| match text[from..].find([' ', '\t', '\n', '—']) {
        Some(at) if text[from + at..].starts_with('—') => from + at + '—'.len_utf8(),
        Some(at) => from + at,
        None => text.len(),
    };
    if let Some(quote) = text.chars().next().filter(|first| "\"'`".contains(*first)) {
        let closes =
            |at: &usize| quote == '`' || !text[at + 1..].starts_with(char::is_alphanumeric);
        if let Some(end) = text.match_indices(quote).map(|found| found.0).skip(1).find(closes) {
            return until_space(end);
        }
    }
    let open = text[..until_space(0)].find('(').filter(|&at| at > 0);
    let after = open.and_then(|open| after_brackets(&text[open..]));
    until_space(after.map_or(0, |after| text.len() - after.len()))
}

/// One word, or the two of a contraction.
fn read(piece: &str, start: usize) -> Vec<Word> {
    let span = start..start + piece.len();
    let word = |text: &str, shape, is_quoted, is_possessive| Word {
        text: text.to_owned(),
        span: span.clone(),
        shape,
        is_quoted,
        is_possessive,
        stop: None,
    };
    let piece = piece.trim_start_matches('(');
    let piece = if piece.contains('(') { piece } else { piece.trim_end_matches(')') };
    let piece = piece.strip_prefix("**").and_then(|it| it.strip_suffix("**")).unwrap_or(piece);
    if let Some((first, second)) = contraction(piece) {
        return vec![word(first, None, false, false), word(second, None, false, false)];
    }
    let (piece, is_possessive) = piece.strip_suffix("'s").map_or((piece, false), |it| (it, true));
    let unquoted = ['"', '\'', '`'].iter().find_map(|&it| piece.strip_prefix(it)?.strip_suffix(it));
    let (text, shape) = shaped(unquoted.unwrap_or(piece));
    let shape = match shape {
        None if unquoted.is_some() && is_name(&text) => Some(Hole::Symbol),
        None if unquoted.is_some() => Some(Hole::Text),
        shape => shape,
    };
    if text.is_empty() {
        Vec::new()
    } else {
        vec![word(&text, shape, unquoted.is_some(), is_possessive)]
    }
}

/// `what's` is `what` and `is`.
pub fn contraction(word: &str) -> Option<(&str, &'static str)> {
    let (first, ending) = word.split_once('\'')?;
    let is_pronoun =
        is_among(&first.to_lowercase(), "what who where when why how it that there here");
    Some(match &*ending.to_lowercase() {
        "t" if first.eq_ignore_ascii_case("can") || first.eq_ignore_ascii_case("won") => {
            ("can", "not")
        }
        "t" => (first.strip_suffix(['n', 'N'])?, "not"),
        "s" if is_pronoun => (first, "is"),
        "m" | "re" => (first, "are"),
        "ve" => (first, "have"),
        "d" | "ll" => (first, "would"),
        _ => return None,
    })
}

/// The text, less any marks that only show it to be a function, and its shape.
fn shaped(text: &str) -> (String, Option<Hole>) {
    if let Some((hole, _)) = Hole::in_braces(text) {
        return (text.to_owned(), Some(hole));
    }
    let called = text.split_once('(').filter(|(_, rest)| rest.ends_with(')')).map(|call| call.0);
    let with_arity = text
        .rsplit_once('/')
        .filter(|(name, arity)| name.contains(['.', '_']) && arity.parse::<u8>().is_ok());
    let name = called.or(with_arity.map(|parts| parts.0)).unwrap_or(text).replace("->", ".");
    let is_marked = name.len() < text.len();
    if is_marked && is_name(&name) {
        return (name, Some(Hole::Symbol));
    }
    let file = text.split(':').next().unwrap_or(text);
    let is_file = paths::language(file).is_some() && file.contains('.')
        || is_among(paths::extension(file), OTHER_FILES) && file.contains('.')
        || is_among(file, OTHER_FILES) && file.starts_with(char::is_uppercase);
    let is_prose = is_among(&text.to_lowercase(), "e.g i.e and/or i/o w/o ci/cd");
    let shape = if text.contains(char::is_whitespace) || text.starts_with("--") {
        Some(Hole::Text)
    } else if text.trim_start_matches('#').parse::<u32>().is_ok() {
        Some(Hole::Number)
    } else if is_revision(text) {
        Some(Hole::Revision)
    } else if is_prose || !text.contains(char::is_alphabetic) {
        None
    } else if text.contains("://") {
        Some(Hole::Text)
    } else if is_file || text.contains(['/', '*']) || text.starts_with('.') {
        Some(Hole::Path)
    } else if is_name(text) && (words::looks_like_code(text) || text.contains(['.', ':', '#', '$']))
    {
        Some(Hole::Symbol)
    } else {
        None
    };
    (text.to_owned(), shape)
}

/// A version, a commit's id, or the like of `HEAD~2`.
fn is_revision(text: &str) -> bool {
    let number = text.strip_prefix('v').unwrap_or(text);
    let is_version = number.starts_with(|first: char| first.is_ascii_digit())
        && (number.len() < text.len() || number.contains('.'))
        && text.parse::<std::net::Ipv4Addr>().is_err()
        && number.split(['.', '-']).next().is_some_and(|major| major.parse::<u32>().is_ok());
    let is_id = text.len() >= 7
        && text.bytes().all(|byte| byte.is_ascii_hexdigit())
        && text.bytes().any(|byte| byte.is_ascii_digit());
    is_version || is_id || text.starts_with("HEAD~") || text.starts_with("HEAD^")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shapes(question: &str) -> String {
        let show = |word: Word| match word.shape {
            Some(shape) => format!("{shape:?}<{}>", word.text),
            None => word.text,
        };
        split(question).into_iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn markup_is_not_part_of_a_name() {
        for written in ["`save()`", "save()?", "'save'", "save(a, b),", "**`save`**", "`save`'s"] {
            assert_eq!(shapes(written), "Symbol<save>", "{written}");
        }
    }

    #[test]
    fn spelling_shows_what_a_word_is() {
        assert_eq!(
            shapes("what's Db::open in a/b.rs:3 (since v2.0) — #12 \"no such file\" isn't"),
            "what is Symbol<Db::open> in Path<a/b.rs:3> since Revision<v2.0> Number<#12> Text<no such file> is not"
        );
    }
}
