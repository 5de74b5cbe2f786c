//! What a rule reports, and its shape as a result.

use sleuth_review_report::Silences;
use sleuth_sdk::Citation;

/// Keeps a report within what one message to the host may hold.
const MOST_FINDINGS: usize = 4000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

/// The worst of the findings so far, less those that are silenced.
pub struct Findings<'a> {
    kept: Vec<Finding>,
    total: usize,
    silences: &'a Silences,
}

impl<'a> Findings<'a> {
    pub fn new(silences: &'a Silences) -> Self {
        Self { kept: Vec::new(), total: 0, silences }
    }

    pub fn extend(&mut self, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            if !self.silences.cover_place(finding.rule, &finding.place) {
                self.total += 1;
                self.kept.push(finding);
            }
            if self.kept.len() == 2 * MOST_FINDINGS {
                self.keep_worst();
            }
        }
    }

    pub fn paths_of(&self, rule: &str) -> Vec<String> {
        self.kept
            .iter()
            .filter(|it| it.rule == rule)
            .filter_map(|it| it.place.path.clone())
            .collect()
    }

    /// With how many there were in all.
    pub fn worst_first(mut self) -> (Vec<Citation>, usize) {
        self.keep_worst();
        (self.kept.into_iter().map(Finding::into_citation).collect(), self.total)
    }

    fn keep_worst(&mut self) {
        self.kept.sort_by_key(|finding| finding.risk);
        self.kept.truncate(MOST_FINDINGS);
    }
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
    fn into_citation(self) -> Citation {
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
