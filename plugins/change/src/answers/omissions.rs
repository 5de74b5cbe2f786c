//! What a change may have left out: stale uses, files that usually go with it, and tests.

use std::collections::BTreeSet;

use sleuth_code_graph::{Graph, Symbol};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Report, Result, files, git};
use sleuth_text::prose::{self, count};

use super::tests::{BUDGET_FACTOR, ROUNDS};
use super::{MOST_RESULTS, report, section, stale_section};
use crate::co_change::{self, Companion};
use crate::reach::{Link, Reach, Routes};
use crate::subject::INDEX;
use crate::{Change, stale};

const FEWEST_COMMITS: usize = 3;
const LEAST_SHARE: f32 = 0.65;

pub fn omissions(change: &Change) -> Result<Report> {
    let graph = Graph::open(false)?;
    graph.multiply_budget(BUDGET_FACTOR);
    let mut stale = stale::find(&graph, change)?;
    stale.retain(|it| it.is_sure);
    let reach = Reach::follow(&graph, change, &[], ROUNDS)?;
    let (untested, undecided) = untested(&reach);
    let companions = usual_companions(change);
    let left_out = left_out(change)?;

    let tallies = [
        (stale.len(), format!("{} of old names or signatures", count(stale.len(), "use"))),
        (companions.len(), format!("{} that history ties to it", count(companions.len(), "file"))),
        (left_out.len(), format!("{} not added to git", count(left_out.len(), "file"))),
        (
            untested.len(),
            format!("{} that no test reaches", count(untested.len(), "changed function")),
        ),
    ];
    let parts: Vec<_> =
        tallies.into_iter().filter(|(number, _)| *number > 0).map(|(_, it)| it).collect();
    let subject = &change.subject.description;
    let headline = match parts.is_empty() {
        true => format!("Nothing was found missing from {subject}."),
        false => format!("Worth a look in {subject}: {}.", prose::list(&parts, "and")),
    };
    let checked =
        "Looked for stale uses, files that usually change with these, and code without tests.";
    let paragraphs = [
        stale_section("Not updated", &stale, true, 8),
        section(
            "Usually changed too",
            companions.iter().map(|it| format!("{}  {}", it.path, it.describe())),
            8,
        ),
        section("Not added to git", left_out.iter().cloned(), 8),
        section(
            "No test reaches",
            untested.iter().map(|it| format!("{}  {}", it.place(), it.label())),
            12,
        ),
        parts.is_empty().then(|| checked.to_owned()),
        (undecided > 0).then(|| {
            format!(
                "Too many callers to tell whether a test reaches {}.",
                count(undecided, "other function")
            )
        }),
    ];
    let companion =
        |it: &Companion| Citation::file(&it.path).note(it.describe()).data("omission", "companion");
    let results =
        (stale.iter().map(|it| it.citation().data("omission", "stale")).take(MOST_RESULTS))
            .chain(companions.iter().map(companion))
            .chain(left_out.iter().map(|path| Citation::file(path).data("omission", "not-added")))
            .chain(untested.iter().map(|it| it.citation().quote(1).data("omission", "untested")));
    Ok(report(count(parts.len(), "kind") + " of omission", headline, paragraphs)
        .confidence(0.8)
        .results(results))
}

/// Second comes the number of functions for which the walk ended too soon to say.
fn untested(reach: &Reach) -> (Vec<&Symbol>, usize) {
    let (mut untested, mut undecided) = (Vec::new(), 0);
    for seed in &reach.seeds {
        let is_code = |it: &&Symbol| {
            it.is_function()
                && it.file.role == Role::Source
                && !it.is_in_tests()
                && !it.is("declaration")
        };
        let Some(symbol) = reach.nodes[seed.node].node.symbol().filter(is_code) else { continue };
        let routes = Routes::to(reach, [seed], true);
        // To import a module is not to test its functions.
        let is_run =
            |at: usize| routes.steps(at).iter().all(|(link, _)| *link != Some(Link::Import));
        let is_registered = symbol.is("decorated");
        if routes
            .reached()
            .any(|(at, _)| reach.nodes[at].node.is_test() && (is_registered || is_run(at)))
        {
            continue;
        }
        if reach.unparsed > 0 || routes.reached().any(|(at, _)| !reach.nodes[at].is_followed) {
            undecided += 1;
        } else if !untested.contains(&symbol) {
            untested.push(symbol);
        }
    }
    (untested, undecided)
}

fn usual_companions(change: &Change) -> Vec<Companion> {
    let mut found = co_change::companions(change);
    found.retain(|it| it.together >= FEWEST_COMMITS && it.share() >= LEAST_SHARE);
    // A test changes because its subject does, and not the other way round.
    found.retain(|it| paths::role(&it.with) != Role::Test || paths::role(&it.path) != Role::Source);
    found.sort_by(|a, b| b.share().total_cmp(&a.share()).then(b.together.cmp(&a.together)));
    let mut seen = BTreeSet::new();
    found.retain(|it| seen.insert(it.path.clone()) && exists(&it.path));
    found
}

fn exists(path: &str) -> bool {
    files::paths(&Scope::paths([path]), &[], 1).is_ok_and(|listing| listing.paths == [path])
}

/// The new source files that a commit made now would lack.
fn left_out(change: &Change) -> Result<Vec<String>> {
    let is_code = |path: &String| matches!(paths::role(path), Role::Source | Role::Test);
    if change.subject.new == INDEX {
        let pending = git::status(MOST_RESULTS as u32)?.paths.into_iter();
        let untracked = pending.filter(|it| it.unstaged.as_deref() == Some("untracked"));
        return Ok(untracked.map(|it| it.path).filter(|it| is_code(it) && exists(it)).collect());
    }
    let untracked = change.files.iter().filter(|file| file.kind == "untracked");
    Ok(untracked.map(|file| file.path.clone()).filter(is_code).collect())
}
