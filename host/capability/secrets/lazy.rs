//! Masking for a scan, which cannot afford to examine every line of every file.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memrchr};

use super::{Secrets, key_blocks, overwrite, with_values_in_lines};

/// When what is asked about lies this close to the last, the two are examined in growing runs of
/// lines, which costs less for each byte than a line at a time.
const NEAR_BYTES: usize = 128;
const LONGEST_RUN: usize = 8 * 1024;

/// A text whose secrets are looked for only in the lines that are asked about.
///
/// Nothing that a plugin gets may depend on the masked bytes of [`Unmasked::raw`]: not a match, not
/// a count, and not whether some other line was looked at.
pub(crate) struct Unmasked<'a> {
    text: &'a str,
    secrets: Secrets,
    keys: Option<Vec<Range<usize>>>,
    /// Whole lines.
    examined: Range<usize>,
    /// The secrets in those lines.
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
        !self.secrets_at(part).is_empty()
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
        let is_near = part.start < self.examined.end + NEAR_BYTES;
        let ahead = if is_near { LONGEST_RUN.min(2 * self.examined.len()) } else { 0 };
        let start = memrchr(b'\n', &bytes[..part.start]).map_or(0, |newline| newline + 1);
        let least = bytes.len().min(part.end + ahead);
        let end = memchr(b'\n', &bytes[least..]).map_or(bytes.len(), |newline| least + newline);

        let keys = self.keys.get_or_insert_with(|| key_blocks::find(self.text));
        let keys = keys[keys.partition_point(|key| key.start < start)..].iter();
        let keys =
            keys.take_while(|key| key.start < end).map(|key| key.start - start..key.end - start);
        self.found = with_values_in_lines(&self.text[start..end], keys.collect());
        self.found.iter_mut().for_each(|secret| *secret = start + secret.start..start + secret.end);
        self.examined = start..end;
    }
}
