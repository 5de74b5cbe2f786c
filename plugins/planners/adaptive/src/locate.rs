//! Finds code: by a file's name, then by a definition's, then by ranking the text.

use sleuth_heuristics::{paths, words};
use sleuth_sdk::{Call, Citation, Conclusion, Investigation, Report, json};

use crate::ranked;
use crate::sought::Sought;

/// With more words than this, a subject is no file's name.
const MOST_WORDS_OF_A_NAME: usize = 3;
const PLACES_READ: usize = 3;
const LINES_READ: u32 = 60;
/// Below this confidence, the user is asked which definition they mean.
const CLEAR_ENOUGH: f64 = 0.6;
const MOST_OPTIONS: usize = 5;

pub async fn locate(investigation: &Investigation, question: &str) -> Conclusion {
    let sought = Sought::new(question);
    let subject = &sought.subject;
    let mut by_name = Report::default();
    if sought.asks_for_place
        && sought.kind.is_none()
        && subject.split(' ').count() <= MOST_WORDS_OF_A_NAME
        && subject.contains(char::is_alphanumeric)
    {
        let reason = "The goal is to locate something, and a file's name is the cheapest clue.";
        by_name = investigation
            .call_role(reason, "find-files", json!({ "query": subject, "impl": true }))
            .await;
    }
    let named_file = by_name
        .results
        .first()
        .filter(|file| file.data.get("exact") == Some(&json!(true)))
        .and_then(|file| file.path.clone());
    if let Some(path) = &named_file
        && (subject.contains('/') || paths::name(path).eq_ignore_ascii_case(subject))
    {
        return as_files(by_name, format!("The file is {path}."));
    }
    if subject.contains('*') && by_name.is_answered() {
        return by_name.into();
    }
    if sought.is_name() {
        match look_up(investigation, subject).await {
            // A file that bears the name says more than a field that does.
            Some(defined)
                if defined.results.first().is_some_and(is_member) && named_file.is_some() => {}
            Some(defined) if defined.sufficient_evidence => return defined,
            // An invented name is made of words that occur everywhere, so ranking would only mislead.
            Some(absent)
                if named_file.is_none()
                    && (words::looks_like_code(subject) || subject.contains(['.', ':'])) =>
            {
                return absent;
            }
            _ => {}
        }
    }
    let best_named = by_name.results.first().and_then(|file| file.path.clone());
    match (ranked::search(investigation, &sought, best_named.as_deref()).await, named_file) {
        (found, Some(path)) if !found.sufficient_evidence => {
            as_files(by_name, format!("The file named for `{subject}` is {path}."))
        }
        (found, _) => found,
    }
}

fn is_member(result: &Citation) -> bool {
    result.data.get("definition").is_some_and(|kind| kind == "field" || kind == "variant")
}

fn as_files(report: Report, sentence: String) -> Conclusion {
    let confidence = report.confidence.unwrap_or(0.5);
    Conclusion::answer(sentence, confidence)
        .reason("A file has just that name.")
        .results(report.results)
}

/// `None` if the name is used here but defined elsewhere, or no tool can tell.
async fn look_up(investigation: &Investigation, name: &str) -> Option<Conclusion> {
    let reason = "The subject is written as a name, so its definition is the best evidence.";
    let mut report =
        investigation.call_role(reason, "find-definitions", json!({ "name": name })).await;
    let meant = report.data.get("meant").and_then(|meant| meant.as_str()).map(|meant| {
        let qualifier = name.trim_end_matches(words::is_identifier_letter);
        format!("{qualifier}{meant}")
    });
    let mut opening = String::new();
    if let Some(meant) = meant {
        let reason = format!("Nothing is named `{name}`, but `{meant}` is spelt nearly the same.");
        report =
            investigation.call_role(&reason, "find-definitions", json!({ "name": meant })).await;
        if words::folded(&meant) != words::folded(name) {
            opening = format!("Did you mean `{meant}`? ");
            report.confidence = report.confidence.map(|confidence| confidence * 0.9);
        }
    }
    if !report.is_answered() {
        return report.data.contains_key("nearest").then(|| {
            Conclusion::from(report).reason("No file has the name, so there is nothing to cite.")
        });
    }
    let definitions =
        report.data.get("definitions").and_then(|count| count.as_u64()).unwrap_or(1) as usize;
    let mut conclusion = Conclusion::from(report).show(definitions.min(PLACES_READ));
    conclusion.conclusion.insert_str(0, &opening);
    if conclusion.confidence < CLEAR_ENOUGH && definitions > 1 {
        let label = |result: &Citation| {
            format!("{}  {}", result.place(), result.symbol.as_deref().unwrap_or_default())
        };
        let options: Vec<_> =
            conclusion.results.iter().take(definitions.min(MOST_OPTIONS)).map(label).collect();
        let reason = "Several definitions are about equally likely.";
        if let Some(index) =
            investigation.ask_user(reason, &format!("Which `{name}` do you mean?"), &options).await
        {
            conclusion.results[..=index].rotate_right(1);
            conclusion.conclusion =
                format!("`{name}` is defined at {}.", conclusion.results[0].place());
            (conclusion.confidence, conclusion.show) = (1.0, Some(1));
            conclusion.evidence = vec![format!("you chose {}", options[index])];
        }
    }
    Some(conclusion)
}

/// Reads the places that the answer shows, so that the session holds their code and not only a
/// glimpse of it. That is what a model explains from, and what an agent is handed.
pub async fn read_the_best(investigation: &Investigation, mut found: Conclusion) -> Conclusion {
    let Some(reader) = investigation.tool_for("read-file") else { return found };
    let call = |place: &Citation| {
        let (start, end) = (place.start_line?, place.end_line?);
        // Of a long definition, the part up to the lines that matched.
        let needed = place
            .highlights
            .iter()
            .map(|highlight| highlight.line)
            .fold(start + LINES_READ - 1, u32::max);
        Some(Call::new(
            &reader.name,
            json!({ "path": place.path, "start_line": start, "end_line": end.min(needed) }),
        ))
    };
    let calls: Vec<_> = found
        .results
        .iter()
        .take(found.show.unwrap_or(PLACES_READ).min(PLACES_READ))
        .filter_map(call)
        .collect();
    if !calls.is_empty() {
        let reports = investigation
            .call_all("Reading the best places shows what the code there does.", calls)
            .await;
        found.evidence.extend(
            reports
                .into_iter()
                .filter(Report::is_answered)
                .map(|report| format!("read {}", report.summary)),
        );
    }
    found
}
