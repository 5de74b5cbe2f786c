//! What the host has found out about a component, kept so that it need not be loaded to know it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::imports::Guest;
use super::instance::Instance;
use super::interface::{self, Imports};
use super::{CallContext, Grant, Limits, Runtime, TOOLS, settings};
use crate::Error;
use crate::capability::Cancel;
use crate::session::{Descriptor, PluginKind};

/// A descriptor is a constant, and the user is waiting.
const LONGEST_DESCRIBING: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) kind: PluginKind,
    /// The SHA-256 digest of the component.
    pub(crate) digest: String,
    /// What it must be granted: its imports and its requests.
    pub(crate) capabilities: BTreeSet<String>,
    pub(crate) descriptor: Descriptor,
}

impl Manifest {
    /// Compiles a component and has it describe itself, with no capability answering.
    pub(crate) fn of(bytes: &[u8], runtime: &Runtime, limits: Limits) -> Result<Self, Error> {
        interface::check_header(bytes)?;
        let (digest, cancel) = (crate::disk::sha256(bytes), Cancel::default());
        let component = runtime.component(&digest, false, &cancel, || Ok(bytes.into()))?;
        let kind = interface::kind_of(&component)?;
        let imports = Imports::of(&component)?;
        let linked = runtime.link(&component, &imports, &BTreeMap::new())?;
        if let (PluginKind::Planner, Some(name)) = (kind, imports.capabilities.first()) {
            return Err(Error::new(format!("it is a planner that imports `{name}`"))
                .with_hint("a planner imports only the log, and calls tools for the rest"));
        }
        if kind == PluginKind::Planner && imports.has_settings {
            return Err(Error::new("it is a planner that imports `settings`")
                .with_hint("a planner finds its settings in its first input"));
        }

        let limits = Limits { time: limits.time.min(LONGEST_DESCRIBING), ..limits };
        let label = format!("the {}", kind.noun());
        let guest = Guest::new(limits, None, CallContext::default(), &cancel);
        let mut instance = Instance::new(runtime, &linked, kind, &label, guest, &cancel)?;
        let invalid = |cause| Error::new(format!("its descriptor is not valid: {cause}"));
        let descriptor = Descriptor::parse(&instance.describe()?).map_err(invalid)?;
        settings::check_schema(&descriptor).map_err(invalid)?;
        let mut capabilities = imports.capabilities;
        let calls_tools = capabilities.contains(TOOLS);
        let requestable: Vec<_> = if calls_tools {
            Grant::ALL.iter().map(|grant| grant.name).filter(|&name| name != "model").collect()
        } else {
            Grant::leaving_the_machine().collect()
        };
        if let Some(name) =
            descriptor.requests.iter().find(|it| !requestable.contains(&it.as_str()))
        {
            let known = requestable.join(if calls_tools { ", " } else { " and " });
            return Err(invalid(format!(
                "it requests `{name}`, but only {known} can be requested"
            )));
        }
        // A tool that calls no other has no use for more than it imports.
        if kind == PluginKind::Planner || calls_tools {
            capabilities.extend(descriptor.requests.iter().cloned());
        }
        Ok(Self { kind, digest, capabilities, descriptor })
    }

    /// How messages name the plugin.
    pub(crate) fn label(&self) -> String {
        format!("{} `{}`", self.kind.noun(), self.descriptor.name)
    }
}
