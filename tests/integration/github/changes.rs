//! A pull request as a change.

use serde_json::json;

use super::body;
use super::stand_in::StandIn;
use crate::environment::places;

const OLD: &str = "def fee(weight):\n    return weight * 2\n";
const NEW: &str = "def fee(weight, zone):\n    return weight * 2\n";
const CALLER: &str = "from pricing import fee\n\n\ndef cost():\n    return fee(1)\n";

#[test]
fn a_pull_request_that_was_never_fetched_is_read_from_github() {
    let patch =
        "@@ -1,2 +1,2 @@\n-def fee(weight):\n+def fee(weight, zone):\n     return weight * 2";
    let file = |name: &str, blob: &str| json!({ "filename": name, "status": "modified", "additions": 1, "deletions": 1, "sha": blob, "patch": patch });
    let tips = json!({
        "base": { "sha": "1".repeat(40) }, "head": { "sha": "2".repeat(40) },
        "user": { "login": "ada" }, "changed_files": 2,
    });
    let routes = vec![
        ("pulls/7/files", body(json!([file("pricing.py", "abc"), file(".env", "def")]))),
        ("pulls/7", body(tips)),
        ("git/blobs/abc", NEW.into()),
    ];
    let Some(github) = StandIn::start(routes) else { return };
    github.repository.write("pricing.py", OLD);
    github.repository.write("parcel.py", CALLER);
    github.repository.write("CODEOWNERS", "*.py @ada @bob\n");
    github
        .repository
        .write("test_parcel.py", "from parcel import cost\n\n\ndef test_cost():\n    cost()\n");

    let answer = |question| github.ask(question)["answer"].as_str().unwrap().to_owned();
    assert!(answer("what does PR 7 change").contains("fee(weight, zone), was (weight)"));
    let session = github.ask("what could PR #7 break");
    assert_eq!(places(&session), ["parcel.py:5"]);
    assert_eq!(session["results"][0]["data"]["stale"], true);
    assert!(
        answer("which tests should I run for pull request 7").contains("test_cost → cost → fee")
    );
    assert!(answer("who should review PR 7").contains("Ask @bob to review pull request #7"));
    assert!(answer("what could PR 8 break").contains("No answer from GitHub"));
    let requests = github.requests();
    assert!(
        requests.iter().all(|it| it.starts_with("GET ") && !it.contains("blobs/def")),
        "{requests:?}"
    );
}

#[test]
fn a_pull_request_that_git_has_costs_one_request() {
    let history = crate::environment::Environment::with(&[("pricing.py", OLD)]);
    let commit = || {
        history.git(&["add", "."]);
        history.git(&["commit", "--message", "Work"]);
        history.git(&["rev-parse", "HEAD"]).trim().to_owned()
    };
    history.git(&["init"]);
    let base = commit();
    history.write("pricing.py", NEW);
    let tips = json!({ "base": { "sha": base }, "head": { "sha": commit() }, "changed_files": 1 });
    let Some(github) = StandIn::start(vec![("pulls/7", body(tips))]) else { return };
    github.repository.git(&["fetch", history.root.to_str().unwrap(), "main:theirs"]);
    let session = github.ask("which functions does PR 7 change");
    assert_eq!(session["results"][0]["symbol"], "fee", "{session}");
    assert_eq!(github.requests().len(), 1);
}
