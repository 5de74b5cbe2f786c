//! Passwords in URLs and connection strings.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::run_length;
use super::tokens::is_random;

/// It fits `password=` and `Password=`.
static PARAMETER: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("assword="));

pub(super) fn find(lines: &str, found: &mut Vec<Range<usize>>) {
    let text = lines.as_bytes();
    let mut examined = 0;
    for at_sign in memchr::memchr_iter(b'@', text) {
        // An earlier `@` of the same address has dealt with this one.
        if at_sign >= examined {
            let before = text[examined..at_sign].iter().rev();
            let start = at_sign - before.take_while(|&&byte| is_in_address(byte)).count();
            examined = at_sign + run_length(&text[at_sign..], is_in_address);
            find_logins(&text[start..examined], &mut |range| {
                found.push(start + range.start..start + range.end)
            });
        }
    }
    let mut examined = 0;
    for at in PARAMETER.find_iter(text) {
        let start = at + PARAMETER.needle().len();
        if start > examined && is_parameter_name(&text[..at]) {
            examined =
                start + run_length(&text[start..], |it| is_in_address(it) && !b"&;".contains(&it));
            if is_password(&text[start..examined]) {
                found.push(start..examined);
            }
        }
    }
}

fn is_in_address(byte: u8) -> bool {
    byte > b' ' && !matches!(byte, b'"' | b'\'' | b'`' | b'<' | b'>' | b'\\')
}

/// Whether `assword=` is preceded as in `?user=a&password=` and `User Id=a; Password=`. A keyword
/// argument in code is not.
fn is_parameter_name(before: &[u8]) -> bool {
    matches!(before, [.., b'?' | b'&' | b';', b'p' | b'P'] | [.., b';', b' ', b'P'])
}

/// Finds the secrets in a word that holds an `@`, and that may hold several URLs.
fn find_logins(word: &[u8], found: &mut impl FnMut(Range<usize>)) {
    let mut starts: Vec<_> = memchr::memmem::find_iter(word, "://").map(|at| at + 3).collect();
    // Go's MySQL driver has no scheme: `user:password@tcp(host)/name`.
    if starts.is_empty() && memchr::memmem::find(word, b"@tcp(").is_some() {
        starts.push(0);
    }
    for (index, &start) in starts.iter().enumerate() {
        let address = &word[start..starts.get(index + 1).copied().unwrap_or(word.len())];
        let Some((user, password)) = login(address) else { continue };
        // A token can stand in the user's place.
        if is_random(user) && user.iter().all(u8::is_ascii_alphanumeric) {
            found(start..start + user.len());
        }
        if is_password(password) {
            let password_start = start + user.len() + 1;
            found(password_start..password_start + password.len());
        }
    }
}

/// The user and password, which may be empty, at the start of what follows `://`.
///
/// People do not escape what they should, so a user may hold `@`, and a password `@` or `/`.
fn login(address: &[u8]) -> Option<(&[u8], &[u8])> {
    let first_at_sign = memchr::memchr(b'@', address)?;
    let host_end = first_at_sign + run_length(&address[first_at_sign..], |it| !b"/,".contains(&it));
    let login = &address[..memchr::memrchr(b'@', &address[..host_end])?];
    let (user, rest) = login.split_at(run_length(login, |byte| byte != b':'));
    let password = rest.get(1..).unwrap_or_default();
    let digits = run_length(password, |byte| byte.is_ascii_digit());
    let is_port = digits > 0 && matches!(password.get(digits), Some(b'/' | b'?'));
    let is_image_tag = address[login.len()..].starts_with(b"@sha256:");
    let is_host = user.iter().any(|byte| b"/?[".contains(byte));
    (!is_port && !is_image_tag && !is_host).then_some((user, password))
}

/// Whether a value is more than a placeholder, such as `${DB_PASSWORD}`, `%s` or `password`.
fn is_password(value: &[u8]) -> bool {
    let is_in_one_case = |name: &[u8]| {
        name.iter().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'))
            || name.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'_'))
    };
    let is_placeholder = match value {
        [b'$' | b'#' | b'%', b'{' | b'(', ..] | [b'%', _] => true,
        [b'{', ..] => value.contains(&b'}'),
        [b'[', ..] => value.contains(&b']'),
        [b'(', ..] => value.contains(&b')'),
        [b'%', name @ .., b'%'] | [b'$', name @ ..] => is_in_one_case(name),
        _ => ["pass", "passwd", "password"]
            .iter()
            .any(|it| value.eq_ignore_ascii_case(it.as_bytes())),
    };
    !is_placeholder && value.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
}
