//! What a component imports and exports, and plain words for when that does not fit the host.

use std::collections::BTreeSet;

use wasmtime::component::Component;

use crate::Error;
use crate::session::PluginKind;

const PACKAGE: &str = "sleuth:plugin/";
/// Of the package in `wit/`.
const VERSION: &str = "1.0.0";
pub(crate) const NEEDS_NO_GRANT: &[&str] = &["types", "log", "settings"];

/// The interface that a plugin of this kind exports.
pub(super) fn exported_by(kind: PluginKind) -> String {
    format!("{PACKAGE}{}-api@{VERSION}", kind.noun())
}

/// `files` for `sleuth:plugin/files@1.0.0`, and nothing for an interface of another package.
pub(super) fn short_name(import: &str) -> Option<&str> {
    import.strip_prefix(PACKAGE)?.split('@').next()
}

pub(super) fn check_header(bytes: &[u8]) -> Result<(), Error> {
    match bytes {
        [0, b'a', b's', b'm', 1, 0, 0, 0, ..] => {
            Err(Error::new("it is a core wasm module, not a component").with_hint(
                "link it with wasm-component-ld, as a project from `sleuth plugin new` does, \
                 or wrap it with `wasm-tools component new`",
            ))
        }
        [0, b'a', b's', b'm', ..] => Ok(()),
        _ => Err(Error::new("it is not a WebAssembly file")
            .with_hint("name the .wasm file that the plugin's build writes")),
    }
}

/// A component's request for permission.
#[derive(Default)]
pub(super) struct Imports {
    pub(super) capabilities: BTreeSet<String>,
    pub(super) has_wasi: bool,
    pub(super) has_settings: bool,
}

impl Imports {
    pub(super) fn of(component: &Component) -> Result<Self, Error> {
        let mut imports = Self::default();
        for (name, _) in component.component_type().imports(component.engine()) {
            match short_name(name) {
                Some("settings") => imports.has_settings = true,
                Some(interface) if NEEDS_NO_GRANT.contains(&interface) => {}
                Some(interface) => drop(imports.capabilities.insert(interface.to_owned())),
                None if name.starts_with("wasi:") => imports.has_wasi = true,
                None => return Err(unknown_import(name)),
            }
        }
        Ok(imports)
    }
}

pub(super) fn kind_of(component: &Component) -> Result<PluginKind, Error> {
    let is_exported =
        |&kind: &PluginKind| component.get_export_index(None, exported_by(kind).as_str()).is_some();
    let kinds: Vec<_> = PluginKind::ALL.into_iter().filter(is_exported).collect();
    match kinds[..] {
        [kind] => Ok(kind),
        [] => {
            let shape = component.component_type();
            let newer = shape.exports(component.engine()).find_map(|(name, _)| too_new(name));
            Err(newer.unwrap_or_else(|| {
                Error::new(format!(
                    "it exports neither `{PACKAGE}tool-api` nor `{PACKAGE}planner-api`"
                ))
                .with_hint(format!(
                    "its world must include `{PACKAGE}tool` or `{PACKAGE}planner`; in Rust, \
                     `sleuth_sdk::tool!` or `planner!` does that"
                ))
            }))
        }
        _ => Err(Error::new("it exports both a tool and a planner")
            .with_hint("build a component for each")),
    }
}

/// Says which import the linker could not satisfy, and the likely reason.
pub(super) fn unlinkable(component: &Component, error: &wasmtime::Error) -> Error {
    let (shape, message) = (component.component_type(), error.to_string());
    let mut names = shape.imports(component.engine()).map(|(name, _)| name);
    match names.find(|name| message.contains(&format!("`{name}`"))) {
        Some(name) if name.starts_with(PACKAGE) => too_new(name).unwrap_or_else(|| {
            let causes: Vec<_> = error.chain().skip(1).map(ToString::to_string).collect();
            Error::new(format!(
                "it imports `{name}`, which this sleuth does not offer in that form: {}",
                causes.join(": ")
            ))
            .with_hint("upgrade sleuth, or build it with the WIT that `sleuth plugin new` writes")
        }),
        Some(name) => unknown_import(name),
        None => Error::new(format!("its imports cannot be linked: {error:#}")),
    }
}

fn too_new(name: &str) -> Option<Error> {
    let numbers = |version: &str| -> Vec<u64> {
        version.split(['.', '-', '+']).map_while(|number| number.parse().ok()).collect()
    };
    let (_, version) = name.strip_prefix(PACKAGE)?.split_once('@')?;
    (numbers(version) > numbers(VERSION)).then(|| {
        Error::new(format!("it needs a newer interface, `{name}`, and this sleuth has {VERSION}"))
            .with_hint("upgrade sleuth")
    })
}

fn unknown_import(name: &str) -> Error {
    let hint = if name.starts_with("wasi:http/") {
        "plugins have no network; give jco `--disable http --disable fetch-event`"
    } else {
        "a plugin can import the interfaces of `sleuth:plugin`, and WASI 0.2 without HTTP"
    };
    Error::new(format!("it imports `{name}`, which sleuth does not offer")).with_hint(hint)
}
