//! Tests that the generated pages of `docs/` say what the code does.

use std::path::Path;

use clap::{Command, CommandFactory};
use schemars::generate::SchemaSettings;

use super::CommandLine;
use crate::InvestigationSession;
use crate::sandbox::Catalog;
use crate::session::PluginKind;

fn assert_current(page: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(page);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&file, expected).unwrap();
    }
    let written = std::fs::read_to_string(file).unwrap_or_default().replace("\r\n", "\n");
    assert!(
        written == expected,
        "{page} is out of date: run `UPDATE_DOCS=1 cargo test --lib reference`"
    );
}

fn add_help(page: &mut String, name: &str, command: &Command) {
    let mut shown = command.clone().bin_name(name).term_width(100).disable_help_subcommand(true);
    if name != "sleuth" {
        shown = shown.disable_help_flag(true);
    }
    let help = shown.render_long_help().to_string();
    let lines: Vec<_> = help.trim_end().lines().map(str::trim_end).collect();
    *page += &format!("\n## {name}\n\n```\n{}\n```\n", lines.join("\n"));
    for below in command.get_subcommands().filter(|below| !below.is_hide_set()) {
        add_help(page, &format!("{name} {}", below.get_name()), below);
    }
}

#[test]
fn the_command_line_reference() {
    let mut page = String::from(
        "# Command line\n\nThis page is generated from `--help`. Global options work before or after any command.\n",
    );
    add_help(&mut page, "sleuth", &CommandLine::command());
    assert_current("docs/cli.md", &page);
}

#[test]
fn the_session_schema() {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let schema = generator.into_root_schema_for::<InvestigationSession>();
    assert_current("docs/session.schema.json", &format!("{:#}\n", schema.to_value()));
}

#[test]
fn the_list_of_questions() {
    const OTHER_WORDINGS: usize = 2;
    let mut page = String::from(
        "# Questions\n\nThis page is generated from the built-ins' descriptors. Each row is one thing that a tool does. \
         Any wording\nlike these will do, and [the guide](guide.md#how-a-question-is-read) says how it is read.\n",
    );
    let catalog = Catalog::built_in();
    for plugin in catalog.all() {
        let descriptor = &plugin.manifest.descriptor;
        let needs = descriptor.examples().unwrap();
        if plugin.manifest.kind == PluginKind::Tool {
            assert_eq!(descriptor.faults_in_examples(), [""; 0], "{}", descriptor.name);
        }
        if needs.is_empty() {
            continue;
        }
        page += &match plugin.manifest.kind {
            PluginKind::Tool => format!("\n## {}\n\n{}\n", descriptor.name, descriptor.purpose),
            _ => "\n## Anything else\n\nThe first row is searched for. sleuth declines the next two, and the last needs a [model](models.md).\n".to_owned(),
        };
        page += "\n| Ask | Or |\n|---|---|\n";
        for need in needs {
            let others = need.ask.iter().rev().step_by(need.ask.len().div_ceil(OTHER_WORDINGS));
            let others: Vec<_> = others.map(|question| format!("`{question}`")).collect();
            page += &format!("| `{}` | {} |\n", need.ask[0], others.join(", "));
        }
    }
    assert_current("docs/questions.md", &page);
}
