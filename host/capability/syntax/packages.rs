//! The packages that the repository's manifests declare.

use serde_json::Value;

use crate::capability::files::Tree;
use crate::capability::{Deadline, Result};
use crate::wit::syntax::DeclaredPackage;

const MOST_MANIFESTS: usize = 5000;
const MANIFESTS: [&str; 4] = ["Cargo.toml", "package.json", "go.mod", "pubspec.yaml"];

/// Sorted by the manifest's path. One that is not valid declares nothing.
pub(crate) fn packages(tree: &Tree, deadline: &Deadline) -> Result<Vec<DeclaredPackage>> {
    let files = tree.files(deadline)?.iter().filter(|path| MANIFESTS.contains(&split(path).1));
    let paths: Vec<_> = files.take(MOST_MANIFESTS).map(|path| path.to_string()).collect();
    let declared = tree.map_texts(&paths, deadline, |path, text| declared(path, text))?;
    Ok(declared.into_iter().flatten().flatten().collect())
}

fn declared(path: &str, text: &str) -> Option<DeclaredPackage> {
    let (folder, file) = split(path);
    let (name, roots, dependencies) = match file {
        "Cargo.toml" => cargo(&toml::from_str(text).ok()?)?,
        "package.json" => npm(&serde_json::from_str(text).ok()?),
        _ => {
            let key = if file == "go.mod" { "module" } else { "name:" };
            let value = text.lines().find_map(|line| line.strip_prefix(key))?;
            let name = value.split_whitespace().next()?.trim_matches(['"', '\'']);
            (name.to_owned(), Vec::new(), Vec::new())
        }
    };
    let within = |root: &String| format!("{folder}{}", root.trim_start_matches("./"));
    let roots = roots.iter().map(within).collect();
    Some(DeclaredPackage { name, manifest: path.to_owned(), roots, dependencies })
}

/// A name, roots and dependencies.
type Declared = (String, Vec<String>, Vec<(String, String)>);

fn cargo(manifest: &Value) -> Option<Declared> {
    let as_imported = |name: &str| name.replace('-', "_");
    let name = manifest["lib"]["name"].as_str().or(manifest["package"]["name"].as_str())?;
    let library = manifest["lib"]["path"].as_str().unwrap_or("src/lib.rs");
    let targets =
        ["bin", "test", "example", "bench"].into_iter().filter_map(|key| manifest[key].as_array());
    let others = targets.flatten().filter_map(|target| target["path"].as_str());
    let roots = [library].into_iter().chain(others).chain(manifest["package"]["build"].as_str());

    let platforms = manifest["target"].as_object().into_iter().flat_map(|targets| targets.values());
    let dependencies = [manifest].into_iter().chain(platforms).flat_map(|table| {
        entries(table, &["dependencies", "dev-dependencies", "build-dependencies"])
    });
    let dependencies = dependencies.map(|(key, value)| {
        (as_imported(key), as_imported(value["package"].as_str().unwrap_or(key)))
    });
    Some((as_imported(name), roots.map(str::to_owned).collect(), dependencies.collect()))
}

fn npm(manifest: &Value) -> Declared {
    let roots =
        ["source", "main", "module", "bin"].into_iter().filter_map(|key| manifest[key].as_str());
    let keys = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
    let dependencies = entries(manifest, &keys).map(|(name, _)| (name.clone(), name.clone()));
    let name = manifest["name"].as_str().unwrap_or_default();
    (name.to_owned(), roots.map(str::to_owned).collect(), dependencies.collect())
}

fn entries<'a>(
    table: &'a Value,
    keys: &'a [&str],
) -> impl Iterator<Item = (&'a String, &'a Value)> {
    keys.iter().filter_map(|&key| table[key].as_object()).flatten()
}

/// The folder, with its last `/`, and the name.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}
