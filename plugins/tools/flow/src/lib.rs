//! `flow`: the calls that lead from one function to another, and where run-time dispatch ends them.

mod answer;
mod back;
mod descriptor;
mod dispatch;
#[cfg(test)]
mod tests;
mod walk;

use sleuth_code_graph::{Graph, Symbol, written_name};
use sleuth_graph_report::layout::not_applicable;
use sleuth_paths::Role;
use sleuth_sdk::{Descriptor, Report, Result, Tool};
use sleuth_text::scan::is_among;
use sleuth_text::words;

use crate::walk::Walk;

/// The names by which runtimes and servers call into a program.
const SERVER_ENTRIES: &[&str] = &["__call__", "ServeHTTP", "doFilter", "call"];
const PROGRAM_ENTRIES: &[&str] = &["main", "Main"];

struct Flow;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// The function to start from, such as `App.run`, or "the entry point".
    from: String,
    /// The file or folder of the `from` that is meant, if the name has several definitions.
    defined_in: Option<String>,
    /// The function to arrive at, or "the handler". Without it, lists what `from` calls.
    to: Option<String>,
    /// What travels along the path, such as "request". It helps to choose among entry points.
    subject: Option<String>,
    /// Parse as many files as the search needs, however many that is.
    #[serde(default)]
    exhaustive: bool,
}

impl Tool for Flow {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let graph = Graph::open(arguments.exhaustive)?;
        let subject: Vec<_> = words::split(arguments.subject.as_deref().unwrap_or_default())
            .into_iter()
            .filter(|word| !words::is_filler(word))
            .collect();
        let mut starts = functions(&graph, &arguments.from, arguments.defined_in.as_deref())?;
        if is_described(&arguments.from, &starts)
            && words::split(&arguments.from).iter().any(|word| is_among(word, "entry entrypoint"))
        {
            starts = entry_points(&graph, &subject)?;
        }
        if starts.is_empty() {
            return Ok(not_applicable(format!("no function is `{}`", arguments.from)));
        }
        let mut walk = Walk::new(&graph, &starts);
        let Some(to) = &arguments.to else {
            walk.advance()?;
            return Ok(answer::callees(&walk));
        };
        let goals = functions(&graph, to, None)?;
        if is_described(to, &goals) && dispatch::is_handler(to) {
            while walk.advance()? {}
            return Ok(match dispatch::likeliest(&walk, &subject) {
                Some(site) => answer::to_dispatch(&walk, site),
                None => not_applicable("no path ends in a call chosen at run time"),
            });
        }
        if goals.is_empty() {
            return Ok(not_applicable(format!("no function is `{to}`")));
        }
        Ok(match walk.search(&goals)? {
            Some(end) => answer::path(&walk, end),
            None => answer::no_path(&walk, &goals[0], graph.is_spent()),
        })
    }
}

/// Whether the words describe a function, as "the handler" does, rather than name one.
fn is_described(written: &str, named: &[Symbol]) -> bool {
    !words::looks_like_code(written) && (named.is_empty() || written.contains(' '))
}

/// The functions that some words name. A class stands for its methods.
fn functions(graph: &Graph, written: &str, place: Option<&str>) -> Result<Vec<Symbol>> {
    let Some(name) = written_name(written) else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    for symbol in graph.definitions_in(&name, place)? {
        if symbol.is_function() {
            found.push(symbol);
        } else if symbol.is_type() {
            found.extend(symbol.file.symbols().filter(|member| {
                member.is_function() && member.owner_name() == Some(&symbol.name)
            }));
        }
    }
    Ok(found)
}

fn entry_points(graph: &Graph, subject: &[String]) -> Result<Vec<Symbol>> {
    let is_served = subject.iter().any(|word| word.starts_with("request"));
    for names in if is_served { &[SERVER_ENTRIES, PROGRAM_ENTRIES][..] } else { &[PROGRAM_ENTRIES] }
    {
        graph.discover(names)?;
        let mut found: Vec<_> = names.iter().flat_map(|name| graph.known(name)).collect();
        found.retain(|entry| {
            // Any object may be callable: a server's entry takes a request.
            let signature =
                (entry.line..entry.line + 3).flat_map(|line| words::split(entry.file.line(line)));
            let fits = *names == PROGRAM_ENTRIES
                || signature
                    .into_iter()
                    .any(|word| is_among(&word, "environ env scope request req"));
            fits && entry.is_function()
                && entry.file.role == Role::Source
                && !entry.is_in_tests()
                && !entry.is("declaration")
        });
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

sleuth_sdk::tool!(Flow);
