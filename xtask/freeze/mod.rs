//! `cargo xtask freeze`

mod interface;
mod plugins;
mod stored;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use crate::{checkout, output};

/// Keep what this version promises in tests/frozen, where tests hold later versions to it
///
/// Run it just before a version is released, and never for that version afterwards.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(Args {}: Args) -> anyhow::Result<()> {
    let program = cargo_build()?;
    let codeowners = plugins::freeze()?.join("codeowners/plugin.wasm");
    let frozen = |part: &str| checkout().join("tests/frozen").join(part);
    let version = env!("CARGO_PKG_VERSION");
    stored::freeze(&program, &codeowners, &frozen("stored").join(version))?;

    let home = tempfile::tempdir()?;
    let promises = interface::promises(checkout(), sleuth_in(&program, home.path()))?;
    fs::create_dir_all(frozen("interface"))?;
    let lines: String = promises.iter().map(|promise| format!("{promise}\n")).collect();
    Ok(fs::write(frozen("interface").join(format!("{version}.txt")), lines)?)
}

/// The program, built beside this one.
fn cargo_build() -> anyhow::Result<PathBuf> {
    let arguments = ["build", "--bin", "sleuth", "--example", "xtask"];
    output(Command::new(env!("CARGO")).args(arguments).current_dir(checkout()))?;
    let examples = std::env::current_exe()?.with_file_name("");
    Ok(examples.with_file_name("sleuth"))
}

/// With nothing of the user's: its settings and data are under `config` and `data` in `home`.
fn sleuth_in(program: &Path, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.env("XDG_CONFIG_HOME", home.join("config")).env("XDG_DATA_HOME", home.join("data"));
    command
}

/// Removes what an earlier run left.
fn clear(folder: &Path) -> anyhow::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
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
