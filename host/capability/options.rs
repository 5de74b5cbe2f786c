//! The words by which a plugin chooses among the open sets of the WIT.

use super::{Error, Result, text};

/// Which of the `known` options were given, in the order of `known`.
pub(super) fn parse_options<const N: usize>(
    given: &[String],
    known: [&'static str; N],
) -> Result<[bool; N]> {
    given.iter().try_for_each(|option| one_of(option, &known).map(drop))?;
    Ok(known.map(|name| given.iter().any(|option| option == name)))
}

/// The host's own copy of the word, so that nothing of the plugin's goes any further.
pub(super) fn one_of(word: &str, known: &[&'static str]) -> Result<&'static str> {
    known.iter().find(|known| **known == word).copied().ok_or_else(|| {
        let (word, known) = (text::clip_line(word, 0), known.join(", "));
        Error::invalid(format!("`{word}` is not one of: {known}"))
    })
}
