//! A tool that takes too much is stopped and named, and the investigation goes on.

use serde_json::json;

use super::{Fixture, assert_contained, assert_fails, repository};

const ONE_SECOND: &str = "[plugins.unruly]\nseconds = 1\n";
const LOOP: &str = "(loop $again (br $again))";
const GROW_MEMORY: &str = "(loop $again
    (memory.fill (i32.shl (memory.grow (i32.const 64)) (i32.const 16)) (i32.const 1) (i32.const 0x400000))
    (br $again))";
const GROW_TABLE: &str =
    "(loop $again (drop (table.grow $table (ref.null func) (i32.const 5000))) (br $again))";
const RECURSE: &str = "(call $recurse)";
const RUNAWAYS: [(&str, &str); 4] = [
    (LOOP, "time limit of 1s"),
    (GROW_MEMORY, "memory limit of 256 MiB"),
    (GROW_TABLE, "table limit of 100000 entries"),
    (RECURSE, "stack limit"),
];

fn runaway() -> Fixture {
    Fixture::tool().item("(table $table 0 funcref) (func $recurse (call $recurse))")
}

/// The config under which `body` reaches its own limit first, however busy the machine is.
fn config_for<'a>(body: &str, time_limit: &'a str) -> &'a str {
    if body == LOOP { time_limit } else { "" }
}

fn searching(pattern: &str, body: &str) -> Fixture {
    let search = "(func $search (call $grep (call $pattern) (i32.const 0) (i32.const 0)
        (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 64)))";
    Fixture::tool()
        .import("search", "grep", &format!("(param {})", "i32 ".repeat(11)))
        .text("pattern", pattern)
        .item(search)
        .body(body)
}

#[test]
fn runaway_time_memory_tables_and_stack() {
    let repository = repository();
    for (body, limit) in RUNAWAYS {
        repository.configure(config_for(body, ONE_SECOND));
        assert_contained(&repository.ask_with(&runaway().body(body), &[]), limit);
    }
}

#[test]
fn the_same_in_describe_and_at_start_up() {
    let repository = repository();
    for (body, limit) in RUNAWAYS {
        repository.configure(config_for(body, "[limits]\nseconds = 1\n"));
        let fixtures = [
            ("in `describe`", runaway().in_describe(body)),
            ("at start-up", runaway().at_start_up(body)),
        ];
        for (moment, fixture) in fixtures {
            let run = repository.run(&["plugin", "install", &repository.build(&fixture)]);
            assert_fails(
                &run,
                &format!("plugin.wasm is not a usable plugin: the tool stopped {moment}"),
            );
            assert_fails(&run, limit);
        }
    }
}

#[test]
fn the_user_can_raise_a_limit_for_one_plugin() {
    let (repository, large) =
        (repository(), Fixture::tool().body("(drop (memory.grow (i32.const 5000)))"));
    repository.configure("[plugins.another]\nmemory_mib = 400\n");
    assert_contained(&repository.ask_with(&large, &[]), "(`memory_mib` in the config file)");
    repository.configure("[plugins.unruly]\nmemory_mib = 400\n");
    assert_eq!(
        repository.ask_with(&large, &[])["answer"],
        "Read as: a question for `unruly`\ndone\n\nThe plugin ran."
    );
}

#[test]
fn a_slow_host_call_in_a_loop() {
    let repository = repository();
    repository.write("words.txt", "many words to search through\n".repeat(20_000));
    repository.configure(ONE_SECOND);
    let fixture = searching(r"\w+\s\w+", "(loop $again (call $search) (br $again))");
    assert_contained(&repository.ask_with(&fixture, &["--allow", "search"]), "time limit of 1s");
}

#[test]
fn a_regex_that_explodes_when_compiled() {
    let tell_the_error =
        "(call $search) (return (call $fail (i32.load (i32.const 80)) (i32.load (i32.const 84))))";
    let fixture = searching(r"((\w{1000}){1000}){1000}", tell_the_error);
    assert_contained(&repository().ask_with(&fixture, &["--allow", "search"]), "size limit");
}

#[test]
fn huge_reports() {
    let (repository, kilobyte) = (repository(), "x".repeat(1000));
    let nested = format!(r#"{{"data": {{"a": {}{}}}}}"#, "[".repeat(124), "]".repeat(124));
    let reports = [
        (
            Fixture::tool().long_reply(r#"{"text": ""#, &kilobyte, 100_000, r#""}"#),
            "8 MiB for one message",
        ),
        (
            Fixture::tool().long_reply(r#"{"results": ["#, "{},", 2_000_000, "{}]}"),
            "320000 JSON values",
        ),
        (Fixture::tool().reply(nested), "limit of 64 levels"),
        (Fixture::tool().reply("no JSON"), "a report that is not valid"),
    ];
    for (fixture, limit) in reports {
        assert_contained(&repository.ask_with(&fixture, &[]), limit);
    }
}

#[test]
fn a_flood_of_log_lines() {
    let repository = repository();
    repository.configure(ONE_SECOND);
    let fixture = Fixture::tool()
        .import("log", "write", "(param i32 i32)")
        .text("line", "chatter ".repeat(10_000))
        .body("(loop $again (call $write (call $line)) (br $again))");
    let session = repository.ask_with(&fixture, &[]);
    assert_contained(&session, "time limit of 1s");
    assert_eq!(session["warnings"][0].as_str().unwrap().matches("\n  chatter").count(), 20);
}

#[test]
fn a_flood_of_host_calls() {
    let repository = repository();
    repository.configure("[plugins.unruly]\nhost_calls = 5000\n");
    let fixture = Fixture::tool()
        .import("ui", "note", "(param i32 i32 i32)")
        .text("remark", "look at me")
        .body("(loop $again (call $note (call $remark) (i32.const 64)) (br $again))");
    assert_contained(
        &repository.ask_with(&fixture, &["--allow", "ui"]),
        "limit of 5000 host calls",
    );
    let run = repository.run(&[
        "tool",
        "unruly",
        "--plugin",
        &repository.build(&fixture),
        "--allow",
        "ui",
    ]);
    assert_eq!(run.stderr.matches("look at me").count(), 20);
}

#[test]
fn a_flood_of_warnings_or_an_endless_error() {
    let repository = repository();
    let warnings = (0..500).map(|number| format!("warning {number}")).collect::<Vec<_>>();
    let fixture =
        Fixture::tool().reply(json!({ "status": "not_applicable", "warnings": warnings }));
    assert_contained(&repository.ask_with(&fixture, &[]), "and 480 more warnings");

    let fixture = Fixture::tool()
        .text("error", "x".repeat(100_000))
        .body("(return (call $fail (call $error)))");
    let session = repository.ask_with(&fixture, &[]);
    assert_contained(&session, "xxx");
    assert!(session["warnings"].to_string().len() < 5000);
}

#[test]
fn a_trap_shows_the_name_and_what_was_logged() {
    let repository = repository();
    let fixture = Fixture::tool()
        .import("log", "write", "(param i32 i32)")
        .text("line", "about to give up")
        .body("(call $write (call $line)) unreachable");
    let run = repository.run(&["tool", "unruly", "--plugin", &repository.build(&fixture)]);
    assert_fails(&run, "tool `unruly` stopped: it crashed; it logged:\n  about to give up\n");
}

#[cfg(target_os = "linux")]
#[test]
fn compiling_has_limits_of_its_own() {
    let repository = repository();
    let branch = "(if (i32.load (i32.const 0)) (then (drop (call $fail (call $head)))))";
    let costly =
        Fixture::tool().item(&format!("(func $long (export \"long\") {})", branch.repeat(100_000)));
    let file = repository.build(&costly);
    for (setting, limit) in
        [("seconds = 1", "time limit of 1s"), ("memory_mib = 64", "memory limit of 64 MiB")]
    {
        repository.configure(&format!("[compile]\n{setting}\n"));
        assert_fails(&repository.run(&["plugin", "install", &file]), limit);
    }
}
