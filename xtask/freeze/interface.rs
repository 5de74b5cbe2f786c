//! The names that programs depend on, a line each. Later versions may only add lines.
//!
//! The integration tests include this file too.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Context;
use serde_json::{Value, json};

type Promises = BTreeSet<String>;

pub fn promises(checkout: &Path, sleuth: Command) -> anyhow::Result<Promises> {
    let mut promises = Promises::new();
    add_commands(&mut promises, &fs::read_to_string(checkout.join("docs/cli.md"))?);

    let schema: Value =
        serde_json::from_slice(&fs::read(checkout.join("docs/session.schema.json"))?)?;
    add_schema(&mut promises, "session", &schema);
    for (name, part) in schema["$defs"].as_object().into_iter().flatten() {
        add_schema(&mut promises, &format!("session {name}"), part);
    }

    for entry in fs::read_dir(checkout.join("plugins/dist"))? {
        let file = entry?.path();
        if file.extension().is_some_and(|extension| extension == "json") {
            let manifest: Value = serde_json::from_slice(&fs::read(file)?)?;
            let (kind, descriptor) = (text(&manifest["kind"]), &manifest["descriptor"]);
            let plugin = format!("{kind} {}", text(&descriptor["name"]));
            let roles = descriptor["roles"].as_array().into_iter().flatten();
            promises.extend(roles.map(|role| format!("{plugin} has the role {}", text(role))));
            promises.insert(plugin);
        }
    }

    // The built-ins' own arguments are among these.
    for tool in offered_over_mcp(sleuth)? {
        let name = text(&tool["name"]);
        add_schema(&mut promises, &format!("{name} takes"), &tool["inputSchema"]);
        if ["investigate", "inspect"].contains(&name) {
            add_schema(&mut promises, &format!("{name} gives"), &tool["outputSchema"]);
        }
    }
    Ok(promises)
}

/// From the reference that a test keeps in step with `--help`.
fn add_commands(promises: &mut Promises, reference: &str) {
    for section in reference.split("\n## ").skip(1) {
        let command = section.lines().next().unwrap_or_default();
        let flags = section.lines().flat_map(|line| {
            let is_flag = |word: &&str| word.starts_with('-') && word.len() > 1;
            line.split_whitespace()
                .take_while(is_flag)
                .filter(move |_| !line.starts_with("        "))
        });
        promises.extend(flags.map(|flag| format!("{command} {}", flag.trim_end_matches(','))));
        promises.insert(command.to_owned());
    }
}

fn add_schema(promises: &mut Promises, path: &str, schema: &Value) {
    if !schema["type"].is_null() {
        promises.insert(format!("{path}: {}", schema["type"]));
    }
    let constants =
        schema["oneOf"].as_array().into_iter().flatten().filter_map(|one| one.get("const"));
    let values = schema["enum"].as_array().into_iter().flatten().chain(constants);
    promises.extend(values.map(|value| format!("{path} = {value}")));
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        if !name.starts_with("unstable_") {
            add_schema(promises, &format!("{path} {name}"), property);
        }
    }
    if let Some(items) = schema.get("items") {
        add_schema(promises, &format!("{path}[]"), items);
    }
}

fn offered_over_mcp(mut sleuth: Command) -> anyhow::Result<Vec<Value>> {
    let mut server = sleuth.arg("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).context("no pipes")?;
    let client = json!({ "name": "freeze", "version": "1" });
    let hello =
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    for message in [
        json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello }),
        json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/list" }),
    ] {
        writeln!(input, "{message}")?;
    }
    let reply = BufReader::new(output).lines().nth(1).context("the server listed no tools")??;
    drop(input);
    server.wait()?;
    Ok(serde_json::from_value(serde_json::from_str::<Value>(&reply)?["result"]["tools"].take())?)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
