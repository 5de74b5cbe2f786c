//! The check before saying that nothing uses a name: templates, settings and strings can all use
//! one.

use sleuth_code_graph::{Graph, Symbol, Uses};
use sleuth_graph_report::{Unparsed, layout};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Hits, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Report, Result, Status};
use sleuth_text::prose::count;
use sleuth_text::question;

const SHOWN: usize = 6;

pub fn report(
    graph: &Graph,
    written: &str,
    targets: &[Symbol],
    uses: &Uses,
    unparsed: &Unparsed,
) -> Result<Report> {
    let name = question::name_parts(written).next_back().unwrap_or(written);
    let label = targets.first().map(|target| format!("`{}` ({})", target.label(), target.place()));
    let label = label.or_else(|| unparsed.label(written));
    let sought =
        targets.first().map_or(if label.is_some() { name } else { written }, |it| &it.name);
    let pattern = Pattern::literal(sought).option("whole-word");
    let Hits { mut hits, total_lines, .. } = search::grep(&pattern, &Scope::all(), 20, 500)?;
    let (definitions, listed) = (graph.known(sought), hits.len());
    hits.retain(|hit| {
        !definitions.iter().any(|symbol| symbol.file.path == hit.path && symbol.line == hit.line)
            && !unparsed.definitions.contains(hit)
    });
    let lines = count(total_lines - (listed - hits.len()) as u64, "line");
    hits.sort_by_cached_key(|hit| {
        let role = paths::role(&hit.path);
        (role == Role::Derived, role == Role::Documentation, role != Role::Source)
    });

    let headline = match (label, hits.is_empty()) {
        (None, true) => {
            let headline =
                format!("`{written}` is neither defined nor mentioned in this repository.");
            return Ok(Report::new("no definition and no mention")
                .headline(headline)
                .status(Status::NotFound));
        }
        (None, false) => {
            format!("No parsed code defines or uses `{written}`, but its text occurs on {lines}.")
        }
        (Some(label), true) => format!("Nothing here uses {label}: its name occurs nowhere else."),
        (Some(label), false) => {
            format!("No code was found to use {label}, though its name occurs on {lines}.")
        }
    };
    let mut rows = layout::text_only(&hits, SHOWN);
    if uses.ruled_out > 0 {
        rows.push(format!(
            "Among these, {} resolved to other things of that name.",
            count(uses.ruled_out, "reference")
        ));
    }
    rows.extend(targets.first().and_then(hidden_callers).map(str::to_owned));
    let defined = targets.iter().map(Symbol::citation).chain(unparsed.citations());
    Ok(Report::new(format!("no use in code, {lines} of text"))
        .status(Status::Answered)
        .headline(headline)
        .text(rows.join("\n"))
        .confidence(if hits.is_empty() { 0.9 } else { 0.55 })
        .results(defined.chain(hits.iter().map(layout::text_citation))))
}

fn hidden_callers(target: &Symbol) -> Option<&'static str> {
    if target.is("decorated") {
        Some("It is decorated, so whatever registers it may call it.")
    } else if target.is("override") || target.name.starts_with("__") {
        Some("The language or a base type may call it without naming it.")
    } else {
        target.is("exported").then_some("It is public, so code outside this repository may use it.")
    }
}
