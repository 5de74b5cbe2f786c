//! What the host's vectors add to the words, if the user has turned them on.

use std::collections::BTreeMap;

use sleuth_paths as paths;
use sleuth_sdk::meaning::{self, Neighbours, Passage};
use sleuth_sdk::types::Scope;

use crate::candidate::Candidate;
use crate::fused::{FileSignal, PlaceSignal};
use crate::place::Place;
use crate::query::Query;
use crate::shortlist::Listed;
use crate::signals::Signals;

const NEAREST_PASSAGES: u32 = 200;
const MOST_PASSAGES: u32 = 10_000;
/// So many files are read for their meaning alone, whatever their words.
const FILES_ADDED: usize = 8;
/// Beyond so many standard deviations, a passage only repeats the query's words, as a help text does.
const CLOSEST: f32 = 4.0;
/// A short passage has few words to dilute a match, so its similarity overstates its worth.
const LENGTH_WEIGHT: f32 = 0.5;
const USUAL_LINES: f32 = 12.0;
const LONG_LINES: f32 = 40.0;
/// The weights for absence rest on this model's cosines, which no other model shares.
const FITTED_MODEL: &str = "all-minilm-l6-v2";
/// With less covered than this, the lack of a near passage says nothing.
const NEARLY_ALL: f32 = 0.9;

pub struct Meaning {
    /// Only the passages in files of the kind that is asked for.
    neighbours: Neighbours,
    /// All the passages of each file that is read.
    by_file: BTreeMap<String, Vec<Passage>>,
}

impl Meaning {
    /// None if there are no vectors for the kind of file that is asked for.
    pub fn search(query: &Query, scope: &Scope) -> Option<Self> {
        let mut neighbours = meaning::near(&query.gist, scope, NEAREST_PASSAGES).ok()?;
        neighbours.passages.retain(|passage| query.kind.takes(paths::role(&passage.path)));
        let is_usable = !neighbours.passages.is_empty() && neighbours.deviation > 0.0;
        is_usable.then_some(Self { neighbours, by_file: BTreeMap::new() })
    }

    pub fn nearest_files(&self) -> Vec<&str> {
        let mut passages: Vec<_> = self.neighbours.passages.iter().collect();
        passages.sort_by(|a, b| self.closeness(b).total_cmp(&self.closeness(a)));
        let mut files = Vec::new();
        for passage in passages {
            if files.len() < FILES_ADDED && !files.contains(&&*passage.path) {
                files.push(&passage.path);
            }
        }
        files
    }

    /// With the passages of these files, which the measures need.
    pub fn within(mut self, query: &Query, files: &[Listed]) -> Option<Self> {
        let own_kind = files.iter().filter(|file| query.kind.takes(file.role));
        let scope = Scope::paths(own_kind.map(|file| &file.path));
        for passage in meaning::near(&query.gist, &scope, MOST_PASSAGES).ok()?.passages {
            self.by_file.entry(passage.path.clone()).or_default().push(passage);
        }
        Some(self)
    }

    pub fn measure_files(&self, files: &mut [Candidate<'_>]) {
        let of_file = |file: &Candidate<'_>| self.closest(self.passages(file).iter());
        let closeness = self.closeness_of_each(&files.iter().map(of_file).collect::<Vec<_>>());
        for (file, closeness) in files.iter_mut().zip(closeness) {
            let mut signals = Signals::default();
            signals[FileSignal::Closeness] = closeness;
            signals[FileSignal::Length] = (file.sketch.lines.len() as f32).ln();

            file.fused = Some(signals);
        }
    }

    pub fn measure_places(&self, places: &mut [Place<'_>]) {
        let closest: Vec<_> = places.iter().map(|it| self.closest(self.within_place(it))).collect();
        let closeness = self.closeness_of_each(&closest);
        for ((place, passage), closeness) in places.iter_mut().zip(closest).zip(closeness) {
            let mut signals = Signals::default();
            signals[PlaceSignal::Closeness] = closeness;
            signals[PlaceSignal::Throughout] =
                self.mean_closeness(self.within_place(place)).unwrap_or(closeness);
            (place.fused, place.closest) = (Some(signals), passage.cloned());
        }
    }

    /// The passages that have half of their lines in the place.
    fn within_place(&self, place: &Place<'_>) -> impl Iterator<Item = &Passage> + use<'_> {
        let (start, end) = (place.extent.start, place.extent.end);
        self.passages(place.file).iter().filter(move |Passage { span, .. }| {
            let shared = (span.end_line.min(end) + 1).saturating_sub(span.start_line.max(start));
            2 * shared >= span.lines().min(end + 1 - start)
        })
    }

    fn mean_closeness<'a>(&self, passages: impl Iterator<Item = &'a Passage>) -> Option<f32> {
        let values: Vec<_> = passages.map(|it| self.closeness(it)).collect();
        (!values.is_empty()).then(|| values.iter().sum::<f32>() / values.len() as f32)
    }

    /// Whether the lack of a near passage is a sign that the subject is absent.
    pub fn shows_absence(&self) -> bool {
        let Neighbours { model, files, files_covered, .. } = &self.neighbours;
        model.to_lowercase().contains(FITTED_MODEL)
            && *files_covered as f32 >= NEARLY_ALL * *files as f32
    }

    /// Whether the place deserves a mention in an answer that finds the subject absent.
    pub fn is_near(&self, place: &Place<'_>) -> bool {
        const NEAR: f32 = 0.35;
        /// For a model whose cosines are unknown, in standard deviations above the mean.
        const STANDS_OUT: f32 = 1.5;
        let Neighbours { passages, mean, deviation, .. } = &self.neighbours;
        let least = if self.shows_absence() {
            NEAR
        } else {
            passages[0].similarity.max(mean + STANDS_OUT * deviation)
        };
        place.closest.as_ref().is_some_and(|it| it.similarity >= least)
    }

    /// What [`fused::ABSENCE`](crate::fused::ABSENCE) weighs, if this place ranks first.
    pub fn absence_signals(&self, place: &Place<'_>, log_odds_by_words: f32) -> [f32; 4] {
        /// Fitting holds large weights down, so the cosines are given about the range of the log-odds.
        const SCALE: f32 = 10.0;
        let nearest = self.neighbours.passages[0].similarity;
        let own = place.closest.as_ref().map_or(nearest / 2.0, |passage| passage.similarity);
        [1.0, log_odds_by_words, SCALE * own, SCALE * nearest]
    }

    fn passages(&self, file: &Candidate<'_>) -> &[Passage] {
        self.by_file.get(file.path).map_or(&[], Vec::as_slice)
    }

    fn closest<'a>(&self, passages: impl Iterator<Item = &'a Passage>) -> Option<&'a Passage> {
        passages
            .map(|it| (self.closeness(it), it))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|it| it.1)
    }

    /// In standard deviations above the repository's mean, so that one set of weights serves any model.
    fn closeness(&self, passage: &Passage) -> f32 {
        let deviations = (passage.similarity - self.neighbours.mean) / self.neighbours.deviation;
        let length = (passage.span.lines() as f32).min(LONG_LINES) / USUAL_LINES;
        CLOSEST * (deviations / CLOSEST).tanh() + LENGTH_WEIGHT * length.ln()
    }

    /// What has no vector yet gets the mean of the others, so that it neither gains nor loses.
    fn closeness_of_each(&self, passages: &[Option<&Passage>]) -> Vec<f32> {
        let known = || passages.iter().flatten().map(|it| self.closeness(it));
        let mean = known().sum::<f32>() / known().count().max(1) as f32;
        passages.iter().map(|passage| passage.map_or(mean, |it| self.closeness(it))).collect()
    }
}
