//! Which plugins there are, and what each may do.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Limits, Manifest};
use crate::capability::syntax::Languages;
use crate::session::PluginKind;
use crate::{Error, disk};

/// Each built-in's manifest and component.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The built-ins with these roles came after 1.0.0, when users' plugins could have any of their names.
const LATER_ROLES: &[&str] = &["look-up-names", "show-definition"];

pub(crate) struct Plugin {
    pub(crate) manifest: Manifest,
    pub(crate) source: Source,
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
        Self { manifest, source, limits: Limits::default(), grants, is_approved: false.into() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.manifest.descriptor.name
    }

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn(_))
    }

    /// Whether it is a built-in that goes by `built-in-NAME` when a user's plugin has its name.
    pub(crate) fn yields_its_name(&self) -> bool {
        let roles = self.manifest.descriptor.roles();
        self.is_built_in() && roles.iter().any(|role| LATER_ROLES.contains(role))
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
                known.manifest.descriptor.name.insert_str(0, "built-in-");
                self.plugins.push(plugin);
            }
            Some(known) if known.is_built_in() && !replace_built_in => {
                let label = known.manifest.label();
                return Err(Error::new(format!("it has the name of the built-in {label}")));
            }
            Some(known) => *known = plugin,
            None => self.plugins.push(plugin),
        }
        Ok(())
    }

    pub(crate) fn set_limits(&mut self, limits_for: impl Fn(&str) -> Limits) {
        for plugin in &mut self.plugins {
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
