//! `cargo xtask bench`: sleuth's wall time as a ratio to a peer's, in one run.

mod graph;
mod history;
mod index;
mod plugins;
mod search;
mod timing;

use std::path::PathBuf;
use std::process::Command;

use crate::{checkout, output};

/// Time sleuth beside its peers. Each folder that is given adds its rows to the table
#[derive(clap::Args)]
pub struct Args {
    /// The Linux 6.1 source tree
    #[arg(long, value_name = "DIR")]
    linux: Option<PathBuf>,
    /// Django's source distribution
    #[arg(long, value_name = "DIR")]
    django: Option<PathBuf>,
    /// Flask's source distribution
    #[arg(long, value_name = "DIR")]
    flask: Option<PathBuf>,
    /// Generate a history of 50,000 commits, and compare with git on it
    #[arg(long)]
    history: bool,
    /// Time Linux with an index, and not without. It rewrites ten files with the same bytes
    #[arg(long, requires = "linux")]
    index: bool,
    /// The ripgrep to compare with
    #[arg(long, value_name = "PROGRAM", default_value = "rg")]
    ripgrep: PathBuf,
    /// The vulture to compare a review of Django with
    #[arg(long, value_name = "PROGRAM")]
    vulture: Option<PathBuf>,
    /// Time this sleuth rather than building one
    #[arg(long, value_name = "PROGRAM")]
    sleuth: Option<PathBuf>,
    /// How often each command runs; the median counts
    #[arg(long, default_value_t = 9)]
    runs: usize,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let sleuth = match &args.sleuth {
        Some(sleuth) => sleuth.canonicalize()?,
        None => {
            output(
                Command::new(env!("CARGO")).args(["build", "--release"]).current_dir(checkout()),
            )?;
            std::env::var_os("CARGO_TARGET_DIR")
                .map_or(checkout().join("target"), PathBuf::from)
                .join("release/sleuth")
        }
    };
    let bench = timing::Bench::start(sleuth, args.runs)?;
    if let (Some(linux), true) = (&args.linux, args.index) {
        return index::run(&bench, linux, &args.ripgrep);
    }
    if args.history {
        history::run(&bench)?;
    }
    if let Some(flask) = &args.flask {
        plugins::run(&bench, flask)?;
    }
    search::run(&bench, &args)?;
    graph::run(&bench, &args)
}
