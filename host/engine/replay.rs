//! Runs a planner again on a session's recorded inputs. No tool runs and no file is read.

use serde::Serialize;
use serde_json::{Value, json};

use crate::sandbox::{Plugin, Runtime};
use crate::session::{Event, Input, Observer, Step};
use crate::{Cancel, Error, InvestigationSession};

/// The first step at which the planner left the record.
#[derive(Debug, Serialize)]
pub(crate) struct Divergence {
    /// Counted from 1.
    pub(crate) step: usize,
    /// Where in the step's JSON the first difference lies, as a JSON pointer.
    pub(crate) at: String,
    pub(crate) recorded: Value,
    pub(crate) replayed: Value,
}

/// With no planner, as for a session of one tool call, the record is only shown.
pub(crate) fn replay(
    runtime: &Runtime,
    planner: Option<&Plugin>,
    session: &InvestigationSession,
    observer: &dyn Observer,
) -> Result<Option<Divergence>, Error> {
    let mut instance = planner
        .map(|planner| runtime.instantiate(planner, None, &Cancel::default()))
        .transpose()?;
    // A step is null if the investigation was cut short there.
    for (index, exchange) in
        session.steps.iter().enumerate().take_while(|(_, exchange)| !exchange.step.is_null())
    {
        if let Some(instance) = &mut instance {
            let replayed = match instance.call(&exchange.input.to_string()) {
                Ok(step) => serde_json::from_str(&step).unwrap_or(Value::String(step)),
                Err(error) => json!({ "action": format!("fail ({error})") }),
            };
            if let Some(at) = first_difference(&exchange.step, &replayed) {
                return Ok(Some(Divergence {
                    step: index + 1,
                    at,
                    recorded: exchange.step.clone(),
                    replayed,
                }));
            }
        }
        show(session, index, observer);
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

/// Emits the events that the step gave when it was first taken.
fn show(session: &InvestigationSession, index: usize, observer: &dyn Observer) {
    let step = &session.steps[index].step;
    if let Some(reason) = step["reason"].as_str().filter(|reason| !reason.is_empty()) {
        observer.event(Event::Step { reason });
    }
    let Ok(Step::Call { calls, .. }) = serde_json::from_value(step.clone()) else { return };
    let Some(Ok(Input::Reports { reports })) =
        session.steps.get(index + 1).map(|next| serde_json::from_value(next.input.clone()))
    else {
        return;
    };
    let tools = session.steps[0].input["tools"].as_array().map_or(&[][..], Vec::as_slice);
    for (call, report) in calls.iter().zip(&reports) {
        let title = tools
            .iter()
            .find(|tool| tool["name"] == *call.tool)
            .and_then(|tool| tool["title"].as_str());
        let title = &title.map_or_else(|| format!("Running {}", call.tool), str::to_owned);
        observer.event(Event::ToolStarted {
            tool: &call.tool,
            title,
            arguments: &call.arguments_in_a_line(),
        });
        observer.event(Event::finished(report));
    }
}
