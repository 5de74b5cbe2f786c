//! `cargo test`, which names a test by its target and its path of modules.

use sleuth_heuristics::{manifests, paths};

use crate::Test;
use crate::command::{Filter, Selection};
use crate::project::{Project, relative};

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
    let manifest = project.text(folder, "Cargo.toml");
    let (package, _) = manifests::field("Cargo.toml", &manifest, "name")?;
    let file = relative(&test.path, folder);
    let mut targets = declared(&manifest);
    let finds_tests = !manifest.replace(' ', "").contains("autotests=false");
    let found = conventional(file, &package, |root| project.has(folder, root));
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

fn declared(manifest: &str) -> Vec<Target> {
    let target = |table: &str| {
        let (heading, body) = table.split_once('\n')?;
        let kind = heading.split(']').next()?.trim_start_matches('[');
        let value = |key| manifests::field("Cargo.toml", body, key).map(|(value, _)| value);
        let name = match kind {
            "lib" => None,
            "bin" | "test" | "bench" | "example" => Some(value("name")?),
            _ => return None,
        };
        let root = value("path")?.trim_start_matches("./").to_owned();
        Some(Target { option: format!("--{kind}"), name, root })
    };
    manifest.split("\n[").filter_map(target).collect()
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
