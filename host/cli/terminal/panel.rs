//! The panel that shows why a session answered as it did.

use super::{BOLD, DIM, GOOD, Text, WARNING};
use crate::InvestigationSession;
use crate::cli::sections::{LISTED_IN_FULL, Marker, sections};

/// With so few of each list, the panel fits a screen.
const LISTED_IN_BRIEF: usize = 3;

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
                Marker::Number => (DIM, format!("{number}. ")),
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
