//! Mends slips of the fingers in the ordinary words of a question.

use crate::signals::{Signal, Signals};
use crate::vocabulary::Vocabulary;
use crate::words;

const MOST_RESPELLINGS: usize = 4;
/// A shorter word that is one letter from a known one is often a word in its own right.
const LONG_WORD: usize = 6;

pub struct Spelling {
    pub text: String,
    pub signals: Signals,
}

/// The question as typed, and then with its unknown words as the known ones that they are like.
pub fn spellings(text: &str, vocabulary: &Vocabulary<'_>) -> Vec<Spelling> {
    let mut spellings = vec![Spelling { text: text.to_owned(), signals: Signals::NONE }];
    // From the end, so that the positions of the remaining words stay true.
    for word in words::split(text).into_iter().rev() {
        let lower = word.text.to_lowercase();
        if word.shape.is_some()
            || word.span.len() != lower.len()
            || vocabulary.get(&lower).is_some()
        {
            continue;
        }
        let signal = if lower.len() < LONG_WORD { Signal::ShortTypos } else { Signal::LongTypos };
        let earlier = spellings.len();
        for known in vocabulary.near(&lower) {
            for base in 0..earlier {
                let mut text = spellings[base].text.clone();
                text.replace_range(word.span.clone(), known);
                spellings
                    .push(Spelling { text, signals: spellings[base].signals.with(signal, true) });
            }
        }
        spellings[1..].sort_by(|a, b| {
            a.signals[Signal::ShortTypos].total_cmp(&b.signals[Signal::ShortTypos])
        });
        spellings.truncate(1 + MOST_RESPELLINGS);
    }
    spellings
}

/// One letter is left out, added, swapped with the next, or replaced by a neighbouring key or, if
/// it is a vowel in a long word, by another vowel.
pub fn is_typo(typed: &[u8], known: &[u8]) -> bool {
    if typed.len().abs_diff(known.len()) > 1 || typed.len().min(known.len()) < 3 {
        return false;
    }
    let same = typed.iter().zip(known).take_while(|(a, b)| a == b).count();
    let is_vowel = |letter: u8| b"aeiou".contains(&letter);
    match (&typed[same..], &known[same..]) {
        ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b) == (d, c) && rest == other => true,
        ([a, rest @ ..], [b, other @ ..]) if rest == other => {
            let keys = b"qwertyuiop asdfghjkl zxcvbnm";
            let are_neighbours = keys.windows(2).any(|pair| pair == [*a, *b] || pair == [*b, *a]);
            (are_neighbours && typed.len() > 3)
                || (is_vowel(*a) && is_vowel(*b) && typed.len() > LONG_WORD)
        }
        (typed, known) => {
            same > 0 && (typed.get(1..) == Some(known) || known.get(1..) == Some(typed))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips() {
        for typed in ["cals", "clals", "callls", "cslls"] {
            assert!(is_typo(typed.as_bytes(), b"calls"), "{typed}");
        }
        assert!(!is_typo(b"cells", b"calls") && !is_typo(b"walls", b"calls"));
    }

    #[test]
    fn two_slips_are_mended_together() {
        let all = spellings("waht chnaged", &Vocabulary::new());
        assert!(
            all.iter()
                .any(|spelling| !spelling.text.contains("waht")
                    && spelling.text.ends_with(" change"))
        );
    }
}
