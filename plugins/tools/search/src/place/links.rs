//! Score that flows between places: along calls, and from a matching passage to the names in it.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_sketch::lines::Part;
use sleuth_text::words;

use super::Place;
use super::split::Shape;
use crate::corpus::Corpus;
use crate::nearness::best_window;
use crate::query::Query;
use crate::weights::PlaceSignal::*;

/// Only so much of a long place is read for calls.
const MOST_LINES: usize = 300;
const PASSAGES: usize = 12;
const PASSAGE_LINES: u32 = 3;
const LONGEST_LINE: usize = 400;
/// Words that start with so many of the same letters are taken for forms of one word.
const STEM_LETTERS: usize = 5;

pub fn measure_calls(places: &mut [Place<'_>]) {
    let strength = |place: &Place<'_>| place.signals[Relative].min(1.0).powi(2);
    for ((caller, callee), certainty) in calls(places) {
        let (from, to) = (strength(&places[caller]), strength(&places[callee]));
        places[callee].signals.raise(CalledByMatch, from * certainty);
        places[callee].signals[Callers] += certainty;
        places[caller].signals[CallsMatches] += to * certainty;
    }
    for place in places {
        place.signals[Callers] = place.signals[Callers].ln_1p() / 2.0;
        place.signals[CallsMatches] = place.signals[CallsMatches].ln_1p();
    }
}

/// For each caller and callee, the chance that the name in the one means the other. A name means a
/// definition in the same file if there is one.
fn calls(places: &[Place<'_>]) -> BTreeMap<(usize, usize), f32> {
    let own_kind = || places.iter().enumerate().filter(|(_, place)| !place.file.is_other_kind());
    let mut named: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, Place { extent, .. }) in own_kind() {
        if extent.shape != Shape::Section && !extent.is_continuation && extent.name.len() > 2 {
            named.entry(&extent.name).or_default().push(index);
        }
    }
    let mut calls = BTreeMap::new();
    for (caller, place) in own_kind() {
        for line in place.body().iter().take(MOST_LINES).filter(|line| line.part == Part::Code) {
            for name in words::identifiers(line.text).filter(|name| *name != place.extent.name) {
                let Some(all) = named.get(name) else { continue };
                let end = name.as_ptr().addr() - line.text.as_ptr().addr() + name.len();
                if line.text[end..].starts_with('(') || words::looks_like_code(name) {
                    let mut beside = all.clone();
                    beside.retain(|&callee| places[callee].file_index == place.file_index);
                    let callees = if beside.is_empty() { all } else { &beside };
                    calls.extend(
                        callees.iter().map(|&it| ((caller, it), 1.0 / callees.len() as f32)),
                    );
                }
            }
        }
    }
    calls
}

/// Relevance feedback. A comment, page or test that has the query's words often has the code's own
/// word for the same thing beside them.
pub fn measure_associations(query: &Query, corpus: &Corpus, places: &mut [Place<'_>]) {
    let stems = |text: &str| -> BTreeSet<String> {
        let is_new = |word: &String| {
            word.len() > 2
                && !words::is_filler(word)
                && !words::is_vague(word)
                && query.meanings_of(word).is_empty()
        };
        words::split(text)
            .into_iter()
            .filter(is_new)
            .map(|word| word.chars().take(STEM_LETTERS).collect())
            .collect()
    };
    let mut passages: Vec<_> = (places.iter())
        .map(|it| {
            (it.file, best_window(corpus, &corpus.subject_weight, it.occurrences, PASSAGE_LINES))
        })
        .collect();
    passages.sort_by(|a, b| b.1.weight.total_cmp(&a.1.weight));
    let mut support: BTreeMap<String, f32> = BTreeMap::new();
    for (file, window) in passages.into_iter().take(PASSAGES) {
        let (Some(first), Some(last)) = (window.occurrences.first(), window.occurrences.last())
        else {
            break;
        };
        let lines = (first.line..=last.line).map(|number| file.line(number).text);
        let found: BTreeSet<_> =
            lines.filter(|text| text.len() < LONGEST_LINE).flat_map(stems).collect();
        found.into_iter().for_each(|stem| *support.entry(stem).or_default() += window.weight);
    }
    let names: Vec<_> = places.iter().map(|place| stems(&place.extent.name)).collect();
    let mut holders: BTreeMap<&str, f32> = BTreeMap::new();
    names.iter().flatten().for_each(|stem| *holders.entry(stem).or_default() += 1.0);
    for (place, name) in places.iter_mut().zip(&names) {
        let shares =
            name.iter().filter_map(|stem| Some(support.get(stem)? / holders[stem.as_str()].sqrt()));
        place.signals[Associated] =
            (shares.sum::<f32>() / (name.len().max(1) as f32).sqrt()).ln_1p();
    }
}
