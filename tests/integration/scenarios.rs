//! Runs each file in `tests/scenarios` through the real components, on the fixtures.

use std::fs;

use crate::environment::{Environment, checkout};

#[cfg(unix)]
#[test]
fn every_scenario_holds() {
    let fixtures = Environment::fixture("");
    fixtures.git(&["init", "--quiet", "shop"]);
    fixtures.write("shop/.gitignore", "build/\n");
    fixtures.write_executable("shop/build/bin/cursor-agent", "");
    for file in fs::read_dir(checkout().join("tests/scenarios")).unwrap() {
        let run = fixtures.run(&["eval", file.unwrap().path().to_str().unwrap()]);
        assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn eval_scores_ranks_and_abstentions() {
    let environment = Environment::with(&[("alpha.py", "x = 1\n"), ("alpha_beta.py", "x = 2\n")]);
    let file = environment.home().join("set.jsonl");
    let lines = [
        r#"{"question": "alpha", "relevant": ["./alpha.py"]}"#,
        "",
        r#"{"question": "alpha", "relevant": ["alpha_beta.py"], "expect": {"path": "alpha_beta.py"}}"#,
        r#"{"question": "gamma", "relevant": []}"#,
    ];
    fs::write(&file, format!("\u{feff}{}\r\n", lines.join("\r\n"))).unwrap();
    let run = environment.run(&["eval", file.to_str().unwrap(), "--planner", "classic", "--json"]);
    let summary = &run.json()["planners"][0];
    assert_eq!(run.status, 1);
    assert_eq!(summary["ndcg_at_10"], (1.0 + 1.0 / 3_f64.log2()) / 2.0);
    assert_eq!((&summary["accuracy_at_1"], &summary["accuracy_at_5"]), (&0.5.into(), &1.0.into()));
    assert_eq!(summary["absent_refused"], 1.0);
    assert_eq!(
        summary["trials"][1]["failures"][0],
        r#"expected the path "alpha_beta.py", got "alpha.py""#
    );

    fs::write(&file, "\n{\"question\": \"a\", \"expect\": {\"tool\": []}}\n").unwrap();
    assert!(
        environment
            .run(&["eval", file.to_str().unwrap()])
            .stderr
            .contains("line 2: unknown field `tool`")
    );
    fs::write(&file, r#"{"question": "a", "category": "own", "expects": {}}"#).unwrap();
    let refused = environment.run(&["eval", file.to_str().unwrap()]).stderr;
    assert!(refused.contains("line 1: `expects` would check nothing"), "{refused}");
    fs::write(&file, r#"{"question": " "}"#).unwrap();
    let refused = environment.run(&["eval", file.to_str().unwrap()]).stderr;
    assert!(refused.contains("line 1: the question is empty"), "{refused}");
    fs::write(&file, r#"{"question": "alpha", "relevant": ["alfa.py"]}"#).unwrap();
    let warned = environment.run(&["eval", file.to_str().unwrap()]).stderr;
    assert!(warned.contains("line 1: the relevant file alfa.py does not exist"), "{warned}");
}

#[test]
fn a_whole_corpus_is_scored_on_the_same_files() {
    let environment = Environment::with(&[
        ("greek/src/alpha.py", "x = 1\n"),
        ("corpora.json", r#"{"greek": {"root": "src"}}"#),
        ("set.jsonl", r#"{"corpus": "greek", "question": "alpha", "relevant": ["alpha.py"]}"#),
    ]);
    for (options, first) in [(&[][..], "alpha.py"), (&["--whole"], "src/alpha.py")] {
        let printed = environment.run(&[&["eval", "set.jsonl", "--json"], options].concat()).json();
        let trial = &printed["planners"][0]["trials"][0];
        assert_eq!((&trial["files"][0], &trial["rank"]), (&first.into(), &1.into()));
    }
}
