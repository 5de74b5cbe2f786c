//! `sleuth plugin check`

use std::path::PathBuf;

use super::{info, routes};
use crate::cli::plugins::read_component;
use crate::cli::terminal::{self, GOOD, Text};
use crate::cli::{Context, Exit};
use crate::session::PluginKind;

/// Say whether a file is a plugin that sleuth can run, and which questions would reach it
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A wasm component
    file: PathBuf,
    /// Show where this question would go; may be repeated
    #[arg(long, value_name = "QUESTION")]
    ask: Vec<String>,
    /// Only describe the plugin, and try no questions
    #[arg(long, conflicts_with = "ask")]
    no_questions: bool,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let host = context.host()?;
    let manifest = context.examine(&host, args.file.display(), &read_component(&args.file)?)?;
    let tries_questions = manifest.kind == PluginKind::Tool && !args.no_questions;
    let routes =
        tries_questions.then(|| routes::survey(&host, &manifest, &args.ask)).transpose()?;
    if context.options.json {
        let mut json = info::as_json(&manifest);
        if let Some(routes) = routes {
            json["routes"] = serde_json::json!(routes);
        }
        terminal::print_json(&json);
    } else {
        let (kind, name) = (manifest.kind.noun(), &manifest.descriptor.name);
        let mut text = Text::default();
        text.styled(GOOD, "✓ ");
        text.plain(format!("{} is a {kind} named `{name}`", args.file.display())).end_line();
        info::add_usage(&mut text, &manifest);
        info::add_powers(&mut text, &manifest);
        routes.iter().for_each(|routes| routes.add_to(&mut text));
        text.print();
    }
    Ok(Exit::Success)
}
