//! The planner `model`.

use serde_json::{Value, json};

use super::{Reply, Server, repository, run, stored};
use crate::environment::places;

const ASK: &[&str] = &["--json", "--planner", "model", "how is the total price of items summed"];
const READ: &str = r#"{"path": "rates.py"}"#;

fn last_message(server: &Server, request: usize) -> Value {
    server.requests()[request].body["messages"].as_array().unwrap().last().unwrap().clone()
}

#[test]
fn the_model_picks_a_tool_and_concludes_and_replay_needs_no_server() {
    let environment = repository();
    let server = Server::start(vec![
        Reply::call("The rate may matter.", "read", READ),
        Reply::text("The rate is at rates.py:1, and not at rates.py:9."),
    ]);
    let session = run(&environment, &server, ASK).json();
    assert_eq!(session["answer"], "The rate is at rates.py:1, and not at rates.py:9 (unverified).");
    assert_eq!(places(&session)[..2], ["rates.py:1", "basket.py:1"]);
    assert!(session["reasoning"].to_string().contains("The rate may matter."));
    assert_eq!(session["model"]["output_tokens"], 18);
    let first = &server.requests()[0].body;
    assert!(first["messages"][1]["content"].as_str().unwrap().contains("> 1 │ def total_price"));
    let is_offered = |name: &str| {
        first["tools"].as_array().unwrap().iter().any(|tool| tool["function"]["name"] == name)
    };
    assert!(is_offered("grep") && !is_offered("gh"));
    assert!(last_message(&server, 1)["content"].as_str().unwrap().contains("VAT = 20"));

    let replay = environment.run(&["replay", stored(&environment)["id"].as_str().unwrap()]);
    assert_eq!((replay.status, server.requests().len()), (0, 2), "{replay:?}");
}

#[test]
fn it_calls_tools_through_the_anthropic_api_too() {
    let server = Server::start(vec![
        Reply::anthropic(
            json!({ "type": "tool_use", "id": "c1", "name": "read", "input": {} }),
            json!({ "type": "input_json_delta", "partial_json": READ }),
        ),
        Reply::anthropic(
            json!({ "type": "text", "text": "" }),
            json!({ "type": "text_delta", "text": "See rates.py:1." }),
        ),
    ]);
    let session =
        run(&repository(), &server, &[ASK, &["--model-api", "anthropic"]].concat()).json();
    assert_eq!(places(&session)[0], "rates.py:1");
    assert_eq!(last_message(&server, 1)["content"][0]["tool_use_id"], "c1");
}

#[test]
fn a_faulty_reply_gets_one_correction_and_then_an_orderly_end() {
    for (reply, requests, correction) in [
        (Reply::call("", "shell", r#"{"command": "ls"}"#), 2, "no such tool"),
        (Reply::call("", "gh", "{}"), 2, "no such tool"),
        (Reply::call("", "read", "{not json"), 2, "valid JSON"),
        (Reply::call("", "read", "{}"), 2, "`path` is required"),
        (Reply::call("", "read", READ), 3, "already"),
        (Reply::text(""), 2, "empty"),
    ] {
        let server = Server::start(vec![reply]);
        let session = run(&repository(), &server, ASK).json();
        assert_eq!(server.requests().len(), requests, "{correction}");
        assert!(
            last_message(&server, requests - 1).to_string().contains(correction),
            "{correction}"
        );
        assert_eq!(session["tools_used"].as_array().unwrap().len(), requests - 1);
        assert_eq!(
            (&session["outcome"], &*places(&session)[0]),
            (&json!("success"), "basket.py:1")
        );
    }
}

#[test]
fn a_model_that_never_concludes_runs_out_of_rounds() {
    let call =
        |round| Reply::call("", "grep", &json!({ "pattern": format!("x{round}") }).to_string());
    let server = Server::start((0..20).map(call).collect());
    let session = run(&repository(), &server, ASK).json();
    assert_eq!((server.requests().len(), &*places(&session)[0]), (8, "basket.py:1"));
}

#[test]
fn a_model_may_find_nothing() {
    let server = Server::start(vec![Reply::text("NOT FOUND: nothing here does that.")]);
    assert_eq!(run(&repository(), &server, ASK).json()["outcome"], "insufficient_evidence");
}

#[test]
fn without_a_model_the_search_still_answers() {
    let session = repository().run(ASK).json();
    assert_eq!(places(&session)[0], "basket.py:1");
    assert!(session["warnings"].to_string().contains("no model is configured"));
}
