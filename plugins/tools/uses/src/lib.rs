//! `uses`: who calls a function, and where a name is used.

mod answer;
mod by_text;
mod descriptor;
#[cfg(test)]
mod tests;

use sleuth_code_graph::{Basis, Graph, Language, Meaning, Symbol, Use, Uses, written_name};
use sleuth_graph_report::Unparsed;
use sleuth_graph_report::layout::not_applicable;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Descriptor, Report, Result, Tool, syntax};
use sleuth_text::question;
use sleuth_text::words;

/// How many of the files that hold a name are parsed to tell whether it is imported.
const FILES_SAMPLED: u32 = 24;

struct UsesTool;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// A function, type or constant, such as `save` or `Session.save`.
    name: String,
    /// Ask for its callers: calls come first, and other uses are counted apart.
    #[serde(default)]
    calls: bool,
    /// The file or folder of the definition that is meant, if the name has several.
    defined_in: Option<String>,
    /// Parse every file that holds the name, however many there are.
    #[serde(default)]
    exhaustive: bool,
}

impl Tool for UsesTool {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let Some(name) = written_name(&arguments.name) else {
            return Ok(not_applicable("that is not one name"));
        };
        let graph = Graph::open(arguments.exhaustive)?;
        let mut targets = graph.definitions_in(&name, arguments.defined_in.as_deref())?;
        let is_foreign = || -> Result<bool> {
            let importers =
                syntax::importers_of(std::slice::from_ref(&name), &Scope::all(), FILES_SAMPLED)?;
            Ok(graph.modules.named(&name).next().is_none() && !importers.files.is_empty())
        };
        let unparsed = if targets.is_empty() {
            Unparsed::anywhere(&name)?
        } else {
            Unparsed::users_of(&targets)?
        };
        let is_code = arguments.calls
            || !unparsed.definitions.is_empty()
            || words::looks_like_code(&name)
            || question::name_parts(&name).nth(1).is_some();
        let is_file = Language::of(&name).is_some();
        if targets.is_empty() && (is_file || !is_code && !is_foreign()?) {
            return Ok(not_applicable(format!("nothing named `{name}` is defined here")));
        }
        let uses = if targets.is_empty() {
            foreign_uses(&graph, &name)?
        } else {
            own_uses(&graph, &targets)?
        };
        if uses.found.is_empty()
            && uses.unparsed.is_empty()
            && uses.refused.is_empty()
            && unparsed.uses.is_empty()
        {
            return by_text::report(&graph, &name, &targets, &uses, &unparsed);
        }
        // The definition that most code uses comes before a stub of the same name.
        targets.sort_by_cached_key(|target| std::cmp::Reverse(uses.count_for(target)));
        Ok(answer::report(&graph, &name, &targets, uses, &unparsed, arguments.calls))
    }
}

fn own_uses(graph: &Graph, targets: &[Symbol]) -> Result<Uses> {
    // A constructor is called by the name of its class.
    let classes: Vec<_> = targets
        .iter()
        .filter(|target| target.is_constructor())
        .filter_map(|target| graph.owner(target))
        .collect();
    if classes.is_empty() {
        return graph.uses(targets);
    }
    let mut uses = graph.uses(&classes)?;
    uses.found.retain(|found| found.reference.kind == "call");
    let direct = graph.uses(targets)?;
    uses.found.extend(direct.found.into_iter().filter(|found| found.basis.is_resolved()));
    uses.unparsed.extend(direct.unparsed);
    uses.refused.extend(direct.refused);
    uses.sort();
    Ok(uses)
}

/// The uses of something that the repository does not define, such as `json.dumps`.
fn foreign_uses(graph: &Graph, written: &str) -> Result<Uses> {
    let mut parts = question::name_parts(written).rev();
    let (name, qualifier) = (parts.next().unwrap_or_default(), parts.next());
    let mut files = syntax::references_to(&[name.to_owned()], &Scope::all(), 0)?.remaining;
    files.retain(|path| paths::role(path) != Role::Derived);
    files.sort_by_cached_key(|path| paths::role(path) != Role::Source);
    let (parsed, unparsed) = graph.references(&files, &[name.to_owned()])?;
    let mut uses = Uses { unparsed, ..Uses::default() };
    for (file, references) in parsed {
        for reference in references {
            let imported_from = || {
                let import =
                    file.imports.iter().find(|import| import.name.as_deref() == Some(name));
                import.map(|import| import.module.as_str())
            };
            let origin = reference.receiver.as_deref().or_else(imported_from).unwrap_or_default();
            if qualifier.is_some_and(|qualifier| {
                question::name_parts(origin).next_back() != Some(qualifier)
            }) {
                continue;
            }
            let basis = if graph.meaning(&file, &reference) == Meaning::Foreign {
                Basis::Import
            } else {
                Basis::NameOnly
            };
            uses.found.push(Use { file: file.clone(), reference, target: None, basis });
        }
    }
    uses.sort();
    Ok(uses)
}

sleuth_sdk::tool!(UsesTool);
