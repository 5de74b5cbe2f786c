//! One running plugin. Whatever it does, a call ends in a value or in an error that names it.

use wasmtime::component::{ComponentNamedList, InstancePre, Lift, Lower, TypedFunc};
use wasmtime::{Store, Trap, UpdateDeadline};

use super::imports::Guest;
use super::limits::went_past;
use super::{Limits, Runtime, Size, Spending, interface};
use crate::Error;
use crate::capability::Cancel;
use crate::session::PluginKind;

/// A plugin's own error is cut to this many bytes.
const LONGEST_ERROR: usize = 4000;

/// What `run` and `next` return.
type Output = (Result<String, String>,);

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
        linked: &InstancePre<Guest>,
        kind: PluginKind,
        label: &str,
        guest: Guest,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let limits = guest.limits;
        let mut store = Store::new(&runtime.engine, guest);
        store.limiter(|guest| &mut guest.usage);
        store.set_hostcall_fuel(limits.message_mib.saturating_mul(1 << 20));
        store.set_max_component_handles(limits.handles);
        store.set_epoch_deadline(1);
        store.epoch_deadline_callback(|store| {
            store.data().check_deadline().map(|()| UpdateDeadline::Continue(1))
        });
        let _ticking = runtime.ticker.keep_ticking();
        let exports = linked.instantiate(&mut store).map_err(|error| {
            failure(&error, store.data()).about(format!("{label} stopped at start-up"))
        })?;
        Ok(Self { runtime, store, exports, kind, label: label.to_owned(), cancel: cancel.clone() })
    }

    /// Checks the exports, and returns the descriptor.
    pub(super) fn describe(&mut self) -> Result<String, Error> {
        self.function::<(&str,), Output>(self.main_function())?;
        let describe = self.function::<(), (String,)>("describe")?;
        let described = self.invoke(describe, ()).and_then(|(json,)| self.checked(json));
        described.map_err(|error| error.about(format!("{} stopped in `describe`", self.label)))
    }

    /// Runs a tool, or asks a planner for its next step. Both take JSON and return JSON.
    pub(crate) fn call(&mut self, input: &str) -> Result<String, Error> {
        let function = self.function::<(&str,), Output>(self.main_function())?;
        let output = match self.invoke(function, (input,)) {
            Ok((Err(message),)) => return Err(own_error(&message)),
            Ok((Ok(json),)) => self.checked(json),
            Err(error) => Err(error),
        };
        output.map_err(|error| error.about(format!("{} stopped", self.label)))
    }

    pub(super) fn spending(mut self) -> Spending {
        self.store.data_mut().spending()
    }

    fn main_function(&self) -> &'static str {
        match self.kind {
            PluginKind::Tool => "run",
            PluginKind::Planner => "next",
        }
    }

    fn function<P, R>(&mut self, name: &str) -> Result<TypedFunc<P, R>, Error>
    where
        P: ComponentNamedList + Lower,
        R: ComponentNamedList + Lift,
    {
        let interface = interface::exported_by(self.kind);
        let api = self.exports.get_export_index(&mut self.store, None, &interface);
        (self.exports.get_export_index(&mut self.store, api.as_ref(), name))
            .and_then(|index| self.exports.get_typed_func(&mut self.store, index).ok())
            .ok_or_else(|| {
                let label = &self.label;
                Error::new(format!("{label} does not export `{name}` as `{interface}` declares it"))
            })
    }

    fn invoke<P, R>(&mut self, function: TypedFunc<P, R>, parameters: P) -> Result<R, Error>
    where
        P: ComponentNamedList + Lower,
        R: ComponentNamedList + Lift,
    {
        self.store.data_mut().begin_call(&self.cancel);
        let _ticking = self.runtime.ticker.keep_ticking();
        let returned = function.call(&mut self.store, parameters);
        returned.map_err(|error| failure(&error, self.store.data()))
    }

    fn checked(&self, json: String) -> Result<String, Error> {
        Size::of(&json).check(&self.store.data().limits).map_err(Error::new)?;
        Ok(json)
    }
}

fn own_error(message: &str) -> Error {
    let message = &message[..message.floor_char_boundary(LONGEST_ERROR)];
    match message.split_once("\nhint: ") {
        Some((message, hint)) => Error::new(message).with_hint(hint),
        None => Error::new(message),
    }
}

fn failure(error: &wasmtime::Error, guest: &Guest) -> Error {
    let Limits { message_mib, handles, .. } = guest.limits;
    let cause = match (error.downcast_ref::<Trap>(), error.root_cause().to_string()) {
        (Some(Trap::StackOverflow), _) => "it went past its stack limit".to_owned(),
        (Some(Trap::UnreachableCodeReached), _) => "it crashed".to_owned(),
        (Some(trap), _) => format!("it crashed ({trap})"),
        // Wasmtime has no public type for these two.
        (_, cause) if cause.contains("fuel") => {
            went_past(format!("limit of {message_mib} MiB for one message"), "message_mib")
        }
        (_, cause) if cause.contains("handle limit") => {
            went_past(format!("limit of {handles} open handles"), "handles")
        }
        (_, cause) => cause,
    };
    let logged: String = guest.log.take_lines().iter().map(|line| format!("\n  {line}")).collect();
    let heading = if logged.is_empty() { "" } else { "; it logged:" };
    Error::new(format!("{cause}{heading}{logged}"))
}
