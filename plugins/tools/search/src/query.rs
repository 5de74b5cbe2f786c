//! From the words of a question to the terms that the host counts.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_heuristics::{forms, question, words};
use sleuth_sdk::search::Term;

use crate::kind::Kind;
use crate::mentions::Mentions;

/// With more words than this, the text is a report rather than a question.
const LONGEST_QUESTION: usize = 35;
const MOST_CONCEPTS: usize = 220;
const MOST_TITLE_WORDS: usize = 30;
const LONGEST_WORD: usize = 60;
/// What a relative of a word is worth beside the word itself.
pub const RELATIVE: f32 = 0.5;

const VAGUE: f32 = 0.4;
const SYNONYM: f32 = 0.2;

pub struct Query {
    pub kind: Kind,
    pub is_report: bool,
    pub concepts: Vec<Concept>,
    /// The concepts of the question, or of a report's first line, in the order written.
    pub title: Vec<usize>,
    /// Each two concepts whose words follow each other somewhere in the text.
    pub phrases: BTreeSet<(usize, usize)>,
    pub mentions: Mentions,
    pub terms: Vec<Term>,
    /// For each term, its concept and what one occurrence is worth.
    pub meanings: Vec<(usize, f32)>,
    /// The same for each form, to look up the words of paths and names.
    by_form: BTreeMap<String, Vec<(usize, f32)>>,
    /// Each concept, by its word's first inflection.
    by_key: BTreeMap<String, usize>,
    last_word: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Word,
    /// An identifier of several words, kept whole.
    Identifier,
    /// Two neighbouring words run together, as an identifier might have them.
    Pair,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Title,
    Prose,
    Pasted,
}

pub struct Concept {
    pub written: String,
    pub shape: Shape,
    pub in_title: bool,
    /// How often the text has it.
    pub count: u32,
    /// How often it stands in sentences, as against pasted code and output.
    pub count_in_prose: u32,
    /// The pairs that this word is half of.
    pub pairs: Vec<usize>,
}

impl Concept {
    /// Less than 1 for a word that could be said of any code.
    pub fn specificity(&self) -> f32 {
        if words::is_vague(&self.written.to_lowercase()) { VAGUE } else { 1.0 }
    }

    pub fn emphasis(&self) -> f32 {
        (1.0 + (self.count as f32).ln()) * self.specificity()
    }
}

impl Query {
    pub fn new(text: &str, kind: Kind) -> Self {
        let text = question::plain(text);
        let is_report = text.split_whitespace().nth(LONGEST_QUESTION).is_some()
            || text.trim().lines().nth(2).is_some();
        let (title, body) = match text.trim().split_once('\n') {
            _ if !is_report => (question::subject(&text), ""),
            Some((title, body)) => (title.to_owned(), body),
            None => {
                (text.split_inclusive(". ").next().unwrap_or_default().to_owned(), text.as_str())
            }
        };
        let mut query = Self {
            kind,
            is_report,
            concepts: Vec::new(),
            title: Vec::new(),
            mentions: Mentions::new(&text, &title),
            terms: Vec::new(),
            meanings: Vec::new(),
            by_form: BTreeMap::new(),
            by_key: BTreeMap::new(),
            phrases: BTreeSet::new(),
            last_word: None,
        };
        let mut before: Option<String> = None;
        for (index, identifier) in words::identifiers(&title).enumerate() {
            query.add_identifier(
                identifier,
                if index < MOST_TITLE_WORDS { Place::Title } else { Place::Prose },
            );
            let word = Some(identifier.to_lowercase())
                .filter(|word| is_content(word) && !words::looks_like_code(identifier));
            if let (Some(first), Some(second), false) = (&before, &word, is_report) {
                query.add_pair(first, second);
            }
            before = word;
        }
        for line in body.lines() {
            query.last_word = None;
            let pieces = || line.split_whitespace().filter(|piece| !piece.contains("://"));
            let fillers = pieces().filter(|piece| words::is_filler(piece)).count();
            let place = if fillers >= 2 && fillers * 6 > pieces().count() {
                Place::Prose
            } else {
                Place::Pasted
            };
            pieces()
                .flat_map(words::identifiers)
                .for_each(|identifier| query.add_identifier(identifier, place));
        }
        for (term, &(concept, worth)) in query.terms.iter_mut().zip(&query.meanings) {
            let concept = &query.concepts[concept];
            term.weight = worth * concept.emphasis() * if concept.in_title { 2.5 } else { 1.0 };
        }
        query
    }

    /// The concepts that a word in lower case stands for, and how closely.
    pub fn meanings_of(&self, word: &str) -> &[(usize, f32)] {
        self.by_form.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn plain_words(&self) -> impl Iterator<Item = &str> {
        self.concepts
            .iter()
            .filter(|concept| concept.shape == Shape::Word)
            .map(|concept| concept.written.as_str())
    }

    fn add_identifier(&mut self, identifier: &str, place: Place) {
        if identifier.len() > LONGEST_WORD {
            return;
        }
        // In a question, a number such as 404 is a name. In pasted text, most are noise.
        if place == Place::Title
            && !self.is_report
            && identifier.len() > 2
            && identifier.bytes().all(|byte| byte.is_ascii_digit())
        {
            return self.add(identifier, Shape::Word, place);
        }
        let parts = words::split(identifier);
        if parts.len() > 1 && !identifier.starts_with(|letter: char| letter.is_ascii_digit()) {
            self.add(identifier.trim_matches('_'), Shape::Identifier, place);
        }
        for part in parts.iter().filter(|part| is_content(part)) {
            self.add(
                if parts.len() == 1 { identifier.trim_matches('_') } else { part },
                Shape::Word,
                place,
            );
        }
    }

    fn add_pair(&mut self, first: &str, second: &str) {
        let written = format!("{first} {second}");
        self.add(&written, Shape::Pair, Place::Title);
        for word in [first, second] {
            if let (Some(&word), Some(&pair)) = (self.by_key.get(word), self.by_key.get(&written)) {
                self.concepts[word].pairs.push(pair);
            }
        }
    }

    fn add(&mut self, written: &str, shape: Shape, place: Place) {
        let in_title = place == Place::Title;
        let lower = written.to_lowercase();
        let known = self.by_key.get(&lower).copied();
        let concept = match known {
            Some(concept) => concept,
            None if self.concepts.len() == MOST_CONCEPTS => return,
            None => {
                let concept = self.concepts.len();
                self.concepts.push(Concept {
                    written: written.to_owned(),
                    shape,
                    in_title,
                    count: 0,
                    count_in_prose: 0,
                    pairs: Vec::new(),
                });
                let own = spellings(written, &lower, shape);
                self.by_key.extend(own.iter().chain([&lower]).map(|form| (form.clone(), concept)));
                self.add_term(own, concept, 1.0);
                if in_title && shape == Shape::Word {
                    self.add_term(forms::relatives(&lower), concept, RELATIVE);
                    self.add_term(forms::synonyms(&lower), concept, SYNONYM);
                }
                concept
            }
        };
        self.concepts[concept].count += 1;
        self.concepts[concept].count_in_prose += u32::from(place != Place::Pasted);
        if shape == Shape::Word {
            self.phrases.extend(self.last_word.replace(concept).map(|before| (before, concept)));
        }
        if in_title && shape == Shape::Word {
            self.title.push(concept);
        }
    }

    fn add_term(&mut self, forms: Vec<String>, concept: usize, worth: f32) {
        for form in &forms {
            let meanings = self.by_form.entry(form.replace('_', "")).or_default();
            if meanings.iter().all(|&(known, _)| known != concept) {
                meanings.push((concept, worth));
            }
        }
        if !forms.is_empty() {
            self.terms.push(Term { forms, weight: 0.0 });
            self.meanings.push((concept, worth));
        }
    }
}

fn is_content(word: &str) -> bool {
    word.len() > 1 && word.contains(char::is_alphabetic) && !words::is_filler(word)
}

fn spellings(written: &str, lower: &str, shape: Shape) -> Vec<String> {
    if !lower.is_ascii() {
        // The host matches these as they are spelt.
        let capital = lower
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(lower.chars().skip(1))
            .collect();
        let mut spellings =
            vec![written.to_owned(), lower.to_owned(), capital, lower.to_uppercase()];
        spellings.sort();
        spellings.dedup();
        return spellings;
    }
    match (shape, lower.split_once(' ')) {
        (Shape::Pair, Some((first, second))) => {
            let seconds = forms::inflections(second);
            let joined =
                |first: String| seconds.iter().map(move |second| format!("{first}_{second}"));
            forms::inflections(first).into_iter().take(2).flat_map(joined).collect()
        }
        (Shape::Identifier, _) => vec![words::split(written).join("_")],
        _ => forms::inflections(lower),
    }
}

/// What a form is worth in a name, where `parser` is nearly as good as `parsing`.
pub fn worth_in_a_name(worth: f32) -> f32 {
    if worth < RELATIVE { 2.0 * worth } else { worth.max(0.9) }
}
