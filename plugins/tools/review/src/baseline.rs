//! How the changed files were before the change under review, so that each rule can tell what the
//! change introduced. That may be far from it: removing a call can leave a function unused.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sleuth_code_graph::{File, Modules, Symbol};
use sleuth_paths::{self as paths, Role};
use sleuth_review_report::AddedLines;
use sleuth_sdk::git::{self, Change, Comparison, Selection};
use sleuth_sdk::syntax::{self, Request};
use sleuth_sdk::types::{Scope, Span};
use sleuth_sdk::{Error, Result, files};
use sleuth_text::prose::count;
use sleuth_text::scan::has_word;
use sleuth_text::words::identifiers;

use crate::source::{Function, LARGEST_FILE, MOST_DEFINITIONS, is_comment, read};
use crate::survey::is_eager;

/// Stands for the branch that this one will be merged into.
const BASE: &str = ":base";
const TRUNKS: &str = "origin/HEAD origin/main origin/master main master trunk develop";
const MOST_CHANGED_FILES: u32 = 5000;
const FILES_A_CALL: usize = 16;

pub struct Baseline {
    /// The revision that was asked for, and the commit where the change starts.
    since: String,
    commit: String,
    earlier: Vec<Earlier>,
    /// For each changed file that is there now, its position in `earlier`, unless it is new.
    changed: BTreeMap<String, Option<usize>>,
    /// For each word, how many more times the code had it than it has now.
    lost_mentions: HashMap<String, i64>,
    pub added_lines: AddedLines,
}

/// A file as it was.
pub struct Earlier {
    path: String,
    /// None if it was deleted.
    pub path_now: Option<String>,
    /// None if it is not parsed.
    file: Option<File>,
    lines: usize,
    /// The words that it had and no longer has.
    pub lost_names: Vec<String>,
}

/// A function as it was, in its file.
pub struct EarlierFunction {
    pub function: Function,
    pub functions: Vec<Function>,
    pub text: String,
}

impl Baseline {
    /// The change is all that differs on disk from where `HEAD` forked from `since`.
    pub fn since(since: &str) -> Result<Self> {
        let since = if since == BASE { trunk()? } else { since.to_owned() };
        let commit = git::merge_base(&since, "HEAD")?;
        let (old, new) = (commit.clone(), ":work-tree".to_owned());
        let comparison = Comparison { old, new, paths: Vec::new(), options: Vec::new() };
        let changes = git::diff(&comparison, u32::MAX, MOST_CHANGED_FILES)?;
        if changes.stop.is_some() {
            let cause = format!(
                "{} files have changed since {since}, too many to compare",
                changes.total_files
            );
            return Err(Error::new(cause).hint("name a later revision, or review all of the code"));
        }
        let mut baseline = Self {
            since,
            commit,
            earlier: Vec::new(),
            changed: BTreeMap::new(),
            lost_mentions: HashMap::new(),
            added_lines: AddedLines::default(),
        };
        for path in untracked()? {
            baseline.compare(None, Some(&path))?;
            baseline.added_lines.add_file(&path);
        }
        for batch in changes.files.chunks(FILES_A_CALL) {
            let old_paths: Vec<_> =
                batch.iter().map(|it| it.old_path.clone().unwrap_or(it.path.clone())).collect();
            let texts = git::texts(&old_paths, &baseline.commit, LARGEST_FILE)?;
            for ((change, old_path), text) in batch.iter().zip(old_paths).zip(texts) {
                if change.withheld.as_deref() == Some("missing") {
                    let cause = format!("this partial clone lacks the earlier text of {old_path}");
                    return Err(Error::new(cause)
                        .hint(format!("`git diff {}` fetches it", baseline.commit)));
                }
                let old = (change.kind != "added").then(|| (old_path, text.unwrap_or_default()));
                baseline.compare(old, (change.kind != "deleted").then_some(&change.path))?;
                note_added_lines(change, &mut baseline.added_lines);
            }
        }
        Ok(baseline)
    }

    /// Takes in one file's path and text as they were, and its path now.
    fn compare(&mut self, old: Option<(String, String)>, path_now: Option<&String>) -> Result<()> {
        let is_code =
            |path: &str| !matches!(paths::role(path), Role::Documentation | Role::Derived);
        let new_text =
            path_now.filter(|path| is_code(path)).map(|path| read(path)).unwrap_or_default();
        let old_text = old.as_ref().filter(|(path, _)| is_code(path)).map_or("", |(_, text)| text);
        let mut counts: HashMap<&str, [i64; 2]> = HashMap::new();
        for (side, text) in [old_text, &new_text].into_iter().enumerate() {
            let words = text.lines().filter(|line| !is_comment(line)).flat_map(identifiers);
            words.for_each(|word| counts.entry(word).or_default()[side] += 1);
        }
        for (word, [before, after]) in counts.iter().filter(|(_, [before, after])| before != after)
        {
            *self.lost_mentions.entry((*word).to_owned()).or_default() += before - after;
        }
        if let Some(path) = path_now {
            self.changed.insert(path.clone(), old.is_some().then_some(self.earlier.len()));
        }
        if let Some((path, text)) = &old {
            let lost = counts.iter().filter(|(_, [_, after])| *after == 0);
            self.earlier.push(Earlier {
                file: File::new(
                    syntax::facts_of_text(path, text, &Request::imports(), MOST_DEFINITIONS)?
                        .outline,
                ),
                path: path.clone(),
                path_now: path_now.cloned(),
                lines: text.lines().count(),
                lost_names: lost.map(|(word, _)| (*word).to_owned()).collect(),
            });
        }
        Ok(())
    }

    pub fn description(&self) -> String {
        let files =
            self.changed.len() + self.earlier.iter().filter(|it| it.path_now.is_none()).count();
        let since = if self.since == self.commit { &self.since[..10] } else { &self.since };
        format!("Only what is new since {since} is reported: {} changed.", count(files, "file"))
    }

    pub fn has_changed(&self, path: &str) -> bool {
        self.changed.contains_key(path)
    }

    pub fn is_added(&self, path: &str) -> bool {
        self.changed.get(path) == Some(&None)
    }

    pub fn earlier_files(&self) -> impl Iterator<Item = &Earlier> {
        self.earlier.iter()
    }

    /// How long a changed file was.
    pub fn earlier_lines(&self, path: &str) -> usize {
        self.earlier_version(path).map_or(0, |earlier| earlier.lines)
    }

    pub fn has_fewer_mentions(&self, word: &str) -> bool {
        self.lost_mentions.get(word).is_some_and(|lost| *lost > 0)
    }

    /// Whether the definition was there, in its own file or in one that it has moved from.
    pub fn defined(&self, symbol: &Symbol) -> bool {
        !self.has_changed(&symbol.file.path)
            || self.home(&symbol.file.path, &symbol.qualified_name()).is_some()
    }

    pub fn earlier_function(
        &self,
        path: &str,
        function: &Function,
    ) -> Result<Option<EarlierFunction>> {
        let Some(home) = self.home(path, &function.name).or(self.earlier_version(path)) else {
            return Ok(None);
        };
        let text = git::texts(std::slice::from_ref(&home.path), &self.commit, LARGEST_FILE)?.pop();
        let text = text.flatten().unwrap_or_default();
        let functions = Function::in_text(&home.path, &text)?;
        let namesakes = functions.iter().filter(|it| it.name == function.name);
        let found =
            namesakes.min_by_key(|it| it.span.lines().abs_diff(function.span.lines())).cloned();
        Ok(found.map(|function| EarlierFunction { function, functions, text }))
    }

    /// Whether loading the file at `path` loaded `target` before the change, given that it does now.
    pub fn loaded(&self, modules: &Modules, path: &str, target: &str) -> bool {
        if self.is_added(target) || !self.has_changed(path) {
            return !self.is_added(target);
        }
        let Some(file) = self.earlier_version(path).and_then(|it| it.file.as_ref()) else {
            return false;
        };
        // Imports are resolved among the files on disk, so one that a rename has broken goes by name.
        let is_renamed = |path: &str| self.earlier_version(path).is_some_and(|it| it.path != path);
        let old_name =
            paths::module_name(self.earlier_version(target).map_or(target, |it| &it.path));
        file.imports.iter().filter(|import| is_eager(file, import)).any(|import| {
            let has_name =
                has_word(&import.module, old_name) || import.name.as_deref() == Some(old_name);
            modules.imported(file, import).contains(&target)
                || (has_name && (is_renamed(path) || is_renamed(target)))
        })
    }

    fn earlier_version(&self, path: &str) -> Option<&Earlier> {
        Some(&self.earlier[(*self.changed.get(path)?)?])
    }

    /// The file that had the definition which is now at `path`.
    fn home(&self, path: &str, qualified_name: &str) -> Option<&Earlier> {
        let name = qualified_name.rsplit('.').next().unwrap_or_default();
        let defines = |earlier: &&Earlier| {
            let mut definitions = earlier.file.iter().flat_map(|file| &file.definitions);
            definitions.any(|it| it.name == name && it.qualified_name() == qualified_name)
        };
        let left = self.earlier.iter().filter(|it| it.lost_names.iter().any(|lost| lost == name));
        self.earlier_version(path).into_iter().chain(left).find(defines)
    }
}

impl Earlier {
    pub fn has_tests(&self) -> bool {
        self.file.as_ref().is_some_and(|it| {
            it.role == Role::Test || it.definitions.iter().any(|it| it.is("test"))
        })
    }

    /// Those of the files that it imported which are still there.
    pub fn imported<'a>(&'a self, modules: &'a Modules) -> impl Iterator<Item = &'a str> {
        self.file
            .iter()
            .flat_map(|file| file.imports.iter().flat_map(|it| modules.imported(file, it)))
    }
}

/// The trunk that `HEAD` left most recently. With none, the change is the uncommitted work.
fn trunk() -> Result<String> {
    let branch = git::head()?.branch;
    let distance = |trunk: &str| {
        let selection = Selection { excluding: vec![trunk.to_owned()], ..Selection::all() };
        git::activity(&selection, &[], 1000, 0).ok().map(|totals| totals.commits)
    };
    let others = TRUNKS.split(' ').filter(|trunk| branch.as_deref() != Some(trunk));
    let nearest = others.filter_map(|trunk| Some((distance(trunk)?, trunk.len(), trunk))).min();
    Ok(nearest.map_or("HEAD", |(.., trunk)| trunk).to_owned())
}

fn untracked() -> Result<BTreeSet<String>> {
    let mut found = BTreeSet::new();
    let pending = git::status(u32::MAX)?.paths.into_iter();
    let untracked: Vec<_> = pending
        .filter(|it| it.unstaged.as_deref() == Some("untracked"))
        .map(|it| it.path)
        .collect();
    for batch in untracked.chunks(1000) {
        found.extend(files::paths(&Scope::paths(batch), &[], MOST_CHANGED_FILES)?.paths);
    }
    Ok(found)
}

fn note_added_lines(change: &Change, added: &mut AddedLines) {
    let mut lines = Vec::new();
    for hunk in &change.hunks {
        let kept = hunk.lines.iter().filter(|line| !line.starts_with('-')).zip(hunk.new_start..);
        lines.extend(kept.filter(|(line, _)| line.starts_with('+')).map(|(_, number)| number));
    }
    // A very large diff comes without some of its hunks.
    if change.kind == "added" || lines.len() < change.added_lines as usize {
        return added.add_file(&change.path);
    }
    for run in lines.chunk_by(|a, b| a + 1 == *b) {
        added.add(&change.path, Span { start_line: run[0], end_line: run[run.len() - 1] });
    }
}
