//! What `sleuth plugin install`, `list` and `remove` do for a language.

use std::path::Path;

use anyhow::Context as _;
use serde_json::{Value, json};

use super::source::check_digest;
use crate::capability::syntax::Language;
use crate::cli::terminal::{self, BOLD, GOOD, Text, WARNING};
use crate::cli::{Context, Exit};
use crate::{Error, disk};

const GRAMMAR_WARNING: &str = "Its grammar reads the files that it parses, and has no way to write or to \
    reach the network. tree-sitter trusts a grammar's tables, so install only one whose source you trust.";

pub(super) fn install(
    context: &Context,
    folder: &Path,
    digest: Option<&str>,
) -> anyhow::Result<Exit> {
    let (installed, plugin) = (context.installed_languages()?, context.read_language(folder)?);
    let archive = plugin.archive()?;
    if let Some(expected) = digest {
        check_digest(folder.display(), &archive, expected)?;
    }
    let language = context.examine_language(folder, &plugin)?;
    let name = &language.manifest.name;
    let mut text = Text::default();
    text.styled(BOLD, format!("language `{name}`")).end_line();
    text.lines(&format!(
        "Parses: {}\nSHA-256: {}",
        patterns(&language).join(" "),
        disk::sha256(&archive)
    ));
    if plugin.has_grammar() {
        text.styled(WARNING, GRAMMAR_WARNING).end_line();
    }
    text.eprint();
    if terminal::can_ask() && !terminal::confirm("Install it?") {
        return Err(Error::new(format!("language `{name}` was not installed")).into());
    }
    (installed.install(name, &archive))
        .with_context(|| format!("cannot install into {}", installed.folder.display()))?;
    if context.options.json {
        terminal::print_json(&json!({ "installed": as_json(&language) }));
    } else {
        Text::default()
            .styled(GOOD, "✓ ")
            .plain(format!("Installed language `{name}`"))
            .end_line()
            .print();
    }
    Ok(Exit::Success)
}

pub(super) fn as_json(language: &Language) -> Value {
    json!({ "kind": "language", "name": language.manifest.name, "files": patterns(language) })
}

/// The files that it parses, as globs.
pub(super) fn patterns(Language { manifest, .. }: &Language) -> Vec<String> {
    let by_extension = manifest.extensions.iter().map(|extension| format!("*.{extension}"));
    by_extension.chain(manifest.file_names.iter().cloned()).collect()
}
