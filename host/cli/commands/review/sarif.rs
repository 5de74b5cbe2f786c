//! A review's findings as SARIF 2.1.0, which code hosts and editors read.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::findings::{Risk, field, findings, risk};
use crate::{Citation, InvestigationSession, Outcome};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Code hosts refuse a result with no place, so a finding that has none is put on `front_page`.
pub(super) fn sarif(session: &InvestigationSession, front_page: Option<&str>) -> Value {
    let rules: BTreeSet<_> = findings(session).map(rule).collect();
    let described =
        |rule: &str| json!({ "id": rule, "shortDescription": message(&rule.replace('-', " ")) });
    let rules: Vec<_> = rules.into_iter().map(described).collect();
    let notes: Vec<_> =
        session.warnings.iter().map(|warning| json!({ "message": message(warning) })).collect();
    let results = findings(session).map(|it| sarif_result(it, location(it, session, front_page)));
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "sleuth", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{
                "executionSuccessful": session.outcome == Outcome::Success,
                "toolExecutionNotifications": notes,
            }],
            "results": results.collect::<Vec<_>>(),
        }],
    })
}

fn sarif_result(finding: &Citation, location: Option<Value>) -> Value {
    let next_step = Some(field(finding, "next_step"))
        .filter(|step| !step.is_empty())
        .map(|step| format!("Next: {step}"));
    let title = Some(field(finding, "title")).filter(|it| !it.is_empty()).unwrap_or(rule(finding));
    let lines = [title].into_iter().chain(evidence(finding)).chain(next_step.as_deref());
    let mut result = json!({
        "ruleId": rule(finding),
        "level": match risk(finding) {
            Risk::High => "error",
            Risk::Medium => "warning",
            Risk::Low => "note",
        },
        "message": message(&lines.collect::<Vec<_>>().join("\n")),
    });
    if let Some(location) = location {
        result["locations"] = json!([location]);
    }
    result
}

/// The finding's own place, or else a result that its evidence mentions, or else the front page.
fn location(
    finding: &Citation,
    session: &InvestigationSession,
    front_page: Option<&str>,
) -> Option<Value> {
    let is_mentioned = |result: &&Citation| {
        let place = result.place();
        let mut words = evidence(finding).flat_map(|line| line.split([' ', '`', '(', ')', ',']));
        result.path.is_some() && words.any(|word| word.trim_end_matches([':', '.']) == place)
    };
    let cited = match finding.path {
        Some(_) => finding,
        None => session.results.iter().find(is_mentioned).unwrap_or(finding),
    };
    let uri = utf8_percent_encode(cited.path.as_deref().or(front_page)?, NOT_IN_A_PATH).to_string();
    // Code hosts want a region, so a finding about a whole file stands at its first line.
    let start = cited.start_line.unwrap_or(1);
    Some(json!({ "physicalLocation": {
        "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" },
        "region": { "startLine": start, "endLine": cited.end_line.unwrap_or(start) },
    } }))
}

fn rule(finding: &Citation) -> &str {
    Some(field(finding, "rule")).filter(|rule| !rule.is_empty()).unwrap_or("finding")
}

fn evidence(finding: &Citation) -> impl Iterator<Item = &str> {
    let lines = finding.data.get("evidence").and_then(Value::as_array).into_iter().flatten();
    lines.filter_map(Value::as_str)
}

/// In SARIF a single brace opens a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}
