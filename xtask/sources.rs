//! The built-in plugins, and a digest of all that each is built from.
//!
//! The integration tests include this file too, to tell when `plugins/dist` is out of date.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use sha2::{Digest, Sha256};

pub struct BuiltIn {
    /// The stem of its files in `plugins/dist`, such as `tool-grep`.
    pub stem: String,
    pub digest: String,
}

impl BuiltIn {
    /// Whether `plugins/dist` holds it, built from today's sources.
    pub fn is_fresh(&self, checkout: &Path) -> bool {
        let manifest =
            fs::read_to_string(checkout.join(format!("plugins/dist/{}.json", self.stem)));
        manifest.is_ok_and(|manifest| manifest.contains(&self.digest))
    }
}

pub fn built_ins(checkout: &Path) -> anyhow::Result<Vec<BuiltIn>> {
    let lock: toml::Table = fs::read_to_string(checkout.join("Cargo.lock"))?.parse()?;
    let packages = lock["package"].as_array().context("Cargo.lock lists no packages")?;
    let mut built_ins = Vec::new();
    for kind in ["tool", "planner"] {
        for entry in fs::read_dir(checkout.join(format!("plugins/{kind}s")))? {
            let folder = entry?.path();
            let stem = format!("{kind}-{}", folder.file_name().unwrap_or_default().display());
            let mut locked = BTreeSet::new();
            add_locked(packages, &format!("sleuth-{stem}"), &mut locked);
            // The workspace's own libraries are named for their folders.
            let library = |package: &String| {
                Some(
                    checkout
                        .join("plugins")
                        .join(package.strip_prefix("sleuth-")?.split(' ').next()?),
                )
            };
            let folders = locked.iter().filter_map(library).chain([checkout.join("wit"), folder]);
            let mut hasher = Sha256::new();
            for file in folders.flat_map(|folder| files_in(&folder)) {
                // Git may have changed the line ends on checkout.
                hasher.update(fs::read_to_string(&file)?.replace("\r\n", "\n"));
            }

            locked.iter().for_each(|package| hasher.update(package));
            built_ins.push(BuiltIn {
                stem,
                digest: hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect(),
            });
        }
    }
    built_ins.sort_by(|a, b| a.stem.cmp(&b.stem));
    Ok(built_ins)
}

/// What `sleuth plugin new` unpacks. The same sources always give the same bytes.
pub fn sdk_archive(checkout: &Path) -> anyhow::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, folder) in [("sdk", checkout.join("plugins/sdk")), ("wit", checkout.join("wit"))] {
        for file in files_in(&folder) {
            let text = fs::read_to_string(&file)?.replace("\r\n", "\n");
            let mut header = tar::Header::new_ustar();
            header.set_size(text.len() as u64);
            header.set_mode(0o644);
            let path = Path::new(name).join(file.strip_prefix(&folder)?);
            archive.append_data(&mut header, path, text.as_bytes())?;
        }
    }
    Ok(archive.into_inner()?)
}

/// The source files below a folder, sorted.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = ignore::WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build().flatten();
    let is_source = |path: &PathBuf| {
        path.extension().is_some_and(|extension| {
            ["json", "rs", "toml", "txt", "wit"].iter().any(|known| extension == *known)
        })
    };
    entries.map(ignore::DirEntry::into_path).filter(is_source).collect()
}

/// Adds the name and version of a package and of all that it depends on. `wanted` is as the lock
/// file writes a dependency: a name, with a version if there are several.
fn add_locked(packages: &[toml::Value], wanted: &str, locked: &mut BTreeSet<String>) {
    for package in packages {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let versioned = format!("{} {}", field("name"), field("version"));
        if (wanted == field("name") || wanted == versioned) && locked.insert(versioned) {
            let dependencies =
                package.get("dependencies").and_then(toml::Value::as_array).into_iter().flatten();
            dependencies
                .filter_map(toml::Value::as_str)
                .for_each(|dependency| add_locked(packages, dependency, locked));
        }
    }
}
