//! `sleuth plugin publish`

use std::path::PathBuf;

use serde_json::json;

use super::candidate::announce;
use super::source::{Artifact, Registry, parse_reference};
use super::{info, test};
use crate::Error;
use crate::cli::plugins::read_component;
use crate::cli::terminal::{self, GOOD, Text};
use crate::cli::{Context, Exit};

/// Push a tool or a planner to an OCI registry
///
/// It uses the login that `docker login` or `oras login` stored, and the CNCF's layout for wasm.
#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub(in crate::cli) struct Args {
    /// A wasm component [default: the one built in this folder]
    file: Option<PathBuf>,
    /// HOST/NAME:TAG. With no tag, it gets the plugin's version and `latest`
    reference: String,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let mut reference = parse_reference(&args.reference)?;
    if reference.digest().is_some() {
        return Err(Error::new("a reference to publish to cannot have a digest")
            .with_hint("give HOST/NAME or HOST/NAME:TAG")
            .into());
    }
    let file = args.file.map_or_else(test::built_component, Ok)?;
    let (host, component) = (context.host()?, read_component(&file)?);
    announce(context, format!("Compiling {}…", file.display()));
    let manifest = context.examine(&host, file.display(), &component)?;
    let [imports, exports] = host.runtime.imports_and_exports(&component)?;

    let has_tag = args.reference.rsplit('/').next().is_some_and(|name| name.contains(':'));
    let mut other_tags = Vec::new();
    if !has_tag && let Some(version) = manifest.descriptor.version() {
        // A tag cannot hold the `+` that starts a version's build metadata.
        reference = parse_reference(&format!("{}:{}", args.reference, version.replace('+', "_")))?;
        other_tags.push("latest");
    }
    announce(context, format!("Pushing to {reference}…"));
    let artifact = Artifact { component, descriptor: &manifest.descriptor, imports, exports };
    let pinned = (Registry::open(&reference))
        .and_then(|registry| registry.push(artifact, &other_tags))
        .map_err(|error| error.about(format!("cannot publish to {reference}")))?;
    if context.options.json {
        terminal::print_json(&json!({
            "published": info::as_json(&manifest), "reference": reference.whole(), "pinned": pinned,
        }));
    } else {
        let label = manifest.label();
        let done = format!(
            "Published {label}. To install exactly this:\n  sleuth plugin install {pinned}"
        );
        Text::default().styled(GOOD, "✓ ").lines(&done).print();
    }
    Ok(Exit::Success)
}
