//! The text that stands for a query when it is compared with passages by meaning.

use sleuth_text::words;

use super::report::{self, Setting};

/// The time to embed a text grows with its length, and a report says what it is about at its start.
const MOST_WORDS: usize = 48;

/// The first line and the sentences after it, with identifiers split into words as passages have them.
pub fn gist(text: &str) -> String {
    let (title, body) = text.trim().split_once('\n').unwrap_or((text, ""));
    let sentences =
        report::passages(body).into_iter().filter(|&(setting, _)| setting == Setting::Prose);
    let texts = [title].into_iter().chain(sentences.map(|(_, text)| text));
    let pieces = texts.flat_map(str::split_whitespace).filter(|piece| !piece.contains("://"));
    let plain = |piece: &str| {
        if words::looks_like_code(piece) { words::split(piece) } else { vec![piece.to_owned()] }
    };
    pieces.flat_map(plain).take(MOST_WORDS).collect::<Vec<_>>().join(" ")
}
