//! Questions that are not about the repository at all.

use sleuth_heuristics::{question, words};
use sleuth_sdk::{Conclusion, Investigation};

/// Openings that ask for general knowledge or for writing, whatever follows.
const REQUESTS: &[&str] = &[
    "tell me a joke",
    "write a poem",
    "write me a",
    "write a haiku",
    "what is the capital of",
    "who are you",
    "what is the meaning of life",
    "translate \"",
];
const GREETINGS: &[&str] = &["hello", "hi", "hey", "thanks", "thank you", "hello there"];

/// `None` for anything that might be about the code: a search is the better judge of that.
pub async fn answer(_investigation: &Investigation, question: &str) -> Option<Conclusion> {
    if !is_general(question) {
        return None;
    }
    let sentence = "That is not a question about this repository, so it needs a language model, and none is configured.";
    Some(
        Conclusion::insufficient(sentence)
            .reason("The question is a general one, so no tool would help."),
    )
}

fn is_general(question: &str) -> bool {
    let lower = question.trim_end_matches(['?', '!', '.']).to_lowercase();
    let subject = question::subject(&lower);
    let is_number_or_operation = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_digit())
            || ["plus", "minus", "times", "divided", "by", "x", "calculate", "squared"]
                .contains(&word)
    };
    let numbers = words::identifiers(&subject)
        .filter(|word| word.starts_with(|letter: char| letter.is_ascii_digit()))
        .count();
    let has_operator = subject.contains(['+', '*', '/', '^', '-', '×', '%'])
        || subject.contains(char::is_alphabetic);
    let is_arithmetic =
        numbers > 1 && has_operator && words::identifiers(&subject).all(is_number_or_operation);
    is_arithmetic
        || GREETINGS.contains(&lower.as_str())
        || REQUESTS.iter().any(|opening| lower.starts_with(opening))
}
