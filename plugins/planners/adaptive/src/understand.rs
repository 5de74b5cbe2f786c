//! Decides how to read a question, looking names up and asking the user where that is in doubt.

use sleuth_routing::{Facts, Reading, Router, Signal};
use sleuth_sdk::{Conclusion, Investigation, Value, json};

use crate::follow_up::Memory;
use crate::readings::Attempt;
use crate::{locate, phrases, readings, ties};

const MOST_PARTS: usize = 3;
const MOST_READINGS_TRIED: usize = 3;
/// A reading that is further behind the best is another question, and is not tried in its place.
const PLAUSIBLE: f32 = 4.0;
/// With less between their scores, the second reading is offered as a question to copy.
pub const CLOSE: f32 = 1.5;
/// With less than this, a user at a terminal is asked.
const TOO_CLOSE: f32 = 0.5;

/// The needs that a question has, each as a question of its own.
pub fn parts<'t>(router: &Router<'_>, text: &'t str, memory: &Memory) -> Vec<&'t str> {
    let parts = sleuth_routing::parts(text);
    if !(2..=MOST_PARTS).contains(&parts.len()) {
        return vec![text];
    }
    let (mut memory, mut calls, mut searches) = (memory.clone(), Vec::new(), 0);
    for part in &parts {
        let (_, readings) = memory.read(router, part);
        let Some(best) = readings.first() else { return vec![text] };
        // Anything else is more likely a remark, or the first part said again.
        let stands_alone = match best.is_fallback {
            true => {
                best.signals[Signal::FallbackTopics] > 0.0
                    && best.signals[Signal::FallbackWithName] == 0.0
            }
            false => is_clear(&readings) && !calls.contains(&best.call()),
        };
        if !stands_alone {
            return vec![text];
        }
        searches += usize::from(best.is_fallback);
        calls.push(best.call());
        memory.expect(best);
    }
    if searches > 1 { vec![text] } else { parts }
}

/// The best reading accounts for every word, and no reading for another tool comes close.
pub fn is_clear(readings: &[Reading<'_>]) -> bool {
    let Some(best) = readings.first() else { return false };
    let is_rival =
        |other: &Reading<'_>| other.tool.name != best.tool.name && best.score - other.score < CLOSE;
    best.unexplained == 0 && best.missing.is_none() && !readings.iter().any(is_rival)
}

pub async fn answer(
    investigation: &Investigation,
    router: &Router<'_>,
    text: &str,
    memory: &Memory,
) -> Conclusion {
    let (question, mut readings) = memory.read(router, text);
    // A name that is typed out means what it would in a first question.
    let memory = if question == text { &Memory::default() } else { memory };
    let mut by_phrase = phrases::matching(investigation, &question.replace('`', ""));
    if let Some(conclusion) = phrases::follow(investigation, &mut by_phrase.first).await {
        return conclusion;
    }
    let doubts = sleuth_routing::look_up(&readings);
    if !doubts.is_empty() {
        let reason = "What the question is about depends on what its words name here.";
        let report = investigation.call_role(reason, "look-up-names", json!(doubts)).await;
        readings = router.read(&question, &Facts::new(report.data));
    }
    readings.retain(readings::is_allowed);
    ties::settle(&mut readings);
    ask_which(investigation, &mut readings).await;

    let mut declined = None;
    let is_plausible =
        |it: &&Reading<'_>| !it.is_fallback && readings[0].score - it.score < PLAUSIBLE;
    let tools = readings.iter().take_while(is_plausible).take(MOST_READINGS_TRIED);
    for (at, reading) in tools.enumerate() {
        match readings::execute(investigation, reading, memory).await {
            Attempt::Concluded(conclusion) => {
                return with_other_reading(*conclusion, &readings[at..]);
            }
            Attempt::Declined(refusal) => declined = declined.or(refusal),
        }
    }
    if let Some(conclusion) = phrases::follow(investigation, &mut by_phrase.later).await {
        return conclusion;
    }
    let search = readings.iter().position(|reading| reading.is_fallback).unwrap_or(readings.len());
    // A search would answer another question than the one that was plainly asked.
    let is_plain =
        readings.get(search).is_none_or(|search| readings[0].score - search.score > CLOSE);
    if is_plain && let Some(refusal) = declined {
        return *refusal;
    }
    let asked = readings.get(search).and_then(|search| search.arguments["query"].as_str());
    with_other_reading(
        locate::search(investigation, asked.unwrap_or(&question)).await,
        &readings[search..],
    )
}

async fn ask_which(investigation: &Investigation, readings: &mut [Reading<'_>]) {
    let [first, second, ..] = &*readings else { return };
    let finds_tests = |it: &Reading<'_>| {
        let has = |name: &str, value: Value| it.arguments.get(name) == Some(&value);
        has("kind", json!("tests")) || has("tests", json!(true))
    };
    let are_distinct = first.tool.name != second.tool.name
        && second.missing.is_none()
        && !(finds_tests(first) && finds_tests(second));
    if are_distinct
        && first.score - second.score < TOO_CLOSE
        && !is_definition_or_search(first, second)
    {
        let options = [first.restated.clone(), second.restated.clone()];
        let reason = "Two readings of the question are about equally likely.";
        if let Some(chosen) = investigation.ask_user(reason, "Which do you mean?", &options).await {
            readings.swap(0, chosen);
            readings[0].score += 2.0 * CLOSE;
        }
    }
}

/// Both lead to the same code, so the choice is not worth the user's time.
fn is_definition_or_search(a: &Reading<'_>, b: &Reading<'_>) -> bool {
    let locates = |it: &Reading<'_>| {
        let has_role = ["show-definition", "find-files"].iter().any(|role| it.tool.has_role(role));
        it.is_fallback || readings::is_definition(it) || has_role
    };
    locates(a) && locates(b)
}

fn with_other_reading(mut conclusion: Conclusion, readings: &[Reading<'_>]) -> Conclusion {
    if let [taken, next, ..] = readings
        && taken.score - next.score < CLOSE
        && next.missing.is_none()
        && (next.is_fallback || next.tool.name != crate::NAME)
        && !is_definition_or_search(taken, next)
    {
        conclusion.other_reading = Some(next.restated.clone());
    }
    conclusion
}
