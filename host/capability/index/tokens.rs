//! The keys under which a text is indexed.

use crate::capability::text::continues_word;

/// A longer word or identifier is data, and is not indexed.
pub(super) const LONGEST_KEY: usize = 128;

pub(super) fn is_in_identifier(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Shows `visit` each run of ASCII letters, digits and `_`, and each word that has other letters
/// too, in lower case.
pub(crate) fn for_each_identifier(text: &str, mut visit: impl FnMut(&str)) {
    let lower = text.to_ascii_lowercase();
    let (bytes, mut at) = (lower.as_bytes(), 0);
    while at < bytes.len() {
        let length = bytes[at..].iter().take_while(|&&byte| is_in_identifier(byte)).count();
        if (1..=LONGEST_KEY).contains(&length) {
            visit(&lower[at..at + length]);
        }
        at += length + 1;
    }
    if !text.is_ascii() {
        let lines = text.lines().filter(|line| !line.is_ascii());
        for word in lines.flat_map(|line| line.split(|letter| !continues_word(letter))) {
            if !word.is_ascii() && word.len() <= LONGEST_KEY {
                visit(&word.to_lowercase());
            }
        }
    }
}
