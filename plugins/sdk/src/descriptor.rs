//! How a plugin describes itself, and how planners learn of tools.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::Examples;
use crate::tool::flat_schema;

/// A plugin's name and purpose and, for a tool, the questions that call for it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Descriptor {
    /// Lower-case letters, digits and `-`.
    pub name: String,
    /// What it is for. The first sentence should stand alone.
    pub purpose: String,
    /// Its version, such as `1.2.0`. Planners are not told of it.
    #[serde(skip_serializing_if = "String::is_empty", skip_deserializing)]
    pub version: String,
    /// The heading of its section in the timeline, such as "Locating files".
    pub title: String,
    /// The JSON Schema of its arguments, which the SDK derives.
    pub parameters: Map<String, Value>,
    /// The JSON Schema of its settings. Planners are not told of it.
    #[serde(skip_serializing_if = "Map::is_empty", skip_deserializing)]
    pub settings: Map<String, Value>,
    /// The kinds of goal that it serves, such as `review-rule`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<String>,
    /// Sample questions for each thing that it does, from which the default planner learns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Examples>,
    /// Exact wordings that call for it. The default planner reads them only if there are no examples.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "phrases_or_strings")]
    pub phrases: Vec<Phrase>,
    /// The grants that it asks for beyond its imports. A planner may ask for `model` and `forge`,
    /// and a tool for what the [tools that it calls](crate::tools) need.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<String>,
    /// What the tool imports. The host sets this.
    #[serde(skip_serializing)]
    pub capabilities: Vec<String>,
    /// Whether it comes with sleuth. The host sets this.
    #[serde(skip_serializing)]
    pub built_in: bool,
}

impl Descriptor {
    /// A descriptor with only a name and a purpose.
    pub fn new(name: &str, purpose: &str) -> Self {
        Self { name: name.to_owned(), purpose: purpose.to_owned(), ..Self::default() }
    }

    /// With a version, such as `env!("CARGO_PKG_VERSION")`.
    pub fn version(self, version: &str) -> Self {
        Self { version: version.to_owned(), ..self }
    }

    /// With the settings that a user may give it: a struct like a tool's arguments, whose doc
    /// comments describe them. A field that has no default and is no `Option` must be set.
    pub fn settings<T: JsonSchema>(self) -> Self {
        Self { settings: flat_schema::<T>(), ..self }
    }

    /// With a heading for the timeline.
    pub fn title(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// With one more role.
    pub fn role(mut self, role: &str) -> Self {
        self.roles.push(role.to_owned());
        self
    }

    /// With the [`Examples`] of one more thing that it does.
    pub fn examples(mut self, examples: Examples) -> Self {
        self.examples.push(examples);
        self
    }

    /// With a JSON list of [`Examples`], such as `include_str!("../examples.json")`.
    ///
    /// # Panics
    ///
    /// If it is no such list. `sleuth plugin check` shows the message.
    pub fn examples_from_json(mut self, json: &str) -> Self {
        let examples = serde_json::from_str::<Vec<Examples>>(json);
        self.examples.extend(examples.unwrap_or_else(|error| panic!("bad examples: {error}")));
        self
    }

    /// With one more [`Phrase`], or one more wording.
    pub fn phrase(mut self, phrase: impl Into<Phrase>) -> Self {
        self.phrases.push(phrase.into());
        self
    }

    /// With one more grant asked for.
    pub fn request(mut self, grant: &str) -> Self {
        self.requests.push(grant.to_owned());
        self
    }

    /// Whether it has this role.
    pub fn has_role(&self, role: &str) -> bool {
        self.roles.iter().any(|known| known == role)
    }
}

/// Wordings of a question, and the call that they stand for.
///
/// A wording is matched against the whole question, word by word, whatever the case:
///
/// | | matches |
/// |---|---|
/// | `(calls\|makes use of)` | one of the alternatives |
/// | `[the\|a]` | one of them, or nothing |
/// | `{name}` | one word or more, which become the argument `name` |
/// | `*` | any words, or none |
///
/// A wording of plain words alone, with no preset arguments or reason, may stand anywhere in the
/// question, and what follows it becomes the first required argument.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Phrase {
    /// The wordings.
    pub say: Vec<String>,
    /// Arguments that the call always has.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub arguments: Map<String, Value>,
    /// Why this tool suits such a question.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// A slot that names some code. The planner finds that code first, and adds the arguments
    /// `path` and, unless it is a whole file, `start_line`, `end_line` and `symbol`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locate: Option<String>,
}

impl Phrase {
    /// A phrase with these wordings.
    pub fn new(wordings: &[&str]) -> Self {
        Self {
            say: wordings.iter().map(|&wording| wording.to_owned()).collect(),
            ..Self::default()
        }
    }

    /// With an argument that the call always has.
    pub fn argument(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.arguments.insert(name.to_owned(), value.into());
        self
    }

    /// With the reason for choosing the tool.
    pub fn reason(self, reason: &str) -> Self {
        Self { reason: reason.to_owned(), ..self }
    }

    /// With a slot whose code the planner finds first.
    pub fn locate(self, slot: &str) -> Self {
        Self { locate: Some(slot.to_owned()), ..self }
    }
}

impl From<&str> for Phrase {
    fn from(wording: &str) -> Self {
        Self::new(&[wording])
    }
}

/// One tool's faulty phrase must not keep a planner from starting, so it matches nothing.
fn phrases_or_strings<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Phrase>, D::Error> {
    let phrase = |value: Value| match value {
        Value::String(wording) => wording.as_str().into(),
        other => serde_json::from_value(other).unwrap_or_default(),
    };
    Ok(Vec::<Value>::deserialize(deserializer)?.into_iter().map(phrase).collect())
}
