//! Building the index and answering from it, beside one pass of ripgrep.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Context;
use serde_json::{Value, json};

use super::timing::{Bench, milliseconds};
use crate::output;

const QUESTIONS: [(&str, &str); 4] = [
    ("a name", "where is tcp_retransmit_skb defined"),
    ("an absent name", "where is frobnicate_widget defined"),
    ("prose, on TCP", "how is the congestion window reduced after packet loss"),
    ("prose, on memory", "how are dirty pages written back to disk"),
];
const FILES_EDITED: usize = 10;

pub fn run(bench: &Bench, linux: &Path, ripgrep: &Path) -> anyhow::Result<()> {
    let peer = |root: &Path| {
        let mut command = Command::new(ripgrep);
        command.args(["-c", "-i", "congestion", "."]).current_dir(root);
        command
    };
    for (name, root) in [("a tenth of Linux", &*tenth_of(bench, linux, ripgrep)?), ("Linux", linux)]
    {
        bench.compare_once(
            &format!("{name}: building the index"),
            bench.sleuth(root, &["index"]),
            peer(root),
        )?;
        let status: Value = serde_json::from_str(&output(
            &mut bench.sleuth(root, &["--json", "index", "--status"]),
        )?)?;
        let (index, source) =
            (status["bytes"].as_f64().context("no size")?, bytes_of(root, ripgrep)? as f64);
        println!(
            "| {name}: its size, beside the files' | {:.0} MB | {:.0} MB | {:.2}× | |",
            index / 1e6,
            source / 1e6,
            index / source
        );
        let questions = if root == linux { &QUESTIONS[..] } else { &QUESTIONS[2..3] };
        for (case, question) in
            questions.iter().chain(&[("callers of kmalloc", "who calls kmalloc")])
        {
            bench.compare(
                &format!("{name}: {case}"),
                bench.sleuth(root, &["ask", question]),
                peer(root),
            )?;
        }
    }

    let mut server =
        bench.sleuth(linux, &["mcp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut replies = BufReader::new(server.stdout.take().context("no output")?).lines();
    let mut requests = server.stdin.take().context("no input")?;
    let mut request = |method: &str, params: Value| -> anyhow::Result<()> {
        writeln!(
            requests,
            "{}",
            json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
        )?;
        let reply: Value = serde_json::from_str(&replies.next().context("the server ended")??)?;
        anyhow::ensure!(
            reply["result"].is_object() && reply["result"]["isError"] != true,
            "{reply}"
        );
        Ok(())
    };
    let client = json!({ "name": "bench", "version": "1" });
    request(
        "initialize",
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client }),
    )?;
    for (case, question) in QUESTIONS {
        let call = json!({ "name": "investigate", "arguments": { "question": question } });
        bench.compare_work(
            &format!("Linux, through MCP: {case}"),
            || request("tools/call", call.clone()),
            peer(linux),
        )?;
    }
    server.kill()?;
    server.wait()?;

    let sources = linux.join("net/ipv4").read_dir()?.flatten().map(|entry| entry.path());
    let edited: Vec<_> = sources.filter(|path| path.is_file()).take(FILES_EDITED).collect();
    let edit_and_ask = || {
        edited.iter().try_for_each(|path| std::fs::write(path, std::fs::read(path)?))?;
        milliseconds(&mut bench.sleuth(linux, &["ask", QUESTIONS[2].1])).map(drop)
    };
    bench.compare_work("Linux: prose, after writing 10 files", edit_and_ask, peer(linux))
}

fn files_of(root: &Path, ripgrep: &Path) -> anyhow::Result<String> {
    output(Command::new(ripgrep).args(["--files", "--sort=path"]).current_dir(root))
}

fn bytes_of(root: &Path, ripgrep: &Path) -> anyhow::Result<u64> {
    files_of(root, ripgrep)?.lines().map(|path| Ok(root.join(path).metadata()?.len())).sum()
}

/// A copy of every tenth file.
fn tenth_of(bench: &Bench, linux: &Path, ripgrep: &Path) -> anyhow::Result<std::path::PathBuf> {
    let tenth = bench.scratch.path().join("tenth");
    for path in files_of(linux, ripgrep)?.lines().step_by(10) {
        std::fs::create_dir_all(tenth.join(path).parent().context("no folder")?)?;
        std::fs::copy(linux.join(path), tenth.join(path))?;
    }
    Ok(tenth)
}
