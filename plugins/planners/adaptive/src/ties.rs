//! Settles close readings where one of them is known to serve the user better.

use sleuth_routing::{Reading, Signal};

use crate::readings::is_definition;
use crate::understand::CLOSE;

/// The lead that the preferred reading is given: the other is offered, and nobody is asked.
const LEAD: f32 = CLOSE / 2.0;

pub fn settle(readings: &mut [Reading<'_>]) {
    let Some(best) = readings.first() else { return };
    let mut close = readings.iter().take_while(|other| best.score - other.score < CLOSE).skip(1);
    if let Some(at) = close.position(|other| is_preferred(other, best)) {
        readings[at + 1].score = best.score + LEAD;
        readings[..=at + 1].rotate_right(1);
    }
}

fn is_preferred(other: &Reading<'_>, best: &Reading<'_>) -> bool {
    // The user installed it for such questions, and it can still decline.
    let is_installed_for_it = !other.tool.built_in
        && other.tool.name != crate::NAME
        && best.tool.built_in
        && other.signals[Signal::WordForWord] > 0.0;
    // A class often has a file of its name, and the definition says where both are.
    let is_definition_of_file = best.tool.has_role("find-files")
        && is_definition(other)
        && other.arguments.get("name") == best.arguments.get("query");
    // "Who calls it", with nothing before it, has no word to search for.
    let asks_which =
        best.is_fallback && best.signals[Signal::FallbackTopics] == 0.0 && other.missing.is_some();
    is_installed_for_it || is_definition_of_file || asks_which
}
