//! The results of the kind `finding`, whose `data` is described in `docs/review.md`.

use serde_json::Value;

use crate::{Citation, InvestigationSession};

#[derive(Clone, Copy, PartialEq, PartialOrd, clap::ValueEnum)]
pub(super) enum Risk {
    Low,
    Medium,
    High,
}

pub(super) fn findings(session: &InvestigationSession) -> impl Iterator<Item = &Citation> {
    session.results.iter().filter(|result| result.kind == "finding")
}

pub(super) fn field<'a>(finding: &'a Citation, key: &str) -> &'a str {
    finding.data.get(key).and_then(Value::as_str).unwrap_or_default()
}

pub(super) fn risk(finding: &Citation) -> Risk {
    clap::ValueEnum::from_str(field(finding, "risk"), true).unwrap_or(Risk::Low)
}
