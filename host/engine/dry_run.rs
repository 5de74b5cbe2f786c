//! Asks a planner where questions would go, with no tool run and no file read.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::sandbox::{Manifest, Plugin, Runtime};
use crate::session::{Input, Step};
use crate::{Cancel, Error};

/// How a planner would read one question.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Route {
    pub(crate) question: String,
    /// None if the planner would search, or would answer by itself.
    pub(crate) tool: Option<String>,
    pub(crate) arguments: Map<String, Value>,
    /// The question as the planner would restate it.
    pub(crate) reading: String,
    /// No other reading comes close, and no word is left over.
    pub(crate) is_clear: bool,
}

/// One route for each question. Each tool comes with whether it is built in.
pub(crate) fn dry_run<'a>(
    runtime: &Runtime,
    planner: &Plugin,
    tools: impl Iterator<Item = (&'a Manifest, bool)>,
    questions: &[String],
) -> Result<Vec<Route>, Error> {
    if questions.is_empty() {
        return Ok(Vec::new());
    }
    let start = Input::Start {
        question: String::new(),
        tools: super::describe(tools),
        today: String::new(),
        earlier: Vec::new(),
        has_model: false,
        dry_run: questions.to_vec(),
        settings: Map::new(),
    };
    let step =
        runtime.instantiate(planner, &Cancel::default())?.call(&start.into_json().to_string())?;
    let results = match serde_json::from_str(&step) {
        Ok(Step::Conclude(conclusion)) => conclusion.results,
        _ => Vec::new(),
    };
    let routes: Vec<Route> = results
        .into_iter()
        .filter_map(|result| serde_json::from_value(result.data.into()).ok())
        .collect();
    if routes.len() != questions.len() {
        return Err(Error::new(format!(
            "planner `{}` cannot say where questions would go",
            planner.name()
        )));
    }
    Ok(routes)
}
