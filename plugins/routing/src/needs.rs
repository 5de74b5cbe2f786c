//! The things that the tools do, each with its examples as tokens.

use std::borrow::Cow;

use sleuth_sdk::{Descriptor, Examples};

use crate::holes::{Hole, NumberedHole};
use crate::vocabulary::{Entry, Id, Role, Vocabulary};
use crate::words;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token {
    Word(Entry),
    /// In a question, a word that no example has is a topic.
    Hole(NumberedHole),
}

impl Token {
    pub fn class(self) -> Option<Id> {
        match self {
            Self::Word(entry) => Some(entry.class),
            Self::Hole(_) => None,
        }
    }
}

/// An argument that takes its value from the question.
pub struct Slot<'a> {
    pub argument: &'a str,
    /// The holes that may fill it, the preferred one first.
    pub holes: Vec<NumberedHole>,
    pub is_required: bool,
}

/// One thing that a tool does.
pub struct Need<'a> {
    pub tool: &'a Descriptor,
    pub source: &'a Examples,
    pub examples: Vec<Vec<Token>>,
    pub slots: Vec<Slot<'a>>,
    /// How many of the examples have a word of each class.
    counts: Vec<u16>,
}

impl<'a> Need<'a> {
    pub fn new(
        tool: &'a Descriptor,
        source: &'a Examples,
        vocabulary: &mut Vocabulary<'a>,
    ) -> Self {
        let is_fallback = source.arguments.values().any(|value| value == "{question}");
        let examples: Vec<_> =
            source.ask.iter().map(|text| tokens(text, is_fallback, vocabulary)).collect();
        let mut counts = vec![0_u16; vocabulary.classes()];
        for class in examples.iter().flatten().filter_map(|token| token.class()) {
            counts[usize::from(class)] = counts[usize::from(class)].saturating_add(1);
        }
        let slot = |(argument, value): (&'a String, &'a sleuth_sdk::Value)| {
            let holes = Hole::alternatives(value.as_str()?)?;
            let has_one =
                |example: &Vec<Token>| holes.iter().any(|&it| example.contains(&Token::Hole(it)));
            Some(Slot { argument, is_required: examples.iter().all(has_one), holes })
        };
        let slots = source.arguments.iter().filter_map(slot).collect();
        Self { tool, source, examples, slots, counts }
    }

    /// The share of its examples that have a word of this class.
    pub fn share(&self, class: Id) -> f32 {
        let count = self.counts.get(usize::from(class)).copied().unwrap_or(0);
        // A few examples prove little of how common a word is.
        f32::from(count) / (self.examples.len() + 10) as f32
    }

    pub fn takes(&self, hole: Hole) -> bool {
        self.slots.iter().flat_map(|slot| &slot.holes).any(|known| known.0 == hole)
    }

    /// It takes the whole question, so it is where a question goes that suits nothing else.
    pub fn is_fallback(&self) -> bool {
        self.takes(Hole::Question)
    }
}

/// The fallback's examples may be about anything, so their own words are only topics.
fn tokens<'a>(example: &'a str, is_fallback: bool, vocabulary: &mut Vocabulary<'a>) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(10);
    for written in example.split_ascii_whitespace() {
        let mut add = |word: &'a str| {
            let has_capital = word.bytes().any(|byte| !byte.is_ascii_lowercase());
            let word = if has_capital { word.to_lowercase().into() } else { Cow::from(word) };
            match if is_fallback { vocabulary.get(&word) } else { Some(vocabulary.add(word)) } {
                Some(entry) if entry.role == Role::Ignored => {}
                Some(entry) => tokens.push(Token::Word(entry)),
                None => tokens.push(Token::Hole((Hole::Topic, 1))),
            }
        };
        if written.bytes().all(|byte| byte.is_ascii_lowercase()) {
            add(written);
            continue;
        }
        let word = written.trim_matches(['?', '!', '.', ',', ':', '"', '`', '(', ')']);
        if let Some((first, second)) = words::contraction(word) {
            [first, second].into_iter().for_each(add);
            continue;
        }
        let word = word.trim_end_matches("'s");
        match Hole::in_braces(word) {
            Some(hole) => tokens.push(Token::Hole(hole)),
            None if word.starts_with('-') => add(word),
            None => word.split('-').filter(|part| !part.is_empty()).for_each(add),
        }
    }
    tokens
}
