//! Questions about pull requests, issues and CI, through the real `gh` and a stand-in server.

mod branches;
mod changes;
mod logs;
mod stand_in;

use serde_json::{Value, json};

use self::stand_in::{Routes, StandIn, zip};
use crate::environment::{Environment, Run};

fn body(value: Value) -> Vec<u8> {
    value.to_string().into_bytes()
}

fn item(number: u64, title: &str) -> Value {
    json!({
        "number": number, "title": title, "state": "OPEN", "author": { "login": "ada", "id": "U_1" },
        "updatedAt": "2026-07-28T10:00:00Z", "labels": { "nodes": [{ "name": "bug" }] },
        "url": format!("https://github.com/acme/shop/pull/{number}"), "headRefName": "fix",
    })
}

fn item_routes() -> Routes {
    let page = |nodes: Value| json!({ "totalCount": 2, "nodes": nodes, "pageInfo": { "hasNextPage": false } });
    let mut draft = item(12, "Cache prices");
    draft["isDraft"] = true.into();
    let mut viewed = item(11, "Round totals");
    viewed["body"] = "Totals were a cent short.".into();
    let checks = json!([
        { "__typename": "CheckRun", "name": "lint", "status": "COMPLETED", "conclusion": "SUCCESS" },
        { "__typename": "StatusContext", "context": "deploy", "state": "ERROR" },
    ]);
    viewed["statusCheckRollup"] = json!({ "nodes": [{ "commit": { "statusCheckRollup": { "contexts": { "nodes": checks } } } }] });
    let repository = |fields: Value| body(json!({ "data": { "repository": fields } }));
    vec![
        (
            "PullRequestList",
            repository(json!({ "pullRequests": page(json!([draft, item(11, "Round totals")])) })),
        ),
        (
            "IssueList",
            repository(
                json!({ "hasIssuesEnabled": true, "issues": page(json!([item(3, "Cart forgets items")])) }),
            ),
        ),
        ("PullRequestByNumber", repository(json!({ "pullRequest": viewed }))),
    ]
}

/// CI whose runs, newest first, have these statuses and conclusions.
fn ci_routes(states: &[(&str, &str)]) -> Routes {
    let api = "https://api.github.com/repos/acme/shop/actions";
    let run = |(status, conclusion): &(&str, &str)| {
        json!({
            "id": 77, "workflow_id": 5, "name": "Checks", "display_title": "Round totals", "status": status,
            "conclusion": conclusion, "head_branch": "main", "head_sha": "1".repeat(40),
            "created_at": "2026-07-28T10:00:00Z", "jobs_url": format!("{api}/runs/77/jobs"),
            "html_url": "https://github.com/acme/shop/actions/runs/77",
        })
    };
    let runs: Vec<_> = states.iter().map(run).collect();
    let step = |number: u32, name: &str, conclusion: &str| json!({ "number": number, "name": name, "status": "completed", "conclusion": conclusion });
    let steps = [step(1, "Build", "success"), step(2, "Run tests", "failure")];
    let job = json!({ "id": 9, "name": "test", "status": "completed", "conclusion": "failure", "steps": steps });
    let log = "2026-07-28T10:00:01.0000000Z running 2 tests\n2026-07-28T10:00:02.0000000Z \x1b[31merror\x1b[0m: expected 100, got 99\n";
    let workflow = json!({ "id": 5, "name": "Checks", "state": "active" });
    vec![
        ("/runs/77/jobs", body(json!({ "total_count": 1, "jobs": [job] }))),
        ("/runs/77/logs", zip("test/2_Run tests.txt", log)),
        ("/runs/77", body(runs.first().cloned().unwrap_or_default())),
        ("/actions/runs", body(json!({ "total_count": runs.len(), "workflow_runs": runs }))),
        ("/workflows/5", body(workflow.clone())),
        ("/workflows", body(json!({ "total_count": 1, "workflows": [workflow] }))),
    ]
}

#[track_caller]
fn assert_says(session: &Value, outcome: &str, parts: &[&str]) {
    let answer = session["answer"].as_str().unwrap();
    assert!(parts.iter().all(|part| answer.contains(part)), "{answer}");
    assert_eq!(session["outcome"], outcome, "{answer}");
}

#[test]
fn pull_requests_and_issues() {
    let Some(github) = StandIn::start(item_routes()) else { return };
    let open = github.ask("what pull requests are open");
    assert_says(
        &open,
        "success",
        &["github.com/acme/shop has 2 open pull requests.", "#12  Cache prices  (draft, by ada"],
    );
    assert_eq!(
        (&open["tools_used"][0]["tool"], &open["tools_used"][0]["result"]),
        (&json!("gh"), &json!("2 lines"))
    );
    assert_says(
        &github.ask("Are there any open issues?"),
        "success",
        &["1 open issue.", "#3  Cart forgets items"],
    );
    assert_says(
        &github.ask("show PR #11"),
        "success",
        &["a cent short", "1 of 2 checks passed.", "deploy: failure"],
    );
    assert_says(
        &github.ask("show issue 404"),
        "insufficient_evidence",
        &["GitHub has no such thing"],
    );
    for request in github.requests() {
        assert!(!request.contains("mutation") && !request.contains("PRIVATE_SOURCE"), "{request}");
    }
}

#[test]
fn a_failing_run_is_explained() {
    let Some(github) =
        StandIn::start(ci_routes(&[("completed", "failure"), ("completed", "success")]))
    else {
        return;
    };
    let headline = r#"CI is failing on main: the workflow Checks failed in the job "test", at the step "Run tests"."#;
    let parts =
        [headline, "│ error: expected 100, got 99", "not of the commit that is checked out"];
    assert_says(&github.ask("why is CI failing"), "success", &parts);
    let requests = github.requests();
    assert!(
        requests[0].contains("branch=main")
            && requests.iter().all(|request| request.starts_with("GET ")),
        "{requests:?}"
    );
}

#[test]
fn only_a_finished_run_is_evidence_that_ci_passes() {
    for (states, outcome, sentence) in [
        (
            &[("completed", "success"), ("completed", "failure")][..],
            "success",
            "CI is passing on main",
        ),
        (
            &[("in_progress", ""), ("completed", "success")],
            "success",
            "CI has no verdict on main: Checks is in progress.",
        ),
        (&[], "insufficient_evidence", "no CI runs on main, which is no evidence that CI passes"),
    ] {
        let Some(github) = StandIn::start(ci_routes(states)) else { return };
        assert_says(&github.ask("is CI passing?"), outcome, &[sentence]);
    }
}

#[test]
fn no_network_and_no_login_are_plain_messages() {
    let Some(github) = StandIn::start(Vec::new()) else { return };
    github.unplug();
    assert_says(
        &github.ask("why is CI failing"),
        "insufficient_evidence",
        &["GitHub cannot be reached"],
    );
    github.log_in_to(&[]);
    assert_says(
        &github.ask("why is CI failing"),
        "insufficient_evidence",
        &["not logged in", "gh auth login"],
    );
}

#[test]
fn a_missing_gh_is_a_plain_message() {
    let repository = Environment::new();
    repository.git(&["init"]);
    let session =
        Run::of(repository.sleuth(&["--json", "what pull requests are open"]).env("PATH", ""), b"")
            .json();
    assert_says(&session, "insufficient_evidence", &["`gh` program, which is not installed"]);
}

#[test]
fn the_repository_cannot_choose_the_host() {
    let Some(github) = StandIn::start(item_routes()) else { return };
    github.repository.git(&["remote", "set-url", "origin", "https://forge.example/acme/shop"]);
    let mut ask = github.command("what pull requests are open");
    let refused = Run::of(ask.env("GH_ENTERPRISE_TOKEN", "made-up"), b"").json();
    assert_says(&refused, "insufficient_evidence", &["forge.example, where `gh` is not logged in"]);
    assert_eq!(github.requests(), [""; 0]);
    github.log_in_to(&["forge.example"]);
    assert_says(
        &github.ask("what pull requests are open"),
        "success",
        &["forge.example/acme/shop has 2"],
    );
}

#[test]
fn github_is_asked_only_when_the_question_asks_for_it() {
    let Some(github) = StandIn::start(item_routes()) else { return };
    for question in [
        "where is CI configured",
        "what issues does the parser have",
        "how are pull requests parsed",
        "why is the parser failing",
        "what was the last commit",
    ] {
        let session = github.ask(question);
        assert!(
            session["tools_used"].as_array().unwrap().iter().all(|used| used["tool"] != "gh"),
            "{question}"
        );
    }
    assert_eq!(github.requests(), [""; 0]);
}
