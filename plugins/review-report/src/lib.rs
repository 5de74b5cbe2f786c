//! Runs every review rule, and merges their findings into one report. Planners call this.
//!
//! This is no part of the SDK: it changes whenever that gives better answers.

mod filters;

use std::collections::BTreeMap;

use sleuth_sdk::{Call, Citation, Conclusion, Descriptor, Investigation, Value};
use sleuth_text::prose::{self, count};

pub use self::filters::{AddedLines, Silence, Silences};

pub const ROLE: &str = "review-rule";
const SINCE: &str = "since";
const RISKS: [&str; 3] = ["high", "medium", "low"];
const SHOWN: usize = 10;
const SHOWN_A_RULE: usize = 2;

/// The review that a question asks for, if it is worded as a rule's phrase.
pub fn requested(investigation: &Investigation, question: &str) -> Option<Value> {
    let route = investigation.routes(question).into_iter().next()?;
    let tool = investigation.tools.iter().find(|tool| tool.name == route.call.tool)?;
    tool.has_role(ROLE).then_some(route.call.arguments)
}

/// `arguments` narrow the review, and a rule that does not take them all is left out. One that only
/// lacks `since` is run all the same, and its findings on the lines that the change added are kept.
pub async fn run(investigation: &Investigation, arguments: Value) -> Conclusion {
    let mut given = arguments.as_object().cloned().unwrap_or_default();
    // A question gives its period with the preposition, as in "since v2.0".
    if let Some(Value::String(revision)) = given.get_mut(SINCE) {
        *revision = revision.trim_start_matches("since ").trim_start_matches("after ").to_owned();
    }
    let call = |tool: &Descriptor| {
        let takes =
            |name: &str| tool.parameters.get("properties").is_some_and(|it| it.get(name).is_some());
        let mut taken = given.clone();
        taken.retain(|name, _| name != SINCE || takes(name));
        taken.keys().all(|name| takes(name)).then(|| Call::new(&tool.name, Value::Object(taken)))
    };
    let calls: Vec<_> =
        investigation.tools.iter().filter(|it| it.has_role(ROLE)).filter_map(call).collect();
    let lacks_since =
        |call: &Call| given.contains_key(SINCE) && call.arguments.get(SINCE).is_none();
    let unnarrowed: Vec<_> =
        calls.iter().filter(|it| lacks_since(it)).map(|it| it.tool.clone()).collect();
    let reports =
        investigation.call_all("A review runs every tool that offers a rule.", calls).await;
    let (silences, added_lines) =
        (Silences::attached_to(&reports), AddedLines::attached_to(&reports));

    let (mut findings, mut support, mut evidence, mut failed) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let ran = reports.len();
    for report in reports {
        failed.extend(report.error.map(|error| (report.tool.clone(), error.message)));
        evidence.extend(report.evidence);
        for result in report.results {
            if result.kind != "finding" {
                support.push(result);
            } else if !unnarrowed.contains(&report.tool) || added_lines.hold(&result) {
                findings.push(completed(result, &report.tool));
            }
        }
    }
    findings.retain(|finding| !silences.cover_place(field(finding, "rule"), finding));
    findings.sort_by_key(rank);
    let (mut headline, text) = (headline(&findings), text(&findings, &evidence));
    if let ([(_, cause)], 1) = (&failed[..], ran) {
        headline = format!("Nothing was reviewed: {cause}.");
    } else if !failed.is_empty() {
        let (failed, found) = (
            prose::names(failed.iter().map(|(tool, _)| tool), "and"),
            count(findings.len(), "finding"),
        );
        headline =
            format!("The review is incomplete, since {failed} failed, and has {found} so far.");
    }
    // A rule that failed must not let a build pass as clean.
    let mut conclusion = match ran {
        0 => Conclusion::insufficient("No tool offers a review rule."),
        _ if failed.is_empty() => Conclusion::answer(headline, 0.9),
        _ => Conclusion::insufficient(headline),
    };
    conclusion.evidence = evidence;
    conclusion
        .reason("Every rule has reported.")
        .text(text)
        .results(findings)
        .results(support)
        .verbatim()
}

pub fn headline(findings: &[Citation]) -> String {
    if findings.is_empty() {
        return "The review has no findings.".to_owned();
    }
    let tally = RISKS.iter().filter_map(|risk| {
        let number = findings.iter().filter(|finding| field(finding, "risk") == *risk).count();
        (number > 0).then(|| format!("{number} {risk}"))
    });
    format!(
        "The review has {}: {} risk.",
        count(findings.len(), "finding"),
        prose::list(tally, "and")
    )
}

/// The worst findings in full, and a line for the rest of each rule's. They come worst first,
/// and `notes` follow them.
pub fn text(findings: &[Citation], notes: &[String]) -> String {
    let mut by_rule: BTreeMap<&str, usize> = BTreeMap::new();
    let places: Vec<_> = findings
        .iter()
        .map(|finding| {
            let seen = by_rule.entry(field(finding, "rule")).or_default();
            *seen += 1;
            *seen
        })
        .collect();
    // Every rule's worst is shown before any rule's third.
    let mut order: Vec<_> = (0..findings.len()).collect();
    order.sort_by_key(|&index| (places[index] > 1, places[index] > SHOWN_A_RULE));
    let mut tail = order.split_off(order.len().min(SHOWN.max(by_rule.len())));
    order.sort_unstable();
    tail.sort_unstable();

    let mut sections: Vec<_> = order.into_iter().map(|index| section(&findings[index])).collect();
    let rest = by_rule.keys().filter_map(|rule| {
        let left: Vec<_> = tail
            .iter()
            .map(|&index| &findings[index])
            .filter(|finding| field(finding, "rule") == *rule)
            .collect();
        let example = |finding: &&Citation| match &finding.symbol {
            Some(symbol) => format!("`{symbol}` ({})", finding.place()),
            None if finding.path.is_some() => finding.place(),
            None => field(finding, "title").to_owned(),
        };
        let examples = prose::list(left.iter().take(2).map(example), "and");
        (!left.is_empty()).then(|| {
            format!(
                "{rule}: {}{} {examples}",
                left.len(),
                if left.len() > 2 { ", such as" } else { "," }
            )
        })
    });
    let rest: Vec<_> = rest.collect();
    if !rest.is_empty() {
        sections.push(format!(
            "{}, all listed by `sleuth review --json`:\n  {}",
            count(tail.len(), "more finding"),
            rest.join("\n  ")
        ));
    }
    sections.extend((!notes.is_empty()).then(|| notes.join("\n")));
    sections.join("\n\n")
}

/// Lower is worse.
fn rank(finding: &Citation) -> Option<usize> {
    RISKS.iter().position(|risk| *risk == field(finding, "risk"))
}

fn section(finding: &Citation) -> String {
    let mut lines = vec![
        format!("## {}", field(finding, "title")),
        format!("Risk: {}", field(finding, "risk")),
    ];
    let evidence = finding.data.get("evidence").and_then(Value::as_array).into_iter().flatten();
    let evidence: Vec<_> = evidence.filter_map(Value::as_str).collect();
    if finding.path.as_ref().is_some_and(|path| !evidence.iter().any(|line| line.contains(path))) {
        lines.push(finding.place());
    }
    lines.extend(evidence.into_iter().map(str::to_owned));
    lines.extend(
        Some(field(finding, "next_step"))
            .filter(|step| !step.is_empty())
            .map(|step| format!("Next: {step}")),
    );
    lines.join("\n")
}

/// With every field that readers of a finding count on.
fn completed(mut finding: Citation, tool: &str) -> Citation {
    if rank(&finding).is_none() {
        finding = finding.data("risk", "low");
    }
    let title = finding.note.clone().unwrap_or_else(|| tool.to_owned());
    for (key, fallback) in [("rule", tool), ("title", &title)] {
        if field(&finding, key).is_empty() {
            finding = finding.data(key, fallback);
        }
    }
    if let Some(line @ Value::String(_)) = finding.data.get_mut("evidence") {
        *line = Value::Array(vec![line.take()]);
    }
    finding
}

fn field<'a>(finding: &'a Citation, key: &str) -> &'a str {
    finding.data.get(key).and_then(Value::as_str).unwrap_or_default()
}
