//! A plugin never costs the user an answer or a result without saying so.

use serde_json::{Value, json};

use super::{Fixture, QUESTION, repository, tools_used, warnings};
use crate::environment::{Environment, places};

fn finder() -> Fixture {
    Fixture::tool().with("phrases", json!([])).with("roles", ["find-definitions"])
}

fn lines(count: u32) -> Value {
    (1..=count).map(|line| json!({ "path": "long.txt", "start_line": line })).collect()
}

#[test]
fn one_that_takes_a_role_and_gives_no_answer_falls_back_to_the_built_in() {
    let repository = repository();
    for (tool, outcome) in [
        (finder().body("unreachable"), "failed"),
        (finder().reply(json!({ "summary": "none" })), "found nothing"),
        (finder().reply(json!({ "status": "not_applicable" })), "found nothing"),
    ] {
        repository.install(&tool);
        let note = format!("  · `unruly` {outcome}; falling back to the built-in `symbols`.\n");
        let (live, replay) = (repository.run(&[QUESTION]), repository.run(&["replay"]));
        assert!(live.stderr.contains(&note) && live.stdout.contains("basket.py:1"), "{live:?}");
        assert!(replay.status == 0 && replay.stderr.contains(&note), "{replay:?}");
    }
    assert_eq!(tools_used(&repository.tool("unruly", json!({}))), ["unruly"]);
    repository.install(&finder());
    assert!(!tools_used(&repository.ask(QUESTION)).contains(&"symbols"));
}

#[test]
fn so_does_one_that_took_its_name() {
    let repository = repository();
    let file = repository.build(&finder().with("name", "symbols").body("unreachable"));
    repository.run(&["plugin", "install", "--replace-built-in", &file]);
    let step = json!({ "action": "call", "reason": "", "calls": [{ "tool": "symbols", "arguments": { "name": "total_price" } }] });
    let session =
        repository.ask_with(&Fixture::planner().first_step(step), &["--planner", "unruly", "-v"]);
    assert_eq!(tools_used(&session), ["symbols", "built-in-symbols"]);
    assert_eq!(places(&session["steps"][1]["input"]["reports"][0])[0], "basket.py:1");
}

#[test]
fn there_is_no_fallback_for_a_rule_a_question_of_its_own_or_off_the_machine() {
    let repository = repository();
    let parameters = json!({ "type": "object", "properties": { "name": {}, "team": {} } });
    for (role, arguments) in [
        ("review-rule", json!({})),
        ("find-uses", json!({ "name": "total_price", "team": "billing" })),
        ("find-uses", json!({})),
        ("read-forge", json!({ "operation": "issues" })),
    ] {
        repository.install(
            &finder().with("roles", [role]).with("parameters", parameters.clone()).reply(json!({})),
        );
        let step = json!({ "action": "call", "reason": "", "calls": [{ "tool": "unruly", "arguments": arguments }] });
        let session =
            repository.ask_with(&Fixture::planner().first_step(step), &["--planner", "unruly"]);
        assert_eq!(tools_used(&session), ["unruly"], "{role}");
    }
}

#[test]
fn a_list_that_is_cut_gives_its_total_and_the_way_to_the_rest() {
    let repository = Environment::with(&[("long.txt", &"line\n".repeat(40))]);
    repository
        .install(&Fixture::tool().reply(json!({ "results": lines(30), "total_results": 312 })));
    let run = repository.run(&[QUESTION]);
    assert!(
        run.stdout.contains("long.txt:12\n\nShowing 12 of 30 results. `sleuth inspect --results`"),
        "{run:?}"
    );
    assert!(run.stderr.contains("unruly: it returned 30 of 312 results"));
    assert_eq!(repository.run(&["inspect", "--results"]).stdout.lines().count(), 30);

    // Before the keys had a meaning, a plugin could put anything there.
    let whole = json!({ "results": lines(12), "total_results": "many", "calls": 3 });
    repository.install(&Fixture::tool().reply(whole));
    let session = repository.ask(QUESTION);
    assert!(
        session["answer"].as_str().unwrap().ends_with("long.txt:12")
            && warnings(&session).is_empty()
    );
}

#[test]
fn a_planners_cut_is_counted_unless_it_is_a_shortlist() {
    let repository = Environment::with(&[("long.txt", &"line\n".repeat(40))]);
    for shortlist in [false, true] {
        let step =
            json!({ "action": "conclude", "results": lines(9), "show": 2, "shortlist": shortlist });
        let session =
            repository.ask_with(&Fixture::planner().reply(step), &["--planner", "unruly"]);
        assert_eq!(session["answer"].as_str().unwrap().contains("Showing 2 of 9"), !shortlist);
    }
}
