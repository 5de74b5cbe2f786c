//! A tool's arguments, as its descriptor's schema declares them.

use serde_json::{Map, Value};

use super::descriptor::{Descriptor, strings};
use crate::Error;

impl Descriptor {
    /// The schema of each argument, by its name.
    pub(crate) fn arguments(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.parameters.get("properties").and_then(Value::as_object).into_iter().flatten()
    }

    pub(crate) fn takes(&self, argument: &str) -> bool {
        self.arguments().any(|(name, _)| name == argument)
    }

    pub(crate) fn required_arguments(&self) -> impl Iterator<Item = &str> {
        strings(self.parameters.get("required"))
    }

    /// The arguments in a line, as `pattern, limit?`.
    pub(crate) fn usage(&self) -> String {
        let mark = |name: &String| {
            if self.required_arguments().any(|required| required == name) { "" } else { "?" }
        };
        self.arguments()
            .map(|(name, _)| format!("{name}{}", mark(name)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Whether it takes any name, as a schema does that lists no properties or allows more.
    pub(crate) fn is_open(&self) -> bool {
        !self.parameters.contains_key("properties")
            || self.parameters.get("additionalProperties").is_some_and(|more| more != false)
    }

    /// Refuses what the tool would ignore or misread.
    pub(crate) fn check_arguments(&self, given: &Map<String, Value>) -> Result<(), Error> {
        let is_closed = !self.is_open();
        let fault = given.iter().find_map(|(name, value)| {
            match self.arguments().find(|&(known, _)| known == name) {
                Some((_, schema)) => Some(format!("`{name}` must be {}", unmet(schema, value)?)),
                None => is_closed.then(|| format!("there is no argument `{name:.80}`")),
            }
        });
        fault.map_or(Ok(()), |fault| Err(Error::new(fault)))
    }
}

/// What the schema wants and the value is not. Null stands for an argument that is left out.
fn unmet(schema: &Value, value: &Value) -> Option<String> {
    let (has_type, wanted) = match schema["type"].as_str()? {
        _ if value.is_null() => return None,
        "string" => (value.is_string(), "a string"),
        "boolean" => (value.is_boolean(), "true or false"),
        "integer" => (value.is_i64() || value.is_u64(), "a whole number"),
        "number" => (value.is_number(), "a number"),
        "array" => (value.is_array(), "a list"),
        _ => return None,
    };
    match schema["minimum"].as_f64().zip(value.as_f64()) {
        _ if !has_type => Some(wanted.to_owned()),
        Some((least, number)) if number < least => Some(format!("at least {least}")),
        _ => None,
    }
}
