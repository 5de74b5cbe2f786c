//! Where the query's words stand within one place.

use sleuth_sketch::lines::{Line, Part};
use sleuth_text::words;

use super::Place;
use crate::corpus::{Corpus, dot, saturate};
use crate::names::{self, SAME_WORD};
use crate::query::{Query, RELATIVE};
use crate::weights::PlaceSignal::*;

/// What an occurrence counts for in each field, beside one in the body.
const NAME: f32 = 2.5;
const DOC: f32 = 1.5;
const SURROUNDINGS: f32 = 0.5;
const USUAL_LINES: f32 = 30.0;
/// A docstring starts within so many lines of the definition's name.
const LONGEST_SIGNATURE: usize = 12;
const LONGEST_CODE_LINE: usize = 400;

/// How much of one concept each field of a place has.
#[derive(Clone, Default)]
pub struct Hit {
    pub concept: usize,
    name: f32,
    container: f32,
    signature: f32,
    doc: f32,
    comment: f32,
    string: f32,
    code: f32,
    /// 1 if any field has the word or a relative, and less for a synonym.
    pub presence: f32,
}

fn hit_for(hits: &mut Vec<Hit>, concept: usize) -> &mut Hit {
    let at = hits.iter().position(|hit| hit.concept == concept).unwrap_or_else(|| {
        hits.push(Hit { concept, ..Hit::default() });
        hits.len() - 1
    });
    &mut hits[at]
}

fn is_in_string(line: &Line<'_>, column: u32) -> bool {
    let before = line.text.bytes().take(LONGEST_CODE_LINE.min(column as usize));
    let open_quote = before.fold(None, |open, byte| match open {
        None if matches!(byte, b'"' | b'\'' | b'`') => Some(byte),
        Some(quote) if quote == byte => None,
        open => open,
    });
    open_quote.is_some()
}

impl Place<'_> {
    /// Comments down to this line document the definition, and those below it are remarks.
    fn end_of_doc(&self) -> u32 {
        let opens = |line: &Line<'_>| line.text.trim_ascii_start().starts_with("\"\"\"");
        let opening = self.body().iter().take(LONGEST_SIGNATURE).position(opens).unwrap_or(0);
        let is_doc = |line: &&Line<'_>| matches!(line.part, Part::Comment | Part::Blank);
        self.extent.line
            + (opening + self.body()[opening..].iter().take_while(is_doc).count()) as u32
    }

    pub(super) fn count_words(&mut self, query: &Query, corpus: &Corpus) {
        if self.occurrences.is_empty() {
            return;
        }
        let (extent, end_of_doc) = (&self.extent, self.end_of_doc());
        for found in self.occurrences {
            let line = self.file.line(found.line);
            if line.part == Part::Import {
                continue;
            }
            let (concept, worth) = corpus.meaning(found);
            let hit = hit_for(&mut self.hits, concept);
            hit.presence = hit.presence.max((worth / RELATIVE).min(1.0));
            *match line.part {
                Part::Comment if found.line < end_of_doc => &mut hit.doc,
                Part::Comment => &mut hit.comment,
                _ if found.line == extent.line => &mut hit.signature,
                _ if is_in_string(line, found.column) => &mut hit.string,
                _ => &mut hit.code,
            } += worth;
        }
        let (in_name, _) = names::meanings_in(query, &words::split(&extent.name));
        // `is_binary` is wholly about being binary.
        let mut telling = words::split(&extent.name);
        telling.retain(|word| !words::is_filler(word) && word != "get");
        let (_, share) = names::meanings_in(query, &telling);
        let (in_container, _) = names::meanings_in(query, &words::split(extent.container()));
        for (concept, (name, container)) in in_name.into_iter().zip(in_container).enumerate() {
            if name + container > 0.0 {
                let hit = hit_for(&mut self.hits, concept);
                (hit.name, hit.container) = (name, container);
                hit.presence = hit.presence.max(if name >= SAME_WORD { 1.0 } else { name });
            }
        }
        self.signals[NameShare] = share;
    }

    /// BM25F and its fields. `local` weighs each concept by its rarity among the places that compete.
    pub(super) fn measure_words(&mut self, corpus: &Corpus, local: &[f32]) {
        let (hits, in_path) = (&self.hits, &self.file.listed.in_path);
        let length = 0.4 + 0.6 * self.lines().len() as f32 / USUAL_LINES;
        let sum = |weights: &[f32], value: &dyn Fn(&Hit) -> f32| -> f32 {
            hits.iter().fold(0.0, |sum, hit| sum + weights[hit.concept] * value(hit))
        };
        let fields = |hit: &Hit| {
            let text = DOC * hit.doc + hit.signature + hit.comment + hit.string + hit.code;
            let surroundings = hit.container.max(in_path[hit.concept]);
            saturate(NAME * hit.name + SURROUNDINGS * surroundings + text / length, 1.2)
        };
        let (subject, signals) = (&corpus.subject_weight, &mut self.signals);
        self.strength = sum(&corpus.weight, &fields) + sum(local, &fields);
        signals[ProseWords] = sum(&corpus.prose_weight, &fields);
        signals[LocalWords] = sum(local, &fields);
        // What the path already says need not be said again within the file.
        signals[Covers] = dot(subject, in_path)
            + sum(subject, &|hit| (hit.presence - in_path[hit.concept]).max(0.0));
        signals[NameWords] = signals[NameShare] * sum(local, &|hit| hit.name).sqrt();
        signals[ContainerWords] = sum(subject, &|hit| hit.container);
        signals[Comments] = sum(subject, &|hit| saturate(hit.comment, 0.7));
        signals[Strings] = sum(local, &|hit| saturate(hit.string, 0.7)).sqrt();
        signals[Code] = sum(subject, &|hit| saturate(hit.code, length));
    }

    /// From 0 to 1: how closely the place has a concept.
    pub fn presence(&self, concept: usize) -> f32 {
        let own = self.hits.iter().filter(|hit| hit.concept == concept);
        own.map(|hit| hit.presence).fold(0.0, f32::max)
    }
}
