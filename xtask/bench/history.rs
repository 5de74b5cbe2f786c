//! History, beside git.

#[path = "../../host/capability/git/tests/generator.rs"]
mod generator;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use self::generator::BUSY_FILE;
use super::timing::Bench;
use crate::output;

const COMMITS: usize = 50_000;
const FILES: usize = 500;

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let (long, short) = (generate(bench, COMMITS)?, generate(bench, 10)?);
    let tool = |arguments: &Value| bench.sleuth(&long, &["tool", "git", &arguments.to_string()]);
    let quiet_file =
        output(&mut git(&long, &["ls-files"]))?.lines().last().context("no files")?.to_owned();
    for (kind, path) in [("busy", BUSY_FILE), ("quiet", &quiet_file)] {
        // The tool follows renames, which git does only when told to.
        let log = tool(&json!({ "operation": "log", "path": path, "limit": COMMITS }));
        bench.compare(
            &format!("history: whole log of a {kind} file"),
            log,
            git(&long, &["log", "--", path]),
        )?;
        let blame = tool(&json!({ "operation": "blame", "path": path }));
        bench.compare(
            &format!("history: blame of a {kind} file"),
            blame,
            git(&long, &["blame", path]),
        )?;
    }

    // The search runs from the oldest commit, so the newest word is its worst case.
    let text = fs::read_to_string(long.join(BUSY_FILE))?;
    let words = text.split_whitespace().filter(|word| word.starts_with("value_"));
    let word = words.max_by_key(|word| (word.len(), *word)).context("no words")?;
    let ours = || bench.sleuth(&long, &["--json", &format!("when was {word} added")]);
    let theirs = || git(&long, &["log", "--reverse", "--format=%H", "-S", word]);
    let session: Value = serde_json::from_str(&output(&mut ours())?)?;
    let expected = output(&mut theirs())?;
    ensure!(
        session["results"][0]["data"]["id"].as_str() == expected.lines().next(),
        "sleuth and git differ on {word}"
    );
    bench.compare(
        "history: the commit that introduced a word, and its release",
        ours(),
        theirs(),
    )?;

    let last = |root| bench.sleuth(root, &["what was the last commit"]);
    bench.compare(
        "history: the last commit, beside sleuth on ten commits",
        last(&long),
        last(&short),
    )
}

fn generate(bench: &Bench, commits: usize) -> anyhow::Result<PathBuf> {
    let root = bench.scratch.path().join(format!("history-{commits}"));
    let stream = root.with_extension("stream");
    fs::create_dir(&root)?;
    fs::write(&stream, generator::history(1, commits, FILES))?;
    output(&mut git(&root, &["init", "--quiet", "--initial-branch=main"]))?;
    output(git(&root, &["fast-import", "--quiet"]).stdin(File::open(&stream)?))?;
    fs::remove_file(stream)?;
    // Packed as a fresh clone is.
    output(&mut git(&root, &["repack", "-adfq"]))?;
    output(&mut git(&root, &["pack-refs", "--all"]))?;
    output(&mut git(&root, &["reset", "--quiet", "--hard"]))?;
    Ok(root)
}

fn git(root: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.args(arguments).current_dir(root);
    command
}
