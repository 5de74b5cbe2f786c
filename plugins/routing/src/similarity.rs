//! How like a need's examples a question's words are, with rare words counting for most.

use crate::needs::{Need, Token};
use crate::question::Term;
use crate::vocabulary::Role;

/// For each need, how much commoner the question's words are in its examples than in others.
pub fn overlaps(needs: &[Need<'_>], terms: &[Term<'_>]) -> Vec<f32> {
    let mut overlaps = vec![0.0; needs.len()];
    for (at, term) in terms.iter().enumerate() {
        let is_repeated =
            terms[..at].iter().any(|earlier| earlier.token.class() == term.token.class());
        let Some(class) = term.token.class().filter(|_| !is_repeated) else { continue };
        let shares = needs.iter().map(|need| need.share(class));
        let usual = shares.clone().sum::<f32>() / needs.len() as f32 + 0.005;
        let weight =
            if term.is_filler() { 0.4 } else { 1.0 } * if term.is_asked { 1.0 } else { 0.5 };
        for (overlap, share) in overlaps.iter_mut().zip(shares).filter(|(_, share)| *share > 0.0) {
            *overlap += weight * (share / usual).ln_1p();
        }
    }
    overlaps
}

/// The largest share of one example that the question has. An example with little to it counts for less.
pub fn nearest_example(need: &Need<'_>, terms: &[Term<'_>]) -> f32 {
    let share = |example: &Vec<Token>| {
        let (mut found, mut total) = (0.0, 0.5);
        for token in example {
            let Token::Word(entry) = token else { continue };
            let weight = if entry.role == Role::Meaning { 1.0 } else { 0.3 };
            total += weight;
            if terms.iter().any(|term| term.token.class() == Some(entry.class)) {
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
