//! The wasmtime engine, and the components that it has loaded.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::Mutex;

use wasmtime::component::{Component, HasSelf, Linker};
use wasmtime::{Config, Engine};

use super::cache::CompileCache;
use super::imports::{Access, Guest};
use super::ticker::Ticker;
use super::{Instance, Plugin, manifest};
use crate::Error;
use crate::capability::Cancel;

pub(crate) struct Runtime {
    pub(super) engine: Engine,
    pub(super) linker: Linker<Guest>,
    pub(super) ticker: Ticker,
    cache: Option<CompileCache>,
    /// By digest.
    loaded: Mutex<HashMap<String, Component>>,
}

impl Runtime {
    /// With no `cache_folder`, or one that is not private, components are compiled in memory.
    pub(crate) fn new(cache_folder: Option<&Path>) -> Result<Self, Error> {
        let broken =
            |error: wasmtime::Error| Error::new(format!("cannot start the wasm engine: {error:#}"));
        let engine = Engine::new(Config::new().epoch_interruption(true).native_unwind_info(false))
            .map_err(broken)?;
        let mut linker = Linker::new(&engine);
        crate::wit::Capabilities::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)
            .map_err(broken)?;
        Ok(Self {
            linker,
            ticker: Ticker::start(&engine),
            cache: cache_folder.and_then(|folder| CompileCache::open(folder, &engine)),
            loaded: Mutex::default(),
            engine,
        })
    }

    /// Starts a plugin, provided that all it imports was granted.
    pub(crate) fn instantiate(
        &self,
        plugin: &Plugin,
        access: Option<Access>,
        cancel: &Cancel,
    ) -> Result<Instance<'_>, Error> {
        let kind = plugin.manifest.kind;
        let label = format!("{} `{}`", kind.noun(), plugin.name());
        let component =
            (self.component(&plugin.manifest.digest, || plugin.component_bytes())).map_err(
                |error| Error { message: format!("{label} cannot be loaded: {error}"), ..error },
            )?;
        // The component itself is asked, so that no stored manifest can understate it.
        if let Some(name) =
            manifest::imported_capabilities(&component).difference(&plugin.grants).next()
        {
            return Err(Error::new(format!("{label} imports `{name}`, which it was not granted")));
        }
        Instance::new(self, &component, kind, &label, plugin.limits, access, cancel)
    }

    pub(super) fn component<'a>(
        &self,
        digest: &str,
        bytes: impl FnOnce() -> io::Result<Cow<'a, [u8]>>,
    ) -> Result<Component, Error> {
        let loaded = || self.loaded.lock().expect("nothing panics with the components locked");
        if let Some(component) = loaded().get(digest) {
            return Ok(component.clone());
        }
        let component = match self.cache.as_ref().and_then(|cache| cache.load(digest)) {
            Some(component) => component,
            None => {
                let component = Component::from_binary(&self.engine, &bytes().map_err(Error::new)?)
                    .map_err(|error| {
                        Error::new(format!("it is not a valid component: {}", error.root_cause()))
                    })?;
                self.cache.iter().for_each(|cache| cache.save(digest, &component));
                component
            }
        };
        loaded().insert(digest.to_owned(), component.clone());
        Ok(component)
    }
}
