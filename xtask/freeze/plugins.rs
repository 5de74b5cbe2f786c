//! The WIT, and the Rust examples built against it.

use std::fs;
use std::path::PathBuf;

use super::{clear, copy};
use crate::{checkout, plugins};

/// Returns the folder, which is named for the release.
pub fn freeze() -> anyhow::Result<PathBuf> {
    let wit = checkout().join("wit");
    let version = env!("CARGO_PKG_VERSION");

    let mut names = Vec::new();
    for entry in fs::read_dir(checkout().join("examples"))? {
        let entry = entry?;
        if entry.path().join("Cargo.toml").exists() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    let components = plugins::build(&names)?;

    let frozen = checkout().join(format!("tests/frozen/plugins/{version}"));
    clear(&frozen)?;
    copy(&wit, &frozen.join("wit"))?;
    for (name, component) in names.iter().zip(components) {
        let (example, folder) = (checkout().join("examples").join(name), frozen.join(name));
        copy(&component, &folder.join("plugin.wasm"))?;
        for part in ["scenarios.jsonl", "sample"] {
            copy(&example.join(part), &folder.join(part))?;
        }
        println!("froze {name}");
    }
    Ok(frozen)
}
