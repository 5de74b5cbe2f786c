//! The user's config file. A repository has none: nothing in it may change what sleuth does.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::Spanned;

use super::indexing::IndexSettings;
use super::meaning::MeaningSettings;
use super::model::ModelSettings;
use crate::sandbox::{Limits, Setting};
use crate::{Error, disk};

/// A misspelt key would do nothing, so it is an error.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Config {
    pub(super) planner: Option<String>,
    /// The prompt offers inspection in one line rather than four.
    pub(super) compact_hint: bool,
    /// For every plugin.
    limits: LimitSettings,
    /// For one plugin, by its name.
    plugins: BTreeMap<String, LimitSettings>,
    pub(super) compile: CompileLimits,
    pub(super) model: ModelSettings,
    pub(super) index: IndexSettings,
    pub(super) meaning: MeaningSettings,
    settings: SettingsByPlugin,
    /// For the repositories in a folder, by its path.
    repositories: BTreeMap<Spanned<String>, Repository>,
    /// The plugins' settings from both of those.
    #[serde(skip)]
    pub(super) plugin_settings: Vec<Setting>,
}

type Values = BTreeMap<Spanned<String>, Value>;
type SettingsByPlugin = BTreeMap<String, Values>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with `settings`")]
struct Repository {
    settings: SettingsByPlugin,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of limits")]
struct LimitSettings {
    seconds: Option<NonZero<u32>>,
    memory_mib: Option<NonZero<u32>>,
    table_entries: Option<NonZero<u32>>,
    handles: Option<NonZero<u32>>,
    host_calls: Option<NonZero<u32>>,
    message_mib: Option<NonZero<u32>>,
    steps: Option<NonZero<u32>>,
    tool_calls: Option<NonZero<u32>>,
}

/// For the process that compiles a plugin.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of limits")]
pub(super) struct CompileLimits {
    pub(super) seconds: NonZero<u32>,
    pub(super) memory_mib: NonZero<u32>,
}

impl Default for CompileLimits {
    fn default() -> Self {
        const { Self { seconds: NonZero::new(300).unwrap(), memory_mib: NonZero::new(4096).unwrap() } }
    }
}

impl Config {
    /// With no such file, the defaults.
    pub(super) fn read(file: &Path) -> Result<Self, Error> {
        let file = match TomlFile::read(file) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Self::default());
            }
            read => read.map_err(|error| cannot_read(file, error))?,
        };
        let mut config: Self = file.parse()?;
        let mut tables = vec![(None, &config.settings)];
        for (path, repository) in &config.repositories {
            tables.push((Some(file.folder(path)?), &repository.settings));
        }
        for (folder, by_plugin) in tables {
            for (plugin, values) in by_plugin {
                config.plugin_settings.extend(file.settings(plugin, values, folder.as_deref()));
            }
        }
        Ok(config)
    }

    /// For a plugin whose name is not known yet.
    pub(super) fn general_limits(&self) -> Limits {
        self.limits.over(Limits::default())
    }

    /// The names of the plugins that have limits of their own.
    pub(super) fn limited_plugins(&self) -> impl Iterator<Item = &str> {
        self.plugins.keys().map(String::as_str)
    }

    pub(super) fn limits_for(&self, plugin: &str) -> Limits {
        let general = self.limits.over(default_limits(plugin));
        self.plugins.get(plugin).map_or(general, |settings| settings.over(general))
    }
}

/// A review reads every file, where a question reads a few. These let it cover Linux.
fn default_limits(plugin: &str) -> Limits {
    let usual = Limits::default();
    match plugin {
        "review" => {
            Limits { time: Duration::from_secs(180), memory_mib: 1024, message_mib: 64, ..usual }
        }
        _ => usual,
    }
}

/// Reads a file that holds only one plugin's settings.
pub(super) fn read_settings(file: &Path, plugin: &str) -> Result<Vec<Setting>, Error> {
    let file = TomlFile::read(file).map_err(|error| cannot_read(file, error))?;
    Ok(file.settings(plugin, &file.parse()?, None))
}

fn cannot_read(file: &Path, error: io::Error) -> Error {
    Error::new(error).about(format!("cannot read {}", file.display()))
}

/// A file's text, kept so that a message can name a line of it.
struct TomlFile<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> TomlFile<'a> {
    fn read(path: &'a Path) -> io::Result<Self> {
        Ok(Self { path, text: disk::read_text(path)? })
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        toml::from_str(&self.text).map_err(|error: toml::de::Error| {
            let place = self.place(error.span().map_or(0, |span| span.start));
            let cause = error.message().replace("a nonzero u32", "a whole number above 0");
            Error::new(format!("{place}: {cause}")).with_hint("mend or remove that line")
        })
    }

    fn place(&self, offset: usize) -> String {
        let line = self.text[..self.text.floor_char_boundary(offset)].matches('\n').count() + 1;
        format!("{}, line {line}", self.path.display())
    }

    fn settings(&self, plugin: &str, values: &Values, folder: Option<&Path>) -> Vec<Setting> {
        let setting = |(name, value): (&Spanned<String>, &Value)| Setting {
            plugin: plugin.to_owned(),
            name: name.get_ref().clone(),
            value: value.clone(),
            folder: folder.map(Path::to_owned),
            place: self.place(name.span().start),
        };
        values.iter().map(setting).collect()
    }

    /// A relative path would mean another folder in each place that sleuth is run.
    fn folder(&self, written: &Spanned<String>) -> Result<PathBuf, Error> {
        let path = Path::new(written.get_ref());
        let folder = match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.to_owned(),
        };
        if folder.is_relative() {
            let place = self.place(written.span().start);
            return Err(Error::new(format!("{place}: `{}` is not a full path", path.display()))
                .with_hint("start a repository's path with `/` or `~/`"));
        }
        // The root that it is compared with has its links resolved.
        Ok(folder.canonicalize().unwrap_or(folder))
    }
}

impl LimitSettings {
    fn over(&self, base: Limits) -> Limits {
        let or = |set: Option<NonZero<u32>>, base| set.map_or(base, |set| set.get() as usize);
        Limits {
            time: self.seconds.map_or(base.time, |set| Duration::from_secs(set.get().into())),
            memory_mib: or(self.memory_mib, base.memory_mib),
            table_entries: or(self.table_entries, base.table_entries),
            handles: or(self.handles, base.handles),
            host_calls: or(self.host_calls, base.host_calls),
            message_mib: or(self.message_mib, base.message_mib),
            steps: or(self.steps, base.steps),
            tool_calls: or(self.tool_calls, base.tool_calls),
        }
    }
}
