//! What the host has found out about a component, kept so that it need not be loaded to know it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use wasmtime::component::Component;

use super::instance::{self, Instance};
use super::{Limits, Runtime};
use crate::Error;
use crate::capability::Cancel;
use crate::session::{Descriptor, PluginKind};

const PACKAGE: &str = "sleuth:plugin/";
const NEEDS_NO_GRANT: &[&str] = &["types", "log"];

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
    pub(crate) fn of(bytes: &[u8], runtime: &Runtime) -> Result<Self, Error> {
        let digest = crate::disk::sha256(bytes);
        let component = runtime.component(&digest, || Ok(bytes.into()))?;
        let kind = [PluginKind::Tool, PluginKind::Planner]
            .into_iter()
            .find(|&kind| component.get_export_index(None, instance::interface(kind)).is_some())
            .ok_or_else(|| {
                Error::new(
                    "it exports neither `sleuth:plugin/tool-api` nor `sleuth:plugin/planner-api`",
                )
            })?;
        let mut instance = Instance::new(
            runtime,
            &component,
            kind,
            "the plugin",
            Limits::default(),
            None,
            &Cancel::default(),
        )?;
        let descriptor = Descriptor::parse(&instance.describe()?)
            .map_err(|cause| Error::new(format!("its descriptor is not valid: {cause}")))?;
        let imported = imported_capabilities(&component);
        let capabilities = match (kind, imported.first()) {
            (PluginKind::Tool, _) => imported,
            (PluginKind::Planner, None) => descriptor.requests.iter().cloned().collect(),
            (PluginKind::Planner, Some(name)) => {
                return Err(Error::new(format!("it is a planner that imports `{name}`"))
                    .with_hint("a planner imports only the log, and calls tools for the rest"));
            }
        };
        Ok(Self { kind, digest, capabilities, descriptor })
    }
}

/// The capabilities that a component imports: its request for permission.
pub(super) fn imported_capabilities(component: &Component) -> BTreeSet<String> {
    let imports = component.component_type();
    (imports.imports(component.engine()))
        .filter_map(|(name, _)| name.strip_prefix(PACKAGE)?.split('@').next())
        .filter(|name| !NEEDS_NO_GRANT.contains(name))
        .map(str::to_owned)
        .collect()
}
