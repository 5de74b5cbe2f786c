//! Matches patterns against a tree, by backtracking.

use std::cell::Cell;
use std::ops::Range;

use regex::Regex;

use super::notes::{Note, Notes};
use super::{Kind, Operand, Pattern, Predicate, Queries, Repetition, Shape, Step, Test};
use crate::capability::syntax::tree::{NodeId, SyntaxTree};

const STEPS_BETWEEN_CLOCK_CHECKS: u32 = 1 << 16;
/// Several times what the largest file that is parsed gives.
const MOST_NOTES: usize = 8_000_000;

/// The file that queries run on.
pub(crate) struct Subject<'a> {
    pub(crate) tree: &'a SyntaxTree<'a>,
    pub(crate) path: &'a str,
    pub(crate) is_test_file: &'a dyn Fn() -> bool,
    pub(crate) is_late: &'a dyn Fn() -> bool,
}

/// The captures so far: a position in the pattern's list, and a node.
type Captured = Vec<(usize, NodeId)>;
/// Called with each way in which the steps so far match.
type Then<'a> = &'a mut dyn FnMut(&mut Captured);

struct Matcher<'a> {
    subject: &'a Subject<'a>,
    steps_taken: Cell<u32>,
    has_given_up: Cell<bool>,
}

impl Queries {
    /// What the patterns say about each node, or `None` if that takes too long.
    pub(crate) fn run(&self, subject: &Subject<'_>) -> Option<Notes<'_>> {
        let matcher =
            Matcher { subject, steps_taken: Cell::new(0), has_given_up: Cell::new(false) };
        let tree = subject.tree;
        let (mut notes, mut captured) = (Notes::for_nodes(tree.len()), Vec::new());
        for node in 0..tree.len() {
            let by_kind = self.by_kind.get(usize::from(tree[node].kind)).into_iter().flatten();
            let wildcards = if tree[node].is_named { &self.wildcards[..] } else { &[] };
            for &position in by_kind.chain(wildcards) {
                let pattern = &self.patterns[position];
                if pattern.adds_to.is_some_and(|label| !notes.has(node, label)) {
                    continue;
                }
                let (first, rest) = pattern.steps.split_first()?;
                let later = tree[node].after()..tree[tree[node].parent()].after();
                matcher.node(first, node, &mut captured, &mut |captured| {
                    matcher.sequence(rest, later.clone(), false, captured, &mut |captured| {
                        if pattern.predicates.iter().all(|test| test.holds(captured, subject)) {
                            pattern.write(position, captured, &mut notes);
                            matcher.has_given_up.update(|was| was || notes.len() > MOST_NOTES);
                        }
                    });
                });
            }
            if matcher.has_given_up.get() {
                return None;
            }
        }
        Some(notes.sorted())
    }
}

impl Matcher<'_> {
    fn node(&self, step: &Step, node: NodeId, captured: &mut Captured, then: Then<'_>) {
        let tree = self.subject.tree;
        if step.field.is_some_and(|field| field != tree[node].field) {
            return;
        }
        let fits = match step.shape {
            Shape::Node { kind: Kind::Exactly(kind), .. } => kind == tree[node].kind,
            Shape::Node { kind: Kind::AnyNamed, .. } => tree[node].is_named,
            _ => true,
        };
        if !fits {
            return;
        }
        let before = captured.len();
        captured.extend(step.captures.iter().map(|&capture| (capture, node)));
        match &step.shape {
            Shape::OneOf(steps) => {
                steps.iter().for_each(|step| self.node(step, node, captured, then));
            }
            Shape::Node { children, absent_fields, is_end_anchored, .. } => {
                let has = |&field: &u16| {
                    tree.siblings(tree.inside(node)).any(|child| tree[child].field == field)
                };
                if !absent_fields.iter().any(has) {
                    self.sequence(children, tree.inside(node), *is_end_anchored, captured, then);
                }
            }
        }
        captured.truncate(before);
    }

    /// Matches `steps`, in their order, among the siblings in `range`.
    fn sequence(
        &self,
        steps: &[Step],
        range: Range<NodeId>,
        is_end_anchored: bool,
        captured: &mut Captured,
        then: Then<'_>,
    ) {
        let tree = self.subject.tree;
        let Some((step, rest)) = steps.split_first() else {
            if !is_end_anchored || !tree.siblings(range).any(|node| tree[node].is_named) {
                then(captured);
            }
            return;
        };
        let (mut has_matched, mut passed) = (false, range.start);
        for node in tree.siblings(range.clone()) {
            if self.is_out_of_time() {
                return;
            }
            let later = tree[node].after();
            self.node(step, node, captured, &mut |captured| {
                if step.repetition == Repetition::Any {
                    passed = later;
                } else {
                    has_matched = true;
                    self.sequence(rest, later..range.end, is_end_anchored, captured, then);
                }
            });
            if step.is_anchored && tree[node].is_named && passed != later {
                break;
            }
        }
        if step.repetition != Repetition::Once && !has_matched {
            self.sequence(rest, passed..range.end, is_end_anchored, captured, then);
        }
    }

    fn is_out_of_time(&self) -> bool {
        self.steps_taken.update(|taken| taken.wrapping_add(1));
        if self.steps_taken.get().is_multiple_of(STEPS_BETWEEN_CLOCK_CHECKS)
            && (self.subject.is_late)()
        {
            self.has_given_up.set(true);
        }
        self.has_given_up.get()
    }
}

impl Pattern {
    fn write<'q>(&'q self, position: usize, captured: &Captured, notes: &mut Notes<'q>) {
        let labelled = captured.iter().filter_map(|&(capture, node)| {
            let capture = &self.captures[capture];
            Some((capture.label?, capture.detail(), node))
        });
        let subject = labelled.clone().find(|(label, ..)| label.is_subject());
        for (label, detail, target) in labelled {
            let (about, node) = match subject {
                Some((about, _, node)) if label.is_link() => (about, node),
                _ => (label, target),
            };
            notes.push(Note { node, about, label, detail, target, pattern: position as u32 });
        }
    }
}

impl Predicate {
    /// One about an optional capture that is absent holds.
    fn holds(&self, captured: &Captured, subject: &Subject<'_>) -> bool {
        let text_of = |wanted: usize| {
            let found = captured.iter().find(|&&(capture, _)| capture == wanted);
            found.map(|&(_, node)| subject.tree.text(node))
        };
        let text = match self.operand {
            Operand::Capture(capture) => text_of(capture),
            Operand::Path => Some(subject.path),
        };
        let Some(text) = text else { return true };
        let passes = match &self.test {
            Test::AnyOf(texts) => texts.iter().any(|known| known == text),
            Test::SameAs(other) => text_of(*other) == Some(text),
            Test::Matches(pattern, compiled) => (compiled.get_or_init(|| Regex::new(pattern).ok()))
                .as_ref()
                .is_some_and(|pattern| pattern.is_match(text)),
            Test::IsTestFile => (subject.is_test_file)(),
        };
        passes != self.is_negated
    }
}
