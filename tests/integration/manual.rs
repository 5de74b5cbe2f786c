//! Every `sleuth` command in the README and the manual is run, as a shell would run it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::environment::{Environment, Run, checkout};
use crate::plugins::fixture::Fixture;

/// These need a server, a download or a compiler. Here they are only parsed, and what stands beside
/// each runs it in full.
const RUN_ELSEWHERE: [(&str, &str); 8] = [
    ("--meaning", "tests/integration/meaning/mod.rs"),
    ("--model-url", ".ci/model_server.py"),
    ("plugin test", ".ci/plugins"),
    ("plugin install target/", ".ci/plugins"),
    ("examples/zig", ".ci/plugins"),
    ("plugin remove zig", ".ci/plugins"),
    ("plugin publish", "tests/integration/plugins/registry.rs"),
    ("sleuth mcp", ".ci/mcp_client.py"),
];

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(checkout().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    // The page on the command line is generated, and holds usage lines.
    docs.filter(|path| path.extension().unwrap() == "md" && !path.ends_with("cli.md"))
        .chain([checkout().join("README.md")])
        .collect()
}

/// The lines of the page's code blocks that run `sleuth`, or make a folder for it.
fn commands(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let lines = |block: &str| {
        let is_script = block.starts_with("sh\n");
        let command = |line: &str| {
            let line = line.trim_start();
            let marked = line.strip_prefix("$ ").or(line.strip_prefix("- run: "));
            let command = if is_script { line } else { marked? };
            (command.starts_with("sleuth ") || command.starts_with("mkdir "))
                .then(|| command.split(" # ").next().unwrap().trim_end().to_owned())
        };
        block.lines().filter_map(command).collect::<Vec<_>>()
    };
    text.split("```").skip(1).step_by(2).flat_map(lines).collect()
}

/// A repository with the files, branches, tag and session that the manual's commands name.
fn repository() -> (Environment, String) {
    let environment = Environment::fixture("shop");
    environment.write("src/net/retry.py", "def back_off(attempt):\n    return 2 ** attempt\n");
    environment.write("bug-report.txt", "The discount is applied twice\n");
    environment.write("questions.jsonl", r#"{"question": "where is back_off defined"}"#);
    environment.write("owners.wasm", Fixture::tool().component());
    fs::create_dir_all(environment.home().join("src/flask")).unwrap();
    environment.git(&["init"]);
    environment.git(&["add", "."]);
    for _ in 0..4 {
        environment.git(&[
            "commit",
            "--allow-empty",
            "-m",
            "Work",
            "--author",
            "Ada <a@example.com>",
        ]);
    }
    environment.git(&["tag", "v2.0", "HEAD~1"]);
    environment.git(&["update-ref", "refs/remotes/origin/main", "HEAD"]);
    let session = environment.ask("where is back_off defined");
    let id = session["id"].as_str().unwrap().to_owned();
    (environment, id)
}

#[test]
fn every_command_in_a_code_block_works() {
    let mut ran = 0;
    for (page, commands) in pages().iter().map(|page| (page, commands(page))) {
        if commands.is_empty() {
            continue;
        }
        let (environment, session) = repository();
        for command in commands {
            let elsewhere = RUN_ELSEWHERE.iter().find(|(part, _)| command.contains(part));
            assert!(elsewhere.is_none_or(|(_, test)| checkout().join(test).exists()));
            let help = if elsewhere.is_some() { " --help" } else { "" };
            let line = command.replace(" ID", &format!(" {session}")) + help;
            let script = format!(r#"sleuth() {{ "$0" "$@"; }}; {line}"#);
            let mut shell = environment.command("sh");
            shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_sleuth")])
                .env("GITHUB_BASE_REF", "main");
            let run = Run::of(&mut shell, b"");
            // 1 is an honest "not found", and anything above it is an error.
            assert!(matches!(run.status, 0 | 1), "{}: {command}\n{run:?}", page.display());
            ran += 1;
        }
    }
    assert!(ran > 40, "only {ran} commands were found");
}

#[test]
fn every_command_within_a_sentence_has_its_flags() {
    let environment = Environment::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let spans = text.split("```").step_by(2).flat_map(|it| it.split('`').skip(1).step_by(2));
        for arguments in spans.filter_map(|span| span.strip_prefix("sleuth ")) {
            let script = format!(r#""$0" {} --help"#, arguments.replace('\n', " "));
            let mut shell = environment.command("sh");
            let run = Run::of(shell.args(["-c", &script, env!("CARGO_BIN_EXE_sleuth")]), b"");
            assert_eq!(run.status, 0, "{}: sleuth {arguments}\n{run:?}", page.display());
        }
    }
}
