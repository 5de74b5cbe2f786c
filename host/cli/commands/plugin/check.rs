//! `sleuth plugin check`

use std::path::PathBuf;

use anyhow::Context as _;

use crate::Error;
use crate::cli::terminal::{self, GOOD, Text};
use crate::cli::{Context, Exit};
use crate::sandbox::Manifest;

/// Say whether a file is a plugin that sleuth can run, and if not, why
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A wasm component
    file: PathBuf,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let file = args.file.display();
    let bytes = std::fs::read(&args.file).with_context(|| format!("cannot read {file}"))?;
    let manifest = Manifest::of(&bytes, &context.host()?.runtime).map_err(|error| Error {
        message: format!("{file} is not a usable plugin: {error}"),
        ..error
    })?;
    if context.options.json {
        terminal::print_json(&manifest);
    } else {
        let (kind, name) = (manifest.kind.noun(), &manifest.descriptor.name);
        Text::default()
            .styled(GOOD, "✓ ")
            .plain(format!("{file} is a {kind} named `{name}`"))
            .end_line()
            .print();
    }
    Ok(Exit::Success)
}
