//! Parses a file and visits its nodes in the order of the text, without recursing on their depth.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tree_sitter::{ParseOptions, ParseState, Parser, Point, Range, Tree};

use super::findings::Findings;
use super::node::{Node, Place, Step};
use super::reference;
use super::rules::{Descent, Rules};
use crate::capability::Deadline;

const NODES_BETWEEN_CLOCK_CHECKS: usize = 4096;
/// Each level parses its text once more.
const DEEPEST_EMBEDDING: usize = 4;

/// One pass over one file. Its methods return `None` when time has run out.
pub(super) struct Walk<'a> {
    rules: &'static Rules,
    source: &'a str,
    prepared: Cow<'a, [u8]>,
    deadline: &'a Deadline,
    give_up_at: Instant,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        rules: &'static Rules,
        source: &'a str,
        deadline: &'a Deadline,
        time: Duration,
    ) -> Self {
        let give_up_at = Instant::now() + time;
        Self { rules, source, prepared: (rules.prepare)(source), deadline, give_up_at }
    }

    pub(super) fn run(&self, found: &mut Findings<'_>) -> Option<()> {
        self.visit_tree(&self.parse(&[])?, 0, found)
    }

    fn is_late(&self) -> bool {
        self.deadline.has_passed() || Instant::now() >= self.give_up_at
    }

    /// Parses `ranges` of the file, or all of it if there are none.
    fn parse(&self, ranges: &[Range]) -> Option<Tree> {
        if self.is_late() {
            return None;
        }
        let mut parser = Parser::new();
        parser.set_language(&(self.rules.grammar)()).ok()?;
        parser.set_included_ranges(ranges).ok()?;
        let mut progress = |_: &ParseState| {
            if self.is_late() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        parser.parse_with_options(
            &mut |offset, _| self.prepared.get(offset..).unwrap_or_default(),
            None,
            Some(ParseOptions::new().progress_callback(&mut progress)),
        )
    }

    fn visit_tree(&self, tree: &Tree, embedding: usize, found: &mut Findings<'_>) -> Option<()> {
        let mut cursor = tree.walk();
        let mut steps = Vec::new();
        let mut decorators = Vec::new();
        for visited in 1.. {
            if visited % NODES_BETWEEN_CLOCK_CHECKS == 0 && self.is_late() {
                return None;
            }
            let raw = cursor.node();
            if raw.is_named()
                && (!raw.is_extra() || raw.child_count() > 0 && !raw.kind().ends_with("comment"))
            {
                let node = Node { raw, source: self.source };
                let field = cursor.field_name().unwrap_or_default();
                steps.push(Step { node, kind: raw.kind(), field, decorators });
                decorators = Vec::new();
                if self.visit(Place(&steps), embedding, found)? && cursor.goto_first_child() {
                    continue;
                }
                decorators = decorators_after(steps.pop());
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Some(());
                }
                decorators = decorators_after(steps.pop());
            }
        }
        None
    }

    /// Records what one node holds, and says whether to go into it.
    fn visit(&self, at: Place<'_>, embedding: usize, found: &mut Findings<'_>) -> Option<bool> {
        found.advance_to(at.bytes().start);
        (self.rules.declare)(at, found);
        if found.wants_references() && (self.rules.is_name)(at.kind()) {
            reference::record_name(at, self.rules, found);
        }
        Some(match (self.rules.descent)(at) {
            Descent::Always => true,
            Descent::Never => false,
            Descent::ForReferences => found.wants_references(),
            Descent::Embedded => {
                !self.visit_embedded(*at, embedding + 1, found)? && found.wants_references()
            }
        })
    }

    /// Walks what lies between a node's brackets as source, and says whether it was that.
    fn visit_embedded(
        &self,
        node: Node<'_>,
        embedding: usize,
        found: &mut Findings<'_>,
    ) -> Option<bool> {
        if embedding > DEEPEST_EMBEDDING || node.raw.has_error() {
            return Some(false);
        }
        let Range { start_byte, end_byte, start_point, end_point } = node.raw.range();
        let tree = self.parse(&[Range {
            start_byte: start_byte + 1,
            end_byte: end_byte - 1,
            start_point: Point { column: start_point.column + 1, ..start_point },
            end_point: Point { column: end_point.column.saturating_sub(1), ..end_point },
        }])?;
        let is_source = !tree.root_node().has_error();
        if is_source {
            self.visit_tree(&tree, embedding, found)?;
        }
        Some(is_source)
    }
}

/// The decorators that the sibling after a finished step has before it.
fn decorators_after(finished: Option<Step<'_>>) -> Vec<Node<'_>> {
    match finished {
        Some(Step { node, kind: "decorator" | "attribute_item", mut decorators, .. }) => {
            decorators.push(node);
            decorators
        }
        _ => Vec::new(),
    }
}
