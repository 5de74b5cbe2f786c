//! Reads a bracketed list of parameters or arguments from source text.

use sleuth_code_graph::Language;
use sleuth_text::scan::around;

/// No list is followed for more lines than this.
const LONGEST_LIST: u32 = 60;

/// The text after a name, over the next lines, without comments.
pub fn following<'a>(
    name: &str,
    start: u32,
    language: Language,
    line: impl Fn(u32) -> &'a str,
) -> Option<String> {
    let opening = if matches!(language, Language::Python | Language::Ruby) { " #" } else { " //" };
    let code = |text: &str| match text.split_once(opening) {
        Some((code, _)) if code.matches(['"', '\'']).count() % 2 == 0 => format!("{code}\n"),
        _ => format!("{text}\n"),
    };
    let places = || around(line(start), name).map(|(_, after)| after);
    let after = places().find(|after| after.starts_with(['(', '<', '['])).or(places().next())?;
    let later = (start + 1..start + LONGEST_LIST).map(|number| code(line(number)));
    Some([code(after)].into_iter().chain(later).collect())
}

/// The items of a list whose opening bracket has been read, and what follows its end.
pub fn split(text: &str, has_generics: bool) -> Option<(Vec<String>, &str)> {
    let (mut items, mut start) = (Vec::new(), 0);
    let (mut depth, mut angles, mut quote, mut previous) = (0, 0, None, ' ');
    for (at, letter) in text.char_indices() {
        match (quote, letter) {
            (Some(open), _) if letter == open && previous != '\\' => quote = None,
            (Some(_), _) => {}
            // A Rust lifetime opens no string.
            (_, '\'')
                if matches!(previous, '&' | '<') || angles > 0 || text[..at].ends_with("+ ") => {}
            (_, '"' | '\'' | '`') => quote = Some(letter),
            (_, '(' | '[' | '{') => depth += 1,
            (_, ')' | ']' | '}') if depth > 0 => depth -= 1,
            (_, '<') if has_generics && (previous.is_alphanumeric() || previous == ':') => {
                angles += 1
            }
            (_, '>') if angles > 0 && !matches!(previous, '-' | '=') => angles -= 1,
            (_, ',' | ')') if depth == 0 && (angles == 0 || letter == ')') => {
                let item = text[start..at].split_whitespace().collect::<Vec<_>>().join(" ");
                if !item.is_empty() {
                    items.push(item);
                }
                if letter == ')' {
                    return Some((items, &text[at + 1..]));
                }
                start = at + 1;
            }
            _ => {}
        }
        previous = letter;
    }
    None
}
