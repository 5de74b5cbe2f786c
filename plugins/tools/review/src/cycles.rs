//! Import cycles: between files where loading order matters, and between folders elsewhere.

use std::collections::BTreeMap;

use sleuth_code_graph::Rules;
use sleuth_paths as paths;
use sleuth_sdk::{Citation, Result};

use crate::finding::{Finding, Risk};
use crate::graph::{shortest_path, strong_components};
use crate::{Review, erased};

const RULE: &str = "import-cycle";
const STEPS_SHOWN: usize = 5;
/// How many members of a cycle are tried as the start of its shortest way round.
const STARTS_TRIED: usize = 50;

/// Where one module imports another.
#[derive(Clone, Copy)]
struct Import<'a> {
    path: &'a str,
    line: u32,
    /// The module did not import the other before the change under review.
    is_new: bool,
}

/// For each module, the modules that it imports.
struct Imports<'a>(BTreeMap<&'a str, BTreeMap<&'a str, Import<'a>>>);

/// Adds to `support` the imports that the evidence cites.
pub fn findings(review: &Review, support: &mut Vec<Citation>) -> Result<Vec<Finding>> {
    let survey = &review.survey;
    let mut imports = Imports::of(review);
    let names: Vec<_> = imports.0.keys().copied().collect();
    // Telling which imports are erased takes another parse, so only files in a cycle get one.
    for member in strong_components(&imports.edges(|_| true)).into_iter().flatten() {
        let Some(position) = survey.position(names[member]) else { continue };
        let erased = erased::imports_of(survey, &survey.files[position])?;
        imports.0.entry(names[member]).or_default().retain(|to, _| !erased.contains(to));
    }
    let edges = imports.edges(|_| true);
    let mut components = strong_components(&edges);
    components.sort_by_key(|members| std::cmp::Reverse(members.len()));
    let earlier = strong_components(&imports.edges(|import| !import.is_new));
    let were_joined = |from, to| earlier.iter().any(|it| it.contains(&from) && it.contains(&to));

    let mut findings = Vec::new();
    for members in &components {
        let cycle = if review.baseline.is_some() {
            let steps =
                members.iter().flat_map(|&from| edges[from].iter().map(move |&to| (from, to)));
            let closing = steps.filter(|&(from, to)| {
                imports.0[names[from]][names[to]].is_new
                    && members.contains(&to)
                    && !were_joined(from, to)
            });
            let through = |(from, to)| [vec![from], shortest_path(&edges, to, from)].concat();
            closing.take(STARTS_TRIED).map(through).min_by_key(Vec::len)
        } else {
            let through = |&start: &usize| shortest_path(&edges, start, start);
            members.iter().take(STARTS_TRIED).map(through).min_by_key(Vec::len)
        };
        let Some(cycle) = cycle else { continue };
        let steps = cycle.iter().zip(cycle.iter().cycle().skip(1)).take(STEPS_SHOWN);
        let steps: Vec<_> =
            steps.map(|(&from, &to)| (imports.0[names[from]][names[to]], names[to])).collect();
        support.extend(steps.iter().map(|(import, _)| Citation::line(import.path, import.line)));
        findings.push(finding(members.iter().map(|&member| names[member]).collect(), &steps));
    }
    Ok(findings)
}

impl<'a> Imports<'a> {
    fn of(review: &'a Review) -> Self {
        let (survey, mut imports) = (&review.survey, BTreeMap::<_, BTreeMap<_, Import<'_>>>::new());
        for (position, file) in survey.subjects() {
            let edges = survey.imports[position].iter();
            let is_of_files = loads_in_order(&file.path);
            for edge in edges.filter(|edge| edge.is_eager && survey.is_subject(edge.to)) {
                let (path, target) = (&*file.path, &*survey.files[edge.to].path);
                let (from, to) = if is_of_files {
                    (path, target)
                } else {
                    (paths::folder(path), paths::folder(target))
                };
                // A module and its own parts refer to each other as a matter of course.
                let is_nested = paths::is_within(from, to) || paths::is_within(to, from);
                if is_nested || review.is_silenced(RULE, path, edge.line, edge.line) {
                    continue;
                }
                let is_new = review
                    .baseline
                    .as_ref()
                    .is_some_and(|it| !it.loaded(&survey.modules, path, target));
                let import = Import { path, line: edge.line, is_new };
                imports.entry(from).or_default().entry(to).or_insert(import).is_new &= is_new;
            }
        }
        Self(imports)
    }

    /// For each module in order, the positions of those that it imports.
    fn edges(&self, counts: impl Fn(&Import<'_>) -> bool) -> Vec<Vec<usize>> {
        let names: Vec<_> = self.0.keys().collect();
        let positions = |targets: &BTreeMap<&'a str, Import<'_>>| {
            let counted = targets.iter().filter(|(_, import)| counts(import));
            counted.filter_map(|(to, _)| names.binary_search(&to).ok()).collect()
        };
        self.0.values().map(positions).collect()
    }
}

fn finding(members: Vec<&str>, steps: &[(Import<'_>, &str)]) -> Finding {
    let mut evidence: Vec<_> =
        steps.iter().map(|(it, to)| format!("{}:{}  imports {to}", it.path, it.line)).collect();
    if members.len() > steps.len() {
        evidence.push(format!(
            "That is the shortest way round, and all {} can reach one another.",
            members.len()
        ));
    }
    let Import { path, line, .. } = steps[0].0;
    // Between folders, a cycle is untidy but cannot fail.
    let (noun, risk) = if loads_in_order(path) {
        ("files", Risk::graded(members.len(), 2, 10))
    } else {
        ("folders", Risk::Low)
    };
    Finding {
        rule: RULE,
        title: format!("Import cycle among {} {noun}", members.len()),
        risk,
        place: Citation::line(path, line).data("members", members),
        evidence,
        next_step: "move what both sides need into a module that imports neither".to_owned(),
    }
}

/// Whether importing the file runs or pastes it, so that a cycle can see it half loaded.
fn loads_in_order(path: &str) -> bool {
    Rules::of(path).is_some_and(|rules| rules.has("runs-on-import"))
}
