//! Parses one file within a time limit, and runs its language's queries on it.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tree_sitter::{ParseOptions, ParseState, Point, Range, Tree};

use super::language::Language;
use super::prepare::{Preparation, c};
use super::query::{Label, Notes, Subject};
use super::tree::{Embedded, Node, SyntaxTree};
use crate::capability::Deadline;

/// Anything larger is generated, and its tree would take hundreds of megabytes.
pub(super) const LARGEST_FILE: usize = 2 * 1024 * 1024;
/// Error recovery can crawl, and one file must not spend the time of all the others.
const LONGEST_TIME_A_FILE: Duration = Duration::from_secs(5);
/// Each level runs the queries once more.
const DEEPEST_EMBEDDING: usize = 4;

/// One file to parse. Its methods return `None` when time has run out.
pub(super) struct Source<'a> {
    pub(super) language: &'a Language,
    pub(super) path: &'a str,
    /// The file's code, on the file's lines.
    pub(super) code: Cow<'a, str>,
    deadline: &'a Deadline,
    give_up_at: Instant,
}

impl<'a> Source<'a> {
    /// `None` if it is too large.
    pub(super) fn new(
        language: &'a Language,
        path: &'a str,
        text: &'a str,
        deadline: &'a Deadline,
    ) -> Option<Self> {
        let code = language.manifest.prepare.map_or(text.into(), |prepare| prepare.code(text));
        let give_up_at = Instant::now() + LONGEST_TIME_A_FILE;
        (code.len() <= LARGEST_FILE).then_some(Self { language, path, code, deadline, give_up_at })
    }

    pub(super) fn is_late(&self) -> bool {
        self.deadline.has_passed() || Instant::now() >= self.give_up_at
    }

    pub(super) fn parse(&self) -> Option<Tree> {
        match self.language.manifest.prepare {
            Some(Preparation::CMacros) => self.parse_ranges(&c::blanked(&self.code), &[]),
            _ => self.parse_ranges(self.code.as_bytes(), &[]),
        }
    }

    /// The tree, and what the queries say about it.
    pub(super) fn query(&self, has_references: bool) -> Option<(SyntaxTree<'_>, Notes<'a>)> {
        let (queries, parsed) = (self.language.queries(has_references).ok()?, self.parse()?);
        let mut embedded = Embedded::new();
        for depth in 0.. {
            let tree = SyntaxTree::new(&parsed, &embedded, &self.code);
            let notes = queries.run(&Subject {
                tree: &tree,
                path: self.path,
                is_test_file: &|| self.language.is_test_file(self.path),
                is_late: &|| self.is_late(),
            })?;
            let known = embedded.len();
            for note in notes.all().iter().filter(|note| note.label == Label::Embedded) {
                let node = &tree[note.node];
                let key = (node.bytes(), node.kind);
                if depth < DEEPEST_EMBEDDING && key.0.len() > 2 && !embedded.contains_key(&key) {
                    let inner =
                        self.parse_ranges(self.code.as_bytes(), &[within_brackets(node)])?;
                    if !inner.root_node().has_error() {
                        embedded.insert(key, inner);
                    }
                }
            }
            if embedded.len() == known {
                return Some((tree, notes));
            }
        }
        None
    }

    /// Parses `ranges` of the text, or all of it if there are none.
    fn parse_ranges(&self, text: &[u8], ranges: &[Range]) -> Option<Tree> {
        if self.is_late() {
            return None;
        }
        let mut progress = |_: &ParseState| {
            if self.is_late() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.language.with_parser(|parser| {
            parser.set_included_ranges(ranges).ok()?;
            parser.parse_with_options(
                &mut |offset, _| text.get(offset..).unwrap_or_default(),
                None,
                Some(ParseOptions::new().progress_callback(&mut progress)),
            )
        })
    }
}

/// Columns are not kept, so any that is past the bracket will do.
fn within_brackets(node: &Node) -> Range {
    let point = |line: u32| Point { row: line as usize - 1, column: 1 };
    Range {
        start_byte: node.bytes().start + 1,
        end_byte: node.bytes().end - 1,
        start_point: point(node.line),
        end_point: point(node.end_line),
    }
}
