//! The example questions in a descriptor. Planners learn from them; the host only checks and lists them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Descriptor;

const HOLES: &[&str] =
    &["symbol", "path", "module", "author", "revision", "period", "number", "text", "topic"];
/// These stand only in arguments.
const DERIVED_HOLES: &[&str] = &["defining-file", "question"];
const LONGEST_EXAMPLE: usize = 300;

/// The questions that ask for one thing that a tool does.
#[derive(Debug, Deserialize)]
pub(crate) struct Examples {
    pub(crate) ask: Vec<String>,
    #[serde(default)]
    pub(crate) arguments: Map<String, Value>,
    #[serde(default)]
    when: BTreeMap<String, Map<String, Value>>,
    #[serde(default, rename = "reason")]
    _reason: String,
    #[serde(default)]
    locate: Option<String>,
}

impl Descriptor {
    /// Its examples, or what is wrong with their form.
    pub(crate) fn examples(&self) -> Result<Vec<Examples>, String> {
        let Some(examples) = self.rest.get("examples") else { return Ok(Vec::new()) };
        let all = Vec::<Examples>::deserialize(examples).map_err(|error| {
            format!("`examples` must be a list of objects with a list `ask`: {error}")
        })?;
        if all.iter().any(|examples| examples.ask.is_empty()) {
            return Err("an entry of `examples` has no question in `ask`".to_owned());
        }
        match all.iter().flat_map(|it| &it.ask).find(|question| question.len() > LONGEST_EXAMPLE) {
            Some(long) => {
                Err(format!("the example `{long:.60}…` is over {LONGEST_EXAMPLE} bytes long"))
            }
            None => Ok(all),
        }
    }

    /// Mistakes in its examples that would make a planner call it wrongly, or never.
    pub(crate) fn faults_in_examples(&self) -> Vec<String> {
        match self.examples() {
            Ok(all) => all.iter().flat_map(|examples| self.faults_in(examples)).collect(),
            Err(fault) => vec![format!("{fault}, so they are all ignored")],
        }
    }

    fn faults_in(&self, examples: &Examples) -> Vec<String> {
        let mut faults = Vec::new();
        let values = examples.arguments.values().filter_map(Value::as_str);
        let filled: Vec<_> = values.flat_map(holes).flat_map(|holes| holes.split('|')).collect();
        let is_among =
            |hole: &str, known: &[&str]| known.contains(&hole.trim_end_matches(char::is_numeric));
        for hole in filled.iter().filter(|it| !is_among(it, HOLES) && !is_among(it, DERIVED_HOLES))
        {
            faults.push(format!(
                "an argument has `{{{hole}}}`, but the holes are {}",
                HOLES.join(", ")
            ));
        }
        for question in &examples.ask {
            // A module or a defining file may be written as a path.
            let is_filled = |hole: &str| {
                let is_file =
                    |other: &&str| hole == "path" && matches!(*other, "module" | "defining-file");
                filled.contains(&hole) || filled.iter().any(is_file) || hole == "topic"
            };
            let fault = |hole: &str| match (is_among(hole, HOLES), is_filled(hole)) {
                (false, _) => Some(format!(
                    "`{question}` has `{{{hole}}}`, but the holes are {}",
                    HOLES.join(", ")
                )),
                (_, false) => {
                    Some(format!("`{question}` has `{{{hole}}}`, which no argument takes"))
                }
                _ => None,
            };
            faults.extend(holes(question).filter_map(fault));
        }
        let extra = examples.when.values().flat_map(Map::keys);
        for name in examples.arguments.keys().chain(extra).chain(&examples.locate) {
            if self.arguments().all(|(known, _)| known != name) {
                faults.push(format!("the examples give `{name}`, which is none of its arguments"));
            }
        }
        faults
    }
}

/// What stands between each pair of braces.
fn holes(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}
