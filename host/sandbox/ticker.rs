//! Interrupts running guests at intervals, so that they notice their deadline.

use std::sync::Arc;
use std::thread::{self, Thread};
use std::time::Duration;

use wasmtime::Engine;

const TICK: Duration = Duration::from_millis(10);

/// A thread that advances the engine's epoch while any guest runs, and sleeps otherwise.
pub(super) struct Ticker {
    /// One reference is the ticker's own; each of the others is a running guest.
    running: Option<Arc<()>>,
    thread: Thread,
}

impl Ticker {
    pub(super) fn start(engine: &Engine) -> Self {
        let running = Arc::new(());
        let (watched, engine) = (Arc::downgrade(&running), engine.clone());
        let thread = thread::spawn(move || {
            loop {
                match watched.strong_count() {
                    0 => return,
                    1 => thread::park(),
                    _ => {
                        thread::sleep(TICK);
                        engine.increment_epoch();
                    }
                }
            }
        });
        Self { running: Some(running), thread: thread.thread().clone() }
    }

    /// Keeps the ticks coming until the value is dropped.
    pub(super) fn keep_ticking(&self) -> impl Drop {
        let guest = self.running.clone().unwrap_or_default();
        self.thread.unpark();
        guest
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        self.running = None;
        self.thread.unpark();
    }
}
