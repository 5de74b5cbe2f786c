//! `sleuth mcp`, as a client sees it.

pub mod client;
mod protocol;
mod size;

use serde_json::{Value, json};

use self::client::{Client, text};
use crate::environment::Environment;
use crate::plugins::fixture::Fixture;

const QUESTION: &str = "where is total_price defined";

fn repository() -> Environment {
    Environment::with(&[("basket.py", "def total_price(items):\n    return sum(items)\n")])
}

fn serve(environment: &Environment) -> Client {
    Client::start(&mut environment.sleuth(&["mcp"]))
}

fn serve_with(environment: &Environment, fixture: &Fixture) -> Client {
    let file = environment.home().join("plugin.wasm");
    std::fs::write(&file, fixture.component()).unwrap();
    Client::start(environment.sleuth(&["mcp", "--plugin"]).arg(file))
}

#[track_caller]
fn assert_fails(result: &Value, cause: &str) {
    assert!(result["isError"] == true && text(result).contains(cause), "{cause}: {result}");
}

#[test]
fn an_answer_is_whole_in_both_forms_and_can_be_inspected() {
    let environment = repository();
    let mut client = serve(&environment);
    let result = client.call("investigate", json!({ "question": QUESTION }));
    let answer = &result["structuredContent"];
    let id = answer["session_id"].as_str().unwrap();
    assert_eq!(answer["citations"][0]["path"], "basket.py");
    assert_eq!(answer["citations"][0]["snippet"], "def total_price(items):\n    return sum(items)");
    for part in ["basket.py:1", "return sum(items)", "Confidence", id] {
        assert!(text(&result).contains(part), "{part}: {result}");
    }
    let inspection = client.call("inspect", json!({ "session_id": id }));
    let stored = environment.run(&["--json", "inspect", id]).json();
    assert_eq!(inspection["structuredContent"]["reasoning"], stored["reasoning"]);
    assert!(text(&inspection).contains("Reasoning"));
    assert!(client.close());
}

#[test]
fn every_tool_is_offered_read_only_with_a_flat_schema() {
    let environment = repository();
    let mut client = serve_with(&environment, &Fixture::tool().with("name", "inspect"));
    let listed = client.request("tools/list", json!({}));
    let tools = listed["result"]["tools"].as_array().unwrap();
    for name in ["investigate", "inspect", "grep", "read", "tool_inspect"] {
        assert_eq!(tools.iter().filter(|tool| tool["name"] == name).count(), 1, "{name}");
    }
    for tool in tools {
        assert_eq!(tool["annotations"]["readOnlyHint"], true);
        assert_eq!(tool["inputSchema"]["type"], "object");
        assert!(!tool.to_string().contains("$ref"), "{tool}");
    }
    assert!(text(&client.call("tool_inspect", json!({}))).contains("The plugin ran."));
}

#[test]
fn a_long_result_is_cut_unless_more_is_asked_for() {
    let environment = Environment::new();
    let body = "    total += \"the price of one item\" * quantity_of_that_item\n".repeat(55);
    for number in 0..30 {
        environment.write(format!("shop{number}.py"), format!("def total_price():\n{body}"));
    }
    let mut client = serve(&environment);
    let sizes = [json!(200), Value::Null, json!(20_000)].map(|tokens| {
        let result =
            client.call("investigate", json!({ "question": QUESTION, "max_tokens": tokens }));
        assert!(result["structuredContent"]["citations"][0]["path"].is_string(), "{result}");
        assert_eq!(result["structuredContent"]["truncated"], tokens != 20_000);
        text(&result).len().max(result["structuredContent"].to_string().len())
    });
    assert!(sizes[0] <= 600 && sizes[1] <= 4500 && sizes[2] > 4500, "{sizes:?}");
}

#[test]
fn bad_calls_name_their_cause_and_the_server_goes_on() {
    let environment = repository();
    let mut client = serve(&environment);
    for (tool, arguments, cause) in [
        ("investigate", json!({}), "`question` is required"),
        ("investigate", json!({ "question": " " }), "empty"),
        ("investigate", json!({ "question": QUESTION, "max_tokens": -1 }), "`max_tokens`"),
        ("investigate", json!({ "question": QUESTION, "depth": 1 }), "`depth`"),
        ("inspect", json!({ "session_id": "basket.py" }), "no session"),
        ("grep", json!({}), "pattern"),
        ("read", json!({ "path": "missing.py" }), "missing.py"),
    ] {
        assert_fails(&client.call(tool, arguments), cause);
    }
    assert_eq!(client.request("tools/call", json!({ "name": "nothing" }))["error"]["code"], -32602);
    client.write_line("this is not JSON");
    assert_eq!(client.ask(QUESTION)["outcome"], "success");
}

#[test]
fn started_in_the_home_folder_it_asks_for_a_root() {
    let environment = repository();
    let home = environment.home();
    let mut client = Client::start(environment.sleuth(&["mcp"]).current_dir(&home));
    assert_fails(&client.call("investigate", json!({ "question": QUESTION })), "-C");
    let mut rooted = environment.sleuth(&["mcp", "-C"]);
    let mut client = Client::start(rooted.arg(&environment.root).current_dir(&home));
    assert_eq!(client.ask(QUESTION)["outcome"], "success");
}

#[test]
fn a_call_that_never_ends_shows_progress_holds_up_nothing_and_can_be_cancelled() {
    let environment = repository();
    let mut client = serve_with(&environment, &Fixture::tool().body("(loop $ever (br $ever))"));
    let id =
        client.send("tools/call", json!({ "name": "unruly", "_meta": { "progressToken": "p" } }));
    assert_eq!(client.receive()["params"]["progressToken"], "p");
    assert!(text(&client.call("read", json!({ "path": "basket.py" }))).contains("sum(items)"));
    client.notify("notifications/cancelled", json!({ "requestId": id }));
    assert!(client.request("ping", json!({}))["result"].is_object());
    assert!(client.close());
    let sessions = environment.run(&["--json", "sessions"]).stdout;
    assert!(sessions.contains("\"cancelled\""), "{sessions}");
}

#[test]
fn concurrent_calls_each_get_their_own_answer() {
    let environment = Environment::new();
    (2..22).for_each(|id| environment.write(format!("{id}.txt"), format!("content {id}.\n")));
    let mut client = serve(&environment);
    for id in 2..22 {
        let call = json!({ "name": "read", "arguments": { "path": format!("{id}.txt") } });
        assert_eq!(client.send("tools/call", call), id);
    }
    for _ in 2..22 {
        let response = client.receive();
        assert!(text(&response["result"]).contains(&format!("content {}.", response["id"])));
    }
}
