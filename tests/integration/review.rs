//! `sleuth review`: what it calls unused, its formats, and its exit status.

use serde_json::{Value, json};

use crate::environment::{Environment, Run};

fn findings<'a>(session: &'a Value, rule: &str) -> Vec<&'a Value> {
    let is_wanted = |result: &&Value| {
        result["data"]["rule"].as_str().is_some_and(|name| name.starts_with(rule))
    };
    session["results"].as_array().unwrap().iter().filter(is_wanted).collect()
}

/// The fixture also holds one of each kind of thing that only looks unused.
#[test]
fn only_what_is_dead_is_called_unused() {
    let session = Environment::fixture("attic").run(&["--json", "review"]).json();
    let name = |finding: &&Value| {
        finding["symbol"].as_str().or(finding["path"].as_str()).unwrap().to_owned()
    };
    let mut unused: Vec<_> = findings(&session, "unused").iter().map(name).collect();
    unused.sort();
    let expected = "Hinge.StaleRusty Shelf._stale_dust _STALE_LIMIT _Size.STALE_HUGE _StaleCrate _stale_step \
        _stale_walk attic/_stale_notes.py staleRelay staleRung stale_flicker";
    assert_eq!(unused.join(" "), expected);
}

#[test]
fn the_risk_to_fail_on_sets_the_exit_status() {
    let environment = Environment::fixture("attic");
    let run = environment.run(&["review"]);
    assert_eq!(run.status, 0);
    assert!(run.stderr.contains("Reviewing the code…") && !run.stderr.contains("Preparing answer"));
    assert_eq!(environment.run(&["review"]).stdout, run.stdout);
    assert_eq!(environment.run(&["review", "--fail-on", "high"]).status, 0);
    assert_eq!(environment.run(&["review", "--fail-on", "medium"]).status, 1);
    assert_eq!(environment.run(&["review", "web", "--fail-on", "medium"]).status, 0);
    assert_eq!(environment.run(&["review", "web", "--fail-on", "low"]).status, 1);

    let run = environment.run(&["review", "cellar"]);
    assert!(run.status == 2 && run.stderr.contains("cellar does not exist"), "{run:?}");
}

#[test]
fn sarif_has_rules_levels_and_encoded_places() {
    let environment = Environment::with(&[("my lib/größe.py", "def _idle() -> None:\n    pass\n")]);
    let log = environment.run(&["review", "--format", "sarif"]).json();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(run["tool"]["driver"]["rules"][0]["id"], "unused-function");
    assert_eq!((&result["ruleId"], &result["level"]), (&json!("unused-function"), &json!("note")));
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "my%20lib/gr%C3%B6%C3%9Fe.py");
    assert_eq!(place["region"], json!({ "startLine": 1, "endLine": 2 }));
}

#[test]
fn the_diagram_marks_cycles() {
    let environment = Environment::with(&[
        ("a.py", "import b\n"),
        ("b.py", "import a\nimport c\n"),
        ("c.py", "def f():\n    import a\n"),
    ]);
    let diagram = environment.run(&["review", "--format", "mermaid"]).stdout;
    for line in [
        "m0[\"a.py\"]:::cycle",
        "m2[\"c.py\"]",
        "m0 ==> m1",
        "m1 --> m2",
        "linkStyle 0,1 stroke:#d33",
    ] {
        assert!(diagram.contains(&format!("  {line}\n")), "{line}: {diagram}");
    }
}

#[test]
fn size_alone_is_one_line_and_complex_code_that_keeps_changing_is_a_finding() {
    let environment = Environment::new();
    let function = |name: &str, branches: usize| {
        let branch = |n| format!("    for a in b{n}:\n        if a:\n            step({n})\n");
        format!("def {name}():\n{}", (0..branches).map(branch).collect::<String>())
    };
    environment.git(&["init", "--quiet"]);
    for commit in 0..5 {
        environment.write("app.py", function("calm", 200) + &function("busy", 12 + commit));
        environment
            .write("flat.py", format!("def run():\n{}", "    step()\n".repeat(120 + commit)));
        environment.git(&["add", "."]);
        environment.git(&["commit", "--quiet", "--message", "Fix a step"]);
    }
    let session = environment.run(&["--json", "review"]).json();
    let [hotspot] = findings(&session, "hotspot")[..] else { panic!("{session}") };
    assert_eq!((&hotspot["symbol"], &hotspot["data"]["commits"]), (&json!("busy"), &json!(5)));
    assert!(findings(&session, "oversized").is_empty());
    let summary = "Size: 2 functions of 100 lines or more (`calm` has 601).";
    assert!(session["answer"].as_str().unwrap().contains(summary), "{session}");

    let session = environment.ask("find oversized code");
    let [longest, _] = findings(&session, "oversized")[..] else { panic!("{session}") };
    assert_eq!((&longest["symbol"], &longest["data"]["risk"]), (&json!("calm"), &json!("high")));

    let since = |revision| environment.run(&["review", "--since", revision]).stdout;
    assert!(!since("HEAD~1").contains("busy") && !since("HEAD~1").contains("Size:"));
}

#[test]
fn generated_and_vendored_code_is_left_out() {
    let dead = |name: &str| format!("def _{name}():\n    pass\n");
    let environment = Environment::with(&[
        ("LICENSE", "Copyright 2020 The Shop Authors\n"),
        (
            ".gitattributes",
            "\u{feff}api/*.py linguist-generated\r\napi/own.py -linguist-generated\r\n",
        ),
        ("api/client.py", &dead("marked")),
        ("api/own.py", &dead("own")),
        ("stubs.py", &format!("# Generated by the compiler.\n{}", dead("generated"))),
        ("vendor/six.py", &dead("vendored")),
        ("lib/tiny/LICENSE", "Copyright (c) 2011 Someone Else\n"),
        ("lib/tiny/tiny.py", &dead("copied")),
        ("lib/till/LICENSE", "Copyright 2024 Shop\n"),
        ("lib/till/till.py", &dead("till")),
    ]);
    assert_eq!(unused(&environment, &[]), ["_own", "_till"]);
    assert_eq!(unused(&environment, &["lib/tiny"]), ["_copied"]);
}

#[test]
fn a_comment_silences_a_finding() {
    let environment = Environment::with(&[
        (
            "a.py",
            "import b  # sleuth-ignore[import-cycle]\n\n# sleuth-ignore[unused] Plugins call it.\n\
            def _kept():\n    _helper()\n\ndef _helper():\n    pass\n\n\
            def _other_rule():  # sleuth-ignore[hotspot]\n    pass\n",
        ),
        (
            "src/main.rs",
            "struct A;\n#[allow(dead_code)]\nimpl A {\n    fn idle() {}\n}\nfn main() { A; }\n",
        ),
        ("b.py", "# sleuth-ignore-file[unused-function]\nimport a\n\ndef _quiet():\n    pass\n"),
    ]);
    assert_eq!(unused(&environment, &[]), ["_other_rule"]);
    assert!(!environment.run(&["review"]).stdout.contains("cycle"));
}

fn unused(environment: &Environment, folder: &[&str]) -> Vec<String> {
    let session = environment.run(&[&["--json", "review"], folder].concat()).json();
    findings(&session, "unused")
        .iter()
        .map(|it| it["symbol"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn what_cannot_be_parsed_does_not_pass_as_clean() {
    let environment = Environment::new();
    let run = environment.run(&["review"]);
    assert!(run.status == 1 && run.stdout.starts_with("Nothing was reviewed: "), "{run:?}");

    environment.write(
        "lib/Cart.groovy",
        format!("class Cart {{\n  def total() {{\n{}  }}\n}}\n", "    add(1)\n".repeat(120)),
    );
    let run = environment.run(&["find dead code"]);
    assert!(run.status == 1 && run.stdout.contains("only 1 Groovy file"), "{run:?}");
    let printed = environment.run(&["review"]).stdout;
    assert!(printed.contains("(`Cart.total` has 122)"), "{printed}");
    assert!(printed.contains("checked only for size and hotspots: 1 Groovy file"), "{printed}");
}

#[test]
fn a_file_too_long_to_parse_is_still_reported_from_a_sub_folder() {
    let functions: String =
        (0..90_000).map(|n| format!("def step_{n}():\n    return {n}\n")).collect();
    let environment =
        Environment::with(&[("app/net/steps.py", &functions), ("app/net/a.py", "x = 1\n")]);
    let mut command = environment.sleuth(&["-C", "..", "review", "./net"]);
    let run = Run::of(command.current_dir(environment.root.join("app")), b"");
    assert!(run.stdout.contains("./net/steps.py has 180000"), "{run:?}");
    assert!(run.stdout.contains("size and hotspots: 1 Python file"), "{run:?}");
}

#[test]
fn tooling_a_module_used_by_its_path_and_numbered_constants_get_no_finding() {
    let branches = "    if ready {\n        step();\n    }\n".repeat(6);
    let function = |name: &str| format!("pub fn {name}(ready: bool) {{\n{branches}}}\n");
    let root = "mod forgotten;\nmod part;\n\npub fn start() {\n    part::go(true);\n}\n\n\
        #[test]\nfn it_starts() {\n    start();\n}\n";
    let environment = Environment::with(&[
        ("Cargo.toml", "[package]\nname = \"kit\"\n"),
        ("src/lib.rs", root),
        ("src/part.rs", &function("go")),
        ("src/forgotten.rs", &function("no")),
        ("packaging/bundle.rs", &function("up")),
        ("extras/main.rs", &format!("mod pack;\n{}", function("all"))),
        ("extras/pack.rs", &function("one")),
        ("main.go", "package main\n\nconst (\n\tred = iota\n\tblue\n)\n\nconst spare = 3\n"),
    ]);
    let session = environment.run(&["--json", "review"]).json();
    let column = |rule: &str, key: &str| {
        Vec::from_iter(findings(&session, rule).iter().map(|it| it[key].as_str().unwrap()))
    };
    assert_eq!(column("untested", "path"), ["src/forgotten.rs"]);
    assert_eq!(column("unused-constant", "symbol"), ["spare"]);
}
