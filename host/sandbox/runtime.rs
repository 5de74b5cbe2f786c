//! The wasmtime engine, and the components that it has loaded.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use wasmtime::component::{Component, HasSelf, InstancePre, Linker};
use wasmtime::{Config, Engine};

use super::cache::CompileCache;
use super::imports::{Access, Guest};
use super::interface::{self, Imports};
use super::ticker::Ticker;
use super::{CallContext, Instance, Plugin, Spending, calls, wasi};
use crate::Error;
use crate::capability::Cancel;

/// The digest and the native code of each built-in. Only `cargo xtask dist` fills it.
static PRECOMPILED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/precompiled.rs"));

/// Runs [`precompile`] where it can be stopped, and returns exactly what that returned.
pub(crate) type Compiler = Box<dyn Fn(&[u8], &Cancel) -> Result<Vec<u8>, Error> + Send + Sync>;

pub(crate) struct Runtime {
    pub(super) engine: Engine,
    pub(super) ticker: Ticker,
    /// For all but the built-ins. Without one, they too are compiled in this process.
    pub(crate) compiler: Option<Compiler>,
    linker: Linker<Guest>,
    /// Made at first need, since no built-in imports WASI.
    linker_with_wasi: OnceLock<Linker<Guest>>,
    cache: Option<CompileCache>,
    /// By digest.
    loaded: Mutex<HashMap<String, Component>>,
}

impl Runtime {
    /// With no `cache_folder`, or one that is not private, components are compiled in memory.
    pub(crate) fn new(cache_folder: Option<&Path>) -> Result<Self, Error> {
        let engine = Engine::new(&engine_config(cfg!(windows))).map_err(cannot_start)?;
        let mut linker = Linker::new(&engine);
        crate::wit::Capabilities::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)
            .map_err(cannot_start)?;
        Ok(Self {
            linker,
            linker_with_wasi: OnceLock::new(),
            ticker: Ticker::start(&engine),
            compiler: None,
            cache: cache_folder.and_then(|folder| CompileCache::open(folder, &engine)),
            loaded: Mutex::default(),
            engine,
        })
    }

    /// Starts a planner.
    pub(crate) fn instantiate(
        &self,
        planner: &Plugin,
        cancel: &Cancel,
    ) -> Result<Instance<'_>, Error> {
        self.start(planner, None, CallContext::default(), cancel)
    }

    /// Runs a tool in a fresh instance, and returns its output with what it spent.
    pub(crate) fn run_tool(
        &self,
        tool: &Plugin,
        arguments: &str,
        access: Access,
        context: CallContext,
        cancel: &Cancel,
    ) -> (Result<String, Error>, Spending) {
        match self.start(tool, Some(access), context, cancel) {
            Ok(mut instance) => (instance.call(arguments), instance.spending()),
            Err(error) => (Err(error), Spending::default()),
        }
    }

    /// Starts a plugin, provided that all it imports was granted.
    fn start(
        &self,
        plugin: &Plugin,
        access: Option<Access>,
        context: CallContext,
        cancel: &Cancel,
    ) -> Result<Instance<'_>, Error> {
        let (manifest, label) = (&plugin.manifest, plugin.manifest.label());
        let link = || {
            let bytes = || plugin.component_bytes();
            let component =
                self.component(&manifest.digest, plugin.is_built_in(), cancel, bytes)?;
            // The component itself is asked, so that no stored manifest can understate it.
            let imports = Imports::of(&component)?;
            match imports.capabilities.iter().find(|name| !plugin.holds(name)) {
                None => self.link(&component, &imports, &context.withheld),
                Some(name) => {
                    Err(Error::new(format!("it imports `{name}`, which it was not granted")))
                }
            }
        };
        let linked = link().map_err(|error| error.about(format!("{label} cannot be loaded")))?;
        let guest = Guest::new(plugin.limits, access, context, cancel);
        Instance::new(self, &linked, manifest.kind, &label, guest, cancel)
    }

    /// The full names of what a component imports, and of what it exports.
    pub(crate) fn imports_and_exports(&self, bytes: &[u8]) -> Result<[Vec<String>; 2], Error> {
        let digest = crate::disk::sha256(bytes);
        let component = self.component(&digest, false, &Cancel::default(), || Ok(bytes.into()))?;
        let shape = component.component_type();
        Ok([
            shape.imports(&self.engine).map(|(name, _)| name.to_owned()).collect(),
            shape.exports(&self.engine).map(|(name, _)| name.to_owned()).collect(),
        ])
    }

    /// Whether a later run will find this component compiled.
    pub(crate) fn has_cached(&self, digest: &str) -> bool {
        self.cache.as_ref().is_some_and(|cache| cache.load(digest).is_some())
    }

    pub(crate) fn remove_from_cache(&self, digest: &str) {
        self.cache.iter().for_each(|cache| cache.remove(digest));
    }

    pub(super) fn link(
        &self,
        component: &Component,
        imports: &Imports,
        withheld: &BTreeMap<String, String>,
    ) -> Result<InstancePre<Guest>, Error> {
        let with_wasi = || {
            let mut linker = self.linker.clone();
            wasi::add_to_linker(&mut linker).expect("WASI's names are apart from sleuth's");
            linker
        };
        let linker = if imports.has_wasi {
            self.linker_with_wasi.get_or_init(with_wasi)
        } else {
            &self.linker
        };
        let linked = if withheld.is_empty() {
            linker.instantiate_pre(component)
        } else {
            let mut linker = linker.clone();
            calls::withhold(&mut linker, component, withheld)
                .and_then(|()| linker.instantiate_pre(component))
        };
        linked.map_err(|error| interface::unlinkable(component, &error))
    }

    fn precompiled(&self, digest: &str) -> Option<Component> {
        let (_, code) = PRECOMPILED.iter().find(|(own, _)| *own == digest)?;
        // SAFETY: the bytes are part of this program, and `precompile` made them.
        unsafe { Component::deserialize(&self.engine, code) }.ok()
    }

    pub(super) fn component<'a>(
        &self,
        digest: &str,
        is_built_in: bool,
        cancel: &Cancel,
        bytes: impl FnOnce() -> Result<Cow<'a, [u8]>, Error>,
    ) -> Result<Component, Error> {
        let loaded = || self.loaded.lock().expect("nothing panics with the components locked");
        if let Some(component) = loaded().get(digest) {
            return Ok(component.clone());
        }
        let cached = || self.cache.as_ref()?.load(digest);
        let component = match self.precompiled(digest).or_else(cached) {
            Some(component) => component,
            None => {
                let component = match &self.compiler {
                    Some(compiler) if !is_built_in => {
                        let compiled = compiler(&bytes()?, cancel)?;
                        // SAFETY: a `Compiler` returns what `precompile` made, unchanged.
                        unsafe { Component::deserialize(&self.engine, compiled) }
                    }
                    _ => Component::from_binary(&self.engine, &bytes()?),
                };
                let component = component.map_err(not_valid)?;
                self.cache.iter().for_each(|cache| cache.save(digest, &component));
                component
            }
        };
        loaded().insert(digest.to_owned(), component.clone());
        Ok(component)
    }
}

/// Compiles a component to the bytes that a [`Compiler`] returns. With a `target`, they run on
/// every processor of that kind, and otherwise they use all that this one has.
pub(crate) fn precompile(component: &[u8], target: Option<&str>) -> Result<Vec<u8>, Error> {
    let mut config = engine_config(cfg!(windows));
    if let Some(target) = target {
        config.target(target).map_err(cannot_start)?;
    }
    Engine::new(&config).map_err(cannot_start)?.precompile_component(component).map_err(not_valid)
}

fn engine_config(is_windows: bool) -> Config {
    let mut config = Config::new();
    // Registering unwind tables slows every load, and only Windows cannot do without them.
    config.epoch_interruption(true).native_unwind_info(is_windows);
    config
}

fn cannot_start(error: wasmtime::Error) -> Error {
    Error::new(format!("cannot start the wasm engine: {error:#}"))
}

fn not_valid(error: wasmtime::Error) -> Error {
    Error::new(format!("it is not a valid component: {}", error.root_cause()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engine_starts_and_compiles_for_windows() {
        let target = format!("{}-pc-windows-msvc", std::env::consts::ARCH);
        let engine = Engine::new(engine_config(true).target(&target).unwrap()).unwrap();
        let module = wat::parse_str("(component (core module (func (export \"f\"))))").unwrap();
        assert!(engine.precompile_component(&module).is_ok());
    }
}
