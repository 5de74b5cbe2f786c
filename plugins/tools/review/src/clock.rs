//! How much of the call's time is left, so that each stage leaves some for those after it.

use sleuth_sdk::files;

/// A part of the review that can be cut short.
#[derive(Clone, Copy)]
pub enum Stage {
    Parsing,
    FindingUses,
    Judging,
}

pub struct Clock {
    total: u32,
}

impl Clock {
    pub fn start() -> Self {
        Self { total: time_left() }
    }

    pub fn must_end(&self, stage: Stage) -> bool {
        let percent_kept = match stage {
            Stage::Parsing => 45,
            Stage::FindingUses => 20,
            Stage::Judging => 10,
        };
        time_left() < self.total / 100 * percent_kept
    }
}

fn time_left() -> u32 {
    files::time_left().unwrap_or_default()
}
