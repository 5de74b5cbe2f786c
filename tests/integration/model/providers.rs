//! What particular providers send, and what they insist on being sent.

use serde_json::{Value, json};

use super::{QUESTION, Reply, Server, repository, run, stored};
use crate::plugins::fixture::Fixture;

const PLAN: &[&str] = &["--json", "--planner", "model", "how is the total price of items summed"];
const ANTHROPIC: &[&str] = &["--model-api", "anthropic"];
const READ: &str = r#"{"path":"rates.py"}"#;

fn call(id: &str, arguments: &str) -> Value {
    json!({ "id": id, "type": "function", "function": { "name": "read", "arguments": arguments } })
}

fn anthropic_text(text: &str) -> Reply {
    let delta = json!({ "type": "text_delta", "text": text });
    Reply::anthropic(json!({ "type": "text", "text": "" }), delta)
}

/// The messages that follow the question in the second request.
fn second_round(first: Reply) -> Vec<Value> {
    let server = Server::start(vec![first, Reply::text("See rates.py:1.")]);
    let session = run(&repository(), &server, PLAN).json();
    assert_eq!(session["answer"], "See rates.py:1.");
    server.requests()[1].body["messages"].as_array().unwrap()[2..].to_vec()
}

#[test]
fn a_name_is_sent_whole_and_implies_no_effort() {
    let environment = repository();
    for name in ["qwen3-max", "mistral-medium", "o3-mini-high", "team::model-low"] {
        for (api, reply) in [("openai", Reply::text("Yes.")), ("anthropic", anthropic_text("Yes."))]
        {
            let server = Server::start(vec![reply]);
            let options = ["--model", name, "--model-url", &server.url, "--model-api", api];
            assert!(environment.run(&[&options[..], &[QUESTION]].concat()).stdout.contains("Yes."));
            let request = &server.requests()[0];
            assert_eq!(request.body["model"], name);
            for absent in ["reasoning_effort", "thinking", "output_config"] {
                assert!(request.body.get(absent).is_none(), "{name} {api}: {absent}");
            }
        }
    }
}

#[test]
fn a_part_that_the_server_refuses_is_changed_and_stays_so() {
    let environment = repository();
    environment.configure("[model]\nreasoning_effort = 'low'\nretries = 0");
    let server = Server::start(vec![
        Reply::status(400, "", "'max_tokens' is not for this model; use 'max_completion_tokens'"),
        Reply::status(422, "", "extra_forbidden: stream_options"),
        Reply::status(400, "", "unknown parameter: reasoning_effort"),
        Reply::call("", "read", READ),
        Reply::text("See rates.py:1."),
    ]);
    assert_eq!(run(&environment, &server, PLAN).json()["warnings"], json!([]));
    let parts = ["max_tokens", "max_completion_tokens", "stream_options", "reasoning_effort"];
    let sent = |number: usize| parts.map(|part| server.requests()[number].body.get(part).is_some());
    assert_eq!(sent(0), [true, false, true, true]);
    assert_eq!([sent(3), sent(4)], [[false, true, false, false]; 2]);

    let server = Server::start(vec![Reply::status(400, "", "bad max_completion_tokens")]);
    assert!(run(&environment, &server, &[QUESTION]).stderr.contains("the request was refused"));
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn calls_are_told_apart_however_they_are_numbered() {
    let other = r#"{"path":"basket.py"}"#;
    let numbered = |index: u64, mut call: Value| {
        call["index"] = index.into();
        call
    };
    let rest = |arguments: &str| json!({ "function": { "arguments": arguments } });
    for pieces in [
        vec![call("a", READ), call("b", other)],
        vec![call("", READ), call("", other)],
        vec![numbered(0, call("a", READ)), numbered(0, call("a", other))],
        vec![call("a", &READ[..5]), rest(&READ[5..]), call("b", ""), rest(other)],
        vec![call("a", &READ[..5]), call("a", &READ[5..]), call("b", other)],
        vec![
            numbered(1, call("a", "")),
            numbered(2, call("b", "")),
            numbered(1, rest(READ)),
            numbered(2, rest(other)),
        ],
    ] {
        let deltas = pieces.iter().map(|piece| json!({ "tool_calls": [piece] }));
        let messages = second_round(Reply::deltas(deltas));
        let calls = &messages[0]["tool_calls"];
        assert_ne!(calls[0]["id"], calls[1]["id"], "{pieces:?}");
        for (number, content) in ["VAT = 20", "sum(items)"].into_iter().enumerate() {
            assert_eq!(messages[number + 1]["tool_call_id"], calls[number]["id"]);
            assert!(messages[number + 1].to_string().contains(content), "{pieces:?}");
        }
    }
}

#[test]
fn reasoning_goes_back_in_the_form_in_which_it_came() {
    let piece = |text: &str| json!({ "type": "reasoning.text", "index": 0, "text": text });
    let signed = |text: &str| json!({ "type": "reasoning.text", "index": 0, "text": text, "signature": "s" });
    let sealed = json!({ "type": "reasoning.encrypted", "data": "x" });
    let thinking = |text: &str| json!([{ "type": "thinking", "thinking": [{ "type": "text", "text": text }] }]);
    for (field, pieces, expected) in [
        ("reasoning_content", vec![json!("Read "), json!("it.")], json!("Read it.")),
        ("reasoning_content", vec![json!("")], json!("")),
        ("reasoning", vec![json!("Read "), json!("it.")], json!("Read it.")),
        ("content", vec![thinking("Read "), thinking("it.")], thinking("Read it.")),
        (
            "reasoning_details",
            vec![json!([piece("Read ")]), json!([piece("it."), signed("")]), json!([sealed])],
            json!([signed("Read it."), sealed]),
        ),
    ] {
        let deltas = pieces.into_iter().map(|piece| json!({ field: piece }));
        let reply = Reply::deltas(deltas.chain([json!({ "tool_calls": [call("a", READ)] })]));
        assert_eq!(second_round(reply)[0][field], expected);
    }

    let mut signed = call("a", READ);
    signed["extra_content"] = json!({ "google": { "thought_signature": "s" } });
    let messages = second_round(Reply::deltas([json!({ "tool_calls": [signed] })]));
    assert_eq!(messages[0], json!({ "role": "assistant", "content": "", "tool_calls": [signed] }));
}

#[test]
fn thinking_blocks_go_back_whole_until_the_server_refuses_them() {
    let redacted = json!({ "type": "redacted_thinking", "data": "sealed" });
    let tool_use = |id: &str, input: Value| json!({ "type": "tool_use", "id": id, "name": "read", "input": input });
    let thought = vec![
        json!({ "type": "thinking_delta", "thinking": "Private " }),
        json!({ "type": "thinking_delta", "thinking": "thoughts." }),
        json!({ "type": "signature_delta", "signature": "s" }),
    ];
    let first = Reply::anthropic_blocks([
        (json!({ "type": "thinking", "thinking": "" }), thought),
        (redacted.clone(), vec![]),
        (
            tool_use("a", json!({})),
            vec![json!({ "type": "input_json_delta", "partial_json": READ })],
        ),
        (tool_use("b", json!({ "path": "basket.py" })), vec![]),
    ]);
    let refusal = Reply::status(400, "", "Invalid `signature` in `thinking` block");
    let server = Server::start(vec![first, refusal, anthropic_text("See rates.py:1.")]);
    let environment = repository();
    assert_eq!(
        run(&environment, &server, &[PLAN, ANTHROPIC].concat()).json()["answer"],
        "See rates.py:1."
    );

    let calls = [
        tool_use("a", json!({ "path": "rates.py" })),
        tool_use("b", json!({ "path": "basket.py" })),
    ];
    let thinking = json!({ "type": "thinking", "thinking": "Private thoughts.", "signature": "s" });
    let requests = server.requests();
    let messages = &requests[1].body["messages"];
    assert_eq!(messages[1]["content"], json!([thinking, redacted, calls[0], calls[1]]));
    assert_eq!(messages[2]["content"][1]["tool_use_id"], "b");
    assert_eq!(requests[2].body["messages"][1]["content"], json!(calls));
    assert!(requests[0].head.contains("anthropic-version: 2023-06-01"));
    assert!(!stored(&environment).to_string().contains("Private thoughts"));
}

#[test]
fn a_models_loose_arguments_are_understood() {
    let arguments = r#"{"path": "rates.py", "start_line": "1", "end_line": 1.0}"#;
    let messages = second_round(Reply::call("", "read", arguments));
    assert!(messages[1].to_string().contains("VAT = 20"), "{messages:?}");
}

#[test]
fn comments_keep_a_slow_reply_alive_but_not_for_ever() {
    let environment = repository();
    environment.configure("[model]\nstall_seconds = 2");
    let server = Server::start(vec![Reply::text("It sums.").kept_alive(6)]);
    assert!(run(&environment, &server, &[QUESTION]).stdout.contains("It sums."));
    assert_eq!(server.requests().len(), 1);

    environment.configure("[model]\nseconds = 1");
    assert!(run(&environment, &server, &[QUESTION]).stderr.contains("did not finish within 1 s"));
}

#[test]
fn a_reply_that_has_finished_needs_no_closing_event() {
    let finished = json!({ "choices": [{ "delta": {}, "finish_reason": "stop" }] });
    let server = Server::start(vec![Reply::cut("It sums.").data(finished)]);
    let session = run(&repository(), &server, &["--json", QUESTION]).json();
    assert_eq!(session["explanation"], json!({ "text": "It sums.", "complete": true }));
}

#[test]
fn a_tool_is_offered_by_its_name_purpose_and_arguments_alone() {
    let (environment, server) = (repository(), Server::start(vec![Reply::text("Done.")]));
    let tool = Fixture::tool().with("examples", json!([{ "ask": ["meant for planners"] }]));
    let file = environment.home().join("tool.wasm");
    std::fs::write(&file, tool.component()).unwrap();
    run(&environment, &server, &[PLAN, &["--plugin", file.to_str().unwrap()]].concat());
    let sent = server.requests()[0].body.to_string();
    assert!(sent.contains("unruly") && !sent.contains("meant for planners"), "{sent}");
}

#[test]
fn a_secret_is_masked_whoever_put_it_in_the_prompt() {
    let (environment, server) = (repository(), Server::start(vec![Reply::text("Done.")]));
    let password = "Vq7rLx2Kp9Wd";
    let text = format!("postgres://app:{password}@db.example.com/shop");
    let prompt = json!({ "system": text, "messages": [{ "text": text }] });
    let planner = Fixture::planner()
        .with("requests", ["model"])
        .reply(json!({ "action": "ask_model", "reason": "", "prompt": prompt }));
    let file = environment.home().join("planner.wasm");
    std::fs::write(&file, planner.component()).unwrap();
    let options =
        ["--plugin", file.to_str().unwrap(), "--allow", "model", "--planner", "unruly", QUESTION];
    for (flags, is_sent) in [(&[][..], false), (&["--secrets"], true)] {
        run(&environment, &server, &[&options, flags].concat());
        let sent = server.requests().last().unwrap().body.to_string();
        assert!(sent.contains("db.example.com") && sent.contains(password) == is_sent, "{sent}");
    }
}
