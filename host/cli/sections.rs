//! What an inspection of a session shows, whether as a panel or as Markdown.

use crate::InvestigationSession;
use crate::words::first_words;

pub(super) const LISTED_IN_FULL: usize = 20;
const LONGEST_GOAL: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    None,
    Number,
    Check,
}

/// A heading, and what stands under it.
pub(super) fn sections(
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
