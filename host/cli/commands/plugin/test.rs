//! `sleuth plugin test`

use std::path::{Path, PathBuf};

use crate::Error;
use crate::cli::commands::eval::evaluate;
use crate::cli::plugins::read_component;
use crate::cli::terminal::{GOOD, Text};
use crate::cli::{Context, Exit};
use crate::facade::DEFAULT_PLANNER;
use crate::sandbox::{Catalog, Grant, Plugin, Source};
use crate::session::PluginKind;

/// Where the projects that `plugin new` writes put their component.
const BUILD_FOLDERS: &[&str] = &[".", "target/wasm32-unknown-unknown/release"];
const MISSES_SHOWN: usize = 5;

/// Run a plugin's scenarios in the sandbox
///
/// The plugin runs beside the built-ins, without the installed plugins. It is granted what it asks
/// for, except that `forge` and `model` take --allow. The exit status is 1 if a scenario fails.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A wasm component [default: the one built in this folder]
    file: Option<PathBuf>,
    /// One JSON object a line. Each `corpus` is a folder beside this file, or below -C
    #[arg(default_value = "scenarios.jsonl")]
    scenarios: PathBuf,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let file = args.file.map_or_else(built_component, Ok)?;
    let beside = args.scenarios.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let mut host = context.host_at(context.options.root.as_deref().unwrap_or(beside).to_owned())?;
    // What the author happens to have installed must not decide whether a scenario holds.
    host.catalog = Catalog::built_in();
    context.add_named_plugins(&mut host)?;

    let component = read_component(&file)?;
    let manifest = context.examine(&host, &file, &component)?;
    host.default_planner = match manifest.kind {
        PluginKind::Tool => DEFAULT_PLANNER.to_owned(),
        PluginKind::Planner => manifest.descriptor.name.clone(),
    };
    let mut grants = context.allowed()?;
    let local = Grant::ALL.iter().filter(|grant| !grant.leaves_the_machine);
    grants.extend(local.map(|grant| grant.name.to_owned()));
    context.add_loaded(
        &mut host,
        &file,
        Plugin::new(manifest, Source::Loaded(component), grants),
    )?;
    let exit = evaluate(context, host, &args.scenarios, false, MISSES_SHOWN)?;
    if exit == Exit::Success && !context.options.json {
        Text::default()
            .end_line()
            .styled(GOOD, "✓ ")
            .plain("Every scenario holds")
            .end_line()
            .print();
    }
    Ok(exit)
}

fn built_component() -> Result<PathBuf, Error> {
    let entries = BUILD_FOLDERS.iter().flat_map(std::fs::read_dir).flatten().flatten();
    let is_component = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "wasm");
    match &entries.map(|entry| entry.path()).filter(is_component).collect::<Vec<_>>()[..] {
        [file] => Ok(file.clone()),
        [] => Err(Error::new("no component has been built in this folder")
            .with_hint("build it as its README says, or name the .wasm file")),
        _ => {
            Err(Error::new("this folder has several components").with_hint("name the one to test"))
        }
    }
}
