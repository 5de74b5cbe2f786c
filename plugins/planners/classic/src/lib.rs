//! `classic`: what a person does at a shell. Look for a file by name, grep only if there is none,
//! and read what turned up. It is the baseline that other planners are measured against.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::{Citation, Conclusion, Descriptor, Investigation, Planner, Status, json};
use sleuth_text::prose;
use sleuth_text::question;
use sleuth_text::words;

const MOST_TERMS: usize = 8;
const LINES_READ: u32 = 40;
const FILES_CITED: usize = 10;

struct Classic;

impl Planner for Classic {
    fn descriptor() -> Descriptor {
        Descriptor::new(
            "classic",
            "Looks for a file by name, greps if there is none, and reads what it found.",
        )
        .request("forge")
        .request("model")
    }

    async fn investigate(investigation: Investigation) -> Conclusion {
        // A goal that some tool claims as its own needs no search.
        let routes = investigation.routes(&question::plain(&investigation.question));
        if let Some(route) = routes.into_iter().find(|route| route.locate.is_none()) {
            let report = investigation.call(&route.reason, route.call).await;
            if report.status != Some(Status::NotApplicable) {
                return report.into();
            }
        }
        let subject = question::subject(investigation.question.lines().next().unwrap_or_default());
        let is_content = |word: &&str| !words::is_filler(&word.to_lowercase());
        let terms: Vec<_> =
            words::identifiers(&subject).filter(is_content).take(MOST_TERMS).collect();
        if terms.is_empty() {
            return Conclusion::insufficient("The question holds no word to look for.");
        }

        let query = terms.join(" ");
        let reason = "The goal is to locate code, and a file's name is the cheapest clue.";
        let mut places = investigation
            .call_role(reason, "find-files", json!({ "query": query, "impl": true }))
            .await
            .results;
        let by_name = !places.is_empty();
        if !by_name {
            places = grep(&investigation, &terms).await;
        }
        let Some(best) = places.first_mut() else {
            let sought = prose::names(terms.iter().map(|term| prose::shortened(term, 60)), "and");
            return Conclusion::insufficient(format!("No file's name or text has {sought}."))
                .reason("Neither names nor text matched, so there is nothing to read.");
        };

        let start_line = best.start_line.unwrap_or(1);
        let arguments = json!({ "path": best.path, "start_line": start_line, "end_line": start_line + LINES_READ - 1 });
        let read = investigation
            .call_role("Reading the best candidate shows what it holds.", "read-file", arguments)
            .await;
        if let Some(lines) = read.results.into_iter().next() {
            *best = lines;
        }
        let conclusion = if by_name {
            Conclusion::answer(
                format!("The file named most like `{query}` is {}.", best.place()),
                0.7,
            )
        } else {
            Conclusion::answer(
                format!("No file is named like `{query}`, but it occurs at {}.", best.place()),
                0.5,
            )
        };
        conclusion.results(places).explain()
    }
}

/// The first matching line of each file that has all the terms, source first.
async fn grep(investigation: &Investigation, terms: &[&str]) -> Vec<Citation> {
    let mut places: Option<Vec<Citation>> = None;
    for term in terms {
        let reason = format!(
            "No file is named for it, so the text is searched for `{}`.",
            prose::shortened(term, 60)
        );
        let arguments = json!({ "pattern": term, "literal": true, "per_file": 1, "limit": 500 });
        let found = investigation.call_role(&reason, "find-text", arguments).await.results;
        let kept = places.get_or_insert_with(|| found.clone());
        kept.retain(|place| found.iter().any(|other| other.path == place.path));
        if kept.is_empty() {
            break;
        }
    }
    let mut places = places.unwrap_or_default();
    places.sort_by_key(|place| place.path.as_deref().map(paths::role) != Some(Role::Source));
    places.truncate(FILES_CITED);
    places
}

sleuth_sdk::planner!(Classic);
