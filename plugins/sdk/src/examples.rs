//! Sample questions, from which the default planner learns when to call a tool.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Phrase;

/// Questions that ask for one thing that a tool does, and the arguments that they call for.
///
/// A question need only resemble them. Write ten or more, as different people would, and put the
/// plainest first: answers use it to say how the question was read. Holes stand for what varies:
///
/// | Hole | Takes |
/// |---|---|
/// | `{symbol}` | the name of a function, type or constant |
/// | `{path}` | a file or folder, as a path from the root |
/// | `{module}` | a file, folder or package, as it was written |
/// | `{author}` | someone who has made a commit |
/// | `{revision}` | a branch, tag or commit |
/// | `{period}` | words such as "last week" or "since v2.0" |
/// | `{number}` | a whole number |
/// | `{text}` | a text in quotes, or the rest of the question |
/// | `{topic}` | a few words of prose |
///
/// A second hole of a kind is numbered, as `{symbol2}`. An argument's value is a constant, a hole,
/// or alternatives such as `{symbol|path}`. It is required if every question has it, and otherwise
/// left out when the question gives no value.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Examples {
    /// The questions.
    pub ask: Vec<String>,
    /// The arguments of the call.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub arguments: Map<String, Value>,
    /// More arguments, by the words that a question must hold for them to be added.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub when: BTreeMap<String, Map<String, Value>>,
    /// Why this tool suits such a question.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// An argument that may describe some code in prose. The planner then finds that code first,
    /// and adds the arguments `path`, `start_line`, `end_line` and `symbol`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locate: Option<String>,
}

impl Examples {
    /// These questions, with no arguments yet.
    pub fn new(ask: &[&str]) -> Self {
        Self { ask: ask.iter().map(|&question| question.to_owned()).collect(), ..Self::default() }
    }

    /// With an argument: a constant, or a hole such as `"{path}"`.
    pub fn argument(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.arguments.insert(name.to_owned(), value.into());
        self
    }

    /// With an argument that is added if the question holds these words.
    pub fn when(mut self, words: &str, name: &str, value: impl Into<Value>) -> Self {
        self.when.entry(words.to_owned()).or_default().insert(name.to_owned(), value.into());
        self
    }

    /// With the reason for choosing the tool.
    pub fn reason(self, reason: &str) -> Self {
        Self { reason: reason.to_owned(), ..self }
    }

    /// With an argument whose code the planner finds first.
    pub fn locate(self, argument: &str) -> Self {
        Self { locate: Some(argument.to_owned()), ..self }
    }

    /// The questions as exact wordings, each hole named for the argument that it fills. `None` if
    /// the tool takes the whole question, since it would then match anything.
    pub(crate) fn as_phrase(&self) -> Option<Phrase> {
        let mut phrase = Phrase { locate: self.locate.clone(), ..Phrase::default() };
        let mut slots = Vec::new();
        for (name, value) in &self.arguments {
            match value.as_str().and_then(|value| value.strip_prefix('{')?.strip_suffix('}')) {
                Some("question") => return None,
                Some(holes) => slots.extend(holes.split('|').map(|hole| (hole, name))),
                None => drop(phrase.arguments.insert(name.clone(), value.clone())),
            }
        }
        let word = |word: &str| match word.strip_prefix('{').and_then(|it| it.split_once('}')) {
            Some((hole, _)) => Some(format!("{{{}}}", slots.iter().find(|it| it.0 == hole)?.1)),
            None => Some(word.trim_end_matches(['?', ',', '.']).to_owned()),
        };
        let wording = |question: &String| {
            let words = question.split_whitespace().map(word).collect::<Option<Vec<_>>>()?;
            words.iter().any(|word| !word.starts_with('{')).then(|| words.join(" "))
        };
        phrase.say = self.ask.iter().filter_map(wording).collect();
        // With a reason, a wording of plain words must span the question too.
        let usual = "The question is one of the tool's examples.";
        Some(phrase.reason(if self.reason.is_empty() { usual } else { &self.reason }))
    }
}
