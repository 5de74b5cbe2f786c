//! `find`: files and compiled programs, by name.

mod descriptor;
mod names;
mod programs;
#[cfg(test)]
mod tests;

use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Descriptor, Error, Report, Result, Tool, files};
use sleuth_text::prose::{count, shortened};

use crate::names::Query;

const DEFAULT_LIMIT: usize = 20;
const MOST_PATHS: u32 = 50_000;

struct Find;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// Words of the name, such as `command router`; a path; or a glob, such as `src/**/*.rs`.
    query: String,
    /// Rank implementations above headers, tests, fixtures and documentation.
    #[serde(default, rename = "impl")]
    implementations_first: bool,
    /// Look for compiled programs, in ignored folders too and on PATH.
    #[serde(default)]
    program: bool,
    /// The most files to return: 20 unless given.
    #[schemars(range(min = 1))]
    limit: Option<usize>,
}

impl Tool for Find {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let query = arguments.query.trim();
        if query.is_empty() {
            return Err(Error::new("the query is empty"));
        }
        let limit = arguments.limit.unwrap_or(DEFAULT_LIMIT);
        match [" binary", " executable"].iter().find_map(|noun| query.strip_suffix(noun)) {
            Some(name) => programs::find(name, limit),
            None if arguments.program => programs::find(query, limit),
            None => find_files(query, arguments.implementations_first, limit),
        }
    }
}

fn find_files(written: &str, implementations_first: bool, limit: usize) -> Result<Report> {
    let query = Query::new(written, implementations_first);
    // Brackets make no glob by themselves: `app/[id]/page.tsx` is an ordinary path.
    let is_glob = written.contains(['*', '?', '{']);
    let listing = if is_glob {
        files::paths(&Scope::globs([written]), &[], MOST_PATHS)?
    } else {
        files::paths(&Scope::all(), &[query.required_substring()], MOST_PATHS)?
    };
    let mut found: Vec<_> = if is_glob {
        listing.paths.iter().map(|path| query.accept(path)).collect()
    } else {
        listing.paths.iter().filter_map(|path| query.rate(path)).collect()
    };
    found.sort_by(|a, b| b.score.total_cmp(&a.score));

    let shown = shortened(written, 80);
    let Some(best) = found.first() else {
        return Ok(
            Report::new("no candidates").headline(format!("No file is named like `{shown}`."))
        );
    };
    let cut =
        if found.len() > limit { format!("; the best {limit} follow") } else { String::new() };
    let total = if is_glob { listing.total } else { found.len() as u64 };
    let mut report = Report::new(format!("{} ({})", count(total, "candidate"), best.path))
        .headline(format!("`{shown}` names {}{cut}.", count(total, "file")))
        .confidence(if is_glob || best.is_exact { 0.95 } else { 0.6 })
        .results(
            found
                .iter()
                .take(limit)
                .map(|file| Citation::file(file.path).data("exact", file.is_exact)),
        );
    if listing.truncated {
        report =
            report.warning(format!("looked at the first {MOST_PATHS} of {} paths", listing.total));
    }
    Ok(report)
}

sleuth_sdk::tool!(Find);
