//! A planner that misbehaves ends its own investigation, and nothing else.

use serde_json::{Value, json};

use super::{Fixture, QUESTION, repository};
use crate::environment::{Environment, places};

const CHOSEN: &[&str] = &["--planner", "unruly"];

fn calling(tool: &str, arguments: Value, times: usize) -> Value {
    let calls = vec![json!({ "tool": tool, "arguments": arguments }); times];
    json!({ "action": "call", "reason": "Once more.", "calls": calls })
}

fn after(step: Value) -> Fixture {
    Fixture::planner().first_step(step)
}

#[track_caller]
fn assert_ran_out(session: &Value, limit: &str) {
    let sentence = format!("Planner `unruly` did not conclude within its limit of {limit}.");
    assert_eq!(session["answer"], sentence);
    assert_eq!(session["outcome"], "insufficient_evidence");
    assert_eq!(session["investigation_complete"], false);
}

#[test]
fn one_that_never_concludes() {
    let (repository, read) = (repository(), json!({ "path": "basket.py" }));
    let calling = |times| Fixture::planner().reply(calling("read", read.clone(), times));
    assert_ran_out(&repository.ask_with(&calling(1), CHOSEN), "32 steps");
    assert_ran_out(&repository.ask_with(&calling(1000), CHOSEN), "64 tool calls");
    repository.configure("[plugins.unruly]\nsteps = 40\n");
    assert_ran_out(&repository.ask_with(&calling(1), CHOSEN), "40 steps");
}

#[test]
fn one_that_loops_or_talks_nonsense() {
    let repository = repository();
    repository.configure("[plugins.unruly]\nseconds = 1\n");
    for (fixture, cause) in [
        (
            Fixture::planner().body("(loop $again (br $again))"),
            "stopped: it went past its time limit",
        ),
        (
            Fixture::planner().reply(json!({ "action": "dance" })),
            "returned a step that is not valid",
        ),
    ] {
        let session = repository.ask_with(&fixture, CHOSEN);
        assert_eq!(session["outcome"], "error");
        assert!(session["answer"].as_str().unwrap().contains(&format!("planner `unruly` {cause}")));
    }
}

#[test]
fn one_that_calls_a_tool_that_does_not_exist() {
    let session = repository().ask_with(&after(calling("oracle", json!({}), 1)), CHOSEN);
    assert_eq!(session["warnings"], json!(["oracle: there is no tool named `oracle`"]));
    assert_eq!(session["answer"], "Planned.");
}

#[test]
fn one_that_sends_large_steps_again_and_again() {
    let (repository, head) =
        (repository(), r#"{"action": "call", "reason": "", "calls": [], "ballast": "#);
    let text = Fixture::planner().long_reply(&format!("{head}\""), &"x".repeat(1000), 8000, "\"}");
    assert_ran_out(&repository.ask_with(&text, CHOSEN), "32 MiB of messages");
    let values = Fixture::planner().long_reply(&format!("{head}["), r#"{"a":0},"#, 150_000, "0]}");
    assert_ran_out(&repository.ask_with(&values, CHOSEN), "640000 JSON values");
}

#[test]
fn one_that_asks_for_large_reports_again_and_again() {
    let repository = repository();
    let tool = Fixture::tool().with("name", "wordy");
    let tool = tool.long_reply(r#"{"text": ""#, &"x".repeat(1000), 8000, r#""}"#);
    assert_eq!(repository.run(&["plugin", "install", &repository.build(&tool)]).status, 0);
    let session = repository
        .ask_with(&after(calling("wordy", json!({}), 64)), &["--planner", "unruly", "-v"]);
    let limit = "wordy: its report went past the investigation's limit of 32 MiB of messages";
    assert_eq!((&session["warnings"], &session["answer"]), (&json!([limit]), &json!("Planned.")));
    assert!(session["steps"].to_string().len() < 33 << 20);
}

#[test]
fn one_that_cites_a_long_snippet_thousands_of_times() {
    let repository =
        Environment::with(&[("long.txt", &format!("{}\n", "x".repeat(300)).repeat(2000))]);
    let place = r#"{"path": "long.txt", "start_line": 1, "end_line": 2000}"#;
    let planner = after(calling("read", json!({ "path": "long.txt", "end_line": 2000 }), 1))
        .long_reply(
            r#"{"action": "conclude", "results": ["#,
            &format!("{place},"),
            5000,
            &format!("{place}]}}"),
        );
    let session = repository.ask_with(&planner, CHOSEN);
    assert!(
        session["results"][0]["snippet"].is_string()
            && session["results"][5000]["snippet"].is_null()
    );
}

#[test]
fn one_that_cites_what_no_tool_showed_it_gets_no_text() {
    let results = json!([{ "path": "basket.py", "start_line": 1, "snippet": "made up" }]);
    let planner = Fixture::planner().reply(json!({ "action": "conclude", "results": results }));
    let session = repository().ask_with(&planner, CHOSEN);
    assert_eq!(places(&session), ["basket.py:1"]);
    assert!(session["results"][0]["snippet"].is_null());
}

#[test]
fn one_without_forge_cannot_call_a_tool_that_has_it() {
    let repository = repository();
    // It imports the capability and never calls it.
    let tool =
        Fixture::tool().with("name", "remote").import("forge", "view-run", "(param i64 i32 i32)");
    let install =
        repository.run(&["plugin", "install", &repository.build(&tool), "--allow", "forge"]);
    assert!(
        install.stderr.contains("WARNING: with `forge` it can reach OFF THIS MACHINE"),
        "{install:?}"
    );

    let planner = after(calling("remote", json!({}), 1));
    let warnings = &repository.ask_with(&planner, CHOSEN)["warnings"];
    assert_eq!(
        warnings[0],
        "remote: planner `unruly` was not granted `forge`, which this tool uses"
    );
    let planner = planner.with("requests", json!(["forge"]));
    assert_eq!(repository.ask_with(&planner, CHOSEN)["outcome"], "rejected");
    let session = repository.ask_with(&planner, &["--planner", "unruly", "--allow", "forge"]);
    assert_eq!(
        (&session["goal"], &session["tools_used"][0]["result"]),
        (&json!(QUESTION), &json!("done"))
    );
}
