//! Private keys in PEM, OpenSSH and PGP armour, however a file indents, quotes or escapes them.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::run_length;

/// Nothing this far past a header is taken to be its key.
pub(super) const LONGEST_KEY: usize = 64 * 1024;
/// The most bytes between two lines of a key: quotes, indentation, a log's prefix, armour headers.
const LONGEST_GAP: usize = 400;
/// Keys are wrapped at 64 or 70 columns, and few names in code are this long.
const SHORTEST_LINE: usize = 40;
const LONGEST_LABEL: usize = 60;

static BEGIN: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("-BEGIN "));

/// The base64 of every private key in `text`. Code that only mentions a header has none.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for start in header_ends(text.as_bytes()) {
        let rest = &text.as_bytes()[start..text.len().min(start + LONGEST_KEY)];
        let runs = base64_runs(&rest[..body_length(rest)]);
        found.extend(runs.map(|run| start + run.start..start + run.end));
    }
    found
}

/// Where each header of a private key ends.
pub(super) fn header_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    BEGIN.find_iter(text).filter_map(|at| {
        let start = at + BEGIN.needle().len();
        let label = &text[start..text.len().min(start + LONGEST_LABEL)];
        let label =
            &label[..run_length(label, |byte| byte.is_ascii_alphanumeric() || byte == b' ')];
        let is_private = [&b"PRIVATE KEY"[..], b"PRIVATE KEY BLOCK", b"Static key V1"]
            .iter()
            .any(|kind| label.ends_with(kind));
        let end = start + label.len();
        is_private.then(|| end + run_length(&text[end..], |byte| byte == b'-'))
    })
}

/// How much of what follows a header is the key: all up to the footer or, if that was cut off, up
/// to the last line of base64.
fn body_length(rest: &[u8]) -> usize {
    // The next header ends the body too, which keeps the work linear in a text full of them.
    let dashes = memchr::memmem::find(rest, b"----");
    let body = &rest[..dashes.unwrap_or(rest.len())];
    let is_bare = |&byte: &u8| is_base64(byte) || byte.is_ascii_whitespace() || byte == b'\\';
    let has_footer = rest[body.len()..].iter().skip_while(|&&byte| byte == b'-').take(3).eq(b"END");
    if has_footer && body.iter().all(is_bare) {
        return body.len();
    }
    let mut end = 0;
    for run in base64_runs(body) {
        if run.start - end > LONGEST_GAP {
            break;
        }
        let line = &body[run.clone()];
        // A long name in code has fewer capitals than base64 does.
        let capitals = line.iter().filter(|byte| byte.is_ascii_uppercase()).count();
        if line.len() >= SHORTEST_LINE && (end > 0 || capitals * 4 >= line.len()) {
            end = run.end;
        }
    }
    if end > 0 && has_footer && body.len() - end <= LONGEST_GAP { body.len() } else { end }
}

/// The runs of base64, less operators and the letters of escapes such as `\n`.
fn base64_runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    let runs = std::iter::from_fn(move || {
        at += text[at..].iter().position(|&byte| is_base64(byte))?;
        let is_escape = text[..at].ends_with(b"\\") && matches!(text[at], b'n' | b'r');
        let start = at + usize::from(is_escape);
        at += run_length(&text[at..], is_base64);
        Some(start..at)
    });
    runs.filter(|run| text[run.clone()].iter().any(u8::is_ascii_alphanumeric))
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}
