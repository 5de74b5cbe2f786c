//! `sleuth plugin remove`

use anyhow::Context as _;
use serde_json::json;

use crate::cli::terminal::{self, GOOD, Text};
use crate::cli::{Context, Exit};
use crate::sandbox::Installed;
use crate::session::{Descriptor, PluginKind};
use crate::{Error, Host};

/// Remove an installed plugin and its grants
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The plugin's name, from `sleuth plugin list`
    name: String,
    /// Which is meant, if a tool and a planner share the name
    #[arg(long)]
    kind: Option<super::Kind>,
}

pub(super) fn run(context: &Context, Args { name, kind }: Args) -> anyhow::Result<Exit> {
    let (installed, host) = (context.installed()?, context.host()?);
    // A tool or a planner of the same name goes first, so that running it again removes the language.
    let languages = context.installed_languages()?;
    if kind.is_none() && kinds_named(&installed, &name, None).is_empty() && languages.has(&name) {
        (languages.remove(&name))
            .with_context(|| format!("cannot remove it from {}", languages.folder.display()))?;
        return Ok(report(context, "language", &name));
    }
    let kind = installed_kind(&installed, &host, &name, kind)?;
    if let Ok(record) = installed.record(kind, &name) {
        record.digests().for_each(|digest| host.runtime.remove_from_cache(digest));
    }
    (installed.remove(kind, &name))
        .with_context(|| format!("cannot remove it from {}", installed.folder.display()))?;
    Ok(report(context, kind.noun(), &name))
}

/// Whether the installed plugin of this name is a tool or a planner. `kind` is what `--kind` says.
pub(super) fn installed_kind(
    installed: &Installed,
    host: &Host,
    name: &str,
    kind: Option<super::Kind>,
) -> Result<PluginKind, Error> {
    let is_built_in =
        host.catalog.all().any(|plugin| plugin.name() == name && plugin.is_built_in());
    match kinds_named(installed, name, kind)[..] {
        [kind] => Ok(kind),
        [] if is_built_in => {
            Err(Error::new(format!("`{name}` is built in, so it cannot be removed or updated"))
                .with_hint("`plugin install --replace-built-in` puts another in its place"))
        }
        [] => Err(Error::new(format!("no plugin named `{name}` is installed"))
            .with_hint("`sleuth plugin list` shows them all")),
        _ => Err(Error::new(format!("both a tool and a planner are named `{name}`"))
            .with_hint("add `--kind tool` or `--kind planner`")),
    }
}

fn kinds_named(installed: &Installed, name: &str, kind: Option<super::Kind>) -> Vec<PluginKind> {
    let mut kinds = kind.map_or(PluginKind::ALL.to_vec(), |kind| vec![kind.into()]);
    kinds.retain(|&kind| Descriptor::is_valid_name(name) && installed.has(kind, name));
    kinds
}

fn report(context: &Context, kind: &str, name: &str) -> Exit {
    if context.options.json {
        terminal::print_json(&json!({ "removed": { "name": name, "kind": kind } }));
    } else {
        let mut text = Text::default();
        text.styled(GOOD, "✓ ").plain(format!("Removed {kind} `{name}`")).end_line().print();
    }
    Exit::Success
}
