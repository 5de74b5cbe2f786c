//! Embeds sleuth: adds a plugin, asks a question, and reads the session.
//!
//! ```sh
//! cargo run --example embed -- FOLDER "who owns src" codeowners.wasm
//! ```

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

use sleuth::{Event, Host, Observer, Options, Outcome, Request};

struct Progress;

impl Observer for Progress {
    fn event(&self, event: Event<'_>) {
        if let Event::ToolStarted { tool, arguments, .. } = event {
            // Text from plugins and files is untrusted, so it is escaped for the terminal.
            eprintln!("running {} {}", tool.escape_debug(), arguments.escape_debug());
        }
    }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, question, plugins @ ..] = arguments.as_slice() else {
        return Err("usage: embed FOLDER QUESTION [PLUGIN.wasm]...".into());
    };
    let mut host = Host::open(Options::new(folder))?;
    for plugin in plugins {
        host.add_plugin(&std::fs::read(plugin)?, &["files", "search"])?;
    }

    let session = host.investigate(Request::question(question).observer(Arc::new(Progress)))?;
    println!("{} (confidence {:.2})", session.conclusion.escape_debug(), session.confidence);
    for result in &session.results {
        if let (Some(path), Some(line)) = (&result.path, result.start_line) {
            println!("  {}:{line}", path.escape_debug());
        }
    }
    Ok(if session.outcome == Outcome::Success { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
