//! `sleuth inspect`

use crate::cli::terminal::{self, Text};
use crate::cli::{Context, Exit, markdown};
use crate::engine;

/// Show why a stored session answered as it did
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A session's id, the start or end of one, or a file [default: the latest]
    id: Option<String>,
    /// Add the answer, and list more
    #[arg(long)]
    full: bool,
    /// List all its results, however few the answer showed
    #[arg(long, conflicts_with_all = ["full", "format"])]
    results: bool,
    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A panel for the terminal
    Text,
    /// A report to paste into an issue
    Markdown,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    context.check_format(args.format == Format::Text)?;
    let opened = context.open_session(args.id.as_deref())?;
    opened.warn_if_foreign();
    match args.format {
        _ if context.options.json => terminal::print_json(&opened.session),
        _ if args.results => {
            let results = &opened.session.results;
            let list =
                if results.is_empty() { "It has no results." } else { &engine::lay_out(results) };
            Text::default().lines(list).print()
        }
        Format::Text => terminal::panel(&opened.session, args.full, opened.is_foreign).print(),
        Format::Markdown => {
            Text::default().lines(&markdown::inspection(&opened.session, opened.is_foreign)).print()
        }
    }
    Ok(Exit::Success)
}
