//! The spelling of names and paths, in any language.

/// `A.B` for `A::B` or `A\B`.
pub(super) fn dotted(path: &str) -> String {
    let parts = path.split([':', '\\', '.']).map(str::trim).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(".")
}

/// Whether a name follows the convention for constants.
pub(super) fn is_upper_case(name: &str) -> bool {
    name.chars().any(char::is_uppercase) && !name.chars().any(char::is_lowercase)
}

/// A name without the quotes of a string or the colon of a symbol.
pub(super) fn unquoted(text: &str) -> &str {
    text.trim_matches(['"', '\'', '`', ':', ' '])
}

/// A type without its arguments: `a.B` for `*a.B<C>`.
pub(super) fn without_arguments(text: &str) -> &str {
    let path = text.split(['<', '[', '(', '{']).next().unwrap_or_default();
    path.trim_start_matches(['*', '&']).trim_end_matches('?').trim()
}

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
