//! `search`: the functions and sections that best answer a question in prose, or a bug report.
//!
//! The host counts the query's terms in every file and in recent commit messages. Those counts and
//! the paths choose a few dozen files, which are read and ranked. The best are cut into places,
//! which are ranked in turn. Both rankings use the signals in [`weights`]. Where the user has
//! turned [`meaning`] on, it adds files to read, and [`fused`] weighs it beside those scores.

mod answer;
mod candidate;
mod cite;
mod corpus;
mod descriptor;
mod fused;
mod history;
mod kind;
mod meaning;
mod mentions;
mod names;
mod nearness;
mod place;
mod query;
mod rank;
mod shortlist;
mod signals;
#[cfg(test)]
mod tests;
mod unspaced;
mod verdict;
mod vocabulary;
mod weights;

use sleuth_sdk::types::Scope;
use sleuth_sdk::{Descriptor, Error, Report, Result, Tool, Value, json};

use crate::candidate::Candidate;
use crate::history::History;
use crate::kind::Kind;
use crate::meaning::Meaning;
use crate::place::Place;
use crate::query::{Form, Query};
use crate::verdict::Ideas;

const DEFAULT_LIMIT: usize = 12;
const MOST_RESULTS: usize = 40;

struct Search;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// A question, a few words, or a whole bug report.
    query: String,
    /// The kind of file to rank first: source unless given.
    kind: Option<Kind>,
    /// Search only this folder.
    path: Option<String>,
    /// The most places to return: 12 unless given, and 40 at most.
    #[schemars(range(min = 1))]
    limit: Option<usize>,
    /// For fitting sleuth's own weights. It may change or go in any version.
    #[serde(default)]
    unstable_signals: bool,
    /// For the same purpose: a commit to leave out of the history.
    unstable_held_out: Option<String>,
}

impl Tool for Search {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let text = unspaced::with_spaces(&arguments.query)?;
        let query = Query::new(&text, arguments.kind.unwrap_or(Kind::Source));
        if query.concepts.is_empty() {
            return Err(Error::new("the query holds no word to look for")
                .hint("name a thing, or say what the code does"));
        }
        let limit = arguments.limit.unwrap_or(DEFAULT_LIMIT).clamp(1, MOST_RESULTS);
        let history = History::search(&query, arguments.unstable_held_out.as_deref());
        let scope = Scope::paths(arguments.path);
        let meaning = Meaning::search(&query, &scope);
        let shortlist = shortlist::shortlist(&query, &history, meaning.as_ref(), &scope)?;
        let meaning = meaning.and_then(|meaning| meaning.within(&query, &shortlist.files));
        let meaning = meaning.as_ref();
        let corpus = &shortlist.corpus;
        let texts = candidate::read(&query, &shortlist.files)?;
        let files = rank::rank(&query, corpus, meaning, &texts);
        let places = place::rank(&query, corpus, &history, meaning, &files, limit)?;

        let ideas = Ideas { query: &query, shortlist: &shortlist, meaning };
        let report = answer::report(&ideas, &places, cite::cite(corpus, &places, limit));
        if arguments.unstable_signals {
            return Ok(report.data("unstable_signals", all_signals(&ideas, &files, &places)));
        }
        Ok(report)
    }
}

/// What `cargo xtask fit` learns from.
fn all_signals(ideas: &Ideas<'_>, files: &[Candidate<'_>], places: &[Place<'_>]) -> Value {
    let rounded = |values: &[f32]| -> Vec<f64> {
        values.iter().map(|&value| (f64::from(value) * 1e3).round() / 1e3).collect()
    };
    let file = |it: &Candidate<'_>| {
        let fused = it.fused.as_ref().map_or(&[][..], |signals| &signals.values);
        json!({ "path": it.path, "signals": rounded(&it.signals.values), "fused": rounded(fused) })
    };
    let place = |it: &Place<'_>| {
        let absence =
            if ideas.query.form == Form::Report { &[][..] } else { &ideas.absence_signals(it) };
        let fused = it.fused.as_ref().map_or(&[][..], |signals| &signals.values);
        let fused_absence = ideas.meaning.map(|meaning| rounded(&meaning.absence_signals(it, 0.0)));
        json!({
            "fused": rounded(fused),
            "fused_absence": fused_absence.unwrap_or_default(),
            "file": it.file_index,
            "lines": cite::lines(&ideas.shortlist.corpus, it),
            "signals": rounded(&it.signals.values),
            "absence": rounded(absence),
        })
    };
    json!({
        "form": ideas.query.form,
        "files": files.iter().map(file).collect::<Vec<_>>(),
        "places": places.iter().map(place).collect::<Vec<_>>(),
    })
}

sleuth_sdk::tool!(Search);
