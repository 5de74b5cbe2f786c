//! The trait that a tool implements, and what exports it.

use std::marker::PhantomData;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::bindings::log_panics;
use crate::bindings::tool::exports::sleuth::plugin::tool_api::Guest;
use crate::{Descriptor, Error, Report, Result};

/// A tool. Export it with [`tool!`](crate::tool!).
pub trait Tool {
    /// A struct of strings, numbers, booleans, plain enums, and options and lists of those. Its
    /// doc comments become the descriptions in the schema.
    type Arguments: DeserializeOwned + JsonSchema;

    /// Says what the tool is for.
    fn descriptor() -> Descriptor;

    /// Does the work, in a fresh instance each time.
    fn run(arguments: Self::Arguments) -> Result<Report>;
}

/// Makes this crate's component the given [`Tool`].
#[macro_export]
macro_rules! tool {
    ($tool:ty) => {
        const _: () = {
            type Export = $crate::glue::ToolExport<$tool>;
            #[cfg(target_arch = "wasm32")]
    $crate::glue::tool::export_tool!(Export with_types_in $crate::glue::tool);
            // Natively nothing is exported; this keeps the tool from counting as unused.
            let _ = <Export as $crate::glue::tool::exports::sleuth::plugin::tool_api::Guest>::run;
        };
    };
}

#[doc(hidden)]
pub struct ToolExport<T>(PhantomData<T>);

impl<T: Tool> Guest for ToolExport<T> {
    fn describe() -> String {
        log_panics();
        let descriptor =
            Descriptor { parameters: flat_schema::<T::Arguments>(), ..T::descriptor() };
        serde_json::to_string(&descriptor).unwrap_or_default()
    }

    fn run(arguments: String) -> std::result::Result<String, String> {
        log_panics();
        let arguments = serde_json::from_str(&arguments).map_err(|error| {
            let error = error.to_string();
            format!(
                "bad arguments: {}",
                error.rsplit_once(" at line ").map_or(&*error, |(cause, _)| cause)
            )
        })?;
        let report = T::run(arguments).map_err(Error::into_text)?;
        serde_json::to_string(&report).map_err(|error| error.to_string())
    }
}

/// A schema with no references and no nullable types, which some MCP clients and models refuse.
pub(crate) fn flat_schema<T: JsonSchema>() -> Map<String, Value> {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    let Value::Object(mut schema) =
        settings.into_generator().into_root_schema_for::<T>().to_value()
    else {
        return Map::new();
    };
    schema.retain(|key, _| ["type", "properties", "required"].contains(&key.as_str()));
    let properties =
        schema.entry("properties").or_insert(Value::Object(Map::new())).as_object_mut();
    for property in
        properties.into_iter().flat_map(Map::values_mut).filter_map(Value::as_object_mut)
    {
        property.retain(|key, value| key != "format" && !value.is_null());
        if let Some(Value::Array(types)) = property.get("type") {
            property["type"] =
                types.iter().find(|&kind| kind != "null").cloned().unwrap_or_default();
        }
        if let Some(Value::Array(values)) = property.get_mut("enum") {
            values.retain(|value| !value.is_null());
        }
    }
    schema
}
