//! What installed plugins add to a question that uses none of them.

use std::fs;
use std::path::Path;

use anyhow::ensure;
use regex::bytes::Regex;

use super::timing::Bench;
use crate::{checkout, output};

const INSTALLED: usize = 50;
const QUESTIONS: &[(&str, &str)] = &[
    ("prose", "how are sessions signed and stored in a cookie"),
    ("where a name is defined", "where is Blueprint defined"),
];

/// The peer is the same sleuth with nothing installed.
pub fn run(bench: &Bench, flask: &Path) -> anyhow::Result<()> {
    let with_plugins = |arguments: &[&str]| {
        let mut command = bench.sleuth(flask, arguments);
        command.env("XDG_DATA_HOME", bench.scratch.path().join("with-plugins"));
        command
    };
    let original = fs::read(checkout().join("tests/frozen/plugins/1.0.0/codeowners/plugin.wasm"))?;
    let (name, file) = (Regex::new("codeowners")?, bench.scratch.path().join("copy.wasm"));
    for number in 0..INSTALLED {
        // A name of the same length leaves the component valid.
        fs::write(&file, name.replace_all(&original, format!("owners-{number:03}").as_bytes()))?;
        let mut install = with_plugins(&["plugin", "install", "--allow", "files"]);
        ensure!(install.arg(&file).output()?.status.success(), "{install:?} failed");
    }
    let listed = output(&mut with_plugins(&["plugin", "list"]))?.matches("(installed)").count();
    ensure!(listed == INSTALLED, "{listed} plugins were installed, not {INSTALLED}");
    for (case, question) in QUESTIONS {
        bench.compare(
            &format!("flask: {case}, with {INSTALLED} plugins and with none"),
            with_plugins(&["ask", question]),
            bench.sleuth(flask, &["ask", question]),
        )?;
    }
    Ok(())
}
