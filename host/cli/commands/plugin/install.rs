//! `sleuth plugin install`

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use serde_json::json;

use super::info;
use crate::cli::plugins::read_component;
use crate::cli::terminal::{self, BOLD, GOOD, Text, WARNING};
use crate::cli::{Context, Exit};
use crate::sandbox::{Catalog, Manifest};
use crate::session::PluginKind;
use crate::{Error, disk};

/// Install a tool, a planner or a language
///
/// It shows what the plugin could do, and asks. With no terminal, --allow must name every
/// capability that the plugin asks for.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A wasm component, or a language's folder
    file: PathBuf,
    /// Refuse the file unless this is its SHA-256 digest
    #[arg(long, value_name = "HEX")]
    sha256: Option<String>,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    if args.file.is_dir() {
        return super::language::install(context, &args.file, args.sha256.as_deref());
    }
    let (installed, mut granted) = (context.installed()?, context.allowed()?);
    let component = read_component(&args.file)?;
    if let Some(expected) = &args.sha256 {
        check_digest(&args.file, &component, expected)?;
    }
    let host = context.host()?;
    if !context.options.json {
        Text::default()
            .styled(BOLD, format!("Compiling {}…", args.file.display()))
            .end_line()
            .eprint();
    }
    let manifest = context.examine(&host, &args.file, &component)?;
    let (kind, name, label) = (manifest.kind, &manifest.descriptor.name, manifest.label());
    let replaces_built_in =
        Catalog::built_in().get(kind, name).is_ok_and(|it| !it.yields_its_name());
    if replaces_built_in && !context.options.replace_built_in {
        let file = args.file.display();
        return Err(Error::new(format!("{file} has the name of the built-in {label}"))
            .with_hint("to have it take the built-in's place, add --replace-built-in")
            .into());
    }

    let mut text = Text::default();
    text.styled(BOLD, &label).end_line();
    info::add_identity(&mut text, &manifest);
    let mut is_settled = !context.options.allow.is_empty();
    let mut replaced = None;
    match installed.record(kind, name) {
        Ok(earlier) if earlier.manifest.digest == manifest.digest => {
            granted.extend(earlier.grants);
            is_settled = true;
        }
        Ok(earlier) => {
            let change = "It differs from the one installed, whose grants do not carry over.";
            text.styled(WARNING, change).end_line();
            replaced = Some(earlier.manifest.digest);
        }
        Err(_) => {}
    }
    if replaces_built_in {
        text.styled(WARNING, "It takes the place of the built-in of that name.").end_line();
    }
    if let roles @ [_, ..] = &manifest.descriptor.roles()[..] {
        text.lines(&format!("Planners will turn to it first for: {}.", roles.join(", ")));
    }
    info::add_powers(&mut text, &manifest);
    text.eprint();
    get_consent(&manifest, manifest.capabilities.is_subset(&granted), is_settled)?;

    (installed.install(&manifest, &component))
        .with_context(|| format!("cannot install into {}", installed.folder.display()))?;
    replaced.iter().for_each(|digest| host.runtime.remove_from_cache(digest));
    if !host.runtime.has_cached(&manifest.digest) {
        terminal::print_warning(
            "the cache cannot be written, so each run that uses it compiles it",
        );
    }
    if context.options.json {
        terminal::print_json(&json!({ "installed": info::as_json(&manifest) }));
    } else {
        let usage = match kind {
            PluginKind::Tool => format!("`sleuth plugin info {name}` shows how to use it"),
            PluginKind::Planner => format!("choose it with `--planner {name}`"),
        };
        let mut text = Text::default();
        text.styled(GOOD, "✓ ").plain(format!("Installed {label}; {usage}")).end_line().print();
    }
    Ok(Exit::Success)
}

/// `is_settled` says that the user has spoken already, by `--allow` or by installing this content.
fn get_consent(manifest: &Manifest, has_grants: bool, is_settled: bool) -> Result<(), Error> {
    let refused = Error::new(format!("{} was not installed", manifest.label()));
    if terminal::can_ask() && !(has_grants && is_settled) {
        return if terminal::confirm("Install it?") { Ok(()) } else { Err(refused) };
    }
    if has_grants {
        return Ok(());
    }
    let wanted = Vec::from_iter(manifest.capabilities.iter().map(String::as_str)).join(",");
    Err(Error::new("it needs grants, and there is no terminal to ask on")
        .about(refused)
        .with_hint(format!("to grant them, add `--allow {wanted}`")))
}

pub(super) fn check_digest(file: &Path, component: &[u8], expected: &str) -> Result<(), Error> {
    let digest = disk::sha256(component);
    if digest.eq_ignore_ascii_case(expected.trim()) {
        return Ok(());
    }
    let file = file.display();
    Err(Error::new(format!("the SHA-256 digest of {file} is {digest}, not {expected}"))
        .with_hint("it is not the file that was published; get it again"))
}
