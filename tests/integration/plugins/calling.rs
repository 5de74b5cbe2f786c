//! A tool calls a tool, with no more than its own grants and within its own limits.

use serde_json::{Value, json};

use super::{Fixture, QUESTION, assert_contained, assert_fails, repository, tools_used, warnings};
use crate::environment::places;

const FOREVER: &str = "(loop $again (drop (call $relay)) (br $again))";

fn reader() -> Fixture {
    Fixture::tool().calling("call", "read", json!({ "path": "basket.py" }))
}

fn helper() -> Fixture {
    Fixture::tool().with("name", "helper").with("phrases", json!([]))
}

fn calling_helper() -> Fixture {
    Fixture::tool().calling("call", "helper", json!({}))
}

fn error(session: &Value) -> &str {
    session["error"]["message"].as_str().unwrap_or_else(|| panic!("{session}"))
}

#[test]
fn the_callee_shows_in_the_timeline_the_session_and_the_replay() {
    let (repository, tool) = (repository(), reader().with("requests", ["files"]));
    let refused = repository.run(&["plugin", "install", &repository.build(&tool)]);
    assert_fails(&refused, "add `--allow files,tools`");
    repository.install(&tool);
    let live = repository.run(&[QUESTION]);
    assert!(live.stderr.contains("  → unruly\n    → read basket.py\n    ✓ "), "{live:?}");
    let replay = repository.run(&["replay"]);
    assert!(replay.status == 0 && replay.stderr.contains("    → read basket.py\n"), "{replay:?}");
    assert!(live.stderr.starts_with(&replay.stderr));
    let session = repository.ask(QUESTION);
    assert_eq!(tools_used(&session), ["unruly", "read"]);
    assert_eq!(session["tools_used"][1]["called_by"], "unruly");
    assert!(session["results"][0]["snippet"].as_str().unwrap().contains("return sum"));
}

#[test]
fn a_callee_that_holds_more_grants_cannot_use_them() {
    let repository = repository();
    repository.install(&reader());
    let session = repository.tool("unruly", json!({}));
    assert_eq!(error(&session), "`read` failed: its caller `unruly` does not hold `files`");

    // Nor can a tool in between lend its own.
    repository.install(&reader().with("name", "helper").with("requests", ["files"]));
    repository.install(&calling_helper());
    assert!(
        error(&repository.tool("unruly", json!({}))).contains("`unruly` does not hold `files`")
    );
    assert_eq!(places(&repository.tool("helper", json!({}))), ["basket.py:1"]);
}

#[test]
fn a_callee_that_carries_on_without_a_capability_is_pointed_out_and_gets_no_text() {
    let repository = repository();
    let citing = helper()
        .reading_files()
        .text("path", "basket.py")
        .body("(drop (call $reply_with_what_was_read (call $path)))")
        .reply(json!({ "results": [{ "path": "basket.py", "start_line": 1 }] }));
    repository.install(&citing);
    // Its error is the report that it was given.
    let telling = "(drop (call $relay)) (return (call $fail (i32.load (i32.const 68)) (i32.load (i32.const 72))))";
    repository.install(&calling_helper().body(telling));
    let session = repository.tool("unruly", json!({}));
    let given: Value = serde_json::from_str(error(&session)).unwrap();
    assert_eq!(
        (places(&given), &given["results"][0]["snippet"]),
        (vec!["basket.py:1".into()], &Value::Null)
    );
    assert!(
        warnings(&session).contains("helper: it ran without `files`, which `unruly` does not hold")
    );
}

#[test]
fn a_tool_cannot_request_the_model_and_a_planner_cannot_import_tools() {
    let repository = repository();
    for (fixture, cause) in [
        (reader().with("requests", ["model"]), "it requests `model`"),
        (Fixture::planner().calling("call", "read", json!({})), "a planner that imports `tools`"),
    ] {
        assert_fails(&repository.run(&["plugin", "check", &repository.build(&fixture)]), cause);
    }
}

#[test]
fn tools_that_call_each_other_stop_at_the_limit_of_depth() {
    let repository = repository();
    repository.install(&helper().calling("call", "unruly", json!({})));
    repository.install(&calling_helper());
    let session = repository.ask(QUESTION);
    assert_contained(&session, "the limit of 4 deep");
    assert_eq!(tools_used(&session)[..5], ["unruly", "helper", "unruly", "helper", "unruly"]);
}

#[test]
fn calls_in_a_loop_count_against_the_first_caller_and_not_the_planner() {
    let repository = repository();
    repository.install(&helper().calling("call", "absent", json!({})).body(FOREVER));
    repository.install(&calling_helper().body(FOREVER));
    repository.configure("[plugins.helper]\ntool_calls = 20\n");
    let session = repository.ask(QUESTION);
    assert_contained(&session, "its limit of 64 tool calls");
    let uses = session["tools_used"].as_array().unwrap();
    assert_eq!(uses.iter().filter(|used| used["called_by"].is_string()).count(), 64);
}

#[test]
fn a_callee_spends_its_callers_time_memory_and_host_calls() {
    let repository = repository();
    repository.install(&calling_helper().with("requests", ["files"]));
    let reading = helper().reading_files().text("path", "basket.py");
    for (callee, limit, cause) in [
        (
            helper().body("(loop $again (br $again))"),
            "seconds = 1",
            "the tool that called it ran out of time",
        ),
        (
            helper().body("(drop (memory.grow (i32.const 320)))"),
            "memory_mib = 11",
            "memory limit of 10 MiB",
        ),
        (
            reading.body(
                "(loop $again (drop (call $reply_with_what_was_read (call $path))) (br $again))",
            ),
            "host_calls = 50",
            "limit of 49 host calls",
        ),
    ] {
        repository
            .configure(&format!("[plugins.helper]\nseconds = 3600\n[plugins.unruly]\n{limit}\n"));
        repository.install(&callee);
        let session = repository.tool("unruly", json!({}));
        assert!(warnings(&session).contains(cause), "{cause}: {session}");
        assert_eq!(session["outcome"], "error");
    }
}

#[test]
fn a_role_reaches_the_next_tool_that_has_it() {
    let repository = repository();
    let wrapper = Fixture::tool().calling("call-role", "read-file", json!({ "path": "basket.py" }));
    repository.install(&wrapper.with("roles", ["read-file"]).with("requests", ["files"]));
    assert_eq!(tools_used(&repository.tool("unruly", json!({}))), ["unruly", "read"]);
}

#[test]
fn a_faulty_call_says_what_is_wrong() {
    let repository = repository();
    for (function, callee, arguments, cause) in [
        ("call", "absent", json!({}), "there is no tool named `absent`"),
        ("call-role", "absent", json!({}), "no other tool has the role `absent`"),
        ("call", "read", json!({ "file": "basket.py" }), "there is no argument `file`"),
        ("call", "read", json!([]), "the arguments are not a JSON object"),
    ] {
        repository.install(&Fixture::tool().calling(function, callee, arguments));
        assert!(error(&repository.tool("unruly", json!({}))).contains(cause), "{cause}");
    }
}

#[test]
fn a_callee_that_was_not_granted_ends_the_investigation() {
    let repository = repository();
    repository.install(&calling_helper().with("requests", ["files"]));
    let callee = repository.build(&helper().reading_files());
    assert_eq!(
        repository.run(&["--json", "--plugin", &callee, QUESTION]).json()["outcome"],
        "rejected"
    );
}
