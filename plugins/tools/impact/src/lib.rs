//! `impact`: what a change to some code can reach, and which tests would notice.

mod answer;
mod descriptor;
mod reach;
#[cfg(test)]
mod tests;

use sleuth_code_graph::{Graph, Symbol, written_name};
use sleuth_graph_report::Unparsed;
use sleuth_graph_report::layout::not_applicable;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::{Descriptor, Report, Result, Status, Tool};
use sleuth_text::words;

const DEFAULT_DEPTH: u32 = 3;
const DEEPEST: u32 = 8;

struct Impact;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// A function, type or constant, such as `Session.save`, or a source file.
    name: String,
    /// The file or folder of the definition that is meant, if the name has several.
    defined_in: Option<String>,
    /// Ask for the tests that reach it, rather than for all that does.
    #[serde(default)]
    tests: bool,
    /// How many levels of callers to follow: 3 unless given, and 8 at most.
    #[schemars(range(min = 1))]
    depth: Option<u32>,
    /// Parse every file that may hold a caller, however many there are.
    #[serde(default)]
    exhaustive: bool,
}

impl Tool for Impact {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let graph = Graph::open(arguments.exhaustive)?;
        let Some((subject, seeds)) =
            subject(&graph, &arguments.name, arguments.defined_in.as_deref())?
        else {
            return without_a_parse(&arguments);
        };
        let depth = arguments.depth.unwrap_or(DEFAULT_DEPTH).clamp(1, DEEPEST);
        let reach = reach::follow(&graph, &seeds, depth)?;
        Ok(answer::report(
            &graph,
            &subject,
            &arguments,
            &seeds,
            &reach,
            &Unparsed::users_of(&seeds)?,
        ))
    }
}

/// For a name, or a file, that no parsed code defines.
fn without_a_parse(arguments: &Arguments) -> Result<Report> {
    let is_file = paths::language(&arguments.name).is_some();
    let written = if is_file { paths::stem(&arguments.name) } else { &arguments.name };
    let Some(name) = written_name(written) else {
        return Ok(not_applicable("that names no definition or file"));
    };
    let mut unparsed = Unparsed::anywhere(&name)?;
    unparsed.uses.retain(|hit| !arguments.tests || paths::role(&hit.path) == Role::Test);
    Ok(match unparsed.label(&name) {
        Some(label) => answer::by_text(&label, arguments, &unparsed),
        None if words::looks_like_code(&name) && !is_file => Report::new("no such definition")
            .headline(format!("No definition of `{name}` was found."))
            .status(Status::NotFound),
        None => not_applicable("that names no definition or file"),
    })
}

/// What to call the code in question, and its definitions.
fn subject(
    graph: &Graph,
    written: &str,
    place: Option<&str>,
) -> Result<Option<(String, Vec<Symbol>)>> {
    let file =
        graph.modules.files_matching(written).into_iter().next().and_then(|path| graph.file(path));
    let is_path = written.contains('/') || sleuth_code_graph::Language::of(written).is_some();
    if !is_path && let Some(name) = written_name(written) {
        let seeds = graph.definitions_in(&name, place)?;
        match &seeds[..] {
            [] => {}
            [seed] => return Ok(Some((format!("`{}` ({})", seed.label(), seed.place()), seeds))),
            _ => return Ok(Some((format!("`{name}` ({} definitions)", seeds.len()), seeds))),
        }
    }
    Ok(file.map(|file| (file.path.clone(), file.symbols().filter(Symbol::is_offered).collect())))
}

sleuth_sdk::tool!(Impact);
