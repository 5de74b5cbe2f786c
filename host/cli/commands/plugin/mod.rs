//! `sleuth plugin`

mod check;
mod list;

use crate::cli::{Context, Exit};

/// Manage tools and planners
#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// List the tools and planners
    List,
    Check(check::Args),
}

impl Command {
    pub(super) fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Self::List => list::run(context),
            Self::Check(args) => check::run(context, args),
        }
    }
}
