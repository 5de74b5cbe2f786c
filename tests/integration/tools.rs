//! The arguments of `find`, `grep` and `read`.

use serde_json::json;

use crate::environment::{Environment, Run, places};

#[test]
fn find_ranks_implementations_first_only_when_asked() {
    let shop = Environment::fixture("shop");
    assert_eq!(places(&shop.tool("find", json!({ "query": "replay" })))[0], "include/replay.h");
    let ranked = places(&shop.tool("find", json!({ "query": "replay", "impl": true })));
    assert_eq!((ranked[0].as_str(), ranked.len()), ("src/replay_service.cpp", 4));
    assert_eq!(
        places(&shop.tool("find", json!({ "query": "include router" }))),
        ["include/command_router.h"]
    );
    assert_eq!(
        places(&shop.tool("find", json!({ "query": "*.{kt,yml}" }))),
        ["shop/Voucher.kt", ".github/workflows/ci.yml"]
    );
}

#[cfg(unix)]
#[test]
fn find_gives_a_program_on_path_without_running_it() {
    let environment = Environment::new();
    environment.write_executable("../bin/frobnicate", "#!/bin/sh\n: > ran\n");
    let bin = environment.root.with_file_name("bin");
    let run = Run::of(
        environment.sleuth(&["--planner", "classic", "find frobnicate binary"]).env("PATH", &bin),
        b"",
    );
    assert!(run.stdout.contains(bin.join("frobnicate").to_str().unwrap()), "{run:?}");
    assert!(!environment.root.join("ran").exists());
}

#[test]
fn grep_options() {
    let environment =
        Environment::with(&[("a.py", "Port\nport\nexport\na.b\n"), ("sub/b.rs", "port\naxb\n")]);
    for (arguments, expected) in [
        (json!({ "pattern": "port" }), "a.py:1 a.py:2 a.py:3 sub/b.rs:1"),
        (json!({ "pattern": "Port" }), "a.py:1"),
        (
            json!({ "pattern": "port", "case_sensitive": true, "whole_word": true }),
            "a.py:2 sub/b.rs:1",
        ),
        (json!({ "pattern": "a.b", "literal": true }), "a.py:4"),
        (json!({ "pattern": "port", "glob": "*.rs" }), "sub/b.rs:1"),
        (json!({ "pattern": "a.b", "glob": "!sub" }), "a.py:4"),
        (json!({ "pattern": "a.b", "path": "sub/" }), "sub/b.rs:2"),
    ] {
        assert_eq!(
            places(&environment.tool("grep", arguments.clone())).join(" "),
            expected,
            "{arguments}"
        );
    }
    let limited = environment.tool("grep", json!({ "pattern": "port", "limit": 1, "context": 1 }));
    assert_eq!(limited["tools_used"][0]["result"], "4 matches in 2 files");
    assert_eq!(
        limited["answer"],
        "`port` has 4 matches in 2 files, of which 1 follow.\n\na.py:1\n  1 │ Port\n  2 │ port"
    );
}

#[test]
fn a_struct_is_found_among_more_users_than_are_parsed() {
    let environment = Environment::with(&[("z/packet.h", "struct packet {\n    int size;\n};\n")]);
    for number in 0..60 {
        environment.write(
            format!("{number}.c"),
            format!("int size{number}(struct packet *it) {{ return 0; }}\n"),
        );
    }
    let session = environment.tool("uses", json!({ "name": "packet" }));
    assert!(
        session["conclusion"].as_str().unwrap().starts_with("`packet` (z/packet.h:1) has 60"),
        "{session}"
    );
}

#[test]
fn read_is_numbered_and_bounded() {
    let text: String = (1..=300).map(|number| format!("line {number}\n")).collect();
    let environment = Environment::with(&[("a.txt", &text)]);
    let range = environment.tool("read", json!({ "path": "a.txt:9-10" }));
    assert_eq!(range["answer"], "a.txt:9, lines 9 to 10 of 300\n\n   9 │ line 9\n  10 │ line 10");
    let whole = environment.tool("read", json!({ "path": "a.txt" }));
    assert_eq!(whole["results"][0]["end_line"], 200);
    assert!(whole["warnings"][0].as_str().unwrap().contains("stopped at line 200 of 300"));
    let past_the_end = environment.tool("read", json!({ "path": "a.txt", "start_line": 301 }));
    assert_eq!(past_the_end["error"]["message"], "a.txt ends at line 300, before line 301");
}

#[test]
fn a_message_that_many_places_print_is_pinned_on_none() {
    let environment = Environment::new();
    for number in 0..4 {
        environment.write(format!("part{number}.py"), "print(\"the disk has no room left\")\n");
    }
    let session = environment.tool("error-origin", json!({ "text": "the disk has no room left" }));
    assert!(session["conclusion"].as_str().unwrap().starts_with("4 places could"), "{session}");
}
