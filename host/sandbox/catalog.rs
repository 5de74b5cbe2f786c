//! Which plugins there are, and what each may do.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Limits, Manifest, Origin, Setting};
use crate::capability::syntax::Languages;
use crate::session::PluginKind;
use crate::{Error, disk};

/// Each built-in's manifest and component.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The built-ins of 1.0.0. A user's plugin may have had the name of any other since before it came.
const FIRST_TOOLS: &[&str] = &[
    "dependents",
    "discovery",
    "error-origin",
    "find",
    "flow",
    "gh",
    "git",
    "grep",
    "impact",
    "read",
    "review",
    "search",
    "stack-trace",
    "symbols",
    "uses",
];
const FIRST_PLANNERS: &[&str] = &["adaptive", "classic", "model", "review"];
/// Goes before the name of a built-in once a user's plugin has that name.
const BUILT_IN_PREFIX: &str = "built-in-";

pub(crate) struct Plugin {
    pub(crate) manifest: Manifest,
    pub(crate) source: Source,
    /// Where it was installed from, if that is known.
    pub(crate) origin: Option<Origin>,
    pub(crate) limits: Limits,
    grants: BTreeSet<String>,
    /// The user, when asked, granted all that `grants` lacks.
    is_approved: AtomicBool,
}

pub(crate) enum Source {
    BuiltIn(&'static [u8]),
    /// Read only if the compile cache does not have it.
    Installed(PathBuf),
    /// Loaded for this run alone.
    Loaded(Vec<u8>),
}

impl Plugin {
    pub(crate) fn new(manifest: Manifest, source: Source, grants: BTreeSet<String>) -> Self {
        Self {
            manifest,
            source,
            origin: None,
            limits: Limits::default(),
            grants,
            is_approved: false.into(),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.manifest.descriptor.name
    }

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn(_))
    }

    /// Whether it is a built-in that goes by `built-in-NAME` when a user's plugin has its name.
    pub(crate) fn yields_its_name(&self) -> bool {
        let first = match self.manifest.kind {
            PluginKind::Tool => FIRST_TOOLS,
            PluginKind::Planner => FIRST_PLANNERS,
        };
        self.is_built_in() && !first.contains(&self.name())
    }

    fn is_among(&self, plugins: &[&Plugin]) -> bool {
        plugins.iter().any(|&other| std::ptr::eq(self, other))
    }

    pub(crate) fn holds(&self, capability: &str) -> bool {
        self.manifest.capabilities.contains(capability)
            && (self.grants.contains(capability) || self.is_approved.load(Ordering::Relaxed))
    }

    pub(crate) fn missing_grants(&self) -> Vec<&str> {
        let wanted = self.manifest.capabilities.iter().map(String::as_str);
        wanted.filter(|name| !self.holds(name)).collect()
    }

    /// Grants what is missing, for as long as the host lives.
    pub(crate) fn approve(&self) {
        self.is_approved.store(true, Ordering::Relaxed);
    }

    /// The component, provided that it is the one that the grants were given to.
    pub(crate) fn component_bytes(&self) -> Result<Cow<'_, [u8]>, Error> {
        let file = match &self.source {
            Source::BuiltIn(bytes) => return Ok(Cow::Borrowed(bytes)),
            Source::Loaded(bytes) => return Ok(Cow::Borrowed(bytes)),
            Source::Installed(file) => file,
        };
        let cause = match std::fs::read(file) {
            Ok(bytes) if disk::sha256(&bytes) == self.manifest.digest => return Ok(bytes.into()),
            Ok(_) => "its file has changed since it was installed".to_owned(),
            Err(error) => format!("its file cannot be read: {error}"),
        };
        Err(Error::new(cause).with_hint("install it again"))
    }
}

pub(crate) struct Catalog {
    plugins: Vec<Plugin>,
    /// The built-ins whose place a plugin took. They are not listed, but can be fallen back to.
    replaced: Vec<Plugin>,
    pub(crate) settings: Vec<Setting>,
    pub(crate) languages: Languages,
    /// Which plugins were left out, and why.
    pub(crate) warnings: Vec<String>,
}

impl Catalog {
    /// The built-ins, each granted what it asks for, as if the user had installed it.
    pub(crate) fn built_in() -> Self {
        let plugin = |&(manifest, bytes): &(&str, &'static [u8])| {
            let manifest: Manifest =
                serde_json::from_str(manifest).expect("the host wrote this manifest");
            let grants = manifest.capabilities.clone();
            Plugin::new(manifest, Source::BuiltIn(bytes), grants)
        };
        Self {
            plugins: BUILT_IN.iter().map(plugin).collect(),
            replaced: Vec::new(),
            settings: Vec::new(),
            languages: Languages::default(),
            warnings: Vec::new(),
        }
    }

    /// Adds a plugin, in place of any that has its kind and name.
    pub(crate) fn add(&mut self, plugin: Plugin, replace_built_in: bool) -> Result<(), Error> {
        match self.plugins.iter_mut().find(|known| {
            known.manifest.kind == plugin.manifest.kind && known.name() == plugin.name()
        }) {
            Some(known) if known.yields_its_name() => {
                known.manifest.descriptor.name.insert_str(0, BUILT_IN_PREFIX);
                self.plugins.push(plugin);
            }
            Some(known) if known.is_built_in() && !replace_built_in => {
                let label = known.manifest.label();
                return Err(Error::new(format!("it has the name of the built-in {label}")));
            }
            Some(known) if known.is_built_in() => {
                known.manifest.descriptor.name.insert_str(0, BUILT_IN_PREFIX);
                self.replaced.push(std::mem::replace(known, plugin));
            }
            Some(known) => *known = plugin,
            None => self.plugins.push(plugin),
        }
        Ok(())
    }

    pub(crate) fn set_limits(&mut self, limits_for: impl Fn(&str) -> Limits) {
        for plugin in self.plugins.iter_mut().chain(&mut self.replaced) {
            plugin.limits = limits_for(plugin.name());
        }
    }

    /// The tools, then the planners.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Plugin> {
        PluginKind::ALL.into_iter().flat_map(|kind| self.of_kind(kind))
    }

    pub(crate) fn of_kind(&self, kind: PluginKind) -> impl Iterator<Item = &Plugin> {
        self.plugins.iter().filter(move |plugin| plugin.manifest.kind == kind)
    }

    /// The built-in tools, those that were replaced included.
    pub(crate) fn built_in_tools(&self) -> impl Iterator<Item = &Plugin> {
        let plugins = self.plugins.iter().chain(&self.replaced);
        plugins.filter(|plugin| plugin.is_built_in() && plugin.manifest.kind == PluginKind::Tool)
    }

    /// The first tool with a role, other than those that are `running`. The built-ins come last.
    pub(crate) fn tool_with_role(&self, role: &str, running: &[&Plugin]) -> Result<&Plugin, Error> {
        let added = self.of_kind(PluginKind::Tool).filter(|tool| !tool.is_built_in());
        (added.chain(self.built_in_tools()))
            .find(|tool| {
                tool.manifest.descriptor.roles().contains(&role) && !tool.is_among(running)
            })
            .ok_or_else(|| Error::new(format!("no other tool has the role `{role:.80}`")))
    }

    /// The plugin that one of `running` means by a name. A plugin that took a built-in's name and
    /// then calls that name means the built-in.
    pub(crate) fn get_for(
        &self,
        kind: PluginKind,
        name: &str,
        running: &[&Plugin],
    ) -> Result<&Plugin, Error> {
        let plugin = self.get(kind, name)?;
        let built_in = self.plugins.iter().chain(&self.replaced).find(|other| {
            other.is_built_in()
                && other.manifest.kind == kind
                && other.name().strip_prefix(BUILT_IN_PREFIX) == Some(name)
        });
        Ok(if plugin.is_among(running) { built_in.unwrap_or(plugin) } else { plugin })
    }

    /// The planner that a session's `plugin_digests` calls by this name.
    pub(crate) fn planner_named(&self, name: &str) -> Option<&Plugin> {
        let mut plugins = self.plugins.iter().chain(&self.replaced);
        plugins.find(|plugin| plugin.manifest.kind == PluginKind::Planner && plugin.name() == name)
    }

    pub(crate) fn get(&self, kind: PluginKind, name: &str) -> Result<&Plugin, Error> {
        self.of_kind(kind).find(|plugin| plugin.name() == name).ok_or_else(|| {
            let (noun, names) =
                (kind.noun(), self.of_kind(kind).map(Plugin::name).collect::<Vec<_>>());
            let hint = [&[format!("the {noun}s are {}", names.join(", "))], &self.warnings[..]];
            Error::new(format!("there is no {noun} named `{name:.80}`"))
                .with_hint(hint.concat().join("\n"))
        })
    }
}
