//! Walks from the changed code up through all that uses it, as far as the tests.

mod implicit;
mod node;
mod routes;
mod seeds;

use std::collections::BTreeMap;

use sleuth_code_graph::{Basis, Graph, Imports, Language, Symbol, Use};
use sleuth_paths::Role;
use sleuth_sdk::Result;

pub use self::node::{Link, Node, holds_tests, is_test_case};
pub use self::routes::{Route, Routes};
use crate::Change;
use crate::stale::Stale;

/// The definitions whose uses are sought at once. Each round is one scan.
const WIDEST_ROUND: usize = 80;

pub struct Reach {
    pub nodes: Vec<Visit>,
    /// The nodes that the change itself touches.
    pub seeds: Vec<Seed>,
    /// How many files may hold a use, and were not parsed.
    pub unparsed: usize,
    by_key: BTreeMap<(String, Option<(u32, String)>), usize>,
}

pub struct Visit {
    pub node: Node,
    pub users: Vec<Edge>,
    /// Whether all its users have been looked for.
    pub is_followed: bool,
    /// That of the best route known when it was found, by which the walk orders its work.
    strength: f32,
}

pub struct Edge {
    /// A position in the nodes.
    pub user: usize,
    pub link: Link,
    /// Where the user's file names it.
    pub line: u32,
}

pub struct Seed {
    pub node: usize,
    /// A position in the change's edits, unless what changed is outside every definition.
    pub edit: Option<usize>,
    pub weight: f32,
}

impl Reach {
    /// It starts from the sure uses among `stale` too, where they no longer lead to the change.
    pub fn follow(graph: &Graph, change: &Change, stale: &[Stale], rounds: usize) -> Result<Self> {
        let mut reach =
            Self { nodes: Vec::new(), seeds: Vec::new(), unparsed: 0, by_key: BTreeMap::new() };
        let broken = stale.iter().filter(|it| it.is_sure && !it.is_linked);
        let broken = broken.map(|it| (Node::around(&it.file, it.line), None, 1.0));
        for (node, edit, weight) in seeds::of(graph, change).into_iter().chain(broken) {
            let node = reach.visit(node, weight);
            reach.seeds.push(Seed { node, edit, weight });
        }
        for round in 0..rounds {
            let mut pending = reach.pending();
            if pending.is_empty() || round > 0 && graph.is_spent() {
                break;
            }
            pending.sort_by(|&a, &b| reach.nodes[b].strength.total_cmp(&reach.nodes[a].strength));
            pending.truncate(WIDEST_ROUND);
            pending.iter().for_each(|&at| reach.nodes[at].is_followed = true);
            reach.add_uses(graph, &pending)?;
            for &at in &pending {
                for (user, link, line) in implicit::users(graph, &reach, at)? {
                    reach.connect(at, user, link, line);
                }
            }
            let modules: Vec<_> =
                pending.iter().map(|&at| (at, reach.nodes[at].node.clone())).collect();
            for (at, user, line) in implicit::importers(graph, &modules)? {
                reach.connect(at, user, Link::Import, line);
            }
        }
        Ok(reach)
    }

    pub fn pending(&self) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&at| !self.nodes[at].is_followed).collect()
    }

    /// Whether a limit ended the walk, so that more may use the change than was found.
    pub fn is_cut(&self) -> bool {
        self.unparsed > 0 || !self.pending().is_empty()
    }

    pub fn is_seed(&self, node: usize) -> bool {
        self.seeds.iter().any(|seed| seed.node == node)
    }

    fn add_uses(&mut self, graph: &Graph, pending: &[usize]) -> Result<()> {
        let named = |&at: &usize| Some((at, self.nodes[at].node.symbol()?.clone()));
        let mut targets: Vec<_> = pending.iter().filter_map(named).collect();
        // Every class has one of these, and none is called by its name alone.
        targets.retain(|(_, symbol)| !(symbol.is_constructor() || symbol.name.ends_with("__")));
        if targets.is_empty() {
            return Ok(());
        }
        let symbols: Vec<_> = targets.iter().map(|(_, symbol)| symbol.clone()).collect();
        let changed = targets.iter().filter(|&&(at, _)| self.is_seed(at));
        let changed: Vec<_> = changed.map(|(_, symbol)| symbol).collect();
        let is_changed = |symbol: &Symbol| changed.iter().any(|it| it.is_same_as(symbol));
        let uses = graph.uses(&symbols)?;
        self.unparsed += uses.unparsed.len() + uses.refused.len();
        for found in uses.found.iter().filter(|found| can_run(found)) {
            let Some(target) = &found.target else { continue };
            let link = match found.basis {
                Basis::NameOnly => Link::NameOnly,
                Basis::Dispatch => Link::Dispatch,
                _ if target.is_type() && !found.is_call() && !is_changed(target) => Link::Type,
                _ => Link::Use,
            };
            // A use is credited to one target, though a doubtful one may mean any of its namesakes.
            let is_meant = |symbol: &Symbol| match link {
                Link::NameOnly | Link::Dispatch => {
                    symbol.name == target.name && symbol.is_member() == target.is_member()
                }
                _ => symbol.is_same_as(target),
            };
            let user = Node::around(&found.file, found.reference.line);
            for (at, _) in targets.iter().filter(|(_, symbol)| is_meant(symbol)) {
                self.connect(*at, user.clone(), link, found.reference.line);
            }
        }
        Ok(())
    }

    fn connect(&mut self, used: usize, user: Node, link: Link, line: u32) {
        let user = self.visit(user, self.nodes[used].strength * link.strength());
        if user != used {
            self.nodes[used].users.push(Edge { user, link, line });
        }
    }

    fn visit(&mut self, node: Node, strength: f32) -> usize {
        let key = (node.path().to_owned(), node.symbol().map(|it| (it.line, it.name.clone())));
        let at = *self.by_key.entry(key).or_insert_with(|| {
            let is_followed = node.symbol().is_some_and(is_test_case);
            self.nodes.push(Visit { node, users: Vec::new(), is_followed, strength });
            self.nodes.len() - 1
        });
        self.nodes[at].strength = self.nodes[at].strength.max(strength);
        at
    }
}

/// False for a use that only passes the name on, or is only part of a function's heading.
fn can_run(found: &Use) -> bool {
    let (file, reference) = (&found.file, &found.reference);
    match found.enclosing() {
        _ if file.role == Role::Derived => false,
        // A Go method names its own type as the receiver.
        Some(user) if file.language == Language::Go && user.kind == "method" => {
            user.line != reference.line || user.owner_name() != Some(&reference.name)
        }
        Some(user) => {
            !(file.language == Language::Python && reference.kind == "type" && user.is_function())
        }
        None if file.rules.imports() == Imports::Node && reference.kind != "call" => {
            let mut above = (1..=reference.line).rev().map(|line| file.line(line));
            let statement = above.find(|text| text.starts_with(|it: char| it.is_alphabetic()));
            !statement
                .is_some_and(|it| it.starts_with("export") || it.starts_with("module.exports"))
        }
        None => true,
    }
}
