//! The files parsed so far, and how much more may be parsed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use sleuth_sdk::Result;
use sleuth_sdk::syntax::{self, FileFacts, Request};

use crate::budget::Budget;
use crate::resolve::Progress;
use crate::terms::Terms;
use crate::{File, Modules, Reference, Symbol};

const FILES_A_CALL: usize = 8;
const EXCERPTS_A_CALL: usize = 64;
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
    pub(crate) budget: Budget,
    pub(crate) progress: Progress,
}

/// A file with some of its references.
pub type Parsed = (Rc<File>, Vec<Reference>);

impl Graph {
    /// Unless `is_exhaustive`, it parses only so much, and its answers say what was left.
    pub fn open(is_exhaustive: bool) -> Result<Self> {
        Ok(Self {
            modules: Modules::list()?,
            is_exhaustive,
            files: RefCell::default(),
            by_name: RefCell::default(),
            sought: RefCell::default(),
            asked: RefCell::default(),
            bodies: RefCell::default(),
            budget: Budget::new(is_exhaustive)?,
            progress: Progress::default(),
        })
    }

    /// Whether it was asked to parse all that may matter.
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    /// Allows `factor` times the usual parsing, for a question that is worth a longer wait.
    pub fn multiply_budget(&self, factor: u32) {
        self.budget.multiply(factor);
    }

    pub fn is_spent(&self) -> bool {
        self.budget.is_spent()
    }

    /// Whole, or as excerpts.
    pub fn files_parsed(&self) -> usize {
        let files = self.files.borrow();
        files.len() + self.asked.borrow().iter().filter(|it| !files.contains_key(*it)).count()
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
        for batch in paths.chunks(FILES_A_CALL).take_while(|_| !self.budget.is_near_deadline()) {
            // A file that cannot be parsed defines nothing, and a deadline stops the guest anyway.
            _ = self.parse(batch, &Request::imports());
        }
    }

    /// The references to `names` in as many of `paths` as the budget allows. The paths that it did
    /// not allow come second.
    pub fn references(
        &self,
        paths: &[String],
        names: &[String],
    ) -> Result<(Vec<Parsed>, Vec<String>)> {
        let parts = vec!["imports".to_owned(), "references".to_owned()];
        let request = Request { parts, names: names.to_vec() };
        let (mut parsed, mut left) = (Vec::new(), paths);
        while !left.is_empty() && (parsed.is_empty() || !self.is_spent()) {
            let takes_excerpts = !names.is_empty() && self.budget.is_near_memory_limit();
            let size = if takes_excerpts { EXCERPTS_A_CALL } else { FILES_A_CALL };
            let batch;
            (batch, left) = left.split_at(left.len().min(size));
            let mut batch = batch.to_vec();
            if takes_excerpts {
                parsed.extend(self.take_excerpts(&mut batch, &request)?);
            }
            parsed.extend(self.references_of_batch(&batch, &request)?);
        }
        // A file that was parsed for its definitions costs no more parsing.
        let is_free = |path: &String| {
            !names.is_empty()
                && self.files.borrow().contains_key(path)
                && !self.budget.is_near_deadline()
        };
        let (free, left): (Vec<_>, Vec<_>) = left.iter().cloned().partition(is_free);
        for batch in free.chunks(FILES_A_CALL) {
            parsed.extend(self.references_of_batch(batch, &request)?);
        }
        Ok((parsed, left))
    }

    fn references_of_batch(&self, batch: &[String], request: &Request) -> Result<Vec<Parsed>> {
        let names = &request.names;
        let is_repeated =
            |path: &String| names.is_empty() || !self.asked.borrow_mut().insert(path.clone());
        let (again, fresh): (Vec<_>, Vec<_>) = batch.iter().cloned().partition(is_repeated);
        let mut parsed = self.parse(&fresh, request)?;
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
            let named = bodies.get(path)?.iter().filter(|it| names.contains(&it.name));
            Some((self.file(path)?, named.cloned().collect()))
        }));
        Ok(parsed)
    }

    /// Takes out of `paths` the files whose references can be resolved from an excerpt, which is a
    /// small part of their facts. That is what lets a name's uses in thousands of files fit in memory.
    fn take_excerpts(&self, paths: &mut Vec<String>, request: &Request) -> Result<Vec<Parsed>> {
        let mut request = request.clone();
        request.parts.push("nearby".to_owned());
        let new: Vec<_> =
            paths.iter().filter(|it| !self.files.borrow().contains_key(*it)).cloned().collect();
        let mut excerpts = Vec::new();
        for mut facts in self.budget.parse(|| Ok(syntax::facts(&new, &request, MOST_ENTRIES)?))? {
            if !needs_no_other_definition(&facts, &request.names) {
                continue;
            }
            let (terms, references) = take_references(&mut facts);
            let Some(file) = File::with_facts(facts, terms) else { continue };
            paths.retain(|path| *path != file.path);
            self.asked.borrow_mut().insert(file.path.clone());
            excerpts.push((Rc::new(file.into_excerpt()), references));
        }
        Ok(excerpts)
    }

    /// The same definition, in a file that has all of its own.
    pub(crate) fn whole(&self, symbol: &Symbol) -> Symbol {
        let in_whole_file =
            || self.file(&symbol.file.path)?.symbols_named(&symbol.name).find(|it| it == symbol);
        if symbol.file.is_excerpt { in_whole_file() } else { None }
            .unwrap_or_else(|| symbol.clone())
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
        for mut facts in self.budget.parse(|| Ok(syntax::facts(paths, request, MOST_ENTRIES)?))? {
            let (terms, references) = take_references(&mut facts);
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

fn take_references(facts: &mut FileFacts) -> (Rc<Terms>, Vec<Reference>) {
    let terms = Terms::new(std::mem::take(&mut facts.terms));
    let written = facts.outline.references.drain(..).zip(&facts.reference_terms);
    let references = written.map(|(it, &term)| Reference::new(it, &terms, term)).collect();
    (terms, references)
}

/// Whether each reference is a bare name that its file neither defines, renames nor inherits.
fn needs_no_other_definition(facts: &FileFacts, names: &[String]) -> bool {
    let FileFacts { outline, terms, .. } = facts;
    let term = |id: u32| &terms[id as usize];
    let is_bare = |&id: &u32| {
        let named = if term(id).kind == "call" { term(term(id).parts[0]) } else { term(id) };
        matches!(&*named.kind, "name" | "local")
    };
    facts.reference_terms.iter().all(is_bare)
        && facts.extensions.is_empty()
        && facts.details.iter().all(|it| it.owner.is_none() && it.bases.is_empty())
        && outline.definitions.iter().all(|it| !names.contains(&it.name))
        && outline.imports.iter().all(|it| it.alias.is_none())
        && facts.exports.iter().all(|&(_, id)| !names.contains(&term(id).name))
}
