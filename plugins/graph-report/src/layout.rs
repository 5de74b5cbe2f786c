//! Pieces of the answers that the tools built on the graph have in common.

use std::collections::BTreeMap;

use sleuth_sdk::search::Hit;
use sleuth_sdk::{Citation, Report, Status};
use sleuth_text::prose::{self, count, shortened};

use sleuth_code_graph::{Graph, Symbol, Use};

const WIDEST_CODE: usize = 100;
const FILES_NAMED: usize = 3;

/// A line of code, to stand below its place.
pub fn quoted(code: &str) -> String {
    format!("    {}", shortened(code.trim(), WIDEST_CODE))
}

/// The function around a use, in words.
pub fn enclosing_label(found: &Use) -> String {
    found.enclosing().as_ref().map_or_else(|| "top level".to_owned(), Symbol::label)
}

/// "… and 12 more in a.py (7), b.py (3) and 2 other files", given the path of each.
pub fn remainder<'a>(paths: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    paths.into_iter().for_each(|path| *counts.entry(path).or_default() += 1);
    let total: usize = counts.values().sum();
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
    let name = |&(path, times): &(&str, usize)| {
        if times > 1 { format!("{path} ({times})") } else { path.to_owned() }
    };
    let others = counts.len().checked_sub(FILES_NAMED).filter(|&others| others > 0);
    let named = counts
        .iter()
        .take(FILES_NAMED)
        .map(name)
        .chain(others.map(|others| count(others, "other file")));
    (total > 0).then(|| format!("… and {total} more in {}", prose::list(named, "and")))
}

/// Lines that hold a name, which is all that is known of them, and a count of those not shown.
pub fn text_only(hits: &[Hit], shown: usize) -> Vec<String> {
    let row = |hit: &Hit| format!("{}:{}  (text only)\n{}", hit.path, hit.line, quoted(&hit.text));
    let rest = remainder(hits.iter().skip(shown).map(|hit| hit.path.as_str()));
    hits.iter().take(shown).map(row).chain(rest).collect()
}

pub fn text_citation(hit: &Hit) -> Citation {
    Citation::line(&hit.path, hit.line)
        .note("text only")
        .data("resolved", false)
        .data("use", "text")
}

/// Says what share of the files the budget covered, and how to have the others parsed.
pub fn unparsed(graph: &Graph, files: usize, tool: &str, key: &str, subject: &str) -> String {
    let (covered, all) = (graph.files_parsed(), graph.files_parsed() + files);
    let share = format!(
        "{covered} of the {} that may matter ({}%)",
        count(all, "file"),
        100 * covered / all.max(1)
    );
    if graph.is_exhaustive() {
        return format!("There was time and memory for only {share}.");
    }
    format!(
        "To keep this quick, it covers {share}. For all of them:\n  \
         sleuth tool {tool} '{{\"{key}\": \"{subject}\", \"exhaustive\": true}}'"
    )
}

/// The report for words that name nothing here, which are better searched for as prose.
pub fn not_applicable(summary: impl Into<String>) -> Report {
    Report::new(summary).status(Status::NotApplicable)
}
