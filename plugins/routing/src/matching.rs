//! Matches a question word for word against an example, which shows for certain what fills each hole.

use std::ops::Range;

use crate::holes::{Hole, NumberedHole};
use crate::needs::{Need, Token};
use crate::question::Term;

pub struct Match {
    /// The terms that each hole took.
    pub holes: Vec<(NumberedHole, Range<usize>)>,
    /// How many of the terms the example spells out.
    pub fixed: usize,
}

/// The example that spells out most of the terms, of those that match them all.
pub fn best(need: &Need<'_>, terms: &[Term<'_>]) -> Option<Match> {
    let start = terms.iter().position(|term| term.is_asked)?;
    let end = terms.iter().rposition(|term| term.is_asked)? + 1;
    if terms[start..end].iter().filter(|term| term.word.stop == Some('.')).count()
        > usize::from(terms[end - 1].word.stop == Some('.'))
    {
        return None;
    }
    let matches = need.examples.iter().filter_map(|example| {
        let mut holes = Vec::new();
        matches(example, &terms[..end], start, &mut holes)
            .then(|| Match { fixed: example.len() - holes.len(), holes })
    });
    matches.reduce(|best, next| if next.fixed > best.fixed { next } else { best })
}

fn matches(
    example: &[Token],
    terms: &[Term<'_>],
    at: usize,
    holes: &mut Vec<(NumberedHole, Range<usize>)>,
) -> bool {
    let (Some((token, rest)), Some(term)) = (example.split_first(), terms.get(at)) else {
        return example.is_empty() && at == terms.len();
    };
    let Token::Hole(hole) = *token else {
        return token.class() == term.token.class() && matches(rest, terms, at + 1, holes);
    };
    // Without a limit on the prose holes of one example, matching could take exponential time.
    let is_last_prose = !rest.iter().any(|it| matches!(it, Token::Hole((it, _)) if it.is_prose()));
    let longest = if hole.0.is_prose() && is_last_prose {
        terms.len() - rest.len().min(terms.len())
    } else {
        at + 1
    };
    fits(hole.0, term)
        && (at + 1..=longest).any(|end| {
            let is_match = matches(rest, terms, end, holes);
            if is_match {
                holes.push((hole, at..end));
            }
            is_match
        })
}

fn fits(hole: Hole, term: &Term<'_>) -> bool {
    let is_word = term.is_plain() && !term.is_grammar();
    match (hole, term.hole()) {
        (Hole::Text, _) => true,
        (Hole::Topic, _) => !term.is_grammar(),
        (Hole::Module, Some(Hole::Path | Hole::Symbol)) => true,
        (Hole::Period | Hole::Number, shape) => shape == Some(hole),
        (_, shape) => shape == Some(hole) || is_word,
    }
}
