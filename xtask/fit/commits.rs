//! Questions from history: a commit's subject, answered by the lines it added that are still there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

use super::Args;
use super::questions::{Place, Question, git};
use crate::output;

pub const SET: &str = "commits";
const COMMITS_READ: &str = "-1500";
const MOST_FILES: usize = 2;
const FEWEST_WORDS: usize = 5;
/// A shorter line could be anywhere.
const SHORTEST_LINE: usize = 14;
const LINES_LEFT: std::ops::RangeInclusive<usize> = 2..=30;

struct Patterns {
    source: Regex,
    not_source: Regex,
    /// A subject's prefix and its issue numbers.
    decoration: Regex,
    /// The subject of a commit that changes no behaviour.
    upkeep: Regex,
    not_code: Regex,
}

/// Questions for each repository whose labelled questions are all on one commit.
pub fn questions(labelled: &[Question], args: &Args) -> anyhow::Result<Vec<Question>> {
    let patterns = Patterns {
        source: Regex::new(r"\.(c|cpp|cs|go|java|js|kt|php|py|rb|rs|scala|swift|ts)$")?,
        not_source: Regex::new(r"(?i)test|spec|docs?/|example|bench")?,
        decoration: Regex::new(r"^\S+: |\(?#\d+\)?")?,
        upkeep: Regex::new(
            r"(?i)\b(bump|cleanup|clippy|comment|doc|javadoc|lint|refactor|release|rename|revert|rubocop|style|test|type|typing|typo|unused|version|warning)s?\b",
        )?,
        not_code: Regex::new(r"^(import|use|using|from|require)\b|^(//|\*|#)")?,
    };
    let mut repositories: BTreeMap<&str, Vec<&Question>> = BTreeMap::new();
    for question in labelled.iter().filter(|question| !question.repo.is_empty()) {
        repositories.entry(&question.repo).or_default().push(question);
    }
    let mut questions = Vec::new();
    for own in repositories.values() {
        let is_shared =
            |it: &&&Question| own.iter().filter(|other| other.commit == it.commit).count() > 2;
        if let Some(example) = own.iter().find(is_shared) {
            questions.extend(from_log(example, &patterns, args)?);
        }
    }
    Ok(questions)
}

fn from_log(example: &Question, patterns: &Patterns, args: &Args) -> anyhow::Result<Vec<Question>> {
    let folder = example.prepare_folder(args)?;
    let options = ["log", "--no-merges", "--no-renames", "--name-only", "--format=%x00%H %s"];
    let log = output(git(&folder, &options).arg(COMMITS_READ))?;
    // Sorting by id shuffles them, in the same way each time.
    let entries: BTreeSet<_> = log.split('\0').filter_map(|entry| entry.split_once(' ')).collect();
    let mut questions = Vec::new();
    for (id, rest) in entries {
        let mut lines = rest.lines();
        let subject = patterns.decoration.replace_all(lines.next().unwrap_or_default(), "");
        let is_source =
            |path: &&str| patterns.source.is_match(path) && !patterns.not_source.is_match(path);
        let paths: Vec<_> = lines.filter(is_source).collect();
        if paths.len() > MOST_FILES
            || subject.split_whitespace().count() < FEWEST_WORDS
            || patterns.upkeep.is_match(&subject)
        {
            continue;
        }
        let mut places = Vec::new();
        for path in paths {
            places.extend(surviving_lines(&folder, id, path, patterns)?);
        }
        if LINES_LEFT.contains(&places.len()) {
            let (question, set) = (subject.trim().to_owned(), SET.to_owned());
            let held_out = Some(id.to_owned());
            questions.push(Question { question, set, places, held_out, ..example.clone() });
        }
        if questions.len() == args.commits {
            break;
        }
    }
    Ok(questions)
}

fn surviving_lines(
    folder: &Path,
    id: &str,
    path: &str,
    patterns: &Patterns,
) -> anyhow::Result<Vec<Place>> {
    let Ok(text) = fs::read_to_string(folder.join(path)) else { return Ok(Vec::new()) };
    let diff = output(&mut git(folder, &["show", "-U0", "--format=", id, "--", path]))?;
    let added: BTreeSet<_> =
        diff.lines().filter_map(|line| line.strip_prefix('+')).map(str::trim).collect();
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let survives = |line: &str| {
        line.len() >= SHORTEST_LINE
            && added.contains(line)
            && !patterns.not_code.is_match(line)
            && lines.iter().filter(|other| **other == line).count() == 1
    };
    let numbers = (1..).zip(&lines).filter(|(_, line)| survives(line));
    Ok(numbers
        .map(|(number, _)| Place { path: path.to_owned(), start: number, end: number })
        .collect())
}
