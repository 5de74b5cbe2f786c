//! The tools that the server offers, and their schemas. Clients depend on these names and shapes.
//!
//! Schemas are written flat, with no references and no nullable types, which some clients reject.

use std::sync::Arc;

use rmcp::model::{Tool, ToolAnnotations};
use serde_json::{Map, Value, json};

use crate::Host;
use crate::sandbox::{Grant, Plugin};
use crate::session::PluginKind;

pub(super) const INVESTIGATE: &str = "investigate";
pub(super) const INSPECT: &str = "inspect";
/// For a plugin that has the name of one of those two. No plugin's own name has a `_`, so any tool
/// that the server gains must have one, and then takes no name from a plugin.
pub(super) const PLUGIN_PREFIX: &str = "tool_";
pub(super) const DEFAULT_TOKENS: usize = 1500;
pub(super) const FEWEST_TOKENS: usize = 200;
pub(super) const MOST_TOKENS: usize = 100_000;

pub(super) fn tools(host: &Host) -> Vec<Tool> {
    let planner = host.catalog.get(PluginKind::Planner, &host.default_planner);
    let mut tools = vec![investigate(planner.is_ok_and(leaves_the_machine)), inspect()];
    tools.extend(host.catalog.of_kind(PluginKind::Tool).map(plugin));
    tools
}

fn investigate(is_open_world: bool) -> Tool {
    let description = "Answers a question about the repository in one call, with checked \
        path:line citations, the code there, and a confidence. Ask where something is implemented, \
        how it works, who calls it, what a change would affect, when and why it changed, or paste \
        an error, a stack trace or a bug report. Prefer it to a series of searches and reads.";
    let input = json!({
        "type": "object",
        "properties": {
            "question": { "type": "string", "description": "A question in plain words, a name, or pasted text." },
            "max_tokens": {
                "type": "integer",
                "minimum": FEWEST_TOKENS,
                "maximum": MOST_TOKENS,
                "default": DEFAULT_TOKENS,
                "description": "About how long the result may be. Raise it for more citations and code.",
            },
        },
        "required": ["question"],
    });
    read_only(INVESTIGATE, description, object(input), answer_schema(), is_open_world)
        .with_title("Investigate")
}

fn inspect() -> Tool {
    let description = "Shows why an earlier call answered as it did: the reason for each step, \
        the tools run, the evidence and the files examined.";
    let input = json!({
        "type": "object",
        "properties": {
            "session_id": { "type": "string", "description": "From an earlier result. Without it, the latest session." },
        },
    });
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

fn plugin(plugin: &Plugin) -> Tool {
    let descriptor = &plugin.manifest.descriptor;
    let prefix = if [INVESTIGATE, INSPECT].contains(&plugin.name()) { PLUGIN_PREFIX } else { "" };
    let mut input = descriptor.parameters.clone();
    input.entry("type").or_insert(json!("object"));
    input.entry("properties").or_insert(json!({}));
    let name = format!("{prefix}{}", plugin.name());
    read_only(&name, &descriptor.purpose, input, answer_schema(), leaves_the_machine(plugin))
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
    let hints = ToolAnnotations::new().read_only(true).destructive(false).idempotent(true);
    Tool::new(name.to_owned(), description.to_owned(), input)
        .with_raw_output_schema(Arc::new(object(output)))
        .with_annotations(hints.open_world(is_open_world))
}

fn leaves_the_machine(plugin: &Plugin) -> bool {
    Grant::leaving_the_machine().any(|grant| plugin.holds(grant))
}

fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(entries) = value { entries } else { Map::new() }
}
