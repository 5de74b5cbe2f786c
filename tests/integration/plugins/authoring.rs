//! `plugin new` and `plugin test`. Building what `plugin new` writes is left to `.ci/plugins`.

use std::fs;

use serde_json::json;

use super::{Fixture, QUESTION, assert_fails, repository};
use crate::environment::Run;

#[test]
fn a_new_project_is_whole_and_its_wit_resolves() {
    let repository = repository();
    for (language, source) in [("rust", "src/lib.rs"), ("python", "app.py"), ("js", "index.js")] {
        for kind in ["tool", "planner"] {
            let name = format!("my-{language}-{kind}");
            let run = repository
                .run(&["--json", "plugin", "new", &name, "--lang", language, "--kind", kind]);
            let folder = repository.root.join(&name);
            let read = |file: &str| fs::read_to_string(folder.join(file)).unwrap();
            assert!(read("README.md").contains(run.json()["build"].as_str().unwrap()));
            assert!(read(source).contains(&format!("\"{name}\"")));
            assert!(!(read("README.md") + &read("scenarios.jsonl")).contains("{{"));
            wit_parser::Resolve::default().push_dir(folder.join("wit")).unwrap();
            assert_eq!(folder.join("vendor/sleuth-sdk/Cargo.toml").exists(), language == "rust");
        }
    }
}

#[test]
fn a_new_project_overwrites_nothing() {
    let repository = repository();
    repository.write("taken/README.md", "mine");
    for (name, cause) in [
        ("taken", "exists already"),
        ("My Tool", "cannot be a plugin's name"),
        ("grep", "a built-in tool is named"),
    ] {
        assert_fails(&repository.run(&["plugin", "new", name]), cause);
    }
    assert_eq!(fs::read_to_string(repository.root.join("taken/README.md")).unwrap(), "mine");
}

#[test]
fn a_failing_scenario_shows_why_the_plugin_stopped() {
    let repository = repository();
    assert_fails(&repository.run(&["plugin", "test"]), "no component has been built");
    let scenario = json!({ "question": QUESTION, "expect": { "tools": ["unruly"] } });
    repository.write("scenarios.jsonl", scenario.to_string());
    // An installed tool that claims the same question must not get in the way.
    repository.run(&[
        "plugin",
        "install",
        &repository.build(&Fixture::tool().with("name", "rival")),
    ]);
    repository.write("built.wasm", Fixture::tool().reading_files().component());
    assert_eq!(repository.run(&["plugin", "test"]).status, 0);

    repository.write("built.wasm", Fixture::tool().body("unreachable").component());
    let run = repository.run(&["plugin", "test", "built.wasm", "scenarios.jsonl"]);
    assert!(run.status == 1 && run.stdout.contains("tool `unruly` stopped: it crashed"), "{run:?}");
}

#[test]
fn the_component_is_found_in_a_target_folder_that_projects_share() {
    let repository = repository();
    let scenario = json!({ "question": QUESTION, "expect": { "tools": ["unruly"] } });
    repository.write("scenarios.jsonl", scenario.to_string());
    repository.write("Cargo.toml", "[package]\nname = \"my-tool\"\n");
    let build = |file: &str, fixture: Fixture| {
        repository
            .write(file.replace("/", "/wasm32-unknown-unknown/release/"), fixture.component());
    };
    build("target/my_tool.wasm", Fixture::tool().with("name", "stale"));
    build("shared/another.wasm", Fixture::tool().with("name", "another"));
    let test =
        || Run::of(repository.sleuth(&["plugin", "test"]).env("CARGO_TARGET_DIR", "shared"), b"");
    assert_fails(&test(), "no component has been built");
    build("shared/my_tool.wasm", Fixture::tool());
    assert_eq!(test().status, 0);
}
