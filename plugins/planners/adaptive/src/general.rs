//! Questions that are not about the repository at all. They go to the model, with no tool run.

use sleuth_heuristics::{question, words};
use sleuth_sdk::{Conclusion, Investigation, Prompt};

/// Openings that ask for general knowledge or for writing.
const REQUESTS: &[&str] = &[
    "give me a recipe",
    "how do you say",
    "how far away is the",
    "how many people live",
    "how tall is",
    "recommend a book",
    "recommend a film",
    "recommend a movie",
    "tell me a fun fact",
    "tell me a joke",
    "tell me a riddle",
    "tell me a story",
    "what is the boiling point of",
    "what is the capital of",
    "what is the meaning of life",
    "what is the population of",
    "what is the speed of light",
    "what is the tallest",
    "what is the weather in",
    "what is the weather like",
    "what is the weather today",
    "who discovered",
    "who invented",
    "who is the president of",
    "who is the prime minister of",
    "who painted",
    "who was the first president",
    "who won the",
    "why is the sky",
    "write a haiku",
    "write a limerick",
    "write a poem",
    "write a song",
    "write a story",
];
const SMALL_TALK: &[&str] = &[
    "good morning",
    "hello",
    "hello there",
    "hey",
    "hi",
    "how are you",
    "thank you",
    "thanks",
    "who are you",
];
/// One of these anywhere makes it a question about the code after all.
const OF_THE_CODE: &[&str] = &[
    "api",
    "class",
    "code",
    "codebase",
    "commit",
    "computed",
    "constant",
    "defined",
    "file",
    "function",
    "here",
    "implemented",
    "method",
    "module",
    "our",
    "project",
    "repo",
    "repository",
    "test",
    "tests",
    "this",
    "used",
    "variable",
];
const ARITHMETIC: &[&str] = &[
    "by",
    "calculate",
    "compute",
    "cubed",
    "divided",
    "minus",
    "mod",
    "much",
    "is",
    "multiplied",
    "of",
    "percent",
    "plus",
    "power",
    "root",
    "square",
    "squared",
    "the",
    "times",
    "to",
    "x",
];
const OPERATIONS: &[&str] =
    &["divided", "minus", "mod", "multiplied", "percent", "plus", "power", "times", "x"];
/// With no result to be right or wrong about, it says only that nothing was checked.
const UNCHECKED: f64 = 0.5;

/// `None` for anything that might be about the code: a search is the better judge of that.
pub async fn answer(investigation: &Investigation, question: &str) -> Option<Conclusion> {
    if !is_general(question) {
        return None;
    }
    let reason = "The question is a general one, so no tool would help.";
    let needs_a_model =
        "That is not a question about this repository, so it needs a language model";
    if !investigation.has_model {
        let sentence = format!("{needs_a_model}, and none is configured.");
        return Some(Conclusion::insufficient(sentence).reason(reason));
    }
    let mut prompt = Prompt::new("Answer briefly, in plain text.");
    prompt.say(&investigation.question);
    let reply = investigation.ask_model(reason, &prompt).await;
    Some(match reply.text.trim() {
        text if reply.error.is_none() && !text.is_empty() => {
            Conclusion::answer("The model's answer, not based on the repository:", UNCHECKED)
                .text(text)
                .evidence("none: the answer is the model's own")
                .verbatim()
        }
        _ => Conclusion::insufficient(format!("{needs_a_model}, and the model gave no answer.")),
    })
}

fn is_general(question: &str) -> bool {
    let lower = question.trim_end_matches(['?', '!', '.']).to_lowercase();
    let lower = lower.trim_start_matches("please ").replace("what's", "what is");
    let lower = lower.replace("write me ", "write ");
    let names_code = question.contains(['`', '\n'])
        || words::identifiers(&lower).any(|word| OF_THE_CODE.contains(&word) || word.contains('_'));
    let opens_with = |opening: &&str| {
        lower.strip_prefix(opening).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let is_translation = lower.starts_with("translate \"");
    !names_code
        && (is_arithmetic(&question::subject(&lower))
            || is_translation
            || SMALL_TALK.contains(&lower.as_str())
            || REQUESTS.iter().any(opens_with))
}

fn is_arithmetic(subject: &str) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let all: Vec<_> = words::identifiers(subject).collect();
    let has = |list: &[&str]| all.iter().any(|word| list.contains(word));
    let is_date = !subject.contains(' ') && subject.matches(['-', '/']).count() > 1;
    let has_operator =
        subject.contains(['+', '*', '/', '^', '-', '×', '÷', '%']) || has(OPERATIONS);
    let operands = if has(&["squared", "cubed", "square"]) {
        1
    } else if has_operator {
        2
    } else {
        usize::MAX
    };
    !is_date
        && all.iter().filter(|word| is_number(word)).count() >= operands
        && all.iter().all(|word| is_number(word) || ARITHMETIC.contains(word))
}
