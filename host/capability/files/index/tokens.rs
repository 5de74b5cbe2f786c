//! The keys under which a text is indexed.

use crate::capability::terms::is_boundary;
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

/// What stands between the words of a pair: one of the two characters that may join words in a
/// text, or the third where they differ only in case or kind.
pub(super) const JOINTS: [u8; 3] = *b"_-+";

/// Each word, as a term matches it, and each pair of words within an identifier, with a space after each.
pub(super) fn words_and_pairs(text: &str) -> String {
    let (bytes, mut listed) = (text.as_bytes(), Vec::with_capacity(3 * text.len()));
    let (mut start, mut last) = (0, 0..0);
    while start < bytes.len() {
        if !bytes[start].is_ascii_alphanumeric() {
            start += 1;
            continue;
        }
        let end = (start + 1..).find(|&end| is_boundary(bytes, end)).unwrap_or(bytes.len());
        if (2..=LONGEST_KEY).contains(&(end - start)) {
            listed.extend_from_slice(&bytes[start..end]);
            listed.push(b' ');
        }
        let joint = match bytes[last.end..start] {
            [] => Some(b'+'),
            [joint @ (b'_' | b'-')] => Some(joint),
            _ => None,
        };
        if let Some(joint) = joint
            && !last.is_empty()
            && last.len() + end - start <= LONGEST_KEY
        {
            listed.extend_from_slice(&bytes[last]);
            listed.push(joint);
            listed.extend_from_slice(&bytes[start..end]);
            listed.push(b' ');
        }
        (last, start) = (start..end, end);
    }
    listed.make_ascii_lowercase();
    String::from_utf8(listed).expect("words are ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_gives_its_words_pairs_and_identifiers() {
        let text = "parseURL(max_back-off, a__b) naïve";
        assert_eq!(
            words_and_pairs(text),
            "parse url parse+url max back max_back off back-off na ve "
        );
        let mut names = Vec::new();
        for_each_identifier(text, |name| names.push(name.to_owned()));
        assert_eq!(names, ["parseurl", "max_back", "off", "a__b", "na", "ve", "naïve"]);
    }
}
