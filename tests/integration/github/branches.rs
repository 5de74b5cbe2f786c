//! Which project is asked, and which of its runs count as the branch's.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::stand_in::{Routes, StandIn};
use super::{assert_says, body, item_routes};
use crate::environment::Run;

/// A run in `acme/shop` of a branch that lives in `home`. Its workflow is named for that.
fn run(home: &str) -> Value {
    let event = if home == "acme/shop" { "push" } else { "pull_request" };
    json!({
        "id": 1, "workflow_id": 6, "name": format!("of {home}"), "event": event, "status": "completed",
        "conclusion": "success", "repository": { "full_name": "acme/shop" },
        "head_repository": if home == "deleted" { Value::Null } else { json!({ "full_name": home }) },
    })
}

fn pages(first: Vec<Value>, second: Vec<Value>) -> Routes {
    vec![
        ("&page=2", body(json!({ "workflow_runs": second }))),
        ("/actions/runs", body(json!({ "workflow_runs": first }))),
        ("/workflows", body(json!({ "workflows": [{ "id": 5, "name": "Checks" }] }))),
    ]
}

#[test]
fn runs_of_forks_branches_do_not_count_however_many_there_are() {
    let mut own = run("acme/shop");
    own["workflow_id"] = 5.into();
    let routes = pages(vec![run("stranger/shop"); 100], vec![run("deleted"), own]);
    let Some(github) = StandIn::start(routes) else { return };
    assert_says(&github.ask("is CI passing"), "success", &["on main: Checks succeeded"]);
}

#[test]
fn the_branch_is_the_one_that_github_knows() {
    let mut routes = pages(["stranger/shop", "me/shop", "acme/shop"].map(run).to_vec(), Vec::new());
    let head = json!({
        "number": 12, "headRefName": "their-fix", "headRepository": { "name": "shop" },
        "headRepositoryOwner": { "login": "stranger" },
    });
    routes.push((
        "PullRequestByNumber",
        body(json!({ "data": { "repository": { "pullRequest": head } } })),
    ));
    let Some(github) = StandIn::start(routes) else { return };
    let git = |line: &str| github.repository.git(&line.split(' ').collect::<Vec<_>>());
    git("remote add mine git@github.com:me/shop.git");
    for (local, remote, merged, pushed_to, expected) in [
        ("a", "origin", "heads/feature/x", None, "on feature/x: of acme/shop "),
        ("b", "origin", "heads/main", Some("origin"), "on b: of acme/shop "),
        ("c", "origin", "heads/main", Some("mine"), "on c: of me/shop "),
        ("d", "mine", "heads/d", None, "on d: of me/shop "),
        ("e", "https://github.com/stranger/shop", "heads/main", None, "on main: of stranger/shop "),
        ("f", "https://github.com/other/shop", "heads/main", None, "on main: of acme/shop "),
        ("g", "origin", "pull/12/head", None, "on their-fix: of stranger/shop "),
        ("h", ".", "heads/main", None, "on h: of acme/shop "),
    ] {
        git(&format!("checkout -b {local}"));
        git(&format!("config branch.{local}.remote {remote}"));
        git(&format!("config branch.{local}.merge refs/{merged}"));
        if let Some(remote) = pushed_to {
            git(&format!("update-ref refs/remotes/{remote}/{local} HEAD"));
            git(&format!("config branch.{local}.pushRemote {remote}"));
        }
        assert_says(&github.ask("is CI passing"), "success", &[&format!("{expected}succeeded")]);
    }
    assert!(github.requests()[0].contains("branch=feature%2Fx"));
}

#[test]
fn the_default_that_gh_was_given_is_the_project() {
    let Some(github) = StandIn::start(item_routes()) else { return };
    github.repository.git(&["remote", "add", "upstream", "git@github.com:parent/shop.git"]);
    for (chosen, project) in [
        ("base", "github.com/acme/shop has"),
        ("chosen/app", "github.com/chosen/app has"),
        ("forge.example/chosen/app", "github.com/chosen/app has"),
        ("../..", "github.com/acme/shop has"),
    ] {
        github.repository.git(&["config", "remote.origin.gh-resolved", chosen]);
        assert_says(&github.ask("what pull requests are open"), "success", &[project]);
    }
}

#[test]
fn an_ssh_alias_stands_for_its_host() {
    let Some(github) = StandIn::start(item_routes()) else { return };
    let home = github.repository.home();
    // `ssh` takes no notice of HOME, so a script hands it the settings.
    let settings = "Host Work\n  HostName ssh.github.com\nHost other\n  HostName forge.example\n";
    std::fs::write(home.join("ssh.conf"), settings).unwrap();
    let script = "#!/bin/sh\nPATH=${PATH#*:} exec ssh -F \"$HOME/ssh.conf\" \"$@\"\n";
    std::fs::write(home.join("ssh"), script).unwrap();
    std::fs::set_permissions(home.join("ssh"), PermissionsExt::from_mode(0o755)).unwrap();
    if github.repository.command("ssh").arg("-V").output().is_err() {
        let answer = "#!/bin/sh\n[ $2 = Work ] && echo hostname ssh.github.com || echo hostname forge.example\n";
        std::fs::write(home.join("ssh"), answer).unwrap();
    }
    let path = format!("{}:{}", home.display(), std::env::var("PATH").unwrap());
    for (url, outcome, words) in [
        ("git@Work:acme/shop.git", "success", "github.com/acme/shop has 2"),
        ("other:acme/shop.git", "insufficient_evidence", "is on forge.example, where"),
        ("https://Work/acme/shop.git", "insufficient_evidence", "is on work, where"),
    ] {
        github.repository.git(&["remote", "set-url", "origin", url]);
        let mut ask = github.command("what pull requests are open");
        assert_says(&Run::of(ask.env("PATH", &path), b"").json(), outcome, &[words]);
    }
}
