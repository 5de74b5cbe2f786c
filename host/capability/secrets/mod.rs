//! What plugins may not see: files that hold credentials, and secret values in any other text.
//!
//! Every capability asks here, for files on disk and in history alike. A value is masked byte for
//! byte, so lines and columns stay true, and searches run on the masked text.

mod files;
mod key_blocks;
mod passwords;
mod providers;
#[cfg(test)]
pub(crate) mod tests;
mod tokens;

use std::borrow::Cow;
use std::ops::Range;

/// What stands for each byte of a secret value.
pub(crate) const MASK: u8 = b'*';

/// Whether plugins may see secrets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Secrets {
    Hidden,
    Shown,
}

impl Secrets {
    /// Whether a file is withheld for its name.
    pub(crate) fn hides_path(self, path: &str) -> bool {
        self == Self::Hidden && files::is_credential_path(path)
    }

    /// Whether a file is withheld for its content: a private key, whatever it is called.
    pub(crate) fn hides_text(self, path: &str, text: &str) -> bool {
        self == Self::Hidden && files::is_key_file(path, text)
    }

    /// The text with [`MASK`] over each secret value. Mask a text before cutting it, since a part
    /// of a secret is not recognised.
    pub(crate) fn mask(self, text: &str) -> Cow<'_, str> {
        overwrite(text, 0, &self.find(text))
    }

    /// The byte ranges of the secret values, in order and apart. None holds a line end.
    fn find(self, text: &str) -> Vec<Range<usize>> {
        match self {
            Self::Hidden => with_values_in_lines(text, key_blocks::find(text)),
            Self::Shown => Vec::new(),
        }
    }
}

/// Adds to `found` the secrets that can be recognised from their own line.
fn with_values_in_lines(lines: &str, mut found: Vec<Range<usize>>) -> Vec<Range<usize>> {
    tokens::find(lines, &mut found);
    passwords::find(lines, &mut found);
    found.sort_unstable_by_key(|range| range.start);
    found.dedup_by(|next, last| {
        let overlaps = next.start <= last.end;
        if overlaps {
            last.end = last.end.max(next.end);
        }
        overlaps
    });
    found
}

/// Masks `ranges`, in whose offsets `text` starts at `offset`.
fn overwrite<'a>(text: &'a str, offset: usize, ranges: &[Range<usize>]) -> Cow<'a, str> {
    if ranges.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut bytes = text.as_bytes().to_vec();
    ranges.iter().for_each(|range| bytes[range.start - offset..range.end - offset].fill(MASK));
    Cow::Owned(String::from_utf8(bytes).expect("a secret starts and ends between characters"))
}

/// How many bytes at the start of `bytes` are of one kind.
fn run_length(bytes: &[u8], is_of_kind: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| is_of_kind(byte)).count()
}
