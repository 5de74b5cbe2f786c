//! The language model, against a scripted server: explanations and general questions.

mod delegation;
mod failures;
mod planner;
mod providers;
mod server;

use std::process::Command;

use serde_json::{Value, json};

use self::server::{Reply, Server};
use crate::environment::{Environment, Run};
use crate::plugins::fixture::Fixture;

const QUESTION: &str = "where is total_price defined";
const KEY: &str = "made-up-key-0123456789";

fn repository() -> Environment {
    Environment::with(&[
        ("basket.py", "def total_price(items):\n    return sum(items)\n"),
        ("rates.py", "VAT = 20\n"),
    ])
}

fn command(environment: &Environment, url: &str, arguments: &[&str]) -> Command {
    let mut command = environment.sleuth(&["--model", "scripted", "--model-url", url]);
    command.args(arguments).env("SLEUTH_API_KEY", KEY);
    command
}

fn run(environment: &Environment, server: &Server, arguments: &[&str]) -> Run {
    Run::of(&mut command(environment, &server.url, arguments), b"")
}

/// The stored session, with its steps. It never holds the key.
fn stored(environment: &Environment) -> Value {
    let run = environment.run(&["--json", "inspect"]);
    assert!(!run.stdout.contains(KEY));
    run.json()
}

#[test]
fn an_explanation_follows_the_answer_with_its_citations_checked() {
    let environment = repository();
    let server = Server::start(vec![Reply::text(
        "It sums (basket.py:2), unlike ghost.py:70.\n\u{1b}[2J Done",
    )]);
    let run = run(&environment, &server, &[QUESTION]);
    let session = stored(&environment);
    let text = "It sums (basket.py:2), unlike ghost.py:70 (unverified).\n\u{1b}[2J Done";
    assert_eq!(session["explanation"], json!({ "text": text, "complete": true }));
    assert_eq!(run.stdout, session["answer"].as_str().unwrap().replace('\u{1b}', "\\u{1b}") + "\n");
    let used = json!({ "name": "scripted", "requests": 1, "input_tokens": 70, "output_tokens": 9 });
    assert_eq!(session["model"], used);
    let request = &server.requests()[0];
    assert!(request.head.starts_with("POST /v1/chat/completions") && request.head.contains(KEY));
    assert!(
        request.body["messages"][1]["content"].as_str().unwrap().contains("2 │     return sum")
    );
}

#[test]
fn the_config_file_chooses_the_api_the_key_and_the_budget() {
    let body = "    total += the_price_of_one_item\n".repeat(50);
    let environment = Environment::with(&[("basket.py", &format!("def total_price():\n{body}"))]);
    let delta = json!({ "type": "text_delta", "text": "It sums." });
    let server =
        Server::start(vec![Reply::anthropic(json!({ "type": "text", "text": "" }), delta)]);
    environment.configure(&format!(
        "[model]\nname = 'm'\nurl = '{}'\napi = 'anthropic'\nkey_env = 'MINE'\nevidence_tokens = 100",
        server.url
    ));
    let session = Run::of(environment.sleuth(&["--json", QUESTION]).env("MINE", KEY), b"").json();
    assert_eq!(session["explanation"]["text"], "It sums.");
    assert_eq!(session["model"]["input_tokens"], 70);
    let request = &server.requests()[0];
    assert!(request.head.starts_with("POST /v1/messages"));
    assert!(request.head.contains(&format!("x-api-key: {KEY}")));
    let sent = request.body["messages"][0]["content"].as_str().unwrap();
    assert!(sent.len() < 310 && sent.ends_with(QUESTION), "{sent}");
}

#[test]
fn the_model_is_not_asked_unless_it_is_wanted() {
    let (environment, server) = (repository(), Server::start(vec![Reply::text("Unwanted.")]));
    let step = json!({ "action": "conclude", "sufficient_evidence": true, "explain": true });
    let ask = json!({ "action": "ask_model", "reason": "", "prompt": { "messages": [{ "text": "hi" }] } });
    let ungranted = [step, ask].map(|step| {
        let file = environment.home().join(format!("{}.wasm", step["action"].as_str().unwrap()));
        std::fs::write(&file, Fixture::planner().reply(step).component()).unwrap();
        file.to_str().unwrap().to_owned()
    });
    for (arguments, status) in [
        (&["--no-model", QUESTION][..], 0),
        (&["where is zebra_quux defined"], 1),
        (&["review"], 0),
        (&["tool", "read", r#"{"path": "basket.py"}"#], 0),
        (&["--plugin", &ungranted[0], "--planner", "unruly", QUESTION], 0),
        (&["--plugin", &ungranted[1], "--planner", "unruly", QUESTION], 1),
    ] {
        assert_eq!(run(&environment, &server, arguments).status, status, "{arguments:?}");
        assert!(server.requests().is_empty(), "{arguments:?}");
    }
}

#[test]
fn a_general_question_goes_to_the_model_with_no_tool_run() {
    let (environment, server) = (repository(), Server::start(vec![Reply::text("It is 4.")]));
    let session = run(&environment, &server, &["--json", "what is 2+2"]).json();
    assert_eq!(
        session["answer"],
        "Read as: a general question\nThe model's answer, not based on the repository:\n\nIt is 4."
    );
    assert_eq!((&session["outcome"], &session["tools_used"]), (&json!("success"), &json!([])));
}

#[test]
fn general_questions_are_told_from_those_about_code() {
    let environment = repository();
    for (question, is_general) in [
        ("what is 2+2", true),
        ("What's 15% of 80?", true),
        ("what is the square root of 81", true),
        ("what's the capital of France", true),
        ("write me a haiku about autumn", true),
        ("write me a summary of this repo", false),
        ("what is the capital of a loan in the code", false),
        ("who are your callers", false),
        ("what is 127.0.0.1", false),
        ("what is 2024-01-02", false),
    ] {
        let session = environment.ask(question);
        let needs_model = session["answer"].as_str().unwrap().contains("needs a language model");
        assert_eq!(needs_model, is_general, "{question}");
    }
}

#[test]
fn half_a_setting_is_an_error_that_names_the_other_half() {
    let environment = repository();
    for (options, cause) in [
        (&["--model", "m"][..], "--model-url"),
        (&["--model-api", "openai"], "--model NAME"),
        (&["--model", "m", "--model-url", "nonsense"], "not an http"),
    ] {
        let run = Run::of(environment.sleuth(options).arg(QUESTION), b"");
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
}
