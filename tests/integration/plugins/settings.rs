//! A plugin's settings come from the user's config file, checked against its schema.

use serde_json::{Value, json};

use super::{Fixture, QUESTION, assert_contained, assert_fails, repository};
use crate::environment::Environment;

fn schema() -> Value {
    json!({ "type": "object", "properties": {
        "limit": { "type": "integer", "minimum": 1, "default": 5, "description": "How many to list." },
        "style": { "enum": ["brief", "full"] },
        "words": { "type": "array", "items": { "type": "string" } },
    } })
}

/// A tool whose error is the settings that it was given.
fn telling(schema: Value) -> Fixture {
    Fixture::tool().with("settings", schema).import("settings", "get", "(param i32)").body(
        "(call $get (i32.const 64)) (return (call $fail (i32.load (i32.const 64)) (i32.load (i32.const 68))))",
    )
}

fn given(environment: &Environment, root: &str) -> Value {
    let session = environment.run(&["--json", "-C", root, "tool", "unruly"]).json();
    serde_json::from_str(session["error"]["message"].as_str().unwrap())
        .unwrap_or_else(|_| panic!("{session}"))
}

#[test]
fn a_repositorys_values_go_before_the_overall_ones_and_those_before_the_defaults() {
    let repository = repository();
    assert_eq!(
        repository.run(&["plugin", "install", &repository.build(&telling(schema()))]).status,
        0
    );
    assert_eq!(given(&repository, "."), json!({ "limit": 5 }));
    for folder in ["work/shop", "work/shop-two", "play"] {
        std::fs::create_dir_all(repository.home().join(folder)).unwrap();
    }
    repository.configure(&format!(
        "\u{feff}[repositories.'~/work/shop/'.settings.unruly]\r\nlimit = 9\r\n\
         [repositories.'{}'.settings.unruly]\r\nlimit = 8\r\nstyle = 'full'\r\n\
         [settings.unruly]\r\nlimit = 7\r\nwords = ['é']\r\n[settings.other]\r\nkey = 1\r\n",
        repository.home().join("work").display()
    ));
    for (root, expected) in [
        ("play", json!({ "limit": 7, "words": ["é"] })),
        ("work/shop-two", json!({ "limit": 8, "words": ["é"], "style": "full" })),
        ("work/shop", json!({ "limit": 9, "words": ["é"], "style": "full" })),
    ] {
        assert_eq!(given(&repository, &format!("../home/{root}")), expected);
    }
    let info = repository.run(&["plugin", "info", "unruly"]);
    assert!(info.stdout.contains("limit (integer, default 5): How many to list."), "{info:?}");
    assert!(info.stderr.contains("there is no plugin named `other` to take this setting"));
}

#[test]
fn a_wrong_one_is_named_with_its_line() {
    let repository = repository();
    repository.install(&telling(schema()));
    for (line, cause) in [
        ("limit = 'many'", "the setting `limit` of tool `unruly` is not valid: want integer"),
        ("limit = 0", "the setting `limit` of tool `unruly` is not valid: must be >=1"),
        (
            "style = 'long'",
            "the setting `style` of tool `unruly` is not valid: value must be one of 'brief', 'full'",
        ),
        (
            "words = ['a', 2]",
            "the setting `words` of tool `unruly` is not valid: at /1, want string",
        ),
        ("limt = 3", "tool `unruly` has no setting `limt`; it has `limit`, `style`, `words`"),
    ] {
        repository.configure(&format!("[settings.unruly]\n\n{line}\n"));
        let cause = format!("config.toml, line 3: {cause}");
        assert_fails(&repository.run(&["tool", "unruly"]), &cause);
        assert!(repository.run(&["plugin", "list"]).stderr.contains(&cause));
    }
    assert_contained(&repository.ask(QUESTION), "has no setting `limt`");
    repository.configure("[repositories.shop.settings.unruly]\nlimit = 1\n");
    assert_fails(&repository.run(&[QUESTION]), "line 1: `shop` is not a full path");
}

#[test]
fn a_required_one_must_be_given_and_the_repository_cannot_give_it() {
    let (repository, mut schema) = (repository(), schema());
    schema["required"] = json!(["style"]);
    repository.install(&telling(schema));
    for file in ["config.toml", "sleuth.toml", ".sleuth/config.toml", ".config/sleuth/config.toml"]
    {
        repository.write(file, "[settings.unruly]\nstyle = 'full'\n");
    }
    repository.write("settings.toml", "style = 'full'\n");
    assert_fails(
        &repository.run(&["tool", "unruly"]),
        "needs the setting `style`, under [settings.unruly]",
    );
}

#[test]
fn a_planners_are_in_its_first_input_so_that_replay_needs_no_config() {
    let repository = repository();
    repository.install(&Fixture::planner().with("settings", schema()));
    repository.configure("[settings.unruly]\nstyle = 'brief'\n");
    let session = repository.run(&["--json", "-v", "--planner", "unruly", QUESTION]).json();
    assert_eq!(session["steps"][0]["input"]["settings"], json!({ "limit": 5, "style": "brief" }));
    let importing = Fixture::planner().import("settings", "get", "(param i32)");
    assert_fails(
        &repository.run(&["plugin", "check", &repository.build(&importing)]),
        "in its first input",
    );
}

#[test]
fn a_faulty_schema_is_refused_and_an_unrelated_key_is_not() {
    let repository = repository();
    let check =
        |settings| repository.run(&["plugin", "check", &repository.build(&telling(settings))]);
    for (property, cause) in
        [(json!({ "type": "text" }), "is not valid"), (json!({ "$ref": "#" }), "has a reference")]
    {
        let run = check(json!({ "properties": { "limit": property } }));
        assert_fails(&run, &format!("the schema of the setting `limit` {cause}"));
    }
    repository.install(&Fixture::tool().with("settings", "none").with("version", 3));
    assert_eq!(repository.ask(QUESTION)["conclusion"], "done");
}

#[test]
fn plugin_test_takes_them_from_a_file_and_not_from_the_config() {
    let repository = repository();
    let required =
        json!({ "properties": { "style": { "type": "string" } }, "required": ["style"] });
    repository.write("built.wasm", Fixture::tool().with("settings", required).component());
    let scenario = json!({ "question": QUESTION, "expect": { "answer_has": ["The plugin ran."] } });
    repository.write("scenarios.jsonl", scenario.to_string());
    repository.configure("[settings.unruly]\nstyle = 'full'\n");
    assert_eq!(repository.run(&["plugin", "test"]).status, 1);
    repository.write("mine.toml", "style = 'full'\n");
    assert_eq!(repository.run(&["plugin", "test", "--settings", "mine.toml"]).status, 0);
    repository.write("mine.toml", "style = 1\n");
    assert_fails(
        &repository.run(&["plugin", "test", "--settings", "mine.toml"]),
        "mine.toml, line 1",
    );
}

#[test]
fn a_program_that_embeds_sleuth_gives_them_itself() {
    let repository = repository();
    let mut host = sleuth::Host::open(sleuth::Options::new(&repository.root)).unwrap();
    host.add_plugin(&telling(schema()).component(), &[]).unwrap();
    host.set_plugin_setting("unruly", "limit", json!(2)).unwrap();
    let error = host.set_plugin_setting("unruly", "limit", json!("many")).unwrap_err();
    assert!(error.message.contains("the setting `limit` of tool `unruly` is not valid"));
    let session = host.investigate(sleuth::Request::tool("unruly", Default::default())).unwrap();
    assert_eq!(session.conclusion, r#"{"limit":2}"#);
}
