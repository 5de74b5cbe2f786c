//! The second pass: a closer look at each shortlisted file.

use std::collections::BTreeSet;

use sleuth_heuristics::definitions::Kind;
use sleuth_heuristics::lines::{Part, Sketch};
use sleuth_heuristics::paths::Role;
use sleuth_heuristics::text::has_word;
use sleuth_heuristics::words;
use sleuth_sdk::search::{self, Occurrence, Passages};
use sleuth_sdk::{Result, files};

use crate::corpus::{Corpus, Listed, OUT_OF_PLACE, dot, saturated};
use crate::query::{Query, RELATIVE, Shape, worth_in_a_name};
use crate::signals::{Signal, Signals};

const WINDOW_LINES: u32 = 20;
const MOST_OCCURRENCES: u32 = 12_000;
const MOST_BYTES: u32 = 512 * 1024;
/// Comments this near the top, before any definition or above the first, say what a file is for.
const OPENING_LINES: u32 = 60;
/// A file whose lines are this long on average was not written by hand.
const PACKED_LINE: usize = 300;

pub struct Text {
    pub text: String,
    pub passages: Passages,
}

pub struct Candidate<'a> {
    pub path: &'a str,
    pub listed: &'a Listed,
    pub passages: &'a Passages,
    pub sketch: Sketch<'a>,
    pub signals: Signals,
    pub score: f32,
    /// The unit that answers best.
    pub best_unit: Option<usize>,
    first_line: u32,
}

pub fn read(query: &Query, shortlist: &[Listed]) -> Result<Vec<Text>> {
    let paths: Vec<_> = shortlist.iter().map(|file| file.path.clone()).collect();
    let passages = search::term_passages(&query.terms, &paths, WINDOW_LINES, MOST_OCCURRENCES)?;
    let with_text = |passages: Passages| {
        Some(Text { text: files::read(&passages.path, None, MOST_BYTES).ok()?.text, passages })
    };
    Ok(passages.into_iter().filter_map(with_text).collect())
}

/// Rust keeps tests at the foot of the file that they test, where they would pass for its code.
fn without_tests(text: &str) -> &str {
    let opens_tests = |&(at, _): &(usize, &str)| {
        let mut lines = text[at + 1..].lines();
        lines
            .next()
            .is_some_and(|condition| has_word(condition, "test") && !has_word(condition, "not"))
            && lines.next().is_some_and(|line| line.starts_with("mod ") && line.ends_with('{'))
    };
    text.match_indices("\n#[cfg(").find(opens_tests).map_or(text, |(at, _)| &text[..at])
}

/// Which concepts a stretch of text has, as a short list.
#[derive(Default, Clone)]
struct Present(Vec<(usize, f32)>);

impl Present {
    fn add(&mut self, concept: usize, worth: f32) {
        match self.0.iter_mut().find(|(known, _)| *known == concept) {
            Some((_, best)) => *best = best.max(worth),
            None => self.0.push((concept, worth)),
        }
    }

    fn weight(&self, weights: &[f32]) -> f32 {
        self.0.iter().map(|&(concept, worth)| weights[concept] * worth).sum()
    }
}

#[derive(Default, Clone)]
struct UnitTerms {
    anywhere: Present,
    in_name: Present,
    /// Where in the name each matched word starts.
    name_columns: Vec<u32>,
    /// One entry for each occurrence.
    all: Vec<(usize, f32)>,
}

impl<'a> Candidate<'a> {
    pub fn new(query: &Query, corpus: &Corpus, listed: &'a Listed, text: &'a Text) -> Self {
        let own_text =
            if query.kind.takes(Role::Source) { without_tests(&text.text) } else { &text.text };
        let sketch = Sketch::new(&listed.path, own_text);
        let mut candidate = Self {
            path: &listed.path,
            listed,
            passages: &text.passages,
            sketch,
            signals: listed.signals.clone(),
            score: 0.0,
            best_unit: None,
            first_line: 1,
        };
        if query.kind.takes(Role::Test) && listed.role == Role::Source {
            candidate.keep_to_its_tests(&text.text);
        }
        candidate.measure_fields(query, corpus);
        candidate.measure_nearness(query, corpus);
        candidate.measure_phrases(query, corpus);
        candidate.measure_units(query, corpus);
        candidate
    }

    /// A source file whose own tests have some of the words is as good as a file of tests.
    fn keep_to_its_tests(&mut self, text: &str) {
        self.first_line = without_tests(text).split('\n').count() as u32 + 1;
        if self.occurrences().is_empty() {
            self.first_line = 1;
        } else {
            self.signals[Signal::OtherKind] = 0.0;
        }
    }

    /// The occurrences within the part of the file that was read and that counts.
    pub fn occurrences(&self) -> &'a [Occurrence] {
        let all = &self.passages.occurrences;
        let read =
            &all[..all.partition_point(|found| found.line as usize <= self.sketch.lines.len())];
        &read[read.partition_point(|found| found.line < self.first_line)..]
    }

    /// The unit whose name the occurrence lies in.
    fn naming(&self, found: &Occurrence) -> Option<usize> {
        self.sketch.lines[found.line as usize - 1].unit.filter(|&unit| {
            let unit = &self.sketch.units[unit];
            unit.line == found.line && unit.defined.name.contains(&(found.column as usize))
        })
    }

    /// Which parts of the file have the concepts: names, comments, or its opening.
    fn measure_fields(&mut self, query: &Query, corpus: &Corpus) {
        let [mut names, mut comments, mut code, mut opening] =
            std::array::from_fn(|_| vec![0.0; query.concepts.len()]);
        for found in self.occurrences() {
            let (concept, worth) = query.meanings[found.term as usize];
            let line = &self.sketch.lines[found.line as usize - 1];
            if self.naming(found).is_some() {
                let worth = worth_in_a_name(worth);
                names[concept] += worth;
            }
            match line.part {
                Part::Comment if line.unit.unwrap_or(0) == 0 && found.line <= OPENING_LINES => {
                    opening[concept] += worth;
                    comments[concept] += worth;
                }
                Part::Comment => comments[concept] += worth,
                Part::Code => code[concept] += worth,
                Part::Import | Part::Blank => {}
            }
        }
        let length = 0.5 + 0.5 * (self.listed.size / corpus.mean_size).sqrt();
        let signals = &mut self.signals;
        signals[Signal::DefinedWords] = saturated(&corpus.title_weight, &names, length);
        signals[Signal::DefinedInBody] = saturated(&corpus.weight, &names, length);
        signals[Signal::CommentWords] = saturated(&corpus.title_weight, &comments, 2.0 * length);
        signals[Signal::CodeWords] = saturated(&corpus.title_weight, &code, 2.0 * length);
        signals[Signal::OpeningWords] = saturated(&corpus.title_weight, &opening, 0.5);
        if self.sketch.lines.iter().map(|line| line.text.len()).sum::<usize>()
            > PACKED_LINE * self.sketch.lines.len()
        {
            (signals[Signal::Derived], signals[Signal::OtherKind]) = (1.0, OUT_OF_PLACE);
        }
    }

    /// How near to each other the concepts stand.
    fn measure_nearness(&mut self, query: &Query, corpus: &Corpus) {
        let occurrences = self.occurrences();
        let present = |occurrences: &[Occurrence]| {
            let mut present = Present::default();
            occurrences
                .iter()
                .map(|found| query.meanings[found.term as usize])
                .for_each(|(concept, worth)| present.add(concept, worth));
            present
        };
        let in_window = |window: &search::Window| {
            let start = occurrences.partition_point(|found| found.line < window.span.start_line);
            present(
                &occurrences[start
                    ..occurrences.partition_point(|found| found.line <= window.span.end_line)],
            )
            .weight(&corpus.weight)
        };
        let windows: Vec<f32> = self.passages.windows.iter().map(in_window).collect();
        self.signals[Signal::BestWindow] = windows.iter().copied().fold(0.0, f32::max);
        self.signals[Signal::ThreeWindows] = windows.iter().sum::<f32>() / 3.0;

        let mut adjacent = vec![0.0; query.title.len()];
        for line in occurrences.chunk_by(|a, b| a.line == b.line).filter(|line| line.len() < 40) {
            if self.sketch.lines[line[0].line as usize - 1].part == Part::Import {
                continue;
            }
            let on_line = present(line);
            self.signals[Signal::BestLine] =
                self.signals[Signal::BestLine].max(on_line.weight(&corpus.weight));
            let has = |concept: usize| on_line.0.iter().any(|&(known, _)| known == concept);
            for (count, pair) in
                adjacent.iter_mut().zip(query.title.windows(2)).filter(|_| line.len() > 1)
            {
                *count += f32::from(pair[0] != pair[1] && has(pair[0]) && has(pair[1]));
            }
        }
        let pair_weights: Vec<f32> = query
            .title
            .windows(2)
            .map(|pair| (corpus.title_weight[pair[0]] + corpus.title_weight[pair[1]]) / 2.0)
            .collect();
        self.signals[Signal::Neighbours] = saturated(&pair_weights, &adjacent, 1.5);
    }

    /// Words that follow each other here as they do in the text, as when it quotes a message.
    fn measure_phrases(&mut self, query: &Query, corpus: &Corpus) {
        let mut seen = BTreeSet::new();
        let mut words = Vec::new();
        for line in self
            .occurrences()
            .chunk_by(|a, b| a.line == b.line)
            .filter(|line| (2..40).contains(&line.len()))
        {
            let meanings = line.iter().map(|found| query.meanings[found.term as usize]);
            words.clear();
            words.extend(
                meanings
                    .filter(|&(concept, worth)| {
                        worth >= RELATIVE && query.concepts[concept].shape == Shape::Word
                    })
                    .map(|(concept, _)| concept),
            );
            let mut run = 0.0;
            for pair in words.windows(2).map(|pair| (pair[0], pair[1])) {
                if pair.0 == pair.1 || !query.phrases.contains(&pair) {
                    run = 0.0;
                    continue;
                }
                run += corpus.relative_rarity(pair.0) + corpus.relative_rarity(pair.1);
                self.signals[Signal::Quoted] = self.signals[Signal::Quoted].max(run / (run + 3.0));
                if seen.insert(pair) {
                    self.signals[Signal::Phrases] +=
                        (corpus.weight[pair.0] * corpus.weight[pair.1]).sqrt();
                }
            }
        }
    }

    /// How well any one function or type answers.
    fn measure_units(&mut self, query: &Query, corpus: &Corpus) {
        let mut units = vec![UnitTerms::default(); self.sketch.units.len()];
        for found in self.occurrences() {
            let (concept, worth) = query.meanings[found.term as usize];
            let Some(unit) = self.sketch.lines[found.line as usize - 1].unit else { continue };
            units[unit].anywhere.add(concept, worth);
            units[unit].all.push((concept, worth));
            if self.naming(found).is_some() {
                units[unit].in_name.add(concept, worth_in_a_name(worth));
                if units[unit].name_columns.last() != Some(&found.column) {
                    units[unit].name_columns.push(found.column);
                }
            }
        }
        let (mut best_fit, mut name_squares) = (0.0, 0.0_f32);
        let mut counts = vec![0.0; query.concepts.len()];
        for (index, (terms, unit)) in units
            .iter()
            .zip(&self.sketch.units)
            .enumerate()
            .filter(|(_, (terms, _))| !terms.anywhere.0.is_empty())
        {
            let end = self
                .sketch
                .units
                .get(index + 1)
                .map_or(self.sketch.lines.len() as u32 + 1, |next| next.line);
            let brevity = 1.0 / (1.0 + (end - unit.line) as f32 / 300.0);
            let share = if terms.name_columns.is_empty() {
                0.0
            } else {
                (terms.name_columns.len() as f32 / words::split(unit.name).len().max(1) as f32)
                    .min(1.0)
            };
            let name = terms.in_name.weight(&corpus.title_weight) * share.sqrt();
            let (title, whole) = (
                terms.anywhere.weight(&corpus.title_weight) * brevity,
                terms.anywhere.weight(&corpus.weight) * brevity,
            );
            counts.copy_from_slice(&self.listed.in_path);
            terms
                .all
                .iter()
                .chain(&terms.in_name.0)
                .chain(&terms.in_name.0)
                .for_each(|&(concept, worth)| counts[concept] += worth);
            let half_at = 0.5 + (end - unit.line) as f32 / 40.0;
            let density = saturated(&corpus.weight, &counts, half_at)
                + saturated(&corpus.prose_weight, &counts, half_at);
            name_squares += name * name;
            // What the path already says need not be said again within the file.
            let mut with_path = self.listed.in_path.clone();
            terms
                .anywhere
                .0
                .iter()
                .for_each(|&(concept, worth)| with_path[concept] = with_path[concept].max(worth));
            for (signal, value) in [
                (Signal::BestName, name),
                (Signal::DenseUnit, density),
                (Signal::BestUnit, dot(&corpus.title_weight, &with_path) * brevity),
            ] {
                self.signals[signal] = self.signals[signal].max(value);
            }
            let is_named = query
                .mentions
                .names
                .get(unit.name)
                .map_or(0.0, |name| if name.in_title { 0.25 } else { 0.05 });
            let fit = (title + whole + 1.2 * name + is_named)
                * if unit.defined.kind == Kind::Value { 0.7 } else { 1.0 };
            if fit > best_fit {
                (best_fit, self.best_unit) = (fit, Some(index));
            }
        }
        let branches = self
            .sketch
            .lines
            .iter()
            .filter(|line| {
                line.part == Part::Code && line.text.trim_ascii_start().starts_with("if ")
            })
            .count() as f32;
        self.signals[Signal::Branching] =
            branches / (branches + 0.04 * self.sketch.lines.len() as f32);
        self.signals[Signal::ManyNames] = name_squares.sqrt().ln_1p();
    }
}
