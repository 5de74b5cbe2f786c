//! How much time and memory a plugin may take.

use std::time::Duration;

use wasmtime::{ResourceLimiter, bail};

const MOST_TABLE_ENTRIES: usize = 100_000;
/// Of core instances, of tables and of memories.
const MOST_PARTS: usize = 200;

/// The limits on each call into a plugin.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Limits {
    /// Wall time, the host's work for the plugin included.
    pub(crate) time: Duration,
    pub(crate) memory_mib: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(30), memory_mib: 256 }
    }
}

/// Adds up what all of a component's memories and tables take.
pub(super) struct Usage {
    memory_mib: usize,
    memory_bytes: usize,
    table_entries: usize,
}

impl Usage {
    pub(super) fn within(limits: Limits) -> Self {
        Self { memory_mib: limits.memory_mib, memory_bytes: 0, table_entries: 0 }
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
        if self.memory_bytes.div_ceil(1 << 20) > self.memory_mib {
            bail!("it went past its memory limit of {} MiB", self.memory_mib);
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
        if self.table_entries > MOST_TABLE_ENTRIES {
            bail!("it went past its table limit of {MOST_TABLE_ENTRIES} entries");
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
