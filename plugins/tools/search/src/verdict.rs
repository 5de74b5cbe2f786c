//! Whether the subject is in the repository at all, and the chance that the first place is right.

use sleuth_text::words;

use crate::corpus::dot;
use crate::fused;
use crate::meaning::Meaning;
use crate::place::Place;
use crate::query::{Concept, Form, Query, Shape};
use crate::shortlist::Shortlist;
use crate::vocabulary::Register;
use crate::weights::{self, FileSignal};

/// A report is full of words from elsewhere, so only one that is mostly foreign is refused.
const MOST_MISSING_FROM_A_REPORT: f32 = 0.6;
const SUREST: f32 = 0.95;

pub struct Verdict {
    pub is_present: bool,
    pub confidence: f64,
}

/// The query's ideas, which are its words and identifiers, and where each was found.
pub struct Ideas<'a> {
    pub query: &'a Query,
    pub shortlist: &'a Shortlist,
    pub meaning: Option<&'a Meaning>,
}

impl Verdict {
    pub fn new(ideas: &Ideas<'_>, ranked: &[Place<'_>]) -> Self {
        let Some(first) = ranked.first() else {
            return Self { is_present: false, confidence: 0.0 };
        };
        let meaning = ideas.meaning.filter(|it| it.shows_absence());
        let by_words = || ideas.absence_signals(first);
        let absence = match (ideas.query.form, meaning) {
            (Form::Report, _) => f32::from(ideas.missing_share() > MOST_MISSING_FROM_A_REPORT),
            (Form::Topic, _) if ideas.lacks_modifier(first) => 1.0,
            (_, None) => logistic(&weights::ABSENCE, &by_words()),
            (_, Some(meaning)) => {
                let log_odds = dot(&weights::ABSENCE, &by_words());
                logistic(&fused::ABSENCE, &meaning.absence_signals(first, log_odds))
            }
        };
        let refused_above =
            if meaning.is_some() { fused::REFUSED_ABOVE } else { weights::REFUSED_ABOVE };
        let weights = match ideas.meaning {
            Some(_) => {
                [fused::TOPIC_CONFIDENCE, fused::QUESTION_CONFIDENCE, fused::REPORT_CONFIDENCE]
            }
            None => [
                weights::TOPIC_CONFIDENCE,
                weights::QUESTION_CONFIDENCE,
                weights::REPORT_CONFIDENCE,
            ],
        }[ideas.query.form as usize];
        let odds = |place: &Place<'_>| (place.score - first.score).exp();
        let total: f32 = ranked.iter().map(odds).sum();
        let of_file: f32 =
            ranked.iter().filter(|it| it.file_index == first.file_index).map(odds).sum();
        let log_odds = |part: f32| (part / (total - part).max(0.01 * total)).ln();
        let confidence =
            (1.0 - absence) * logistic(&weights, &[1.0, log_odds(1.0), log_odds(of_file)]);
        Self { is_present: absence <= refused_above, confidence: confidence.min(SUREST).into() }
    }
}

fn logistic(weights: &[f32], values: &[f32]) -> f32 {
    1.0 / (1.0 + (-dot(weights, values)).exp())
}

impl Ideas<'_> {
    fn all(&self) -> impl Iterator<Item = (usize, &Concept)> {
        self.query.concepts.iter().enumerate().filter(|(_, concept)| concept.shape != Shape::Pair)
    }

    /// The best that `measure` gives for the idea, alone or run together with a neighbour as in
    /// `backoff`.
    fn closest(&self, idea: usize, measure: impl Fn(usize) -> f32) -> f32 {
        self.query.concepts[idea]
            .pairs
            .iter()
            .map(|&pair| measure(pair))
            .fold(measure(idea), f32::max)
    }

    fn is_absent_everywhere(&self, idea: usize) -> bool {
        let Shortlist { corpus, files, .. } = self.shortlist;
        let is_held = |it: usize| corpus.holders[it] > 0 || files.iter().any(|file| file.has[it]);
        self.closest(idea, |it| f32::from(is_held(it))) == 0.0
    }

    fn in_place(&self, idea: usize, place: &Place<'_>) -> f32 {
        self.closest(idea, |it| place.presence(it))
    }

    /// Whether neither this place nor any file of the kind asked for has it.
    fn is_only_elsewhere(&self, idea: usize, place: &Place<'_>) -> bool {
        self.closest(idea, |it| f32::from(self.shortlist.in_own_kind[it])) == 0.0
            && self.in_place(idea, place) < 1.0
    }

    fn weight(&self, idea: usize) -> f32 {
        self.query.concepts[idea].importance()
            * self.shortlist.corpus.relative_rarity(idea).min(1.0)
    }

    /// The mean of `value` over the ideas, with the rare and important ones counting most.
    fn mean(&self, value: impl Fn(usize) -> f32) -> f32 {
        let sum = |value: &dyn Fn(usize) -> f32| {
            self.all().map(|(it, _)| self.weight(it) * value(it)).sum::<f32>()
        };
        sum(&value) / sum(&|_| 1.0).max(f32::MIN_POSITIVE)
    }

    /// Asked for a "yaml parser", any other parser is no answer.
    fn lacks_modifier(&self, place: &Place<'_>) -> bool {
        let is_compound = self.query.concepts.iter().any(|concept| concept.shape == Shape::Pair);
        let first = &self.query.concepts[0].written;
        is_compound && self.all().count() == 2 && self.unmatched(Some(place)).contains(first)
    }

    fn missing_share(&self) -> f32 {
        self.all().filter(|&(idea, _)| self.is_absent_everywhere(idea)).count() as f32
            / self.all().count() as f32
    }

    /// What [`weights::ABSENCE`] weighs, if this place ranks first.
    pub fn absence_signals(&self, place: &Place<'_>) -> [f32; 12] {
        let file = place.file;
        let is_missing =
            |idea: usize| self.is_absent_everywhere(idea) && self.in_place(idea, place) == 0.0;
        // A question's verb is the word that the code is least likely to share.
        let is_missing_noun = |(idea, concept): (usize, &Concept)| {
            let is_verb = ["ed", "ing", "ly"].iter().any(|it| concept.written.ends_with(it));
            concept.importance() >= 1.0 && !is_verb && is_missing(idea)
        };
        let count = self.all().count() as f32;
        let technical =
            || self.all().filter(|(_, concept)| concept.register == Register::Technical);
        // A capital within a sentence marks a proper name, which has no synonyms.
        let mut proper =
            self.all().filter(|(_, concept)| concept.written.contains(char::is_uppercase));
        [
            1.0,
            self.mean(|idea| self.in_place(idea, place)),
            self.mean(|idea| self.closest(idea, |it| f32::from(file.listed.has[it]))),
            f32::from(technical().next().is_some()),
            f32::from(technical().any(|(idea, _)| self.is_only_elsewhere(idea, place))),
            f32::from(proper.any(|(idea, _)| self.is_absent_everywhere(idea))),
            self.mean(|idea| f32::from(is_missing(idea))),
            self.all().filter(|&it| is_missing_noun(it)).count() as f32 / count,
            f32::from(self.all().next().is_some_and(is_missing_noun)),
            (self.all().map(|(idea, _)| file.listed.in_path[idea]).sum::<f32>() / count).sqrt(),
            file.signals[FileSignal::CodeWords],
            count.ln() / 2.0,
        ]
    }

    /// The telling ideas that pass a test, as they were written.
    fn written(&self, test: impl Fn(usize) -> bool) -> Vec<String> {
        let found: Vec<_> = (self.all())
            .filter(|&(idea, concept)| concept.importance() >= 1.0 && test(idea))
            .map(|(_, concept)| &concept.written)
            .collect();
        // Where `SQLite` is missing, that `sq` is missing too is no news.
        let is_part = |word: &String| {
            found.iter().any(|whole| *whole != word && words::split(whole).contains(word))
        };
        found.iter().copied().filter(|word| !is_part(word)).cloned().collect()
    }

    /// Those that no file has, unless the first place has a synonym.
    pub fn unmatched(&self, first: Option<&Place<'_>>) -> Vec<String> {
        self.written(|idea| {
            self.is_absent_everywhere(idea)
                && first.is_none_or(|place| self.in_place(idea, place) == 0.0)
        })
    }

    /// Those that only files of another kind have, such as a change log.
    pub fn only_elsewhere(&self, place: &Place<'_>) -> Vec<String> {
        self.written(|idea| !self.is_absent_everywhere(idea) && self.is_only_elsewhere(idea, place))
    }

    /// Whether some ideas are missing from the files of its kind, and the place has all the others.
    pub fn has_all_other_terms(&self, place: &Place<'_>) -> bool {
        let missing = self.written(|idea| self.is_only_elsewhere(idea, place));
        let present = self.written(|idea| self.in_place(idea, place) > 0.0);
        !missing.is_empty()
            && present.len() > 1
            && self.lacking(place).iter().all(|it| missing.contains(it))
    }

    /// Those that the place lacks, even as a synonym.
    pub fn lacking(&self, place: &Place<'_>) -> Vec<String> {
        self.written(|idea| self.in_place(idea, place) == 0.0)
    }
}
