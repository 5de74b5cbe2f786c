//! Masking for a scan, which cannot afford to examine every line of every file.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memrchr};

use super::passwords::is_in_address;
use super::tokens::{SHORTEST_TOKEN, is_token_byte};
use super::{Secrets, key_blocks, overwrite, run_length, with_values_in_lines};

/// How far back the start of a word is looked for.
const LONGEST_PLAIN_WORD: usize = 64;

/// A text whose secrets are looked for only in the lines that are asked about.
///
/// Nothing that a plugin gets may depend on the masked bytes of [`Unmasked::raw`]: not a match, not
/// a count, and not whether some other line was looked at.
pub(crate) struct Unmasked<'a> {
    text: &'a str,
    secrets: Secrets,
    keys: Option<Vec<Range<usize>>>,
    /// The line that was last looked at.
    examined: Range<usize>,
    /// The secrets in that line.
    found: Vec<Range<usize>>,
}

impl<'a> Unmasked<'a> {
    pub(crate) fn new(text: &'a str, secrets: Secrets) -> Self {
        Self { text, secrets, keys: None, examined: 0..0, found: Vec::new() }
    }

    pub(crate) fn raw(&self) -> &'a str {
        self.text
    }

    /// A whole line, as [`Secrets::mask`] would give it.
    pub(crate) fn masked_line(&mut self, line: Range<usize>) -> Cow<'a, str> {
        let text = self.text;
        overwrite(&text[line.clone()], line.start, self.secrets_at(line))
    }

    /// Whether a part of a line overlaps a secret or lies against one.
    pub(crate) fn touches_secret(&mut self, part: Range<usize>) -> bool {
        let is_clear = is_short_plain_word(self.text.as_bytes(), &part) && self.keys().is_empty();
        !is_clear && !self.secrets_at(part).is_empty()
    }

    fn keys(&mut self) -> &[Range<usize>] {
        self.keys.get_or_insert_with(|| key_blocks::find(self.text))
    }

    fn secrets_at(&mut self, part: Range<usize>) -> &[Range<usize>] {
        if self.secrets == Secrets::Shown {
            return &[];
        }
        if part.start < self.examined.start || part.end > self.examined.end {
            self.examine(&part);
        }
        let found = &self.found[self.found.partition_point(|secret| secret.end < part.start)..];
        &found[..found.partition_point(|secret| secret.start <= part.end)]
    }

    fn examine(&mut self, part: &Range<usize>) {
        let bytes = self.text.as_bytes();
        let start = memrchr(b'\n', &bytes[..part.start]).map_or(0, |newline| newline + 1);
        let end =
            memchr(b'\n', &bytes[part.end..]).map_or(bytes.len(), |newline| part.end + newline);

        let (text, keys) = (self.text, self.keys());
        let keys = keys[keys.partition_point(|key| key.start < start)..].iter();
        let keys =
            keys.take_while(|key| key.start < end).map(|key| key.start - start..key.end - start);
        self.found = with_values_in_lines(&text[start..end], keys.collect());
        self.found.iter_mut().for_each(|secret| *secret = start + secret.start..start + secret.end);
        self.examined = start..end;
    }
}

/// Whether `part` lies in a run too short to be a token, and follows no `:` or `=` in its word, as
/// a password does. This clears most matches at far less cost than examining their lines.
fn is_short_plain_word(text: &[u8], part: &Range<usize>) -> bool {
    let before = || text[..part.start].iter().rev().take(LONGEST_PLAIN_WORD);
    let lead = before().take_while(|&&byte| is_token_byte(byte)).count();
    let rest = &text[part.start..text.len().min(part.start + SHORTEST_TOKEN)];
    let length = run_length(rest, is_token_byte);
    lead + length < SHORTEST_TOKEN
        && length >= part.len()
        && before()
            .skip(lead)
            .find(|&&byte| !is_in_address(byte) || byte == b':' || byte == b'=')
            .is_some_and(|&byte| !is_in_address(byte))
}
