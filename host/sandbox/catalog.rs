//! Which plugins there are, and what each may do.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;

use super::{Limits, Manifest};
use crate::Error;
use crate::session::PluginKind;

/// Each built-in's manifest and component.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

pub(crate) struct Plugin {
    pub(crate) manifest: Manifest,
    pub(crate) source: Source,
    pub(crate) grants: BTreeSet<String>,
    pub(crate) limits: Limits,
}

pub(crate) enum Source {
    BuiltIn(&'static [u8]),
    /// Loaded for this run alone.
    Loaded(Vec<u8>),
}

impl Plugin {
    pub(crate) fn name(&self) -> &str {
        &self.manifest.descriptor.name
    }

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn(_))
    }

    pub(crate) fn holds(&self, capability: &str) -> bool {
        self.manifest.capabilities.contains(capability) && self.grants.contains(capability)
    }

    pub(super) fn component_bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match &self.source {
            Source::BuiltIn(bytes) => Ok(Cow::Borrowed(bytes)),
            Source::Loaded(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }
}

pub(crate) struct Catalog {
    plugins: Vec<Plugin>,
}

impl Catalog {
    /// The built-ins, each granted what it asks for, as if the user had installed it.
    pub(crate) fn built_in() -> Self {
        let plugin = |&(manifest, bytes): &(&str, &'static [u8])| {
            let manifest: Manifest =
                serde_json::from_str(manifest).expect("the host wrote this manifest");
            let (grants, limits) = (manifest.capabilities.clone(), Limits::default());
            Plugin { manifest, source: Source::BuiltIn(bytes), grants, limits }
        };
        Self { plugins: BUILT_IN.iter().map(plugin).collect() }
    }

    /// Adds a plugin, in place of any that has its kind and name.
    pub(crate) fn add(&mut self, plugin: Plugin) {
        match self.plugins.iter_mut().find(|known| {
            known.manifest.kind == plugin.manifest.kind && known.name() == plugin.name()
        }) {
            Some(known) => *known = plugin,
            None => self.plugins.push(plugin),
        }
    }

    pub(crate) fn of_kind(&self, kind: PluginKind) -> impl Iterator<Item = &Plugin> {
        self.plugins.iter().filter(move |plugin| plugin.manifest.kind == kind)
    }

    pub(crate) fn get(&self, kind: PluginKind, name: &str) -> Result<&Plugin, Error> {
        self.of_kind(kind).find(|plugin| plugin.name() == name).ok_or_else(|| {
            let (noun, names) =
                (kind.noun(), self.of_kind(kind).map(Plugin::name).collect::<Vec<_>>());
            Error::new(format!("there is no {noun} named `{name}`"))
                .with_hint(format!("the {noun}s are {}", names.join(", ")))
        })
    }
}
