//! What a person or a script sees: the answer, the timeline, errors and exit codes.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::environment::{Environment, Run};

#[test]
fn an_answer_and_its_timeline() {
    let run =
        Environment::fixture("shop").run(&["where is replay implemented", "--planner", "classic"]);
    assert_eq!(run.status, 0);
    insta::assert_snapshot!(run.stderr + &run.stdout);
}

#[test]
fn the_session_has_every_field() {
    let shop = Environment::fixture("shop");
    let mut session = shop.run(&["--json", "--planner", "classic", "where is MAX_ATTEMPTS"]).json();
    assert_eq!(session["root"], json!(shop.root));
    for varying in ["id", "started_at", "root", "duration_ms", "plugin_digests"] {
        session[varying] = json!("…");
    }
    insta::assert_snapshot!(format!("{session:#}"));

    let steps = &shop
        .run(&["--json", "-v", "--planner", "classic", "where is MAX_ATTEMPTS"])
        .json()["steps"];
    let actions: Vec<_> = steps
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["step"]["action"].as_str().unwrap())
        .collect();
    assert_eq!(actions, ["call", "call", "call", "conclude"]);
    assert_eq!(steps[2]["input"]["reports"][0]["summary"], "3 matches in 1 file");
}

#[test]
fn no_evidence_is_status_1_with_no_answer_prepared() {
    let run = Environment::fixture("shop").run(&[
        "ask",
        "where",
        "is",
        "bluetooth",
        "--planner",
        "classic",
    ]);
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains("`bluetooth`") && !run.stderr.contains("Preparing answer"),
        "{run:?}"
    );
}

#[test]
fn each_mistake_gets_one_error_and_a_hint() {
    let shop = Environment::fixture("shop");
    let mistakes: [(&[&str], &str); 18] = [
        (&["ask", " "], "the question is empty"),
        (&["replai"], "`replai` is not a command"),
        (&["plugins", "list"], "`plugins` is not a command"),
        (&["tool", "grep", r#"{"pattern": "a", "include": "*.md"}"#], "no argument `include`"),
        (&["tool", "grep", r#"{"pattern": "a", "glob": ["*.md"]}"#], "`glob` must be a string"),
        (&["tool", "search", r#"{"query": "replay", "limit": 0}"#], "`limit` must be at least 1"),
        (&["tool", "git", r#"{"operation": "status", "author": "Ada"}"#], "does not take `author`"),
        (&["tool", "read", r#"{"path": "."}"#], "is a folder, not a file"),
        (&["tool", "uses", r#"{"name": "total", "defined_in": "nope"}"#], "nope does not exist"),
        (&["--threads", "1000", "where is it"], "over the limit of 64"),
        (&["review", "nope"], "nope does not exist"),
        (&["inspect", "nope"], "there is no session `nope`"),
        (&["-C", "missing", "where is it"], "cannot open the folder missing"),
        (&["--planner", "clever", "where is it"], "there is no planner named `clever`"),
        (&["tool", "gerp"], "there is no tool named `gerp`"),
        (&["tool", "grep", "{pattern}"], "the arguments are not a JSON object"),
        (&["tool", "grep", "{}"], "missing field `pattern`"),
        (&["tool", "grep", r#"{"pattern": "a("}"#], "bad regular expression: unclosed group"),
    ];
    for (arguments, cause) in mistakes {
        let run = shop.run(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{run:?}");
        assert!(
            run.stderr.matches(cause).count() == 1 && run.stderr.contains("\nhint: "),
            "{run:?}"
        );
        let error = &shop.run(&[arguments, &["--json"]].concat()).json()["error"];
        assert!(
            error["message"].as_str().unwrap().contains(cause) && error["hint"].is_string(),
            "{error}"
        );
    }
}

#[test]
fn a_question_comes_from_standard_input_up_to_a_limit() {
    let shop = Environment::fixture("shop");
    let ask = |input: &[u8]| {
        Run::of(&mut shop.sleuth(&["ask", "-", "--json", "--planner", "classic"]), input).json()
    };
    assert_eq!(ask(b"\xEF\xBB\xBFwhere is replay\r\n")["goal"], "where is replay");
    assert_eq!(
        ask(&b"word ".repeat(1 << 20))["error"]["message"],
        "the question is over 1 MiB long"
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let environment =
        Environment::with(&[("long.txt", &"a long line that matches the pattern\n".repeat(9000))]);
    let mut command =
        environment.sleuth(&["tool", "grep", r#"{"pattern": "line", "limit": 9000}"#]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(
        done.status.success() && !String::from_utf8_lossy(&done.stderr).contains("error"),
        "{done:?}"
    );
}

#[test]
fn cancelling_ends_the_investigation_as_cancelled() {
    struct CancelAtFirstTool(sleuth::Cancel);
    impl sleuth::Observer for CancelAtFirstTool {
        fn event(&self, event: sleuth::Event<'_>) {
            if matches!(event, sleuth::Event::ToolStarted { .. }) {
                self.0.cancel();
            }
        }
    }
    let shop = Environment::fixture("shop");
    let options = sleuth::Options::new(&shop.root)
        .cache_folder(crate::environment::shared_cache().join("sleuth/compiled"));
    let cancel = sleuth::Cancel::default();
    let request =
        sleuth::Request::question("where is replay").planner("classic").cancel(cancel.clone());
    let request = request.observer(std::sync::Arc::new(CancelAtFirstTool(cancel)));
    let session = sleuth::Host::open(options).unwrap().investigate(request).unwrap();
    assert_eq!(
        (session.outcome, session.investigation_complete, session.steps.len()),
        (sleuth::Outcome::Cancelled, false, 1)
    );
}
