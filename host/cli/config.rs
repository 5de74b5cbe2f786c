//! The user's config file. A repository has none: nothing in it may change what sleuth does.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::num::NonZero;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::meaning::MeaningSettings;
use super::model::ModelSettings;
use crate::sandbox::Limits;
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
    pub(super) meaning: MeaningSettings,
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
        let text = match disk::read_text(file) {
            Ok(text) => text,
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Self::default());
            }
            Err(error) => {
                return Err(Error::new(error).about(format!("cannot read {}", file.display())));
            }
        };
        toml::from_str(&text).map_err(|error: toml::de::Error| {
            let start = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
            let line = text[..start].matches('\n').count() + 1;
            let cause = error.message().replace("a nonzero u32", "a whole number above 0");
            Error::new(format!("{}, line {line}: {cause}", file.display()))
                .with_hint("mend or remove that line")
        })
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
        let general = self.general_limits();
        self.plugins.get(plugin).map_or(general, |settings| settings.over(general))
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
