//! Who should review a change: the owners of its files, and those who wrote the code that it touches.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::git::{self, Commit, Selection};
use sleuth_sdk::{Citation, Report, Result, Status};
use sleuth_text::prose::{self, count, day};

use super::{report, section};
use crate::codeowners::{CodeOwners, Rule};
use crate::edits::Kind;
use crate::{Change, ChangedFile};

/// Blame walks a file's whole history, so only those that changed most are blamed.
const MOST_BLAMED: usize = 8;
const MOST_LINES: u32 = 20_000;
const RECENT_COMMITS: u32 = 1000;
const SECONDS_A_YEAR: f32 = 31_557_600.0;
/// What any other line of a changed file counts for, beside one of the code that changed.
const NEARBY_LINE: f32 = 0.03;

#[derive(Default)]
struct Author {
    name: String,
    email: String,
    /// Of the code that the change touches.
    lines: u32,
    nearby_lines: u32,
    files: BTreeSet<String>,
    score: f32,
    /// The day of their last commit anywhere, if it is among the recent ones.
    last_seen: Option<String>,
}

pub fn reviewers(change: &Change) -> Result<Report> {
    let codeowners = CodeOwners::find();
    let mut by_rule: BTreeMap<u32, (&Rule, Vec<&str>)> = BTreeMap::new();
    for file in &change.files {
        // A move concerns the owners of both places.
        for path in BTreeSet::from([file.path.as_str(), &file.old_path]) {
            let rules = codeowners.iter().flat_map(|it| it.rules_for(path));
            for rule in rules.filter(|rule| !rule.owners.is_empty()) {
                by_rule.entry(rule.line).or_insert((rule, Vec::new())).1.push(path);
            }
        }
    }
    let mut rules: Vec<_> = by_rule.into_values().rev().collect();
    rules.sort_by_key(|(_, files)| !files.iter().any(|path| paths::role(path) == Role::Source));
    let authors = authors(change);

    let mut names: Vec<_> = rules.iter().flat_map(|(rule, _)| rule.owners.clone()).collect();
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()) && !is_own(change, name.trim_start_matches('@')));
    names.truncate(5);
    names.extend(
        authors.iter().take(if names.is_empty() { 2 } else { 1 }).map(|it| it.name.clone()),
    );
    let subject = &change.subject.description;
    let headline = match names.is_empty() {
        true => format!(
            "No reviewer was found for {subject}: nobody else owns or wrote the code that it touches."
        ),
        false => format!("Ask {} to review {subject}.", prose::list(&names, "and")),
    };
    let path = codeowners.as_ref().map_or("", |it| it.path);
    let owner_row = |(rule, files): &(&Rule, Vec<&str>)| {
        format!("{}  for {}  ({path}:{})", rule.owners.join(" "), some(files), rule.line)
    };
    let paragraphs = [
        section("Code owners", rules.iter().map(owner_row), 10),
        section("Authors of the code, by blame", authors.iter().map(Author::row), 4),
        match &codeowners {
            None => Some("There is no CODEOWNERS file.".to_owned()),
            Some(_) => rules.is_empty().then(|| format!("{path} gives these files no owner.")),
        },
    ];
    let owners = rules.iter().map(|(rule, files)| {
        Citation::line(path, rule.line)
            .data("owners", rule.owners.clone())
            .data("files", files.clone())
    });
    let summary =
        format!("{} and {}", count(rules.len(), "owner rule"), count(authors.len(), "author"));
    let status = if names.is_empty() { Status::NotFound } else { Status::Answered };
    Ok(report(summary, headline, paragraphs)
        .status(status)
        .confidence(if rules.is_empty() { 0.7 } else { 0.95 })
        .results(owners.chain(authors.iter().take(10).map(Author::citation))))
}

fn some(files: &[&str]) -> String {
    let more = (files.len() > 2).then(|| count(files.len() - 2, "more file"));
    prose::list(files.iter().take(2).map(|&it| it.to_owned()).chain(more), "and")
}

fn is_own(change: &Change, name: &str) -> bool {
    !name.is_empty() && change.subject.authors.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// Best first, without the change's own authors and without bots.
fn authors(change: &Change) -> Vec<Author> {
    let Some(base) = change.subject.base() else { return Vec::new() };
    let selection = Selection { revisions: vec![base.to_owned()], ..Selection::all() };
    let Ok(recent) = git::activity(&selection, &[], RECENT_COMMITS, RECENT_COMMITS) else {
        return Vec::new();
    };
    let now = recent.contributors.iter().map(|it| it.last.seconds).max().unwrap_or_default();
    let years_before = |seconds: i64| (now - seconds).max(0) as f32 / SECONDS_A_YEAR;

    let mut files: Vec<_> = change.files.iter().filter(|file| !file.old.lines.is_empty()).collect();
    files.sort_by_key(|it| {
        (
            paths::role(&it.path) != Role::Source,
            std::cmp::Reverse(it.added_lines + it.removed_lines),
        )
    });
    let mut authors: BTreeMap<String, Author> = BTreeMap::new();
    for file in files.into_iter().take(MOST_BLAMED) {
        let options = ["ignore-whitespace", "follow-moves", "ignore-revisions"].map(str::to_owned);
        let Ok(blame) = git::blame(&file.old_path, None, Some(base), &options, MOST_LINES) else {
            continue;
        };
        let touched = touched_lines(change, file);
        let importance = if paths::role(&file.path) == Role::Source { 1.0 } else { 0.3 };
        for run in &blame.runs {
            let Some(commit) = run.commit.map(|at| &blame.commits[at as usize]) else { continue };
            if !is_reviewer(change, commit) {
                continue;
            }
            let lines = touched.range(run.span.start_line..=run.span.end_line).count() as u32;
            let author = authors.entry(commit.author.name.clone()).or_default();
            (author.name, author.email) = (commit.author.name.clone(), commit.author.email.clone());
            author.lines += lines;
            author.nearby_lines += run.span.lines();
            author.files.insert(file.old_path.clone());
            let worth = lines as f32 + NEARBY_LINE * run.span.lines() as f32;
            author.score +=
                importance * worth / (1.0 + years_before(commit.authored.seconds) / 3.0);
        }
    }
    let mut authors: Vec<_> = authors.into_values().collect();
    for author in &mut authors {
        // Someone who has left the project will not review, however much they wrote.
        let seen = recent.contributors.iter().find(|it| it.person.name == author.name);
        author.score *=
            seen.map_or(0.01, |it| 0.5_f32.powf(years_before(it.last.seconds) * 2.0).max(0.01));
        author.last_seen = seen.map(|it| day(&it.last.text).to_owned());
    }
    authors.sort_by(|a, b| b.score.total_cmp(&a.score));
    authors
}

fn is_reviewer(change: &Change, commit: &Commit) -> bool {
    let git::Person { name, email } = &commit.author;
    let is_bot =
        name.ends_with("[bot]") || name.to_lowercase().split([' ', '-', '_']).any(|it| it == "bot");
    !(is_bot || commit.is("boundary") || is_own(change, name) || is_own(change, email))
}

/// The old lines that are removed, and those of the definitions that change.
fn touched_lines(change: &Change, file: &ChangedFile) -> BTreeSet<u32> {
    let edits = change.edits.iter().filter(|edit| edit.kind != Kind::Cosmetic);
    let sides =
        edits.filter_map(|edit| edit.before(&change.files)).filter(|it| it.path == file.old_path);
    sides.flat_map(|side| side.unit.own_lines.iter().copied()).chain(file.removed()).collect()
}

impl Author {
    fn row(&self) -> String {
        let files: Vec<_> = self.files.iter().map(String::as_str).collect();
        let wrote = match self.lines {
            0 => format!("{} elsewhere in {}", count(self.nearby_lines, "line"), some(&files)),
            lines => format!("{} of the changed code, in {}", count(lines, "line"), some(&files)),
        };
        let seen = self
            .last_seen
            .as_ref()
            .map_or("no recent commit".to_owned(), |day| format!("last commit {day}"));
        format!("{}  {wrote}; {seen}", self.name)
    }

    fn citation(&self) -> Citation {
        Citation::new("person")
            .data("name", &*self.name)
            .data("email", &*self.email)
            .data("lines", self.lines)
    }
}
