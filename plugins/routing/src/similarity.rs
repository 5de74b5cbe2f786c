//! How like a need's examples a question's words are, with rare words counting for most.

use std::collections::BTreeMap;

use crate::needs::{Need, Token};
use crate::question::Term;
use crate::vocabulary::{Id, Role};

/// The mean, over all needs, of the share of their examples that have each class of the question.
pub fn usual_shares(needs: &[Need<'_>], terms: &[Term<'_>]) -> BTreeMap<Id, f32> {
    let usual =
        |class| needs.iter().map(|need| need.share(class)).sum::<f32>() / needs.len() as f32;
    terms.iter().filter_map(|term| term.token.class()).map(|class| (class, usual(class))).collect()
}

/// How much commoner the question's words are in the need's examples than is usual.
pub fn overlap(need: &Need<'_>, terms: &[Term<'_>], usual_shares: &BTreeMap<Id, f32>) -> f32 {
    let lift = |(&class, usual): (&Id, &f32)| {
        let term = terms
            .iter()
            .filter(|term| term.token.class() == Some(class))
            .max_by_key(|it| it.is_asked)?;
        let weight =
            if term.is_filler() { 0.4 } else { 1.0 } * if term.is_asked { 1.0 } else { 0.5 };
        Some(weight * (need.share(class) / (usual + 0.005)).ln_1p())
    };
    usual_shares.iter().filter(|(class, _)| need.share(**class) > 0.0).filter_map(lift).sum()
}

/// The largest share of one example that the question has. An example with little to it counts for less.
pub fn nearest_example(need: &Need<'_>, terms: &[Term<'_>]) -> f32 {
    let classes: Vec<_> = terms.iter().filter_map(|term| term.token.class()).collect();
    let share = |example: &Vec<Token>| {
        let (mut found, mut total) = (0.0, 0.5);
        for token in example {
            let Token::Word(entry) = token else { continue };
            let weight = if entry.role == Role::Meaning { 1.0 } else { 0.3 };
            total += weight;
            if classes.contains(&entry.class) {
                found += weight;
            }
        }
        found / total
    };
    need.examples.iter().map(share).fold(0.0, f32::max)
}

/// How many words the question opens with as some example does, up to four.
pub fn opening(need: &Need<'_>, terms: &[Term<'_>]) -> f32 {
    let asked = &terms[terms.iter().position(|term| term.is_asked).unwrap_or(0)..];
    let shared = |example: &Vec<Token>| {
        let same = example
            .iter()
            .zip(asked)
            .take_while(|(token, term)| token.class() == term.token.class());
        same.filter(|(token, _)| token.class().is_some()).count()
    };
    need.examples.iter().map(shared).max().unwrap_or(0).min(4) as f32
}
