//! What a plugin says about itself. Planners, the timeline, help and MCP all work from this.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const LONGEST_DESCRIPTOR: usize = 128 * 1024;
const LONGEST_NAME: usize = 40;
const LONGEST_WORDING: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PluginKind {
    Tool,
    Planner,
}

impl PluginKind {
    pub(crate) const ALL: [Self; 2] = [Self::Tool, Self::Planner];

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Tool => "tool",
            Self::Planner => "planner",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Descriptor {
    pub(crate) name: String,
    pub(crate) purpose: String,
    /// The heading of the tool's section in the timeline.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) title: String,
    /// A flat JSON Schema of the tool's arguments.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub(crate) parameters: Map<String, Value>,
    /// The grants that a planner asks for, or that a tool asks for on behalf of the tools it calls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) requests: Vec<String>,
    /// Roles, examples, phrases and whatever else is meant for planners, which the host passes on as it is.
    #[serde(flatten)]
    pub(crate) rest: Map<String, Value>,
}

impl Descriptor {
    /// Reads what `describe` returned, or says what is wrong with it.
    pub(crate) fn parse(json: &str) -> Result<Self, String> {
        if json.len() > LONGEST_DESCRIPTOR {
            return Err(format!("it is over {LONGEST_DESCRIPTOR} bytes long"));
        }
        let descriptor: Self = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if !Self::is_valid_name(&descriptor.name) {
            return Err(format!(
                "its name must be at most {LONGEST_NAME} lower-case letters, digits and `-`, starting with a letter"
            ));
        }
        if descriptor.parameters.get("type").is_some_and(|kind| kind != "object") {
            return Err("`parameters` must be the JSON Schema of an object".to_owned());
        }
        let is_list_of = |key: &str, is_entry: fn(&Value) -> bool| {
            descriptor
                .rest
                .get(key)
                .is_none_or(|list| list.as_array().is_some_and(|list| list.iter().all(is_entry)))
        };
        if !is_list_of("roles", Value::is_string) {
            return Err("`roles` must be a list of strings".to_owned());
        }
        if !is_list_of("phrases", |phrase| phrase.is_string() || is_strings(&phrase["say"])) {
            return Err("`phrases` must be a list of strings, or of objects whose `say` is a list of strings".to_owned());
        }
        descriptor.wordings().into_iter().try_for_each(check_wording)?;
        Ok(descriptor)
    }

    pub(crate) fn roles(&self) -> Vec<&str> {
        strings(self.rest.get("roles")).collect()
    }

    /// Before the key had a meaning a plugin could put anything there, so only a short word counts.
    pub(crate) fn version(&self) -> Option<&str> {
        let version = self.rest.get("version")?.as_str()?;
        let is_word = version.bytes().all(|byte| byte.is_ascii_graphic());
        (is_word && (1..=LONGEST_NAME).contains(&version.len())).then_some(version)
    }

    /// The schema of each setting, by its name.
    pub(crate) fn settings(&self) -> impl Iterator<Item = (&String, &Value)> {
        let properties = self.rest.get("settings").and_then(|schema| schema.get("properties"));
        properties.and_then(Value::as_object).into_iter().flatten()
    }

    pub(crate) fn required_settings(&self) -> impl Iterator<Item = &str> {
        strings(self.rest.get("settings").and_then(|schema| schema.get("required")))
    }

    /// The wordings of all its phrases.
    pub(crate) fn wordings(&self) -> Vec<&str> {
        let phrases = self.rest.get("phrases").and_then(Value::as_array).into_iter().flatten();
        let wordings = phrases.flat_map(|phrase| {
            phrase["say"].as_array().map_or(std::slice::from_ref(phrase), Vec::as_slice)
        });
        wordings.filter_map(Value::as_str).collect()
    }

    pub(crate) fn is_valid_name(name: &str) -> bool {
        name.len() <= LONGEST_NAME
            && name.starts_with(|letter: char| letter.is_ascii_lowercase())
            && name
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
    }
}

/// Every question is matched against every wording, so one that is slow would hold up them all.
fn check_wording(wording: &str) -> Result<(), String> {
    let faulty = |fault: &str| Err(format!("the phrase `{wording:.60}` {fault}"));
    if wording.len() > LONGEST_WORDING {
        return faulty(&format!("is over {LONGEST_WORDING} bytes long"));
    }
    let mut rest = wording;
    while let Some(start) = rest.find(['(', '[', '{']) {
        let closing = match rest.as_bytes()[start] {
            b'(' => ')',
            b'[' => ']',
            _ => '}',
        };
        let Some((inside, after)) = rest[start + 1..].split_once(closing) else {
            return faulty(&format!("lacks a `{closing}`"));
        };
        if inside.split('|').any(|choice| choice.trim().is_empty()) {
            return faulty("has an empty alternative; write `[a|b]` for what may be left out");
        }
        rest = after;
    }
    if wording.split(' ').any(|word| word.contains('|') && word.split('|').any(str::is_empty)) {
        return faulty("has a `|` without a word on each side");
    }
    Ok(())
}

/// The strings in a list that may be missing.
pub(super) fn strings(list: Option<&Value>) -> impl Iterator<Item = &str> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

fn is_strings(list: &Value) -> bool {
    list.as_array().is_some_and(|list| list.iter().all(Value::is_string))
}
