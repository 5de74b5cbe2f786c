//! `dependents`: what imports a module or a package, and what a module imports.

mod descriptor;
mod importers;
mod manifests;
mod requirements;
#[cfg(test)]
mod tests;

use sleuth_code_graph::{Graph, Modules};
use sleuth_graph_report::layout::{self, not_applicable};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::{Citation, Descriptor, Report, Result, Status, Tool};
use sleuth_text::prose::{self, count, shortened};

use crate::importers::Importer;
use crate::manifests::Declaration;

const SHOWN: usize = 14;
const MANIFESTS_SHOWN: usize = 8;

struct Dependents;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// A file, folder, module or package, of this repository or from outside it.
    module: String,
    /// List what it imports, rather than what imports it.
    #[serde(default)]
    imports: bool,
    /// Parse every file that holds its name, however many there are.
    #[serde(default)]
    exhaustive: bool,
    /// The words may be prose, so a name that is no module is declined rather than reported missing.
    #[serde(default)]
    unstable_maybe_prose: bool,
}

/// What a question is about.
struct Subject<'a> {
    /// As imports and manifests spell it.
    name: &'a str,
    /// Its path, or its name in backticks.
    label: String,
    /// Empty for a package from outside.
    files: Vec<&'a str>,
    /// Other files of that name.
    namesakes: Vec<&'a str>,
}

impl<'a> Subject<'a> {
    /// The package from outside that has the same name.
    fn outside_package(&self, name: &'a str) -> Self {
        let namesakes = self.files.iter().copied().take(1).collect();
        Self { name, label: format!("`{name}`"), files: Vec::new(), namesakes }
    }
}

impl Tool for Dependents {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let Some(word) = Modules::written_module(&arguments.module).filter(|word| !word.is_empty())
        else {
            return Ok(not_applicable("that is not one module"));
        };
        let graph = Graph::open(arguments.exhaustive)?;
        let mut subject = subject(&graph, word);
        if arguments.imports {
            return Ok(requirements::report(&graph, &subject));
        }
        let declarations = manifests::declaring(word)?;
        // A declared dependency outweighs a file that happens to share its name.
        if !declarations.is_empty() && own_package(&graph.modules, word).is_none() {
            subject = subject.outside_package(word);
        }
        let is_unknown = subject.files.is_empty() && declarations.is_empty();
        let is_defined = || graph.definitions(word).map(|found| !found.is_empty());
        // A function may share a package's name, as `json` does. A type does not.
        if is_unknown && word.starts_with(char::is_uppercase) && is_defined()? {
            return Ok(not_applicable(format!("`{word}` is a definition, not a module")));
        }
        let (importers, unparsed) = importers::find(&graph, &subject)?;
        // A workspace's package may only share its name with a dependency in another language.
        if importers.is_empty() && !declarations.is_empty() && !subject.files.is_empty() {
            let outside = subject.outside_package(word);
            let (importers, unparsed) = importers::find(&graph, &outside)?;
            if !importers.is_empty() {
                return Ok(report(&graph, &outside, &importers, &declarations, unparsed));
            }
        }
        if is_unknown && importers.is_empty() {
            let report = not_applicable(format!("no module, import or manifest has `{word}`"));
            if arguments.unstable_maybe_prose || is_defined()? {
                return Ok(report);
            }
            return Ok(report.status(Status::NotFound).headline(format!(
                "No module here is named `{word}`, and no import or manifest names it."
            )));
        }
        Ok(report(&graph, &subject, &importers, &declarations, unparsed))
    }
}

/// The folder of a package of this name that the repository holds.
fn own_package<'a>(modules: &'a Modules, word: &str) -> Option<&'a str> {
    let imported_as = word.replace('-', "_");
    // Python imports a package by its top folder, whatever its manifest calls it.
    let python = || {
        let is_package = |path: &&str| paths::name(path) == "__init__.py";
        let is_top = |folder: &&str| {
            !modules.paths.contains(&paths::joined(paths::folder(folder), "__init__.py"))
        };
        let sources = modules.named(&imported_as).filter(|it| paths::role(it) == Role::Source);
        sources.filter(is_package).map(paths::folder).find(is_top)
    };
    modules.package_folder(word).or_else(|| modules.package_folder(&imported_as)).or_else(python)
}

fn subject<'a>(graph: &'a Graph, word: &'a str) -> Subject<'a> {
    let modules = &graph.modules;
    let mut files = modules.files_matching(word);
    let package = own_package(modules, word);
    let source = files.first().copied().filter(|path| paths::role(path) == Role::Source);
    let folder = package.or_else(|| match source {
        Some(path) => {
            let is_go_package =
                path.ends_with(".go") && paths::name(paths::folder(path)) == paths::stem(path);
            ((paths::is_folder_index(path) || is_go_package) && !word.ends_with(paths::name(path)))
                .then(|| paths::folder(path))
        }
        None => modules.folder_ending(word),
    });
    let namesakes = files
        .split_off(files.len().min(1))
        .into_iter()
        .filter(|path| paths::role(path) == Role::Source)
        .collect();
    let any_file = if word.contains(['.', '/']) { files.first().copied() } else { None };
    match (folder, source.or(any_file)) {
        (Some(folder), _) => Subject {
            name: if package.is_some() { word } else { paths::name(folder) },
            label: if package.is_some() { format!("`{word}`") } else { format!("{folder}/") },
            files: modules
                .below(folder)
                .filter(|path| package.is_none() || paths::role(path) == Role::Source)
                .collect(),
            namesakes,
        },
        (None, Some(path)) => {
            Subject { name: paths::module_name(path), label: path.to_owned(), files, namesakes }
        }
        (None, None) => {
            Subject { name: word, label: format!("`{word}`"), files: Vec::new(), namesakes }
        }
    }
}

fn report(
    graph: &Graph,
    subject: &Subject,
    importers: &[Importer],
    declarations: &[Declaration],
    unparsed: usize,
) -> Report {
    let tests =
        importers.iter().filter(|importer| paths::role(&importer.path) == Role::Test).count();
    let among = if tests > 0 { format!(" ({tests} in tests)") } else { String::new() };
    let at_least = if unparsed > 0 { "at least " } else { "" };
    let used = format!("used by {at_least}{}{among}", count(importers.len(), "file"));
    let label = &subject.label;
    let headline = match (declarations.len(), importers.len()) {
        (0, 0) => format!("No file imports {label}, and no manifest names it."),
        (0, _) => format!("{label} is {used}."),
        (manifests, _) => {
            format!("{label} is a dependency in {}, and is {used}.", count(manifests, "manifest"))
        }
    };
    let declared = declarations
        .iter()
        .take(MANIFESTS_SHOWN)
        .map(|found| format!("{}:{}  {}", found.path, found.line, shortened(&found.text, 80)));
    let declared: Vec<_> = declared
        .chain(layout::remainder(
            declarations.iter().skip(MANIFESTS_SHOWN).map(|found| &*found.path),
        ))
        .collect();
    let shown = SHOWN - declarations.len().min(MANIFESTS_SHOWN);
    let imported = importers
        .iter()
        .take(shown)
        .map(|found| format!("{}:{}  {}", found.path, found.line, shortened(&found.what, 80)));
    let imported: Vec<_> = imported
        .chain(layout::remainder(importers.iter().skip(shown).map(|found| &*found.path)))
        .collect();
    let mut notes = Vec::new();
    if !subject.namesakes.is_empty() {
        notes.push(format!(
            "Also of that name, and not counted: {}.",
            prose::list(subject.namesakes.iter().take(3).copied(), "and")
        ));
    }
    if unparsed > 0 {
        notes.push(layout::unparsed(
            graph,
            unparsed,
            "dependents",
            "module",
            subject.label.trim_matches('`'),
        ));
    }
    let sections: Vec<_> = [declared, imported, notes]
        .iter()
        .filter(|rows| !rows.is_empty())
        .map(|rows| rows.join("\n"))
        .collect();
    Report::new(format!(
        "{} and {}",
        count(importers.len(), "file"),
        count(declarations.len(), "manifest")
    ))
    .status(Status::Answered)
    .headline(headline)
    .text(sections.join("\n\n"))
    .confidence(if importers.is_empty() && declarations.is_empty() { 0.6 } else { 0.9 })
    .results(
        declarations
            .iter()
            .map(|found| Citation::line(&found.path, found.line).note("declares it")),
    )
    .results(
        importers.iter().map(|found| Citation::line(&found.path, found.line).note(&found.what)),
    )
    .results(subject.files.first().map(|path| Citation::file(path)))
}

sleuth_sdk::tool!(Dependents);
