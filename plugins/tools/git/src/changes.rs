//! What differs: one commit, uncommitted work, or two revisions.

use sleuth_sdk::git::{self, Change, Changes, Comparison};
use sleuth_sdk::{Value, json};
use sleuth_text::prose::{count, quoted};

use crate::answer::{Answer, Outcome, body, commit_result, first_of, mention, result};
use crate::names;
use crate::scope::Scope;

const MOST_FILES: u32 = 2000;
const FILES_SHOWN: usize = 20;
const LINES_SHOWN: u32 = 80;

/// Which uncommitted work is meant.
#[derive(Clone, Copy)]
pub enum Work {
    All,
    Staged,
    Unstaged,
}

pub fn show(name: &str, paths: &[String]) -> Outcome<Answer> {
    let revision = names::revision(name)?.unwrap_or_else(|| name.to_owned());
    let shown = git::show(&revision, &[], 0, 0)?.commit;
    let subject = if shown.id.starts_with(&revision) {
        "Commit".to_owned()
    } else {
        format!("{revision} is commit")
    };
    commit(format!("{subject} {}.", mention(&shown)), &shown.id, paths, true)
}

/// A commit's message and files under `headline`, and its changed lines if they are wanted.
pub fn commit(headline: String, id: &str, paths: &[String], with_lines: bool) -> Outcome<Answer> {
    let (lines, files) =
        if with_lines { (LINES_SHOWN, MOST_FILES) } else { (0, FILES_SHOWN as u32) };
    let shown = git::show(id, paths, lines, files)?;
    let mut answer = Answer::new(headline);
    let files: Value = shown.changes.files.iter().take(FILES_SHOWN).map(data).collect();
    answer.cite(commit_result(&shown.commit).data("files", files));
    answer.paragraph(body(&shown.commit));
    describe(&mut answer, &shown.changes, with_lines);
    if !with_lines {
        // The commit itself is certain, even where a shallow clone hides what it changed.
        answer.confidence = 0.99;
    }
    Ok(answer)
}

/// The difference across the scope's revisions or, if it names none, the uncommitted work.
pub fn diff(scope: &Scope, work: Work) -> Outcome<Answer> {
    let selection = &scope.selection;
    // Dates and counts choose commits, and give no two sides to compare.
    if selection.since.is_some() || selection.before.is_some() || scope.limit.is_some() {
        return crate::log::commits(scope, scope.limit);
    }
    let tip = selection.revisions.first().map_or("HEAD", String::as_str);
    // A branch's own work is what it did after it forked, whatever the trunk has done since.
    let options: Vec<_> =
        scope.is_branch_work.then(|| "merge-base".to_owned()).into_iter().collect();
    let compare = |old: &str, new: &str| {
        let comparison = Comparison {
            old: old.into(),
            new: new.into(),
            paths: selection.paths.clone(),
            options: options.clone(),
        };
        git::diff(&comparison, LINES_SHOWN, MOST_FILES)
    };
    let (changes, what) = match (selection.excluding.first(), work) {
        (Some(old), _) => (compare(old, tip)?, "changed"),
        (None, _) if !selection.revisions.is_empty() => (compare(tip, "HEAD")?, "changed"),
        (None, Work::All) => (compare("HEAD", ":work-tree")?, "with uncommitted changes"),
        (None, Work::Staged) => (compare("HEAD", ":index")?, "with staged changes"),
        (None, Work::Unstaged) => (compare(":index", ":work-tree")?, "with unstaged changes"),
    };
    let total = |lines: fn(&Change) -> u32| {
        changes.files.iter().map(|file| u64::from(lines(file))).sum::<u64>()
    };
    let files = count(changes.total_files, "file");
    let mut answer = Answer::new(match changes.total_files {
        0 => format!(
            "There are no {}{}.",
            what.strip_prefix("with ").unwrap_or("differences"),
            scope.description
        ),
        _ if changes.stop.is_some() => format!("{files} {what}{}.", scope.description),
        _ => format!(
            "{files} {what}{} (+{} −{}).",
            scope.description,
            total(|it| it.added_lines),
            total(|it| it.removed_lines)
        ),
    });
    describe(&mut answer, &changes, true);
    if what != "changed" && !matches!(work, Work::Staged) && selection.paths.is_empty() {
        let pending = git::status(MOST_FILES)?.paths.into_iter();
        let untracked: Vec<_> = pending
            .filter(|it| it.unstaged.as_deref() == Some("untracked"))
            .map(|it| format!("  {}", it.path))
            .collect();
        if !untracked.is_empty() {
            let rows = first_of(untracked.len(), FILES_SHOWN, untracked, "path");
            answer.paragraph(["Untracked, so not compared:".to_owned()].into_iter().chain(rows));
        }
    }
    // A file may be gone by now, so it is named in `data` and not cited as a place.
    changes
        .files
        .iter()
        .take(FILES_SHOWN)
        .for_each(|file| answer.cite(result("change", data(file))));
    answer.summary = Some(format!("{files} changed"));
    Ok(answer)
}

fn describe(answer: &mut Answer, changes: &Changes, with_lines: bool) {
    let rows =
        changes.files.iter().map(|file| format!("  {}  {}", name(file), extent(file))).collect();
    answer.paragraph(first_of(changes.total_files as usize, FILES_SHOWN, rows, "file"));
    for file in changes.files.iter().filter(|file| !file.hunks.is_empty()) {
        let hunks = file.hunks.iter().flat_map(|hunk| {
            let lines = hunk.lines.iter().map(|line| quoted(line));
            [format!("  @@ -{} +{} @@", hunk.old_start, hunk.new_start)].into_iter().chain(lines)
        });
        answer.paragraph([name(file)].into_iter().chain(hunks));
    }
    if with_lines && changes.hunks_truncated {
        answer.say(format!(
            "Only the first {LINES_SHOWN} lines of the diff are shown; name a file to see its part."
        ));
    }
    answer.note_stop(changes.stop.as_ref());
}

fn name(file: &Change) -> String {
    file.old_path.as_ref().map_or_else(|| file.path.clone(), |old| format!("{old} → {}", file.path))
}

fn extent(file: &Change) -> String {
    match file.withheld.as_deref() {
        None => format!("{}, +{} −{}", file.kind, file.added_lines, file.removed_lines),
        Some("secret") => format!("{}, not shown: it holds secrets", file.kind),
        Some("missing") => {
            format!("{}, not shown: this partial clone lacks its content", file.kind)
        }
        Some(reason) => format!("{}, {}", file.kind, reason.replace('-', " ")),
    }
}

fn data(file: &Change) -> Value {
    json!({
        "path": file.path,
        "old_path": file.old_path,
        "change": file.kind,
        "added_lines": file.added_lines,
        "removed_lines": file.removed_lines,
        "withheld": file.withheld,
    })
}
