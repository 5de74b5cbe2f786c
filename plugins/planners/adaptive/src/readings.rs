//! Carries out one reading of a question.

use sleuth_review_report as review;
use sleuth_routing::{Hole, Reading, Signal};
use sleuth_sdk::{Call, Conclusion, Investigation, Report, Status, Subject, Value, json};
use sleuth_text::prose;
use sleuth_text::scan::is_among;

use crate::follow_up::Memory;
use crate::sought::Sought;
use crate::{locate, no_tool, ranked};

/// With a smaller share of any example's words, the tool may have declined what was never asked.
const LIKE_AN_EXAMPLE: f32 = 0.5;

pub enum Attempt {
    Concluded(Box<Conclusion>),
    /// The tool found that the question was not for it. This is what to say if no other takes it,
    /// unless a search is worth trying.
    Declined(Option<Box<Conclusion>>),
}

/// Only a question that is wholly about the forge may leave the machine, and one that speaks of the
/// code is never a general one.
pub fn is_allowed(reading: &Reading<'_>) -> bool {
    if reading.tool.name == crate::NAME && reading.arguments["need"] == "general" {
        let topic = reading.value(Hole::Topic).unwrap_or_default();
        return !topic.split(' ').any(|word| is_among(word, "code codebase repo repository"));
    }
    reading.unexplained == 0 || !reading.tool.capabilities.iter().any(|name| name == "forge")
}

pub fn is_definition(reading: &Reading<'_>) -> bool {
    let arguments = &reading.arguments;
    reading.tool.has_role("find-definitions")
        && arguments.contains_key("name")
        && !arguments.contains_key("subtypes")
}

pub async fn execute(
    investigation: &Investigation,
    reading: &Reading<'_>,
    memory: &Memory,
) -> Attempt {
    let subject = subject(reading, memory);
    let label = |mut conclusion: Box<Conclusion>| {
        let left_out =
            prose::list(reading.left_out.iter().map(|words| format!("\"{words}\"")), "and");
        conclusion.reading = Some(match left_out.as_str() {
            "" => reading.restated.clone(),
            words => format!("{} (leaving out {words})", reading.restated),
        });
        conclusion.subject = conclusion.subject.take().or(subject.clone());
        conclusion
    };
    match attempt(investigation, reading, subject.as_ref()).await {
        Attempt::Concluded(conclusion) if reading.tool.name == crate::NAME => {
            Attempt::Concluded(conclusion)
        }
        Attempt::Concluded(conclusion) => Attempt::Concluded(label(conclusion)),
        Attempt::Declined(refusal) => Attempt::Declined(refusal.map(label)),
    }
}

/// What the reading is about, with its file if the question or the last answer says which.
fn subject(reading: &Reading<'_>, memory: &Memory) -> Option<Subject> {
    let own = |hole| reading.value(hole).map(str::to_owned);
    let mut subject = Subject::default();
    subject.symbol = own(Hole::Symbol);
    subject.path = own(Hole::DefiningFile).or(own(Hole::Path)).or(own(Hole::Module));
    subject.revision = own(Hole::Revision);
    let remembered =
        memory.subjects().find(|known| known.symbol.is_some() && known.symbol == subject.symbol);
    match remembered {
        Some(known) if subject.path.is_none() => Some(known.clone()),
        _ => (subject != Subject::default()).then_some(subject),
    }
}

async fn attempt(
    investigation: &Investigation,
    reading: &Reading<'_>,
    subject: Option<&Subject>,
) -> Attempt {
    let concluded = |conclusion| Attempt::Concluded(Box::new(conclusion));
    let (tool, mut call) = (reading.tool, reading.call());
    let defining_file = subject.filter(|it| it.symbol.is_some()).and_then(|it| it.path.as_deref());
    if let Some((argument, file)) = reading.defining_file.zip(defining_file) {
        call.arguments[argument] = json!(file);
    }
    if let Some(missing) = reading.missing {
        return concluded(no_tool::ask_for(missing));
    } else if tool.name == crate::NAME {
        return concluded(no_tool::answer(investigation, reading).await);
    } else if tool.has_role(review::ROLE) {
        return concluded(review::run(investigation, call.arguments).await);
    } else if tool.has_role("ranked-search") && tool.built_in {
        let sought = Sought::of_kind(&call.arguments);
        return concluded(
            locate::present(investigation, ranked::search(investigation, &sought, None).await)
                .await,
        );
    } else if is_definition(reading) && tool.built_in {
        return match locate::definition(investigation, call.arguments).await {
            Some(found) => concluded(locate::present(investigation, found).await),
            None => Attempt::Declined(None),
        };
    }
    // An installed tool with a built-in's role is called in its place.
    if tool.built_in
        && let Some(first) = tool.roles.first().and_then(|it| investigation.tool_for(it))
    {
        call.tool.clone_from(&first.name);
    }
    let mut certainty = 1.0;
    if let Some(argument) = reading.locate
        && (reading.value(Hole::Topic).is_some() || defining_file.is_some())
    {
        match locate::add_place(investigation, &mut call, argument, defining_file).await {
            Ok(chance) => certainty = chance,
            Err(not_found) => return Attempt::Concluded(not_found),
        }
    }
    let report = investigation.call(&reading.reason, call.clone()).await;
    match conclusion_or_refusal(investigation, report) {
        Ok(mut conclusion) => {
            conclusion.confidence *= certainty;
            conclusion.subject =
                place(&call).or(subject.cloned()).or_else(|| only_commit(&conclusion));
            concluded(conclusion)
        }
        Err(cause) => Attempt::Declined(refusal(investigation, reading, &cause).await),
    }
}

/// The report as the answer, or else why the tool declined.
pub fn conclusion_or_refusal(
    investigation: &Investigation,
    report: Report,
) -> Result<Conclusion, String> {
    let is_built_in =
        investigation.tools.iter().any(|tool| tool.name == report.tool && tool.built_in);
    match report.status {
        Some(Status::Answered | Status::NotFound) => Ok(report.into()),
        // With no git repository, say, a search of the code would only mislead. A third party's
        // broken tool, though, must not cost the user the answer that they had without it.
        Some(Status::Failed) if is_built_in => Ok(report.into()),
        Some(Status::NotApplicable) if is_built_in => Err(report.summary),
        _ => Err(String::new()),
    }
}

/// Says why there is no answer, if the question leaves no doubt of its subject.
async fn refusal(
    investigation: &Investigation,
    reading: &Reading<'_>,
    cause: &str,
) -> Option<Box<Conclusion>> {
    let is_evident = |value: &sleuth_routing::Filled| match value.hole {
        Hole::Text | Hole::Topic => false,
        hole => value.is_certain || hole == Hole::Author,
    };
    let is_in_doubt = reading.signals[Signal::NearestExample] < LIKE_AN_EXAMPLE
        || !reading.values.iter().all(is_evident);
    if cause.is_empty() || reading.values.is_empty() || is_in_doubt {
        return None;
    }
    if let Some(name) = reading.value(Hole::Symbol) {
        let reason = "The tool could not use the name, so its definition may show why.";
        let report =
            investigation.call_role(reason, "find-definitions", json!({ "name": name })).await;
        let is_unparsed = |it: &&sleuth_sdk::Citation| {
            it.data.get("definition").is_some_and(|kind| kind == "text")
        };
        if let Some(found) = report.results.first().filter(is_unparsed) {
            let sentence = format!(
                "`{name}` is defined at {}, in a language that sleuth does not parse, so it cannot answer that.",
                found.place()
            );
            return Some(Box::new(Conclusion::insufficient(sentence).results([found.clone()])));
        } else if report.data.contains_key("nearest") {
            return Some(Box::new(report.into()));
        }
    }
    Some(Box::new(Conclusion::insufficient(format!("There is no answer to that: {cause}."))))
}

/// The code that was found for a description in prose.
fn place(call: &Call) -> Option<Subject> {
    let text = |key: &str| call.arguments.get(key).and_then(Value::as_str).map(str::to_owned);
    let mut subject = Subject::default();
    (subject.symbol, subject.path) = (Some(text("symbol")?), Some(text("path")?));
    Some(subject)
}

fn only_commit(conclusion: &Conclusion) -> Option<Subject> {
    let [commit] = &conclusion.results[..] else { return None };
    let mut subject = Subject::default();
    subject.revision = Some(commit.data.get("id")?.as_str()?.to_owned());
    Some(subject)
}
