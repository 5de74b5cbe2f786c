//! Ranked search, tried again with mended spelling when its evidence is thin.

use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::{prose, question, words};
use sleuth_sdk::{Citation, Conclusion, Investigation, Report, Status, Value, json};

use crate::sought::Sought;

const MOST_WORDS_MENDED: usize = 3;
/// Below this confidence the answer says that it is a guess.
const A_GUESS: f64 = 0.35;
/// With this much, one place is shown beside the best; otherwise two.
const CLEAR: f64 = 0.9;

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
    let report = with_implementation_first(rank(reason, &sought.subject).await, by_name);
    let unmatched = strings(&report, "unmatched");
    let is_essential = |word: &&String| sought.essentials.contains(&word.to_lowercase());
    let lacking: Vec<_> = unmatched.iter().filter(is_essential).collect();
    let report = if lacking.is_empty() { report } else { refused(report, &lacking) };
    if !is_thin(&report) || unmatched.is_empty() || unmatched.len() > MOST_WORDS_MENDED {
        return conclude(report);
    }

    let (mut query, mut meant, mut nearest) = (sought.subject.clone(), Vec::new(), Vec::new());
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
        let is_convincing = unmatched.len() <= meant.len() + 1 && !is_thin(&mended);
        if mended.is_answered() && (report.is_answered() || is_convincing) {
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

fn is_thin(report: &Report) -> bool {
    !report.is_answered() || report.confidence.is_some_and(|confidence| confidence < A_GUESS)
}

/// The best match for the other words is still worth a mention, but it is no answer.
fn refused(mut report: Report, lacking: &[&String]) -> Report {
    if !report.is_answered() {
        return report;
    }
    report.results.truncate(1);
    report.evidence.clear();
    let nearest = report
        .results
        .iter()
        .map(|best| format!(" The rest of the question best matches {}.", best.place()));
    let headline = format!(
        "Nothing here mentions {}.{}",
        prose::names(lacking, "or"),
        String::from_iter(nearest)
    );
    report.status(Status::NotFound).headline(headline)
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

fn conclude(report: Report) -> Conclusion {
    let unmatched = strings(&report, "unmatched");
    let mut conclusion = Conclusion::from(report);
    if !conclusion.sufficient_evidence {
        return conclusion
            .reason("Too little of the question matches any one file for an answer to be honest.");
    }
    let reason = if conclusion.confidence < A_GUESS {
        "No place stands out, so the best few are shown."
    } else {
        "One place leads the others."
    };
    let doubts = [
        (!unmatched.is_empty())
            .then(|| format!("nothing mentions {}", prose::names(unmatched.iter().take(3), "or"))),
        (conclusion.confidence < A_GUESS).then(|| "other places match about as well".to_owned()),
    ];
    if let Some(doubt) = doubts.into_iter().flatten().next() {
        conclusion.conclusion =
            format!("{}, though {doubt}.", conclusion.conclusion.trim_end_matches('.'));
    }
    let shown = if conclusion.confidence >= CLEAR { 2 } else { 3 };
    conclusion.show(shown).reason(reason)
}

fn strings(report: &Report, key: &str) -> Vec<String> {
    let list = report.data.get(key).and_then(Value::as_array).into_iter().flatten();
    list.filter_map(Value::as_str).map(str::to_owned).collect()
}
