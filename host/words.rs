//! Shortening text for people.

/// The start of a text on one line, at most `length` characters long.
pub(crate) fn first_words(text: &str, length: usize) -> String {
    let line = text.split_whitespace().take(length).collect::<Vec<_>>().join(" ");
    if line.chars().count() <= length {
        line
    } else {
        line.chars().take(length - 1).chain(['…']).collect()
    }
}
