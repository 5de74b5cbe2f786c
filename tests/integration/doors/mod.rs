//! An awkward repository gives the same answers through every door: as a question, as a tool's
//! call, at the prompt, and over MCP both ways.

mod files;
mod layouts;
mod secrets;

use std::io::Write;
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::de::IoRead;
use serde_json::{StreamDeserializer, Value, json};

use crate::environment::{Environment, Run, places};
use crate::mcp::client::Client;

/// A question, and the tool's call that stands for it.
struct Ask(String, &'static str, Value);

fn defined(name: &str) -> Ask {
    Ask(format!("where is {name} defined"), "symbols", json!({ "name": name }))
}

fn ranked(question: &str) -> Ask {
    Ask(question.to_owned(), "search", json!({ "query": question }))
}

fn grep(text: &str) -> Ask {
    Ask(format!("grep {text}"), "grep", json!({ "pattern": text, "literal": true }))
}

fn git(question: &str, arguments: Value) -> Ask {
    Ask(question.to_owned(), "git", arguments)
}

/// The prompt and the server stay up from one question to the next.
struct Doors<'a> {
    repository: &'a Environment,
    folder: &'a Path,
    prompt: Child,
    printed: StreamDeserializer<'static, IoRead<ChildStdout>, Value>,
    client: Client,
}

impl<'a> Doors<'a> {
    fn of(repository: &'a Environment) -> Self {
        Self::from(repository, &repository.root)
    }

    fn from(repository: &'a Environment, folder: &'a Path) -> Self {
        let mut prompt = repository.sleuth(&["--json", "-v"]);
        let prompt = prompt.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut prompt = prompt.spawn().unwrap();
        let printed = serde_json::Deserializer::from_reader(prompt.stdout.take().unwrap());
        let client = Client::start(repository.sleuth(&["mcp"]).current_dir(folder));
        Self { repository, folder, prompt, printed: printed.into_iter(), client }
    }

    /// For each door: its name, the places cited, and all that came back.
    fn ask(&mut self, Ask(question, tool, arguments): &Ask) -> Vec<(&str, Vec<String>, String)> {
        let run = |arguments: &[&str]| {
            let mut command = self.repository.sleuth(&["--json", "-v"]);
            Run::of(command.args(arguments).current_dir(self.folder), b"").json()
        };
        write!(self.prompt.stdin.as_ref().unwrap(), "\u{feff}{question}\r\n").unwrap();
        let sessions = [
            ("question", run(&["ask", question])),
            ("tool", run(&["tool", tool, &arguments.to_string()])),
            ("prompt", self.printed.next().unwrap().unwrap()),
            ("MCP question", self.client.call("investigate", json!({ "question": question }))),
            ("MCP tool", self.client.call(tool, arguments.clone())),
        ];
        let seen = |(door, mut reply): (&'static str, Value)| {
            let cited = reply["structuredContent"]["citations"].as_array().cloned();
            let cited = json!({ "results": reply["results"].as_array().cloned().or(cited).unwrap_or_default() });
            // The record opens with every tool's descriptor, which has words for all occasions.
            reply["steps"].as_array_mut().map(|steps| steps.remove(0));
            (door, places(&cited), reply.to_string())
        };
        sessions.map(seen).into()
    }

    /// `None` is "not found".
    #[track_caller]
    fn assert_cites(&mut self, ask: Ask, expected: Option<&str>) {
        for (door, places, reply) in self.ask(&ask) {
            assert_eq!(places.first().map(String::as_str), expected, "{}, {door}: {reply}", ask.0);
        }
    }

    #[track_caller]
    fn assert_says(&mut self, ask: Ask, has: &[&str], lacks: &[&str]) {
        for (door, _, reply) in self.ask(&ask) {
            let holds = |text: &&str| reply.contains(text);
            assert!(
                has.iter().all(holds) && !lacks.iter().any(holds),
                "{}, {door}: {reply}",
                ask.0
            );
        }
    }
}

impl Drop for Doors<'_> {
    fn drop(&mut self) {
        self.prompt.stdin = None;
        let _ = self.prompt.wait();
    }
}

#[test]
fn a_reader_that_leaves_ends_the_prompt_and_the_server_quietly() {
    let repository = Environment::with(&[("a.txt", "needle\n")]);
    let hello = r#"{"jsonrpc": "2.0", "id": 1, "method": "ping"}"#;
    for (arguments, input) in [(&[][..], "grep needle"), (&["mcp"], hello)] {
        let mut command = repository.sleuth(arguments);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        child.stdout = None;
        writeln!(child.stdin.take().unwrap(), "{input}\n{input}").unwrap();
        let done = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.success() && !said.contains("error"), "{done:?}");
    }
}
