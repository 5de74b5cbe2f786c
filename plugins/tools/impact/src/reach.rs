//! Walks from some definitions up through their callers, a level at a time.

use sleuth_code_graph::{Basis, Graph, Symbol, Use};
use sleuth_sdk::Result;
use sleuth_text::words;

/// Past this many callers a level, the answer is "a great deal", and more of them add nothing.
const WIDEST_LEVEL: usize = 40;

/// A use that leads, directly or not, to the code in question.
pub struct Reached {
    pub found: Use,
    /// 1 for a direct use.
    pub level: u32,
    /// Whether every step from here down is resolved.
    pub is_sure: bool,
}

#[derive(Default)]
pub struct Reach {
    /// One for each function outside the tests, nearest first.
    pub callers: Vec<Reached>,
    /// One for each test, likeliest first.
    pub tests: Vec<Reached>,
    /// Callers whose own callers were not looked for.
    pub unfollowed: Vec<Symbol>,
    /// Code that is called without being named: decorated, overriding or magic.
    pub dispatched: Vec<Symbol>,
    /// How many uses match by name only, and were not followed further.
    pub by_name_only: usize,
    pub unparsed_files: usize,
    pub levels: u32,
}

pub fn follow(graph: &Graph, seeds: &[Symbol], depth: u32) -> Result<Reach> {
    let mut reach = Reach::default();
    let (mut seen, mut unsure) = (seeds.to_vec(), Vec::new());
    let mut frontier: Vec<_> = seeds.iter().map(|seed| named_for(graph, seed)).collect();
    while !frontier.is_empty() && reach.levels < depth && (reach.levels == 0 || !graph.is_spent()) {
        reach.levels += 1;
        reach.unfollowed.extend(frontier.split_off(frontier.len().min(WIDEST_LEVEL)));
        let uses = graph.uses(&frontier)?;
        reach.unparsed_files += uses.unparsed.len() + uses.refused.len();
        reach.dispatched.extend(frontier.drain(..).filter(is_called_unnamed));
        for found in uses.found {
            if found.basis == Basis::NameOnly {
                reach.by_name_only += 1;
                if reach.levels > 1 {
                    continue;
                }
            }
            let caller = found.enclosing();
            if caller.as_ref().is_some_and(|caller| seen.contains(caller)) {
                continue;
            }
            seen.extend(caller.clone());
            let is_sure = found.basis < Basis::Dispatch
                && found.target.as_ref().is_none_or(|target| !unsure.contains(target));
            let is_test = found.is_in_tests() && caller.as_ref().is_none_or(is_run_as_test);
            if !is_test
                && found.basis != Basis::NameOnly
                && let Some(caller) = caller
            {
                let next = named_for(graph, &caller);
                if !is_sure {
                    unsure.push(next.clone());
                }
                if next.name.ends_with("__") {
                    reach.dispatched.push(next);
                } else if !frontier.contains(&next) {
                    frontier.push(next);
                }
            }
            let list = if found.is_in_tests() { &mut reach.tests } else { &mut reach.callers };
            list.push(Reached { found, level: reach.levels, is_sure });
        }
    }
    reach.unfollowed.extend(frontier);
    reach.callers.sort_by_key(|caller| (!caller.is_sure, caller.level));
    let subject: Vec<_> =
        seeds.iter().take(1).flat_map(|seed| words::split(&seed.label())).collect();
    reach.tests.sort_by_cached_key(|test| {
        let function = test.found.enclosing();
        let name = words::split(&format!(
            "{} {}",
            test.found.file.path,
            function.as_ref().map(Symbol::label).unwrap_or_default()
        ));
        let unshared = subject.iter().filter(|word| !name.contains(word)).count();
        (!test.is_sure, !function.as_ref().is_some_and(is_run_as_test), test.level, unshared)
    });
    Ok(reach)
}

/// The definition by whose name others reach this one.
fn named_for(graph: &Graph, symbol: &Symbol) -> Symbol {
    let outer = if symbol.is("local") {
        symbol.file.around(symbol.line).find(|outer| outer.is_function() && !outer.is("local"))
    } else if symbol.is_constructor() {
        graph.owner(symbol)
    } else {
        None
    };
    outer.unwrap_or_else(|| symbol.clone())
}

fn is_run_as_test(symbol: &Symbol) -> bool {
    symbol.is_function() && (symbol.is("test") || symbol.name.to_lowercase().starts_with("test"))
}

fn is_called_unnamed(symbol: &Symbol) -> bool {
    symbol.is_function()
        && !symbol.is_in_tests()
        && (symbol.is("decorated") || symbol.is("override") || symbol.name.ends_with("__"))
}
