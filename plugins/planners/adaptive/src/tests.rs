//! The planner on plain inputs: the built-ins' descriptors, a question, and scripted reports.

use std::fs;

use sleuth_sdk::glue::PlannerExport;
use sleuth_sdk::glue::planner::exports::sleuth::plugin::planner_api::Guest;
use sleuth_sdk::{Value, json};

use crate::Adaptive;

#[derive(Default)]
struct Script {
    installed: Vec<Value>,
    earlier: Vec<Value>,
    /// By tool. Any other answers with one function.
    reports: Vec<(&'static str, Value)>,
    choice: Option<usize>,
}

struct Run {
    /// Each as `[tool, arguments]`, without the reading of results.
    calls: Vec<Value>,
    options: Value,
    conclusion: Value,
}

impl Run {
    fn tools(&self) -> Vec<&str> {
        self.calls.iter().map(|call| call[0].as_str().unwrap()).collect()
    }
}

fn built_ins() -> impl Iterator<Item = Value> {
    let dist = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../dist")).unwrap();
    let mut files: Vec<_> = dist.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let manifests = files.into_iter().filter(|file| file.extension().unwrap() == "json");
    let manifests =
        manifests.map(|file| serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap());
    manifests.filter(|manifest| manifest["kind"] == "tool").map(|mut manifest| {
        manifest["descriptor"]["built_in"] = json!(true);
        manifest["descriptor"]["capabilities"] = manifest["capabilities"].take();
        manifest["descriptor"].take()
    })
}

impl Script {
    fn ask(&self, question: &str) -> Run {
        let tools: Vec<_> = self.installed.iter().cloned().chain(built_ins()).collect();
        let mut input = json!({ "question": question, "tools": tools, "earlier": self.earlier });
        let (mut calls, mut options) = (Vec::new(), Value::Null);
        loop {
            let step = PlannerExport::<Adaptive>::next(input.to_string()).unwrap();
            let step: Value = serde_json::from_str(&step).unwrap();
            input = match step["action"].as_str().unwrap() {
                "conclude" => return Run { calls, options, conclusion: step },
                "ask_user" => {
                    options = step["options"].clone();
                    json!({ "index": self.choice })
                }
                _ => {
                    let asked = step["calls"].as_array().unwrap();
                    let noted = asked.iter().filter(|call| call["tool"] != "read");
                    calls.extend(noted.map(|call| json!([call["tool"], call["arguments"]])));
                    json!({ "reports": Vec::from_iter(asked.iter().map(|call| self.report(&call["tool"]))) })
                }
            };
        }
    }

    fn report(&self, tool: &Value) -> Value {
        let place = json!({ "kind": "code", "path": "shop/cart.py", "start_line": 4, "end_line": 9, "symbol": "Cart.total" });
        let usual = json!({ "status": "answered", "headline": "Found.", "confidence": 0.9, "results": [place] });
        let scripted = self.reports.iter().find(|(name, _)| tool == name);
        let mut report = scripted.map_or(usual, |(_, report)| report.clone());
        report["tool"] = tool.clone();
        report
    }

    fn after(subject: Value, reading: &str) -> Self {
        let results = json!([{ "path": "a.py", "line": 3, "symbol": "first_caller" }, { "path": "b.py", "line": 7, "symbol": "second_caller" }]);
        Self {
            earlier: vec![json!({ "subject": subject, "reading": reading, "results": results })],
            ..Self::default()
        }
    }

    fn with(tool: &'static str, report: Value) -> Self {
        Self { reports: vec![(tool, report)], ..Self::default() }
    }
}

fn ask(question: &str) -> Run {
    Script::default().ask(question)
}

#[test]
fn an_answer_says_how_the_question_was_read() {
    let run = ask("Hi! Is anything still invoking `apply_discount()`?");
    assert_eq!(run.calls, [json!(["uses", { "name": "apply_discount", "calls": true }])]);
    assert_eq!(run.conclusion["reading"], "who calls apply_discount");
    assert_eq!(run.conclusion["subject"]["symbol"], "apply_discount");
    assert_eq!(
        ask("how does it retry uploads").conclusion["reading"],
        "search the code for retry uploads"
    );
}

#[test]
fn a_plain_word_is_looked_up() {
    let names = |data| Script::with("names", json!({ "status": "answered", "data": data }));
    let run = names(json!({ "revisions": { "trunk": ["trunk"] } })).ask("what changed since trunk");
    assert_eq!(run.calls[1], json!(["git", { "operation": "log", "scope": "since trunk" }]));
    let run =
        names(json!({ "paths": { "cart.py": ["shop/cart.py"] } })).ask("recent changes to cart.py");
    assert_eq!(run.calls[1], json!(["git", { "operation": "log", "path": "shop/cart.py" }]));
}

#[test]
fn follow_ups_keep_the_subject_its_file_and_its_qualifier() {
    let script = Script::after(
        json!({ "symbol": "Cart.total", "path": "shop/cart.py", "line": 4 }),
        "who calls Cart.total",
    );
    let of_total = |more: Value| {
        let mut arguments = json!({ "name": "Cart.total", "defined_in": "shop/cart.py" });
        arguments.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        arguments
    };
    for (question, call) in [
        ("who calls it", json!(["uses", of_total(json!({ "calls": true }))])),
        ("and its tests", json!(["impact", of_total(json!({ "tests": true }))])),
        ("and what would break without it", json!(["impact", of_total(json!({}))])),
        ("show me", json!(["show", { "name": "shop/cart.py:4" }])),
        ("the second one", json!(["show", { "name": "b.py:7" }])),
        (
            "who calls the second one",
            json!(["uses", { "name": "second_caller", "calls": true, "defined_in": "b.py" }]),
        ),
        ("what about cart_count", json!(["uses", { "name": "cart_count", "calls": true }])),
        ("how do I run the tests", json!(["discovery", { "topic": "test" }])),
        ("what changed last week", json!(["git", { "operation": "log", "scope": "last week" }])),
    ] {
        assert_eq!(script.ask(question).calls.last(), Some(&call), "{question}");
    }
    let why = script.ask("why").calls.pop().unwrap();
    assert_eq!((&why[1]["operation"], &why[1]["start_line"]), (&json!("why"), &json!(4)));
    assert_eq!(script.ask("how does it retry").tools(), ["search"]);
}

#[test]
fn two_needs_get_two_steps() {
    let run = ask("where is cart_total and who calls it");
    assert_eq!(run.tools(), ["symbols", "uses"]);
    assert_eq!(run.conclusion["further"][0]["reading"], "who calls Cart.total");
    assert_eq!(ask("how are coupons applied and where are they stored").tools(), ["search"]);
}

#[test]
fn what_cannot_be_done_is_said_with_no_tool_run() {
    for (question, words) in [
        ("rewrite cart_total so that it takes no code", "does not write"),
        ("please run cart_total with an empty basket", "does not run"),
        ("what is the capital of Peru", "needs a language model"),
        ("who calls it", "does not say which function"),
    ] {
        let run = ask(question);
        assert!(
            run.calls.is_empty() && run.conclusion["sufficient_evidence"] == false,
            "{question}"
        );
        assert!(
            run.conclusion["conclusion"].as_str().unwrap().contains(words),
            "{}",
            run.conclusion
        );
    }
}

#[test]
fn a_tool_that_declines_a_plain_question_is_not_followed_by_a_search() {
    let defined = json!({ "status": "answered", "results": [{ "path": "Cart.hs", "start_line": 2, "data": { "definition": "text" } }] });
    let reports = vec![
        ("flow", json!({ "status": "not_applicable", "summary": "no function" })),
        ("symbols", defined),
    ];
    let run = Script { reports, ..Script::default() }.ask("how does cartTotal reach applyDiscount");
    assert_eq!(run.tools(), ["flow", "symbols"]);
    assert_eq!(run.conclusion["sufficient_evidence"], false);
    assert!(run.conclusion["conclusion"].as_str().unwrap().contains("does not parse"));
}

#[test]
fn of_two_close_readings_the_user_chooses_or_is_offered_the_other() {
    let twin = |name: &str, first: &str| json!({ "name": name, "examples": [{ "ask": [first, "which gizmos are due", "due gizmos"] }] });
    let installed = vec![twin("red", "red gizmos"), twin("blue", "blue gizmos")];
    let run =
        Script { installed: installed.clone(), ..Script::default() }.ask("which gizmos are due");
    let (taken, other) = (&run.conclusion["reading"], &run.conclusion["other_reading"]);
    assert_eq!(run.options, json!([taken, other]));
    let chosen =
        Script { installed, choice: Some(1), ..Script::default() }.ask("which gizmos are due");
    assert_eq!(
        (&chosen.conclusion["reading"], &chosen.conclusion["other_reading"]),
        (other, &Value::Null)
    );
}

#[test]
fn a_tool_with_only_phrases_is_reached_as_before() {
    let tool = json!({ "name": "owners", "phrases": ["who owns"], "parameters": { "required": ["path"] } });
    let script = Script { installed: vec![tool], ..Script::default() };
    assert_eq!(
        script.ask("and who owns src/net?").calls,
        [json!(["owners", { "path": "src/net" }])]
    );
    let declining =
        Script { reports: vec![("owners", json!({ "status": "not_applicable" }))], ..script };
    assert_eq!(declining.ask("who owns src/net").tools().last(), Some(&"git"));
}

#[test]
fn only_a_question_wholly_about_the_forge_goes_there() {
    assert_eq!(ask("any open PRs?").tools(), ["gh"]);
    for question in [
        "how are pull requests parsed",
        "what issues does the tokenizer have",
        "why is the ci badge cached",
    ] {
        assert!(!ask(question).tools().contains(&"gh"), "{question}");
    }
}

#[test]
fn pasted_output_is_mapped_whatever_is_around_it() {
    let trace =
        "2026-03-02T10:15:01.1Z \x1b[31m  File \"/ci/shop/cart.py\", line 5, in total\x1b[0m";
    assert_eq!(ask(&format!("help!\n```\n{trace}\n```\nany idea?")).tools(), ["stack-trace"]);
    let run = ask("prod keeps logging\n2026-03-02 10:15:01 ERROR the ledger is full\nwhy?");
    assert_eq!(run.calls, [json!(["error-origin", { "text": "ERROR the ledger is full" }])]);
}

#[test]
fn an_installed_tool_wins_a_tie_with_a_built_in() {
    let examples = json!([{ "ask": ["who owns {path}"], "arguments": { "path": "{path}" } }]);
    let script = Script {
        installed: vec![json!({ "name": "owners", "examples": examples })],
        ..Script::with("names", json!({ "data": { "paths": { "src": ["src"] } } }))
    };
    assert_eq!(script.ask("who owns src").calls.pop(), Some(json!(["owners", { "path": "src" }])));
}

#[test]
fn an_installed_tool_takes_rewordings_of_its_examples_from_a_built_in() {
    let ask = ["what is left to do", "list the TODO notes", "any TODOs in {path}"];
    let examples = json!([{ "ask": ask, "arguments": { "path": "{path}" } }]);
    let script = Script {
        installed: vec![json!({ "name": "notes", "examples": examples })],
        ..Script::with("names", json!({ "data": { "paths": { "src": ["src"] } } }))
    };
    let last_tool = |question| script.ask(question).calls.pop().unwrap()[0].clone();
    assert_eq!(last_tool("are there any TODO notes left in src?"), "notes");
    assert_eq!(last_tool("what are the oldest todos"), "inventory");
    assert_eq!(last_tool("how are todos saved to the database"), "search");
}

#[test]
fn a_plain_word_is_looked_up_when_its_definition_is_asked_for() {
    for question in ["where is jsonify defined", "where is secho declared?"] {
        assert_eq!(ask(question).tools().last(), Some(&"symbols"), "{question}");
    }
}

#[test]
fn the_file_of_tests_that_bears_the_name_leads() {
    let results =
        ["help_test.go", "price_rule_test.go"].map(|path| json!({ "path": path, "start_line": 1 }));
    let report = json!({ "status": "answered", "confidence": 0.6, "results": results });
    let run = Script::with("search", report).ask("where are the tests for price rule");
    assert_eq!(run.conclusion["results"][0]["path"], "price_rule_test.go");
}
