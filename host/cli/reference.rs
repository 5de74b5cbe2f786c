//! Tests that the generated pages of `docs/` say what the code does.

use std::path::Path;

use clap::{Command, CommandFactory};
use schemars::generate::SchemaSettings;

use super::CommandLine;
use crate::InvestigationSession;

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
