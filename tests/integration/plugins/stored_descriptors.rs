//! The store keeps the tools' descriptors once, and gives each session back whole.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use super::{Fixture, QUESTION, assert_fails, repository};
use crate::environment::Environment;

fn files(environment: &Environment, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(environment.home().join(".local/share/sleuth/sessions")).unwrap();
    let files = entries.map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|it| it == extension)).collect()
}

#[test]
fn a_session_is_small_on_disk_and_the_same_when_read() {
    let repository = repository();
    repository.ask("who calls sum");
    let printed = repository.run(&["--json", "-v", QUESTION]);
    assert!(printed.json()["steps"][0]["input"]["tools"][0]["name"].is_string());
    let exported = repository.run(&["inspect", "--json"]).stdout;
    assert!(exported == printed.stdout);
    assert_eq!(files(&repository, "tools").len(), 1);
    for file in files(&repository, "json") {
        assert!(file.metadata().unwrap().len() < 15_000);
        assert_eq!(repository.run(&["replay", file.to_str().unwrap()]).status, 0);
    }
    let colleague = Environment::with(&[("session.json", &exported)]);
    assert_eq!(colleague.run(&["replay", "session.json"]).status, 0);
}

#[test]
fn a_damaged_list_costs_only_the_replay_until_the_next_question_mends_it() {
    let repository = repository();
    let id = repository.ask(QUESTION)["id"].as_str().unwrap().to_owned();
    fs::write(&files(&repository, "tools")[0], "[]").unwrap();
    assert_eq!(repository.run(&["inspect", &id]).status, 0);
    assert_fails(&repository.run(&["replay", &id]), "list of tools is missing");
    repository.ask(QUESTION);
    assert_eq!(repository.run(&["replay", &id]).status, 0);
}

#[test]
fn pruning_deletes_the_lists_that_no_session_has() {
    let repository = repository();
    repository.ask(QUESTION);
    repository.install(&Fixture::tool());
    repository.ask(QUESTION);
    for file in files(&repository, "tools") {
        File::options()
            .write(true)
            .open(file)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    }
    assert_eq!(files(&repository, "tools").len(), 2);
    repository.run(&["sessions", "prune", "--keep", "1"]);
    assert_eq!(files(&repository, "tools").len(), 1);
    assert_eq!(repository.run(&["replay"]).status, 0);
}

#[test]
fn a_session_that_holds_its_own_list_replays_whole_though_the_planner_has_changed() {
    let stored = "tests/frozen/stored/1.0.0/data/sleuth/sessions/20261225-160626-190-a158.json";
    let file = crate::environment::checkout().join(stored);
    let run = repository().run(&["replay", file.to_str().unwrap()]);
    assert!(run.stdout.contains("Planner `adaptive` has changed since this session"), "{run:?}");
    assert!(run.stderr.contains("→ search") && run.stderr.contains("→ read"), "{run:?}");
}
