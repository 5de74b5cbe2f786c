//! `sleuth plugin install`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::candidate::Candidate;
use super::pinned_list::{Entry, PinnedList};
use super::source::Source;
use crate::Error;
use crate::cli::terminal::{self, GOOD, Text};
use crate::cli::{Context, Exit};
use crate::session::PluginKind;

/// Install a tool, a planner or a language
///
/// It shows what the plugin could do, and asks. With no terminal, --allow must name every
/// capability that the plugin asks for.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A wasm component or a language's folder; or an https:// URL or an OCI reference such as
    /// HOST/NAME:TAG, either of which may end in @sha256:HEX
    #[arg(required_unless_present = "from")]
    file: Option<PathBuf>,
    /// Refuse the component unless this is its SHA-256 digest
    #[arg(long, value_name = "HEX")]
    sha256: Option<String>,
    /// Install every plugin in a list that `plugin export` wrote
    #[arg(long, value_name = "LIST", conflicts_with_all = ["file", "sha256"])]
    from: Option<PathBuf>,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    // A misspelt capability is pointed out before anything is fetched.
    context.allowed()?;
    if let Some(list) = &args.from {
        return install_list(context, list);
    }
    let source = Source::parse(&args.file.unwrap_or_default(), Path::new(""))?;
    if let Source::File(folder) = &source
        && folder.is_dir()
    {
        return super::language::install(context, folder, args.sha256.as_deref());
    }
    let (installed, host) = (context.installed()?, context.host()?);
    let candidate = Candidate::fetch(context, &host, &source, args.sha256.as_deref())?;
    candidate.present(context, &installed)?;
    candidate.install(&host, &installed)?;
    if context.options.json {
        terminal::print_json(&json!({ "installed": candidate.as_json() }));
    } else {
        print_installed(&candidate);
    }
    Ok(Exit::Success)
}

/// Nothing is installed until every plugin has been fetched, checked and agreed to.
fn install_list(context: &Context, file: &Path) -> anyhow::Result<Exit> {
    let (installed, host) = (context.installed()?, context.host()?);
    let is_installed = |entry: &Entry| {
        let record = installed.record(entry.kind, &entry.name);
        record.is_ok_and(|record| {
            let digest = &record.manifest.digest;
            digest.eq_ignore_ascii_case(&entry.sha256) && installed.has_component(digest)
        })
    };
    let (unchanged, wanted): (Vec<_>, Vec<_>) =
        PinnedList::read(file)?.plugins.into_iter().partition(is_installed);
    let folder = file.parent().unwrap_or(Path::new(""));
    let fetch = |entry: &Entry| {
        let source = Source::parse(Path::new(&entry.source), folder)?;
        let candidate = Candidate::fetch(context, &host, &source, Some(&entry.sha256))?;
        let found = candidate.manifest.label();
        if found != entry.label() {
            return Err(Error::new(format!("{source} holds {found}, not {}", entry.label())));
        }
        Ok(candidate)
    };
    let nothing_installed = |error: Error| error.about("nothing was installed");
    let candidates: Vec<_> =
        wanted.iter().map(fetch).collect::<Result<_, _>>().map_err(nothing_installed)?;
    for candidate in &candidates {
        candidate.present(context, &installed).map_err(nothing_installed)?;
    }
    for candidate in &candidates {
        candidate.install(&host, &installed)?;
    }
    if context.options.json {
        let candidates: Vec<_> = candidates.iter().map(Candidate::as_json).collect();
        terminal::print_json(&json!({ "installed": candidates, "unchanged": unchanged }));
        return Ok(Exit::Success);
    }
    candidates.iter().for_each(print_installed);
    let mut text = Text::default();
    for entry in &unchanged {
        text.styled(GOOD, "✓ ")
            .lines(&format!("Kept {}, which is installed already", entry.label()));
    }
    if candidates.is_empty() && unchanged.is_empty() {
        text.lines("The list names no plugin.");
    }
    text.print();
    Ok(Exit::Success)
}

fn print_installed(Candidate { manifest, .. }: &Candidate) {
    let (name, label) = (&manifest.descriptor.name, manifest.label());
    let usage = match manifest.kind {
        PluginKind::Tool => format!("`sleuth plugin info {name}` shows how to use it"),
        PluginKind::Planner => format!("choose it with `--planner {name}`"),
    };
    Text::default()
        .styled(GOOD, "✓ ")
        .plain(format!("Installed {label}; {usage}"))
        .end_line()
        .print();
}
