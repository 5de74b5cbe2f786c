//! Finds code: by a file's name, then by a definition's, then by ranking the text.

use sleuth_paths as paths;
use sleuth_sdk::{Call, Citation, Conclusion, Investigation, Report, Subject, Value, json};
use sleuth_text::question;
use sleuth_text::words;

use crate::sought::Sought;
use crate::{pasted, ranked};

/// With more words than this, a subject is no file's name.
const MOST_WORDS_OF_A_NAME: usize = 3;
const PLACES_READ: usize = 3;
const LINES_READ: u32 = 60;
/// Below this confidence, the user is asked which definition they mean.
const CLEAR_ENOUGH: f64 = 0.6;
const MOST_OPTIONS: usize = 5;

/// Answers a question that no tool claims.
pub async fn search(investigation: &Investigation, question: &str) -> Conclusion {
    if let Some(origin) = pasted::explain_bare_message(investigation, question).await {
        return origin;
    }
    let mut found = present(investigation, locate(investigation, question).await).await;
    found.reading = Some(match question.contains('\n') {
        true => "search the code for what this report describes".to_owned(),
        false => format!("search the code for {}", question::subject(question)),
    });
    found
}

/// Makes an answer of the places that were found.
pub async fn present(investigation: &Investigation, mut found: Conclusion) -> Conclusion {
    if !found.sufficient_evidence {
        return found;
    }
    found.subject = found.results.first().map(subject);
    read_the_best(investigation, found).await.explain()
}

pub fn subject(place: &Citation) -> Subject {
    let mut subject = Subject::default();
    (subject.symbol, subject.path, subject.line) =
        (place.symbol.clone(), place.path.clone(), place.start_line);
    subject
}

/// Finds the code that an argument describes or names, and returns the chance that it is the right code.
pub async fn add_place(
    investigation: &Investigation,
    call: &mut Call,
    argument: &str,
    defining_file: Option<&str>,
) -> Result<f64, Box<Conclusion>> {
    let written = call.arguments[argument].as_str().unwrap_or_default();
    let defined = match defining_file {
        Some(path) => look_up(investigation, json!({ "name": written, "path": path })).await,
        None => None,
    };
    let found = match defined {
        Some(defined) => defined,
        None => locate(investigation, written).await,
    };
    let (Some(place), true) = (found.results.first(), found.sufficient_evidence) else {
        return Err(Box::new(found));
    };
    let details = [
        ("path", json!(place.path)),
        ("start_line", json!(place.start_line)),
        ("end_line", json!(place.end_line)),
        ("symbol", json!(place.symbol)),
    ];
    for (name, value) in details.into_iter().filter(|(_, value)| !value.is_null()) {
        call.arguments[name] = value;
    }
    Ok(found.confidence)
}

/// `None` if there is no such definition, and a search for the word may still find what was meant.
pub async fn definition(investigation: &Investigation, arguments: Value) -> Option<Conclusion> {
    let name = arguments["name"].as_str().unwrap_or_default().to_owned();
    let found = look_up(investigation, arguments).await?;
    (found.sufficient_evidence || is_written_as_code(&name)).then_some(found)
}

/// An invented name is made of words that occur everywhere, so ranking would only mislead.
fn is_written_as_code(name: &str) -> bool {
    words::looks_like_code(name) || name.contains(['.', ':'])
}

async fn locate(investigation: &Investigation, question: &str) -> Conclusion {
    let sought = Sought::new(question);
    let subject = &sought.subject;
    let mut by_name = Report::default();
    if sought.asks_for_place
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
    if sought.is_name(question) {
        match look_up(investigation, json!({ "name": subject })).await {
            // A file that bears the name says more than a field that does.
            Some(defined)
                if defined.results.first().is_some_and(is_member) && named_file.is_some() => {}
            Some(defined) if defined.sufficient_evidence => return defined,
            Some(absent) if named_file.is_none() && is_written_as_code(subject) => return absent,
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
async fn look_up(investigation: &Investigation, mut arguments: Value) -> Option<Conclusion> {
    let name = &arguments["name"].as_str().unwrap_or_default().to_owned();
    let reason = "The subject is a name, so its definition is the best evidence.";
    let mut report = investigation.call_role(reason, "find-definitions", arguments.clone()).await;
    let meant = report.data.get("meant").and_then(|meant| meant.as_str()).map(|meant| {
        let qualifier = name.trim_end_matches(words::is_identifier_letter);
        format!("{qualifier}{meant}")
    });
    let mut opening = String::new();
    if let Some(meant) = meant {
        let reason = format!("Nothing is named `{name}`, but `{meant}` is spelt nearly the same.");
        arguments["name"] = json!(meant);
        report = investigation.call_role(&reason, "find-definitions", arguments).await;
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
    let is_rest_uses = report.data.contains_key("definitions") && definitions <= PLACES_READ;
    let mut conclusion = Conclusion::from(report).show(definitions.min(PLACES_READ));
    conclusion.shortlist = is_rest_uses;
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
async fn read_the_best(investigation: &Investigation, mut found: Conclusion) -> Conclusion {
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
