//! `inventory`: every environment variable, HTTP route, command-line flag or TODO, or one of them.
//!
//! A query for each language finds calls and definitions, and the rules in `frameworks/` say what
//! those calls declare.

mod captures;
mod constants;
mod environment;
mod expression;
mod flags;
mod framework;
mod listing;
mod loops;
mod routes;
mod scan;
mod site;
mod source;
#[cfg(test)]
mod tests;
mod todos;

use sleuth_graph_report::layout::not_applicable;
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Descriptor, Report, Result, Tool, files, json};
use sleuth_text::prose::list;
use sleuth_text::scan::has_word;

use crate::framework::Inventory;
use crate::scan::Area;

const SHOWN: usize = 150;
/// The host keeps no more results.
const MOST_SHOWN: usize = 9000;

struct Inventories;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// What to list.
    kind: Inventory,
    /// One entry: a variable, a request such as `POST /users/42`, a flag, or words in a TODO.
    name: Option<String>,
    /// Only what this file or folder declares.
    path: Option<String>,
    /// How many entries to show: 150 unless given. The total is stated in any case.
    limit: Option<usize>,
    /// The method of the request in `name`, as a question's words suggest it.
    unstable_method: Option<String>,
    /// The question does not say that `name` is of this kind, so one that is not is declined.
    #[serde(default)]
    unstable_is_guess: bool,
}

impl Tool for Inventories {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        Descriptor::new(
            "inventory",
            "Lists all env variables, HTTP routes, CLI flags or TODOs, or finds one.",
        )
        .title("Taking an inventory")
        .role("list-inventory")
        .examples_from_json(include_str!("../examples.json"))
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let Arguments { kind, name, path, limit, unstable_method, unstable_is_guess } = arguments;
        let path = path.map(|path| path.trim_start_matches("./").trim_end_matches('/').to_owned());
        let area = Area { path: path.filter(|path| !matches!(path.as_str(), "" | ".")) };
        if let Some(path) = &area.path
            && files::paths(&Scope::paths([path]), &[], 1).map_or(true, |found| found.total == 0)
        {
            let headline = format!("There is no file or folder `{path}`.");
            return Ok(not_applicable("no such path").headline(headline));
        }
        let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        if unstable_is_guess && !name.is_some_and(|name| is_written_as(kind, name)) {
            return Ok(declined());
        }
        // A word such as "post" may have come from the path itself.
        let request = unstable_method.zip(name).and_then(|(method, path)| {
            (!has_word(&path.to_uppercase(), &method)).then(|| format!("{method} {path}"))
        });
        let name = request.as_deref().or(name);
        let limit = limit.unwrap_or(SHOWN).clamp(1, MOST_SHOWN);
        let (mut listing, word) = match kind {
            Inventory::Environment => (environment::list(&area, name)?, "environment"),
            Inventory::Routes => (routes::list(&area, name)?, "routes"),
            Inventory::Flags => (flags::list(&area, name)?, "flags"),
            Inventory::Todos => (todos::list(&area, name, limit)?, "todos"),
        };
        // A name in capitals may as well be a constant, which other tools follow.
        if unstable_is_guess && kind == Inventory::Environment && listing.entries.is_empty() {
            return Ok(declined());
        }
        if name.is_none() {
            listing.mention_gaps();
        }
        Ok(listing.report(limit, |total| {
            let mut call = json!({ "kind": word, "limit": total });
            for (key, value) in [("name", name), ("path", area.path.as_deref())] {
                value.into_iter().for_each(|value| call[key] = value.into());
            }
            format!("sleuth tool inventory '{}'", call.to_string().replace('\'', r"\u0027"))
        }))
    }
}

fn is_written_as(kind: Inventory, name: &str) -> bool {
    match kind {
        Inventory::Environment => !name.contains(char::is_lowercase),
        Inventory::Routes => name.starts_with('/') || name.contains(" /") || name.contains("://"),
        Inventory::Flags => name.starts_with('-'),
        Inventory::Todos => true,
    }
}

/// With no cause given, the planner tries its next reading and never reports this one.
fn declined() -> Report {
    not_applicable("")
}

/// The sentence that says which frameworks an empty list was sought in.
fn known_frameworks(inventory: Inventory) -> Result<String> {
    let frameworks = framework::families(inventory)?.into_iter().flat_map(|it| it.frameworks);
    Ok(format!("sleuth reads {}.", list(frameworks.map(|framework| framework.name), "and")))
}

sleuth_sdk::tool!(Inventories);
