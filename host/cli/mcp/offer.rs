//! The tools that the server offers, and their schemas. Clients depend on these names and shapes.
//!
//! Schemas are written flat, with no references and no nullable types, which some clients reject.
//! Every word here is paid for in each of an agent's turns, so details wait until they are asked for.

use std::sync::Arc;

use rmcp::model::{Tool, ToolAnnotations};
use serde_json::{Map, Value, json};

use crate::Host;
use crate::sandbox::{Grant, Plugin};
use crate::session::{Descriptor, PluginKind};

pub(super) const INVESTIGATE: &str = "investigate";
pub(super) const INSPECT: &str = "inspect";
pub(super) const DESCRIBE: &str = "describe_tool";
/// For a plugin that is named `investigate` or `inspect`. No plugin's own name has a `_`, so any tool
/// that the server gains must have one, and then takes no name from a plugin.
pub(super) const PLUGIN_PREFIX: &str = "tool_";
pub(super) const BUDGET: &str = "max_tokens";
pub(in crate::cli) const FEWEST_TOKENS: usize = 200;
pub(in crate::cli) const MOST_TOKENS: usize = 100_000;

pub(super) fn tools(host: &Host) -> Vec<Tool> {
    let planner = host.catalog.get(PluginKind::Planner, &host.default_planner);
    let mut tools = vec![investigate(planner.is_ok_and(leaves_the_machine)), inspect()];
    tools.extend(host.catalog.of_kind(PluginKind::Tool).map(plugin));
    tools.push(describe());
    tools
}

fn investigate(is_open_world: bool) -> Tool {
    let description = "Answers any question about the code or its history, or explains a pasted \
        error, with citations. Try it before searching.";
    let input = json!({
        "type": "object",
        "properties": { "question": { "type": "string" }, BUDGET: { "type": "integer" } },
        "required": ["question"],
    });
    read_only(INVESTIGATE, description, object(input), answer_schema(), is_open_world)
        .with_title("Investigate")
}

fn inspect() -> Tool {
    let description = "Shows how an answer was reached.";
    let input = json!({ "type": "object", "properties": { "session_id": { "type": "string" } } });
    let (text, texts) =
        (json!({ "type": "string" }), json!({ "type": "array", "items": { "type": "string" } }));
    let output = record(json!({
        "session_id": text,
        "goal": text,
        "conclusion": text,
        "outcome": text,
        "confidence": { "type": "number" },
        "duration_ms": { "type": "integer" },
        "reasoning": texts,
        "tools_used": {
            "type": "array",
            "items": record(json!({ "tool": text, "query": text, "result": text })),
        },
        "evidence": texts,
        "files_examined": texts,
        "warnings": texts,
    }));
    read_only(INSPECT, description, object(input), output, false).with_title("Inspect")
}

fn describe() -> Tool {
    let description = "Explains a tool's arguments.";
    let input = object(record(json!({ "name": { "type": "string" } })));
    Tool::new(DESCRIBE, description, input).with_annotations(read_only_hints(false))
}

fn plugin(plugin: &Plugin) -> Tool {
    let descriptor = &plugin.manifest.descriptor;
    let prefix = if [INVESTIGATE, INSPECT].contains(&plugin.name()) { PLUGIN_PREFIX } else { "" };
    // The built-ins' arguments are known to be clear from their names. Others' may not be.
    let mut input =
        if plugin.is_built_in() { bare_schema(descriptor) } else { descriptor.parameters.clone() };
    input.entry("type").or_insert(json!("object"));
    input.entry("properties").or_insert(json!({}));
    let name = format!("{prefix}{}", plugin.name());
    // The result has the shape that `investigate` spells out.
    let output = json!({ "type": "object" });
    read_only(&name, &descriptor.purpose, input, output, leaves_the_machine(plugin))
}

/// Only the names and types of the arguments.
fn bare_schema(descriptor: &Descriptor) -> Map<String, Value> {
    let bare = |(name, schema): (&String, &Value)| {
        let mut schema = object(schema.clone());
        schema.retain(|key, _| ["type", "enum", "items"].contains(&key.as_str()));
        (name.clone(), Value::Object(schema))
    };
    let mut schema = descriptor.parameters.clone();
    schema.insert("properties".to_owned(), stable_arguments(descriptor).map(bare).collect());
    schema
}

/// What the listing leaves out, an argument a line.
pub(super) fn details(descriptor: &Descriptor) -> String {
    let line = |(name, schema): (&String, &Value)| {
        let description = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
        format!("\n{name}: {description}")
    };
    let mut text = descriptor.purpose.clone();
    text.extend(stable_arguments(descriptor).map(line));
    if !takes_own_budget(descriptor) {
        text += &format!("\n{}", budget_details());
    }
    text
}

/// The same for the server's own tools.
pub(super) fn own_details(tool: &str) -> Option<String> {
    match tool {
        INVESTIGATE => Some(format!(
            "question: Plain words, a name, or a pasted error, stack trace or bug report.\n{} \
             Without it, the answer is brief.",
            budget_details()
        )),
        INSPECT => Some("session_id: From an earlier result. Without it, the latest.".to_owned()),
        DESCRIBE => Some("name: The name of one of this server's tools.".to_owned()),
        _ => None,
    }
}

fn budget_details() -> String {
    format!("{BUDGET}: About how long the result may be, from {FEWEST_TOKENS} to {MOST_TOKENS}.")
}

/// Whether the budget's name is one that the plugin gives a meaning of its own.
pub(super) fn takes_own_budget(descriptor: &Descriptor) -> bool {
    descriptor.is_open() || descriptor.arguments().any(|(name, _)| name == BUDGET)
}

fn stable_arguments(descriptor: &Descriptor) -> impl Iterator<Item = (&String, &Value)> {
    descriptor.arguments().filter(|(name, _)| !name.starts_with("unstable_"))
}

fn answer_schema() -> Value {
    let (text, line) = (json!({ "type": "string" }), json!({ "type": "integer" }));
    record(json!({
        "session_id": text,
        "outcome": { "type": "string", "description": "`success` or `insufficient_evidence`." },
        "confidence": { "type": "number", "description": "From 0 to 1: the chance that the first citation is right." },
        "answer": text,
        "citations": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {
                    "kind": text, "path": text, "start_line": line, "end_line": line,
                    "symbol": text, "note": text, "snippet": text, "data": { "type": "object" },
                },
                "required": ["kind"],
            },
        },
        "warnings": { "type": "array", "items": text },
        "truncated": { "type": "boolean", "description": "Something was left out for length." },
    }))
}

/// The schema of an object that always has these properties.
fn record(properties: Value) -> Value {
    let properties = object(properties);
    json!({ "type": "object", "required": Vec::from_iter(properties.keys()), "properties": properties })
}

fn read_only(
    name: &str,
    description: &str,
    input: Map<String, Value>,
    output: Value,
    is_open_world: bool,
) -> Tool {
    Tool::new(name.to_owned(), description.to_owned(), input)
        .with_raw_output_schema(Arc::new(object(output)))
        .with_annotations(read_only_hints(is_open_world))
}

fn read_only_hints(is_open_world: bool) -> ToolAnnotations {
    let hints = ToolAnnotations::new().read_only(true).destructive(false).idempotent(true);
    hints.open_world(is_open_world)
}

fn leaves_the_machine(plugin: &Plugin) -> bool {
    Grant::leaving_the_machine().any(|grant| plugin.holds(grant))
}

fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(entries) = value { entries } else { Map::new() }
}
