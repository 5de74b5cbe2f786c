//! How `search` ranks places: a floor on this project's own source, and one test for each rule.

use std::fs;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::environment::{Environment, checkout};

/// The questions are model-written and model-labelled, and no weight was fitted on them.
const QUESTIONS: &str = include_str!("ranking.jsonl");
/// Each is a little below what is reached, since the source that is asked about changes too.
const LEAST_FIRST: usize = 7;
const LEAST_IN_FIVE: usize = 13;
const LEAST_REFUSED: usize = 3;

#[derive(Deserialize)]
struct Question {
    question: String,
    /// The end of a path, `:`, and the name of a function. None if the thing is absent.
    right: Vec<String>,
}

fn search(environment: &Environment, query: &str) -> Value {
    environment.run(&["--json", "tool", "search", &json!({ "query": query }).to_string()]).json()
}

/// Each result as `path:name`.
fn places(session: &Value) -> Vec<String> {
    let place = |result: &Value| {
        let name = result["symbol"].as_str().unwrap_or_default().rsplit('.').next().unwrap();
        format!("{}:{name}", result["path"].as_str().unwrap())
    };
    session["results"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn answers_on_the_hosts_source_stay_above_the_floor() {
    // A copy has no history, which would differ from one clone to the next.
    let environment = Environment::fixture("../../host");
    let paths: Vec<_> =
        ignore::Walk::new(checkout().join("host")).map(|it| it.unwrap().into_path()).collect();
    let (mut first, mut in_five, mut refused, mut log) = (0, 0, 0, String::new());
    for line in QUESTIONS.lines() {
        let Question { question, right } = serde_json::from_str(line).unwrap();
        for (file, name) in right.iter().filter_map(|label| label.split_once(':')) {
            let mut files = paths.iter().filter(|path| path.ends_with(file));
            let defines = |path| fs::read_to_string(path).unwrap().contains(&format!("fn {name}"));
            assert!(files.any(defines), "{file} no longer has {name}: update ranking.jsonl");
        }
        let session = search(&environment, &question);
        let found = if session["outcome"] == "success" { places(&session) } else { Vec::new() };
        let rank = found.iter().position(|place| right.iter().any(|label| place.ends_with(label)));
        first += usize::from(rank == Some(0));
        in_five += usize::from(rank.is_some_and(|rank| rank < 5));
        refused += usize::from(right.is_empty() && found.is_empty());
        log += &format!("{rank:?} {question:?} {}\n", session["conclusion"]);
    }
    println!("{first} first, {in_five} among five, {refused} refused\n{log}");
    assert!(first >= LEAST_FIRST && in_five >= LEAST_IN_FIVE && refused >= LEAST_REFUSED);
}

#[test]
fn a_commit_message_points_at_the_function_that_it_changed() {
    let function = |name: &str, limit: &str| {
        format!(
            "def {name}(request):\n    if request.size > {limit}:\n        raise Refused(request)\n\n\n"
        )
    };
    let text = |limit: &str| {
        function("first", "FIRST_LIMIT")
            + &function("second", limit)
            + &function("third", "THIRD_LIMIT")
    };
    let environment = Environment::with(&[("gate.py", &text("0"))]);
    let question = "why is a request from a crawler refused";
    environment.git(&["init", "--quiet"]);
    environment.git(&["add", "."]);
    environment.git(&["commit", "--quiet", "-m", "Start"]);
    environment.write("gate.py", text("SECOND_LIMIT"));
    assert_eq!(places(&search(&environment, question))[0], "gate.py:first");
    environment.git(&["commit", "--quiet", "-am", "Refuse a large request from a crawler"]);
    assert_eq!(places(&search(&environment, question))[0], "gate.py:second");
}

#[test]
fn a_long_function_is_cited_by_the_part_that_matches() {
    let steps = "    step()\n".repeat(150);
    let text =
        format!("def main():\n{steps}    if verbose:\n        print_banner(colour)\n{steps}");
    let session = search(&Environment::with(&[("main.py", &text)]), "print the banner in colour");
    let (result, line) =
        (&session["results"][0], |key: &str| session["results"][0][key].as_u64().unwrap());
    assert_eq!(result["symbol"], "main");
    assert!(
        (line("start_line")..line("end_line")).contains(&153)
            && line("end_line") - line("start_line") < 40
    );
    assert!(session["answer"].as_str().unwrap().contains("153 │     print_banner(colour)"));
}

#[test]
fn generated_code_tests_completions_and_declarations_do_not_lead() {
    let function = "def trim_whitespace(text):\n    \"\"\"Trims whitespace from the text.\"\"\"\n    return text.strip()\n";
    let environment = Environment::with(&[
        ("lib/bundle.py", &format!("# This file is generated. Do not edit.\n\n{function}")),
        ("tests/test_trim.py", function),
        (
            "shell/completion.bash",
            "trim_whitespace() {\n  echo '--trim: trim whitespace from the text'\n}\n",
        ),
        ("text.h", "/* Trims whitespace from the text. */\nvoid trim_whitespace(char *text);\n"),
        ("util.c", "void trim_whitespace(char *text) {\n  while (*text == ' ') text++;\n}\n"),
    ]);
    let found = places(&search(&environment, "where is whitespace trimmed from the text"));
    assert_eq!(found[0], "util.c:trim_whitespace", "{found:?}");
}

#[test]
fn documents_and_unparsed_languages_are_cut_into_places() {
    let environment = Environment::with(&[
        (
            "guide.md",
            "# Guide\n\n## Install\n\nRun it.\n\n## Proxies\n\nSet the proxy address.\n\n## Help\n\nAsk.\n",
        ),
        (
            "queue.zig",
            "fn push() void {\n    grow();\n}\n\n// Drops the oldest entry.\nfn evict() void {\n    head += 1;\n}\n",
        ),
    ]);
    for (query, symbol, lines) in
        [("proxy address", "Proxies", [7, 9]), ("drop the oldest entry", "evict", [6, 8])]
    {
        let first = &search(&environment, query)["results"][0];
        assert_eq!(
            json!([first["symbol"], first["start_line"], first["end_line"]]),
            json!([symbol, lines[0], lines[1]])
        );
    }
}

#[test]
fn the_wording_follows_the_confidence() {
    let send = |name: &str| format!("def {name}(parcel):\n    courier.deliver(parcel)\n\n\n");
    let environment = Environment::with(&[
        ("post.py", &["a1", "b2", "c3", "d4", "e5", "f6"].map(send).concat()),
        ("tax.py", "def round_tax(amount):\n    return round(amount * RATE)\n"),
        ("CHANGES.md", "# Changes\n\nYAML is no longer read.\n"),
    ]);
    for (question, status, opening) in [
        ("how is the tax rounded", 0, "The best match is `round_tax` in tax.py:1."),
        ("how is a parcel delivered", 0, "I am not sure."),
        ("how is a parcel delivered by bluetooth", 1, "Nothing here mentions `bluetooth`."),
        ("how is the tax written as yaml", 1, "No code here mentions `yaml`"),
    ] {
        let run = environment.run(&["--json", "ask", question]);
        let conclusion = run.json()["conclusion"].as_str().unwrap().to_owned();
        assert!(run.status == status && conclusion.contains(opening), "{question}: {conclusion}");
    }
}
