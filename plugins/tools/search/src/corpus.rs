//! What each concept of the query weighs in this repository.

use sleuth_sdk::search::{Occurrence, Statistics};

use crate::query::{Concept, Query, RELATIVE, Shape};

pub struct Corpus {
    pub files: u64,
    pub mean_size: f32,
    /// For each concept, how many files have it.
    pub holders: Vec<u64>,
    /// For each concept, its inverse document frequency.
    rarity: Vec<f32>,
    /// For each term, its concept and what one occurrence is worth here.
    pub meanings: Vec<(usize, f32)>,
    /// For each concept, its share of the whole text's weight.
    pub weight: Vec<f32>,
    /// The same for the title alone, and for sentences alone.
    pub title_weight: Vec<f32>,
    pub prose_weight: Vec<f32>,
    /// The title's, with everyday words counting for little.
    pub subject_weight: Vec<f32>,
}

impl Corpus {
    pub fn new(query: &Query, statistics: &Statistics) -> Self {
        let mut holders = vec![0; query.concepts.len()];
        let mut is_matched = vec![false; query.concepts.len()];
        for (&(concept, worth), &files) in query.meanings.iter().zip(&statistics.files_with_term) {
            is_matched[concept] |= files > 0;
            if worth >= RELATIVE {
                holders[concept] = files.max(holders[concept]);
            }
        }
        let rarity_of = |&holders: &u64| {
            (1.0 + ((statistics.files - holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln()
        };
        let rarity: Vec<f32> = holders.iter().map(rarity_of).collect();
        let mut meanings = query.meanings.clone();
        for ((concept, worth), files) in meanings.iter_mut().zip(&statistics.files_with_term) {
            // A common synonym must not take on the weight of a rare word.
            if *worth < RELATIVE {
                *worth *= (rarity_of(files) / rarity[*concept]).min(1.0);
            }
        }
        let weigh = |importance: fn(&Concept) -> f32| {
            shares(query, |index, concept| {
                f32::from(is_matched[index]) * rarity[index] * importance(concept)
            })
        };
        Self {
            files: statistics.files,
            mean_size: statistics.mean_size,
            weight: weigh(Concept::emphasis),
            title_weight: weigh(|it| f32::from(it.in_title) * it.specificity),
            prose_weight: weigh(|it| (it.count_in_prose as f32).ln_1p() * it.specificity),
            subject_weight: weigh(|it| f32::from(it.in_title) * it.importance()),
            meanings,
            holders,
            rarity,
        }
    }

    /// From 0, for a concept that is everywhere, to about 1 for one that a single file has.
    pub fn relative_rarity(&self, concept: usize) -> f32 {
        self.rarity[concept] / (1.0 + self.files as f32).ln()
    }

    /// The concept that occurs, and what the occurrence is worth.
    pub fn meaning(&self, found: &Occurrence) -> (usize, f32) {
        self.meanings[found.term as usize]
    }
}

/// Each concept's weight, as a share of them all.
pub fn shares(query: &Query, weight: impl Fn(usize, &Concept) -> f32) -> Vec<f32> {
    /// What two words run together count for, beside the words themselves.
    const PAIR: f32 = 0.3;
    let weigh = |(index, concept): (usize, &Concept)| {
        weight(index, concept) * if concept.shape == Shape::Pair { PAIR } else { 1.0 }
    };
    let weights: Vec<f32> = query.concepts.iter().enumerate().map(weigh).collect();
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    weights.into_iter().map(|weight| weight / total).collect()
}

/// BM25's curve: from 0 towards 1, ever more slowly as the count grows.
pub fn saturate(count: f32, half_at: f32) -> f32 {
    count / (count + half_at)
}

/// BM25: each concept's weight, times its saturated count.
pub fn saturated(weights: &[f32], counts: &[f32], half_at: f32) -> f32 {
    weights.iter().zip(counts).map(|(weight, &count)| weight * saturate(count, half_at)).sum()
}

pub fn dot(weights: &[f32], values: &[f32]) -> f32 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}
