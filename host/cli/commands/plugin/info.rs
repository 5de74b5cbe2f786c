//! `sleuth plugin info`, and the parts of it that `check`, `install` and `list` show too.

use serde_json::{Value, json};

use crate::Error;
use crate::cli::terminal::{self, BOLD, DIM, Text};
use crate::cli::{Context, Exit};
use crate::sandbox::{Limits, Manifest, Origin, Plugin, Source, TOOLS};
use crate::session::PluginKind;

const WORDINGS_SHOWN: usize = 8;

/// Show what a plugin is for, what it may do, and its limits
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The plugin's name, from `sleuth plugin list`
    name: String,
    /// Which is meant, if a tool and a planner share the name [default: the tool]
    #[arg(long)]
    kind: Option<super::Kind>,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let catalog = context.host()?.catalog;
    super::list::print_warnings(context, &catalog);
    let plugin = match args.kind {
        Some(kind) => catalog.get(kind.into(), &args.name)?,
        None => catalog.all().find(|plugin| plugin.name() == args.name).ok_or_else(|| {
            Error::new(format!("there is no plugin named `{}`", args.name))
                .with_hint("`sleuth plugin list` shows them all; `plugin check` takes a file")
        })?,
    };
    if context.options.json {
        terminal::print_json(&loaded_as_json(plugin));
        return Ok(Exit::Success);
    }
    let mut text = Text::default();
    text.styled(BOLD, plugin.manifest.label()).plain(format!(", {}", origin(plugin))).end_line();
    add_identity(&mut text, &plugin.manifest);
    if let Some(origin) = &plugin.origin {
        text.styled(DIM, format!("  from {}", origin.pinned)).end_line();
    }
    add_usage(&mut text, &plugin.manifest);
    add_powers(&mut text, &plugin.manifest);
    text.styled(BOLD, "Limits:").end_line();
    for (setting, value) in limits_by_setting(plugin) {
        text.plain(format!("  {setting} = {value}")).end_line();
    }
    text.print();
    Ok(Exit::Success)
}

/// How every `plugin` command gives a plugin as JSON.
pub(super) fn as_json(manifest: &Manifest) -> Value {
    json!({
        "name": manifest.descriptor.name,
        "kind": manifest.kind,
        "purpose": manifest.descriptor.purpose,
        "capabilities": manifest.capabilities,
        "digest": manifest.digest,
        "descriptor": manifest.descriptor,
    })
}

/// The same with its version, and where it was installed from.
pub(super) fn with_origin(manifest: &Manifest, origin: Option<&Origin>) -> Value {
    let mut entry = as_json(manifest);
    entry["version"] = json!(manifest.descriptor.version());
    entry["source"] = json!(origin.map(|origin| &origin.address));
    entry["pinned"] = json!(origin.map(|origin| &origin.pinned));
    entry
}

/// The same for one that is loaded, with how it came to be and its limits.
pub(super) fn loaded_as_json(plugin: &Plugin) -> Value {
    let mut entry = with_origin(&plugin.manifest, plugin.origin.as_ref());
    if plugin.is_built_in() {
        entry["version"] = env!("CARGO_PKG_VERSION").into();
    }
    entry["origin"] = origin(plugin).into();
    entry["limits"] = limits_by_setting(plugin).into_iter().collect();
    entry
}

pub(super) fn origin(plugin: &Plugin) -> &'static str {
    match plugin.source {
        Source::BuiltIn(_) => "built-in",
        Source::Installed(_) => "installed",
        Source::Loaded(_) => "loaded",
    }
}

/// Its purpose is cut to a few lines, so that it cannot crowd out what the host says.
pub(super) fn add_identity(text: &mut Text, manifest: &Manifest) {
    text.plain(format!("  {:.600}", manifest.descriptor.purpose)).end_line();
    if let Some(version) = manifest.descriptor.version() {
        text.styled(DIM, format!("  version {version}")).end_line();
    }
    text.styled(DIM, format!("  sha256 {}", manifest.digest)).end_line();
}

/// Its arguments, its settings, and the questions that call for it.
pub(super) fn add_usage(text: &mut Text, manifest: &Manifest) {
    let descriptor = &manifest.descriptor;
    if descriptor.arguments().next().is_some() {
        text.styled(BOLD, "Arguments: ").plain(descriptor.usage()).end_line();
    }
    for (name, schema) in descriptor.arguments() {
        if let Some(description) = schema["description"].as_str() {
            text.plain(format!("  {name}: {}", description.replace('\n', " "))).end_line();
        }
        add_choices(text, schema);
    }
    if descriptor.settings().next().is_some() {
        let heading = format!("Settings, under [settings.{}] in config.toml:", descriptor.name);
        text.styled(BOLD, heading).end_line();
    }
    for (name, schema) in descriptor.settings() {
        let mut facts = Vec::from_iter(schema["type"].as_str().map(str::to_owned));
        if let Some(default) = schema.get("default") {
            facts.push(format!("default {default}"));
        } else if descriptor.required_settings().any(|required| required == name) {
            facts.push("required".to_owned());
        }
        let facts =
            if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) };
        let description = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
        text.plain(format!("  {name}{facts}: {description}").trim_end_matches([':', ' ']))
            .end_line();
        add_choices(text, schema);
    }
    let roles = descriptor.roles();
    if !roles.is_empty() {
        text.styled(BOLD, "Roles: ").plain(roles.join(", ")).end_line();
    }
    let examples = descriptor.examples().unwrap_or_default();
    let mut wordings: Vec<_> = examples.iter().map(|need| need.ask[0].as_str()).collect();
    if wordings.is_empty() {
        wordings = descriptor.wordings();
    }
    if !wordings.is_empty() {
        text.styled(BOLD, "Chosen for questions such as:").end_line();
    }
    for wording in wordings.iter().take(WORDINGS_SHOWN) {
        text.plain(format!("  {wording}")).end_line();
    }
    if wordings.len() > WORDINGS_SHOWN {
        text.styled(DIM, format!("  and {} more", wordings.len() - WORDINGS_SHOWN)).end_line();
    }
}

fn add_choices(text: &mut Text, schema: &Value) {
    if let Some(values) = schema["enum"].as_array() {
        let values: Vec<_> = values.iter().filter_map(Value::as_str).collect();
        text.plain(format!("    one of: {}", values.join(", "))).end_line();
    }
}

pub(super) fn add_powers(text: &mut Text, manifest: &Manifest) {
    let is_planner = manifest.kind == PluginKind::Planner;
    if is_planner {
        text.plain("A planner sees your questions and all that the tools report, code included.");
        text.end_line();
    }
    if !manifest.capabilities.is_empty() {
        text.styled(BOLD, "It asks to:").end_line();
        terminal::add_capabilities(text, manifest.capabilities.iter().map(String::as_str));
    } else if !is_planner {
        text.plain("It imports no capability, so it sees only its arguments.").end_line();
    }
}

fn limits_by_setting(plugin: &Plugin) -> Vec<(&'static str, usize)> {
    let Limits {
        time,
        memory_mib,
        table_entries,
        handles,
        host_calls,
        message_mib,
        steps,
        tool_calls,
    } = plugin.limits;
    let mut limits = vec![
        ("seconds", time.as_secs() as usize),
        ("memory_mib", memory_mib),
        ("table_entries", table_entries),
        ("handles", handles),
        ("message_mib", message_mib),
    ];
    match plugin.manifest.kind {
        PluginKind::Tool if plugin.manifest.capabilities.contains(TOOLS) => {
            limits.extend([("host_calls", host_calls), ("tool_calls", tool_calls)]);
        }
        PluginKind::Tool => limits.push(("host_calls", host_calls)),
        PluginKind::Planner => limits.extend([("steps", steps), ("tool_calls", tool_calls)]),
    }
    limits
}
