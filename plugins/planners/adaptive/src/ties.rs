//! Settles close readings where one of them is known to serve the user better.

use sleuth_routing::{Reading, Signal};

use crate::readings::is_definition;
use crate::understand::CLOSE;

/// The lead that the preferred reading is given: the other is offered, and nobody is asked.
const LEAD: f32 = CLOSE / 2.0;
/// The least `NearestExample` of a question that has all the telling words of some example.
const WHOLE_EXAMPLE: f32 = 0.65;

pub fn settle(readings: &mut [Reading<'_>]) {
    let Some(best) = readings.first() else { return };
    let is_close = |other: &Reading<'_>| best.score - other.score < CLOSE || is_claimed(other);
    if let Some(at) = readings[1..].iter().position(|it| is_close(it) && is_preferred(it, best)) {
        readings[at + 1].score = best.score + LEAD;
        readings[..=at + 1].rotate_right(1);
    }
}

/// Whether an installed tool's examples cover the question, with names that the repository has.
/// The built-ins have so many more examples that their scores are no fair comparison.
fn is_claimed(reading: &Reading<'_>) -> bool {
    let signals = &reading.signals;
    let is_example = signals[Signal::IsAnExample] + signals[Signal::ExampleWithPlainName] > 0.0;
    let rewords_example =
        signals[Signal::NearestExample] >= WHOLE_EXAMPLE && reading.unexplained == 0;
    !reading.tool.built_in
        && reading.missing.is_none()
        && (is_example || rewords_example)
        && signals[Signal::AbsentName] + signals[Signal::OtherShape] == 0.0
}

fn is_preferred(other: &Reading<'_>, best: &Reading<'_>) -> bool {
    // The user installed it for such questions, and it can still decline.
    let is_installed_for_it = !other.tool.built_in
        && other.tool.name != crate::NAME
        && best.tool.built_in
        && (other.signals[Signal::WordForWord] > 0.0 || is_claimed(other));
    // A class often has a file of its name, and the definition says where both are.
    let is_definition_of_file = best.tool.has_role("find-files")
        && is_definition(other)
        && other.arguments.get("name") == best.arguments.get("query");
    // "Who calls it", with nothing before it, has no word to search for.
    let asks_which =
        best.is_fallback && best.signals[Signal::FallbackTopics] == 0.0 && other.missing.is_some();
    is_installed_for_it || is_definition_of_file || asks_which
}
