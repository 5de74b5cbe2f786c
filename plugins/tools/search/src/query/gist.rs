//! The text that stands for a query when it is compared with passages by meaning.

use super::report::{self, Setting};

/// The time to embed a text grows with its length, and a report says what it is about at its start.
const MOST_WORDS: usize = 48;

/// The first line and the sentences after it. Words stay whole, so that the host knows a secret.
pub fn gist(text: &str) -> String {
    let (title, body) = text.trim().split_once('\n').unwrap_or((text, ""));
    let sentences =
        report::passages(body).into_iter().filter(|&(setting, _)| setting == Setting::Prose);
    let texts = [title].into_iter().chain(sentences.map(|(_, text)| text));
    let pieces = texts.flat_map(str::split_whitespace).filter(|piece| !piece.contains("://"));
    pieces.take(MOST_WORDS).collect::<Vec<_>>().join(" ")
}
