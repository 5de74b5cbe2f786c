//! Lays out the uses that were found, resolved ones first.

use sleuth_code_graph::{Graph, Symbol, Use, Uses};
use sleuth_graph_report::{Unparsed, layout};
use sleuth_sdk::{Report, Status};
use sleuth_text::prose::{self, count};

const SHOWN: usize = 9;
const LEAST_SHOWN_BY_NAME: usize = 2;
const LEAST_SHOWN_BY_TEXT: usize = 3;
const DEFINITIONS_NAMED: usize = 3;
const MOST_RESULTS: usize = 8000;

pub fn report(
    graph: &Graph,
    name: &str,
    targets: &[Symbol],
    mut uses: Uses,
    unparsed: &Unparsed,
    wants_calls: bool,
) -> Report {
    let rank = |found: &Use| targets.iter().position(|it| found.target.as_ref() == Some(it));
    uses.found
        .sort_by_cached_key(|found| (!found.basis.is_resolved(), found.is_in_tests(), rank(found)));
    let wants_calls = wants_calls && uses.found.iter().any(Use::is_call);
    let (mut listed, others): (Vec<_>, Vec<_>) =
        uses.found.drain(..).partition(|found| !wants_calls || found.is_call());
    let by_name = listed.split_off(listed.partition_point(|found| found.basis.is_resolved()));
    let resolved = listed;

    let noun = if wants_calls { "call" } else { "use" };
    let tally = match (resolved.len(), by_name.len()) {
        (sure, 0) => count(sure, &format!("resolved {noun}")),
        (0, unsure) => format!("no resolved {noun}, and {unsure} by name only"),
        (sure, unsure) => {
            format!("{}, and {unsure} more by name only", count(sure, &format!("resolved {noun}")))
        }
    };
    let skipped = uses.unparsed.len() + uses.refused.len();
    let at_least = if skipped == 0 || resolved.is_empty() { "" } else { "at least " };
    let tally = if skipped > 0 && resolved.is_empty() {
        format!("{tally} in the files that were parsed; its name is in {} more", skipped)
    } else {
        tally
    };
    let tally = match (resolved.len() + by_name.len(), unparsed.uses.len()) {
        (_, 0) => tally,
        (0, _) => format!("its name on {}", unparsed.tally()),
        _ => format!("{tally}; its name is also on {}", unparsed.tally()),
    };
    let headline = match targets {
        [] if let Some(label) = unparsed.label(name) => format!("{label} has {at_least}{tally}."),
        [] => format!("`{name}` is not defined here, and has {at_least}{tally}."),
        [target] => format!("`{}` ({}) has {at_least}{tally}.", target.label(), target.place()),
        [main, ..] if let Some(own) = count_if_most(main, &resolved) => format!(
            "`{}` ({}) has {at_least}{}. With its {}, that is {tally}.",
            main.label(),
            main.place(),
            count(own, &format!("resolved {noun}")),
            count(targets.len() - 1, "namesake")
        ),
        _ => format!("The {} definitions of `{name}` have {at_least}{tally}.", targets.len()),
    };

    let shown_by_text = unparsed
        .uses
        .len()
        .min(SHOWN - (resolved.len() + by_name.len()).min(SHOWN - LEAST_SHOWN_BY_TEXT));
    let room = SHOWN - shown_by_text;
    let shown_resolved = resolved.len().min(room - by_name.len().min(LEAST_SHOWN_BY_NAME));
    let mut sections = vec![section(&resolved, shown_resolved, targets.len() > 1)];
    if !by_name.is_empty() {
        let rows = section(&by_name, room - shown_resolved, false);
        sections.push(format!("These may mean something else of the same name:\n{rows}"));
    }
    sections.extend(unparsed.section(shown_by_text));
    sections.push(notes(graph, name, targets, &others, &uses).join("\n"));
    if resolved.len() + by_name.len() > MOST_RESULTS {
        sections.push(format!("The results hold the first {MOST_RESULTS} of them."));
    }
    sections.retain(|section| !section.is_empty());

    let found = resolved.iter().chain(&by_name).chain(&others).take(MOST_RESULTS);
    let definitions = targets.iter().map(Symbol::citation);
    Report::new(&tally)
        .status(Status::Answered)
        .headline(headline)
        .text(sections.join("\n\n"))
        .confidence(if resolved.is_empty() { 0.45 } else { 0.95 })
        .results(
            found
                .map(Use::citation)
                .chain(unparsed.citations().take(MOST_RESULTS))
                .chain(definitions),
        )
}

/// How many of the uses a definition has, if that is nearly all of a good many.
fn count_if_most(target: &Symbol, uses: &[Use]) -> Option<usize> {
    let own = uses.iter().filter(|found| found.target.as_ref() == Some(target)).count();
    (own > SHOWN && 10 * own >= 8 * uses.len()).then_some(own)
}

fn section(uses: &[Use], shown: usize, names_target: bool) -> String {
    let row = |found: &Use| {
        let target = if names_target { found.target.as_ref() } else { None };
        format!(
            "{}  {}{}  ({})\n{}",
            found.file.place(found.reference.line),
            layout::enclosing_label(found),
            target.map(|target| format!(" → {}", target.label())).unwrap_or_default(),
            found.basis.describe(),
            layout::quoted(found.file.line(found.reference.line))
        )
    };
    let rest = layout::remainder(uses.iter().skip(shown).map(|found| found.file.path.as_str()));
    uses.iter().take(shown).map(row).chain(rest).collect::<Vec<_>>().join("\n")
}

fn notes(
    graph: &Graph,
    name: &str,
    targets: &[Symbol],
    others: &[Use],
    uses: &Uses,
) -> Vec<String> {
    let mut notes = Vec::new();
    if targets.len() > 1 {
        let named = targets
            .iter()
            .take(DEFINITIONS_NAMED)
            .map(|target| format!("`{}` ({})", target.label(), target.place()));
        let more = (targets.len() > DEFINITIONS_NAMED)
            .then(|| format!("{} more", targets.len() - DEFINITIONS_NAMED));
        notes.push(format!("Ask about one of them: {}.", prose::list(named.chain(more), "or")));
    }
    if let Some(first) = others.first() {
        let place = format!("{}:{}", first.file.path, first.reference.line);
        notes.push(format!(
            "Also named without a call on {}, such as {place}.",
            count(others.len(), "line")
        ));
    }
    if uses.ruled_out > 0 {
        notes.push(format!(
            "Left out: {} to other things of that name.",
            count(uses.ruled_out, "reference")
        ));
    }
    if !uses.refused.is_empty() {
        let files = prose::list(uses.refused.iter().take(DEFINITIONS_NAMED), "and");
        notes.push(format!("Its name is also in {files}, which could not be parsed."));
    }
    if !uses.unparsed.is_empty() {
        notes.push(layout::unparsed(graph, uses.unparsed.len(), "uses", "name", name));
    }
    notes
}
