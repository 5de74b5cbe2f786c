//! A planner hands a question to another planner.

use serde_json::{Value, json};

use super::{Fixture, QUESTION, assert_fails, repository, warnings};
use crate::environment::Environment;

fn to(planner: &str) -> Value {
    json!({ "action": "delegate", "reason": "Not mine.", "planner": planner })
}

fn calling(tool: &str, times: usize) -> Value {
    let calls = vec![json!({ "tool": tool, "arguments": { "path": "basket.py" } }); times];
    json!({ "action": "call", "reason": "Once more.", "calls": calls })
}

fn ask(environment: &Environment, planner: &str) -> Value {
    environment.run(&["--json", "-v", "--planner", planner, QUESTION]).json()
}

#[test]
fn the_caller_goes_on_from_the_delegates_conclusion() {
    let repository = repository();
    let mut step = to("adaptive");
    step["question"] = json!("who calls sum");
    repository.install(&Fixture::planner().first_step(step));
    let session = ask(&repository, "unruly");
    let (delegated, reply) = (&session["steps"][0]["delegated"], &session["steps"][1]["input"]);
    assert_eq!(delegated[0]["input"]["question"], "who calls sum");
    assert_eq!(reply["event"], "conclusion");
    assert_eq!(reply["conclusion"]["results"][0]["start_line"], 2, "{reply}");
    assert_eq!((&session["planner"], &session["answer"]), (&json!("unruly"), &json!("Planned.")));
    assert!(session["plugin_digests"]["planner/adaptive"].is_string());
}

#[test]
fn it_replays_and_a_changed_delegate_is_named() {
    let (repository, helper) = (repository(), Fixture::planner().with("name", "helper"));
    repository.install(&helper.clone().first_step(calling("read", 1)));
    repository.install(&Fixture::planner().first_step(to("helper")));
    let live = repository.run(&["--planner", "unruly", QUESTION]);
    assert!(live.stderr.contains(&format!("Asking planner helper…\n  → {QUESTION}\n")), "{live:?}");
    let replay = repository.run(&["replay"]);
    assert!(replay.status == 0 && live.stderr.starts_with(&replay.stderr), "{replay:?}");
    assert!(replay.stderr.contains("→ read basket.py"));

    repository.install(&helper);
    let changed = repository.run(&["replay"]);
    assert!(changed.status == 1 && changed.stderr == replay.stderr, "{changed:?}");
    assert!(
        changed.stdout.contains("Planner `helper` has changed since this session, and now decides")
    );
    let json = repository.run(&["replay", "--json"]).json();
    assert_eq!(
        (&json["planner_changed"], &json["divergence"]["planner"]),
        (&json!(true), &json!("helper"))
    );
    repository.run(&["plugin", "remove", "helper"]);
    assert_fails(&repository.run(&["replay"]), "no planner named `helper`");
}

#[test]
fn a_delegates_failure_is_a_reply() {
    let repository = repository();
    repository.install(&Fixture::planner().with("name", "broken").body("unreachable"));
    for (delegate, cause) in [
        ("broken", "planner `broken` stopped: it crashed"),
        ("absent", "no planner named `absent`"),
    ] {
        repository.install(&Fixture::planner().first_step(to(delegate)));
        let session = ask(&repository, "unruly");
        let reply = &session["steps"][1]["input"];
        assert!(reply["error"]["message"].as_str().unwrap().contains(cause), "{reply}");
        assert_eq!(reply["conclusion"]["sufficient_evidence"], false);
        assert!(session["answer"] == "Planned." && warnings(&session).contains(cause));
    }
}

#[test]
fn planners_that_delegate_in_a_loop_share_one_limit_of_steps() {
    fn count(steps: &Value) -> (usize, usize) {
        let below = steps.as_array().into_iter().flatten().map(|it| count(&it["delegated"]));
        below.fold((0, 0), |(steps, depth), (more, deeper)| {
            (steps + 1 + more, depth.max(deeper + 1))
        })
    }
    let repository = repository();
    repository.install(&Fixture::planner().with("name", "other").reply(to("unruly")));
    repository.install(&Fixture::planner().reply(to("other")));
    let session = ask(&repository, "unruly");
    assert_eq!(
        session["answer"],
        "Planner `unruly` did not conclude within its limit of 32 steps."
    );
    assert_eq!(count(&session["steps"]), (32, 4));
    assert!(warnings(&session).contains("its limit of 4 planners deep"));
}

#[test]
fn a_delegate_spends_its_callers_tool_calls() {
    let repository = repository();
    repository.install(&Fixture::planner().with("name", "greedy").reply(calling("read", 2)));
    repository.install(&Fixture::planner().first_step(to("greedy")));
    repository.configure("[plugins.unruly]\ntool_calls = 5\n");
    let session = ask(&repository, "unruly");
    assert_eq!(session["tools_used"].as_array().unwrap().len(), 4);
    assert!(
        warnings(&session).contains("`greedy` did not conclude within its limit of 5 tool calls")
    );
    assert_eq!(session["answer"], "Planned.");
}

#[test]
fn a_delegate_has_forge_only_if_its_caller_does() {
    let repository = repository();
    // It imports the capability and never calls it.
    repository.install(&Fixture::tool().with("name", "remote").import(
        "forge",
        "view-run",
        "(param i64 i32 i32)",
    ));
    let helper = Fixture::planner().with("name", "helper").with("requests", ["forge"]);
    repository.install(&helper.first_step(calling("remote", 1)));
    let caller = Fixture::planner().first_step(to("helper"));
    repository.install(&caller);
    assert!(
        warnings(&ask(&repository, "unruly")).contains("planner `unruly` was not granted `forge`")
    );
    repository.install(&caller.with("requests", ["forge"]));
    assert_eq!(ask(&repository, "unruly")["tools_used"][0]["result"], "done");
}

#[test]
fn one_that_took_a_built_ins_name_delegates_to_the_built_in() {
    let repository = repository();
    let file =
        repository.build(&Fixture::planner().with("name", "adaptive").first_step(to("adaptive")));
    assert_eq!(repository.run(&["plugin", "install", "--replace-built-in", &file]).status, 0);
    let session = ask(&repository, "adaptive");
    assert_eq!(session["steps"][1]["input"]["conclusion"]["results"][0]["path"], "basket.py");
    assert_eq!(repository.run(&["replay", "--json"]).json()["diverged"], false);
}
