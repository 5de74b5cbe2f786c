//! Small pieces of the English in answers.

/// "1 file", "2 files", "3 matches".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number if noun.ends_with("ch") || noun.ends_with("ss") => format!("{number} {noun}es"),
        number if noun.ends_with("ry") || noun.ends_with("cy") => {
            format!("{number} {}ies", &noun[..noun.len() - 1])
        }
        number => format!("{number} {noun}s"),
    }
}

/// "a", "a or b", "a, b or c", with the given conjunction.
pub fn list(items: impl IntoIterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// As [`list`], with each item in backticks.
pub fn names(items: impl IntoIterator<Item = impl AsRef<str>>, conjunction: &str) -> String {
    list(items.into_iter().map(|item| format!("`{}`", item.as_ref())), conjunction)
}

/// The text, or its first `length` characters and `…`.
pub fn shortened(text: &str, length: usize) -> String {
    text.char_indices()
        .nth(length)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", text[..end].trim_end()))
}

pub fn first_sentence(text: &str) -> String {
    const LONGEST_SENTENCE: usize = 240;
    let ends = |&(at, _): &(usize, &str)| {
        let word = text[..at].rsplit([' ', '(']).next().unwrap_or_default();
        !["e.g", "i.e", "etc", "vs", "a.k.a", "aka"].contains(&word)
            && text[..at].matches(' ').count() >= 2
    };
    let end = text.match_indices(". ").find(ends).map_or(text.len(), |(at, _)| at + 1);
    shortened(text[..end].trim(), LONGEST_SENTENCE)
}

/// Someone else's line, set off from ours.
pub fn quoted(line: &str) -> String {
    format!("  │ {line}").trim_end().to_owned()
}

/// The date of a time in RFC 3339.
pub fn day(time: &str) -> &str {
    time.get(..10).unwrap_or(time)
}

/// The sentence that offers names in place of one that is not there.
pub fn nearest(offered: &[String]) -> String {
    let opening = if offered.len() == 1 { "name is" } else { "names are" };
    format!("The nearest {opening} {}.", names(offered, "and"))
}

/// Rows with their columns lined up. An unusually wide cell pushes only its own row aside.
pub fn table(rows: &[Vec<String>]) -> String {
    const WIDEST_COLUMN: usize = 56;
    let width = |column: usize| {
        let widths = rows.iter().filter_map(|row| Some(row.get(column)?.chars().count()));
        widths.map(|width| if width > WIDEST_COLUMN { 1 } else { width }).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).filter(|&(_, &width)| width > 0);
        let padded: String = cells.map(|(cell, &width)| format!("{cell:<width$}  ")).collect();
        padded.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
