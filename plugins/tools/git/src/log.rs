//! What happened: lists of commits, the last one, and totals by author and by file.

use sleuth_sdk::git::{self, Contributor, Selection, Totals};
use sleuth_sdk::{Citation, json};
use sleuth_text::prose::{count, list};

use crate::answer::{
    Answer, Failure, Outcome, commits_found, day, first_of, mention, result, row, stop_sentence,
};
use crate::scope::Scope;
use crate::{changes, names};

const COMMITS_SHOWN: u32 = 15;
const ENTRIES_SHOWN: usize = 10;
const MOST_ENTRIES: u32 = 1000;
/// Counting by file compares trees, which costs far more than reading commits.
const DEPTH_BY_FILE: u32 = 5000;

/// The newest `limit` commits or, for a stretch of history, its totals too.
pub fn commits(scope: &Scope, limit: Option<u32>) -> Outcome<Answer> {
    let shown = limit.unwrap_or(COMMITS_SHOWN).max(1);
    let found = git::log(&scope.selection, shown)?;
    if found.commits.is_empty() {
        return none(scope, found.stop.as_ref());
    }
    let mut total = found.commits.len();
    let mut stop = found.stop.clone();
    let mut most_changed = Vec::new();
    let headline = if scope.is_bounded() && limit.is_none() {
        let mut totals = totals(scope, true, DEPTH_BY_FILE)?;
        if totals.stop.as_ref().is_some_and(|stop| stop.reason != "shallow") {
            totals = self::totals(scope, false, u32::MAX)?;
        }
        (total, stop) = (total.max(totals.commits as usize), totals.stop.clone());
        let rows = totals
            .files
            .iter()
            .map(|file| format!("  {}  ({})", file.path, count(file.commits, "commit")));
        most_changed = first_of(totals.total_files as usize, 5, rows.collect(), "file");
        format!("{}{}{}.", count(total, "commit"), scope.description, by_whom(scope, &totals))
    } else if stop.as_ref().is_some_and(|stop| stop.reason == "limit") {
        format!("The latest {}{}.", count(total, "commit"), scope.description)
    } else {
        format!("The history has {}{}.", count(total, "commit"), scope.description)
    };
    let mut answer = Answer::new(headline);
    answer.note_doubts(&scope.doubts);
    found.commits.iter().for_each(|commit| answer.cite_commit(commit));
    answer.paragraph(first_of(
        total,
        shown as usize,
        found.commits.iter().map(row).collect(),
        "commit",
    ));
    if !most_changed.is_empty() {
        answer.paragraph(["Changed most often:".to_owned()].into_iter().chain(most_changed));
    }
    answer.note_stop(stop.as_ref());
    answer.summary = Some(commits_found(total));
    Ok(answer)
}

fn by_whom(scope: &Scope, totals: &Totals) -> String {
    let mut authors: Vec<_> =
        totals.contributors.iter().take(3).map(|it| it.person.name.clone()).collect();
    let others = totals.total_contributors as usize - authors.len();
    authors.extend((others > 0).then(|| count(others, "other")));
    if scope.selection.author.is_some() || authors.is_empty() {
        String::new()
    } else {
        format!(", by {}", list(authors, "and"))
    }
}

/// That nothing happened is an answer too, as long as the whole history could be searched.
fn none(scope: &Scope, stop: Option<&git::Stop>) -> Outcome<Answer> {
    let Some(latest) = git::log(&Selection::all(), 1)?.commits.pop() else {
        let is_sub_folder = git::head()?.traits.iter().any(|it| it == "sub-folder");
        return Ok(Answer::new(format!(
            "There are no commits yet{}.",
            if is_sub_folder { " in this folder" } else { "" }
        )));
    };
    let mut answer = Answer::new(format!("There are no commits{}.", scope.description));
    answer.note_doubts(&scope.doubts);
    answer.say(format!("The last commit is {}.", mention(&latest)));
    answer.note_stop(stop);
    Ok(answer)
}

pub fn last(scope: &Scope) -> Outcome<Answer> {
    let found = git::log(&scope.selection, 1)?;
    let Some(commit) = found.commits.first() else { return none(scope, found.stop.as_ref()) };
    let is_about_paths = !scope.selection.paths.is_empty();
    if is_about_paths
        && commit.is("boundary")
        && let Some(stop) = &found.stop
    {
        return Err(Failure::NotFound(format!(
            "Nothing changed{} in the history that is here. {}",
            scope.description,
            stop_sentence(stop)
        )));
    }
    let headline = format!("The last commit{} is {}.", scope.description, mention(commit));
    let mut answer = changes::commit(headline, &commit.id, &[], false)?;
    answer.note_doubts(&scope.doubts);
    Ok(answer)
}

pub fn first(scope: &Scope) -> Outcome<Answer> {
    let total = totals(scope, false, u32::MAX)?;
    // The walk names the commit at which its depth is reached, so the whole log need not cross over.
    let reached = totals(scope, false, total.commits.saturating_sub(1))?
        .stop
        .filter(|stop| stop.reason == "limit");
    let Some(commit) = reached.and_then(|stop| stop.at) else {
        return none(scope, total.stop.as_ref());
    };
    let word = if total.stop.is_some() { "earliest known" } else { "first" };
    let mut answer =
        Answer::new(format!("The {word} commit{} is {}.", scope.description, mention(&commit)));
    answer.cite_commit(&commit);
    answer.paragraph(crate::answer::body(&commit));
    answer.note_stop(total.stop.as_ref());
    Ok(answer)
}

pub fn how_many(scope: &Scope) -> Outcome<Answer> {
    let totals = totals(scope, false, scope.limit.unwrap_or(u32::MAX))?;
    let mut answer = Answer::new(format!(
        "{}{}{}.",
        count(totals.commits, "commit"),
        scope.description,
        by_whom(scope, &totals)
    ));
    totals.contributors.iter().take(3).for_each(|it| answer.cite(author_result(it)));
    answer.note_doubts(&scope.doubts);
    answer.note_stop(totals.stop.as_ref());
    answer.summary = Some(commits_found(totals.commits as usize));
    Ok(answer)
}

/// Who has worked on the scope, by their commits. Merges and bots show no knowledge of the code.
pub fn contributors(mut scope: Scope, limit: Option<u32>) -> Outcome<Answer> {
    let shown = limit.map_or(ENTRIES_SHOWN, |limit| limit as usize);
    scope.add_option("no-merges");
    let totals = totals(&scope, false, scope.limit.unwrap_or(u32::MAX))?;
    let is_person = |it: &&Contributor| !it.person.name.ends_with("[bot]");
    let Some(best) = totals.contributors.iter().find(is_person).or(totals.contributors.first())
    else {
        return match &totals.stop {
            Some(stop) => Err(Failure::NotFound(format!(
                "No author is known{}. {}",
                scope.description,
                stop_sentence(stop)
            ))),
            None => none(&scope, None),
        };
    };
    let tied = totals
        .contributors
        .iter()
        .filter(is_person)
        .filter(|it| it.commits == best.commits)
        .count();
    let mut answer = Answer::new(format!(
        "{} has made the most commits{}{}: {} of {}, the latest on {}.",
        best.person.name,
        scope.description,
        if tied > 1 { format!(", level with {}", count(tied - 1, "other")) } else { String::new() },
        best.commits,
        totals.commits,
        day(&best.last),
    ));
    answer.note_doubts(&scope.doubts);
    let mut rows = Vec::new();
    for it in totals.contributors.iter().take(shown) {
        rows.push(format!(
            "{:>5}  {} <{}>  {} to {}",
            it.commits,
            it.person.name,
            it.person.email,
            day(&it.first),
            day(&it.last)
        ));
        answer.cite(author_result(it));
    }
    answer.paragraph(first_of(totals.total_contributors as usize, shown, rows, "author"));
    answer.confidence = 0.9;
    answer.note_stop(totals.stop.as_ref());
    answer.summary = Some(commits_found(totals.commits as usize));
    Ok(answer)
}

/// The files that change most often.
pub fn churn(scope: &Scope, limit: Option<u32>) -> Outcome<Answer> {
    let shown = limit.map_or(ENTRIES_SHOWN, |limit| limit as usize);
    let totals = totals(scope, true, scope.limit.unwrap_or(DEPTH_BY_FILE))?;
    let files: Vec<_> =
        totals.files.iter().filter(|file| names::is_file(&file.path)).take(shown).collect();
    let Some(top) = files.first() else { return none(scope, totals.stop.as_ref()) };
    let latest = if totals.stop.is_some() { "the latest " } else { "" };
    let commits = count(totals.commits, "commit");
    let mut answer = Answer::new(format!(
        "{} changed most often: in {} of {latest}{commits}{}.",
        top.path, top.commits, scope.description
    ));
    answer.note_doubts(&scope.doubts);
    answer.paragraph(files.iter().map(|file| {
        format!(
            "{:>5}  {}  ({}, last on {})",
            file.commits,
            file.path,
            count(file.authors, "author"),
            day(&file.last)
        )
    }));
    for file in files {
        answer.cite(
            Citation::file(&file.path).data("commits", file.commits).data("authors", file.authors),
        );
    }
    answer.note_stop(totals.stop.as_ref());
    answer.summary = Some(commits_found(totals.commits as usize));
    Ok(answer)
}

fn author_result(it: &Contributor) -> Citation {
    let data = json!({"name": it.person.name, "email": it.person.email, "commits": it.commits, "last_date": it.last.text});
    result("author", data)
}

fn totals(scope: &Scope, by_file: bool, depth: u32) -> Outcome<Totals> {
    let options: Vec<_> = by_file.then(|| "files".to_owned()).into_iter().collect();
    Ok(git::activity(&scope.selection, &options, depth, MOST_ENTRIES)?)
}
