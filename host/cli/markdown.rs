//! Markdown, for issues and agents, in which what a file or a plugin says stays text.

use super::sections::{LISTED_IN_FULL, Marker, sections};
use crate::InvestigationSession;

const PLACES_QUOTED: usize = 3;
const LINES_QUOTED: usize = 15;

pub(super) fn inspection(session: &InvestigationSession, is_unverified: bool) -> String {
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
        let code = snippet.lines().take(LINES_QUOTED).collect::<Vec<_>>().join("\n");
        report += &format!("\n{}\n\n{}", as_text(&result.place()), fenced(&code));
    }
    report
}

/// No line of the code can close a fence that is longer than any run of backticks in it.
pub(super) fn fenced(code: &str) -> String {
    let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{code}\n{fence}\n")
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
