//! A tool's calls of other tools: the request that it sends, and what the callee may do and spend.
//!
//! The engine runs the callee, so the caller runs on a thread of its own and waits for the reply.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use serde_json::{Map, Value};
use wasmtime::bail;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, Linker, Val};

use super::imports::{Guest, Reply};
use super::limits::went_past;
use super::{Limits, Size, interface};
use crate::capability::{Cancel, Deadline, Error, Result};
use crate::wit::{settings, tools};

/// The capability of calling tools.
pub(crate) const TOOLS: &str = "tools";

/// What a tool is given for one call, besides its arguments.
#[derive(Default)]
pub(crate) struct CallContext {
    pub(crate) settings: Map<String, Value>,
    /// The capabilities that a calling tool lacks, each with that tool's name.
    pub(crate) withheld: BTreeMap<String, String>,
    /// What the calling tool has left, if a tool called it.
    pub(crate) budget: Option<Budget>,
    /// Where its own calls of tools go.
    pub(crate) requests: Option<Sender<ToolRequest>>,
}

/// What a tool has left, and so the most that a tool which it calls may spend.
#[derive(Clone)]
pub(crate) struct Budget {
    deadline: Deadline,
    memory_mib: usize,
    host_calls: usize,
    tool_calls: usize,
}

/// What one call of a tool used, with the tools that it called.
#[derive(Default)]
pub(crate) struct Spending {
    host_calls: usize,
    tool_calls: usize,
    pub(crate) files_read: Vec<String>,
    /// The withheld capabilities that it tried to use.
    pub(crate) denied: BTreeSet<String>,
}

pub(crate) enum Callee {
    Named(String),
    WithRole(String),
}

pub(crate) struct ToolRequest {
    pub(crate) callee: Callee,
    pub(crate) arguments: Map<String, Value>,
    pub(crate) budget: Budget,
    /// Takes the report as JSON, and what is left of the budget.
    pub(crate) reply: Sender<(Result<String>, Budget)>,
}

impl CallContext {
    /// When a call that starts now has to end: at the tool's own limit, or its caller's if sooner.
    pub(super) fn deadline(&self, limits: &Limits, cancel: &Cancel) -> Deadline {
        match &self.budget {
            Some(budget) if budget.deadline.time_left() < limits.time => budget.deadline.clone(),
            _ => Deadline::after(limits.time, cancel.clone()),
        }
    }

    pub(super) fn is_caller_out_of_time(&self, slept: Duration) -> bool {
        self.budget.as_ref().is_some_and(|budget| budget.deadline.time_left() <= slept)
    }
}

impl Budget {
    /// The callee's own limits, lowered to what is left.
    pub(super) fn restrict(&self, own: Limits) -> Limits {
        Limits {
            memory_mib: own.memory_mib.min(self.memory_mib),
            host_calls: own.host_calls.min(self.host_calls),
            tool_calls: own.tool_calls.min(self.tool_calls),
            ..own
        }
    }

    pub(crate) fn subtract(&mut self, spending: &Spending) {
        self.host_calls = self.host_calls.saturating_sub(spending.host_calls);
        self.tool_calls = self.tool_calls.saturating_sub(spending.tool_calls);
    }
}

impl Guest {
    pub(super) fn spending(&mut self) -> Spending {
        Spending {
            host_calls: self.host_calls.get(),
            tool_calls: self.tool_calls,
            files_read: std::mem::take(&mut self.files_read),
            denied: std::mem::take(&mut self.denied),
        }
    }

    fn call_tool(&mut self, callee: Callee, arguments: &str) -> Reply<String> {
        let limits = self.limits;
        if self.tool_calls >= limits.tool_calls {
            bail!(went_past(format!("limit of {} tool calls", limits.tool_calls), "tool_calls"));
        }
        let parsed = self.serve(|_, _| {
            Size::of(arguments).check(&limits).map_err(Error::too_large)?;
            serde_json::from_str(arguments).map_err(|error| {
                Error::invalid(format!("the arguments are not a JSON object: {error}"))
            })
        })?;
        let arguments = match parsed {
            Ok(arguments) => arguments,
            Err(error) => return Ok(Err(error)),
        };
        let budget = Budget {
            deadline: self.deadline.clone(),
            memory_mib: limits.memory_mib - self.usage.memory_mib(),
            host_calls: limits.host_calls - self.host_calls.get(),
            tool_calls: limits.tool_calls - self.tool_calls - 1,
        };
        let (reply, replies) = mpsc::channel();
        if let Some(requests) = &self.context.requests {
            // If the engine has stopped listening, the request is dropped and no reply comes.
            let _ = requests.send(ToolRequest { callee, arguments, budget, reply });
        } else {
            drop(reply);
        }
        let Ok((report, left)) = replies.recv() else { bail!("the investigation has ended") };
        self.host_calls.set(limits.host_calls - left.host_calls);
        self.tool_calls = limits.tool_calls - left.tool_calls;
        self.check_deadline()?;
        Ok(report)
    }
}

impl tools::Host for Guest {
    fn call(&mut self, name: String, arguments: String) -> Reply<String> {
        self.call_tool(Callee::Named(name), &arguments)
    }

    fn call_role(&mut self, role: String, arguments: String) -> Reply<String> {
        self.call_tool(Callee::WithRole(role), &arguments)
    }
}

impl settings::Host for Guest {
    fn get(&mut self) -> wasmtime::Result<String> {
        Ok(serde_json::to_string(&self.context.settings)?)
    }
}

/// Links every function of the withheld capabilities to one that returns `denied`.
///
/// Refusing to run the callee would be simpler, but then a built-in that came to use one more
/// capability would break every tool that calls it.
pub(super) fn withhold(
    linker: &mut Linker<Guest>,
    component: &Component,
    withheld: &BTreeMap<String, String>,
) -> wasmtime::Result<()> {
    linker.allow_shadowing(true);
    let engine = component.engine();
    for (import, item) in component.component_type().imports(engine) {
        let entry = interface::short_name(import).and_then(|name| withheld.get_key_value(name));
        let (Some((capability, caller)), ComponentItem::ComponentInstance(functions)) =
            (entry, item.ty)
        else {
            continue;
        };
        let mut instance = linker.instance(import)?;
        for (name, item) in functions.exports(engine) {
            if !matches!(item.ty, ComponentItem::ComponentFunc(_)) {
                continue;
            }
            let message = format!("its caller `{caller}` does not hold `{capability}`");
            let capability = capability.clone();
            instance.func_new(name, move |mut store, _, _, results| {
                store.data_mut().denied.insert(capability.clone());
                let (Err(error), [result]) =
                    (store.data().serve(|_, _| Err::<(), _>(Error::denied(&message)))?, results)
                else {
                    bail!("{message}");
                };
                let fields = [("code", error.code), ("message", error.message)];
                let fields = fields.map(|(name, text)| (name.to_owned(), Val::String(text)));
                *result = Val::Result(Err(Some(Box::new(Val::Record(fields.into())))));
                Ok(())
            })?;
        }
    }
    Ok(())
}
