//! How near to each other the query's concepts stand in a stretch of text.

use std::collections::BTreeSet;

use sleuth_sdk::search::Occurrence;

use crate::corpus::{Corpus, saturate};
use crate::query::{Query, RELATIVE, Shape};

/// A line with more occurrences than this is data.
const MOST_ON_A_LINE: usize = 40;
/// What a concept counts for in a window that has only a synonym of it.
const BY_SYNONYM: f32 = 0.4;

/// The occurrences from line `first` to line `last`.
pub fn within(all: &[Occurrence], first: u32, last: u32) -> &[Occurrence] {
    let from = &all[all.partition_point(|found| found.line < first)..];
    &from[..from.partition_point(|found| found.line <= last)]
}

/// The occurrences of each line that has several.
pub fn shared_lines(all: &[Occurrence]) -> impl Iterator<Item = &[Occurrence]> {
    all.chunk_by(|a, b| a.line == b.line).filter(|line| (2..MOST_ON_A_LINE).contains(&line.len()))
}

#[derive(Default)]
pub struct Window<'a> {
    /// The weights of the distinct concepts in it, added up.
    pub weight: f32,
    pub occurrences: &'a [Occurrence],
}

/// The first of the heaviest runs of at most so many lines.
pub fn best_window<'a>(
    corpus: &Corpus,
    weights: &[f32],
    all: &'a [Occurrence],
    lines: u32,
) -> Window<'a> {
    // For each concept, how often the window has the word or a relative, and how often a synonym.
    let mut counts = vec![[0_i32; 2]; weights.len()];
    let value = |counts: [i32; 2]| match counts {
        [0, 0] => 0.0,
        [0, _] => BY_SYNONYM,
        _ => 1.0,
    };
    let (mut first, mut weight, mut best) = (0, 0.0, Window::default());
    for (last, newest) in all.iter().enumerate() {
        let mut count = |found: &Occurrence, step: i32| {
            let (concept, worth) = corpus.meaning(found);
            weight -= weights[concept] * value(counts[concept]);
            counts[concept][usize::from(worth < RELATIVE)] += step;
            weight += weights[concept] * value(counts[concept]);
        };
        count(newest, 1);
        while newest.line - all[first].line >= lines {
            count(&all[first], -1);
            first += 1;
        }
        if weight > best.weight + 1e-4 {
            best = Window { weight, occurrences: &all[first..=last] };
        }
    }
    best
}

/// Words that follow each other on a line as they do in the query, as when it quotes a message.
#[derive(Default)]
pub struct Phrasing {
    /// The weight of the distinct pairs of such words.
    pub pairs: f32,
    /// From 0 to 1, by the length and rarity of the longest run of them.
    pub longest_run: f32,
}

impl Phrasing {
    pub fn new(query: &Query, corpus: &Corpus, weights: &[f32], all: &[Occurrence]) -> Self {
        let (mut phrasing, mut seen, mut words) = (Self::default(), BTreeSet::new(), Vec::new());
        let is_word = |&(concept, worth): &(usize, f32)| {
            worth >= RELATIVE && query.concepts[concept].shape == Shape::Word
        };
        for line in shared_lines(all) {
            words.clear();
            words.extend(line.iter().map(|found| corpus.meaning(found)).filter(is_word));
            let mut run = 0.0;
            for pair in words.windows(2).map(|two| (two[0].0, two[1].0)) {
                if pair.0 == pair.1 || !query.phrases.contains(&pair) {
                    run = 0.0;
                    continue;
                }
                run += corpus.relative_rarity(pair.0) + corpus.relative_rarity(pair.1);
                phrasing.longest_run = phrasing.longest_run.max(saturate(run, 3.0));
                if seen.insert(pair) {
                    phrasing.pairs += (weights[pair.0] * weights[pair.1]).sqrt();
                }
            }
        }
        phrasing
    }
}
