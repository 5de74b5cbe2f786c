//! When native work must stop: on cancellation, or when its plugin's time is up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Error, Result};

/// Cancels an investigation from another thread. Clones share one flag.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks the investigation to end as `cancelled`.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    /// Watches a flag that something else, such as a signal handler, sets.
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// Every loop in a capability checks one of these: wasmtime cannot interrupt native code.
#[derive(Debug, Clone)]
pub(crate) struct Deadline {
    cancel: Cancel,
    at: Instant,
}

impl Deadline {
    pub(crate) fn after(time: Duration, cancel: Cancel) -> Self {
        Self { cancel, at: Instant::now() + time }
    }

    /// For work that ends only when it is done or cancelled.
    pub(crate) fn never(cancel: Cancel) -> Self {
        Self::after(Duration::from_secs(u32::MAX.into()), cancel)
    }

    #[cfg(test)]
    pub(crate) fn distant() -> Self {
        Self::after(Duration::from_secs(3600), Cancel::default())
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// An earlier deadline, after this share of the time that is left.
    pub(crate) fn share(&self, share: f64) -> Self {
        Self::after(self.time_left().mul_f64(share), self.cancel.clone())
    }

    pub(crate) fn time_left(&self) -> Duration {
        self.at.saturating_duration_since(Instant::now())
    }

    pub(crate) fn has_passed(&self) -> bool {
        self.is_cancelled() || self.time_left().is_zero()
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            Err(Error::stopped("cancelled"))
        } else if self.time_left().is_zero() {
            Err(Error::stopped("the time limit was reached"))
        } else {
            Ok(())
        }
    }
}
