//! The modules and their imports as a Mermaid flowchart, with cycles marked.

use std::collections::BTreeSet;

use sleuth_code_graph::Language;
use sleuth_sdk::Citation;

use crate::graph::strong_components;
use crate::survey::Survey;

/// Files are merged into their folders until there are no more boxes than this.
const MOST_NODES: usize = 40;
const DEEPEST: usize = 16;

pub struct Diagram<'a> {
    nodes: Vec<&'a str>,
    edges: Vec<Vec<usize>>,
}

impl<'a> Diagram<'a> {
    pub fn of(survey: &'a Survey) -> Self {
        let module = |position: usize, depth: usize| {
            let file = &survey.files[position];
            // A Go package is a folder, whatever its files.
            let path = match file.language {
                Language::Go => file.path.rsplit_once('/').map_or(".", |(folder, _)| folder),
                _ => &file.path,
            };
            path.match_indices('/').nth(depth).map_or(path, |(end, _)| &path[..end])
        };
        let nodes_at = |depth| {
            survey.subjects().map(|(position, _)| module(position, depth)).collect::<BTreeSet<_>>()
        };
        let fitting = (0..DEEPEST)
            .take_while(|&depth| nodes_at(depth).len() <= MOST_NODES)
            .last()
            .unwrap_or(0);
        // One box says nothing, so a crowded picture is better.
        let depth = (fitting..DEEPEST).find(|&depth| nodes_at(depth).len() > 3).unwrap_or(fitting);
        let nodes = Vec::from_iter(nodes_at(depth));
        let node = |position| nodes.binary_search(&module(position, depth)).ok();
        let mut edges = vec![BTreeSet::new(); nodes.len()];
        for (position, from) in
            survey.subjects().filter_map(|(position, _)| Some((position, node(position)?)))
        {
            let imports = survey.imports[position]
                .iter()
                .filter(|edge| edge.is_eager && survey.is_subject(edge.to));
            edges[from].extend(imports.filter_map(|edge| node(edge.to)).filter(|&to| to != from));
        }
        Self { edges: edges.into_iter().map(Vec::from_iter).collect(), nodes }
    }

    pub fn citation(&self) -> Citation {
        let components = strong_components(&self.edges);
        let component_of =
            |node: usize| components.iter().position(|members| members.contains(&node));
        let mut lines = vec![
            "flowchart LR".to_owned(),
            "  classDef cycle stroke:#d33,stroke-width:2px".to_owned(),
        ];
        for (node, name) in self.nodes.iter().enumerate() {
            let label: String =
                name.chars()
                    .map(|letter| {
                        if letter.is_control() || "\"<>#`".contains(letter) { '_' } else { letter }
                    })
                    .collect();
            lines.push(format!(
                "  m{node}[\"{label}\"]{}",
                if component_of(node).is_some() { ":::cycle" } else { "" }
            ));
        }
        let mut marked = Vec::new();
        let arrows = self
            .edges
            .iter()
            .enumerate()
            .flat_map(|(from, targets)| targets.iter().map(move |&to| (from, to)));
        for (index, (from, to)) in arrows.enumerate() {
            let is_in_a_cycle =
                component_of(from).is_some() && component_of(from) == component_of(to);
            lines.push(format!("  m{from} {} m{to}", if is_in_a_cycle { "==>" } else { "-->" }));
            marked.extend(is_in_a_cycle.then(|| index.to_string()));
        }
        if !marked.is_empty() {
            lines.push(format!("  linkStyle {} stroke:#d33", marked.join(",")));
        }
        Citation::new("diagram")
            .note("the modules and their imports")
            .data("mermaid", lines.join("\n"))
    }
}
