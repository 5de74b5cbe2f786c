//! `sleuth mcp`

use crate::cli::{Context, Exit, mcp};

/// Serve other agents over the Model Context Protocol, on standard input and output
#[derive(clap::Args)]
pub(in crate::cli) struct Args {}

pub(super) fn run(context: &Context, _: Args) -> anyhow::Result<Exit> {
    mcp::serve(context)?;
    Ok(Exit::Success)
}
