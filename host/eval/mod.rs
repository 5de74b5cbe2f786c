//! Scores a planner on scenarios: questions whose right answers are known.

mod scenario;
mod score;

pub(crate) use scenario::{Scenario, read_scenarios};
pub(crate) use score::{Summary, Trial};
