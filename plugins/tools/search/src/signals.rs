//! One value for each signal in the table of [`weights`](crate::weights).

use std::ops::{Index, IndexMut};

use crate::weights::SIGNALS;
pub use crate::weights::Signal;

#[derive(Clone)]
pub struct Signals(pub [f32; SIGNALS.len()]);

impl Default for Signals {
    fn default() -> Self {
        Self([0.0; SIGNALS.len()])
    }
}

impl Index<Signal> for Signals {
    type Output = f32;

    fn index(&self, signal: Signal) -> &f32 {
        &self.0[signal as usize]
    }
}

impl IndexMut<Signal> for Signals {
    fn index_mut(&mut self, signal: Signal) -> &mut f32 {
        &mut self.0[signal as usize]
    }
}
