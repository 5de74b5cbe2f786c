//! Makes a follow-up stand alone: "who calls it" after a question about `save` is "who calls save".

use sleuth_heuristics::words;
use sleuth_sdk::Earlier;

/// In a longer question, "it" has something of its own to refer to.
const MOST_OWN_WORDS: usize = 2;

pub fn resolve(question: &str, earlier: &[Earlier]) -> String {
    let Some(last) = earlier.iter().rev().find(|earlier| earlier.path.is_some()) else {
        return question.to_owned();
    };
    let path = last.path.as_deref().unwrap_or_default();
    let subject = last.symbol.as_deref().unwrap_or(path);
    let bare = question.trim_end_matches(['?', '.', '!']);
    let lower = bare.to_lowercase();
    let mut parts: Vec<_> = lower.split_whitespace().collect();
    if parts.iter().filter(|word| !words::is_filler(word)).count() > MOST_OWN_WORDS {
        return question.to_owned();
    }
    let length = parts.len();
    while let ["and" | "so" | "then" | "now" | "ok", ..]
    | ["what" | "how", "about", ..]
    | ["about", ..] = parts[..]
    {
        parts.remove(0);
    }
    // Names keep their case.
    let mut written: Vec<_> = bare.split_whitespace().skip(length - parts.len()).collect();
    match parts[..] {
        [.., "its" | "their", noun] => format!("where are the {noun} for {subject}"),
        [noun @ ("tests" | "docs" | "callers")]
        | ["the", noun @ ("tests" | "docs" | "callers")]
            if parts.len() < length =>
        {
            format!("where are the {noun} for {subject}")
        }
        // These are about the project, and not about the last answer.
        ["how", "do" | "can", "i", _, "it" | "this"] | ["how", "to", _, "it" | "this"] => {
            question.to_owned()
        }
        [ref before @ .., "this" | "that", "file"] => {
            format!("{} {path}", written[..before.len()].join(" "))
        }
        [ref before @ .., "this" | "that", "function" | "method" | "class" | "type"] => {
            format!("{} {subject}", written[..before.len()].join(" "))
        }
        _ => {
            let is_pronoun = |at: usize| match parts[at] {
                "it" | "them" => true,
                "this" | "that" => {
                    at > 0
                        && parts[at - 1] != "like"
                        && parts.get(at + 1).is_none_or(|next| {
                            next.ends_with("ed") || ["like", "here"].contains(next)
                        })
                }
                _ => false,
            };
            let Some(at) = (0..parts.len()).find(|&at| is_pronoun(at)) else {
                return question.to_owned();
            };
            written[at] = subject;
            written.join(" ")
        }
    }
}
