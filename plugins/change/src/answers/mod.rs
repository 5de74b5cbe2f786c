//! One file for each question, and the layout that they share.

mod impact;
mod omissions;
mod reviewers;
mod summary;
mod tests;

use sleuth_graph_report::layout;
use sleuth_sdk::{Report, Status};

pub use self::impact::impact;
pub use self::omissions::omissions;
pub use self::reviewers::reviewers;
pub use self::summary::summary;
pub use self::tests::tests;
use crate::stale::Stale;

const MOST_RESULTS: usize = 1000;

fn report(
    summary: String,
    headline: String,
    paragraphs: impl IntoIterator<Item = Option<String>>,
) -> Report {
    let paragraphs: Vec<_> = paragraphs.into_iter().flatten().collect();
    Report::new(summary).status(Status::Answered).headline(headline).text(paragraphs.join("\n\n"))
}

/// The first rows under a title, and a count of the rest. Nothing if there are no rows.
fn section(title: &str, rows: impl IntoIterator<Item = String>, shown: usize) -> Option<String> {
    let rows: Vec<_> = rows.into_iter().collect();
    let rest = (rows.len() > shown).then(|| format!("… and {} more", rows.len() - shown));
    let shown: Vec<_> =
        rows.into_iter().take(shown).chain(rest).map(|row| format!("\n  {row}")).collect();
    (!shown.is_empty()).then(|| format!("{title}:{}", shown.concat()))
}

fn stale_section(title: &str, stale: &[Stale], is_sure: bool, shown: usize) -> Option<String> {
    let row = |it: &Stale| {
        format!(
            "{}  {}\n  {}",
            it.file.place(it.line),
            it.fault,
            layout::quoted(it.file.line(it.line))
        )
    };
    section(title, stale.iter().filter(|it| it.is_sure == is_sure).map(row), shown)
}

fn capitalised(text: &str) -> String {
    // A description may open with the name of a branch, which keeps its case.
    match text.split_once(' ') {
        Some((word @ ("the" | "this" | "commit" | "pull"), rest)) => {
            format!("{}{} {rest}", word[..1].to_uppercase(), &word[1..])
        }
        _ => text.to_owned(),
    }
}
