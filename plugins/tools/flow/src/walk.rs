//! Walks down the calls from some functions, breadth first, so that paths found are shortest.

use std::collections::BTreeSet;

use sleuth_code_graph::{Graph, Meaning, Reference, Symbol};
use sleuth_sdk::Result;
use sleuth_text::words;

use crate::back::CallerPath;
use crate::dispatch::{self, Site};

pub const DEEPEST: usize = 10;
const MOST_FUNCTIONS: usize = 1500;

/// A function that the walk has reached.
pub struct Node {
    pub function: Symbol,
    /// `None` for a start.
    pub edge: Option<Edge>,
}

pub struct Edge {
    /// The caller's position among the nodes.
    pub from: usize,
    pub line: u32,
    /// Why the step is less than a plain resolved call, if it is.
    pub doubt: Option<&'static str>,
}

pub struct Walk<'a> {
    graph: &'a Graph,
    pub nodes: Vec<Node>,
    /// The calls whose callee is chosen at run time.
    pub sites: Vec<Site>,
    /// How many nodes have had their calls read.
    expanded: usize,
    levels: usize,
    /// Whether to search for the definitions of unknown callees, which is costly.
    seeks_callees: bool,
}

impl<'a> Walk<'a> {
    pub fn new(graph: &'a Graph, starts: &[Symbol]) -> Self {
        let nodes =
            starts.iter().map(|start| Node { function: start.clone(), edge: None }).collect();
        Self { graph, nodes, sites: Vec::new(), expanded: 0, levels: 0, seeks_callees: true }
    }

    /// The nodes from a start down to this one.
    pub fn path_to(&self, end: usize) -> Vec<&Node> {
        let back = std::iter::successors(Some(&self.nodes[end]), |node| {
            Some(&self.nodes[node.edge.as_ref()?.from])
        });
        let mut path: Vec<_> = back.collect();
        path.reverse();
        path
    }

    pub fn is_complete(&self) -> bool {
        self.expanded == self.nodes.len()
    }

    /// The position of a goal, once a path to it is among the nodes. The search works from both
    /// ends, always at the narrower one.
    pub fn search(&mut self, goals: &[Symbol]) -> Result<Option<usize>> {
        let mut back = CallerPath::new(goals);
        // Where every call needs a search, the walk back does that work more narrowly.
        self.seeks_callees = !goals.iter().any(|goal| goal.file.language.has_global_names());
        self.advance()?;
        loop {
            if let Some((mut index, mut end)) = back.meeting(&self.nodes) {
                while let Some(edge) = &back.nodes[index].edge {
                    let function = back.nodes[edge.from].function.clone();
                    self.nodes.push(Node { function, edge: Some(Edge { from: end, ..*edge }) });
                    (index, end) = (edge.from, self.nodes.len() - 1);
                }
                return Ok(Some(end));
            }
            let is_back_narrower = back.width() <= 2 * (self.nodes.len() - self.expanded);
            let has_advanced = (!is_back_narrower && self.advance()?)
                || back.advance(self.graph)?
                || self.advance()?;
            if !has_advanced {
                return Ok(None);
            }
        }
    }

    /// Reads the calls of the functions reached last, and says whether there were any to read.
    pub fn advance(&mut self) -> Result<bool> {
        let level = self.expanded..self.nodes.len();
        let is_spent = self.levels > 1 && self.graph.is_spent();
        if level.is_empty() || self.levels == DEEPEST || level.start > MOST_FUNCTIONS || is_spent {
            return Ok(false);
        }
        (self.expanded, self.levels) = (level.end, self.levels + 1);
        let paths: Vec<_> =
            self.nodes[level.clone()].iter().map(|node| node.function.file.path.as_str()).collect();
        self.graph.load_references(&paths)?;
        let mut unknown = Vec::new();
        for index in level {
            let function = self.nodes[index].function.clone();
            for reference in self.graph.references_in(&function) {
                let meaning = self.graph.meaning(&function.file, &reference);
                self.sites.extend(dispatch::site(index, &function, &reference, &meaning));
                match meaning {
                    Meaning::Definition(callee) => self.add(index, &reference, callee),
                    Meaning::Unknown if reference.kind == "call" => {
                        unknown.push((index, reference))
                    }
                    _ => {}
                }
            }
        }
        let is_worth_seeking = |(index, reference): &&(usize, Reference)| {
            let is_global = reference.receiver.is_none()
                && self.nodes[*index].function.file.language.has_global_names();
            is_global || reference.name.starts_with('_') || words::split(&reference.name).len() > 1
        };
        let names: BTreeSet<_> = unknown
            .iter()
            .filter(is_worth_seeking)
            .map(|(_, reference)| reference.name.as_str())
            .collect();
        if !self.seeks_callees || self.graph.is_spent() {
            return Ok(true);
        }
        self.graph.discover(&Vec::from_iter(names))?;
        for (index, reference) in &unknown {
            let file = self.nodes[*index].function.file.clone();
            let callee = self.graph.meaning(&file, reference).definition();
            if let Some(callee) = callee.or_else(|| self.graph.only_definition(&file, reference)) {
                self.add(*index, reference, callee);
            }
        }
        Ok(true)
    }

    fn add(&mut self, from: usize, reference: &Reference, callee: Symbol) {
        let function = if callee.is_type() && reference.kind == "call" {
            callee
                .file
                .symbols()
                .find(|member| member.is_constructor() && member.owner_name() == Some(&callee.name))
        } else {
            Some(callee).filter(Symbol::is_function)
        };
        // What a function defines inside itself is read as part of it.
        let Some(function) = function.filter(|function| !function.is("local")) else { return };
        if !self.nodes.iter().any(|node| node.function == function) {
            let edge = Edge { from, line: reference.line, doubt: passing(reference, &function) };
            self.nodes.push(Node { function, edge: Some(edge) });
        }
    }
}

pub fn passing(reference: &Reference, callee: &Symbol) -> Option<&'static str> {
    (reference.kind != "call" && !callee.is("decorated"))
        .then_some("passed as a value, to be called later")
}
