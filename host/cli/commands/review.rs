//! `sleuth review`

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::cli::terminal::{self, Text};
use crate::cli::{Context, Exit};
use crate::session::Citation;
use crate::{InvestigationSession, Outcome, Request};

const PLANNER: &str = "review";
const SARIF_SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

/// Report unused code, untested source, import cycles, hotspots and oversized code
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Report only on this folder, given from the root
    folder: Option<String>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Exit with 1 if a finding has this risk or a higher one
    #[arg(long, value_name = "RISK", value_enum)]
    fail_on: Option<Risk>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The worst findings, and a summary of the rest
    Text,
    /// Every finding, as SARIF 2.1.0
    Sarif,
    /// The graph of modules, with cycles marked
    Mermaid,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, clap::ValueEnum)]
enum Risk {
    Low,
    Medium,
    High,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let host = context.host()?;
    let question = args.folder.map_or_else(
        || "review the architecture".to_owned(),
        |folder| format!("review the folder {folder}/"),
    );
    let planner = context.options.planner.last().map_or(PLANNER, String::as_str);
    let session = context.investigate(&host, Request::question(question).planner(planner))?;
    let has_report = matches!(session.outcome, Outcome::Success | Outcome::InsufficientEvidence);
    match args.format {
        Format::Sarif if has_report => {
            print_warnings(&session);
            terminal::print_json(&sarif(&session));
        }
        Format::Mermaid if has_report => {
            print_warnings(&session);
            let diagrams =
                session.results.iter().filter_map(|result| result.data.get("mermaid")?.as_str());
            diagrams.for_each(|diagram| Text::default().lines(diagram).print());
        }
        _ => _ = context.print(&host, &session),
    }
    let is_met =
        args.fail_on.is_some_and(|least| findings(&session).any(|finding| risk(finding) >= least));
    Ok(Exit::from(session.outcome).max(if is_met { Exit::Negative } else { Exit::Success }))
}

fn print_warnings(session: &InvestigationSession) {
    session.warnings.iter().for_each(|warning| terminal::print_warning(warning));
}

fn findings(session: &InvestigationSession) -> impl Iterator<Item = &Citation> {
    session.results.iter().filter(|result| result.kind == "finding")
}

fn field<'a>(finding: &'a Citation, key: &str) -> &'a str {
    finding.data.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn risk(finding: &Citation) -> Risk {
    clap::ValueEnum::from_str(field(finding, "risk"), true).unwrap_or(Risk::Low)
}

fn sarif(session: &InvestigationSession) -> Value {
    let rules: BTreeSet<_> = findings(session).map(|finding| field(finding, "rule")).collect();
    let rules: Vec<_> = rules.into_iter().map(|rule| json!({ "id": rule })).collect();
    let notes: Vec<_> =
        session.warnings.iter().map(|warning| json!({ "message": { "text": warning } })).collect();
    json!({
        "$schema": SARIF_SCHEMA,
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
            "artifactLocation": { "uri": uri(path), "uriBaseId": "%SRCROOT%" },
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

fn uri(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    let encoded =
        |byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") };
    path.bytes().map(encoded).collect()
}
