//! The log of a failed run, as different versions of `gh` and of GitHub give it.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::stand_in::{StandIn, zip};
use super::{assert_says, body, ci_routes, item};
use crate::environment::{Environment, Run};

const PASSWORD: &str = "Vq7rLx2Kp9Wd";

/// A job in which a step that may fail comes before the one that must not. `§` is the escape character.
fn whole_job(escape: &str) -> Vec<String> {
    let lines = [
        (1, "##[group]Run ./lint"),
        (1, "##[endgroup]"),
        (2, "error: a tolerated lint"),
        (2, "##[error]Process completed with exit code 1."),
        (4, "##[group]Run ./test"),
        (4, "§[36;1m./test || echo error: only in the script§[0m"),
        (4, "##[endgroup]"),
        (5, "10%\r100% of ^[a-z]+ matched"),
        (5, "§[1;31merror§[0m: cannot reach postgres://app:§[1mPASSWORD§[0m@db.example.com/shop"),
        (6, "##[error]Process completed with exit code 2."),
        (7, "Post job cleanup."),
        (7, "a command of the clean-up"),
    ];
    let stamped = |(second, line): (u32, &str)| {
        format!("2026-07-28T10:00:0{second}.5000000Z {}", line.replace('§', escape))
    };
    lines.map(|line| stamped(line).replace("PASSWORD", PASSWORD)).to_vec()
}

#[track_caller]
fn assert_quotes_only_the_failure(session: &Value) {
    assert_says(
        session,
        "success",
        &["│ 100% of ^[a-z]+ matched\n  │ error: cannot reach postgres://app:"],
    );
    for unwanted in ["tolerated", "only in the script", "clean-up", "another job", "[0m", PASSWORD]
    {
        assert!(!session.to_string().contains(unwanted), "{unwanted}: {}", session["answer"]);
    }
}

#[test]
fn the_failed_step_is_found_when_github_has_only_the_whole_jobs_log() {
    // An older `gh` gives steps no times, so this job has no step that is allowed to fail.
    let log = whole_job("\x1b")[4..].join("\n");
    let mut routes =
        vec![("/runs/77/logs", zip("0_test.txt", &log)), ("/jobs/9/logs", log.into_bytes())];
    routes.extend(ci_routes(&[("completed", "failure")]));
    let Some(github) = StandIn::start(routes) else { return };
    assert_quotes_only_the_failure(&github.ask("why is CI failing"));
}

/// A script prints what a recent `gh` does, since the installed one may be older.
#[test]
fn spelt_out_escapes_and_unknown_steps_are_understood() {
    let environment = Environment::new();
    environment.git(&["init"]);
    environment.git(&["remote", "add", "origin", "git@github.com:acme/shop.git"]);
    let step = json!({
        "name": "Run tests", "conclusion": "failure",
        "startedAt": "2026-07-28T10:00:04Z", "completedAt": "2026-07-28T10:00:06Z",
    });
    let run = json!({ "jobs": [{ "name": "test", "conclusion": "failure", "steps": [step] }] });
    let own = whole_job("^[").into_iter().map(|line| format!("test\tUNKNOWN STEP\t{line}\n"));
    let log = own.collect::<String>() + &"later\tBuild\terror: of another job\n".repeat(3000);
    let home = environment.home();
    std::fs::write(home.join("run"), run.to_string()).unwrap();
    std::fs::write(home.join("log"), log).unwrap();
    let script = "#!/bin/sh\ncase $* in *--log-failed*) cat ~/log ;; *) cat ~/run ;; esac\n";
    std::fs::write(home.join("gh"), script).unwrap();
    std::fs::set_permissions(home.join("gh"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut ask =
        environment.sleuth(&["--json", "tool", "gh", r#"{"operation": "ci", "number": 77}"#]);
    ask.env("PATH", format!("{}:{}", home.display(), std::env::var("PATH").unwrap()));
    assert_quotes_only_the_failure(&Run::of(&mut ask, b"").json());
}

#[test]
fn a_secret_in_a_title_or_a_body_is_masked() {
    let url = format!("postgres://app:{PASSWORD}@db.example.com/shop");
    let mut viewed = item(11, &format!("Cannot reach {url}"));
    viewed["body"] = format!("I tried {url} twice.").into();
    let reply = body(json!({ "data": { "repository": { "pullRequest": viewed } } }));
    let Some(github) = StandIn::start(vec![("PullRequestByNumber", reply)]) else { return };
    let session = github.ask("show PR #11");
    assert_says(
        &session,
        "success",
        &["Cannot reach postgres://app:", "@db.example.com/shop twice"],
    );
    assert!(!session.to_string().contains(PASSWORD));
}
