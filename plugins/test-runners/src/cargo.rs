//! `cargo test`, which names a test by its target and its path of modules.

use sleuth_paths as paths;
use sleuth_paths::relative;
use toml::{Table, Value};

use crate::Test;
use crate::command::{Filter, Selection};
use crate::project::Project;

/// A crate that a package builds.
struct Target {
    /// `--lib`, `--bin`, `--test` and so on.
    option: String,
    name: Option<String>,
    /// The crate's root file, relative to the package.
    root: String,
}

pub fn select(test: &Test, project: &dyn Project) -> Option<Selection> {
    let folder = project.nearest(&test.path, &["Cargo.toml"])?;
    let manifest = project.text(folder, "Cargo.toml").parse::<Table>().ok()?;
    let section = manifest.get("package")?;
    let package = section.get("name")?.as_str()?;
    let file = relative(&test.path, folder);
    let mut targets = declared(&manifest);
    let finds_tests = section.get("autotests").and_then(Value::as_bool).unwrap_or(true);
    let found = conventional(file, package, |root| project.has(folder, root));
    targets.extend(found.into_iter().filter(|target| finds_tests || target.option != "--test"));
    // The innermost crate owns the file, and the first one declared wins a tie.
    let target = targets.iter().find(|target| target.root == file).or_else(|| {
        let around = targets.iter().filter(|one| paths::is_within(file, paths::folder(&one.root)));
        around.rev().max_by_key(|target| paths::folder(&target.root).len())
    })?;
    // Within its own folder a package needs no `-p`, and need not be a member of a workspace.
    let mut selection = Selection::new("cargo", folder, "cargo test").argument(&target.option);
    if let Some(name) = &target.name {
        selection = selection.argument(name);
    }
    let mut modules = Vec::new();
    if target.root != file {
        let inner = relative(file, paths::folder(&target.root)).trim_end_matches(".rs");
        modules.extend(inner.split('/').filter(|&part| part != "mod"));
    }
    Some(match &test.case {
        Some(case) => {
            modules.extend(case.parts());
            let selection = selection.argument("--").argument("--exact");
            selection.named(Filter::Arguments, Some(modules.join("::")))
        }
        None if modules.is_empty() => selection,
        None => selection.argument("--").named(Filter::Arguments, Some(modules.join("::") + "::")),
    })
}

/// The targets to which the manifest gives a path.
fn declared(manifest: &Table) -> Vec<Target> {
    let target = |kind: &str, table: &Value| {
        let text = |key: &str| table.get(key)?.as_str();
        let name = if kind == "lib" { None } else { Some(text("name")?.to_owned()) };
        let root = text("path")?.trim_start_matches("./").to_owned();
        Some(Target { option: format!("--{kind}"), name, root })
    };
    let mut targets = Vec::from_iter(manifest.get("lib").and_then(|table| target("lib", table)));
    for kind in ["bin", "test", "bench", "example"] {
        let tables = manifest.get(kind).and_then(Value::as_array).into_iter().flatten();
        targets.extend(tables.filter_map(|table| target(kind, table)));
    }
    targets
}

/// The targets that Cargo finds by their place, and that `file` may belong to.
fn conventional(file: &str, package: &str, exists: impl Fn(&str) -> bool) -> Vec<Target> {
    let target = |option: &str, name: Option<&str>, root: String| Target {
        option: option.to_owned(),
        name: name.map(str::to_owned),
        root,
    };
    let mut targets = vec![
        target("--lib", None, "src/lib.rs".into()),
        target("--bin", Some(package), "src/main.rs".into()),
    ];
    let places = [
        ("tests", "--test"),
        ("benches", "--bench"),
        ("examples", "--example"),
        ("src/bin", "--bin"),
    ];
    for (place, option) in places.into_iter().filter(|(place, _)| paths::is_within(file, place)) {
        let name = relative(file, place).split('/').next().unwrap_or_default();
        let name = name.trim_end_matches(".rs");
        targets.push(target(option, Some(name), format!("{place}/{name}.rs")));
        targets.push(target(option, Some(name), format!("{place}/{name}/main.rs")));
    }
    targets.retain(|target| exists(&target.root));
    targets
}
