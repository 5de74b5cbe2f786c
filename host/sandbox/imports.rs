//! The host's side of each WIT interface: thin glue to `capability`.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use wasmtime::bail;

use super::CallContext;
use super::limits::{Limits, Usage, went_past};
use super::log::Log;
use super::wasi::Wasi;
use crate::capability::files::Tree;
use crate::capability::syntax::{Languages, NodeImports};
use crate::capability::{self, Cancel, Deadline, Error, Result, text};
use crate::session::{Event, Observer};
use crate::wit::types::{Scope, Span};
use crate::wit::{files, log, programs, search, types, ui};

const MOST_NOTES: usize = 20;
const MOST_FILES_READ_KEPT: usize = 20;

/// What the capabilities work on. A plugin that is only describing itself gets none.
#[derive(Clone)]
pub(crate) struct Access {
    pub(crate) tree: Arc<Tree>,
    pub(crate) languages: Languages,
    pub(crate) meaning: Arc<capability::meaning::Lookup>,
    pub(crate) observer: Arc<dyn Observer>,
}

/// The host's state for one instance.
pub(super) struct Guest {
    pub(super) limits: Limits,
    pub(super) usage: Usage,
    pub(super) deadline: Deadline,
    /// The sleeps that it asked for in this call, which count as time spent.
    pub(super) slept: Duration,
    pub(super) log: Log,
    /// Made when the guest first calls WASI.
    pub(super) wasi: Option<Box<Wasi>>,
    pub(super) host_calls: Cell<usize>,
    /// Its calls of other tools, and theirs.
    pub(super) tool_calls: usize,
    pub(super) context: CallContext,
    /// The withheld capabilities that it has tried to use.
    pub(super) denied: BTreeSet<String>,
    pub(super) files_read: Vec<String>,
    /// Made when the guest first resolves an import, and kept for the manifests that it has read.
    pub(super) node_imports: OnceCell<Result<NodeImports>>,
    access: Option<Access>,
    notes: usize,
}

/// The outer error traps the guest; the inner one is returned to it.
pub(super) type Reply<T> = wasmtime::Result<Result<T>>;

impl Guest {
    pub(super) fn new(
        limits: Limits,
        access: Option<Access>,
        context: CallContext,
        cancel: &Cancel,
    ) -> Self {
        let limits = context.budget.as_ref().map_or(limits, |budget| budget.restrict(limits));
        Self {
            limits,
            usage: Usage::within(limits),
            deadline: context.deadline(&limits, cancel),
            slept: Duration::ZERO,
            log: Log::default(),
            wasi: None,
            host_calls: Cell::new(0),
            tool_calls: 0,
            context,
            denied: BTreeSet::new(),
            files_read: Vec::new(),
            node_imports: OnceCell::new(),
            access,
            notes: 0,
        }
    }

    pub(super) fn begin_call(&mut self, cancel: &Cancel) {
        self.deadline = self.context.deadline(&self.limits, cancel);
        (self.slept, self.host_calls) = (Duration::ZERO, Cell::new(0));
    }

    pub(super) fn check_deadline(&self) -> wasmtime::Result<()> {
        if self.deadline.is_cancelled() {
            bail!("it was cancelled");
        }
        if self.deadline.time_left() <= self.slept {
            if self.context.is_caller_out_of_time(self.slept) {
                bail!("the tool that called it ran out of time");
            }
            bail!(went_past(format!("time limit of {:?}", self.limits.time), "seconds"));
        }
        Ok(())
    }

    /// Does a capability's work. A guest that is out of time does not get to carry on.
    pub(super) fn serve<T>(&self, work: impl FnOnce(&Access, &Deadline) -> Result<T>) -> Reply<T> {
        self.check_deadline()?;
        let most = self.limits.host_calls;
        if self.host_calls.replace(self.host_calls.get() + 1) >= most {
            bail!(went_past(format!("limit of {most} host calls"), "host_calls"));
        }
        let access = self
            .access
            .as_ref()
            .ok_or_else(|| Error::denied("no capability answers during `describe`"));
        let reply = access.and_then(|access| work(access, &self.deadline));
        self.check_deadline()?;
        Ok(reply)
    }

    pub(super) fn record_read(&mut self, path: &str) {
        if self.files_read.len() < MOST_FILES_READ_KEPT
            && !self.files_read.iter().any(|known| known == path)
        {
            self.files_read.push(path.to_owned());
        }
    }
}

impl types::Host for Guest {}

impl log::Host for Guest {
    fn write(&mut self, message: String) -> wasmtime::Result<()> {
        self.log.write(&message);
        Ok(())
    }
}

impl files::Host for Guest {
    fn paths(
        &mut self,
        scope: Scope,
        containing: Vec<String>,
        limit: u32,
    ) -> Reply<files::Listing> {
        self.serve(|access, deadline| access.tree.list(&scope, &containing, limit, deadline))
    }

    fn read(&mut self, path: String, lines: Option<Span>, limit: u32) -> Reply<files::Excerpt> {
        let excerpt =
            self.serve(|access, deadline| access.tree.read(&path, lines, limit, deadline))?;
        Ok(excerpt.inspect(|excerpt| self.record_read(&excerpt.path)))
    }

    fn time_left(&mut self) -> Reply<u32> {
        self.serve(|_, deadline| {
            Ok(u32::try_from(deadline.time_left().as_millis()).unwrap_or(u32::MAX))
        })
    }

    fn effort_so_far(&mut self) -> Reply<files::Effort> {
        self.serve(|access, _| Ok(access.tree.effort.so_far()))
    }
}

impl search::Host for Guest {
    fn grep(
        &mut self,
        pattern: search::Pattern,
        scope: Scope,
        per_file: u32,
        limit: u32,
    ) -> Reply<search::Hits> {
        self.serve(|access, deadline| {
            capability::search::grep(&access.tree, &pattern, &scope, per_file, limit, deadline)
        })
    }

    fn captures(
        &mut self,
        pattern: search::Pattern,
        scope: Scope,
        per_file: u32,
        limit: u32,
    ) -> Reply<search::Captured> {
        self.serve(|access, deadline| {
            capability::search::captures(&access.tree, &pattern, &scope, per_file, limit, deadline)
        })
    }

    fn term_statistics(
        &mut self,
        terms: Vec<search::Term>,
        scope: Scope,
        limit: u32,
    ) -> Reply<search::Statistics> {
        self.serve(|access, deadline| {
            capability::search::term_statistics(&access.tree, &terms, &scope, limit, deadline)
        })
    }

    fn term_passages(
        &mut self,
        terms: Vec<search::Term>,
        paths: Vec<String>,
        window_lines: u32,
        limit: u32,
    ) -> Reply<Vec<search::Passages>> {
        self.serve(|access, deadline| {
            capability::search::term_passages(
                &access.tree,
                &terms,
                &paths,
                window_lines,
                limit,
                deadline,
            )
        })
    }

    fn names_like(
        &mut self,
        name: String,
        distance: u32,
        scope: Scope,
        limit: u32,
    ) -> Reply<search::SimilarNames> {
        self.serve(|access, deadline| {
            capability::search::names_like(&access.tree, &name, distance, &scope, limit, deadline)
        })
    }
}

impl programs::Host for Guest {
    fn find(&mut self, containing: String, limit: u32) -> Reply<programs::Found> {
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        self.serve(|access, deadline| {
            capability::programs::find(&access.tree, &search_path, &containing, limit, deadline)
        })
    }
}

impl ui::Host for Guest {
    fn progress(&mut self, label: String, done: u64, total: Option<u64>) -> Reply<()> {
        self.serve(|access, _| {
            access.observer.event(Event::Progress {
                label: &text::clip_line(&label, 0),
                done,
                total,
            });
            Ok(())
        })
    }

    fn note(&mut self, note: String) -> Reply<()> {
        self.notes += 1;
        self.serve(|access, _| {
            if self.notes > MOST_NOTES {
                return Err(Error::too_large(format!("one call shows at most {MOST_NOTES} notes")));
            }
            access.observer.event(Event::Note { text: &text::clip_line(&note, 0) });
            Ok(())
        })
    }
}
