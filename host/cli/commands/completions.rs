//! `sleuth completions`

use clap::CommandFactory;

use crate::cli::terminal::Text;
use crate::cli::{CommandLine, Exit};

/// Print a shell's completion script
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut CommandLine::command(), "sleuth", &mut script);
    Text::default().lines(str::from_utf8(&script)?).print();
    Ok(Exit::Success)
}
