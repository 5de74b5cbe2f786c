//! Lays out the callers, the tests, and where the analysis stopped.

use std::collections::BTreeSet;

use sleuth_code_graph::{Graph, Symbol};
use sleuth_graph_report::{Unparsed, layout};
use sleuth_sdk::{Report, Status};
use sleuth_text::prose::{self, count};

use crate::Arguments;
use crate::reach::{Reach, Reached};

const MOST_RESULTS: usize = 1000;

pub fn report(
    graph: &Graph,
    subject: &str,
    arguments: &Arguments,
    seeds: &[Symbol],
    reach: &Reach,
    unparsed: &Unparsed,
) -> Report {
    let sure = |list: &[Reached]| list.iter().filter(|reached| reached.is_sure).count();
    let (tests, callers) = (sure(&reach.tests), sure(&reach.callers));
    let direct = |list: &[Reached]| {
        list.iter().filter(|reached| reached.is_sure && reached.level == 1).count()
    };
    let files: BTreeSet<_> = reach
        .callers
        .iter()
        .filter(|caller| caller.is_sure)
        .map(|caller| &caller.found.file.path)
        .collect();
    let maybe = |list: &[Reached]| match list.len() - sure(list) {
        0 => String::new(),
        unsure => format!(", and possibly {unsure} more"),
    };
    let within = format!("within {} of callers", count(reach.levels, "level"));
    let at_least = if reach.unparsed_files > 0 { "at least " } else { "" };
    let headline = match (arguments.tests, tests, callers) {
        (true, 0, _) if reach.tests.is_empty() => {
            format!("No test was found to reach {subject} {within}.")
        }
        (true, 0, _) => {
            format!("No test surely reaches {subject} {within}, but {} may.", reach.tests.len())
        }
        (true, ..) => format!(
            "{subject} is reached by {at_least}{}, {} of them directly{}.",
            count(tests, "test"),
            direct(&reach.tests),
            maybe(&reach.tests)
        ),
        (false, 0, 0) if reach.tests.is_empty() && reach.callers.is_empty() => {
            let code = if unparsed.uses.is_empty() { "code here" } else { "parsed code" };
            format!("No {code} was found to use {subject}.")
        }
        (false, ..) if reach.callers.is_empty() => format!(
            "Only tests were found to use {subject}: {tests} surely{}.",
            maybe(&reach.tests)
        ),
        (false, 0, 0) => format!(
            "Nothing surely uses {subject}, but {} and {} may.",
            count(reach.callers.len(), "caller"),
            count(reach.tests.len(), "test")
        ),
        (false, ..) => format!(
            "A change to {subject} reaches {at_least}{} in {} ({} directly){}, and {}{}.",
            count(callers, "caller"),
            count(files.len(), "file"),
            direct(&reach.callers),
            maybe(&reach.callers),
            count(tests, "test"),
            maybe(&reach.tests),
        ),
    };
    let headline = match unparsed.uses.len() {
        0 => headline,
        _ => format!("{headline} Its name is also on {}.", unparsed.tally()),
    };
    let (first, second, sections) = if arguments.tests {
        let nearest = if reach.tests.is_empty() { 5 } else { 0 };
        (
            &reach.tests,
            &reach.callers,
            [section("Tests", &reach.tests, 12), section("Callers", &reach.callers, nearest)],
        )
    } else {
        (
            &reach.callers,
            &reach.tests,
            [section("Callers", &reach.callers, 9), section("Tests", &reach.tests, 5)],
        )
    };
    let text: Vec<_> = sections
        .into_iter()
        .flatten()
        .chain(unparsed.section(3))
        .chain([limits(graph, arguments, reach)])
        .collect();
    let cite = |reached: &Reached| {
        reached
            .found
            .citation()
            .data("resolved", reached.is_sure)
            .data("depth", reached.level)
            .data("test", reached.found.is_in_tests())
    };
    let results = first.iter().take(MOST_RESULTS).chain(second.iter().take(MOST_RESULTS)).map(cite);
    Report::new(format!(
        "{} and {}",
        count(reach.callers.len(), "caller"),
        count(reach.tests.len(), "test")
    ))
    .status(Status::Answered)
    .headline(headline)
    .text(text.join("\n\n"))
    .confidence(if first.first().is_some_and(|reached| reached.is_sure) { 0.9 } else { 0.5 })
    .results(
        results
            .chain(unparsed.citations().take(MOST_RESULTS))
            .chain(seeds.iter().map(Symbol::citation)),
    )
}

/// For a definition in a language that is not parsed.
pub fn by_text(subject: &str, arguments: &Arguments, unparsed: &Unparsed) -> Report {
    let among = if arguments.tests { " in tests" } else { "" };
    let found = match unparsed.uses.len() {
        0 => format!("No other line{among} of such code has its name"),
        _ => format!("Its name is on {}{among}", unparsed.tally()),
    };
    Report::new(count(unparsed.uses.len(), "line"))
        .status(Status::Answered)
        .headline(format!(
            "{subject} is in a language that is not parsed, so no calls were followed. {found}."
        ))
        .text(layout::text_only(&unparsed.uses, 9).join("\n"))
        .confidence(0.5)
        .results(unparsed.citations().take(MOST_RESULTS))
}

fn section(title: &str, list: &[Reached], shown: usize) -> Option<String> {
    let row = |reached: &Reached| {
        let found = &reached.found;
        let route = match &found.target {
            Some(target) if reached.level > 1 => {
                format!("level {}, through {}", reached.level, target.label())
            }
            _ => "directly".to_owned(),
        };
        let doubt = match (reached.is_sure, found.basis.is_resolved()) {
            (true, _) => String::new(),
            (false, true) => ", if dispatched to it".to_owned(),
            (false, false) => format!(", {}", found.basis.describe()),
        };
        let label = prose::shortened(&layout::enclosing_label(found), 70);
        format!("  {}:{}  {label}  ({route}{doubt})", found.file.path, found.reference.line)
    };
    let rest =
        layout::remainder(list.iter().skip(shown).map(|reached| reached.found.file.path.as_str()));
    let rows: Vec<_> =
        list.iter().take(shown).map(row).chain(rest.map(|rest| format!("  {rest}"))).collect();
    (shown > 0 && !list.is_empty()).then(|| format!("{title}:\n{}", rows.join("\n")))
}

fn limits(graph: &Graph, arguments: &Arguments, reach: &Reach) -> String {
    let some = |symbols: &[Symbol]| {
        let named = symbols.iter().take(2).map(|symbol| format!("`{}`", symbol.label()));
        prose::list(
            named.chain((symbols.len() > 2).then(|| format!("{} more", symbols.len() - 2))),
            "and",
        )
    };
    let mut lines = Vec::new();
    if !reach.unfollowed.is_empty() {
        lines.push(format!(
            "Stopped after {}, before the callers of {}.",
            count(reach.levels, "level"),
            some(&reach.unfollowed)
        ));
    }
    if !reach.dispatched.is_empty() {
        lines.push(format!(
            "Stopped at {}, which may be called at run time without being named.",
            some(&reach.dispatched)
        ));
    }
    if reach.by_name_only > 0 {
        lines.push(format!(
            "Not followed: {} matching by name only.",
            count(reach.by_name_only, "use")
        ));
    }
    if reach.unparsed_files > 0 {
        lines.push(layout::unparsed(
            graph,
            reach.unparsed_files,
            "impact",
            "name",
            &arguments.name,
        ));
    }
    if lines.is_empty() {
        lines.push("Every parsed caller that names it was followed. Calls by reflection or from outside are not seen.".to_owned());
    }
    lines.join("\n")
}
