//! What a change could break, worst first.

use std::collections::BTreeSet;

use sleuth_code_graph::Graph;
use sleuth_paths as paths;
use sleuth_sdk::{Citation, Report, Result};
use sleuth_text::prose::{self, count};

use super::{MOST_RESULTS, capitalised, report, section, stale_section};
use crate::edits::Kind;
use crate::reach::{Link, Reach, Routes, Seed};
use crate::{Change, stale};

/// About as many levels of callers.
const ROUNDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Risk {
    /// It calls a function whose signature changed, and was not edited.
    NewSignature,
    Direct,
    Indirect,
    Possible,
}

pub fn impact(change: &Change) -> Result<Report> {
    let graph = Graph::open(false)?;
    graph.multiply_budget(2);
    let stale = stale::find(&graph, change)?;
    let reach = Reach::follow(&graph, change, &[], ROUNDS)?;
    // Nothing depended on what is new, unless it overrides something.
    let can_break = |seed: &&Seed| {
        let Some(edit) = seed.edit.map(|at| &change.edits[at]) else { return true };
        let is_dispatched = reach.nodes[seed.node].users.iter().any(|it| it.link == Link::Dispatch);
        match edit.kind {
            Kind::Added => is_dispatched,
            Kind::Deleted => false,
            _ => true,
        }
    };
    let routes = Routes::to(&reach, reach.seeds.iter().filter(can_break), true);
    let (mut users, mut tests) = (Vec::new(), BTreeSet::new());
    for (at, route) in routes.reached().filter(|&(at, _)| !reach.is_seed(at)) {
        let (node, Some((next, link, _))) = (&reach.nodes[at].node, route.next) else { continue };
        let is_listed =
            stale.iter().any(|it| it.file.path == node.path() && it.line == routes.line(at));
        if node.is_test() {
            tests.insert(node.path());
        } else if !node.is_in_tests() && !is_listed && !matches!(link, Link::Part | Link::Owner) {
            let risk = match route.depth {
                _ if !route.is_sure => Risk::Possible,
                1 if has_new_signature(change, &reach, next) => Risk::NewSignature,
                1 => Risk::Direct,
                _ => Risk::Indirect,
            };
            users.push((risk, at, route));
        }
    }
    // Of equals, the one with more users of its own does more harm.
    let harm = |at: usize| std::cmp::Reverse(reach.nodes[at].users.len());
    users.sort_by_key(|&(risk, at, route)| {
        (risk, route.depth, harm(at), reach.nodes[at].node.path())
    });

    let rows = |wanted: Risk| {
        let users = users.iter().filter(move |&&(risk, ..)| risk == wanted);
        users.map(|&(_, at, _)| {
            format!("{}:{}  {}", reach.nodes[at].node.path(), routes.line(at), routes.chain(at))
        })
    };
    let broken = stale.iter().filter(|it| it.is_sure).count();
    let sure: Vec<_> = users.iter().filter(|(risk, ..)| *risk != Risk::Possible).collect();
    let files: BTreeSet<_> = sure.iter().map(|&&(_, at, _)| reach.nodes[at].node.path()).collect();
    let possible = users.len() - sure.len() + stale.len() - broken;
    let at_least = if reach.is_cut() { "at least " } else { "" };
    let mut parts = Vec::new();
    if broken > 0 {
        parts.push(format!("breaks {}", count(broken, "use")));
    }
    if !sure.is_empty() {
        parts.push(format!(
            "reaches {at_least}{} in {}",
            count(sure.len(), "caller"),
            count(files.len(), "file")
        ));
    }
    if possible > 0 {
        parts.push(format!(
            "may affect {}",
            count(possible, if parts.is_empty() { "place" } else { "more place" })
        ));
    }
    let subject = &change.subject.description;
    let headline = match parts.is_empty() {
        true if tests.is_empty() => format!("No other code was found to depend on {subject}."),
        true => format!("Only tests were found to depend on {subject}."),
        false => format!("{} {}.", capitalised(subject), prose::list(parts, "and")),
    };
    let paragraphs = [
        stale_section("Broken", &stale, true, 12),
        stale_section("Possibly broken", &stale, false, 5),
        section("Calls that were written for an old signature", rows(Risk::NewSignature), 8),
        section("Direct users", rows(Risk::Direct), 10),
        section("Indirect users", rows(Risk::Indirect), 6),
        section("Possible users (⇢ is a link that is not certain)", rows(Risk::Possible), 4),
        Some(limits(change, &reach, tests.len())),
    ];
    let cite = |&(risk, at, route): &(Risk, usize, crate::reach::Route)| {
        let node = &reach.nodes[at].node;
        let mut citation = Citation::line(node.path(), routes.line(at)).note(routes.chain(at));
        citation.symbol = node.symbol().map(|it| it.qualified_name());
        citation.data("resolved", risk != Risk::Possible).data("depth", route.depth)
    };
    let results = stale.iter().take(MOST_RESULTS).map(|it| it.citation());
    let summary = format!("{} and {}", count(broken, "broken use"), count(users.len(), "user"));
    Ok(report(summary, headline, paragraphs)
        .confidence(if broken + sure.len() > 0 { 0.9 } else { 0.6 })
        .results(results.chain(users.iter().take(MOST_RESULTS).map(cite))))
}

fn has_new_signature(change: &Change, reach: &Reach, node: usize) -> bool {
    let edits = reach.seeds.iter().filter(|seed| seed.node == node).filter_map(|seed| seed.edit);
    edits.map(|at| &change.edits[at]).any(|edit| {
        let [old, new] =
            [edit.before(&change.files), edit.after(&change.files)].map(|it| it?.signature());
        old.zip(new).is_some_and(|(old, new)| new.differs_from(&old) && !new.extends(&old))
    })
}

fn limits(change: &Change, reach: &Reach, test_files: usize) -> String {
    let mut lines = Vec::new();
    if test_files > 0 {
        lines.push(format!(
            "Tests in {} reach it. Ask \"which tests should I run\".",
            count(test_files, "file")
        ));
    }
    let is_unseen = |path: &&str| paths::is_manifest(path) || paths::language(path).is_some();
    let unparsed = change.files.iter().filter(|file| file.new.language.is_none());
    let unparsed: Vec<_> =
        unparsed.map(|file| file.path.as_str()).filter(is_unseen).take(5).collect();
    if !unparsed.is_empty() {
        lines.push(format!("What depends on {} is not known.", prose::list(unparsed, "and")));
    }
    lines.push(match reach.is_cut() {
        true => "Only the nearest callers were followed. Calls by reflection or from outside are not seen.",
        false => "Calls by reflection or from outside the repository are not seen.",
    }.to_owned());
    lines.join("\n")
}
