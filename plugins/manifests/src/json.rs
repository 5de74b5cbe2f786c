//! `package.json` and `composer.json`.

use sleuth_paths as paths;
use sleuth_sdk::Value;

use super::{Ecosystem, Package};
use crate::Fact;

const TABLES: [(&str, &str); 6] = [
    ("dependencies", ""),
    ("require", ""),
    ("optionalDependencies", "optional"),
    ("peerDependencies", "peer"),
    ("devDependencies", "dev"),
    ("require-dev", "dev"),
];

/// The line of the last of these keys, each sought after the one before.
pub fn line_of(text: &str, keys: &[&str]) -> u32 {
    let find = |from: usize, key: &&str| {
        let quoted = format!("\"{key}\"");
        let mut places =
            text[from..].match_indices(&quoted).map(|(at, _)| from + at + quoted.len());
        places.find(|&end| text[end..].trim_start().starts_with(':')).unwrap_or(from)
    };
    text[..keys.iter().fold(0, find)].matches('\n').count() as u32 + 1
}

pub fn read(path: &str, text: &str, ecosystem: Ecosystem) -> Package {
    let mut package = Package::new(path, ecosystem);
    let manifest: Value = text.parse().unwrap_or_default();
    package.is_partly_read = !manifest.is_object();
    package.set_name(manifest["name"].as_str());
    package.is_private = manifest["private"] == true || manifest["private"] == "true";
    let is_root = paths::folder(path).is_empty();
    package.is_virtual = !package.is_named && (is_root || manifest["dependencies"].is_null())
        || package.is_private && !manifest["workspaces"].is_null()
        || package.is_private && is_root && manifest["dependencies"].is_null();
    let fact = |key: &str| package.fact(manifest[key].as_str()?, line_of(text, &[key]));
    (package.description, package.licence) = (fact("description"), fact("license"));
    package.library = manifest["main"].as_str().map(str::to_owned);
    let program = |name: &str, file: &Value| {
        Some((
            paths::name(name).to_owned(),
            Fact::new(file.as_str()?, path, line_of(text, &["bin"])),
        ))
    };
    package.programs = match &manifest["bin"] {
        Value::Object(programs) => {
            programs.iter().filter_map(|(name, file)| program(name, file)).collect()
        }
        Value::Array(files) => {
            files.iter().filter_map(|file| program(file.as_str()?, file)).collect()
        }
        file => Vec::from_iter(program(&package.name, file)),
    };
    for (table, group) in TABLES {
        for (name, requirement) in manifest[table].as_object().into_iter().flatten() {
            // Composer lists PHP itself and its extensions too.
            if ecosystem == Ecosystem::Npm || name.contains('/') {
                package.depend(
                    name,
                    requirement.as_str().unwrap_or_default(),
                    group,
                    line_of(text, &[table, name]),
                );
            }
        }
    }
    package
}
