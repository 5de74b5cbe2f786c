//! Ctrl-C: it cancels the investigation that is running, and otherwise ends the program.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;

use super::Exit;
use crate::Cancel;

/// Set except while an investigation runs uncancelled.
pub(super) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// With `ends_program`, a Ctrl-C that finds nothing to cancel ends the process, and so does a
    /// second one. The prompt goes without, as it has a terminal to restore.
    pub(super) fn watch(ends_program: bool) -> io::Result<Self> {
        let flag = Arc::new(AtomicBool::new(true));
        if ends_program {
            signal_hook::flag::register_conditional_shutdown(
                SIGINT,
                Exit::Cancelled as i32,
                flag.clone(),
            )?;
        }
        signal_hook::flag::register(SIGINT, flag.clone())?;
        Ok(Self(flag))
    }

    pub(super) fn during<T>(&self, work: impl FnOnce(Cancel) -> T) -> T {
        self.0.store(false, Ordering::SeqCst);
        let value = work(Cancel::from(self.0.clone()));
        self.0.store(true, Ordering::SeqCst);
        value
    }
}
