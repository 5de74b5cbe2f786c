//! The words of a question that no other word can stand in for.
//!
//! Code often does what a question says in other words, so one word that matches nothing is no
//! reason to refuse. But code that publishes "to Kafka" says `kafka` somewhere.

use sleuth_heuristics::text::is_among;
use sleuth_heuristics::words;

pub fn words(question: &str) -> Vec<String> {
    let all: Vec<_> = words::identifiers(question).collect();
    // In a heading every word has a capital, and none is a name for that.
    let is_heading =
        all.iter().filter(|word| word.starts_with(char::is_uppercase)).count() * 3 > all.len() * 2;
    let is_proper_name = |at: usize| {
        let has_inner_capital = all[at].chars().skip(1).any(char::is_uppercase);
        has_inner_capital || (at > 0 && !is_heading && all[at].starts_with(char::is_uppercase))
    };
    let names = (0..all.len()).filter(|&at| is_proper_name(at)).map(|at| all[at]);
    // In "yaml parser", any other parser is no answer.
    let modifier = all.first().copied().filter(|_| all.len() == 2);
    names.chain(modifier).chain(last_object(&all)).map(str::to_lowercase).collect()
}

/// The `yaml` of "how does it parse yaml", and the `cloud` of "syncing to the cloud".
fn last_object<'a>(all: &[&'a str]) -> Option<&'a str> {
    let lowered: Vec<_> = all.iter().map(|word| word.to_lowercase()).collect();
    let mut before = lowered.iter().rev().skip(1).filter(|word| !is_among(word, "a an the"));
    let follows_link = before.next().is_some_and(|word| is_among(word, "to into via using"));
    let asks_of_the_project = lowered
        .windows(2)
        .any(|pair| is_among(&pair[0], "does do can") && is_among(&pair[1], "it we this"));
    let last =
        all.last().filter(|last| !["ed", "ing", "ly"].iter().any(|it| last.ends_with(it)))?;
    (follows_link || asks_of_the_project).then_some(last)
}
