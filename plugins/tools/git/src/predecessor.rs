//! What a definition was before the commit that wrote its first line: itself with another
//! signature, under another name, in another file, or nothing.

use std::cmp::Reverse;

use sleuth_paths as paths;
use sleuth_sdk::git::{self, Change, Comparison};
use sleuth_sdk::syntax::Definition;
use sleuth_text::scan::has_word;

use crate::answer::Outcome;
use crate::snapshot::{LARGEST_FILE, Snapshot, WordPairs};

const MOST_CHANGED_FILES: u32 = 5000;
const MOST_FILES_READ: usize = 1024;
const FILES_A_CALL: usize = 32;
const MOST_FILES_PARSED: usize = 8;
/// How similar the code must be for a definition with a common name, such as `new`, to have moved.
const SIMILAR_IF_MOVED: f64 = 0.3;
/// And for one whose name changed, or was left behind on something else.
const SIMILAR_IF_RENAMED: f64 = 0.6;
/// Shorter definitions with different names are alike by chance.
const FEWEST_PAIRS_IF_RENAMED: usize = 4;

pub struct Predecessor {
    pub path: String,
    pub definition: Definition,
    matched: Match,
    similarity: f64,
}

/// What two definitions share, from the weakest evidence to the strongest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Match {
    Code,
    Name,
    Place,
}

/// A definition, as a commit left it.
pub struct Search<'a> {
    pub file: &'a Snapshot,
    pub definition: &'a Definition,
    /// None for uncommitted work.
    pub revision: Option<&'a str>,
    pub parent: &'a str,
}

impl Search<'_> {
    pub fn run(&self) -> Outcome<Option<Predecessor>> {
        let old = Snapshot::read(&self.file.path, Some(self.parent))?;
        let mut found = Vec::from_iter(self.best_in(&old, self.file));
        if found.iter().all(|it| it.matched != Match::Place) {
            for (old, change) in self.other_files()? {
                let new = Snapshot::read(&change.path, self.revision)?;
                found.extend(self.best_in(&old, &new));
            }
        }
        Ok(best(found))
    }

    /// The likeliest definition of `old`, a file that the commit turned into `new`.
    fn best_in(&self, old: &Snapshot, new: &Snapshot) -> Option<Predecessor> {
        let own = self.file.word_pairs(self.definition);
        let candidates = old.definitions.iter().filter_map(|candidate| {
            let (matched, similarity) = self.compare(&own, candidate, old, new)?;
            let (path, definition) = (old.path.clone(), candidate.clone());
            Some(Predecessor { path, definition, matched, similarity })
        });
        best(candidates)
    }

    fn compare(
        &self,
        own: &WordPairs<'_>,
        candidate: &Definition,
        old: &Snapshot,
        new: &Snapshot,
    ) -> Option<(Match, f64)> {
        let sought = self.definition;
        let has_same_name = plain(&candidate.name) == plain(&sought.name);
        let remains = new.namesakes(candidate).next().is_some();
        if !has_same_name && (remains || candidate.is("declaration")) {
            return None;
        }
        let pairs = old.word_pairs(candidate);
        let similarity = own.similarity(&pairs);
        let is_same_sort = sort(candidate) == sort(sought);
        let is_in_same_file = new.path == self.file.path;
        let matched = if is_in_same_file
            && candidate.name == sought.name
            && candidate.container == sought.container
            && (is_same_sort || new.namesakes(candidate).all(|it| sort(it) != sort(candidate)))
        {
            Match::Place
        } else if !is_same_sort {
            return None;
        } else if remains {
            // A function that moves may leave behind one that only calls it.
            let is_gutted =
                |left: &Definition| pairs.similarity(&new.word_pairs(left)) < similarity;
            let has_moved =
                similarity >= SIMILAR_IF_RENAMED && new.namesakes(candidate).all(is_gutted);
            has_moved.then_some(Match::Name)?
        } else if has_same_name {
            let is_distinctive =
                candidate.container == sought.container || has_several_words(&sought.name);
            (is_distinctive || similarity >= SIMILAR_IF_MOVED).then_some(Match::Name)?
        } else {
            let is_like = similarity >= SIMILAR_IF_RENAMED && own.len() >= FEWEST_PAIRS_IF_RENAMED;
            (is_like && !self.has_better_successor(candidate, old, similarity))
                .then_some(Match::Code)?
        };
        Some((matched, similarity))
    }

    /// Whether a definition that vanished from `old` became some other one in this file. One that
    /// is still more like another in `old` came from that.
    fn has_better_successor(&self, vanished: &Definition, old: &Snapshot, similarity: f64) -> bool {
        let pairs = old.word_pairs(vanished);
        let others = self.file.definitions.iter().filter(|it| it.line != self.definition.line);
        others.filter(|it| sort(it) == sort(vanished)).any(|other| {
            let own = self.file.word_pairs(other);
            let theirs = pairs.similarity(&own);
            let is_closer = |it: &Definition| own.similarity(&old.word_pairs(it)) > theirs;
            if other.name == vanished.name {
                theirs >= SIMILAR_IF_RENAMED
            } else {
                theirs > similarity && !old.definitions.iter().any(is_closer)
            }
        })
    }

    /// The earlier versions of the other changed files that have the name, or much of the code.
    fn other_files(&self) -> Outcome<Vec<(Snapshot, Change)>> {
        let comparison = Comparison {
            old: self.parent.to_owned(),
            new: self.revision.unwrap_or(":work-tree").to_owned(),
            paths: Vec::new(),
            options: Vec::new(),
        };
        let old_path = |change: &Change| change.old_path.clone().unwrap_or(change.path.clone());
        let mut changes = git::diff(&comparison, 0, MOST_CHANGED_FILES)?.files;
        changes.retain(|change| {
            let path = old_path(change);
            change.removed_lines > 0 && path != self.file.path && paths::language(&path).is_some()
        });
        changes.sort_by_key(|change| Reverse(change.removed_lines));
        changes.truncate(MOST_FILES_READ);

        let lines = self.file.lines_of(self.definition).map(str::trim);
        let lines: Vec<_> = lines.filter(|line| line.len() >= 8).take(40).collect();
        let mut found = Vec::new();
        for batch in changes.chunks(FILES_A_CALL) {
            let paths: Vec<_> = batch.iter().map(old_path).collect();
            for (text, change) in
                git::texts(&paths, self.parent, LARGEST_FILE)?.into_iter().zip(batch)
            {
                let Some(text) = text else { continue };
                let shared = lines.iter().filter(|line| text.contains(**line)).count();
                let has_name = has_word(&text, &self.definition.name);
                if has_name || shared * 4 > lines.len() {
                    found.push(((shared + usize::from(has_name) * lines.len() / 2), text, change));
                }
            }
            found.sort_by_key(|(score, ..)| Reverse(*score));
            found.truncate(MOST_FILES_PARSED);
        }
        let parse = |(_, text, change): (usize, String, &Change)| {
            Ok((Snapshot::parse(&old_path(change), text)?, change.clone()))
        };
        found.into_iter().map(parse).collect()
    }
}

fn best(found: impl IntoIterator<Item = Predecessor>) -> Option<Predecessor> {
    let score = |it: &Predecessor| (it.matched, it.similarity);
    found.into_iter().reduce(|best, next| if score(&next) > score(&best) { next } else { best })
}

/// Kinds that code passes between as it is refactored have one sort.
fn sort(definition: &Definition) -> &str {
    match definition.kind.as_str() {
        "function" | "method" | "macro" => "function",
        "class" | "struct" | "interface" | "trait" | "enum" | "type" => "type",
        "constant" | "variable" | "field" => "value",
        other => other,
    }
}

/// A name without what marks it as private or public, or as one language's.
fn plain(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn has_several_words(name: &str) -> bool {
    let name = name.trim_matches('_');
    name.contains('_') || name.chars().skip(1).any(char::is_uppercase)
}
