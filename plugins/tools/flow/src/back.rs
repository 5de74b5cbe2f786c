//! Walks up from a path's goal through its callers. This end sees the calls that only a base type
//! or a name suggests, which the walk down cannot follow.

use sleuth_code_graph::{Basis, Graph, Symbol};
use sleuth_sdk::Result;

use crate::walk::{DEEPEST, Edge, Node, passing};

const WIDEST: usize = 24;
/// With more other definitions of a name than this, a match by name says nothing.
const MOST_RIVALS: usize = 1;
const BY_NAME: &str = "by name only: the receiver's type is not known";

pub struct CallerPath {
    /// Here an edge leads to the callee.
    pub nodes: Vec<Node>,
    expanded: usize,
    levels: usize,
}

impl CallerPath {
    pub fn new(goals: &[Symbol]) -> Self {
        let nodes = goals.iter().map(|goal| Node { function: goal.clone(), edge: None }).collect();
        Self { nodes, expanded: 0, levels: 0 }
    }

    /// The positions, here and in `ahead`, of the surest function that both walks have reached.
    pub fn meeting(&self, ahead: &[Node]) -> Option<(usize, usize)> {
        let meetings = self.nodes.iter().enumerate().filter_map(|(index, node)| {
            let meets = |other: &Node| {
                other.function.is_same_as(&node.function)
                    && (node.edge.is_some() || other.edge.is_some())
            };
            Some((index, ahead.iter().position(meets)?))
        });
        meetings.min_by_key(|&(index, _)| {
            self.edges_from(index).filter(|edge| edge.doubt.is_some()).count()
        })
    }

    pub fn width(&self) -> usize {
        self.frontier().len()
    }

    /// Finds the callers of the functions reached last, and says whether there were any to ask about.
    pub fn advance(&mut self, graph: &Graph) -> Result<bool> {
        let level = self.frontier();
        if level.is_empty() || self.levels == DEEPEST || graph.is_spent() {
            return Ok(false);
        }
        (self.expanded, self.levels) = (self.nodes.len(), self.levels + 1);
        let rivals = |name: &str| {
            graph
                .known(name)
                .iter()
                .filter(|other| !level.contains(other) && !other.is_in_tests())
                .count()
        };
        for found in graph.uses_outside_tests(&level)?.found {
            let is_callee = |node: &Node| Some(&node.function) == found.target.as_ref();
            let (Some(caller), Some(from)) =
                (found.enclosing(), self.nodes.iter().position(is_callee))
            else {
                continue;
            };
            let doubt = match found.basis {
                Basis::NameOnly
                    if found.reference.kind != "call"
                        || rivals(&found.reference.name) > MOST_RIVALS =>
                {
                    continue;
                }
                Basis::NameOnly => Some(BY_NAME),
                Basis::Dispatch => Some("if the receiver is of this type at run time"),
                _ => passing(&found.reference, &self.nodes[from].function),
            };
            if !found.is_in_tests() && !self.nodes.iter().any(|node| node.function == caller) {
                self.nodes.push(Node {
                    function: caller,
                    edge: Some(Edge { from, line: found.reference.line, doubt }),
                });
            }
        }
        Ok(true)
    }

    /// A guess from a name counts where it meets the other walk, but a chain of them is noise.
    fn frontier(&self) -> Vec<Symbol> {
        let is_firm = |node: &&Node| {
            node.edge.as_ref().is_none_or(|edge| {
                edge.doubt != Some(BY_NAME) && !node.function.name.ends_with("__")
            })
        };
        self.nodes[self.expanded..]
            .iter()
            .filter(is_firm)
            .take(WIDEST)
            .map(|node| node.function.clone())
            .collect()
    }

    fn edges_from(&self, index: usize) -> impl Iterator<Item = &Edge> {
        std::iter::successors(self.nodes[index].edge.as_ref(), |edge| {
            self.nodes[edge.from].edge.as_ref()
        })
    }
}
