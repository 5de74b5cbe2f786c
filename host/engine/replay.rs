//! Runs a session's planners again on their recorded inputs. No tool runs and no file is read.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fallback;
use crate::sandbox::{Catalog, Plugin, Runtime};
use crate::session::{Event, Exchange, Observer, PluginKind, Report, Step};
use crate::{Cancel, Error, InvestigationSession};

/// The first step at which a planner left the record.
#[derive(Debug, Serialize)]
pub(crate) struct Divergence {
    /// The session's planner, or one that it delegated to.
    pub(crate) planner: String,
    /// Counted from 1, among that planner's steps.
    pub(crate) step: usize,
    /// Where in the step's JSON the first difference lies, as a JSON pointer.
    pub(crate) at: String,
    pub(crate) recorded: Value,
    pub(crate) replayed: Value,
}

/// Shows the whole record, and says where the planners now decide otherwise. A session of one tool
/// call has no planner, and is only shown.
pub(crate) fn replay(
    runtime: &Runtime,
    catalog: &Catalog,
    session: &InvestigationSession,
    observer: &dyn Observer,
) -> Result<Option<Divergence>, Error> {
    let mut divergence = None;
    if !session.planner.is_empty() {
        let planner = catalog.get(PluginKind::Planner, &session.planner)?;
        divergence = compare(runtime, catalog, planner, &[], &session.steps)?;
    }
    show(&session.steps, observer);
    Ok(divergence)
}

/// `delegators` are the planners that wait for this one.
fn compare(
    runtime: &Runtime,
    catalog: &Catalog,
    planner: &Plugin,
    delegators: &[&Plugin],
    record: &[Exchange],
) -> Result<Option<Divergence>, Error> {
    let mut instance = runtime.instantiate(planner, &Cancel::default())?;
    // A step is null if the investigation was cut short there.
    for (index, exchange) in record.iter().take_while(|it| !it.step.is_null()).enumerate() {
        let replayed = match instance.call(&exchange.input.to_string()) {
            Ok(step) => serde_json::from_str(&step).unwrap_or(Value::String(step)),
            Err(error) => json!({ "action": format!("fail ({error})") }),
        };
        if let Some(at) = first_difference(&exchange.step, &replayed) {
            let (planner, recorded) = (planner.name().to_owned(), exchange.step.clone());
            return Ok(Some(Divergence { planner, step: index + 1, at, recorded, replayed }));
        }
        if !exchange.delegated.is_empty() {
            let waiting = [delegators, &[planner]].concat();
            let name = exchange.step["planner"].as_str().unwrap_or_default();
            let delegate = catalog.get_for(PluginKind::Planner, name, &waiting)?;
            let divergence = compare(runtime, catalog, delegate, &waiting, &exchange.delegated)?;
            if divergence.is_some() {
                return Ok(divergence);
            }
        }
    }
    Ok(None)
}

fn first_difference(recorded: &Value, replayed: &Value) -> Option<String> {
    let below = |key: String, a: &Value, b: &Value| {
        first_difference(a, b).map(|rest| format!("/{key}{rest}"))
    };
    match (recorded, replayed) {
        _ if recorded == replayed => None,
        (Value::Object(a), Value::Object(b)) => a
            .keys()
            .chain(b.keys())
            .find_map(|key| below(key.clone(), &recorded[key], &replayed[key])),
        (Value::Array(a), Value::Array(b)) => (0..a.len().max(b.len()))
            .find_map(|at| below(at.to_string(), &recorded[at], &replayed[at])),
        _ => Some(String::new()),
    }
}

/// Emits the events that one planner's steps gave when they were first taken.
fn show(record: &[Exchange], observer: &dyn Observer) {
    let Some(Exchange { input: start, .. }) = record.first() else { return };
    for (index, Exchange { step, delegated, .. }) in record.iter().enumerate() {
        if let Some(reason) = step["reason"].as_str().filter(|reason| !reason.is_empty()) {
            observer.event(Event::Step { reason });
        }
        match Step::deserialize(step) {
            Ok(Step::Call { calls, .. }) => {
                let reports = record.get(index + 1).and_then(|it| it.input["reports"].as_array());
                for (call, report) in calls.iter().zip(reports.into_iter().flatten()) {
                    show_call(report, &call.arguments_in_a_line(), &start["tools"], observer);
                }
            }
            Ok(Step::Delegate { planner, question, .. }) => {
                let question = question.as_deref().or(start["question"].as_str());
                let question = question.unwrap_or_default();
                observer.event(Event::Delegating { planner: &planner, question });
                show(delegated, observer);
            }
            _ => {}
        }
    }
}

/// `recorded` is a report, or the outline of one.
fn show_call(recorded: &Value, arguments: &str, tools: &Value, observer: &dyn Observer) {
    let Ok(report) = Report::deserialize(recorded) else { return };
    if let Some(first) = recorded.get("fell_back_from")
        && let Ok(first_report) = Report::deserialize(first)
    {
        show_call(first, arguments, tools, observer);
        observer.event(Event::Note { text: &fallback::note(&first_report, &report.tool) });
    }
    let descriptor = tools.as_array().into_iter().flatten().find(|it| it["name"] == *report.tool);
    let title = descriptor.and_then(|tool| tool["title"].as_str());
    let title = &title.map_or_else(|| format!("Running {}", report.tool), str::to_owned);
    observer.event(Event::ToolStarted { tool: &report.tool, title, arguments });
    for nested in recorded["calls"].as_array().into_iter().flatten() {
        show_call(nested, nested["arguments"].as_str().unwrap_or_default(), tools, observer);
    }
    observer.event(Event::finished(&report));
}
