//! Loops over a list that is written out, which declare one entry a turn.

use sleuth_text::scan::has_word;
use sleuth_text::words::identifiers;

use crate::constants::Constants;
use crate::expression::{bracketed, elements};
use crate::source::{Shape, Source};

/// The loop variable that an expression uses, and what it is in each turn.
pub fn turns<'a>(
    source: &'a Source,
    expression: &str,
    constants: &Constants,
) -> Option<(&'a str, Vec<&'a str>)> {
    let mut loops = source
        .around(source.range_of(expression)?.start)
        .filter(|&at| source.definitions[at].shape == Shape::Loop);
    loops.find_map(|at| {
        let mut variables: Vec<_> = identifiers(source.name(at)).collect();
        let mut list = constants.followed(source, source.at(&source.definitions[at].detail));
        if let Some((pairs, _)) = list.strip_prefix("new Map").and_then(bracketed) {
            list = pairs.trim();
            // A map's `forEach` gives the value before the key.
            if !source.name(at).contains('[') {
                variables.reverse();
            }
        }
        let position = variables.iter().position(|variable| has_word(expression, variable))?;
        if !list.starts_with(['[', '(', '%']) {
            return None;
        }
        let item = |item: &'a str| {
            if variables.len() == 1 { Some(item) } else { elements(item).get(position).copied() }
        };
        let items: Vec<_> = elements(list).into_iter().map(item).collect::<Option<_>>()?;
        (!items.is_empty()).then(|| (variables[position], items))
    })
}
