//! `sleuth plugin export`

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use serde_json::json;

use super::pinned_list::{Entry, PinnedList};
use crate::Error;
use crate::cli::terminal::{self, GOOD, Text};
use crate::cli::{Context, Exit};
use crate::sandbox::Record;

/// Write a pinned list of the installed plugins, for `plugin install --from`
///
/// The list holds no grants and no settings. The exit status is 1 if a plugin had to be left out.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The file to write [default: standard output]
    file: Option<PathBuf>,
}

pub(super) fn run(context: &Context, Args { file }: Args) -> anyhow::Result<Exit> {
    let installed = context.installed()?;
    let folder =
        file.as_ref().and_then(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()));
    let (mut entries, mut left_out) = (Vec::new(), Vec::new());
    for (kind, name) in installed.names().context("cannot list the installed plugins")? {
        match installed.record(kind, &name).and_then(|record| entry(record, folder.as_deref())) {
            Ok(entry) => entries.push(entry),
            Err(error) => left_out.push(format!("{} `{name}` is left out: {error}", kind.noun())),
        }
    }
    for (name, _) in context.installed_languages()?.all() {
        left_out.push(format!("language `{name}` is left out: a language is shared as its folder"));
    }
    left_out.iter().for_each(|warning| terminal::print_warning(warning));
    for entry in entries.iter().filter(|entry| Path::new(&entry.source).is_absolute()) {
        terminal::print_warning(&format!(
            "{} came from {}, which a colleague may not have; `sleuth plugin publish` puts it in a registry",
            entry.label(),
            entry.source
        ));
    }
    let list = PinnedList::new(entries);
    match file {
        None => terminal::print_json(&list),
        Some(file) => {
            std::fs::write(&file, format!("{:#}\n", json!(list)))
                .with_context(|| format!("cannot write {}", file.display()))?;
            if context.options.json {
                terminal::print_json(&list);
            } else {
                let file = file.display();
                let done = format!(
                    "Wrote {file}; `sleuth plugin install --from {file}` installs what it lists"
                );
                Text::default().styled(GOOD, "✓ ").lines(&done).print();
            }
        }
    }
    Ok(if left_out.is_empty() { Exit::Success } else { Exit::Negative })
}

/// A file below the list's own folder is written relative to it, so that the two can move together.
fn entry(Record { manifest, origin, .. }: Record, folder: Option<&Path>) -> Result<Entry, Error> {
    let origin =
        origin.ok_or_else(|| Error::new("its source was not recorded; install it again"))?;
    let source = match folder.map(|folder| Path::new(&origin.pinned).strip_prefix(folder)) {
        Some(Ok(relative)) => {
            format!("./{}", relative.display()).replace(std::path::MAIN_SEPARATOR, "/")
        }
        _ => origin.pinned,
    };
    Ok(Entry {
        kind: manifest.kind,
        version: manifest.descriptor.version().map(str::to_owned),
        name: manifest.descriptor.name,
        source,
        sha256: manifest.digest,
    })
}
