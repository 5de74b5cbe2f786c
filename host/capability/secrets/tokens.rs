//! Tokens: those with a provider's prefix, JSON web tokens, and random values of secret names.
//!
//! Every token is a long run of the characters of base64, so only such runs are examined. A set of
//! regular expressions would take longer to compile than most questions take to answer.

use std::ops::Range;

use super::{providers, run_length};
use crate::capability::text::bits_of;

const SHORTEST_TOKEN: usize = 20;
/// How far before a value its name is looked for.
const LONGEST_NAME: usize = 80;

pub(super) fn find(lines: &str, found: &mut Vec<Range<usize>>) {
    let text = lines.as_bytes();
    let mut from = 0;
    while let Some(run) = next_long_run(text, from) {
        let count = found.len();
        find_marked(text, run.clone(), found);
        if found.len() == count && is_value_of_a_secret_name(text, run.clone()) {
            found.push(run.clone());
        }
        from = run.end;
    }
}

/// Letters, digits and `+-./_~`. It has no branches, so that a loop over it vectorises.
fn is_token_byte(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26)
        | (byte.wrapping_sub(b'-') <= b'9' - b'-')
        | (byte == b'_')
        | (byte == b'+')
        | (byte == b'~')
}

fn next_long_run(text: &[u8], mut from: usize) -> Option<Range<usize>> {
    while from + SHORTEST_TOKEN <= text.len() {
        let bits = token_bits(&text[from..]);
        // The shifts add up to one less than the shortest token, so a bit is left where one starts.
        let starts = [1, 2, 4, 8, 4].iter().fold(bits, |bits, shift| bits & bits >> shift);
        if starts != 0 {
            let offset = starts.trailing_zeros();
            let start = from + offset as usize;
            let known = start + (bits >> offset).trailing_ones() as usize;
            return Some(start..known + run_length(&text[known..], is_token_byte));
        }
        from += 64 - SHORTEST_TOKEN + 1;
    }
    None
}

/// One bit for each of the first 64 bytes, set for those that a token can hold.
fn token_bits(text: &[u8]) -> u64 {
    let bytes = text.first_chunk::<64>().copied().unwrap_or_else(|| {
        let mut padded = [0; 64];
        padded[..text.len()].copy_from_slice(text);
        padded
    });
    bits_of(&bytes.map(|byte| u8::from(is_token_byte(byte))))
}

/// Finds the tokens in a run that can be told by their own form.
fn find_marked(text: &[u8], run: Range<usize>, found: &mut Vec<Range<usize>>) {
    let mut at = run.start;
    while at + SHORTEST_TOKEN <= run.end {
        let rest = &text[at..run.end];
        let token = providers::token_at_start(rest).or_else(|| unprefixed_token(&text[..at], rest));
        if let Some(token) = token {
            found.push(at + token.start..at + token.end);
            at += token.end;
        } else if let Some(length) = escape_length(&text[..at], rest) {
            at += length;
        } else {
            at += run_length(rest, |byte| byte.is_ascii_alphanumeric()) + 1;
        }
    }
}

/// The length of the end of an escape such as `\n`, `%3D` or a colour code, which joins the token
/// that follows it.
fn escape_length(before: &[u8], rest: &[u8]) -> Option<usize> {
    match before.last()? {
        b'\\' => Some(1),
        b'%' => Some(2),
        b'[' | b';' => {
            let digits = run_length(rest, |byte| byte.is_ascii_digit());
            (rest.get(digits) == Some(&b'm')).then_some(digits + 1)
        }
        _ => None,
    }
}

/// A JSON web token, a Telegram bot's token, or a client secret of Microsoft Entra.
fn unprefixed_token(before: &[u8], rest: &[u8]) -> Option<Range<usize>> {
    let length = || run_length(rest, |byte| !matches!(byte, b'+' | b'/'));
    match rest {
        [b'e', b'y', b'J', ..] => {
            let header = run_length(rest, |byte| !matches!(byte, b'.' | b'+' | b'/'));
            rest[header..].starts_with(b".ey").then(|| 3..length())
        }
        [b'A', b'A', ..] => {
            let id = before.strip_suffix(b":")?.last_chunk::<8>()?;
            (id.iter().all(u8::is_ascii_digit) && (34..=36).contains(&length()))
                .then(|| 0..length())
        }
        [_, _, _, b'0'..=b'9', b'Q', b'~', ..] => (length() >= 37).then(|| 0..length()),
        _ => None,
    }
}

/// Whether a run is random and follows a name such as `aws_secret_access_key` or `Bearer`.
fn is_value_of_a_secret_name(text: &[u8], run: Range<usize>) -> bool {
    let before = &text[run.start.saturating_sub(LONGEST_NAME)..run.start];
    let is_separator = |byte: &&u8| b" \t\"'`=:>,]\\".contains(byte);
    let name_end = before.len() - before.iter().rev().take_while(is_separator).count();
    // The last letter of a name rules out most, at less cost than the other tests.
    if !before[..name_end].last().is_some_and(u8::is_ascii_alphanumeric)
        || text.get(run.end) == Some(&b'(')
        || !is_random(&text[run])
    {
        return false;
    }
    let length = before[..name_end].iter().rev().take_while(|&&byte| is_token_byte(byte)).count();
    let name = String::from_utf8_lossy(&before[name_end - length..name_end]).to_ascii_lowercase();
    let is_secret = ["secret", "passw", "credential"].iter().any(|word| name.contains(word))
        || ["token", "key", "auth", "authorization", "bearer", "basic", "pwd", "pass", "sig"]
            .iter()
            .any(|word| name.ends_with(word));
    is_secret && !name.contains("public") && !name.contains("pubkey")
}

/// Whether digits, capitals and small letters alternate more often than they do in names and paths.
pub(super) fn is_random(value: &[u8]) -> bool {
    let is_change = |pair: &&[u8]| match (pair[0], pair[1]) {
        (b'a'..=b'z', b'A'..=b'Z') => true,
        (first, second) => {
            (first.is_ascii_digit() && second.is_ascii_alphabetic())
                || (first.is_ascii_alphabetic() && second.is_ascii_digit())
        }
    };
    value.len() >= SHORTEST_TOKEN
        && value.iter().any(u8::is_ascii_digit)
        && value.windows(2).filter(is_change).count() * 5 >= value.len()
}
