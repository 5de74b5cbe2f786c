//! When something was added or removed, and the first release that has the change.

use sleuth_heuristics::definitions::KEYWORDS;
use sleuth_heuristics::question::name_parts;
use sleuth_sdk::git::{self, Commit, Selection, StringChange};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::{files, types};

use crate::answer::{Answer, Failure, Outcome, stop_sentence};
use crate::names;
use crate::place::{Place, bare_words};
use crate::released::released;
use crate::scope::Scope;

const FILES_QUOTED: usize = 3;

/// When a file or folder first appeared, under this name or an earlier one.
pub fn path_added(path: &str) -> Outcome<Answer> {
    let found = git::log(&Scope::of_path(path.to_owned()).selection, u32::MAX)?;
    let Some(commit) = found.commits.last().filter(|_| found.stop.is_none() || is_complete(&found))
    else {
        let reason =
            found.stop.as_ref().map_or("It has not been committed.".to_owned(), stop_sentence);
        return Err(Failure::NotFound(format!(
            "The commit that added {path} is not known. {reason}"
        )));
    };
    released(format!("{path} was added in"), commit, &[path])
}

/// In a shallow clone, a file's own history is whole if it starts after the boundary.
fn is_complete(found: &git::Commits) -> bool {
    found.stop.as_ref().is_some_and(|stop| stop.reason == "shallow")
        && !found.commits.iter().any(is_boundary)
}

fn is_boundary(commit: &Commit) -> bool {
    commit.is("boundary")
}

/// When the code at a place first appeared: by its name or, if it has none, by its first line.
pub fn place_added(place: &Place) -> Outcome<Answer> {
    let Some(lines) = place.lines else { return path_added(&place.path) };
    let first_line = || {
        Ok::<_, Failure>(
            files::read(&place.path, Some(lines), 4096)?
                .text
                .trim()
                .lines()
                .next()
                .unwrap_or_default()
                .to_owned(),
        )
    };
    let text = place.symbol.as_deref().map_or_else(first_line, |symbol| Ok(sought(symbol)))?;
    let never = || Failure::NotFound(format!("`{text}` has not been committed yet."));
    first_holding(&text)?.ok_or_else(never)
}

/// When `subject`, a name or some text, first appeared. None if it never did.
pub fn text_added(subject: &str) -> Outcome<Option<Answer>> {
    first_holding(&sought(subject))
}

fn first_holding(name: &str) -> Outcome<Option<Answer>> {
    let definition = definition(name);
    // A name can be mentioned, or belong to something else, long before it is defined.
    let mut found = match &definition {
        Some((place, words)) => trace(name, words, &place.path)?,
        None => None,
    };
    let confidence = if found.is_some() { 0.95 } else { 0.85 };
    for options in [&[][..], &["ignore-case"]] {
        if found.is_none() {
            found = earliest(name, name, &Selection::all(), options)?;
        }
    }
    let Some(change) = found else { return Ok(None) };
    let now = definition.as_ref().map(|(place, _)| place);
    let paths = now.map(|it| &it.path).into_iter().chain(change.files.iter().map(|it| &it.path));
    let paths: Vec<_> = paths.map(String::as_str).collect();
    let mut answer = released(format!("`{name}` was added in"), &change.commit, &paths)?;
    quote_files(&mut answer, &change);
    if let Some(place) = now {
        answer.say(format!("It is now {}.", place.label()));
        answer.cite(place.citation());
    }
    answer.confidence = confidence;
    Ok(Some(answer))
}

/// The commit that put `words` into the file at `path` or, if it only moved them there, into the
/// file that they came from. This reads one file's history, where a search of all would be slow.
fn trace(name: &str, words: &str, path: &str) -> Outcome<Option<StringChange>> {
    let mut selection = Scope::of_path(path.to_owned()).selection;
    let mut oldest = None;
    while let Some(change) = earliest(name, words, &selection, &[])? {
        let (id, parents) = (change.commit.id.clone(), change.commit.parents.clone());
        let alone =
            Selection { revisions: vec![id], excluding: parents.clone(), ..Selection::all() };
        oldest = Some(change);
        if parents.is_empty() {
            break;
        }
        let elsewhere = git::string_changes(words, &alone, &["whole-word".to_owned()], 1)?.changes;
        let mut files = elsewhere.into_iter().flat_map(|change| change.files);
        let Some(source) = files.find(|file| file.after < file.before) else { break };
        selection = Selection { revisions: parents, ..Scope::of_path(source.path).selection };
    }
    Ok(oldest)
}

/// The oldest selected commit to hold `text`. Fails if history cannot be read back that far.
fn earliest(
    name: &str,
    text: &str,
    selection: &Selection,
    options: &[&str],
) -> Outcome<Option<StringChange>> {
    let options: Vec<_> =
        ["oldest-first", "whole-word"].iter().chain(options).map(|it| (*it).to_owned()).collect();
    let mut found = git::string_changes(text, selection, &options, 1)?;
    let stop = match (found.changes.pop(), found.stop) {
        (Some(change), _) if is_boundary(&change.commit) => {
            git::Stop { reason: "shallow".to_owned(), at: Some(change.commit) }
        }
        (None, Some(stop)) if stop.reason != "shallow" => stop,
        (change, _) => return Ok(change),
    };
    Err(Failure::NotFound(format!(
        "The commit that added `{name}` is not known. {}",
        stop_sentence(&stop)
    )))
}

/// When a file was deleted, or the last of some text was.
pub fn removed(subject: &str) -> Outcome<Answer> {
    if let Some(Place { path, .. }) = Place::spelt_out(subject)? {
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
        let place = place_of(&hit);
        answer.say(format!("It still occurs, as at {}.", place.label()));
        answer.cite(place.citation());
        answer.confidence = 0.7;
    }
    Ok(answer)
}

/// The text to search history for: what is in quotes, or else the name among the words.
fn sought(subject: &str) -> String {
    let quoted = subject
        .split(['"', '`', '“', '”'])
        .nth(1)
        .filter(|_| subject.matches(['"', '`', '“', '”']).count() == 2);
    quoted
        .map_or_else(|| bare_words(subject).join(" "), str::to_owned)
        .trim_end_matches("()")
        .to_owned()
}

/// Where `name` is defined, and the words that define it there, such as `fn retry`.
fn definition(name: &str) -> Option<(Place, String)> {
    let (place, line) = Place::of_definition(name)?;
    let name = name_parts(name).next_back()?;
    let words =
        KEYWORDS.split(' ').map(|word| format!("{word} {name}")).find(|words| line.contains(words));
    Some((place, words.unwrap_or_else(|| name.to_owned())))
}

fn place_of(hit: &search::Hit) -> Place {
    Place {
        path: hit.path.clone(),
        lines: Some(types::Span { start_line: hit.line, end_line: hit.line }),
        symbol: None,
    }
}

fn quote_files(answer: &mut Answer, change: &StringChange) {
    let lines = change
        .files
        .iter()
        .take(FILES_QUOTED)
        .map(|it| format!("{}, then line {}:\n  │ {}", it.path, it.line, it.text.trim()));
    answer.paragraph(lines);
}
