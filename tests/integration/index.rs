//! `sleuth index`, and the index as the other commands use it.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::environment::{Environment, Run, places};
use crate::mcp::client::Client;

fn status(environment: &Environment) -> Value {
    environment.run(&["--json", "index", "--status"]).json()
}

fn wait_until_complete(environment: &Environment) {
    let start = Instant::now();
    while let status = status(environment)
        && (status["state"] != "usable" || status["indexed"] != status["files"])
    {
        assert!(start.elapsed() < Duration::from_secs(120), "{status}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn calls(environment: &Environment) -> Vec<String> {
    places(&environment.tool("uses", json!({ "name": "charge" })))
}

fn shop() -> Environment {
    Environment::with(&[
        ("pay.py", "def charge(card):\n    pass\n"),
        ("cart.py", "from pay import charge\n\ndef check_out():\n    charge(1)\n"),
    ])
}

/// A C function with a stub of its name, and a call in each of many files.
fn kernel(files: usize, functions: usize) -> Environment {
    let environment = Environment::with(&[
        (
            "include/slab.h",
            "static __always_inline __alloc_size(1) void *reserve(int size) { return 0; }\n",
        ),
        ("aid/slab.h", "static inline void *reserve(int size) { return 0; }\n"),
    ]);
    let filling: String = (0..functions)
        .map(|it| format!("static int f{it}(int a)\n{{\n\n\n\n\n\treturn a;\n}}\n"))
        .collect();
    for number in 0..files {
        let call =
            format!("#include <include/slab.h>\nint probe{number}(void) {{ reserve(1); }}\n");
        environment.write(format!("drivers/{number}.c"), call + &filling);
    }
    environment
}

#[test]
fn it_is_built_reported_and_removed() {
    let environment = shop();
    let absent = environment.run(&["index", "--status"]);
    assert_eq!(
        (absent.status, &*absent.stdout),
        (1, "This repository has no index. `sleuth index` builds one.\n")
    );
    assert!(environment.run(&["index"]).stdout.starts_with("Indexed 2 of 2 files in "));
    assert!(
        environment.run(&["index"]).stdout.starts_with("The index already covers all 2 files.")
    );
    environment.write("new.py", "");
    assert!(
        environment
            .run(&["index", "--status"])
            .stdout
            .starts_with("The index covers 2 of 3 files.")
    );

    let folder = std::path::PathBuf::from(status(&environment)["folder"].as_str().unwrap());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.metadata().unwrap()) & 0o777, 0o700);
    assert!(environment.run(&["index", "--remove"]).stdout.starts_with("Removed the index"));
    assert!(!folder.exists());
    assert_eq!(environment.run(&["index", "--remove"]).stdout, "This repository has no index.\n");
}

#[test]
fn a_server_builds_it_and_follows_branches_and_ignore_rules() {
    let environment = shop();
    environment.git(&["init"]);
    environment.git(&["add", "."]);
    environment.git(&["commit", "-m", "Charge the card"]);
    environment.git(&["switch", "-c", "later"]);
    environment.write("cart.py", "from pay import charge\ndef check_out():\n\n\n    charge(1)\n");
    environment.git(&["commit", "-am", "Move the call"]);
    let mut client = Client::start(&mut environment.sleuth(&["mcp"]));
    let mut lines = || {
        let found = client.call("grep", json!({ "pattern": r"\bcharge\(1" }));
        let text = crate::mcp::client::text(&found).to_owned();
        ["cart.py:4", "cart.py:5", "extra.py:1"].map(|place| text.contains(place))
    };
    assert_eq!(lines(), [false, true, false]);
    wait_until_complete(&environment);
    assert_eq!([lines(), lines()], [[false, true, false]; 2]);
    environment.git(&["switch", "main"]);
    environment.write("extra.py", "charge(1)\n");
    assert_eq!(lines(), [true, false, true]);
    wait_until_complete(&environment);
    assert_eq!(lines(), [true, false, true]);
    environment.write(".git/info/exclude", "extra.py\n");
    assert_eq!(lines(), [true, false, false]);
    environment.git(&["add", "-f", "extra.py"]);
    assert_eq!(lines(), [true, false, true]);
}

#[test]
fn a_question_mends_a_damaged_index() {
    let environment = shop();
    environment.run(&["index"]);
    let folder = status(&environment)["folder"].as_str().unwrap().to_owned();
    std::fs::write(format!("{folder}/files/meta.json"), "{").unwrap();
    environment.run(&["--no-index", "who calls charge"]);
    assert_eq!(status(&environment)["state"], "damaged");
    assert_eq!(calls(&environment), ["cart.py:4", "pay.py:1"]);
    wait_until_complete(&environment);
}

#[test]
fn writers_that_are_killed_or_run_at_once_leave_it_right() {
    let environment = shop();
    (0..150).for_each(|it| {
        environment.write(format!("other/{it}.py"), "def f(a):\n    return a\n".repeat(40))
    });
    let start = || {
        environment.sleuth(&["index"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for milliseconds in [5, 20, 60, 150, 400] {
        let mut writer = start();
        std::thread::sleep(Duration::from_millis(milliseconds));
        writer.kill().unwrap();
        writer.wait().unwrap();
        assert_eq!(calls(&environment), ["cart.py:4", "pay.py:1"]);
    }
    let writers = [start(), start(), start()];
    assert_eq!(calls(&environment), ["cart.py:4", "pay.py:1"]);
    writers.into_iter().for_each(|mut writer| assert!(writer.wait().unwrap().success()));
    assert_eq!(status(&environment)["indexed"], 152);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_says_why_and_loses_nothing() {
    let environment = shop();
    environment.run(&["index"]);
    environment.write(
        "big.py",
        String::from_iter((0..3000).map(|it| format!("def f{it}(): charge({it})\n"))),
    );
    let mut limited: Command = environment.command("sh");
    limited.args([
        "-c",
        r#"trap "" XFSZ; ulimit -f 8; exec "$0" index"#,
        env!("CARGO_BIN_EXE_sleuth"),
    ]);
    let run = Run::of(&mut limited, b"");
    assert!(
        run.status == 2
            && run.stderr.contains("cannot write the index")
            && run.stderr.contains("too large"),
        "{run:?}"
    );
    assert_eq!(status(&environment)["indexed"], 2);
    assert!(calls(&environment).contains(&"big.py:3000".to_owned()));
    assert!(environment.run(&["index"]).stdout.starts_with("Indexed 1 of 3 files"));
}

#[test]
fn callers_are_complete_with_it_and_say_their_share_without() {
    let environment = kernel(120, 200);
    let without = environment.run(&["who calls reserve"]);
    assert!(without.stdout.contains("`reserve` (include/slab.h:1) has at least "), "{without:?}");
    assert!(without.stdout.contains(" of the 122 files that may matter ("), "{without:?}");
    assert!(
        without
            .stderr
            .ends_with("hint: `sleuth index` makes questions about this repository faster\n")
    );

    environment.run(&["index"]);
    let with = environment.run(&["who calls reserve"]);
    assert!(
        with.stdout.contains("`reserve` (include/slab.h:1) has 120 resolved calls"),
        "{with:?}"
    );
    assert!(!with.stderr.contains("hint"), "{with:?}");
    let impact = environment
        .tool("impact", json!({ "name": "reserve", "defined_in": "include", "depth": 1 }));
    assert_eq!(places(&impact).iter().filter(|it| it.starts_with("drivers/")).count(), 120);
}

#[test]
fn a_question_may_start_with_the_commands_name() {
    let environment = shop();
    let session = environment.run(&["--json", "index", "out", "of", "range"]).json();
    assert_eq!(session["goal"], "index out of range");
    assert_eq!(environment.run(&["index", "--status"]).status, 1);
}
