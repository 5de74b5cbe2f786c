//! What the text of a declaration says about a variable's type. Outlines leave locals out.

use crate::{Language, Symbol};
use sleuth_heuristics::text::{after_brackets, around, has_word, is_among, last_word};

const LONGEST_SIGNATURE: u32 = 60;
const DECLARING_WORDS: &str = "auto const let mut private protected pub public readonly static var";
const STATEMENT_WORDS: &str =
    "await case delete else goto in is new out ref return sizeof throw yield";

#[derive(Debug, PartialEq)]
pub(super) enum Clue<'a> {
    /// It starts with the type.
    Type(&'a str),
    /// It starts with the value given.
    Value(&'a str),
    /// The name is bound, to who knows what.
    Bound,
}

/// Where a line stands, which decides what `name: x` and `name = x` mean in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Signature,
    Body,
    /// The definition of a field or of a variable outside functions.
    Member,
}

pub(super) fn clue<'a>(
    line: &'a str,
    name: &'a str,
    language: Language,
    context: Context,
) -> Option<Clue<'a>> {
    around(line, name).find_map(|(before, after)| {
        let (mut before, after) =
            (before.trim_end_matches(['$', '@', '#']).trim(), after.trim_start());
        if context == Context::Member && is_among(before, "self. this. $this->") {
            before = "";
        }
        if before.ends_with('.') || before.ends_with("->") || before.ends_with("::") {
            return None;
        }
        let is_declared =
            is_among(last_word(before), DECLARING_WORDS) || before.ends_with("pub(crate)");
        let is_parameter = context == Context::Signature
            && (before.is_empty()
                || before.trim_end_matches([' ', '*']).ends_with(['(', ','])
                || before == "*");
        let opens = before.is_empty() || is_declared || is_parameter;
        let value = after.strip_prefix('=').filter(|rest| !rest.starts_with(['=', '>']));
        let annotation = after
            .trim_start_matches(['?', '!'])
            .strip_prefix(':')
            .filter(|rest| !rest.starts_with([':', '=']));
        match language {
            Language::Python | Language::JavaScript | Language::Rust => {
                let is_key =
                    context == Context::Body && !is_declared && language != Language::Python;
                if let Some(written) = annotation.filter(|_| opens && !is_key) {
                    return Some(Clue::Type(written));
                }
                if let Some(opened) =
                    before.strip_suffix(" as").and_then(|rest| rest.split_once("with "))
                {
                    return Some(Clue::Value(opened.1));
                }
            }
            Language::Go => {
                if let Some((others, value)) =
                    after.split_once(":=").filter(|(others, _)| !others.contains(['(', '.']))
                {
                    let is_first = !before.ends_with(',')
                        && !has_word(value, "range")
                        && !others.contains(';');
                    return Some(if is_first { Clue::Value(value) } else { Clue::Bound });
                }
                if opens
                    && (is_declared || context != Context::Body)
                    && after.starts_with(|letter: char| letter == '*' || letter.is_alphabetic())
                {
                    return Some(Clue::Type(after));
                }
            }
            Language::Ruby => {}
            _ if after.is_empty() || after.starts_with(['=', ',', ';', ')', ':', '{']) => {
                if let Some(written) =
                    type_before(before).filter(|_| !is_declared && !after.starts_with("::"))
                {
                    return Some(Clue::Type(written));
                }
            }
            _ => {}
        }
        let is_looped = is_among(last_word(before), "for lambda")
            || (before.starts_with("for ") && !has_word(before, "in") && has_word(after, "in"));
        match value {
            _ if is_parameter || is_looped => Some(Clue::Bound),
            // With a comma after it, it is an argument passed by keyword.
            Some(value) if opens && !value.ends_with(',') => Some(Clue::Value(value)),
            _ => None,
        }
    })
}

/// The type with which a C-like declaration opens: `Pool` in `final Pool *`.
fn type_before(before: &str) -> Option<&str> {
    if before.ends_with("&&") {
        return None;
    }
    let before = before.trim_end_matches(['*', '&', ' ', '?']);
    let head = if before.ends_with('>') { &before[..before.find('<')?] } else { before };
    let word = last_word(head);
    (word.starts_with(char::is_alphabetic) && !is_among(word, STATEMENT_WORDS))
        .then(|| &before[head.len() - word.len()..])
}

/// The last line of a function's parameters and return type.
pub(super) fn signature_end(function: &Symbol) -> u32 {
    let mut depth = 0;
    let mut lines = function.line..=function.span.end_line.min(function.line + LONGEST_SIGNATURE);
    let end = lines.find(|&number| {
        let line = function.file.line(number);
        depth += line.matches('(').count() as i32 - line.matches(')').count() as i32;
        depth <= 0
    });
    end.unwrap_or(function.line)
}

/// The text that starts with a function's declared return type.
pub(super) fn return_type(function: &Symbol) -> Option<String> {
    let lines: Vec<_> =
        (function.line..=signature_end(function)).map(|line| function.file.line(line)).collect();
    let signature = lines.join(" ");
    let (before, after) =
        around(&signature, &function.name).find(|(_, after)| after.contains('('))?;
    let rest = after_brackets(&after[after.find('(')?..])?.trim_start();
    let written = match function.file.language {
        Language::Python | Language::Rust => rest.strip_prefix("->"),
        Language::JavaScript | Language::Php => rest.strip_prefix(':'),
        // Results may have names: `(pool *Pool, err error)`.
        Language::Go => rest
            .strip_prefix('(')
            .map_or(Some(rest), |results| results.split([',', ')']).next()?.rsplit(' ').next()),
        Language::Ruby => None,
        _ => type_before(before),
    };
    written.map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::Context::{Body, Signature};
    use super::*;

    #[test]
    fn declarations() {
        for (line, language, context, expected) in [
            ("def f(a, pool: Pool):", Language::Python, Signature, Some(Clue::Type(" Pool):"))),
            ("with connect() as pool:", Language::Python, Body, Some(Clue::Value("connect()"))),
            ("    pool=other,", Language::Python, Body, None),
            (
                "func (pool *Pool) Get() {",
                Language::Go,
                Signature,
                Some(Clue::Type("*Pool) Get() {")),
            ),
            ("pool, err := Open()", Language::Go, Body, Some(Clue::Value(" Open()"))),
            (
                "let mut pool = Pool::new();",
                Language::Rust,
                Body,
                Some(Clue::Value(" Pool::new();")),
            ),
            ("  pool: other,", Language::JavaScript, Body, None),
            ("final Pool pool = open();", Language::Java, Body, Some(Clue::Type("Pool"))),
            ("return pool;", Language::Java, Body, None),
        ] {
            assert_eq!(clue(line, "pool", language, context), expected, "{line}");
        }
    }
}
