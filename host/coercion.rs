//! Gives loosely typed arguments the types that a JSON Schema declares.

use serde_json::{Map, Value};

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
