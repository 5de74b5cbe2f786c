//! How much of the machine a plugin may take.

use std::fmt::Display;
use std::time::Duration;

use wasmtime::{ResourceLimiter, bail};

/// Of core instances, of tables and of memories.
const MOST_PARTS: usize = 200;

/// What the user can set for each plugin. `docs/security.md` lists the fixed limits too.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Limits {
    /// Wall time for one call, the host's work for the plugin included.
    pub(crate) time: Duration,
    pub(crate) memory_mib: usize,
    pub(crate) table_entries: usize,
    /// Resource handles that are open at once.
    pub(crate) handles: usize,
    /// Calls to capabilities, within one call to the plugin.
    pub(crate) host_calls: usize,
    /// The most that it hands to the host at once: a report, a step, or a call's arguments.
    pub(crate) message_mib: usize,
    /// A planner's steps in one investigation.
    pub(crate) steps: usize,
    /// A planner's tool calls in one investigation, or a tool's within one call to it.
    pub(crate) tool_calls: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(30),
            memory_mib: 256,
            table_entries: 100_000,
            handles: 10_000,
            host_calls: 1_000_000,
            message_mib: 8,
            steps: 32,
            tool_calls: 64,
        }
    }
}

/// Says which limit a plugin reached, and the setting that raises it.
pub(super) fn went_past(limit: impl Display, setting: &str) -> String {
    format!("it went past its {limit} (`{setting}` in the config file)")
}

/// Adds up what all of a component's memories and tables take.
pub(super) struct Usage {
    limits: Limits,
    memory_bytes: usize,
    table_entries: usize,
}

impl Usage {
    pub(super) fn within(limits: Limits) -> Self {
        Self { limits, memory_bytes: 0, table_entries: 0 }
    }

    pub(super) fn memory_mib(&self) -> usize {
        self.memory_bytes.div_ceil(1 << 20)
    }
}

// Going past a limit traps. A refusal would surface as whatever the guest's allocator makes of it,
// and the user would not learn which limit it was.
impl ResourceLimiter for Usage {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.memory_bytes = self.memory_bytes.saturating_add(desired - current);
        let most = self.limits.memory_mib;
        if self.memory_mib() > most {
            bail!(went_past(format!("memory limit of {most} MiB"), "memory_mib"));
        }
        Ok(true)
    }

    fn table_growing(
        &mut self,
        current: usize,
        desired: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.table_entries = self.table_entries.saturating_add(desired - current);
        let most = self.limits.table_entries;
        if self.table_entries > most {
            bail!(went_past(format!("table limit of {most} entries"), "table_entries"));
        }
        Ok(true)
    }

    fn instances(&self) -> usize {
        MOST_PARTS
    }

    fn tables(&self) -> usize {
        MOST_PARTS
    }

    fn memories(&self) -> usize {
        MOST_PARTS
    }
}
