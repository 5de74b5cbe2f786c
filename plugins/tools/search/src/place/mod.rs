//! The third pass: the best files are cut into places, which are measured and ranked together.

mod links;
mod pointers;
pub mod split;
mod words;

use std::collections::BTreeSet;

use sleuth_paths::Role;
use sleuth_sdk::Result;
use sleuth_sdk::meaning::Passage;
use sleuth_sdk::search::Occurrence;
use sleuth_sdk::syntax::{self, Outline, Request};
use sleuth_sketch::lines::{Line, Part};
use sleuth_text::scan::{first_word, is_among};

use self::split::{Extent, Shape};
use self::words::Hit;
use crate::candidate::Candidate;
use crate::corpus::{Corpus, shares};
use crate::fused;
use crate::history::History;
use crate::meaning::Meaning;
use crate::nearness::{self, Phrasing};
use crate::query::{Form, Query};
use crate::rank::is_wrong_kind;
use crate::signals::Signals;
use crate::weights::PLACES_IN_FILE_RANK;
use crate::weights::PlaceSignal::{self, *};

const FILES_SPLIT: usize = 20;
/// Parsing is slow beside the rest, so further files are cut by the look of their lines.
const FILES_PARSED: usize = 6;
const BYTES_PARSED: f32 = 250_000.0;
const MOST_DEFINITIONS: u32 = 5000;
/// So many places, and the best of each file, get the signals that cost most.
const FINALISTS: usize = 160;
const BRANCHES: &str =
    "if else elif elsif unless case when match switch guard for while catch except rescue";

pub struct Place<'a> {
    pub file: &'a Candidate<'a>,
    /// The rank of its file.
    pub file_index: usize,
    pub extent: Extent,
    pub occurrences: &'a [Occurrence],
    hits: Vec<Hit>,
    /// BM25F of the whole query.
    strength: f32,
    pub signals: Signals<PlaceSignal>,
    /// With meaning on, these give the score.
    pub fused: Option<Signals<fused::PlaceSignal>>,
    /// Its passage that is nearest to the query in meaning.
    pub closest: Option<Passage>,
    pub score: f32,
}

/// Best first. `files` are ranked, and the first `wanted` of them each give a place if they can.
pub fn rank<'a>(
    query: &Query,
    corpus: &Corpus,
    history: &History,
    meaning: Option<&Meaning>,
    files: &'a [Candidate<'a>],
    wanted: usize,
) -> Result<Vec<Place<'a>>> {
    let outlines = parse(files)?;
    let files_split = FILES_SPLIT.max(wanted).min(files.len());
    let mut places = Vec::new();
    for (index, file) in files.iter().enumerate() {
        // Matching tests and pages are read for the names in them, however low they rank.
        if index < files_split || file.is_other_kind() {
            let outline = outlines.iter().find(|outline| outline.path == file.path);
            let mut extents = split::split(file.path, &file.sketch, outline);
            extents.retain(|extent| extent.end >= file.first_line);
            let siblings = extents.len();
            places.extend(
                extents.into_iter().map(|it| Place::new(query, files, index, it, siblings)),
            );
        }
    }
    places.iter_mut().for_each(|place| place.count_words(query, corpus));
    let local = local_weights(query, &places);
    places.iter_mut().for_each(|place| place.measure_words(corpus, &local));
    compare_strengths(&mut places);
    pointers::measure_names(&query.mentions, &mut places);
    pointers::measure_changes(&history.changes(&files[..files_split]), &mut places);
    if let Some(meaning) = meaning {
        meaning.measure_places(&mut places);
    }

    let mut places = finalists(query, places);
    for place in &mut places {
        place.signals[Phrases] =
            Phrasing::new(query, corpus, &local, place.occurrences).pairs.sqrt();
    }
    pointers::measure_literals(&query.mentions, &mut places);
    links::measure_calls(&mut places);
    links::measure_associations(query, corpus, &mut places);
    sort(query, files, &mut places);
    put_bodies_first(&mut places);
    Ok(places)
}

fn parse(files: &[Candidate<'_>]) -> Result<Vec<Outline>> {
    let (mut paths, mut bytes) = (Vec::new(), 0.0);
    for file in files.iter().take(FILES_PARSED) {
        if paths.is_empty() || bytes + file.listed.size <= BYTES_PARSED {
            bytes += file.listed.size;
            paths.push(file.path.to_owned());
        }
    }
    Ok(syntax::outlines(&paths, &Request::definitions(), MOST_DEFINITIONS)?)
}

/// A word that is rare in the repository may be in every function of the files that match.
fn local_weights(query: &Query, places: &[Place<'_>]) -> Vec<f32> {
    let mut holders = vec![0.0_f32; query.concepts.len()];
    places
        .iter()
        .flat_map(|place| &place.hits)
        .for_each(|hit| holders[hit.concept] += hit.presence);
    shares(query, |index, concept| {
        let rarity = (1.0 + places.len() as f32 / (holders[index] + 1.0)).ln();
        let title = if concept.in_title { 2.0 } else { 1.0 };
        f32::from(holders[index] > 0.0)
            * rarity
            * title
            * concept.repetition()
            * concept.importance()
    })
}

fn compare_strengths(places: &mut [Place<'_>]) {
    let own_kind = places.iter().filter(|place| !place.file.is_other_kind());
    let best = own_kind.map(|place| place.strength).fold(0.01, f32::max);
    for file in places.chunk_by_mut(|a, b| a.file_index == b.file_index) {
        let best_here = file.iter().map(|place| place.strength).fold(0.01, f32::max);
        for place in file {
            place.signals[Relative] = (place.strength / best).min(1.5);
            place.signals[RelativeInFile] = place.strength / best_here;
        }
    }
}

fn finalists<'a>(query: &Query, mut places: Vec<Place<'a>>) -> Vec<Place<'a>> {
    const OTHER_KINDS: usize = 15;
    const STRONG: f32 = 0.6;
    places.iter_mut().for_each(|place| place.update_score(query.form));
    places.sort_by(|a, b| b.score.total_cmp(&a.score));
    let (mut rank, mut files, mut others) = (0, BTreeSet::new(), 0);
    places.retain(|place| {
        let is_strong_other = place.file.is_other_kind() && place.signals[Relative] > STRONG;
        (rank, others) = (rank + 1, others + usize::from(is_strong_other));
        files.insert(place.file_index)
            || rank <= FINALISTS
            || (is_strong_other && others <= OTHER_KINDS)
    });
    places
}

/// Each file's best place takes the file's rank, and its other places follow by their distance from
/// that one. So a topic that is spread over a file does not lose to one good function elsewhere.
fn sort(query: &Query, files: &[Candidate<'_>], places: &mut [Place<'_>]) {
    let (mut best, mut odds) = (vec![f32::MIN; files.len()], vec![0.0; files.len()]);
    for place in places.iter_mut() {
        place.update_score(query.form);
        best[place.file_index] = best[place.file_index].max(place.score);
        odds[place.file_index] += f64::from(place.score).exp();
    }
    let is_fused = files.iter().any(|file| file.fused.is_some());
    let shares = if is_fused { fused::PLACES_IN_FILE_RANK } else { PLACES_IN_FILE_RANK };
    let share = shares[query.form as usize];
    let key = |place: &Place<'_>| {
        let of_file = (1.0 - share) * place.file.score + share * odds[place.file_index].ln() as f32;
        of_file + place.score - best[place.file_index]
    };
    places.sort_by(|a, b| {
        is_wrong_kind(query, a.file)
            .cmp(&is_wrong_kind(query, b.file))
            .then(key(b).total_cmp(&key(a)))
    });
}

/// A declaration carries the comment that matches, but the body is what answers.
fn put_bodies_first(places: &mut [Place<'_>]) {
    for at in 0..places.len() {
        let own = &places[at].extent;
        let is_body = |it: &Place<'_>| {
            it.extent.symbol == own.symbol
                && it.extent.shape == own.shape
                && !it.extent.is_declaration
                && !it.file.is_other_kind()
        };
        if own.is_declaration
            && !places[..at].iter().any(is_body)
            && let Some(distance) = places[at..].iter().position(is_body)
        {
            let (score, hits) = (places[at].score, places[at].hits.clone());
            places[at + distance].score = score;
            places[at + distance].hits.extend(hits);
            places[at..=at + distance].rotate_right(1);
        }
    }
}

impl<'a> Place<'a> {
    /// With the signals that do not depend on the query's words.
    fn new(
        query: &Query,
        files: &'a [Candidate<'a>],
        file_index: usize,
        extent: Extent,
        siblings: usize,
    ) -> Self {
        let file = &files[file_index];
        let body = &file.sketch.lines[extent.line as usize - 1..extent.end as usize];
        let code = || body.iter().filter(|line| line.part == Part::Code);
        let opening = |line: &Line<'a>| first_word(line.text.trim_start_matches(['}', ' ', '\t']));
        let is_branch = |word: &&str| (2..=6).contains(&word.len()) && is_among(word, BRANCHES);
        let (length, branches) =
            (code().count() as f32, code().map(opening).filter(is_branch).count());
        let is_unasked_test = extent.is_test && !query.kind.takes(Role::Test);

        let mut signals = Signals::default();
        signals[File] = file.score - files[0].score;
        signals[Size] = length.min(300.0).ln_1p() / 3.0;
        signals[Long] = (length.clamp(60.0, 600.0) / 60.0).ln();
        signals[ShareOfFile] = (body.len() as f32 / file.sketch.lines.len() as f32).sqrt();
        signals[Siblings] = (siblings as f32).ln() / 3.0;
        signals[Branching] = (branches.min(30) as f32).ln_1p() / 2.0;
        signals[Function] = f32::from(extent.shape == Shape::Function);
        signals[Type] = f32::from(extent.shape == Shape::Type);
        signals[Constructor] = f32::from(extent.is_constructor());
        signals[Private] = f32::from(extent.is_private);
        signals[Declaration] = f32::from(extent.is_declaration);
        signals[OtherKind] = f32::from(file.is_other_kind() || is_unasked_test);
        let occurrences = nearness::within(file.occurrences, extent.start, extent.end);
        Self {
            file,
            file_index,
            extent,
            occurrences,
            hits: Vec::new(),
            strength: 0.0,
            signals,
            fused: None,
            closest: None,
            score: 0.0,
        }
    }

    fn update_score(&mut self, form: Form) {
        self.score = self.signals.score(form);
        if let Some(fused) = &mut self.fused {
            // The file's score, which is the first signal, has a weight of its own there.
            fused[fused::PlaceSignal::File] = self.signals[File];
            fused[fused::PlaceSignal::Words] = self.signals.terms(form).skip(1).sum();
            self.score = fused.score(form);
        }
    }

    /// With the comment above it.
    pub fn lines(&self) -> &'a [Line<'a>] {
        &self.file.sketch.lines[self.extent.start as usize - 1..self.extent.end as usize]
    }

    fn body(&self) -> &'a [Line<'a>] {
        &self.lines()[(self.extent.line - self.extent.start) as usize..]
    }
}
