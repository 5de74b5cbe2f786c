//! `sleuth plugin update`

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use serde::Serialize;
use serde_json::json;

use super::candidate::Candidate;
use super::source::Source;
use super::{changes, remove};
use crate::cli::terminal::{self, BAD, BOLD, DIM, GOOD, Text, WARNING};
use crate::cli::{Context, Exit, as_error};
use crate::sandbox::{Installed, Record};
use crate::session::PluginKind;
use crate::{Error, Host};

/// Fetch plugins again from where they came, and show what changed
///
/// A tag such as 1.2.0 moves to the registry's highest version, and a pinned plugin stays. Grants
/// carry over, and it asks only about capabilities that are new.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The plugin's name [default: every installed tool and planner]
    name: Option<String>,
    /// Which is meant, if a tool and a planner share the name
    #[arg(long, requires = "name")]
    kind: Option<super::Kind>,
    /// Take it from this file, URL or OCI reference, now and later
    #[arg(long, value_name = "SOURCE", requires = "name")]
    to: Option<PathBuf>,
    /// Only show what would change
    #[arg(long)]
    dry_run: bool,
    /// Go back to the version before the last update, with no download
    #[arg(long, requires = "name", conflicts_with_all = ["to", "dry_run"])]
    undo: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Updated,
    /// There is another version, and `--dry-run` left it alone.
    Available,
    Current,
    Pinned,
    NoSource,
    Undone,
    Failed,
}

/// What became of one plugin.
#[derive(Serialize)]
struct Update {
    kind: PluginKind,
    name: String,
    status: Status,
    changes: Vec<String>,
    error: Option<Error>,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let (installed, host) = (context.installed()?, context.host()?);
    context.allowed()?;
    let plugins = match &args.name {
        Some(name) => {
            vec![(remove::installed_kind(&installed, &host, name, args.kind)?, name.clone())]
        }
        None => installed.names().context("cannot list the installed plugins")?,
    };
    let updater = Updater { context, host: &host, installed: &installed, args: &args };
    let mut updates = Vec::new();
    for (kind, name) in plugins {
        let mut update =
            Update { kind, name, status: Status::Failed, changes: Vec::new(), error: None };
        match updater.update(kind, &update.name, &mut update.changes).map_err(as_error) {
            Ok(status) => update.status = status,
            Err(error) if args.name.is_some() => return Err(error.into()),
            // One plugin's failure does not hold up the others.
            Err(error) => update.error = Some(error),
        }
        if !context.options.json {
            update.print();
        }
        updates.push(update);
    }
    if context.options.json {
        terminal::print_json(&json!({ "plugins": updates }));
    } else if updates.is_empty() {
        Text::default().lines("No tool or planner is installed.").print();
    }
    let has_failed = updates.iter().any(|update| update.status == Status::Failed);
    Ok(if has_failed { Exit::Error } else { Exit::Success })
}

struct Updater<'a> {
    context: &'a Context,
    host: &'a Host,
    installed: &'a Installed,
    args: &'a Args,
}

impl Updater<'_> {
    fn update(
        &self,
        kind: PluginKind,
        name: &str,
        changes: &mut Vec<String>,
    ) -> anyhow::Result<Status> {
        let record = self.installed.record(kind, name)?;
        if self.args.undo {
            let current = record.manifest.clone();
            *changes = changes::between(&current, &self.installed.undo(record)?.manifest);
            self.show(&current.label(), changes);
            return Ok(Status::Undone);
        }
        let source = match (&self.args.to, &record.origin) {
            (Some(source), _) => Source::parse(source, Path::new(""))?,
            (None, Some(origin)) => match Source::parse(Path::new(&origin.address), Path::new(""))?
            {
                source if source.is_pinned() => return Ok(Status::Pinned),
                source => source.newest()?,
            },
            (None, None) => return Ok(Status::NoSource),
        };
        let candidate = Candidate::fetch(self.context, self.host, &source, None)?;
        let (label, found) = (record.manifest.label(), candidate.manifest.label());
        if found != label {
            return Err(Error::new(format!("{source} holds {found}, not {label}"))
                .with_hint("`sleuth plugin install` installs it beside the other")
                .into());
        }
        let is_same = candidate.manifest.digest == record.manifest.digest;
        *changes = changes::between(&record.manifest, &candidate.manifest);
        if record.origin.as_ref().is_none_or(|old| old.address != candidate.origin.address) {
            changes.push(format!("source: {}", candidate.origin.address));
        }
        self.show(&label, changes);
        if self.args.dry_run {
            return Ok(if is_same { Status::Current } else { Status::Available });
        }
        self.ask_about_new_capabilities(&record, &candidate)?;
        candidate.install(self.host, self.installed)?;
        Ok(if is_same { Status::Current } else { Status::Updated })
    }

    fn show(&self, label: &str, changes: &[String]) {
        if !self.context.options.json && !changes.is_empty() {
            let mut text = Text::default();
            text.styled(BOLD, label).end_line();
            for change in changes {
                text.plain(format!("  {change}")).end_line();
            }
            text.print();
        }
    }

    fn ask_about_new_capabilities(
        &self,
        record: &Record,
        candidate: &Candidate,
    ) -> Result<(), Error> {
        let new: Vec<_> = candidate.manifest.capabilities.difference(&record.grants).collect();
        if new.is_empty() {
            return Ok(());
        }
        let mut text = Text::default();
        text.styled(
            WARNING,
            format!("The new version of {} also asks to:", record.manifest.label()),
        )
        .end_line();
        terminal::add_capabilities(&mut text, new.into_iter().map(String::as_str));
        text.eprint();
        candidate.get_consent(&(&self.context.allowed()? | &record.grants), true)
    }
}

impl Update {
    fn print(&self) {
        let (name, label) = (&self.name, format!("{} `{}`", self.kind.noun(), self.name));
        let move_it = format!("`sleuth plugin update {name} --to SOURCE` moves it");
        let (style, mark, sentence) = match self.status {
            Status::Updated => (
                GOOD,
                "✓",
                format!("Updated {label}; `sleuth plugin update {name} --undo` goes back"),
            ),
            Status::Undone => (GOOD, "✓", format!("Went back to the earlier version of {label}")),
            Status::Current => (GOOD, "✓", format!("Kept {label}, which is up to date")),
            Status::Available => (WARNING, "→", format!("Would update {label}")),
            Status::Pinned => (DIM, "-", format!("Kept {label}, which is pinned; {move_it}")),
            Status::NoSource => {
                (DIM, "-", format!("Kept {label}, whose source was not recorded; {move_it}"))
            }
            Status::Failed => (BAD, "✗", format!("Kept {label}, which could not be updated")),
        };
        self.error.iter().for_each(terminal::print_error);
        Text::default().styled(style, mark).lines(&format!(" {sentence}")).print();
    }
}
