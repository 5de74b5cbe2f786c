//! What a rule reports, and its shape as a result.

use sleuth_sdk::Citation;

#[derive(Clone, Copy)]
pub enum Risk {
    High,
    Medium,
    Low,
}

pub struct Finding {
    pub rule: &'static str,
    pub title: String,
    pub risk: Risk,
    pub place: Citation,
    pub evidence: Vec<String>,
    pub next_step: String,
}

impl Risk {
    /// By how far a measure has gone.
    pub fn graded(measure: usize, medium: usize, high: usize) -> Self {
        match measure {
            _ if measure >= high => Self::High,
            _ if measure >= medium => Self::Medium,
            _ => Self::Low,
        }
    }
}

impl Finding {
    pub fn into_citation(self) -> Citation {
        let risk = match self.risk {
            Risk::High => "high",
            Risk::Medium => "medium",
            Risk::Low => "low",
        };
        self.place
            .kind("finding")
            .quote(1)
            .data("rule", self.rule)
            .data("title", self.title)
            .data("risk", risk)
            .data("evidence", self.evidence)
            .data("next_step", self.next_step)
    }
}
