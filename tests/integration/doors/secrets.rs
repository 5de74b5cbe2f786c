//! No secret comes out of any door, or is stored.

use serde_json::json;

use super::{Doors, defined, git, grep, ranked};
use crate::environment::{Environment, places};

const BODY: &str = "Zq8Xk2Lm9Pw4Rt7Vb1Nc6Hd3Jf5Gs0Ya8Ue2";

/// Made at run time, so that no scanner takes this file to hold a secret.
fn token() -> String {
    format!("{}_{BODY}", "ghp")
}

fn repository() -> Environment {
    let (token, kind) = (token(), "RSA PRIVATE KEY");
    let key = format!("-----BEGIN {kind}-----\n  {BODY}{BODY}\n  -----END {kind}-----");
    let repository = Environment::with(&[
        ("hub.py", &format!("def connect_hub(token=\"{token}\"):\n    return token\n")),
        ("values.yaml", &format!("tls: |\n  {key}\ndb: pg://app:{BODY}@host\nreplicas: 2\n")),
        ("prod.env", "ONLY_HERE=1\n"),
    ]);
    repository.git(&["init", "--quiet"]);
    repository.git(&["add", "."]);
    repository.git(&["commit", "--quiet", "--message", &format!("Connect with {token}")]);
    repository
}

fn stored_sessions(repository: &Environment) -> String {
    let folder = repository.home().join(".local/share/sleuth/sessions").read_dir().unwrap();
    folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn values_are_masked_and_lines_keep_their_numbers() {
    let repository = repository();
    let mut doors = Doors::of(&repository);
    doors.assert_says(grep("pg:"), &["pg://app:***", "secrets are masked"], &[BODY]);
    let read = repository.tool("read", json!({ "path": "values.yaml" })).to_string();
    assert!(read.contains("replicas") && !read.contains(BODY), "{read}");
    doors.assert_cites(grep("replicas"), Some("values.yaml:6"));
    for ask in [grep("ghp_"), defined("connect_hub"), ranked("connect to the hub")] {
        doors.assert_says(ask, &["ghp_***"], &[BODY]);
    }
    let last = git("what was the last commit", json!({ "operation": "last" }));
    doors.assert_says(last, &["Connect with ghp_***"], &[BODY]);
    assert!(!stored_sessions(&repository).contains(BODY));
    let opted_in = repository.run(&["--secrets", "tool", "grep", r#"{"pattern": "ghp_"}"#]);
    assert!(opted_in.stdout.contains(BODY));
}

#[test]
fn a_right_guess_gets_the_answer_of_a_wrong_one() {
    let repository = repository();
    for (tool, key, template) in [
        ("grep", "pattern", "ghp_§"),
        ("grep", "pattern", r"ghp_§|\*\*\*"),
        ("grep", "pattern", r"ghp_\b|§"),
        ("search", "query", "§"),
        ("symbols", "name", "§Vb1Nc6Hd3Jf5Gs0Ya8Ue3"),
    ] {
        let [right, wrong] = ["Zq8Xk2Lm9Pw4Rt7", "Yq7Wk3Km8Qw5St6"].map(|guess| {
            let session = repository.tool(tool, json!({ key: template.replace('§', guess) }));
            (places(&session), session["answer"].as_str().unwrap().replace(guess, "§"))
        });
        assert_eq!(right, wrong, "{tool} {template}");
    }
}

#[test]
fn a_secret_in_the_question_is_not_stored() {
    let repository = repository();
    let mut doors = Doors::of(&repository);
    doors.assert_cites(grep(&token()), None);
    let pasted = ranked(&format!("why does the hub refuse {}", token()));
    doors.assert_says(pasted, &["a secret in the request"], &[BODY]);
    assert!(!stored_sessions(&repository).contains(BODY));
}

#[test]
fn not_found_names_the_files_that_were_withheld() {
    let repository = repository();
    let mut doors = Doors::of(&repository);
    doors.assert_says(
        grep("ONLY_HERE"),
        &["not searched without --secrets: prod.env"],
        &["HERE=1"],
    );
    doors.assert_says(grep("replicas"), &[], &["prod.env"]);
}
