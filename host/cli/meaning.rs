//! Search by meaning on the command line: its settings, and its part of `sleuth index`.

use std::path::PathBuf;
use std::sync::Arc;

use etcetera::BaseStrategy;
use indicatif::{DecimalBytes, HumanCount, ProgressBar, ProgressStyle};
use serde::Deserialize;

use super::Context;
use super::terminal::{self, Text};
use crate::capability::Deadline;
use crate::capability::files::Tree;
use crate::capability::meaning::{Meaning, Progress, Selection, Source, Status};
use crate::capability::syntax::Syntax;
use crate::{Cancel, Error, Host, Model};

const HUB: &str = "https://huggingface.co";

/// The config file's `[meaning]`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of the embedding model's settings")]
pub(super) struct MeaningSettings {
    folder: Option<PathBuf>,
    name: Option<String>,
    url: Option<String>,
    /// The environment variable that holds the server's key.
    key_env: Option<String>,
    tests: bool,
    docs: bool,
}

impl Context {
    /// None for a user with no home, and if the model is on a server that `--no-model` rules out.
    pub(super) fn meaning(&self) -> Result<Option<Arc<Meaning>>, Error> {
        let (Some(folders), settings) = (&self.folders, &self.config.meaning) else {
            return Ok(None);
        };
        let invalid = |cause: &str| {
            Error::new(format!("[meaning] in the config file {cause}"))
                .with_hint("give it `name` and `url` for a server, or `folder` for a model on disk, or neither")
        };
        let source = match (&settings.folder, &settings.name, &settings.url) {
            (None, None, None) => {
                let mirror = std::env::var("HF_ENDPOINT").ok().filter(|url| !url.is_empty());
                Source::Hub(mirror.unwrap_or_else(|| HUB.to_owned()))
            }
            // The current folder is usually the repository, which must not choose the model.
            (Some(folder), None, None) => Source::Folder(match folder.strip_prefix("~") {
                Ok(below_home) => folders.home_dir().join(below_home),
                Err(_) => folders.config_dir().join("sleuth").join(folder),
            }),
            (Some(_), ..) => return Err(invalid("names both a folder and a server")),
            (None, Some(_), Some(_)) if self.options.model.no_model => return Ok(None),
            (None, Some(name), Some(url)) => {
                let model = Model::openai(name, url)
                    .map_err(|error| error.about("[meaning] in the config file"))?;
                let key = self.embedding_key(settings.key_env.as_deref(), &model);
                Source::Server(Box::new(model.key(&key.unwrap_or_default())))
            }
            (None, Some(_), None) => return Err(invalid("has a `name` but no `url`")),
            (None, None, Some(_)) => return Err(invalid("has a `url` but no `name`")),
        };
        let selection = Selection { tests: settings.tests, docs: settings.docs };
        Ok(Some(Arc::new(Meaning::new(folders.cache_dir().join("sleuth"), source, selection))))
    }
}

/// Whether `sleuth index --meaning` has been run for the host's repository.
pub(super) fn is_on(host: &Host) -> bool {
    host.meaning.as_ref().is_some_and(|meaning| meaning.is_on(&host.location.root))
}

/// Embeds what is new. What is done before a failure or a cancellation is kept.
pub(super) fn build(host: &Host, cancel: &Cancel) -> Result<(), Error> {
    let meaning = host.meaning.as_ref().ok_or_else(|| {
        Error::new("search by meaning cannot be turned on")
            .with_hint("its model is on a server, so leave out --no-model")
    })?;
    let bar = Bar(ProgressBar::no_length());
    let built =
        with_syntax(host, cancel, |syntax| meaning.build(syntax, host.location.threads, &bar));
    bar.0.finish_and_clear();
    match built {
        Ok(0) => {}
        Ok(passages) => bar.note(&format!("Embedded {}.", counted(passages, "passage"))),
        Err(_) if cancel.is_cancelled() => {
            terminal::print_warning("stopped; `sleuth index --meaning` goes on from here");
        }
        Err(error) => return Err(error),
    }
    Ok(())
}

/// None unless meaning is on.
pub(super) fn status(host: &Host) -> Result<Option<Status>, Error> {
    let Some(meaning) = &host.meaning else { return Ok(None) };
    with_syntax(host, &Cancel::default(), |syntax| meaning.status(syntax))
}

/// The status in one line.
pub(super) fn describe(status: &Status) -> String {
    let Status { model, files, files_covered, passages, bytes } = status;
    let share = (100 * files_covered).checked_div(*files).unwrap_or(100);
    format!(
        "Meaning covers {share}% of {}: {} in {}, from {model}.",
        counted(*files, "file"),
        counted(*passages, "passage"),
        DecimalBytes(*bytes)
    )
}

fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

fn with_syntax<T>(host: &Host, cancel: &Cancel, work: impl FnOnce(&Syntax<'_>) -> T) -> T {
    let (tree, deadline) = (Tree::new(host.location.clone()), Deadline::never(cancel.clone()));
    work(&Syntax { tree: &tree, languages: &host.catalog.languages, deadline: &deadline })
}

struct Bar(ProgressBar);

impl Bar {
    fn begin(&self, template: &str, length: u64) {
        self.0.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        self.0.set_length(length);
        self.0.reset();
    }
}

impl Progress for Bar {
    fn downloading(&self, model: &str, server: &str, bytes: u64) {
        self.note(&format!(
            "Downloading the model {model} ({}) from {server}, once.",
            DecimalBytes(bytes)
        ));
        self.begin("Downloading {bar:30} {decimal_bytes} of {decimal_total_bytes}", bytes);
    }

    fn reading(&self, files: u64) {
        self.begin("Reading {bar:30} {human_pos} of {human_len} files", files);
    }

    fn embedding(&self, passages: u64, server: Option<&str>) {
        if let Some(server) = server {
            self.note(&format!(
                "Sending {} to {server}, with secrets masked.",
                counted(passages as usize, "passage")
            ));
        }
        self.begin("Embedding {bar:30} {human_pos} of {human_len} passages, {eta} left", passages);
    }

    fn advance(&self, amount: u64) {
        self.0.inc(amount);
    }

    fn note(&self, note: &str) {
        self.0.suspend(|| Text::default().lines(note).eprint());
    }
}
