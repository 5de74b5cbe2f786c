//! `sleuth plugin test`

use std::path::{Path, PathBuf};

use crate::cli::commands::eval::evaluate;
use crate::cli::config::read_settings;
use crate::cli::plugins::read_component;
use crate::cli::terminal::{GOOD, Text};
use crate::cli::{Context, Exit};
use crate::facade::DEFAULT_PLANNER;
use crate::sandbox::{Catalog, Grant, Plugin, Source};
use crate::session::PluginKind;
use crate::{Error, disk};

/// Where a Rust project from `plugin new` puts its component, below cargo's target folder.
const RELEASE_FOLDER: &str = "wasm32-unknown-unknown/release";
const MISSES_SHOWN: usize = 5;

/// Run a plugin's scenarios in the sandbox
///
/// The plugin runs beside the built-ins, without the installed plugins and your settings. It is granted
/// what it asks for, except that `forge` and `model` take --allow. The exit status is 1 if a scenario fails.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A wasm component [default: the one built in this folder]
    file: Option<PathBuf>,
    /// One JSON object a line. Each `corpus` is a folder beside this file, or below -C
    #[arg(default_value = "scenarios.jsonl")]
    scenarios: PathBuf,
    /// A TOML file with values for the plugin's settings
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let file = args.file.map_or_else(built_component, Ok)?;
    let beside = args.scenarios.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let mut host = context.host_at(context.options.root.as_deref().unwrap_or(beside).to_owned())?;
    // What the author happens to have installed must not decide whether a scenario holds.
    host.catalog = Catalog::built_in();
    context.add_named_plugins(&mut host)?;

    let component = read_component(&file)?;
    let manifest = context.examine(&host, file.display(), &component)?;
    host.catalog.settings = match &args.settings {
        Some(settings) => read_settings(settings, &manifest.descriptor.name)?,
        None => Vec::new(),
    };
    host.catalog.settings.iter().try_for_each(|setting| setting.check(&manifest))?;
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

/// The component that the project in the current folder has built.
pub(super) fn built_component() -> Result<PathBuf, Error> {
    let chosen = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"]
        .into_iter()
        .find_map(|name| std::env::var_os(name).filter(|folder| !folder.is_empty()));
    let release = Path::new(chosen.as_deref().unwrap_or("target".as_ref())).join(RELEASE_FOLDER);
    let folders = match library_name().map(|name| release.join(format!("{name}.wasm"))) {
        Some(file) if file.is_file() => return Ok(file),
        // A chosen target folder is often shared, so its other components are other projects'.
        _ if chosen.is_some() => vec![Path::new(".")],
        _ => vec![Path::new("."), &release],
    };
    let entries = folders.into_iter().flat_map(std::fs::read_dir).flatten().flatten();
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

/// What cargo names the library of the package in the current folder.
fn library_name() -> Option<String> {
    let manifest: toml::Table = disk::read_text(Path::new("Cargo.toml")).ok()?.parse().ok()?;
    let name =
        ["lib", "package"].into_iter().find_map(|table| manifest.get(table)?.get("name")?.as_str());
    Some(name?.replace('-', "_"))
}
