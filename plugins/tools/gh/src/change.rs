//! A pull request as a change.

use sleuth_change::{Change, ChangedFile, Question, Subject};
use sleuth_sdk::forge::{self, ProposedChange};
use sleuth_sdk::{Report, Result, git};

/// Each costs a request.
const MOST_FILES: u32 = 60;

/// `tips` has no files yet, since git may have them all.
pub fn answer(number: u64, tips: &ProposedChange, question: Question) -> Result<Report> {
    let description = format!("pull request #{number}");
    let mut change = match Subject::between(description.clone(), &tips.base, &tips.head) {
        Ok(subject) => Change::read(subject, None)?,
        Err(_) => from_github(number, description)?,
    };
    change.subject.authors.push(tips.author.clone());
    sleuth_change::answer(&change, question)
}

fn from_github(number: u64, description: String) -> Result<Change> {
    let proposed = forge::view_change(number, MOST_FILES)?;
    let mut notes = Vec::new();
    if proposed.total_files > MOST_FILES {
        notes.push(format!(
            "Only {MOST_FILES} of its {} files were read. For all, run `gh pr checkout {number}`.",
            proposed.total_files
        ));
    }
    let subject = Subject {
        description,
        // The nearest history that there is, for blame and for what changes together.
        old: git::head()?.commit,
        // The base's tip may never have been fetched, even where the head is checked out.
        is_applied: git::merge_base(&proposed.head, "HEAD").is_ok_and(|it| it == proposed.head),
        new: proposed.head,
        authors: Vec::new(),
        notes,
    };
    let file = |it: forge::ChangedFile| {
        let mut file =
            ChangedFile::new(it.path, it.old_path, it.kind, it.added_lines, it.removed_lines);
        if let Some((old, new)) = it.old_text.zip(it.new_text) {
            file.set_texts(&old, &new);
        }
        file
    };
    Ok(Change::new(subject, proposed.files.into_iter().map(file).collect()))
}
