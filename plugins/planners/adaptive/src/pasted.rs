//! Text that was pasted rather than asked: a stack trace, or an error message.

use sleuth_sdk::{Conclusion, Investigation, json};

/// With more words of prose than this around a trace, it is a bug report, and they count too.
const MOST_WORDS_AROUND_A_TRACE: usize = 12;
const MOST_LINES_OF_A_MESSAGE: usize = 3;
const LONGEST_MESSAGE: usize = 600;
const QUESTION_WORDS: &[&str] =
    &["how", "where", "what", "which", "who", "why", "when", "find", "show", "is", "does"];
const SIGNS_OF_FAILURE: &[&str] = &[
    "error",
    "exception",
    "panic",
    "fatal",
    "warning:",
    "failed",
    "cannot",
    "can't",
    "could not",
    "couldn't",
    "unable to",
    "invalid",
    "expected",
    "must ",
    "not found",
    "no such",
    "there is no",
    "not allowed",
    "not supported",
    "unknown",
    "missing",
    "denied",
    "is not",
    "does not",
];

pub async fn explain(investigation: &Investigation, text: &str) -> Option<Conclusion> {
    let attempts = [
        (
            is_stack_trace(text),
            "map-stack-trace",
            "The text is a stack trace, whose frames name the code.",
        ),
        (
            is_message(text),
            "find-error-origin",
            "The text reads like a program's message, so its wording should be in the source.",
        ),
    ];
    for (_, role, reason) in attempts.into_iter().filter(|&(applies, ..)| applies) {
        let report = investigation.call_role(reason, role, json!({ "text": text })).await;
        if report.is_answered() {
            return Some(Conclusion::from(report).explain());
        }
    }
    None
}

fn is_stack_trace(text: &str) -> bool {
    let lines: Vec<_> = text.lines().collect();
    let Some(first) = lines.iter().position(|line| is_frame(line)) else { return false };
    let last = lines.iter().rposition(|line| is_frame(line)).unwrap_or(first);
    // The program's own message comes just before the frames, or after the last one's code.
    let around = lines[..first].iter().chain(lines.iter().skip(last + 2));
    let is_message = |line: &str| {
        ["Traceback", "Error", "Exception", "panic", "goroutine", "backtrace", "signal"]
            .iter()
            .any(|sign| line.contains(sign))
    };
    let prose: usize =
        around.filter(|line| !is_message(line)).map(|line| line.split_whitespace().count()).sum();
    lines.len() > 1 && prose <= MOST_WORDS_AROUND_A_TRACE
}

fn is_frame(line: &str) -> bool {
    let line = line.trim_start();
    let has_line_number = line.split(':').skip(1).any(|rest| {
        rest.trim_start_matches("line ").starts_with(|letter: char| letter.is_ascii_digit())
    });
    line.starts_with("File \"")
        || (has_line_number
            && (line.starts_with(['#', '/'])
                || line.starts_with("at ")
                || [".go:", ".ex:", ".exs:", ".rb:"].iter().any(|ending| line.contains(ending))
                || line.contains("panicked at")))
}

fn is_message(text: &str) -> bool {
    if text.len() > LONGEST_MESSAGE
        || text.lines().count() > MOST_LINES_OF_A_MESSAGE
        || text.split_whitespace().count() < 3
    {
        return false;
    }
    let lower = text.to_lowercase();
    let is_asked =
        lower.split_whitespace().next().is_some_and(|first| QUESTION_WORDS.contains(&first));
    // A topic such as "error handling middleware" has none of the marks of a printed line.
    let is_printed = text.contains([':', '\'', '"', '`', '='])
        || text.contains(|letter: char| letter.is_ascii_digit())
        || text.ends_with('.');
    let signs = SIGNS_OF_FAILURE.iter().filter(|sign| lower.contains(**sign));
    let is_complaint = signs.clone().any(|sign| !["error", "exception", "panic"].contains(sign));
    !is_asked && (is_complaint || is_printed)
}
