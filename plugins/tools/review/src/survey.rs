//! What every rule works from: each source file's imports, and the definitions still of interest.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use sleuth_code_graph::{File, Language, Modules};
use sleuth_sdk::syntax::Imported;

use crate::oversized::Oversized;

pub struct Survey {
    pub modules: Modules,
    /// The files to report on come first. Each keeps only the definitions that a rule may need.
    pub files: Vec<Rc<File>>,
    /// One for each file.
    pub summaries: Vec<Summary>,
    /// For each file, the files that it imports.
    pub imports: Vec<Vec<Edge>>,
    pub oversized: Vec<Oversized>,
    /// The files to report on that are not parsed.
    pub sketched: Vec<String>,
    /// How many files were left out as generated or vendored, beside those whose path says so.
    pub foreign: usize,
    /// Set if some source files were not read.
    pub shortfall: Option<Shortfall>,
    pub positions: BTreeMap<String, usize>,
    /// How many files there are to report on.
    pub subjects: usize,
}

/// What was learnt from a file before most of its definitions were dropped.
#[derive(Default)]
pub struct Summary {
    pub has_tests: bool,
    pub has_functions: bool,
    pub dropped: DroppedNames,
}

/// The names that a file defines and that were dropped, as hashes.
#[derive(Default)]
pub struct DroppedNames(Vec<u32>);

impl DroppedNames {
    pub fn insert(&mut self, name: &str) {
        self.0.push(hash(name));
    }

    /// Readies it for [`Self::contains`].
    pub fn finish(mut self) -> Self {
        self.0.sort_unstable();
        self.0.dedup();
        self.0.shrink_to_fit();
        self
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.binary_search(&hash(name)).is_ok()
    }
}

fn hash(name: &str) -> u32 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(name) as u32
}

pub struct Shortfall {
    pub read: usize,
    pub total: usize,
    pub cause: &'static str,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: usize,
    pub line: u32,
    /// Whether it is run on loading the file: it is neither for types only nor in a function.
    pub is_eager: bool,
}

impl Shortfall {
    /// `work` is what was cut short.
    pub fn warning(&self, work: &str) -> String {
        let Self { read, total, cause } = self;
        format!("{cause}, so {work} covers {read} of {total} files ({}%)", read * 100 / total)
    }
}

impl Survey {
    /// The source files that were written by hand and asked about, with their positions.
    pub fn subjects(&self) -> impl Iterator<Item = (usize, &Rc<File>)> {
        self.files[..self.subjects].iter().enumerate()
    }

    pub fn is_subject(&self, position: usize) -> bool {
        position < self.subjects
    }

    pub fn position(&self, path: &str) -> Option<usize> {
        self.positions.get(path).copied()
    }

    /// Whether it is a file to report on, parsed or not.
    pub fn covers(&self, path: &str) -> bool {
        match self.position(path) {
            Some(position) => self.is_subject(position),
            None => self.sketched.iter().any(|other| other == path),
        }
    }
}

/// Whether an import is run on loading its file.
pub fn is_eager(file: &File, import: &Imported) -> bool {
    let is_in_tests = file.language == Language::Rust
        && file.definitions.iter().any(|it| it.is("test") && it.span.contains(import.line));
    !is_in_tests && !import.is("type-only") && !import.is("local")
}
