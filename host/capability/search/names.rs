//! The repository's identifiers that are spelt nearly like a given one.

use std::collections::HashMap;

use super::lines::LineMatcher;
use crate::capability::files::{Filter, Tree};
use crate::capability::{Deadline, Error, Result, text};
use crate::wit::search::{Pattern, SimilarName, SimilarNames};
use crate::wit::types::Scope;

const LONGEST_NAME: usize = 200;
const MOST_DISTANCE: u32 = 8;

pub(crate) fn names_like(
    tree: &Tree,
    name: &str,
    distance: u32,
    scope: &Scope,
    limit: u32,
    deadline: &Deadline,
) -> Result<SimilarNames> {
    let sought = folded(name);
    let length = sought.chars().count();
    if name.len() > LONGEST_NAME || distance > MOST_DISTANCE || length <= distance as usize {
        return Err(Error::invalid(format!(
            "a name is at most {LONGEST_NAME} bytes, and longer than the distance, which is at most {MOST_DISTANCE}"
        )));
    }
    let matcher = LineMatcher::new(&fuzzy_prefilter(&sought, distance as usize))?;
    let letters = Letters::of(&sought);
    // A name in Latin letters ends where Chinese text starts.
    let is_unspaced = name.contains(text::is_unspaced);
    let is_in_name =
        |letter| text::continues_word(letter) || (is_unspaced && letter.is_alphanumeric());
    let new_state = || (matcher.clone(), HashMap::<String, (u32, u64)>::new());
    let view = tree.view(deadline)?;
    let filter = Filter::new(tree, scope)?;
    let candidates = view.and_then(|view| {
        let is_in_scope = |at: u32| filter.accepts(&view.listing.paths[at as usize]);
        view.files_with_names_like(&sought, distance as usize, limit as usize, is_in_scope)
    });
    let states =
        tree.scan_among(candidates, &filter, deadline, new_state, |(matcher, near), _, file| {
            file.for_each_unmasked_piece(|text, _| {
                for (_, line) in matcher.matching_lines(text, deadline) {
                    for word in line.split(|letter| !is_in_name(letter)) {
                        if !letters.could_become(word, distance as usize) {
                            continue;
                        }
                        if let Some((_, count)) = near.get_mut(word) {
                            *count += 1;
                        } else if let edits = strsim::osa_distance(&folded(word), &sought) as u32
                            && edits <= distance
                        {
                            near.insert(word.to_owned(), (edits, 1));
                        }
                    }
                }
            });
        })?;

    let mut merged: HashMap<String, SimilarName> = HashMap::new();
    for (name, (distance, count)) in states.into_iter().flat_map(|(_, near)| near) {
        merged.entry(name.clone()).or_insert(SimilarName { name, distance, count: 0 }).count +=
            count;
    }
    let mut names: Vec<_> = merged.into_values().collect();
    names.sort_by(|a, b| (a.distance, b.count, &a.name).cmp(&(b.distance, a.count, &b.name)));
    let truncated = names.len() > limit as usize;
    names.truncate(limit as usize);
    Ok(SimilarNames { names, truncated })
}

/// How often a name has each letter. Comparing these rules out nearly every word, and costs far less
/// than counting edits.
struct Letters {
    counts: [u8; 128],
    length: usize,
}

impl Letters {
    fn of(folded: &str) -> Self {
        let mut counts = [0; 128];
        folded.chars().for_each(|letter| counts[Self::slot(letter)] += 1);
        Self { counts, length: folded.chars().count() }
    }

    /// An edit brings in at most one letter, and takes away at most one.
    fn could_become(&self, word: &str, edits: usize) -> bool {
        if word.len() + edits < self.length {
            return false;
        }
        let (mut left, mut shared, mut foreign) = (self.counts, 0, 0);
        for letter in word.chars().filter(|&letter| letter != '_') {
            match &mut left[Self::slot(letter)] {
                0 if foreign == edits => return false,
                0 => foreign += 1,
                count => (*count, shared) = (*count - 1, shared + 1),
            }
        }
        self.length - shared <= edits
    }

    /// All letters beyond ASCII count as one, which only lets more words through.
    fn slot(letter: char) -> usize {
        (letter.to_ascii_lowercase() as usize).min(127)
    }
}

fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// A pattern that near names match. Cut into one piece more than there are edits, a name keeps at
/// least one piece whole; a letter is left out between pieces so that a swap harms only one.
fn fuzzy_prefilter(name: &str, edits: usize) -> Pattern {
    let letters: Vec<_> = name.chars().map(|letter| regex::escape(&letter.to_string())).collect();
    let bound = |piece: usize| piece * (letters.len() + 1) / (edits + 1);
    let pieces: Vec<_> =
        (0..=edits).map(|piece| letters[bound(piece)..bound(piece + 1) - 1].join("_?")).collect();
    Pattern { text: pieces.join("|"), options: vec!["ignore-case".to_owned()] }
}
