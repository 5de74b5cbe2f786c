//! `names`: which of some words name a definition, a path, a revision or an author.
//!
//! A planner asks this to tell what a question is about.

#[cfg(test)]
mod tests;

use sleuth_paths::short_names;
use sleuth_sdk::git::{self, Selection};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::syntax::{self, Definition, Outline};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Descriptor, Map, Report, Result, Status, Tool, Value, files};
use sleuth_sketch::definitions;
use sleuth_text::prose::count;
use sleuth_text::question;
use sleuth_text::scan::has_word;

const MOST_WORDS: usize = 12;
const MOST_MEANINGS: usize = 50;
const MOST_PATHS: u32 = 5000;
const MOST_LINES: u32 = 5000;
const MOST_FILES_PARSED: u32 = 8;
/// Authors are looked for among this many of the latest commits.
const COMMITS_READ: u32 = 20_000;

struct Names;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// Words that may name a function, type or constant.
    #[serde(default)]
    symbols: Vec<String>,
    /// Words that may name a file, folder or module.
    #[serde(default)]
    paths: Vec<String>,
    /// Words that may name a branch, tag or commit.
    #[serde(default)]
    revisions: Vec<String>,
    /// Words that may name the author of a commit.
    #[serde(default)]
    authors: Vec<String>,
}

impl Tool for Names {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        Descriptor::new("names", "Says which words name a definition, path, revision or author.")
            .title("Looking up names")
            .role("look-up-names")
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let first = |words: &[String]| words[..words.len().min(MOST_WORDS)].to_vec();
        let (symbols, authors) = (first(&arguments.symbols), first(&arguments.authors));
        let (defined, people) = (definitions_of(&symbols)?, people(&authors));
        let kinds = [
            ("symbols", "is defined in", meanings(&symbols, |word| defining_files(word, &defined))),
            ("paths", "is", meanings(&first(&arguments.paths), paths)),
            ("revisions", "is the revision", meanings(&first(&arguments.revisions), revision)),
            ("authors", "is the author", meanings(&authors, |word| named(word, &people))),
        ];
        let (mut report, mut rows) = (Report::default(), Vec::new());
        for (kind, verb, found) in kinds {
            let row = |(word, meanings): (&String, &Value)| {
                format!("`{word}` {verb} {}", meanings[0].as_str().unwrap_or_default())
            };
            rows.extend(found.iter().map(row));
            report = report.data(kind, found);
        }
        report.summary = format!("{} found", count(rows.len(), "name"));
        let status = if rows.is_empty() { Status::NotFound } else { Status::Answered };
        Ok(report.status(status).text(rows.join("\n")))
    }
}

/// The words that name something, each with what it names, likeliest first.
fn meanings(words: &[String], look_up: impl Fn(&str) -> Vec<String>) -> Map<String, Value> {
    let entry = |word: &String| {
        let mut found = look_up(word);
        found.truncate(MOST_MEANINGS);
        (!found.is_empty()).then(|| (word.clone(), found.into()))
    };
    words.iter().filter(|word| !word.trim().is_empty()).filter_map(entry).collect()
}

fn last_part(name: &str) -> &str {
    question::name_parts(name).next_back().unwrap_or(name)
}

/// Each name with a file that defines it. One scan serves all the words, and files are parsed only
/// for those that no line plainly defines.
fn definitions_of(words: &[String]) -> Result<Vec<(String, String)>> {
    let mut names: Vec<_> = words.iter().map(|word| last_part(word).to_owned()).collect();
    names.retain(|name| !name.is_empty());
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let patterns: Vec<_> = names.iter().map(|name| definitions::pattern(name)).collect();
    let hits =
        search::grep(&Pattern::regex(patterns.join("|")), &Scope::all(), 20, MOST_LINES)?.hits;
    let mut found = Vec::new();
    for hit in hits {
        let defined = names.iter().filter(|name| definitions::defines(&hit.path, &hit.text, name));
        found.extend(defined.map(|name| (name.clone(), hit.path.clone())));
    }
    names.retain(|name| found.iter().all(|(known, _)| known != name));
    if !names.is_empty() {
        for file in syntax::definitions_named(&names, &Scope::all(), MOST_FILES_PARSED)?.files {
            let Outline { path, definitions, .. } = file.outline;
            let is_sought =
                |it: &Definition| names.contains(&it.name) && it.kind != "field" && !it.is("local");
            found.extend(
                definitions.into_iter().filter(is_sought).map(|it| (it.name, path.clone())),
            );
        }
    }
    Ok(found)
}

fn defining_files(word: &str, defined: &[(String, String)]) -> Vec<String> {
    let own = defined.iter().filter(|(name, _)| name == last_part(word));
    let mut files: Vec<_> = own.map(|(_, path)| path.clone()).collect();
    files.dedup();
    files
}

/// A path, the end of one, or a module such as `shop.cart` or `crate::net`.
fn paths(word: &str) -> Vec<String> {
    let written = word.trim_start_matches("./").trim_end_matches('/');
    if files::paths(&Scope::paths([written]), &[], 1).is_ok_and(|found| found.total > 0) {
        return vec![written.to_owned()];
    }
    let as_module = written.trim_start_matches("crate::").replace("::", "/").replace('.', "/");
    let mut spellings = vec![written.to_owned(), as_module];
    spellings.dedup();
    let files = files::paths(&Scope::all(), &spellings, MOST_PATHS).map(|found| found.paths);
    let files = files.unwrap_or_default();
    spellings.iter().flat_map(|it| short_names::matching(it, &files)).map(str::to_owned).collect()
}

fn revision(word: &str) -> Vec<String> {
    let exists = |name: &String| {
        git::log(&Selection { revisions: vec![name.clone()], ..Selection::all() }, 0).is_ok()
    };
    [word.to_owned(), format!("origin/{word}")].into_iter().find(exists).into_iter().collect()
}

/// Outside a git repository there is nobody.
fn people(words: &[String]) -> Vec<git::Person> {
    if words.is_empty() {
        return Vec::new();
    }
    let totals = git::activity(&Selection::all(), &[], COMMITS_READ, COMMITS_READ);
    totals.into_iter().flat_map(|totals| totals.contributors).map(|it| it.person).collect()
}

/// The word is one of the person's names, or what their address starts with.
fn named(word: &str, people: &[git::Person]) -> Vec<String> {
    let word = word.to_lowercase();
    let is_named = |person: &&git::Person| {
        let email = person.email.to_lowercase();
        let account = email.split('@').next().and_then(|user| user.rsplit('+').next());
        has_word(&person.name.to_lowercase(), &word) || account == Some(&word) || email == word
    };
    people.iter().filter(is_named).map(|person| person.name.clone()).collect()
}

sleuth_sdk::tool!(Names);
