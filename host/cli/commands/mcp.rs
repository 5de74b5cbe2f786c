//! `sleuth mcp`

use clap::builder::RangedU64ValueParser;

use crate::cli::{Context, Exit, mcp};

/// Serve other agents over the Model Context Protocol, on standard input and output
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Offer only these tools, such as investigate,show,grep
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    tools: Vec<String>,
    /// About how long a result may be, unless its call says
    #[arg(long, value_name = "N", value_parser = budget())]
    max_tokens: Option<usize>,
}

fn budget() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(mcp::FEWEST_TOKENS as u64..=mcp::MOST_TOKENS as u64)
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    mcp::serve(context, &args.tools, args.max_tokens)?;
    Ok(Exit::Success)
}
