//! One running plugin. Whatever it does, a call ends in a value or in an error that names it.

use wasmtime::component::{Component, ComponentNamedList, Lift, Lower};
use wasmtime::{Store, Trap, UpdateDeadline};

use super::imports::{Access, Guest};
use super::{Limits, Runtime};
use crate::Error;
use crate::capability::{Cancel, Deadline};
use crate::session::PluginKind;

/// The most that a guest can hand to the host at once: a report, a step, or a call's arguments.
const LARGEST_MESSAGE_MIB: usize = 8;

pub(super) fn interface(kind: PluginKind) -> &'static str {
    match kind {
        PluginKind::Tool => "sleuth:plugin/tool-api@1.0.0",
        PluginKind::Planner => "sleuth:plugin/planner-api@1.0.0",
    }
}

pub(crate) struct Instance<'r> {
    runtime: &'r Runtime,
    store: Store<Guest>,
    exports: wasmtime::component::Instance,
    kind: PluginKind,
    /// How messages name the plugin.
    label: String,
    cancel: Cancel,
}

impl<'r> Instance<'r> {
    pub(super) fn new(
        runtime: &'r Runtime,
        component: &Component,
        kind: PluginKind,
        label: &str,
        limits: Limits,
        access: Option<Access>,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let guest = Guest::new(limits, access, Deadline::after(limits.time, cancel.clone()));
        let mut store = Store::new(&runtime.engine, guest);
        store.limiter(|guest| &mut guest.usage);
        store.set_hostcall_fuel(LARGEST_MESSAGE_MIB << 20);
        store.set_epoch_deadline(1);
        store.epoch_deadline_callback(|store| {
            store.data().check_deadline().map(|()| UpdateDeadline::Continue(1))
        });
        let _ticking = runtime.ticker.keep_ticking();
        let exports = runtime
            .linker
            .instantiate(&mut store, component)
            .map_err(|error| failure(label, &error, store.data()))?;
        Ok(Self { runtime, store, exports, kind, label: label.to_owned(), cancel: cancel.clone() })
    }

    pub(super) fn describe(&mut self) -> Result<String, Error> {
        self.invoke::<(), (String,)>("describe", ()).map(|(descriptor,)| descriptor)
    }

    /// Runs a tool, or asks a planner for its next step. Both take JSON and return JSON.
    pub(crate) fn call(&mut self, input: &str) -> Result<String, Error> {
        let function = match self.kind {
            PluginKind::Tool => "run",
            PluginKind::Planner => "next",
        };
        let (output,) = self.invoke::<(&str,), (Result<String, String>,)>(function, (input,))?;
        output.map_err(|message| match message.split_once("\nhint: ") {
            Some((message, hint)) => Error::new(message).with_hint(hint),
            None => Error::new(message),
        })
    }

    /// The files that the plugin has read or parsed.
    pub(crate) fn files_read(&self) -> &[String] {
        &self.store.data().files_read
    }

    fn invoke<P, R>(&mut self, name: &str, parameters: P) -> Result<R, Error>
    where
        P: ComponentNamedList + Lower,
        R: ComponentNamedList + Lift,
    {
        let api = self.exports.get_export_index(&mut self.store, None, interface(self.kind));
        let function = (self.exports.get_export_index(&mut self.store, api.as_ref(), name))
            .and_then(|index| self.exports.get_typed_func::<P, R>(&mut self.store, index).ok())
            .ok_or_else(|| {
                Error::new(format!(
                    "{} does not export `{name}` as the interface declares it",
                    self.label
                ))
            })?;
        let guest = self.store.data_mut();
        guest.deadline = Deadline::after(guest.limits.time, self.cancel.clone());
        let _ticking = self.runtime.ticker.keep_ticking();
        function
            .call(&mut self.store, parameters)
            .map_err(|error| failure(&self.label, &error, self.store.data()))
    }
}

fn failure(label: &str, error: &wasmtime::Error, guest: &Guest) -> Error {
    let cause = match (error.downcast_ref::<Trap>(), error.root_cause().to_string()) {
        (Some(Trap::StackOverflow), _) => "it went past its stack limit".to_owned(),
        (Some(Trap::UnreachableCodeReached), _) => "it crashed".to_owned(),
        (_, cause) if cause.contains("fuel") => {
            format!("it went past the limit of {LARGEST_MESSAGE_MIB} MiB for one message")
        }
        (_, cause) => cause,
    };
    let logged: String = guest.log.iter().map(|line| format!("\n  {line}")).collect();
    let heading = if logged.is_empty() { "" } else { "; it logged:" };
    Error::new(format!("{label} stopped: {cause}{heading}{logged}"))
}
