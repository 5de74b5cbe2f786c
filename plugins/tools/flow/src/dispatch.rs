//! Calls whose callee is a value, and which of them hands a request to the user's own code.

use sleuth_code_graph::{Meaning, Reference, Symbol};
use sleuth_text::scan::{after_brackets, around, is_among};
use sleuth_text::words;

use crate::walk::Walk;

/// What frameworks call the code that they run for a request or a command.
const HANDLERS: &str = "action callback controller endpoint handler route view";
/// What they call the chain that leads to it.
const CHAINS: &str = "app chain dispatch middleware stack";
const SIDE_PATHS: &str =
    "after before error exception fail failure teardown close redirect static test";

/// A call of something that only the running program knows.
pub struct Site {
    /// The position, among the walk's nodes, of the function that holds it.
    pub node: usize,
    pub line: u32,
    /// The variable, field or table that holds the callee.
    pub holder: String,
}

pub fn is_handler(written: &str) -> bool {
    !words::looks_like_code(written)
        && !written.contains('.')
        && words::split(written).iter().any(|word| is_among(word.trim_end_matches('s'), HANDLERS))
}

pub fn site(
    node: usize,
    function: &Symbol,
    reference: &Reference,
    meaning: &Meaning,
) -> Option<Site> {
    let is_value = match meaning {
        Meaning::Local => true,
        Meaning::Definition(held) => {
            is_among(&held.kind, "field variable") || held.is("declaration")
        }
        _ => false,
    };
    // `table[key](…)` and `wrap(table[key])(…)` call what a table holds.
    let is_looked_up = || {
        around(function.file.line(reference.line), &reference.name).any(|(_, after)| {
            after.starts_with('[')
                && after_brackets(after)
                    .is_some_and(|rest| rest.trim_start_matches(')').starts_with('('))
        })
    };
    let is_site = (reference.kind == "call" && is_value) || is_looked_up();
    is_site.then(|| Site { node, line: reference.line, holder: reference.name.clone() })
}

/// The site that most looks like the main road's end, going by the names along the way.
pub fn likeliest<'a>(walk: &'a Walk, subject: &[String]) -> Option<&'a Site> {
    let has = |text: &str, list: &str| {
        words::split(text)
            .iter()
            .any(|word| is_among(word.trim_end_matches('s'), list) || is_among(word, list))
    };
    let (subject, main_road) = (subject.join(" "), format!("{CHAINS} handle response"));
    let score = |site: &Site| {
        let path = walk.path_to(site.node);
        let holder = if has(&site.holder, HANDLERS) {
            8
        } else if has(&site.holder, CHAINS) {
            4
        } else {
            return None;
        };
        let step = |node: &&crate::walk::Node| match node.function.label() {
            label if has(&label, SIDE_PATHS) => -8,
            _ if has(&node.function.name, &subject) || has(&node.function.name, &main_road) => 1,
            _ => -1,
        };
        let is_secondary = has(&site.holder, SIDE_PATHS);
        Some(holder + path.iter().map(step).sum::<i32>())
            .filter(|&score| score > 0 && !is_secondary && path.len() > 1)
    };
    walk.sites
        .iter()
        .rev()
        .filter_map(|site| Some((score(site)?, site)))
        .max_by_key(|&(score, _)| score)
        .map(|(_, site)| site)
}
