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

    /// Turns values into the types that a schema declares, where only one thing can be meant: clients
    /// and models write `"2"` or `2.0` for 2, and `null` or `""` for an argument that they leave out.
    pub(crate) fn fit_arguments(given: &mut Map<String, Value>, schema: &Map<String, Value>) {
        let Some(properties) = schema.get("properties") else { return };
        given.retain(|name, value| {
            let property = &properties[name];
            let Some(kind) = property["type"].as_str() else { return true };
            let takes_any_text = kind == "string" && property["enum"].is_null();
            if value.is_null() || (*value == "" && !takes_any_text) {
                return false;
            }
            fit_value(value, property);
            true
        });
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

fn fit_value(value: &mut Value, schema: &Value) {
    /// Beyond this, not every whole number has a float of its own.
    const LARGEST_EXACT: f64 = (1u64 << 53) as f64;

    let Some(kind) = schema["type"].as_str() else { return };
    if kind == "string" {
        if value.is_number() || value.is_boolean() {
            *value = value.to_string().into();
        }
        return;
    }
    if let Some(text) = value.as_str() {
        let text = if kind == "boolean" { &text.to_lowercase() } else { text };
        if let Ok(parsed) = serde_json::from_str::<Value>(text)
            && !parsed.is_null()
        {
            *value = parsed;
        }
    }
    match (kind, &mut *value) {
        ("integer", Value::Number(number)) => {
            if let Some(float) = number.as_f64()
                && float.fract() == 0.0
                && float.abs() < LARGEST_EXACT
            {
                *number = (float as i64).into();
            }
        }
        ("array", Value::Array(items)) => {
            items.iter_mut().for_each(|item| fit_value(item, &schema["items"]));
        }
        _ => {}
    }
}

/// What the schema wants and the value is not. Null stands for an argument that is left out.
fn unmet(schema: &Value, value: &Value) -> Option<String> {
    let (has_type, wanted) = match schema["type"].as_str().filter(|_| !value.is_null())? {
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
