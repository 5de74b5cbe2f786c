//! Questions about a change: what it does, what it could break, and who and what should check it.
//!
//! A [`Subject`] says which two states of the files are meant. A [`Change`] holds their texts, and
//! the definitions that differ. Callers and tests are always those of the files on disk.
//!
//! This is no part of the SDK: it changes whenever that gives better answers.

mod answers;
mod brackets;
mod change;
mod co_change;
mod codeowners;
mod edits;
mod on_disk;
mod reach;
mod selection;
mod signature;
mod source;
mod stale;
mod subject;

use sleuth_sdk::{Report, Result, Status};

pub use change::{Change, ChangedFile};
pub use subject::Subject;

/// What to say about a change.
#[derive(Clone, Copy, Default, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    #[default]
    Summary,
    Impact,
    Tests,
    Omissions,
    Reviewers,
}

pub fn answer(change: &Change, question: Question) -> Result<Report> {
    let mut report = match question {
        _ if change.files.is_empty() => {
            let headline = format!("Nothing differs in {}.", change.subject.description);
            Report::new("no change").status(Status::Answered).headline(headline).confidence(0.95)
        }
        Question::Summary => answers::summary(change),
        Question::Impact => answers::impact(change)?,
        Question::Tests => answers::tests(change)?,
        Question::Omissions => answers::omissions(change)?,
        Question::Reviewers => answers::reviewers(change)?,
    };
    let mut notes = change.subject.notes.clone();
    let follows_callers = !matches!(question, Question::Summary | Question::Reviewers);
    if follows_callers && !change.subject.is_applied && !change.files.is_empty() {
        notes.push("It is not checked out, so callers and tests are those on disk now.".to_owned());
    }
    let paragraphs = [report.text.take().unwrap_or_default(), notes.join("\n")];
    let paragraphs: Vec<_> = paragraphs.into_iter().filter(|it| !it.is_empty()).collect();
    Ok(report.text(paragraphs.join("\n\n")).data("change", &*change.subject.description))
}
