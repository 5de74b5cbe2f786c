//! Third-party plugins: installing them, and containing those that misbehave.

mod access;
mod authoring;
mod calling;
mod checking;
mod config;
mod delegating;
mod downloading;
pub mod fixture;
mod frozen;
mod installing;
mod languages;
mod limits;
mod planners;
mod registry;
mod results;
mod review_filters;
mod review_rules;
mod settings;
mod stored_descriptors;
#[cfg(unix)]
mod terminal;
mod versions;
mod wasi;
mod web_server;

use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::Value;

use self::fixture::Fixture;
use crate::environment::{Environment, Run, places};

/// The built-ins can answer it, and a fixture's phrase claims it first.
const QUESTION: &str = "where is total_price defined";
/// Well above the 256 MiB that a guest itself may hold, and far below what the floods add up to.
const MOST_HOST_MEMORY_MIB: u64 = 700;

fn repository() -> Environment {
    Environment::with(&[("basket.py", "def total_price(items):\n    return sum(items)\n")])
}

impl Environment {
    /// Builds the fixture outside the root, and returns its path.
    fn build(&self, fixture: &Fixture) -> String {
        let file = self.home().join("plugin.wasm");
        fs::write(&file, fixture.component()).unwrap();
        file.to_str().unwrap().to_owned()
    }

    /// Installs the fixture with all that it asks for.
    #[track_caller]
    pub fn install(&self, fixture: &Fixture) {
        let run = self.run(&[
            "plugin",
            "install",
            &self.build(fixture),
            "--allow",
            "files,tools,forge,model",
        ]);
        assert_eq!(run.status, 0, "{run:?}");
    }

    pub fn configure(&self, text: &str) {
        let folder = self.home().join(".config/sleuth");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("config.toml"), text).unwrap();
    }

    /// The session for [`QUESTION`] with the fixture loaded. On Linux, the host's memory is watched.
    fn ask_with(&self, fixture: &Fixture, options: &[&str]) -> Value {
        let mut command = self.sleuth(&["--json", "--plugin", &self.build(fixture), QUESTION]);
        let mut child = command.args(options).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, mut printed, mut peak) = (child.stdout.take().unwrap(), String::new(), 0);
        std::thread::scope(|scope| {
            scope.spawn(|| stdout.read_to_string(&mut printed));
            while child.try_wait().unwrap().is_none() {
                peak = peak.max(peak_memory_mib(child.id()).unwrap_or(0));
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
        });
        println!("the host's memory peaked at {peak} MiB");
        assert!(peak < MOST_HOST_MEMORY_MIB && (peak > 0 || !cfg!(target_os = "linux")));
        serde_json::from_str(&printed).unwrap()
    }
}

fn peak_memory_mib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kib.trim_end_matches("kB").trim().parse::<u64>().ok()? / 1024)
}

fn tools_used(session: &Value) -> Vec<&str> {
    let uses = session["tools_used"].as_array().unwrap_or_else(|| panic!("{session}"));
    uses.iter().map(|used| used["tool"].as_str().unwrap()).collect()
}

/// A session's warnings as one text.
fn warnings(session: &Value) -> String {
    let warnings = session["warnings"].as_array().unwrap_or_else(|| panic!("{session}"));
    warnings.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
}

/// The tool `unruly` failed for this cause, and the question was answered without it.
#[track_caller]
fn assert_contained(session: &Value, cause: &str) {
    let warnings = session["warnings"].as_array().unwrap_or_else(|| panic!("{session}"));
    let is_named = |warning: &str| warning.contains("unruly") && warning.contains(cause);
    assert!(warnings.iter().filter_map(Value::as_str).any(is_named), "{cause}: {warnings:?}");
    assert_eq!(session["outcome"], "success");
    assert_eq!(places(session)[0], "basket.py:1");
}

#[track_caller]
fn assert_fails(run: &Run, cause: &str) {
    assert!(run.status == 2 && run.stderr.contains(cause), "{cause}: {run:?}");
}
