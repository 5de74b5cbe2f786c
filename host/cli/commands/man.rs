//! `sleuth man`

use std::path::PathBuf;

use anyhow::Context as _;
use clap::CommandFactory;

use crate::cli::terminal::Text;
use crate::cli::{CommandLine, Exit};

/// Print the man page
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Write it to this folder instead, with a page for each command
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    match args.into {
        Some(folder) => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(CommandLine::command(), &folder))
            .with_context(|| format!("cannot write to {}", folder.display()))?,
        None => {
            let mut page = Vec::new();
            clap_mangen::Man::new(CommandLine::command()).render(&mut page)?;
            Text::default().lines(str::from_utf8(&page)?).print();
        }
    }
    Ok(Exit::Success)
}
