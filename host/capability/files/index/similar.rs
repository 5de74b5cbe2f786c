//! The files that hold identifiers spelt nearly like a name.

use std::collections::{BTreeMap, BTreeSet};

use tantivy_fst::Automaton;

use super::clue::Clue;
use super::document::Mark;
use super::view::{Position, View, in_order};

const MOST_EDITS: usize = 8;

impl View {
    /// The files to read for the `limit` nearest names within `distance` edits, and to tell whether
    /// there are more. `folded` is in lower case with no `_`. `None` if the index cannot tell.
    pub(crate) fn files_with_names_like(
        &self,
        folded: &str,
        distance: usize,
        limit: usize,
        is_in_scope: impl Fn(Position) -> bool,
    ) -> Option<Vec<Position>> {
        let near = Near::new(folded, distance)?;
        let found = self.map_parts(|part| {
            let identifiers = &part.segment.identifiers;
            let keys = identifiers.0.terms().search(&near).into_stream();
            let (mut keys, mut found) =
                (keys.expect("reading mapped memory does not fail"), Vec::new());
            while let Some((key, postings)) = keys.next() {
                let mut files = Vec::new();
                identifiers
                    .for_each_of(postings, |document, _| files.extend(part.position(document)));
                found.push((near.distance_to(key), key.to_vec(), files));
            }
            found
        });
        let beyond_ascii = self.holders(&Clue::Marked(Mark::BeyondAscii))?;
        let mut by_distance: BTreeMap<_, (BTreeSet<_>, Vec<_>)> = BTreeMap::new();
        for (distance, key, mut files) in found.into_iter().flatten() {
            files.retain(|&file| is_in_scope(file));
            let (keys, all_files) = by_distance.entry(distance).or_default();
            // In a file that is not all ASCII, a key may be only a part of a name.
            if files.iter().any(|&file| beyond_ascii.binary_search(&file).is_err()) {
                keys.insert(key);
            }
            all_files.extend(files);
        }
        let (mut names, mut files) = (0, self.unindexed().to_vec());
        for (keys, holders) in by_distance.into_values() {
            if names > limit {
                break;
            }
            names += keys.len();
            files.extend(holders);
        }
        Some(in_order(files))
    }
}

/// Accepts what is within some edits of a name, where swapping two neighbours is one edit. It is
/// Wu and Manber's bit-parallel automaton.
struct Near {
    /// For each ASCII character, bit `n + 1` is set if the name has it at `n`.
    places: [u64; 128],
    length: usize,
    edits: usize,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// For each number of edits, bit `n` is set if the input so far can be the name's first `n` letters.
    reached: [u64; MOST_EDITS + 1],
    /// The same where the last letter is the first of two that are swapped.
    half_swapped: [u64; MOST_EDITS + 1],
}

impl Near {
    fn new(name: &str, edits: usize) -> Option<Self> {
        if !name.is_ascii() || name.len() > 62 || edits > MOST_EDITS {
            return None;
        }
        let mut places = [0; 128];
        name.bytes().enumerate().for_each(|(at, byte)| places[usize::from(byte)] |= 2 << at);
        Some(Self { places, length: name.len(), edits })
    }

    fn distance_to(&self, key: &[u8]) -> Option<usize> {
        let state = key.iter().fold(self.start(), |state, &byte| self.accept(&state, byte));
        state.reached.iter().position(|reached| reached >> self.length & 1 == 1)
    }
}

impl Automaton for Near {
    type State = State;

    fn start(&self) -> State {
        State { reached: std::array::from_fn(|edits| (2 << edits) - 1), ..State::default() }
    }

    fn is_match(&self, state: &State) -> bool {
        state.reached[self.edits] >> self.length & 1 == 1
    }

    fn can_match(&self, state: &State) -> bool {
        state.reached[self.edits] & ((2 << self.length) - 1) != 0
    }

    fn accept(&self, old: &State, byte: u8) -> State {
        let is_later_byte_of_a_letter = byte & 0xC0 == 0x80;
        if byte == b'_' || is_later_byte_of_a_letter {
            return *old;
        }
        let places = self.places.get(usize::from(byte)).copied().unwrap_or(0);
        let mut new = State::default();
        new.reached[0] = old.reached[0] << 1 & places;
        for edits in 1..=self.edits {
            let fewer = old.reached[edits - 1];
            let (inserted, replaced, deleted) = (fewer, fewer << 1, new.reached[edits - 1] << 1);
            let swapped = old.half_swapped[edits] & places << 1;
            new.reached[edits] =
                old.reached[edits] << 1 & places | inserted | replaced | deleted | swapped;
            new.half_swapped[edits] = fewer << 2 & places;
        }
        new
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(3000) })]
        #[test]
        fn it_counts_edits_as_the_scan_does(name in "[abc]{4,8}", key in "[abcé_]{1,9}", edits in 0..4_usize) {
            let expected = strsim::osa_distance(&key.replace('_', ""), &name);
            let found = Near::new(&name, edits).unwrap().distance_to(key.as_bytes());
            prop_assert_eq!(found.filter(|&it| it <= edits), Some(expected).filter(|&it| it <= edits));
        }
    }
}
