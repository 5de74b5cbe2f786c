//! What the server costs an agent: its list of tools, and its replies.

use serde_json::{Value, json};

use super::client::{Client, text};
use super::{QUESTION, assert_fails, repository, serve, serve_with};
use crate::environment::Environment;
use crate::plugins::fixture::Fixture;

fn listed(client: &mut Client) -> Vec<Value> {
    serde_json::from_value(client.request("tools/list", json!({}))["result"]["tools"].take())
        .unwrap()
}

#[test]
fn the_list_is_short_and_details_come_when_asked_for() {
    let environment = repository();
    let schema =
        json!({ "type": "object", "properties": { "a": { "description": "Its own words." } } });
    let plugin =
        Fixture::tool().with("parameters", schema).with("examples", ["meant for planners"]);
    let mut client = serve_with(&environment, &plugin);
    let tools = listed(&mut client);
    let for_a_model =
        |tool: &Value| json!([tool["name"], tool["description"], tool["inputSchema"]]);
    let all = Value::from_iter(tools.iter().map(for_a_model)).to_string();
    assert!(all.len() / tools.len() < 360, "{all}");
    assert!(all.contains("Its own words.") && !json!(tools).to_string().contains("meant for"));

    for tool in &tools {
        let details = client.call("describe_tool", json!({ "name": tool["name"] }));
        assert!(details["isError"] != true && !text(&details).contains("meant for"), "{details}");
        for argument in tool["inputSchema"]["properties"].as_object().unwrap().keys() {
            assert!(text(&details).contains(&format!("{argument}: ")), "{argument}: {details}");
        }
    }
    assert_fails(&client.call("grep", json!({ "regex": "a" })), "pattern: A regular expression");
    assert_fails(&client.call("describe_tool", json!({ "name": "nothing" })), "no tool named");
}

#[test]
fn only_the_chosen_tools_are_offered() {
    let environment = repository();
    let mut client =
        Client::start(&mut environment.sleuth(&["mcp", "--tools", "show,investigate"]));
    let names: Vec<_> = listed(&mut client).iter().map(|tool| tool["name"].clone()).collect();
    assert_eq!(names, ["investigate", "show"]);
    let run = environment.run(&["mcp", "--tools", "shw"]);
    assert!(run.status == 2 && run.stderr.contains("no tool named `shw`"), "{run:?}");
}

#[test]
fn no_line_of_code_comes_twice_in_either_form() {
    let environment = repository();
    environment
        .write("till.py", "from basket import total_price\n\ndef pay():\n    total_price([])\n");
    let mut client = serve(&environment);
    for tokens in [Value::Null, json!(5000)] {
        let result =
            client.call("investigate", json!({ "question": QUESTION, "max_tokens": tokens }));
        for form in [text(&result), &result["structuredContent"].to_string()] {
            for line in ["def total_price(items):", "return sum(items)"] {
                assert_eq!(form.matches(line).count(), 1, "{form}");
            }
        }
        let question = "who calls total_price";
        let result =
            client.call("investigate", json!({ "question": question, "max_tokens": tokens }));
        assert_eq!(result.to_string().matches("total_price([])").count(), 2, "{result}");
    }
}

#[test]
fn any_tool_keeps_within_the_budget_of_its_call_or_else_of_the_server() {
    let environment = Environment::with(&[("a.txt", &"a needle in a line of hay\n".repeat(90))]);
    let mut client = Client::start(&mut environment.sleuth(&["mcp", "--max-tokens", "400"]));
    for (tokens, most_bytes) in [(Value::Null, 1200), (json!(200), 600), (json!(900), 2700)] {
        let result = client.call("grep", json!({ "pattern": "needle", "max_tokens": tokens }));
        let bytes = text(&result).len().max(result["structuredContent"].to_string().len());
        assert!((most_bytes / 2..=most_bytes).contains(&bytes), "{tokens}: {bytes}");
        assert!(
            text(&result).contains("`max_tokens`")
                && result["structuredContent"]["truncated"] == true
        );
    }
    assert_eq!(environment.run(&["mcp", "--max-tokens", "5"]).status, 2);
}

#[test]
fn a_plugins_own_argument_is_not_taken_for_the_budget() {
    let environment = repository();
    let schema = json!({ "type": "object", "properties": { "max_tokens": { "type": "integer" } } });
    let mut client = serve_with(&environment, &Fixture::tool().with("parameters", schema));
    assert!(text(&client.call("unruly", json!({ "max_tokens": 5 }))).contains("The plugin ran."));
    let call = &environment.run(&["--json", "inspect"]).json()["steps"][0]["step"]["calls"][0];
    assert_eq!(call["arguments"], json!({ "max_tokens": 5 }));
}
