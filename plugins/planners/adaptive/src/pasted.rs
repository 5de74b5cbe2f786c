//! Text that was pasted rather than asked: a stack trace, a compiler's error, a test's output or a
//! line of a log, with any words around it.

use sleuth_sdk::{Citation, Conclusion, Investigation, json};
use sleuth_text::scan::is_among;
use sleuth_text::words;
use sleuth_traces::frames;

use crate::locate;

/// With more words of prose than this, the text is a bug report. Its cause often lies outside the
/// trace, so the search leads.
const MOST_WORDS_AROUND: usize = 60;
/// With more than this, the words are worth a search, whose results follow the frames.
const FEW_WORDS: usize = 12;
const MOST_LINES_OF_A_MESSAGE: usize = 4;
const LONGEST_MESSAGE: usize = 600;
const LOG_LEVELS: &str = "error err fatal panic warning warn critical info debug exception";
const QUESTION_WORDS: &str = "how where what which who why when find show is does";
const COMPLAINTS: &[&str] = &[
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

/// `None` if the text holds no output, or none that this repository can have printed.
pub async fn explain(investigation: &Investigation, text: &str) -> Option<Conclusion> {
    let prose = words_of_prose(text);
    if !frames::read(text).is_empty() {
        let reason = "The text holds a program's output, which names places in the code.";
        let report =
            investigation.call_role(reason, "map-stack-trace", json!({ "text": text })).await;
        if report.is_answered() {
            let trace =
                read_as(Conclusion::from(report), "where does this output point in the code");
            return Some(if prose > FEW_WORDS {
                with_search(investigation, text, trace, prose).await
            } else {
                trace
            });
        }
    }
    let message = if prose > MOST_WORDS_AROUND { None } else { printed_lines(text) };
    origin(investigation, &message?).await
}

/// For a text that no tool claims: one that sounds like a message may be one, with no label to show it.
pub async fn explain_bare_message(investigation: &Investigation, text: &str) -> Option<Conclusion> {
    let lower = text.to_lowercase();
    let is_asked =
        lower.split_whitespace().next().is_some_and(|first| is_among(first, QUESTION_WORDS));
    // A topic such as "error handling middleware" has none of the marks of a printed line.
    let is_printed = text.contains([':', '\'', '"', '`', '='])
        || text.contains(char::is_numeric)
        || text.ends_with('.');
    let is_complaint = COMPLAINTS.iter().any(|complaint| lower.contains(complaint));
    if is_asked || !is_short(text) || !(is_printed || is_complaint) {
        return None;
    }
    origin(investigation, text).await
}

async fn origin(investigation: &Investigation, message: &str) -> Option<Conclusion> {
    let reason = "The text reads like a program's message, so its wording should be in the source.";
    let report =
        investigation.call_role(reason, "find-error-origin", json!({ "text": message })).await;
    report.is_answered().then(|| read_as(report.into(), "where does this message come from"))
}

fn read_as(mut conclusion: Conclusion, reading: &str) -> Conclusion {
    conclusion.reading = Some(reading.to_owned());
    conclusion.subject = conclusion.results.first().map(locate::subject);
    conclusion.explain()
}

async fn with_search(
    investigation: &Investigation,
    text: &str,
    trace: Conclusion,
    prose: usize,
) -> Conclusion {
    let mut found = locate::search(investigation, text).await;
    if !found.sufficient_evidence {
        return trace;
    }
    if prose > MOST_WORDS_AROUND {
        found.further.push(trace);
        return found;
    }
    let holds_a_frame = |place: &Citation| {
        let lines = place.start_line..=place.end_line;
        trace
            .results
            .iter()
            .any(|frame| frame.path == place.path && lines.contains(&frame.start_line))
    };
    found.results.retain(|place| !holds_a_frame(place));
    trace.results(found.results)
}

/// The words of the lines that a person wrote.
fn words_of_prose(text: &str) -> usize {
    let outside_fences = text.split("```").step_by(2).flat_map(str::lines);
    let is_output = |line: &str| {
        line.starts_with("  ")
            || line.starts_with('\t')
            || label_at(line).is_some()
            || frames::is_frame(line)
    };
    let is_word = |word: &&str| {
        word.trim_end_matches(['.', ',', ':', '!', '?']).chars().all(char::is_alphabetic)
    };
    outside_fences
        .filter(|line| !is_output(line))
        .flat_map(str::split_whitespace)
        .filter(is_word)
        .count()
}

/// The part of the text that a program plainly printed: what is labelled as a message, or fenced.
fn printed_lines(text: &str) -> Option<String> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("```"));
    let labelled: Vec<_> = lines.filter_map(|line| Some(&line[label_at(line)?..])).collect();
    let fenced = text
        .split("```")
        .nth(1)
        .map(|block| block.split_once('\n').map_or(block, |(_, rest)| rest));
    let is_severe = |line: &&&str| {
        !["info", "debug"]
            .iter()
            .any(|level| line.to_lowercase().trim_start_matches('[').starts_with(level))
    };
    let message = labelled.iter().rfind(is_severe).or(labelled.last()).copied().or(fenced)?;
    let message = message[..start_of_a_question(message).unwrap_or(message.len())].trim();
    is_short(message).then(|| message.to_owned())
}

/// Where a question starts that follows a message on the same line.
fn start_of_a_question(line: &str) -> Option<usize> {
    let words: Vec<_> = line.split_whitespace().collect();
    let is_word =
        |at: usize, list: &str| words.get(at).is_some_and(|it| is_among(&it.to_lowercase(), list));
    let at = (1..words.len()).find(|&at| {
        let follows_a_stop = words[at - 1].ends_with(['.', ',', '-', '"']);
        is_word(at, "what why where how who")
            && (follows_a_stop || is_word(at + 1, "is does do am could"))
    })?;
    let before = &line[..words[at].as_ptr().addr() - line.as_ptr().addr()];
    Some(before.trim_end_matches([' ', ',', '-']).len())
}

/// Where a label such as `ValueError:`, `error:`, `[WARN]` or `ERROR` starts.
fn label_at(line: &str) -> Option<usize> {
    let is_label = |word: &str| {
        let name = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        let is_level = is_among(&name.to_lowercase(), LOG_LEVELS);
        let is_class = words::looks_like_code(name)
            && ["Error", "Exception", "Warning"].iter().any(|it| name.ends_with(it));
        let is_shouted = is_level && !name.contains(char::is_lowercase);
        is_shouted
            || ((is_level || is_class) && word.ends_with([':', ']']))
            || word.starts_with("level=")
    };
    // In "I get this error: ERROR: no disk", the later label is the program's.
    let labels = line
        .split_whitespace()
        .skip_while(|word| !is_label(word))
        .take_while(|word| is_label(word));
    let label = labels.last()?;
    Some(label.as_ptr().addr() - line.as_ptr().addr())
}

fn is_short(message: &str) -> bool {
    message.len() <= LONGEST_MESSAGE
        && message.lines().count() <= MOST_LINES_OF_A_MESSAGE
        && message.split_whitespace().count() >= 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_cut_out_of_the_words_around_it() {
        for (text, message) in [
            (
                "any idea? ValueError: the ledger is full, why is that",
                "ValueError: the ledger is full",
            ),
            (
                "prod logs:\nINFO start up now\n[WARN] the ledger is full\nthanks!",
                "[WARN] the ledger is full",
            ),
            ("I see\n```text\nthe ledger is full\n```\nwhat now?", "the ledger is full"),
            ("I get this error: ERROR: the ledger is full", "ERROR: the ledger is full"),
        ] {
            assert_eq!(printed_lines(text).as_deref(), Some(message));
        }
        assert_eq!(printed_lines("how is an error turned into a warning"), None);
    }
}
