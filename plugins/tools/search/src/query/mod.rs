//! From the words of a question to the terms that the host counts.

mod gist;
mod report;
mod terms;

use std::collections::{BTreeMap, BTreeSet};

use sleuth_sdk::search::Term;
use sleuth_text::question;
use sleuth_text::scan::is_among;
use sleuth_text::words;

use self::report::Setting;
use self::terms::is_content;
use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::vocabulary::{Register, Vocabulary};

/// With more words than this, the text is a report rather than a question.
const LONGEST_QUESTION: usize = 35;
const SIGNS_OF_A_SENTENCE: &str =
    "can did do does don get gets i isn it me my what when where which why";
const MOST_TITLE_WORDS: usize = 30;
/// What a relative of a word is worth beside the word itself.
pub const RELATIVE: f32 = 0.5;

pub struct Query {
    pub kind: Kind,
    pub form: Form,
    /// What is compared with passages by meaning.
    pub gist: String,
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
    /// Each concept, by each inflection of its word.
    by_key: BTreeMap<String, usize>,
    last_word: Option<usize>,
    vocabulary: Vocabulary,
    synonyms: usize,
}

/// Each has weights of its own.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub enum Form {
    /// A few nouns, such as "timeout configuration". A file is often named for it.
    Topic,
    /// A sentence about what the program does.
    Question,
    Report,
}

impl Form {
    fn of(text: &str) -> Self {
        let is_personal = |word: &str| is_among(&word.to_lowercase(), SIGNS_OF_A_SENTENCE);
        if text.split_whitespace().nth(LONGEST_QUESTION).is_some()
            || text.trim().lines().nth(2).is_some()
        {
            Self::Report
        } else if words::identifiers(text).any(is_personal) {
            Self::Question
        } else {
            Self::Topic
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Word,
    /// An identifier of several words, kept whole.
    Identifier,
    /// Two neighbouring words run together, as an identifier might have them.
    Pair,
}

pub struct Concept {
    pub written: String,
    pub shape: Shape,
    pub register: Register,
    /// Less than 1 for a word that could be said of any code.
    pub specificity: f32,
    pub in_title: bool,
    /// How often the text has it.
    pub count: u32,
    /// How often it stands in sentences, as against pasted code and output.
    pub count_in_prose: u32,
    /// The pairs that this word is half of.
    pub pairs: Vec<usize>,
}

impl Concept {
    /// How surely the answer is about this word, going by the word alone.
    pub fn importance(&self) -> f32 {
        self.specificity
            * match self.register {
                Register::Everyday => 0.3,
                Register::Ordinary => 1.0,
                Register::Technical => 1.5,
            }
    }

    pub fn repetition(&self) -> f32 {
        1.0 + (self.count as f32).ln()
    }

    pub fn emphasis(&self) -> f32 {
        self.repetition() * self.specificity
    }
}

impl Query {
    pub fn new(text: &str, kind: Kind) -> Self {
        let text = question::plain(text);
        let form = Form::of(&text);
        let (title, body) = match text.trim().split_once('\n') {
            _ if form != Form::Report => (question::subject(&text), ""),
            Some((title, body)) => (title.to_owned(), body),
            None => {
                (text.split_inclusive(". ").next().unwrap_or_default().to_owned(), text.as_str())
            }
        };
        let mut query = Self {
            kind,
            form,
            gist: gist::gist(&text),
            concepts: Vec::new(),
            title: Vec::new(),
            mentions: Mentions::new(&text, &title),
            terms: Vec::new(),
            meanings: Vec::new(),
            by_form: BTreeMap::new(),
            by_key: BTreeMap::new(),
            phrases: BTreeSet::new(),
            last_word: None,
            vocabulary: Vocabulary::new(),
            synonyms: 0,
        };
        let mut before: Option<String> = None;
        for (index, identifier) in words::identifiers(&title).enumerate() {
            query.add_identifier(
                identifier,
                if index < MOST_TITLE_WORDS { Setting::Title } else { Setting::Prose },
            );
            let word = Some(identifier.to_lowercase())
                .filter(|word| is_content(word) && !words::looks_like_code(identifier));
            if let (Some(first), Some(second)) = (&before, &word)
                && index < MOST_TITLE_WORDS
            {
                query.add_pair(first, second);
            }
            before = word;
        }
        query.add_hyphenated(&title, Setting::Title);
        // Sentences come first, so that a long log cannot use up the concepts.
        let mut passages = report::passages(body);
        passages.sort_by_key(|&(setting, _)| setting == Setting::Pasted);
        for (setting, passage) in passages {
            query.last_word = None;
            for piece in passage.split_whitespace().filter(|piece| !piece.contains("://")) {
                words::identifiers(piece).for_each(|name| query.add_identifier(name, setting));
                query.add_hyphenated(piece, setting);
            }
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
}
