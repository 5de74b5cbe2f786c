//! `sleuth plugin check`

use std::path::PathBuf;

use super::info;
use crate::cli::plugins::read_component;
use crate::cli::terminal::{self, GOOD, Text};
use crate::cli::{Context, Exit};

/// Say whether a file is a plugin that sleuth can run, and if not, why
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A wasm component
    file: PathBuf,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let manifest = context.examine(&context.host()?, &args.file, &read_component(&args.file)?)?;
    if context.options.json {
        terminal::print_json(&info::as_json(&manifest));
    } else {
        let (kind, name) = (manifest.kind.noun(), &manifest.descriptor.name);
        let mut text = Text::default();
        text.styled(GOOD, "✓ ");
        text.plain(format!("{} is a {kind} named `{name}`", args.file.display())).end_line();
        info::add_usage(&mut text, &manifest);
        info::add_powers(&mut text, &manifest);
        text.print();
    }
    Ok(Exit::Success)
}
