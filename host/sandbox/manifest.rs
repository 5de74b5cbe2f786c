//! What the host has found out about a component, kept so that it need not be loaded to know it.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::instance::Instance;
use super::interface::{self, Imports};
use super::{Grant, Limits, Runtime};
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
    /// What it must be granted: a tool's imports, or a planner's requests.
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
        let linked = runtime.link(&component, &imports)?;
        if let (PluginKind::Planner, Some(name)) = (kind, imports.capabilities.first()) {
            return Err(Error::new(format!("it is a planner that imports `{name}`"))
                .with_hint("a planner imports only the log, and calls tools for the rest"));
        }

        let limits = Limits { time: limits.time.min(LONGEST_DESCRIBING), ..limits };
        let label = format!("the {}", kind.noun());
        let mut instance = Instance::new(runtime, &linked, kind, &label, limits, None, &cancel)?;
        let invalid = |cause| Error::new(format!("its descriptor is not valid: {cause}"));
        let descriptor = Descriptor::parse(&instance.describe()?).map_err(invalid)?;
        let can_be_requested = |name: &&String| Grant::leaving_the_machine().any(|it| it == *name);
        if let Some(name) = descriptor.requests.iter().find(|name| !can_be_requested(name)) {
            let known = Grant::leaving_the_machine().collect::<Vec<_>>().join(" and ");
            return Err(invalid(format!(
                "it requests `{name}`, but only {known} can be requested"
            )));
        }
        let capabilities = match kind {
            PluginKind::Tool => imports.capabilities,
            PluginKind::Planner => descriptor.requests.iter().cloned().collect(),
        };
        Ok(Self { kind, digest, capabilities, descriptor })
    }

    /// How messages name the plugin.
    pub(crate) fn label(&self) -> String {
        format!("{} `{}`", self.kind.noun(), self.descriptor.name)
    }
}
