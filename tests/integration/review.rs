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
fn hotspots_and_oversized_code_go_by_history_and_length() {
    let environment = Environment::new();
    let function = |lines: usize| format!("def run():\n{}", "    step()\n".repeat(lines));
    environment.git(&["init", "--quiet"]);
    environment.write(
        "calm.py",
        format!("def rest():\n{}    pass\n", "    # Nothing to do.\n".repeat(900)),
    );
    for commit in 0..5 {
        environment.write("busy.py", function(600 + commit));
        environment.git(&["add", "."]);
        environment.git(&["commit", "--quiet", "--message", "Add a step"]);
    }
    let session = environment.run(&["--json", "review"]).json();
    let [hotspot] = findings(&session, "hotspot")[..] else { panic!("{session}") };
    assert_eq!((&hotspot["path"], &hotspot["data"]["commits"]), (&json!("busy.py"), &json!(5)));
    let [oversized] = findings(&session, "oversized")[..] else { panic!("{session}") };
    assert_eq!((&oversized["symbol"], &oversized["data"]["risk"]), (&json!("run"), &json!("high")));
    assert_eq!(&session["results"][0], oversized);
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
    assert!(printed.contains("Oversized function `Cart.total`"), "{printed}");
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
    assert!(run.stdout.contains("Oversized file ./net/steps.py"), "{run:?}");
    assert!(run.stdout.contains("180000 lines and at least "), "{run:?}");
    assert!(run.stdout.contains("size and hotspots: 1 Python file"), "{run:?}");
}
