//! Logistic regression over a few needs, trained on their examples while the question waits.
//!
//! Training every time is what lets a plugin that was installed a second ago compete on equal
//! terms. It is quick because only the needs that could win take part.

use crate::holes::Hole;
use crate::needs::{Need, Token};
use crate::question::Term;
use crate::vocabulary::{QuickMap, Role};

/// The most needs that are compared.
pub const WIDTH: usize = 8;
const PASSES: usize = 4;
const LEARNING_RATE: f32 = 4.0;
/// How much a word of context counts, beside one of the question itself.
const CONTEXT_WEIGHT: f32 = 0.4;
/// One in this many of the fallback's topics is filled with a word of the question.
const TOPICS_TO_A_WORD: usize = 12;

type Scores = [f32; WIDTH];

#[derive(Clone, Copy)]
enum Feature {
    Class,
    Spelling,
    /// Two neighbours.
    Pair,
    /// A word, and the one that opens its clause.
    Opening,
    /// A word, and whether the subject has been named by then.
    Side,
}

/// Stands for any subject, so that "calls X" is learnt whatever X is.
const SUBJECT: u32 = 1 << 16;
const EDGE: u32 = 1 << 17;

pub struct Classifier {
    positions: QuickMap<u64, u32>,
    weights: Vec<Scores>,
    classes: usize,
}

impl Classifier {
    pub fn train(needs: &[&Need<'_>], terms: &[Term<'_>]) -> Self {
        // Any word can be part of a topic. The fallback's examples are shown with this question's
        // own in theirs, so that those words alone do not rule it out.
        let telling: Vec<_> =
            terms.iter().filter(|term| term.hole().is_none() && !term.is_filler()).collect();
        let mut topics = 0;
        let mut filled = |token: Token| {
            let is_topic = matches!(token, Token::Hole((Hole::Topic, _)));
            topics += usize::from(is_topic);
            let is_its_turn = is_topic && topics % TOPICS_TO_A_WORD == 0 && !telling.is_empty();
            if is_its_turn {
                telling[topics / TOPICS_TO_A_WORD % telling.len()].token
            } else {
                token
            }
        };
        let positions = QuickMap::with_capacity_and_hasher(3500, Default::default());
        let mut classifier = Self { positions, weights: Vec::new(), classes: needs.len() };
        let (mut features, mut samples) = (Vec::new(), Vec::new());
        let mean = needs.iter().map(|need| need.examples.len()).sum::<usize>() / needs.len();
        for (class, need) in needs.iter().enumerate() {
            let (size, is_fallback) = (need.examples.len() as f32, need.is_fallback());
            // A need with few examples is no less likely for that.
            let importance = (mean as f32 / size).sqrt().min(2.5);
            for (index, example) in need.examples.iter().enumerate() {
                let start = features.len();
                let tokens =
                    example.iter().map(|&token| if is_fallback { filled(token) } else { token });
                each_feature(tokens, |key| {
                    let next = classifier.positions.len() as u32;
                    let position = *classifier.positions.entry(key).or_insert(next);
                    if !features[start..].contains(&position) {
                        features.push(position);
                    }
                });
                // The needs take turns, and a need's like examples are spread out.
                let turn = ((index as f32 + 0.5) * 0.618_034 + class as f32 * 0.137).fract();
                samples.push((turn, class, importance, start..features.len()));
            }
        }
        samples.sort_unstable_by_key(|sample| (sample.0.to_bits(), sample.3.start));
        classifier.weights = vec![[0.0; WIDTH]; classifier.positions.len()];
        for pass in 0..PASSES {
            let rate = LEARNING_RATE / (1.0 + pass as f32 / 2.0);
            for (_, class, importance, range) in &samples {
                classifier.learn(&features[range.clone()], *class, rate * importance);
            }
        }
        classifier
    }

    fn learn(&mut self, features: &[u32], class: usize, rate: f32) {
        let scale = 1.0 / (features.len() as f32).sqrt();
        let mut errors = self.chances(features.iter().map(|&position| (position, scale)));
        errors[class] -= 1.0;
        for &position in features {
            for (weight, error) in self.weights[position as usize].iter_mut().zip(errors) {
                *weight -= rate * scale * error;
            }
        }
    }

    fn chances(&self, features: impl Iterator<Item = (u32, f32)>) -> Scores {
        let mut scores = [0.0; WIDTH];
        for (position, value) in features {
            for (score, weight) in scores.iter_mut().zip(self.weights[position as usize]) {
                *score += weight * value;
            }
        }
        let most = scores[..self.classes].iter().copied().fold(f32::MIN, f32::max);
        scores[..self.classes].iter_mut().for_each(|score| *score = (*score - most).exp());
        let total: f32 = scores.iter().sum();
        scores.map(|score| score / total)
    }

    /// The logarithm of each need's chance, in the order that they were given.
    pub fn scores(&self, terms: &[Term<'_>]) -> Scores {
        let mut features: Vec<(u32, f32)> = Vec::new();
        for clause in terms.chunk_by(|_, next| !next.starts_clause) {
            let weight = if clause[0].is_asked { 1.0 } else { CONTEXT_WEIGHT };
            each_feature(clause.iter().map(|term| term.token), |key| {
                let Some(&position) = self.positions.get(&key) else { return };
                match features.iter_mut().find(|known| known.0 == position) {
                    Some(known) => known.1 = known.1.max(weight),
                    None => features.push((position, weight)),
                }
            });
        }
        let length = features.iter().map(|(_, value)| value * value).sum::<f32>().sqrt();
        self.chances(features.iter().map(|&(position, value)| (position, value / length)))
            .map(f32::ln)
    }
}

fn each_feature(tokens: impl Iterator<Item = Token>, mut add: impl FnMut(u64)) {
    let mut add = |feature: Feature, a: u32, b: u32| {
        add((feature as u64) << 48 | u64::from(a) << 24 | u64::from(b));
    };
    let (mut previous, mut opening, mut has_subject) = (EDGE, None, false);
    for token in tokens {
        let general = match token {
            Token::Word(entry) => {
                let class = entry.class.into();
                add(Feature::Class, class, 0);
                add(Feature::Spelling, entry.spelling.into(), 0);
                if entry.role == Role::Meaning {
                    add(Feature::Side, class, has_subject.into());
                    add(Feature::Opening, class, opening.unwrap_or(EDGE));
                }
                class
            }
            Token::Hole((hole, _)) => {
                let hole = match hole {
                    Hole::Module | Hole::DefiningFile => Hole::Path,
                    hole => hole,
                };
                let kind = SUBJECT + 1 + hole as u32;
                add(Feature::Class, kind, 0);
                add(Feature::Pair, previous, kind);
                let is_subject = !matches!(hole, Hole::Period | Hole::Number | Hole::Revision);
                has_subject |= is_subject;
                if is_subject { SUBJECT } else { kind }
            }
        };
        add(Feature::Pair, previous, general);
        opening.get_or_insert(general);
        previous = general;
    }
    add(Feature::Pair, previous, EDGE);
}
