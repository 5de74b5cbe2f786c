//! `search`: the files, and the places in them, that best answer a question in prose.
//!
//! The host counts the question's terms in every file. Those counts and the paths choose a few
//! dozen candidates, which are then read, measured by the signals in [`weights`], and ranked.

mod candidate;
mod cite;
mod corpus;
mod descriptor;
mod kind;
mod mentions;
mod query;
mod rank;
mod signals;
mod verdict;
mod weights;

use sleuth_heuristics::prose::{count, list, names};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Descriptor, Error, Report, Result, Status, Tool, json};

use crate::kind::Kind;
use crate::query::Query;
use crate::signals::Signal;
use crate::verdict::Verdict;

const DEFAULT_LIMIT: usize = 10;
const MOST_FILES: usize = 40;

struct Search;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// A question, a few words, or a whole bug report.
    query: String,
    /// The kind of file to rank first: source unless given.
    kind: Option<Kind>,
    /// Search only this folder.
    path: Option<String>,
    /// The most files to return: 10 unless given, and 40 at most.
    #[schemars(range(min = 1))]
    limit: Option<usize>,
    /// For fitting sleuth's own weights. It may change or go in any version.
    #[serde(default)]
    unstable_signals: bool,
}

impl Tool for Search {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let query = Query::new(&arguments.query, arguments.kind.unwrap_or(Kind::Source));
        if query.concepts.is_empty() {
            return Err(Error::new("the query holds no word to look for")
                .hint("name a thing, or say what the code does"));
        }
        let (corpus, shortlist) = corpus::shortlist(&query, &Scope::paths(arguments.path))?;
        let texts = candidate::read(&query, &shortlist)?;
        let ranked = rank::rank(&query, &corpus, &shortlist, &texts);
        let verdict = Verdict::new(&query, &corpus, &ranked);
        let unmatched = corpus.unmatched(&query);

        let shown = &ranked
            [..ranked.len().min(arguments.limit.unwrap_or(DEFAULT_LIMIT).clamp(1, MOST_FILES))];
        let results = cite::cite(&query, &corpus, shown)?;
        let mut report = match results.first() {
            Some(best)
                if query.kind == Kind::Tests
                    && verdict.is_present
                    && ranked[0].signals[Signal::OtherKind] > 0.0 =>
            {
                Report::new(format!("no test in {}", count(corpus.files, "file")))
                    .status(Status::NotFound)
                    .headline(format!(
                        "No test has those words. The nearest other place is {}.",
                        best.place()
                    ))
                    .results([best.clone()])
            }
            Some(best) if verdict.is_present => {
                let name =
                    best.symbol.as_ref().map_or(String::new(), |symbol| format!("`{symbol}` in "));
                let reasons = list(rank::deciding_signals(&query, &ranked), "and");
                Report::new(format!(
                    "{} of {} ({})",
                    count(results.len(), "candidate"),
                    count(corpus.files, "file"),
                    ranked[0].path
                ))
                .headline(format!("The best match is {name}{}.", best.place()))
                .evidence(format!("{} ranks first for {reasons}", ranked[0].path))
                .confidence(verdict.confidence)
                .results(results)
            }
            _ => {
                let headline = match unmatched.as_slice() {
                    [] => format!(
                        "No file has {} together.",
                        names(query.plain_words().take(8), "and")
                    ),
                    words => {
                        format!("Nothing here mentions {}.", names(words.iter().take(8), "or"))
                    }
                };
                Report::new(format!("no good match in {}", count(corpus.files, "file")))
                    .status(Status::NotFound)
                    .headline(headline)
            }
        };
        if !query.is_report || !verdict.is_present {
            report = report.data("unmatched", unmatched);
        }
        if arguments.unstable_signals {
            let candidates: Vec<_> = ranked
                .iter()
                .map(|file| json!({ "path": file.path, "signals": file.signals.0.as_slice() }))
                .collect();
            let signals = json!({ "candidates": candidates, "is_report": query.is_report, "verdict": verdict.measures });
            report = report.data("unstable_signals", signals);
        }
        Ok(report)
    }
}

sleuth_sdk::tool!(Search);
