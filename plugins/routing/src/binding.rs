//! Fills a need's arguments from a question, and counts what does not fit.

use std::ops::Range;

use sleuth_text::words::looks_like_code;

use crate::candidates::{self, Candidate};
use crate::facts::{Fact, Facts};
use crate::holes::{Hole, NumberedHole};
use crate::matching::{self, Match};
use crate::needs::{Need, Token};
use crate::question::Term;
use crate::signals::{Signal, Signals};

pub struct Binding {
    /// One entry for each of the need's slots.
    pub values: Vec<Option<Candidate>>,
    /// Every word that could fill a slot and has not been looked up, with what it would be.
    pub doubts: Vec<(Hole, String)>,
    /// The terms of the question itself that neither the examples nor the values account for.
    pub unexplained: Vec<usize>,
    /// The kind of a required value that the question lacks.
    pub missing: Option<Hole>,
    pub signals: Signals,
}

pub fn bind(need: &Need<'_>, text: &str, terms: &[Term<'_>], facts: &Facts) -> Option<Binding> {
    let exact = matching::best(need, terms);
    let mut binding = Binding {
        values: need.slots.iter().map(|_| None).collect(),
        doubts: Vec::new(),
        unexplained: Vec::new(),
        missing: None,
        signals: exact.as_ref().map_or(Signals::NONE, |exact| worth(exact, terms)),
    };
    let is_keywords = !terms.iter().any(|term| term.is_filler() && term.starts_clause);
    if need.is_fallback() {
        let topics = terms.iter().filter(|term| term.is_asked && term.hole() == Some(Hole::Topic));
        binding.signals += Signals::NONE
            .with(Signal::Fallback, true)
            .with(Signal::FallbackTopics, (topics.count() as f32).sqrt())
            .with(Signal::FallbackWithName, terms.iter().any(Term::is_name))
            .with(Signal::FallbackKeywords, is_keywords);
        return Some(binding);
    }
    binding.fill(&candidates::Context { need, text, terms, facts, exact: exact.as_ref() });
    binding.count_leftovers(need, terms, is_keywords);
    let names =
        binding.values.iter().flatten().filter(|value| value.hole.0 == Hole::Symbol).count();
    let is_name = |term: &Term<'_>| {
        term.hint.is_some() && !matches!(facts.get(Hole::Symbol, &term.word.text), Fact::Absent)
    };
    binding.signals += Signals::NONE
        .with(Signal::LoneNameUnused, names == 0 && matches!(terms, [only] if is_name(only)));
    let slots = need.slots.iter().zip(&binding.values);
    match slots.filter(|(slot, value)| slot.is_required && value.is_none()).collect::<Vec<_>>()[..]
    {
        [] => {}
        // It is worth asking "which one?" only of a question that is otherwise clear.
        [(slot, _)] if binding.unexplained.is_empty() && !slot.holes[0].0.is_prose() => {
            binding.missing = Some(slot.holes[0].0);
            binding.signals[Signal::MissingValue] = 1.0;
        }
        _ => return None,
    }
    Some(binding)
}

impl Binding {
    fn fill(&mut self, context: &candidates::Context<'_>) {
        let slots = &context.need.slots;
        let mut options: Vec<_> = (0..slots.len())
            .flat_map(|slot| context.for_slot(&slots[slot]).into_iter().map(move |it| (slot, it)))
            .collect();
        // A required slot chooses before an optional one.
        options.sort_by(|(a, first), (b, second)| {
            (slots[*b].is_required.cmp(&slots[*a].is_required))
                .then(second.suitability.total_cmp(&first.suitability))
        });
        self.doubts = options.iter().flat_map(|(_, candidate)| candidate.doubts.clone()).collect();
        for (slot, candidate) in options {
            let is_taken = candidate.terms.clone().any(|at| self.takes(context.terms, at));
            if self.values[slot].is_none() && !is_taken {
                self.values[slot] = Some(candidate);
            }
        }
        self.check_defining_file(context.facts);
        self.values.iter().flatten().for_each(|value| self.signals += value.signals);
    }

    /// In "who calls `save` in a.py" the file may hold the definition, or only the callers.
    fn check_defining_file(&mut self, facts: &Facts) {
        let value = |hole| self.values.iter().flatten().find(|value| value.hole.0 == hole);
        let Some(file) = value(Hole::DefiningFile) else { return };
        match value(Hole::Symbol).map(|symbol| symbol.text.clone()) {
            Some(symbol) if !file.doubts.is_empty() => self.doubts.push((Hole::Symbol, symbol)),
            Some(symbol) if facts.defines(&file.text, &symbol) => {}
            _ => self.values.iter_mut().for_each(|value| {
                value.take_if(|value| value.hole.0 == Hole::DefiningFile);
            }),
        }
    }

    fn count_leftovers(&mut self, need: &Need<'_>, terms: &[Term<'_>], is_keywords: bool) {
        for (at, term) in terms.iter().enumerate() {
            self.signals[Signal::HintsUnused] +=
                f32::from(term.hint.is_some() && !self.takes(terms, at));
            let signal = match (term.token.class(), term.hole(), term.is_asked) {
                _ if term.is_grammar() || self.takes(terms, at) => continue,
                (Some(class), ..) if need.share(class) > 0.0 => continue,
                (_, _, is_asked) if term.is_filler() => {
                    self.signals[Signal::GeneralWords] += f32::from(is_asked);
                    continue;
                }
                // People put backticks around commands and tools too.
                (_, Some(Hole::Symbol | Hole::Text), true)
                    if term.word.is_quoted && !looks_like_code(&term.word.text) =>
                {
                    Signal::UnknownWords
                }
                (_, None | Some(Hole::Topic), false) => Signal::InContext,
                (_, _, false) => Signal::UnusedInContext,
                (_, None, true) => Signal::ForeignWords,
                (_, Some(Hole::Topic), true) => Signal::UnknownWords,
                (_, Some(Hole::Number), _)
                    if need.examples.iter().any(|it| it.contains(&term.token)) =>
                {
                    continue;
                }
                _ => Signal::UnusedValues,
            };
            self.signals[signal] += 1.0;
            if term.is_asked {
                self.unexplained.push(at);
            }
        }
        let (unknown, foreign) =
            (self.signals[Signal::UnknownWords], self.signals[Signal::ForeignWords]);
        if self.signals[Signal::EvidentValues] > 0.0 {
            self.signals[Signal::UnknownBesideName] = unknown;
            self.signals[Signal::ForeignBesideName] = foreign;
        }
        if is_keywords {
            self.signals[Signal::AmongKeywords] =
                unknown + foreign + self.signals[Signal::GeneralWords];
        }
    }

    /// Whether a value holds this term, or the same name said again.
    fn takes(&self, terms: &[Term<'_>], at: usize) -> bool {
        let holds = |taken: &Range<usize>| {
            taken.contains(&at)
                || (taken.len() == 1 && terms[taken.start].word.text == terms[at].word.text)
        };
        self.values.iter().flatten().any(|value| holds(&value.terms))
    }

    /// The question as an example of the need would put it: each value is a hole, and unknown words go.
    pub fn mask<'q>(&self, terms: &[Term<'q>]) -> Vec<Term<'q>> {
        let mut masked: Vec<Term<'q>> = Vec::new();
        let mut starts_clause = false;
        for (at, term) in terms.iter().enumerate() {
            starts_clause |= term.starts_clause;
            let token = match self.values.iter().flatten().find(|value| value.terms.contains(&at)) {
                Some(value) if at > value.terms.start => continue,
                Some(value) => Token::Hole(value.hole),
                None if term.hole() == Some(Hole::Topic) => continue,
                None => term.token,
            };
            masked.push(Term {
                token,
                starts_clause: std::mem::take(&mut starts_clause),
                ..term.clone()
            });
        }
        masked
    }
}

/// A match says little if a hole for prose has swallowed words that may be the real question.
fn worth(exact: &Match, terms: &[Term<'_>]) -> Signals {
    let topics = exact.holes.iter().filter(|(hole, _)| hole.0 == Hole::Topic);
    let swallowed = topics.flat_map(|(_, taken)| &terms[taken.clone()]);
    let suspect = swallowed.filter(|term| term.hole() != Some(Hole::Topic) && !term.is_filler());
    let is_plain_name = |(hole, taken): &(NumberedHole, Range<usize>)| {
        matches!(hole.0, Hole::Symbol | Hole::Path | Hole::Module) && terms[taken.start].is_plain()
    };
    let kind = if exact.holes.iter().any(|(hole, _)| hole.0 == Hole::Topic) {
        Signal::ExampleWithTopic
    } else if exact.holes.iter().any(is_plain_name) {
        Signal::ExampleWithPlainName
    } else {
        Signal::IsAnExample
    };
    let words = exact.fixed.saturating_sub(suspect.count()).min(5);
    // The fallback has an example for any words at all.
    Signals::NONE
        .with(Signal::WordForWord, words as f32)
        .with(kind, words > 0 || kind == Signal::IsAnExample)
}
