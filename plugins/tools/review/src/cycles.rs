//! Import cycles: between files where loading order matters, and between folders elsewhere.

use std::collections::{BTreeMap, VecDeque};

use sleuth_code_graph::Language;
use sleuth_heuristics::paths;
use sleuth_sdk::Citation;

use crate::finding::{Finding, Risk};
use crate::survey::Survey;

const STEPS_SHOWN: usize = 5;

/// For each module, the modules that it imports, each with the file and line of one import.
type Imports<'a> = BTreeMap<&'a str, BTreeMap<&'a str, (&'a str, u32)>>;

/// Adds to `support` the imports that the evidence cites.
pub fn findings(survey: &Survey, support: &mut Vec<Citation>) -> Vec<Finding> {
    let mut imports = Imports::new();
    for (position, file) in survey.subjects() {
        for edge in survey.imports[position]
            .iter()
            .filter(|edge| edge.is_eager && survey.is_subject(edge.to))
        {
            let target = &survey.files[edge.to].path;
            let (from, to) = if loads_in_order(&file.path) {
                (&*file.path, &**target)
            } else {
                (paths::folder(&file.path), paths::folder(target))
            };
            // A module and its own parts refer to each other as a matter of course.
            let is_nested = |outer: &str, inner: &str| {
                outer.is_empty()
                    || inner
                        .strip_prefix(outer)
                        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            };
            if !is_nested(from, to) && !is_nested(to, from) {
                imports.entry(from).or_default().entry(to).or_insert((&file.path, edge.line));
            }
        }
    }
    let names: Vec<_> = imports.keys().copied().collect();
    let edges: Vec<Vec<_>> = imports
        .values()
        .map(|targets| targets.keys().filter_map(|to| names.binary_search(to).ok()).collect())
        .collect();
    let mut tangles = tangles(&edges);
    tangles.sort_by_key(|members| std::cmp::Reverse(members.len()));

    let finding = |members: &Vec<usize>| {
        let ring = members
            .iter()
            .take(50)
            .map(|&start| shortest_ring(&edges, start))
            .min_by_key(Vec::len)
            .unwrap_or_default();
        let steps = ring
            .iter()
            .zip(ring.iter().cycle().skip(1))
            .map(|(&from, &to)| (imports[names[from]][names[to]], names[to]));
        let steps: Vec<_> = steps.take(STEPS_SHOWN).collect();
        support.extend(steps.iter().map(|&((path, line), _)| Citation::line(path, line)));
        let mut evidence: Vec<_> =
            steps.iter().map(|((path, line), to)| format!("{path}:{line}  imports {to}")).collect();
        if members.len() > steps.len() {
            evidence.push(format!(
                "That is the shortest way round, and all {} can reach one another.",
                members.len()
            ));
        }
        let ((path, line), _) = steps[0];
        let is_of_files = loads_in_order(path);
        Finding {
            rule: "import-cycle",
            title: format!(
                "Import cycle among {} {}",
                members.len(),
                if is_of_files { "files" } else { "folders" }
            ),
            risk: if is_of_files {
                Risk::graded(members.len(), 2, 10)
            } else {
                Risk::graded(members.len(), 5, usize::MAX)
            },
            place: Citation::line(path, line)
                .data("members", members.iter().map(|&member| names[member]).collect::<Vec<_>>()),
            evidence,
            next_step: "move what both sides need into a module that imports neither".to_owned(),
        }
    };
    tangles.iter().map(finding).collect()
}

/// Whether importing the file runs or pastes it, so that a cycle can see it half loaded.
fn loads_in_order(path: &str) -> bool {
    matches!(
        Language::of(path),
        Some(Language::Python | Language::JavaScript | Language::Ruby | Language::C)
    )
}

/// The strongly connected components that have several nodes, by Kosaraju's two passes.
pub fn tangles(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; edges.len()]);
    let mut stack: Vec<_> = (0..edges.len()).map(|node| (node, false)).collect();
    while let Some((node, is_finished)) = stack.pop() {
        if is_finished {
            finished.push(node);
        } else if !std::mem::replace(&mut is_seen[node], true) {
            stack.push((node, true));
            stack.extend(edges[node].iter().map(|&next| (next, false)));
        }
    }
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|&to| reversed[to].push(from));
    }
    let (mut tangles, mut is_placed) = (Vec::new(), vec![false; edges.len()]);
    for start in finished.into_iter().rev() {
        let (mut members, mut pending) = (Vec::new(), vec![start]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_placed[node], true) {
                members.push(node);
                pending.extend(&reversed[node]);
            }
        }
        members.sort_unstable();
        tangles.extend((members.len() > 1).then_some(members));
    }
    tangles
}

fn shortest_ring(edges: &[Vec<usize>], start: usize) -> Vec<usize> {
    let (mut came_from, mut queue) = (BTreeMap::new(), VecDeque::from([start]));
    while let Some(node) = queue.pop_front() {
        for &next in &edges[node] {
            if next == start {
                let mut ring: Vec<_> =
                    std::iter::successors(Some(node), |node| came_from.get(node).copied())
                        .collect();
                ring.reverse();
                return ring;
            }
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                node
            });
        }
    }
    Vec::new()
}
