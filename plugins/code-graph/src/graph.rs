//! The files parsed so far, and how much more may be parsed.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use sleuth_sdk::Result;
use sleuth_sdk::syntax::{self, Request};

use crate::resolve::Progress;
use crate::terms::Terms;
use crate::{File, Modules, Reference, Symbol};

/// About half a second of parsing, which keeps a question near the cost of a few greps.
const LINES_A_QUESTION: u32 = 60_000;
/// How many files may be scanned, over all the scans for the types that a question leads to.
const FILES_SCANNED_A_QUESTION: usize = 60_000;
const FILES_A_CALL: usize = 8;
const MOST_ENTRIES: u32 = 100_000;

pub struct Graph {
    pub modules: Modules,
    pub(crate) is_exhaustive: bool,
    /// `None` for a file that the host could not parse.
    files: RefCell<BTreeMap<String, Option<Rc<File>>>>,
    by_name: RefCell<BTreeMap<String, Vec<Symbol>>>,
    /// Each name whose definitions have been sought, with the folder in which.
    pub(crate) sought: RefCell<BTreeSet<(String, String)>>,
    /// The files whose references to some names have been asked for.
    asked: RefCell<BTreeSet<String>>,
    /// Every reference of the files that are looked into often.
    bodies: RefCell<BTreeMap<String, Vec<Reference>>>,
    lines_left: Cell<u32>,
    pub(crate) scans_left: Cell<usize>,
    pub(crate) progress: Progress,
}

/// A file with some of its references.
pub type Parsed = (Rc<File>, Vec<Reference>);

impl Graph {
    /// Unless `is_exhaustive`, it parses only so much, and its answers say what was left.
    pub fn open(is_exhaustive: bool) -> Result<Self> {
        let modules = Modules::list()?;
        let scans = FILES_SCANNED_A_QUESTION / modules.paths.len().max(1);
        Ok(Self {
            modules,
            is_exhaustive,
            files: RefCell::default(),
            by_name: RefCell::default(),
            sought: RefCell::default(),
            asked: RefCell::default(),
            bodies: RefCell::default(),
            lines_left: Cell::new(if is_exhaustive { u32::MAX } else { LINES_A_QUESTION }),
            scans_left: Cell::new(if is_exhaustive { scans * 10 } else { scans }),
            progress: Progress::default(),
        })
    }

    /// Allows `factor` times the usual parsing, for a question that is worth a longer wait.
    pub fn multiply_budget(&self, factor: u32) {
        self.lines_left.update(|left| left.saturating_mul(factor));
    }

    pub fn is_spent(&self) -> bool {
        self.lines_left.get() == 0
    }

    pub fn file(&self, path: &str) -> Option<Rc<File>> {
        self.load([path]);
        self.files.borrow().get(path)?.clone()
    }

    /// Whether the host was asked for the file, and could not parse it.
    pub(crate) fn was_refused(&self, path: &str) -> bool {
        self.files.borrow().get(path).is_some_and(Option::is_none)
    }

    /// Parses those of the files that are new, several at a time.
    pub fn load<'a>(&self, paths: impl IntoIterator<Item = &'a str>) {
        let is_new = |path: &&str| !self.files.borrow().contains_key(*path);
        let paths: Vec<_> = paths.into_iter().filter(is_new).map(str::to_owned).collect();
        for batch in paths.chunks(FILES_A_CALL) {
            // A file that cannot be parsed defines nothing, and a deadline stops the guest anyway.
            _ = self.parse(batch, &Request::imports());
        }
    }

    /// The references to `names` in as many of `paths` as the budget allows. The paths that it did
    /// not allow come second.
    pub fn references<'a>(
        &self,
        paths: &'a [String],
        names: &[String],
    ) -> Result<(Vec<Parsed>, &'a [String])> {
        let parts = vec!["imports".to_owned(), "references".to_owned()];
        let request = Request { parts, names: names.to_vec() };
        let (mut parsed, mut left) = (Vec::new(), paths);
        while !left.is_empty() && (parsed.is_empty() || !self.is_spent()) {
            let batch;
            (batch, left) = left.split_at(left.len().min(FILES_A_CALL));
            let (mut fresh, mut again) = (Vec::new(), Vec::new());
            for path in batch {
                let is_repeated = names.is_empty() || !self.asked.borrow_mut().insert(path.clone());
                if is_repeated { again.push(path.clone()) } else { fresh.push(path.clone()) }
            }
            parsed.extend(self.parse(&fresh, &request)?);
            // A file that is asked about twice will be asked about again, so all of it is kept.
            let new: Vec<_> = again
                .iter()
                .filter(|path| !self.bodies.borrow().contains_key(*path))
                .cloned()
                .collect();
            for (file, references) in
                self.parse(&new, &Request { names: Vec::new(), ..request.clone() })?
            {
                self.bodies.borrow_mut().insert(file.path.clone(), references);
            }
            parsed.extend(again.iter().filter_map(|path| {
                let bodies = self.bodies.borrow();
                let named =
                    bodies.get(path)?.iter().filter(|reference| names.contains(&reference.name));
                Some((self.file(path)?, named.cloned().collect()))
            }));
        }
        Ok((parsed, left))
    }

    /// Readies these files for [`Graph::references_in`], as far as the budget allows.
    pub fn load_references(&self, paths: &[&str]) -> Result<()> {
        let is_new = |path: &&&str| !self.bodies.borrow().contains_key(**path);
        let paths: BTreeSet<_> = paths.iter().filter(is_new).map(|&path| path.to_owned()).collect();
        self.references(&Vec::from_iter(paths), &[]).map(drop)
    }

    /// The references within a definition, and within its other clauses and overloads.
    pub fn references_in(&self, symbol: &Symbol) -> Vec<Reference> {
        let bodies = self.bodies.borrow();
        let references = bodies.get(&symbol.file.path).into_iter().flatten();
        let parts: Vec<_> =
            symbol.file.symbols_named(&symbol.name).filter(|it| it.is_same_as(symbol)).collect();
        let is_within =
            |line| parts.iter().any(|part| (part.line..=part.span.end_line).contains(&line));
        references.filter(|reference| is_within(reference.line)).cloned().collect()
    }

    /// The definitions of a name in the files parsed so far.
    pub fn known(&self, name: &str) -> Vec<Symbol> {
        self.by_name.borrow().get(name).cloned().unwrap_or_default()
    }

    fn parse(&self, paths: &[String], request: &Request) -> Result<Vec<Parsed>> {
        let mut parsed = Vec::new();
        if paths.is_empty() {
            return Ok(parsed);
        }
        for mut facts in syntax::facts(paths, request, MOST_ENTRIES)? {
            if facts.outline.language.is_some() {
                self.lines_left.update(|left| left.saturating_sub(facts.outline.total_lines));
            }
            let terms = Terms::new(std::mem::take(&mut facts.terms));
            let written = facts.outline.references.drain(..).zip(&facts.reference_terms);
            let references = written.map(|(it, &term)| Reference::new(it, &terms, term)).collect();
            let mut files = self.files.borrow_mut();
            let file = files.entry(facts.outline.path.clone()).or_insert_with(|| {
                let file = Rc::new(File::with_facts(facts, terms)?);
                let mut by_name = self.by_name.borrow_mut();
                for symbol in file.symbols() {
                    by_name.entry(symbol.name.clone()).or_default().push(symbol);
                }
                Some(file)
            });
            parsed.extend(file.clone().map(|file| (file, references)));
        }
        Ok(parsed)
    }
}
