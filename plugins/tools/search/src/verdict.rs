//! Whether the subject is in the repository at all, and the chance that the first file is right.

use crate::candidate::Candidate;
use crate::corpus::Corpus;
use crate::query::{Query, Shape};
use crate::signals::Signal;
use crate::weights::{ABSENCE, QUESTION_CONFIDENCE, REPORT_CONFIDENCE};

/// A report is full of words from elsewhere, so only one that is mostly foreign is refused.
const MOST_MISSING_FROM_A_REPORT: f32 = 0.6;
const VERB: f32 = 0.5;
const CANDIDATES_CONSULTED: usize = 5;

pub struct Verdict {
    pub is_present: bool,
    pub confidence: f64,
    /// What [`ABSENCE`] weighs.
    pub measures: Vec<f32>,
}

impl Verdict {
    pub fn new(query: &Query, corpus: &Corpus, ranked: &[Candidate<'_>]) -> Self {
        let Some(first) = ranked.first() else {
            return Self { is_present: false, confidence: 0.0, measures: Vec::new() };
        };
        let concepts: Vec<usize> = (0..query.concepts.len())
            .filter(|&concept| query.concepts[concept].shape != Shape::Pair)
            .collect();
        let is_missing = |concept: usize| {
            corpus.lacks(query, concept)
                && ranked.iter().all(|file| file.listed.in_path[concept] < 0.9)
        };
        // A question's verb is the word that the code is least likely to share.
        let importance = |concept: usize| {
            let concept = &query.concepts[concept];
            concept.specificity() * if concept.written.ends_with("ed") { VERB } else { 1.0 }
        };
        let share = |weight: &dyn Fn(usize) -> f32, test: &dyn Fn(usize) -> bool| {
            let weigh = |&concept: &usize| importance(concept) * weight(concept);
            concepts.iter().filter(|&&concept| test(concept)).map(weigh).sum::<f32>()
                / concepts.iter().map(weigh).sum::<f32>()
        };
        let missing = share(&|_| 1.0, &is_missing);
        let best = |measure: &dyn Fn(&Candidate<'_>) -> f32| {
            ranked.iter().take(CANDIDATES_CONSULTED).map(measure).fold(0.0, f32::max)
        };
        let covered = |file: &Candidate<'_>| {
            let has = |&concept: &usize| {
                (file.listed.counts[concept] > 0.0 && corpus.holders[concept] > 0)
                    || file.listed.in_path[concept] > 0.0
            };
            share(&|concept| corpus.rarity[concept], &|concept| {
                has(&concept) || query.concepts[concept].pairs.iter().any(has)
            })
        };
        // A capital within a sentence marks a proper name, which has no synonyms.
        let lacks_proper_name = concepts.iter().any(|&concept| {
            is_missing(concept) && query.concepts[concept].written.contains(char::is_uppercase)
        });
        let measures = vec![
            missing,
            f32::from(query.title.first().is_some_and(|&concept| is_missing(concept))),
            f32::from(lacks_proper_name),
            best(&covered),
            best(&|file| file.signals[Signal::Neighbours]).sqrt(),
            best(&|file| file.signals[Signal::NameCount]),
        ];
        let absence = if query.is_report {
            f32::from(missing > MOST_MISSING_FROM_A_REPORT)
        } else {
            logistic(ABSENCE, &measures)
        };

        let others: f32 = ranked[1..].iter().map(|file| (file.score - first.score).exp()).sum();
        let log_odds = -others.max(1e-3).ln();
        let confidence = logistic(
            if query.is_report { REPORT_CONFIDENCE } else { QUESTION_CONFIDENCE },
            &[log_odds],
        );
        Self {
            is_present: absence < 0.5,
            confidence: f64::from(confidence * (1.0 - absence)),
            measures,
        }
    }
}

/// The first weight is the constant's.
fn logistic(weights: &[f32], measures: &[f32]) -> f32 {
    1.0 / (1.0 + (-weights[0] - crate::corpus::dot(&weights[1..], measures)).exp())
}
