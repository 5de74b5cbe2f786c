//! A folder that holds several repositories.

use serde_json::json;

use crate::environment::{Environment, places};

fn folder() -> Environment {
    let environment = Environment::with(&[
        ("money/package.json", r#"{"name": "@shop/money", "main": "src/index.js"}"#),
        ("money/src/index.js", "export function round(sum) {\n  return Math.round(sum);\n}\n"),
        ("apps/web/package.json", r#"{"name": "web", "dependencies": {"@shop/money": "^1.0.0"}}"#),
        (
            "apps/web/cart.js",
            "import { round } from '@shop/money';\nexport const total = () => round(1.5);\n",
        ),
        ("apps/web/.gitignore", "built.js\n"),
        ("apps/web/built.js", "round(2);\n"),
    ]);
    for (repository, message) in [("money", "Round sums"), ("apps/web", "Show the total")] {
        environment.git(&["-C", repository, "init"]);
        environment.git(&["-C", repository, "add", "."]);
        environment.git(&["-C", repository, "commit", "-m", message]);
    }
    environment
}

#[test]
fn calls_are_resolved_across_them_by_package_name() {
    let environment = folder();
    for _ in 0..2 {
        let session = environment.tool("uses", json!({ "name": "round" }));
        assert_eq!(places(&session), ["apps/web/cart.js:2", "money/src/index.js:1"]);
        assert_eq!(session["results"][0]["note"], "by import");
        environment.run(&["index"]);
    }
}

#[test]
fn history_comes_from_the_owner_of_a_file_or_from_them_all() {
    let environment = folder();
    let answer = |question: &str| environment.ask(question)["answer"].as_str().unwrap().to_owned();
    let has =
        |answer: &str| ["Round sums", "Show the total"].map(|subject| answer.contains(subject));
    assert_eq!(has(&answer("show the recent commits")), [true, true]);
    assert_eq!(has(&answer("history of apps/web/cart.js")), [false, true]);
    assert_eq!(has(&answer("who last changed money/src/index.js")), [true, false]);
    assert_eq!(has(&answer("when was round added")), [true, false]);

    environment.write("money/src/index.js", "export function round() {}\n");
    environment.write("apps/web/new.js", "");
    let status = answer("git status");
    assert!(
        status.contains("money/src/index.js") && status.contains("apps/web/new.js"),
        "{status}"
    );
    assert!(status.contains("several repositories"), "{status}");
}

#[test]
fn uncommitted_work_is_that_of_them_all() {
    let environment = folder();
    environment.write(
        "money/src/index.js",
        "export function rounded(sum) {\n  return Math.round(sum);\n}\n",
    );
    let session = environment.ask("what could my change break");
    assert_eq!(places(&session)[0], "apps/web/cart.js:1", "{}", session["answer"]);

    for arguments in [r#"{"of": "since HEAD"}"#, r#"{"of": "HEAD"}"#] {
        let run = environment.run(&["tool", "change", arguments]);
        assert!(format!("{run:?}").contains("choose one"), "{run:?}");
    }
}

#[test]
fn a_python_package_that_one_declares_and_another_holds_has_its_importers() {
    let environment = folder();
    environment.write("money/src/coins/__init__.py", "def mint(): pass\n");
    environment.write("apps/web/requirements.txt", "coins==1.0\n");
    environment.write("apps/web/till.py", "import coins\n");
    let session = environment.ask("what imports coins");
    assert!(places(&session).iter().any(|it| it == "apps/web/till.py:1"), "{}", session["answer"]);
}
