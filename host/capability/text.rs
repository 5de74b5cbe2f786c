//! The one decoder, and the one way to shorten a line or find the edge of a word.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use gix::filter::plumbing::encoding as git_encoding;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// An encoding that `working-tree-encoding` can name.
pub(crate) type Declared = git_encoding::Encoding;

/// As in git, a file is binary if a NUL stands this near its start.
const SNIFFED_BYTES: usize = 8000;
/// A binary format announces itself this near its start, even if text follows.
const SIGNATURE_BYTES: usize = 32;
/// The most bytes of one line that are quoted.
const LONGEST_LINE: usize = 400;

/// Text, and whether bytes that made no sense were replaced in it.
pub(crate) struct Decoded<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) is_lossy: bool,
}

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    memchr::memchr(0, head).is_some() && Encoding::for_bom(head).is_none() && !is_utf32(head)
}

/// Whether a binary file would be text but for its NULs. Images and programs have other control
/// bytes too.
pub(crate) fn resembles_text(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    let is_control = |byte: &u8| matches!(byte, 1..=8 | 14..=26 | 28..=31);
    let count = |is_counted: fn(&u8) -> bool| head.iter().filter(|byte| is_counted(byte)).count();
    !head.iter().take(SIGNATURE_BYTES).any(is_control)
        && count(is_control) * 100 <= head.len()
        && count(|&byte| byte == 0) * 4 <= head.len() * 3
        && count(|&byte| byte == b'\n') > 0
        && !is_tar_archive(head)
}

fn is_tar_archive(head: &[u8]) -> bool {
    head.get(257..262) == Some(b"ustar")
}

/// The text of a whole file, in the encoding that its byte order mark gives or else in UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Decoded<'_> {
    if is_utf32(bytes)
        && let Some(decoded) = decode_declared(bytes, Declared::Utf32)
    {
        return decoded;
    }
    let Decoded { text, is_lossy } = decode_piece(bytes, true);
    Decoded { text: with_line_feeds(text), is_lossy }
}

/// The text of a whole file, unless it is not in that encoding.
pub(crate) fn decode_declared(bytes: &[u8], encoding: Declared) -> Option<Decoded<'static>> {
    let utf8 = git_encoding::convert(bytes, encoding, Declared::Utf8).ok()?;
    let text = UTF_8.decode_with_bom_removal(&utf8).0.into_owned();
    Some(Decoded { text: with_line_feeds(text.into()), is_lossy: false })
}

/// The text of some whole lines. Only a file's first piece can have a byte order mark.
pub(crate) fn decode_piece(bytes: &[u8], is_first: bool) -> Decoded<'_> {
    let (encoding, mark) = match Encoding::for_bom(bytes) {
        Some(found) if is_first => found,
        _ => (UTF_8, 0),
    };
    let (text, is_lossy) = encoding.decode_without_bom_handling(&bytes[mark..]);
    Decoded { text, is_lossy }
}

/// Whether each `\n` byte of a file that starts so ends a line, which in UTF-16 it need not.
pub(crate) fn can_be_cut_at_newlines(start: &[u8]) -> bool {
    Encoding::for_bom(start).is_none_or(|(encoding, _)| encoding == UTF_8) && !is_utf32(start)
}

fn is_utf32(start: &[u8]) -> bool {
    matches!(start, [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..])
}

/// A file whose lines all end in a carriage return alone has the lines that an editor shows.
fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    let body = text.trim_end_matches(['\r', '\n']);
    if body.contains('\n') || !body.contains('\r') {
        return text;
    }
    Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Whether some carriage return is not part of a `\r\n`.
pub(crate) fn has_lone_carriage_return(text: &str) -> bool {
    memchr::memchr_iter(b'\r', text.as_bytes()).any(|at| !text[at + 1..].starts_with('\n'))
}

/// The text in Unicode's composed form, NFC.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { Cow::Borrowed(text) } else { text.nfc().collect() }
}

/// Whether a letter is Chinese, Japanese or Korean, where words or their endings follow each other
/// with no space.
pub(crate) fn is_unspaced(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0x1100..=0x11FF | 0x3005..=0x9FFF | 0xAC00..=0xD7FF | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x20000..=0x3FFFF
    )
}

/// Whether a letter is one that makes a word longer.
pub(crate) fn continues_word(letter: char) -> bool {
    (letter.is_alphanumeric() && !is_unspaced(letter)) || letter == '_'
}

/// Whether byte `at` lies inside a word.
pub(crate) fn splits_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(continues_word) && text[at..].starts_with(continues_word)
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

#[cfg(test)]
mod tests {
    use super::resembles_text;

    #[test]
    fn an_archive_of_text_files_is_not_taken_for_text() {
        let archive = [&[b'a'; 100][..], &[0; 157], b"ustar", &[0; 250], &[b'\n'; 512]].concat();
        assert!(!resembles_text(&archive) && resembles_text(&archive[1..]));
    }
}
