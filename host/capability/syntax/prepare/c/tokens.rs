//! A rough lexer for C and C++: enough to find words and brackets outside comments and strings.

use std::iter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    /// A whole preprocessor line, with its continuations.
    Directive,
    /// A literal, or one character of punctuation.
    Other,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    pub(crate) opens_line: bool,
}

impl Token<'_> {
    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut offset = 0;
    iter::from_fn(move || {
        let mut opens_line = offset == 0;
        loop {
            let rest = &text.as_bytes()[offset..];
            let (kind, length) = match rest {
                [] => return None,
                [b'/', b'/', ..] => (None, memchr::memchr(b'\n', rest).unwrap_or(rest.len())),
                [b'/', b'*', ..] => (None, comment_length(rest)),
                [first, ..] if first.is_ascii_whitespace() => (None, 1),
                [b'#', ..] if opens_line => (Some(TokenKind::Directive), directive_length(rest)),
                [b'"' | b'\'', ..] => (Some(TokenKind::Other), literal_length(rest)),
                [b'0'..=b'9', ..] => (
                    Some(TokenKind::Other),
                    run_length(rest, |byte| is_in_word(byte) || byte == b'\''),
                ),
                [first, ..] if is_in_word(*first) => {
                    (Some(TokenKind::Word), run_length(rest, is_in_word))
                }
                _ => (Some(TokenKind::Other), 1),
            };
            let start = offset;
            offset += length;
            match kind {
                Some(kind) => {
                    return Some(Token { kind, text: &text[start..offset], start, opens_line });
                }
                None => opens_line |= rest[0] == b'\n',
            }
        }
    })
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

fn run_length(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| belongs(byte)).count()
}

fn comment_length(bytes: &[u8]) -> usize {
    memchr::memmem::find(&bytes[2..], b"*/").map_or(bytes.len(), |end| end + 4)
}

fn directive_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += match &bytes[length..] {
            [] | [b'\n', ..] => return length,
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', b'\n', ..] => 2,
            rest @ [b'"', ..] => literal_length(rest),
            rest @ [b'/', b'*', ..] => comment_length(rest),
            _ => 1,
        };
    }
}

/// One that is not closed ends with its line.
fn literal_length(bytes: &[u8]) -> usize {
    let mut length = 1;
    loop {
        length += match &bytes[length..] {
            [] | [b'\n', ..] => return length,
            [b'\\', _, ..] => 2,
            [byte, ..] if *byte == bytes[0] => return length + 1,
            _ => 1,
        };
    }
}
