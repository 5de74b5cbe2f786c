//! `cargo xtask freeze`

use std::fs;
use std::path::Path;

use anyhow::Context;

use crate::{checkout, plugins};

/// Keep the WIT, and the Rust examples built against it, in tests/frozen/plugins/VERSION
///
/// Run it just before a version of the WIT is released, and never for that version afterwards.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(Args {}: Args) -> anyhow::Result<()> {
    let wit = checkout().join("wit");
    let mut resolve = wit_parser::Resolve::default();
    let (package, _) = resolve.push_dir(&wit)?;
    let version =
        resolve.packages[package].name.version.as_ref().context("the WIT has no version")?;

    let mut names = Vec::new();
    for entry in fs::read_dir(checkout().join("examples"))? {
        let entry = entry?;
        if entry.path().join("Cargo.toml").exists() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    let components = plugins::build(&names)?;

    let frozen = checkout().join(format!("tests/frozen/plugins/{version}"));
    if frozen.exists() {
        fs::remove_dir_all(&frozen)?;
    }
    copy(&wit, &frozen.join("wit"))?;
    for (name, component) in names.iter().zip(components) {
        let (example, folder) = (checkout().join("examples").join(name), frozen.join(name));
        copy(&component, &folder.join("plugin.wasm"))?;
        for part in ["scenarios.jsonl", "sample"] {
            copy(&example.join(part), &folder.join(part))?;
        }
        println!("froze {name}");
    }
    Ok(())
}

/// Copies a file, or a folder with all that it holds.
fn copy(from: &Path, to: &Path) -> anyhow::Result<()> {
    if from.is_dir() {
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
        return Ok(());
    }
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(fs::write(to, fs::read(from).with_context(|| format!("cannot read {}", from.display()))?)?)
}
