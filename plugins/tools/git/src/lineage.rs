//! Follows a definition back to the commit that first wrote it.
//!
//! Blame finds the commit that wrote the line with its name. If the definition had a predecessor
//! there, that is blamed in turn.

use sleuth_sdk::git::{self, Commit, Selection};
use sleuth_sdk::syntax::Definition;
use sleuth_sdk::types::Span;

use crate::answer::{Failure, Outcome, stop_sentence};
use crate::place::Place;
use crate::predecessor::Search;
use crate::scope::Scope;
use crate::snapshot::Snapshot;

const MOST_STEPS: usize = 200;
/// How many of the commits that changed how often a name occurs are checked for having deleted it.
const MOST_REMOVALS: u32 = 4;
/// How similar a deleted definition must be to count as the same one, brought back.
const SIMILAR_IF_RESTORED: f64 = 0.5;

pub struct Lineage {
    pub commit: Commit,
    /// The definition as that commit wrote it.
    pub first: Location,
    /// The line that held its name then.
    pub line_text: String,
    /// What has happened to it since, oldest first.
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub struct Location {
    pub path: String,
    pub line: u32,
    pub name: String,
}

/// A commit that moved or renamed the definition, or brought it back.
pub struct Step {
    /// None for uncommitted work.
    pub commit: Option<Commit>,
    pub from: Location,
    pub to: Location,
    /// The commit that had deleted it, if this one brought it back.
    pub removal: Option<Commit>,
}

/// None if no definition stands at the place.
pub fn of(place: &Place) -> Outcome<Option<Lineage>> {
    let (Some(lines), Some(symbol)) = (place.lines, &place.symbol) else { return Ok(None) };
    let file = Snapshot::read(&place.path, None)?;
    let is_meant = |it: &&Definition| {
        symbol.ends_with(&it.name)
            && (lines.contains(it.line) || it.span.contains(lines.start_line))
    };
    let Some(definition) = file.definitions.iter().filter(is_meant).max_by_key(|it| it.name.len())
    else {
        return Ok(None);
    };
    let (mut at, mut revision) = (Location::of(&place.path, definition), None);
    let mut steps = Vec::new();
    for _ in 0..MOST_STEPS {
        let commit;
        (commit, at) = written(at, revision.as_deref(), symbol)?;
        let file = Snapshot::read(&at.path, commit.as_ref().map(|it| &*it.id))?;
        let Some((parent, from, removal)) = before(&file, &at, commit.as_ref())? else {
            let uncommitted =
                || Failure::NotFound(format!("`{symbol}` has not been committed yet."));
            steps.reverse();
            let (commit, line_text) =
                (commit.ok_or_else(uncommitted)?, file.line(at.line).to_owned());
            return Ok(Some(Lineage { commit, first: at, line_text, steps }));
        };
        if from.name != at.name || from.path != at.path || removal.is_some() {
            steps.push(Step { commit, from: from.clone(), to: at, removal });
        }
        (at, revision) = (from, Some(parent));
    }
    Err(Failure::NotFound(format!(
        "The commit that added `{symbol}` is not known: its first line has changed over {MOST_STEPS} times."
    )))
}

impl Location {
    fn of(path: &str, definition: &Definition) -> Self {
        Self { path: path.to_owned(), line: definition.line, name: definition.name.clone() }
    }
}

/// The commit that wrote the line, unless it is uncommitted, and where the line was then.
fn written(
    at: Location,
    revision: Option<&str>,
    symbol: &str,
) -> Outcome<(Option<Commit>, Location)> {
    let line = Span { start_line: at.line, end_line: at.line };
    let options = ["ignore-whitespace".to_owned()];
    let mut blame = match git::blame(&at.path, Some(line), revision, &options, 1) {
        // The file is untracked, but its code may have come from one that is not.
        Err(error) if error.code == "not-found" && revision.is_none() => return Ok((None, at)),
        blame => blame?,
    };
    match (blame.commits.pop(), blame.runs.pop(), blame.stop) {
        (Some(commit), Some(run), _) => {
            Ok((Some(commit), Location { path: run.original_path, line: run.original_line, ..at }))
        }
        (_, _, Some(stop)) => Err(Failure::NotFound(format!(
            "The commit that added `{symbol}` is not known. {}",
            stop_sentence(&stop)
        ))),
        _ => Ok((None, at)),
    }
}

/// A revision before `commit` that has the definition, where it is there, and the commit that
/// deleted it if it was absent in between.
fn before(
    file: &Snapshot,
    at: &Location,
    commit: Option<&Commit>,
) -> Outcome<Option<(String, Location, Option<Commit>)>> {
    let named = file.definitions.iter().filter(|it| it.name == at.name);
    let Some(definition) = named.min_by_key(|it| it.line.abs_diff(at.line)) else {
        return Ok(None);
    };
    let parents = match commit {
        Some(commit) => commit.parents.clone(),
        None => Vec::from_iter(git::head()?.commit),
    };
    for parent in &parents {
        let search = Search { file, definition, revision: commit.map(|it| &*it.id), parent };
        if let Some(found) = search.run()? {
            return Ok(Some((parent.clone(), Location::of(&found.path, &found.definition), None)));
        }
    }
    if parents.is_empty() { Ok(None) } else { before_removal(file, definition, parents) }
}

/// The same, for a definition that this file had lost, as it does when a change is reverted.
fn before_removal(
    file: &Snapshot,
    definition: &Definition,
    revisions: Vec<String>,
) -> Outcome<Option<(String, Location, Option<Commit>)>> {
    let selection = Selection { revisions, ..Scope::of_path(file.path.clone()).selection };
    let options = ["whole-word".to_owned()];
    let own = file.word_pairs(definition);
    for change in
        git::string_changes(&definition.name, &selection, &options, MOST_REMOVALS)?.changes
    {
        let loser = change.files.iter().find(|it| it.after < it.before);
        let (Some(loser), Some(parent)) = (loser, change.commit.parents.first()) else { continue };
        let old = Snapshot::read(&loser.path, Some(parent))?;
        let is_similar =
            |it: &&Definition| own.similarity(&old.word_pairs(it)) >= SIMILAR_IF_RESTORED;
        if let Some(found) = old.namesakes(definition).find(is_similar) {
            return Ok(Some((parent.clone(), Location::of(&old.path, found), Some(change.commit))));
        }
    }
    Ok(None)
}
