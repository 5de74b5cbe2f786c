//! How closely the name of a file or a definition has the query's concepts.

use crate::query::{Query, RELATIVE};

/// The least that a name scores for having a word itself, or a relative of it.
pub const SAME_WORD: f32 = 0.9;

/// What a form is worth in a name, where `parser` is nearly as good as `parsing`.
pub fn worth_in_a_name(worth: f32) -> f32 {
    if worth < RELATIVE { 2.0 * worth } else { worth.max(SAME_WORD) }
}

/// How closely these words have each concept, and the share of the words that have any.
pub fn meanings_in(query: &Query, words: &[String]) -> (Vec<f32>, f32) {
    let mut closeness = vec![0.0_f32; query.concepts.len()];
    let mut is_meant = vec![0.0_f32; words.len()];
    let mut note = |concept: usize, worth: f32, run: std::ops::Range<usize>, part: f32| {
        closeness[concept] = closeness[concept].max(worth);
        is_meant[run].iter_mut().for_each(|meant| *meant = meant.max(part));
    };
    for (start, word) in words.iter().enumerate() {
        let mut joined = String::new();
        for (end, next) in words.iter().enumerate().skip(start).take(5) {
            joined.push_str(next);
            query.meanings_of(&joined).iter().for_each(|&(concept, worth)| {
                note(concept, worth_in_a_name(worth), start..end + 1, worth_in_a_name(worth))
            });
        }
        if word.len() < 3 || !query.meanings_of(word).is_empty() {
            continue;
        }
        // Names run words together (`urlparse`) and cut them short (`interp`).
        for cut in (3..word.len().saturating_sub(1)).filter(|&cut| word.is_char_boundary(cut)) {
            let (head, tail) = (query.meanings_of(&word[..cut]), query.meanings_of(&word[cut..]));
            let is_whole = !head.is_empty() && !tail.is_empty();
            let head = if is_whole || cut > 3 { head } else { &[] };
            let tail = if is_whole || word.len() - cut > 3 { tail } else { &[] };
            let parts = head.iter().chain(tail);
            parts.filter(|&&(_, worth)| worth >= RELATIVE).for_each(|&(concept, _)| {
                note(
                    concept,
                    if is_whole { 0.9 } else { 0.6 },
                    start..start + 1,
                    if is_whole { 1.0 } else { 0.5 },
                )
            });
        }
        for &concept in &query.title {
            if word.len() > 3
                && query.concepts[concept]
                    .written
                    .get(..word.len())
                    .is_some_and(|head| head.eq_ignore_ascii_case(word))
            {
                note(concept, 0.6, start..start + 1, 0.7);
            }
        }
    }
    (closeness, is_meant.iter().sum::<f32>() / words.len().max(1) as f32)
}
