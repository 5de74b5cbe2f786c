//! When something was added or removed, and the first release that has the change.

use sleuth_sdk::git::{self, Commit, Selection, StringChange};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types;
use sleuth_text::prose::shortened;
use sleuth_text::question::name_parts;

use crate::answer::{Answer, Failure, Outcome, mention, stop_sentence};
use crate::blame::Origins;
use crate::lineage::{self, Lineage, Step};
use crate::names;
use crate::place::{Place, bare_words};
use crate::released::{release, released};
use crate::scope::Scope;

const FILES_QUOTED: usize = 3;
const WIDEST_QUOTATION: usize = 200;

/// When a file or folder first appeared, under this name or an earlier one.
pub fn path_added(path: &str) -> Outcome<Answer> {
    released(format!("{path} was added in"), &first_commit(path)?, &[path])
}

pub fn first_commit(path: &str) -> Outcome<Commit> {
    let mut found = git::log(&Scope::of_path(path.to_owned()).selection, u32::MAX)?;
    let is_whole = found.stop.is_none() || is_complete(&found);
    match found.commits.pop() {
        Some(commit) if is_whole => Ok(commit),
        _ => {
            let reason =
                found.stop.as_ref().map_or("It has not been committed.".to_owned(), stop_sentence);
            Err(Failure::NotFound(format!("The commit that added {path} is not known. {reason}")))
        }
    }
}

/// In a shallow clone, a file's own history is whole if it starts after the boundary.
fn is_complete(found: &git::Commits) -> bool {
    found.stop.as_ref().is_some_and(|stop| stop.reason == "shallow")
        && !found.commits.iter().any(is_boundary)
}

fn is_boundary(commit: &Commit) -> bool {
    commit.is("boundary")
}

/// When the code at a place first appeared: a definition, or else the oldest of the lines.
pub fn place_added(mut place: Place) -> Outcome<Answer> {
    if place.lines.is_none() {
        return path_added(&place.path);
    }
    if let Some(lineage) = lineage::of(&place)? {
        return definition_added(&place, &lineage);
    }
    let origins = Origins::of(&mut place)?;
    let oldest = origins.oldest();
    let opening = if origins.lines_from(oldest) == origins.total {
        format!("{} was added in", place.label())
    } else {
        format!("The oldest part of {} was added in", place.label())
    };
    Ok(origins.finish(released(opening, oldest, &[&place.path])?, &place))
}

pub fn definition_added(place: &Place, lineage: &Lineage) -> Outcome<Answer> {
    let (name, first) = (place.symbol.as_deref().unwrap_or_default(), &lineage.first);
    let is_renamed = name_parts(name).next_back() != Some(&first.name);
    let alias = if is_renamed { format!(", as `{}`,", first.name) } else { String::new() };
    let paths = [&*place.path, &first.path];
    let mut answer = released(format!("`{name}` was added{alias} in"), &lineage.commit, &paths)?;
    answer.say(quotation(&first.path, first.line, &lineage.line_text));
    for step in &lineage.steps {
        let mut sentence = what_happened(step);
        match &step.commit {
            Some(commit) => {
                sentence += &format!(" in {}", mention(commit));
                // Whoever asks for a release wants to know from which one the name can be used.
                if step.from.name != step.to.name
                    && let (Some(clause), _) = release(commit, &paths)?
                {
                    sentence += &format!(", which {clause}");
                }
                answer.cite_commit(commit);
            }
            None => sentence += ", which is not committed yet",
        }
        answer.say(sentence + ".");
    }
    answer.say(format!("It is now {}.", place.label()));
    answer.cite(place.citation());
    answer.confidence = if is_renamed { 0.85 } else { 0.95 };
    Ok(answer)
}

fn what_happened(Step { from, to, removal, .. }: &Step) -> String {
    let renamed = format!("renamed from `{}` to `{}`", from.name, to.name);
    let moved = format!("moved from {} to {}", from.path, to.path);
    match (removal, from.name != to.name, from.path != to.path) {
        (Some(removal), ..) => format!("It was deleted in {}, and brought back", removal.short_id),
        (None, true, true) => format!("It was {renamed} and {moved}"),
        (None, true, false) => format!("It was {renamed}"),
        (None, false, _) => format!("It was {moved}"),
    }
}

/// When `subject`, a name or some text, first appeared. None if it never did.
pub fn text_added(subject: &str) -> Outcome<Option<Answer>> {
    let text = sought(subject);
    // A name can be mentioned, or belong to something else, long before it is defined.
    if let Some(place) = Place::of_definition(&text) {
        return place_added(place).map(Some);
    }
    let Some(change) = (match earliest(&text, &[])? {
        None => earliest(&text, &["ignore-case"])?,
        found => found,
    }) else {
        return Ok(None);
    };
    let paths: Vec<_> = change.files.iter().map(|it| it.path.as_str()).collect();
    let mut answer = released(format!("`{text}` was added in"), &change.commit, &paths)?;
    quote_files(&mut answer, &change);
    answer.confidence = 0.85;
    Ok(Some(answer))
}

/// The oldest commit to hold `text`. Fails if history cannot be read back that far.
pub fn earliest(text: &str, options: &[&str]) -> Outcome<Option<StringChange>> {
    let options: Vec<_> =
        ["oldest-first", "whole-word"].iter().chain(options).map(|it| (*it).to_owned()).collect();
    let mut found = git::string_changes(text, &Selection::all(), &options, 1)?;
    let stop = match (found.changes.pop(), found.stop) {
        (Some(change), _) if is_boundary(&change.commit) => {
            git::Stop { reason: "shallow".to_owned(), at: Some(change.commit) }
        }
        (None, Some(stop)) if stop.reason != "shallow" => stop,
        (change, _) => return Ok(change),
    };
    Err(Failure::NotFound(format!(
        "The commit that added `{text}` is not known. {}",
        stop_sentence(&stop)
    )))
}

/// When a file was deleted, or the last of some text was.
pub fn removed(subject: &str) -> Outcome<Answer> {
    if let Some(Place { path, .. }) = Place::from_explicit_path(subject)? {
        if names::exact_path(&path).is_some() {
            return Ok(Answer::new(format!("{path} has not been removed: it is still there.")));
        }
        let selection = Selection { paths: vec![path.clone()], ..Selection::all() };
        if let Some(commit) = git::log(&selection, 1)?.commits.first() {
            let files = git::show(&commit.id, &[], 0, 2000)?.changes.files;
            let moved = files.iter().find(|file| file.old_path.as_ref() == Some(&path));
            let what =
                moved.map_or("removed".to_owned(), |file| format!("renamed to {}", file.path));
            return released(format!("{path} was {what} in"), commit, &[&path]);
        }
    }
    let name = sought(subject);
    let found = git::string_changes(&name, &Selection::all(), &["whole-word".to_owned()], 20)?;
    let net = |change: &StringChange| {
        change.files.iter().map(|it| i64::from(it.after) - i64::from(it.before)).sum::<i64>()
    };
    let Some(change) = found.changes.iter().find(|change| net(change) < 0) else {
        let reason =
            found.stop.as_ref().map_or(String::new(), |stop| format!(" {}", stop_sentence(stop)));
        return Err(Failure::NotFound(format!(
            "No commit was found that removes `{name}`.{reason}"
        )));
    };
    let pattern = Pattern {
        text: name.clone(),
        options: vec!["literal".to_owned(), "whole-word".to_owned()],
    };
    let remaining = search::grep(&pattern, &types::Scope::all(), 1, 1)?.hits.pop();
    let paths: Vec<_> = change.files.iter().map(|it| it.path.as_str()).collect();
    let what = if remaining.is_some() { "last had a use removed in" } else { "was removed in" };
    let mut answer = released(format!("`{name}` {what}"), &change.commit, &paths)?;
    quote_files(&mut answer, change);
    if let Some(hit) = remaining {
        let place = Place::of_hit(&hit);
        answer.say(format!("It still occurs, as at {}.", place.label()));
        answer.cite(place.citation());
        answer.confidence = 0.7;
    }
    Ok(answer)
}

/// The text to search history for: what is in quotes, or else the name among the words.
fn sought(subject: &str) -> String {
    let text = match subject.split(['"', '`', '“', '”']).collect::<Vec<_>>()[..] {
        [_, quoted, _] => quoted.to_owned(),
        _ => bare_words(subject).join(" "),
    };
    text.trim_end_matches("()").to_owned()
}

pub fn quote_files(answer: &mut Answer, change: &StringChange) {
    let files = change.files.iter().take(FILES_QUOTED);
    answer.paragraph(files.map(|it| quotation(&it.path, it.line, &it.text)));
}

fn quotation(path: &str, line: u32, text: &str) -> String {
    format!("{path}, then line {line}:\n  │ {}", shortened(text.trim(), WIDEST_QUOTATION))
}
