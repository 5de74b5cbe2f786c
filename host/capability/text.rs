//! The one decoder, and the one way to shorten a line.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// As in git, a file is binary if a NUL stands this near its start.
const SNIFFED_BYTES: usize = 8000;
/// The most bytes of one line that are quoted.
const LONGEST_LINE: usize = 400;

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    Encoding::for_bom(head).is_none() && memchr::memchr(0, head).is_some()
}

/// The text of a file, or `None` if it is binary.
pub(crate) fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    (!is_binary(bytes)).then(|| decode_piece(bytes, true))
}

/// The text of some whole lines. Only a file's first piece can have a byte order mark.
pub(crate) fn decode_piece(bytes: &[u8], is_first: bool) -> Cow<'_, str> {
    if is_first { UTF_8.decode(bytes).0 } else { UTF_8.decode_without_bom_handling(bytes).0 }
}

/// Whether each `\n` byte of a file that starts so ends a line, which in UTF-16 it need not.
pub(crate) fn can_be_cut_at_newlines(start: &[u8]) -> bool {
    Encoding::for_bom(start).is_none_or(|(encoding, _)| encoding == UTF_8)
}

/// The line itself, or the part of a long one around byte `column`, with `…` at each cut.
pub(crate) fn clip_line(line: &str, column: usize) -> Cow<'_, str> {
    if line.len() <= LONGEST_LINE {
        return Cow::Borrowed(line);
    }
    let start = line.floor_char_boundary(column.saturating_sub(LONGEST_LINE / 10));
    let end = line.floor_char_boundary(start + LONGEST_LINE / 2);
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    Cow::Owned(format!("{}{}{}", mark(start > 0), &line[start..end], mark(end < line.len())))
}

/// How many line ends `text` holds.
pub(crate) fn count_newlines(text: &[u8]) -> u32 {
    u32::try_from(memchr::memchr_iter(b'\n', text).count()).unwrap_or(u32::MAX)
}

/// How many lines `text` has, a last one with no end included.
pub(crate) fn count_lines(text: &str) -> u32 {
    count_newlines(text.as_bytes()) + u32::from(!text.is_empty() && !text.ends_with('\n'))
}

/// One bit for each flag, which is 0 or 1.
pub(crate) fn bits_of(flags: &[u8; 64]) -> u64 {
    // The multiplication gathers the low bits of eight bytes in the top one.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
}
