//! The project's chores, run as `cargo xtask TASK`.

mod bench;
mod dist;
mod fit;
mod freeze;
mod plugins;
mod sources;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    Plugins(plugins::Args),
    Dist(dist::Args),
    Freeze(freeze::Args),
    Bench(bench::Args),
    Fit(fit::Args),
    /// Run `sleuth plugin`, which saves the other tasks from building sleuth too
    #[command(hide = true)]
    Plugin {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Plugins(args) => plugins::run(args)?,
        Task::Dist(args) => dist::run(args)?,
        Task::Freeze(args) => freeze::run(args)?,
        Task::Bench(args) => bench::run(args)?,
        Task::Fit(args) => fit::run(args)?,
        Task::Plugin { arguments } => {
            let command = ["sleuth", "plugin"].map(OsString::from);
            return Ok(sleuth::run_command_line(command.into_iter().chain(arguments)));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn target_folder() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or(checkout().join("target"), PathBuf::from)
}

/// Runs a program that must succeed, and returns what it printed.
fn output(command: &mut Command) -> anyhow::Result<String> {
    let done = command
        .stderr(std::process::Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    let printed = String::from_utf8_lossy(&done.stdout).into_owned();
    ensure!(done.status.success(), "{command:?} failed\n{printed}");
    Ok(printed)
}
