//! Why a session answered as it did: the panel for the terminal, and the same as Markdown.

use super::{BOLD, GOOD, Text, WARNING, first_words};
use crate::InvestigationSession;

const LONGEST_GOAL: usize = 300;
/// With so few of each list, the panel fits a screen.
const LISTED_IN_BRIEF: usize = 3;
const LISTED_IN_FULL: usize = 20;
const PLACES_QUOTED: usize = 3;
const LINES_QUOTED: usize = 15;

#[derive(Clone, Copy, PartialEq)]
enum Marker {
    None,
    Number,
    Check,
}

/// A heading, and what stands under it.
fn sections(
    session: &InvestigationSession,
    listed: usize,
) -> [(&'static str, Marker, Vec<String>); 8] {
    let bounded = |mut lines: Vec<String>| {
        if lines.len() > listed + 1 {
            let more = lines.split_off(listed).len();
            lines.push(format!("and {more} more"));
        }
        lines
    };
    let symbols = session
        .symbols_found
        .iter()
        .map(|found| format!("{} ({})", found.symbol, found.file))
        .collect();
    [
        ("Goal", Marker::None, vec![first_words(&session.goal, LONGEST_GOAL)]),
        ("Reasoning", Marker::Number, session.reasoning.clone()),
        ("Evidence", Marker::Check, bounded(session.evidence.clone())),
        ("Files examined", Marker::None, bounded(session.files_examined.clone())),
        ("Symbols", Marker::None, bounded(symbols)),
        (
            "Confidence",
            Marker::None,
            vec![format!("{:.0}%", (session.confidence * 100.0 + 1e-6).floor())],
        ),
        ("Duration", Marker::None, vec![format!("{} ms", session.duration_ms)]),
        ("Conclusion", Marker::None, vec![session.conclusion.clone()]),
    ]
}

pub(in crate::cli) fn panel(
    session: &InvestigationSession,
    with_answer: bool,
    is_unverified: bool,
) -> Text {
    let mut text = Text::default();
    text.styled(BOLD, "▼ Investigation").end_line();
    for (heading, marker, lines) in
        sections(session, if with_answer { LISTED_IN_FULL } else { LISTED_IN_BRIEF })
    {
        text.styled(BOLD, format!("  {heading:<16}"));
        if lines.is_empty() {
            text.lines("--");
        }
        for (number, line) in (1..).zip(&lines) {
            text.plain(if number == 1 { String::new() } else { " ".repeat(18) });
            let (style, mark) = match marker {
                Marker::None => (GOOD, String::new()),
                Marker::Number => (super::DIM, format!("{number}. ")),
                Marker::Check if is_unverified => (WARNING, "? (unverified) ".to_owned()),
                Marker::Check => (GOOD, "✓ ".to_owned()),
            };
            let indent = 18 + mark.chars().count();
            text.styled(style, mark).wrapped(line, indent);
        }
    }
    if with_answer {
        text.styled(BOLD, "  Answer").end_line();
        for line in session.answer.lines() {
            text.lines(format!("    {line}").trim_end());
        }
    }
    text
}

pub(in crate::cli) fn markdown(session: &InvestigationSession, is_unverified: bool) -> String {
    let mut report = String::from(if is_unverified {
        "## Investigation (unverified)\n"
    } else {
        "## Investigation\n"
    });
    for (heading, marker, lines) in sections(session, LISTED_IN_FULL) {
        report += &match (marker, lines.as_slice()) {
            (_, []) => format!("\n**{heading}:** --\n"),
            (Marker::None, [line]) => format!("\n**{heading}:** {}\n", as_text(line)),
            _ => {
                let bullet = if marker == Marker::Number { "1." } else { "-" };
                format!("\n**{heading}**\n\n")
                    + &lines
                        .iter()
                        .map(|line| format!("{bullet} {}\n", as_text(line)))
                        .collect::<String>()
            }
        };
    }
    for (result, snippet) in session
        .results
        .iter()
        .filter_map(|result| Some((result, result.snippet.as_ref()?)))
        .take(PLACES_QUOTED)
    {
        // No line of the code can close a fence that is longer than any run of backticks in it.
        let fence = "`".repeat(
            snippet.split(|letter| letter != '`').map(str::len).max().unwrap_or(0).max(2) + 1,
        );
        let code = snippet.lines().take(LINES_QUOTED).collect::<Vec<_>>().join("\n");
        report += &format!("\n{}\n\n{fence}\n{code}\n{fence}\n", as_text(&result.place()));
    }
    report
}

/// One line that Markdown shows as it is, but for its `code spans`.
fn as_text(line: &str) -> String {
    let line = line.replace('\n', " ");
    let pieces: Vec<_> = line.split('`').collect();
    let are_spans_sound = pieces.len() % 2 == 1 && !line.contains("``");
    let escaped = |piece: &str| {
        let escape = |letter: char| {
            "\\*_[]<>#@|~&".contains(letter).then_some('\\').into_iter().chain([letter])
        };
        piece.chars().flat_map(escape).collect::<String>()
    };
    let shown = pieces.iter().enumerate().map(|(index, &piece)| {
        if are_spans_sound && index % 2 == 1 { piece.to_owned() } else { escaped(piece) }
    });
    shown.collect::<Vec<_>>().join(if are_spans_sound { "`" } else { "\\`" })
}
