//! Asks for callers in the small repositories of `tests/callers`.
//!
//! Each holds its files after lines of `--- PATH`. A line of code that ends with `=> NAME` must be a
//! resolved call of NAME, one with `=? NAME` a possible call, and no other line may be listed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};

use crate::environment::{Environment, checkout};

/// A path, a line, and whether the call is resolved.
type Call = (String, u64, bool);

#[test]
fn the_marked_calls_are_listed_and_no_others() {
    let mut faults = Vec::new();
    for case in fs::read_dir(checkout().join("tests/callers")).unwrap() {
        let (environment, text) =
            (Environment::new(), fs::read_to_string(case.unwrap().path()).unwrap());
        let mut expected: BTreeMap<&str, BTreeSet<Call>> = BTreeMap::new();
        for file in text.split("\n--- ").skip(1) {
            let (path, code) = file.split_once('\n').unwrap_or((file, ""));
            environment.write(path, format!("{code}\n"));
            for (line, code) in (1..).zip(code.lines()) {
                if let [name, mark @ ("=>" | "=?"), "//" | "#" | "--"] =
                    code.rsplit(' ').take(3).collect::<Vec<_>>()[..]
                {
                    expected.entry(name).or_default().insert((path.to_owned(), line, mark == "=>"));
                }
            }
        }
        assert!(!expected.is_empty());
        for (name, expected) in expected {
            let results = results(&environment, "uses", json!({ "name": name, "calls": true }));
            let call = |it: &Value| {
                (
                    it["path"].as_str().unwrap().to_owned(),
                    it["start_line"].as_u64().unwrap(),
                    it["data"]["resolved"] == true,
                )
            };
            let listed: BTreeSet<_> =
                results.iter().filter(|it| it["data"]["use"] == "call").map(call).collect();
            if listed != expected {
                faults.push(format!(
                    "{name}: lacks {:?}, has {:?}",
                    &expected - &listed,
                    &listed - &expected
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn results(environment: &Environment, tool: &str, arguments: Value) -> Vec<Value> {
    let session = environment.run(&["--json", "tool", tool, &arguments.to_string()]).json();
    session["results"].as_array().unwrap().clone()
}

fn subtypes(files: &[(&str, &str)], name: &str) -> Vec<String> {
    let found =
        results(&Environment::with(files), "symbols", json!({ "name": name, "subtypes": true }));
    found.iter().map(|it| it["symbol"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn subtypes_follow_each_languages_rules() {
    let go = "package m\n\
        type Opener interface { Open() error }\n\
        type Door interface { Opener; Shut(hard bool) }\n\
        type Hinge struct{}\n\
        func (h Hinge) Open() error { return nil }\n\
        type Gate struct{ Hinge }\n\
        func (g *Gate) Shut(hard bool) {}\n\
        type Shop struct{ Hinge }\n\
        func (s Shop) Shut(hour int) {}\n";
    assert_eq!(subtypes(&[("door.go", go)], "Door"), ["Gate"]);

    let java = [
        ("a/Task.java", "package a;\npublic interface Task { void run(); }"),
        (
            "a/Pool.java",
            "package a;\nclass Pool { Task idle() { return new Task() { public void run() {} }; } }",
        ),
        ("b/Job.java", "package b;\nimport org.build.Task;\nclass Job implements Task {}"),
    ];
    assert_eq!(subtypes(&java, "Task"), ["an anonymous class in Pool.idle"]);

    let partial = [
        ("A.cs", "interface IShape {}\npartial class Box : IShape {}"),
        ("B.cs", "partial class Box : IShape {}"),
    ];
    assert_eq!(subtypes(&partial, "IShape"), ["Box"]);
    assert_eq!(
        subtypes(&[("lib.rs", "trait Marker {}\nstruct Flag;\nimpl Marker for Flag {}")], "Marker"),
        ["Flag"]
    );
}

#[test]
fn only_imports_that_run_make_a_cycle() {
    let environment = Environment::with(&[
        ("order.ts", "import { Line } from './line'\nexport class Order { lines: Line[] = [] }"),
        ("line.ts", "import { Order } from './order'\nexport class Line { order = new Order() }"),
        (
            "base.ts",
            "import { Heir } from './heir'\nexport class Base { make() { return new Heir() } }",
        ),
        ("heir.ts", "import { Base } from './base'\nexport class Heir extends Base {}"),
    ]);
    let printed = environment.run(&["tool", "review", r#"{"category": "cycles"}"#]).stdout;
    assert!(printed.contains("heir.ts") && !printed.contains("line.ts"), "{printed}");
}

#[test]
fn what_a_framework_loads_is_not_unused() {
    let unused = |dependencies: &str| {
        let manifest = format!(r#"{{"name": "site", "dependencies": {{{dependencies}}}}}"#);
        let hooks = ("src/hooks.server.ts", "export function handleFetch() {}");
        let environment = Environment::with(&[("package.json", &manifest), hooks]);
        environment.run(&["tool", "review", r#"{"category": "unused"}"#]).stdout
    };
    assert!(unused("").contains("handleFetch"));
    assert!(!unused(r#""@sveltejs/kit": "2""#).contains("handleFetch"));
}

#[test]
fn a_name_in_a_file_too_large_to_parse_is_not_called_unused() {
    let table = format!("{}lookup_rate(1)\n", "ROW = 1\n".repeat(300_000));
    let environment =
        Environment::with(&[("rates.py", "def lookup_rate(n): pass\n"), ("table.py", &table)]);
    let printed = environment.run(&["tool", "uses", r#"{"name": "lookup_rate"}"#]).stdout;
    assert!(printed.contains("also in table.py, which could not be parsed"), "{printed}");
}

#[test]
fn a_language_with_no_grammar_is_listed_by_text() {
    let environment = Environment::with(&[
        ("Lamp.java", "class Lamp { static void warmUp() {} void light() { warmUp(); } }"),
        ("Alarm.groovy", "def ring() {\n    Lamp.warmUp()\n}"),
    ]);
    let printed =
        environment.run(&["tool", "uses", r#"{"name": "Lamp.warmUp", "calls": true}"#]).stdout;
    assert!(printed.contains("1 resolved call; its name is also on 1 line of Groovy"), "{printed}");
}
