//! The check before saying that nothing uses a name: templates, settings, strings and languages
//! with no parser can all use one.

use sleuth_code_graph::{Graph, Symbol, Uses, layout};
use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::prose::count;
use sleuth_heuristics::question;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Report, Result, Status};

const SHOWN: usize = 6;

pub fn report(graph: &Graph, written: &str, targets: &[Symbol], uses: &Uses) -> Result<Report> {
    let name = question::name_parts(written).next_back().unwrap_or(written);
    let sought = if targets.is_empty() { written } else { name };
    let mut hits =
        search::grep(&Pattern::literal(sought).option("whole-word"), &Scope::all(), 20, 500)?.hits;
    let definitions = graph.known(name);
    hits.retain(|hit| {
        !definitions.iter().any(|symbol| symbol.file.path == hit.path && symbol.line == hit.line)
    });
    hits.sort_by_cached_key(|hit| {
        let role = paths::role(&hit.path);
        (role == Role::Derived, role == Role::Documentation, role != Role::Source)
    });

    let lines = count(hits.len(), "line");
    let headline = match (targets.first(), hits.is_empty()) {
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
        (Some(target), true) => format!(
            "Nothing here uses `{}` ({}): its name occurs nowhere else.",
            target.label(),
            target.place()
        ),
        (Some(target), false) => {
            format!(
                "No code was found to use `{}` ({}), though its name occurs on {lines}.",
                target.label(),
                target.place()
            )
        }
    };
    let row = |hit: &search::Hit| {
        format!("{}:{}  (text only)\n{}", hit.path, hit.line, layout::quoted(&hit.text))
    };
    let mut rows: Vec<_> = hits.iter().take(SHOWN).map(row).collect();
    rows.extend(layout::remainder(hits.iter().skip(SHOWN).map(|hit| hit.path.as_str())));
    if uses.ruled_out > 0 {
        rows.push(format!(
            "Among these, {} resolved to other things of that name.",
            count(uses.ruled_out, "reference")
        ));
    }
    rows.extend(targets.first().and_then(hidden_callers).map(str::to_owned));
    let mentions = hits
        .iter()
        .map(|hit| Citation::line(&hit.path, hit.line).kind("mention").note("text only"));
    Ok(Report::new(format!("no use in code, {lines} of text"))
        .status(Status::Answered)
        .headline(headline)
        .text(rows.join("\n"))
        .confidence(if hits.is_empty() { 0.9 } else { 0.55 })
        .results(targets.iter().map(|target| target.citation().kind("definition")).chain(mentions)))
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
