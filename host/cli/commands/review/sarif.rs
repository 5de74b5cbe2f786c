//! A review's findings as SARIF 2.1.0, which code hosts and editors read.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::findings::{Risk, field, findings, risk};
use crate::{Citation, InvestigationSession, Outcome};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) fn sarif(session: &InvestigationSession) -> Value {
    let rules: BTreeSet<_> = findings(session).map(|finding| field(finding, "rule")).collect();
    let rules: Vec<_> = rules.into_iter().map(|rule| json!({ "id": rule })).collect();
    let notes: Vec<_> =
        session.warnings.iter().map(|warning| json!({ "message": { "text": warning } })).collect();
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "sleuth", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{
                "executionSuccessful": session.outcome == Outcome::Success,
                "toolExecutionNotifications": notes,
            }],
            "results": findings(session).map(sarif_result).collect::<Vec<_>>(),
        }],
    })
}

fn sarif_result(finding: &Citation) -> Value {
    let evidence = finding.data.get("evidence").and_then(Value::as_array).into_iter().flatten();
    let next_step = Some(field(finding, "next_step"))
        .filter(|step| !step.is_empty())
        .map(|step| format!("Next: {step}"));
    let lines = [field(finding, "title")]
        .into_iter()
        .chain(evidence.filter_map(Value::as_str))
        .chain(next_step.as_deref());
    // Code hosts want a region, so a finding about a whole file stands at its first line.
    let start = finding.start_line.unwrap_or(1);
    let location = |path: &String| {
        json!({ "physicalLocation": {
            "artifactLocation": { "uri": utf8_percent_encode(path, NOT_IN_A_PATH).to_string(), "uriBaseId": "%SRCROOT%" },
            "region": { "startLine": start, "endLine": finding.end_line.unwrap_or(start) },
        } })
    };
    json!({
        "ruleId": field(finding, "rule"),
        "level": match risk(finding) {
            Risk::High => "error",
            Risk::Medium => "warning",
            Risk::Low => "note",
        },
        "message": { "text": lines.collect::<Vec<_>>().join("\n") },
        "locations": finding.path.iter().map(location).collect::<Vec<_>>(),
    })
}
