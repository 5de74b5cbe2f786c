//! Import cycles: between files where loading order matters, and between folders elsewhere.

use std::collections::BTreeMap;

use sleuth_code_graph::Rules;
use sleuth_heuristics::paths;
use sleuth_sdk::{Citation, Result};

use crate::erased;
use crate::finding::{Finding, Risk};
use crate::rings::{shortest_ring, tangles};
use crate::survey::Survey;

const STEPS_SHOWN: usize = 5;

/// For each module, the modules that it imports, each with the file and line of one import.
type Imports<'a> = BTreeMap<&'a str, BTreeMap<&'a str, (&'a str, u32)>>;

/// Adds to `support` the imports that the evidence cites.
pub fn findings(survey: &Survey, support: &mut Vec<Citation>) -> Result<Vec<Finding>> {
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
            if !paths::is_within(from, to) && !paths::is_within(to, from) {
                imports.entry(from).or_default().entry(to).or_insert((&file.path, edge.line));
            }
        }
    }
    let names: Vec<_> = imports.keys().copied().collect();
    let edges_of = |imports: &Imports<'_>| -> Vec<Vec<_>> {
        let position = |to: &&str| names.binary_search(to).ok();
        imports.values().map(|targets| targets.keys().filter_map(position).collect()).collect()
    };
    // Telling which imports are erased takes another parse, so only files in a cycle get one.
    for member in tangles(&edges_of(&imports)).into_iter().flatten() {
        let Some(position) = survey.position(names[member]) else { continue };
        let erased = erased::imports_of(survey, &survey.files[position])?;
        imports.entry(names[member]).or_default().retain(|to, _| !erased.contains(to));
    }
    let edges = edges_of(&imports);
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
    Ok(tangles.iter().map(finding).collect())
}

/// Whether importing the file runs or pastes it, so that a cycle can see it half loaded.
fn loads_in_order(path: &str) -> bool {
    Rules::of(path).is_some_and(|rules| rules.has("runs-on-import"))
}
