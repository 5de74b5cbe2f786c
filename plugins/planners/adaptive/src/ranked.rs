//! Ranked search, tried again with mended spelling when its evidence is thin.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::{Citation, Conclusion, Investigation, Report, Value, json};
use sleuth_text::prose;
use sleuth_text::question;
use sleuth_text::words;

use crate::sought::Sought;

const MOST_WORDS_CORRECTED: usize = 3;
/// Below this confidence the answer is a guess, and lists more candidates.
const LOW_CONFIDENCE: f64 = 0.35;
/// With this much, one place is shown beside the best.
const CLEAR: f64 = 0.7;
/// An answer is replaced by that for another spelling only if that is so many times as sure.
const CLEARLY_BETTER: f64 = 1.3;

/// `by_name` is the file whose name suits the subject best, if any does.
pub async fn search(
    investigation: &Investigation,
    sought: &Sought,
    by_name: Option<&str>,
) -> Conclusion {
    let rank = async |reason: &str, query: &str| {
        let mut arguments = json!({ "query": query });
        if let Some(kind) = sought.kind {
            arguments["kind"] = json!(kind);
        }
        investigation.call_role(reason, "ranked-search", arguments).await
    };
    let reason = "Ranking weighs all the question's words at once, in names, code and comments.";
    let mut query = sought.query.clone();
    let mut report = with_implementation_first(rank(reason, &query).await, by_name);
    if sought.kind == Some("tests") {
        report = with_matching_test_file_first(report, &sought.subject);
    }
    let unmatched = strings(&report, "unmatched");
    if !has_little_evidence(&report)
        || unmatched.is_empty()
        || unmatched.len() > MOST_WORDS_CORRECTED
    {
        return conclude(report);
    }

    let (mut meant, mut nearest) = (Vec::new(), Vec::new());
    for word in unmatched.iter().filter(|word| question::is_name(word)) {
        let reason = format!("No file has `{word}`, so it may be spelt another way here.");
        let similar = investigation
            .call_role(&reason, "find-definitions", json!({ "name": word, "similar": true }))
            .await;
        nearest.extend(strings(&similar, "nearest").into_iter().take(2));
        if let Some(name) = similar.data.get("meant").and_then(Value::as_str) {
            query = query.replace(word, name);
            meant.push(if words::looks_like_code(name) {
                name.to_owned()
            } else {
                name.to_lowercase()
            });
        }
    }
    if !meant.is_empty() {
        let mended =
            rank("With the spelling mended, the search is worth another try.", &query).await;
        // A word that merely looks like another is too little to overturn a refusal with a guess.
        let is_convincing = match report.confidence {
            Some(before) => mended.confidence.is_some_and(|after| after > CLEARLY_BETTER * before),
            None => unmatched.len() <= meant.len() + 1 && !has_little_evidence(&mended),
        };
        if mended.is_answered() && is_convincing {
            let mut conclusion = conclude(mended);
            conclusion
                .conclusion
                .insert_str(0, &format!("Did you mean {}? ", prose::names(meant, "and")));
            conclusion.confidence *= 0.9;
            return conclusion;
        }
    }
    match conclude(report) {
        absent if !absent.sufficient_evidence && !nearest.is_empty() => {
            absent.text(prose::nearest(&nearest))
        }
        conclusion => conclusion,
    }
}

fn has_little_evidence(report: &Report) -> bool {
    !report.is_answered() || report.confidence.is_some_and(|confidence| confidence < LOW_CONFIDENCE)
}

/// A header is named for its subject more exactly than the file that implements it, and wins by that.
fn with_implementation_first(mut report: Report, by_name: Option<&str>) -> Report {
    let is_header = |result: &Citation| result.path.as_deref().is_some_and(paths::is_header);
    let implementation =
        by_name.filter(|path| paths::role(path) == Role::Source && !paths::is_header(path));
    if report.results.first().is_some_and(is_header)
        && let Some(at) = report
            .results
            .iter()
            .position(|result| implementation.is_some() && result.path.as_deref() == implementation)
    {
        report.results[..=at].rotate_right(1);
        let (best, header) = (report.results[0].place(), report.results[1].place());
        report.headline = Some(format!("It is implemented at {best}, and declared in {header}."));
        report
            .evidence
            .insert(0, format!("{best} is named for the subject, and is more than a header"));
    }
    report
}

/// The tests for `cart` are in `cart_test.go`, however often other tests use the word.
fn with_matching_test_file_first(mut report: Report, subject: &str) -> Report {
    let is_namesake = |result: &Citation| {
        let mut parts = words::split(paths::name(result.path.as_deref().unwrap_or_default()));
        parts.pop();
        parts.retain(|part| !matches!(part.as_str(), "test" | "tests" | "spec"));
        parts == words::split(subject)
    };
    if let Some(at) = report.results.iter().position(is_namesake).filter(|&at| at > 0) {
        report.results[..=at].rotate_right(1);
        let best = report.results[0].place();
        report.headline = Some(format!("The tests that are named for it are at {best}."));
        report.evidence = vec![format!("{best} is in the file of tests that bears its name")];
    }
    report
}

fn conclude(report: Report) -> Conclusion {
    let unmatched = strings(&report, "unmatched");
    let mut conclusion = Conclusion::from(report);
    if !conclusion.sufficient_evidence {
        return conclusion.reason(
            "Too little of the question matches any one place for an answer to be honest.",
        );
    }
    if !unmatched.is_empty() {
        let words = prose::names(unmatched.iter().take(MOST_WORDS_CORRECTED), "or");
        conclusion.conclusion += &format!(" Nothing here mentions {words}.");
    }
    match conclusion.confidence {
        CLEAR.. => conclusion.shortlist(2).reason("One place leads the others."),
        LOW_CONFIDENCE.. => {
            conclusion.shortlist(3).reason("One place leads, but others come close.")
        }
        _ => conclusion.shortlist(4).reason("No place stands out, so the best few are shown."),
    }
}

fn strings(report: &Report, key: &str) -> Vec<String> {
    let list = report.data.get(key).and_then(Value::as_array).into_iter().flatten();
    list.filter_map(Value::as_str).map(str::to_owned).collect()
}
