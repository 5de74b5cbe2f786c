//! Adds the words of a text to a query, each as a concept with its terms.

use sleuth_sdk::search::Term;
use sleuth_text::forms;
use sleuth_text::words;

use super::report::Setting;
use super::{Concept, Form, Query, RELATIVE, Shape};
use crate::vocabulary;

const MOST_CONCEPTS: usize = 220;
const LONGEST_WORD: usize = 60;
const VAGUE: f32 = 0.4;
const SYNONYM: f32 = 0.3;
/// The host takes 512 terms, and each concept needs one or two.
const MOST_SYNONYMS: usize = 70;

impl Query {
    pub(super) fn add_identifier(&mut self, identifier: &str, setting: Setting) {
        if identifier.len() > LONGEST_WORD {
            return;
        }
        // In a question, a number such as 404 is a name. In pasted text, most are noise.
        if setting == Setting::Title
            && self.form != Form::Report
            && identifier.len() > 2
            && identifier.bytes().all(|byte| byte.is_ascii_digit())
        {
            return self.add(identifier, Shape::Word, setting);
        }
        let parts = words::split(identifier);
        if parts.len() > 1 && !identifier.starts_with(|letter: char| letter.is_ascii_digit()) {
            self.add(identifier.trim_matches('_'), Shape::Identifier, setting);
        }
        for part in parts.iter().filter(|part| is_content(part)) {
            self.add(
                if parts.len() == 1 { identifier.trim_matches('_') } else { part },
                Shape::Word,
                setting,
            );
        }
    }

    /// Flags and the names of rules, such as `no-unused-vars`, are identifiers in the code.
    pub(super) fn add_hyphenated(&mut self, text: &str, setting: Setting) {
        let runs = text.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '-');
        for run in runs.map(|run| run.trim_matches('-')) {
            if self.form == Form::Report && run.contains('-') && run.len() <= LONGEST_WORD {
                self.add(run, Shape::Identifier, setting);
            }
        }
    }

    pub(super) fn add_pair(&mut self, first: &str, second: &str) {
        let written = format!("{first} {second}");
        self.add(&written, Shape::Pair, Setting::Title);
        for word in [first, second] {
            if let (Some(&word), Some(&pair)) = (self.by_key.get(word), self.by_key.get(&written)) {
                self.concepts[word].pairs.push(pair);
            }
        }
    }

    fn add(&mut self, written: &str, shape: Shape, setting: Setting) {
        let in_title = setting == Setting::Title;
        let lower = written.to_lowercase();
        let known = self.by_key.get(&lower).copied();
        let concept = match known {
            Some(concept) => concept,
            None if self.concepts.len() == MOST_CONCEPTS => return,
            None => {
                let concept = self.concepts.len();
                let own = spellings(written, &lower, shape);
                self.concepts.push(Concept {
                    written: written.to_owned(),
                    shape,
                    register: self.vocabulary.register(&lower, &own),
                    specificity: if words::is_vague(&lower) { VAGUE } else { 1.0 },
                    in_title,
                    count: 0,
                    count_in_prose: 0,
                    pairs: Vec::new(),
                });
                self.by_key.extend(own.iter().chain([&lower]).map(|form| (form.clone(), concept)));
                self.add_term(own, concept, 1.0);
                if in_title && shape == Shape::Word {
                    self.add_term(forms::relatives(&lower), concept, RELATIVE);
                    for word in
                        vocabulary::synonyms(&lower).iter().take(MOST_SYNONYMS - self.synonyms)
                    {
                        self.add_term(forms::inflections(word), concept, SYNONYM);
                        self.synonyms += 1;
                    }
                }
                concept
            }
        };
        self.concepts[concept].count += 1;
        self.concepts[concept].count_in_prose += u32::from(setting != Setting::Pasted);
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

pub(super) fn is_content(word: &str) -> bool {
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
        _ => {
            let american = forms::american(lower).map(|word| forms::inflections(&word));
            [forms::inflections(lower), american.unwrap_or_default()].concat()
        }
    }
}
