//! Reads the text of arguments, lists and string literals, in any language with the usual brackets.
//!
//! The text has had its comments blanked.

use sleuth_text::scan::first_word;
use sleuth_text::words::is_identifier_letter;

/// The length of the string literal with which `text` starts, quotes included.
fn literal_length(text: &str) -> Option<usize> {
    let quote = text.bytes().next().filter(|byte| b"\"'`".contains(byte))?;
    if let Some(fence) = ["\"\"\"", "'''"].into_iter().find(|fence| text.starts_with(fence)) {
        return Some(text[3..].find(fence)? + 6);
    }
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            // It was a lifetime, or an apostrophe in a regular expression.
            b'\n' if quote == b'\'' => return None,
            _ if byte == quote => return Some(at + 1),
            _ => {}
        }
    }
    None
}

/// The offset of each byte that lies outside strings and within no brackets. The outermost
/// brackets themselves count.
fn outermost(text: &str) -> impl Iterator<Item = usize> {
    let (mut next, mut depth) = (0, 0_usize);
    std::iter::from_fn(move || {
        loop {
            let (at, byte) = (next, *text.as_bytes().get(next)?);
            let string = if b"\"'`".contains(&byte) { literal_length(&text[at..]) } else { None };
            next += string.unwrap_or(1);
            depth = depth.saturating_sub(usize::from(b")]}".contains(&byte)));
            let is_outermost = depth == 0 && string.is_none();
            depth += usize::from(b"([{".contains(&byte));
            if is_outermost {
                return Some(at);
            }
        }
    })
}

/// The trimmed pieces between separators that lie outside strings and brackets.
pub fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for at in outermost(text) {
        if at >= start && text.as_bytes()[at..].starts_with(separator.as_bytes()) {
            pieces.push(text[start..at].trim());
            start = at + separator.len();
        }
    }
    pieces.push(text[start..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// What lies within the bracket with which `text` opens, and what follows it.
pub fn bracketed(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with(['(', '[', '{']) {
        return None;
    }
    let end = outermost(text).nth(1)?;
    Some((&text[1..end], &text[end + 1..]))
}

/// The key and the value of `key=value`, `key: value` or `'key' => value`. A quoted key keeps its quotes.
pub fn pair(piece: &str) -> Option<(&str, &str)> {
    let symbol = piece.strip_prefix(':').map(|name| first_word(name).len() + 1);
    let quoted = literal_length(piece).or(symbol);
    let (key, rest) = piece.split_at(quoted.unwrap_or(first_word(piece).len()));
    let rest = rest.trim_start();
    let value = match rest.as_bytes() {
        // After a bare name, an arrow starts a function.
        [b'=', b'>', ..] if quoted.is_some() => &rest[2..],
        [b'=', b'>' | b'=', ..] | [b':', b':' | b'=', ..] => return None,
        [b'=' | b':', ..] => &rest[1..],
        _ => return None,
    };
    (!key.is_empty()).then(|| (key, value.trim()))
}

/// The elements of a list, or else the expression alone.
pub fn elements(expression: &str) -> Vec<&str> {
    if let Some(words) = ["%w", "%i"].iter().find_map(|mark| expression.strip_prefix(mark)) {
        return bracketed(words)
            .map_or(Vec::new(), |(inner, _)| inner.split_whitespace().collect());
    }
    let openings = ["[]string", "new[]", "new string[]", "arrayOf", "array", "vec!", "&"];
    let list = openings.iter().find_map(|opening| expression.strip_prefix(opening));
    match bracketed(list.unwrap_or(expression).trim_start()) {
        Some((inner, "")) => split(inner, ","),
        _ => split(expression, ","),
    }
}

pub struct Literal<'a> {
    /// Such as `r`, `f` or `$`.
    pub prefix: &'a str,
    pub quote: char,
    /// Between the quotes, as written.
    pub content: &'a str,
    pub rest: &'a str,
}

/// The string literal with which the expression starts.
pub fn literal(expression: &str) -> Option<Literal<'_>> {
    let start = expression.find(['"', '\'', '`']).filter(|&start| start <= 2)?;
    let (prefix, text) = expression.split_at(start);
    if !prefix.chars().all(|letter| "rRfFbuL$@#".contains(letter)) {
        return None;
    }
    let length = literal_length(text)?;
    let fence =
        if length >= 6 && ["\"\"\"", "'''"].iter().any(|it| text.starts_with(it)) { 3 } else { 1 };
    let (content, rest) = (&text[fence..length - fence], text[length..].trim_start_matches('#'));
    Some(Literal { prefix, quote: text.chars().next()?, content, rest: rest.trim() })
}

/// A string's content or a symbol's name. Anything else stays as it is.
pub fn unquoted(expression: &str) -> &str {
    literal(expression).map_or(expression.trim_start_matches(':'), |literal| literal.content)
}

/// The qualified name with which the expression starts, such as `users::router` in
/// `users::router().layer(x)`.
pub fn leading_name(expression: &str) -> &str {
    let expression = bare(expression);
    let is_part = |letter: char| is_identifier_letter(letter) || ".:$\\".contains(letter);
    let name = &expression[..expression.len() - expression.trim_start_matches(is_part).len()];
    name.trim_matches(['.', ':'])
}

/// Without the operators and keywords that leave its value as it is.
pub fn bare(expression: &str) -> &str {
    let keywords = ["await ", "new ", "mut ", "..."];
    let expression = expression.trim_start_matches(['&', '*', ' ']);
    keywords.iter().find_map(|word| expression.strip_prefix(word)).unwrap_or(expression)
}

pub fn name_parts(name: &str) -> Vec<&str> {
    name.split(['.', ':', '\\']).filter(|part| !part.is_empty()).collect()
}

/// On one line, with single spaces.
pub fn flattened(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_in_strings_and_brackets_split_nothing() {
        let text = r#"'a,\'', f(b, "c)"), """d,"e""", {g: [1, 2]}, é,"#;
        assert_eq!(
            split(text, ","),
            [r"'a,\''", r#"f(b, "c)")"#, r#""""d,"e""""#, "{g: [1, 2]}", "é"]
        );
    }

    #[test]
    fn pairs_are_told_from_functions_and_paths() {
        for (piece, expected) in [
            ("to: 'a#b'", Some(("to", "'a#b'"))),
            (":via => :all", Some((":via", ":all"))),
            ("'prefix' => 'v1'", Some(("'prefix'", "'v1'"))),
            ("request => reply", None),
            ("users::show", None),
            ("a == b", None),
        ] {
            assert_eq!(pair(piece), expected, "{piece}");
        }
    }

    #[test]
    fn lists_in_each_language() {
        for list in ["['a', 'b']", "[]string{\"a\", \"b\"}", "%i[a b]", "[:a, :b]", "'a', 'b'"] {
            assert_eq!(elements(list).into_iter().map(unquoted).collect::<Vec<_>>(), ["a", "b"]);
        }
    }
}
