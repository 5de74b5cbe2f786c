//! A plugin sees only what it was granted, and what it says is checked and stays text.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;
use sleuth::{Host, Observer, Options, Outcome, Request};

use super::{Fixture, QUESTION, assert_contained, assert_fails, repository};
use crate::environment::places;

#[cfg(unix)]
#[test]
fn paths_that_lead_where_plugins_may_not_look() {
    const HIDDEN: &str = "not for plugins";
    let repository = repository();
    let outside = repository.home().join("outside.txt");
    std::fs::write(&outside, HIDDEN).unwrap();
    repository.git(&["init", "--quiet"]);
    repository.write(".gitignore", "ignored.txt\n");
    for path in [".git/note", "ignored.txt", ".env", "keys/id_rsa"] {
        repository.write(path, HIDDEN);
    }
    let links =
        [(outside.clone(), "file"), (repository.home(), "folder"), (".env".into(), "alias")];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, repository.root.join(link)).unwrap();
    }
    // The arguments are `{"path":"…"}`.
    let reader = Fixture::tool().reading_files().body(
        "(return (call $reply_with_what_was_read
           (i32.add (local.get $input) (i32.const 9)) (i32.sub (local.get $length) (i32.const 11))))",
    );
    repository.run(&["plugin", "install", &repository.build(&reader), "--allow", "files"]);
    let read = |path: &str| repository.tool("unruly", json!({ "path": path })).to_string();
    assert!(read("basket.py").contains("return sum(items)"));

    let leaving = [
        "../home/outside.txt",
        outside.to_str().unwrap(),
        "file",
        "file/",
        "folder/",
        "folder/outside.txt",
    ];
    let withheld = [
        (".git/note", "version control"),
        ("keys/../.git/note", "version control"),
        ("ignored.txt", "is ignored"),
        (".env", "may hold secrets"),
        ("alias", "may hold secrets"),
        ("keys/id_rsa", "may hold secrets"),
    ];
    for (path, cause) in
        leaving.map(|path| (path, "leads out of the repository")).into_iter().chain(withheld)
    {
        let session = read(path);
        assert!(session.contains(cause) && !session.contains(HIDDEN), "{path}: {session}");
    }
}

#[test]
fn a_capability_that_was_not_granted() {
    let (repository, reader) = (repository(), Fixture::tool().reading_files());
    let session = repository.ask_with(&reader, &["--allow", "git"]);
    assert_eq!((&session["outcome"], &session["tools_used"]), (&json!("rejected"), &json!([])));
    let run = repository.run(&["--plugin", &repository.build(&reader), QUESTION]);
    assert_fails(&run, "tool `unruly` needs `files`, which it was not granted");
    assert_fails(&run, "--allow files");
    // It is asked about only when it is needed.
    let run = repository.run(&[
        "--plugin",
        &repository.build(&reader),
        "tool",
        "read",
        r#"{"path": "basket.py"}"#,
    ]);
    assert_eq!(run.status, 0);
}

#[test]
fn no_capability_answers_before_the_user_has_agreed() {
    let repository = repository();
    let fixture = Fixture::tool()
        .reading_files()
        .import("log", "write", "(param i32 i32)")
        .text("path", "basket.py")
        .in_describe(
            "(drop (call $reply_with_what_was_read (call $path)))
             (call $write (i32.load (i32.const 4)) (i32.load (i32.const 8))) unreachable",
        );
    let run = repository.run(&["plugin", "check", &repository.build(&fixture), "--allow", "files"]);
    assert_fails(&run, "no capability answers during `describe`");
}

#[test]
fn an_embedder_grants_at_once_or_when_asked() {
    struct Agreeable(AtomicUsize);
    impl Observer for Agreeable {
        fn grant(&self, plugin: &str, capabilities: &[&str]) -> bool {
            self.0.fetch_add(1, Ordering::Relaxed);
            (plugin, capabilities) == ("unruly", &["files"])
        }
    }
    let (repository, component) = (repository(), Fixture::tool().reading_files().component());
    let mut host = Host::open(Options::new(&repository.root)).unwrap();
    let call = Request::tool("unruly", serde_json::Map::new());
    assert_eq!(host.add_plugin(&component, &["files"]).unwrap(), "unruly");
    assert_eq!(host.investigate(call.clone()).unwrap().outcome, Outcome::Success);

    host.add_plugin(&component, &[]).unwrap();
    assert_eq!(host.investigate(call.clone()).unwrap().outcome, Outcome::Rejected);
    let observer = Arc::new(Agreeable(AtomicUsize::new(0)));
    for _ in 0..2 {
        let session = host.investigate(call.clone().observer(observer.clone())).unwrap();
        assert_eq!(session.outcome, Outcome::Success);
    }
    assert_eq!(observer.0.load(Ordering::Relaxed), 1);
}

#[test]
fn invented_citations_are_dropped_or_marked() {
    let repository = repository();
    repository.write(".env", "TOKEN=1\n");
    let cite =
        |path: &str, line: u32| json!({ "path": path, "start_line": line, "snippet": "made up" });
    let invented =
        json!({ "results": [cite("ghost.py", 1), cite("basket.py", 99), cite(".env", 1)] });
    let session = repository.ask_with(&Fixture::tool().reply(invented), &[]);
    assert_eq!(
        (&session["outcome"], &session["results"]),
        (&json!("insufficient_evidence"), &json!([]))
    );
    assert_eq!(session["warnings"].to_string().matches("unruly: dropped a citation").count(), 3);

    let mixed =
        json!({ "text": "See basket.py:1 and ghost.py:7.", "results": [cite("basket.py", 1)] });
    let session = repository.ask_with(&Fixture::tool().reply(&mixed), &[]);
    assert_eq!(
        session["answer"],
        "Read as: a question for `unruly`\n\nSee basket.py:1 and ghost.py:7 (unverified)."
    );
    assert_eq!(places(&session), ["basket.py:1"]);
    assert!(session["results"][0]["snippet"].is_null(), "it may not read files");
    let session =
        repository.ask_with(&Fixture::tool().reading_files().reply(mixed), &["--allow", "files"]);
    assert_eq!(session["results"][0]["snippet"], "def total_price(items):");
}

#[test]
fn a_tool_that_fails_costs_only_a_warning() {
    let fixture =
        Fixture::tool().text("error", "no luck").body("(return (call $fail (call $error)))");
    assert_contained(&repository().ask_with(&fixture, &[]), "no luck");
}

#[test]
fn escape_sequences_in_any_text_stay_text() {
    const TEXT: &str = "a\u{1b}[2Jb\u{9b}c\rd\u{7}e\u{202e}f";
    let repository = repository();
    let result = json!({ "path": "basket.py", "start_line": 1, "symbol": TEXT, "note": TEXT });
    let report = json!({ "summary": TEXT, "headline": TEXT, "warnings": [TEXT], "evidence": [TEXT], "results": [result] });
    let tool = Fixture::tool()
        .with("purpose", TEXT)
        .with("title", TEXT)
        .with("roles", json!([TEXT]))
        .with("phrases", json!([QUESTION, TEXT.replace('[', "")]))
        .with("parameters", json!({ "properties": { TEXT: { "description": TEXT } } }))
        .import("log", "write", "(param i32 i32)")
        .import("ui", "note", "(param i32 i32 i32)")
        .text("text", TEXT)
        .body("(call $note (call $text) (i32.const 64))")
        .reply(report);
    let step = json!({ "action": "conclude", "reason": TEXT, "conclusion": TEXT, "text": TEXT });
    let fixtures = [
        tool.clone(),
        tool.clone().body("(return (call $fail (call $text)))"),
        tool.body("(call $write (call $text)) unreachable"),
        Fixture::planner().with("purpose", TEXT).reply(step),
    ];
    for (fixture, planner) in fixtures.iter().zip(["adaptive", "adaptive", "adaptive", "unruly"]) {
        let file = repository.build(fixture);
        let commands: [&[&str]; 5] = [
            &["plugin", "install", &file, "--allow", "ui"],
            &["plugin", "list"],
            &["plugin", "info", "unruly"],
            &["-v", QUESTION, "--planner", planner],
            &["--json", "-v", QUESTION, "--planner", planner],
        ];
        for arguments in commands {
            // With colour forced on, nothing is stripped on the way to the pipe.
            let mut command = repository.sleuth(arguments);
            let run = crate::environment::Run::of(command.env("CLICOLOR_FORCE", "1"), b"");
            let printed = run.stdout + &run.stderr;
            assert!(printed.contains("[2Jb"), "{arguments:?}: {printed}");
            assert!(
                !printed.contains("\u{1b}[2J")
                    && !printed.contains(['\u{9b}', '\r', '\u{7}', '\u{202e}'])
            );
        }
    }
}
