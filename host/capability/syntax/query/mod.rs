//! Runs a language's queries, which are written in tree-sitter's query language.
//!
//! tree-sitter's own compiler analyses the whole grammar for each pattern, which takes longer than
//! most questions do. These patterns are read in about a millisecond and matched top-down.

mod captures;
mod matching;
mod notes;
mod reader;

use std::sync::OnceLock;

use regex::Regex;

use self::captures::Capture;
pub(super) use self::captures::Label;
pub(super) use self::matching::Subject;
pub(super) use self::notes::{Note, Notes};
pub(super) use self::reader::UnknownNames;

/// The patterns of some query files, in their order.
#[derive(Default)]
pub(super) struct Queries {
    patterns: Vec<Pattern>,
    /// For each kind of node, the positions of the patterns that can start at it.
    by_kind: Vec<Vec<usize>>,
    /// The patterns that start at any node.
    wildcards: Vec<usize>,
}

struct Pattern {
    /// One node, or a run of siblings.
    steps: Vec<Step>,
    captures: Vec<Capture>,
    predicates: Vec<Predicate>,
    /// One that reads `(_ …) @definition` need only be tried on definitions.
    adds_to: Option<Label>,
}

/// What one node must be.
struct Step {
    shape: Shape,
    field: Option<u16>,
    /// Positions in the pattern's `captures`.
    captures: Vec<usize>,
    repetition: Repetition,
    /// No named node stands between it and the step before.
    is_anchored: bool,
}

enum Shape {
    Node { kind: Kind, children: Vec<Step>, absent_fields: Vec<u16>, is_end_anchored: bool },
    OneOf(Vec<Step>),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Any,
    AnyNamed,
    Exactly(u16),
}

#[derive(Clone, Copy, PartialEq)]
enum Repetition {
    Once,
    Optional,
    /// Passes over as many as there are, and captures none.
    Any,
}

struct Predicate {
    operand: Operand,
    test: Test,
    is_negated: bool,
}

#[derive(Clone, Copy)]
enum Operand {
    Capture(usize),
    Path,
}

enum Test {
    AnyOf(Vec<String>),
    SameAs(usize),
    /// Compiled when it is first needed.
    Matches(String, OnceLock<Option<Regex>>),
    IsTestFile,
}

impl Queries {
    /// Adds the patterns of one file. The error has the line of the fault.
    pub(super) fn add(
        &mut self,
        text: &str,
        grammar: &tree_sitter::Language,
        unknown_names: UnknownNames,
    ) -> Result<(), String> {
        self.by_kind.resize(grammar.node_kind_count(), Vec::new());
        for pattern in reader::read(text, grammar, unknown_names)? {
            let mut kinds = Vec::new();
            pattern.steps[0].collect_kinds(&mut kinds);
            for kind in kinds {
                let list = match kind {
                    Kind::Exactly(kind) => self.by_kind.get_mut(usize::from(kind)),
                    Kind::Any | Kind::AnyNamed => None,
                };
                let list = list.unwrap_or(&mut self.wildcards);
                if list.last() != Some(&self.patterns.len()) {
                    list.push(self.patterns.len());
                }
            }
            self.patterns.push(pattern);
        }
        Ok(())
    }

    /// Compiles the regular expressions now, to find one that is not valid.
    pub(super) fn check(&self) -> Result<(), String> {
        for predicate in self.patterns.iter().flat_map(|pattern| &pattern.predicates) {
            if let Test::Matches(text, _) = &predicate.test {
                Regex::new(text).map_err(|error| error.to_string())?;
            }
        }
        Ok(())
    }
}

impl Step {
    fn collect_kinds(&self, kinds: &mut Vec<Kind>) {
        match &self.shape {
            Shape::Node { kind, .. } => kinds.push(*kind),
            Shape::OneOf(steps) => steps.iter().for_each(|step| step.collect_kinds(kinds)),
        }
    }
}
