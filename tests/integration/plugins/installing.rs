//! `plugin install`, `list`, `info` and `remove`, with no terminal.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Fixture, QUESTION, assert_contained, assert_fails, repository};
use crate::environment::{Environment, Run};

fn folder(environment: &Environment) -> PathBuf {
    environment.home().join(".local/share/sleuth/plugins")
}

fn install(environment: &Environment, fixture: &Fixture, options: &[&str]) -> Run {
    environment.run(&[&["plugin", "install", &environment.build(fixture)], options].concat())
}

fn info(environment: &Environment, name: &str) -> Value {
    environment.run(&["plugin", "info", name, "--json"]).json()
}

#[test]
fn an_installed_tool_answers_its_questions_until_it_is_removed() {
    let (repository, tool) = (repository(), Fixture::tool().reading_files());
    let run = install(
        &repository,
        &tool,
        &["--allow", "files,git", "--sha256", &tool.digest().to_uppercase()],
    );
    assert!(
        run.status == 0 && run.stderr.contains("list and read the repository's files"),
        "{run:?}"
    );
    fs::remove_file(repository.build(&tool)).unwrap();
    assert_eq!(repository.ask(QUESTION)["tools_used"][0]["tool"], "unruly");
    assert!(repository.run(&["plugin", "list"]).stdout.contains("[files] (installed)"));
    let details = info(&repository, "unruly");
    assert_eq!(
        (&details["capabilities"], &details["digest"]),
        (&json!(["files"]), &json!(tool.digest()))
    );
    assert_eq!(details["limits"]["seconds"], 30);
    assert_eq!(info(&repository, "review")["limits"]["seconds"], 180);

    assert_eq!(repository.run(&["plugin", "remove", "unruly"]).status, 0);
    assert_ne!(repository.ask(QUESTION)["tools_used"][0]["tool"], "unruly");
    assert_eq!(fs::read_dir(folder(&repository)).unwrap().count(), 0);
    assert_fails(
        &repository.run(&["plugin", "remove", "unruly"]),
        "no plugin named `unruly` is installed",
    );
    assert_fails(&repository.run(&["plugin", "remove", "grep"]), "`grep` is built in");
}

#[test]
fn nothing_is_installed_without_its_grants_or_with_another_digest() {
    let (repository, tool) = (repository(), Fixture::tool().reading_files());
    for (options, cause) in [
        (&[][..], "add `--allow files`"),
        (&["--allow", "git"], "add `--allow files`"),
        (&["--allow", "flies"], "there is no capability named `flies`"),
        (&["--allow", "files", "--sha256", "00"], &format!("is {}, not 00", tool.digest())),
    ] {
        assert_fails(&install(&repository, &tool, options), cause);
    }
    assert!(!folder(&repository).exists());
}

#[test]
fn grants_belong_to_the_content() {
    let (repository, first) = (repository(), Fixture::tool().reading_files());
    let second = first.clone().reply(json!({ "headline": "Changed.", "text": "" }));
    install(&repository, &first, &["--allow", "files"]);
    assert_eq!(install(&repository, &first, &[]).status, 0);
    assert_fails(&install(&repository, &second, &[]), "whose grants do not carry over");
    assert_eq!(repository.ask_with(&second, &[])["outcome"], "rejected");
    assert_eq!(repository.ask(QUESTION)["conclusion"], "done");

    install(&repository, &second, &["--allow", "files"]);
    assert_eq!(repository.ask(QUESTION)["conclusion"], "Changed.");
    assert_eq!(
        fs::read_dir(folder(&repository)).unwrap().count(),
        3,
        "the record and two versions"
    );
}

#[test]
fn a_question_does_not_compile_and_a_swapped_file_does_not_run() {
    let (repository, tool) = (repository(), Fixture::tool().with("title", "Swapping"));
    install(&repository, &tool, &[]);
    let stored = folder(&repository).join(format!("{}.wasm", tool.digest()));
    fs::write(stored, tool.clone().reply(json!({ "text": "Swapped." })).component()).unwrap();
    assert_eq!(
        repository.ask(QUESTION)["conclusion"],
        "done",
        "what was compiled at installation runs"
    );
    assert!(repository.run(&["plugin", "list"]).stderr.contains("its file has changed"));

    let mut command = repository.sleuth(&["tool", "unruly"]);
    let run = Run::of(command.env("XDG_CACHE_HOME", repository.home().join("empty")), b"");
    assert_fails(
        &run,
        "tool `unruly` cannot be loaded: its file has changed since it was installed",
    );
}

#[test]
fn a_record_cannot_understate_what_a_component_imports() {
    let repository = repository();
    install(
        &repository,
        &Fixture::tool().reading_files().with("title", "Understating"),
        &["--allow", "files"],
    );
    let record = folder(&repository).join("tool-unruly.json");
    fs::write(&record, fs::read_to_string(&record).unwrap().replace(r#"["files"]"#, "[]")).unwrap();
    assert_contained(&repository.ask(QUESTION), "it imports `files`, which it was not granted");
}

#[test]
fn taking_a_built_ins_name_needs_a_flag() {
    let (repository, grep) = (repository(), Fixture::tool().with("name", "grep"));
    assert_fails(&install(&repository, &grep, &[]), "add --replace-built-in");
    assert_fails(
        &repository.run(&["--plugin", &repository.build(&grep), QUESTION]),
        "add --replace-built-in",
    );
    assert_eq!(install(&repository, &grep, &["--replace-built-in"]).status, 0);
    assert_eq!(repository.tool("grep", json!({}))["conclusion"], "done");
    repository.run(&["plugin", "remove", "grep"]);
    assert_eq!(info(&repository, "grep")["origin"], "built-in");
}

#[test]
fn an_installed_tool_takes_a_role_before_the_built_in() {
    let (repository, ranker) =
        (repository(), Fixture::tool().with("roles", json!(["ranked-search"])));
    assert!(
        install(&repository, &ranker, &[]).stderr.contains("turn to it first for: ranked-search")
    );
    assert_eq!(repository.ask("how are prices added up")["tools_used"][0]["tool"], "unruly");
}

#[test]
fn a_broken_one_is_a_warning_and_can_be_removed() {
    let repository = repository();
    install(&repository, &Fixture::planner().with("name", "sound"), &[]);
    for (record, cause) in
        [("{\"vers", "its record is damaged"), (r#"{"version": 2}"#, "a newer sleuth")]
    {
        fs::write(folder(&repository).join("tool-unruly.json"), record).unwrap();
        assert_contained(&repository.ask(QUESTION), cause);
        let list = repository.run(&["plugin", "list"]);
        assert!(list.stderr.contains(cause) && list.stdout.contains("sound"), "{list:?}");
    }
    assert_eq!(repository.run(&["plugin", "remove", "unruly"]).status, 0);
    assert_eq!(repository.ask(QUESTION)["warnings"], json!([]));
}

#[cfg(unix)]
#[test]
fn a_folder_that_others_can_write_is_not_trusted() {
    let repository = repository();
    install(&repository, &Fixture::tool(), &[]);
    let open_to_all = std::os::unix::fs::PermissionsExt::from_mode(0o777);
    fs::set_permissions(folder(&repository), open_to_all).unwrap();
    let session = repository.ask(QUESTION);
    assert!(session["warnings"][0].as_str().unwrap().contains("other users can write to"));
    assert_ne!(session["tools_used"][0]["tool"], "unruly");
}
