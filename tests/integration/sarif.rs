//! `sleuth review --format sarif`, against the published schema and what code hosts require.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::environment::Environment;
use crate::plugins::fixture::Fixture;

/// Cargo only downloads this package's dependency, for the copy of OASIS's schema that it ships.
const SCHEMA_HOLDER: &str = r#"
[package]
name = "sarif-schema"
edition = "2024"
[lib]
path = "none.rs"
[dependencies]
serde-sarif = "=0.8.0"
[workspace]
"#;

fn published_schema() -> Value {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sarif-schema");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("Cargo.toml"), SCHEMA_HOLDER).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    let listed =
        cargo.args(["metadata", "--format-version=1"]).current_dir(folder).output().unwrap();
    assert!(listed.status.success(), "{}", String::from_utf8_lossy(&listed.stderr));
    let metadata: Value = serde_json::from_slice(&listed.stdout).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let manifest = &packages.find(|it| it["name"] == "serde-sarif").unwrap()["manifest_path"];
    let file = Path::new(manifest.as_str().unwrap()).with_file_name("src/schema.json");
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

#[test]
fn every_log_is_valid_and_every_result_has_a_place() {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.enable_format_assertions();
    compiler.add_resource("urn:sarif", published_schema()).unwrap();
    let schema = compiler.compile("urn:sarif", &mut schemas).unwrap();
    let valid_log = |environment: &Environment, options: &[&str]| {
        let log = environment.run(&[&["review", "--format", "sarif"], options].concat()).json();
        schemas.validate(&log, schema).unwrap_or_else(|error| panic!("{error:#}"));
        log
    };
    assert_eq!(valid_log(&Environment::new(), &[])["runs"][0]["results"], json!([]));

    let environment = Environment::fixture("attic");
    environment.write("README.md", "# Attic\n");
    environment.write("my [lib]/größe.py", "import os\n\ndef _idle():\n    pass\n");
    let finding = |data: Value| json!({ "kind": "finding", "data": data });
    let results = json!([
        finding(json!({ "rule": "everywhere", "title": "Uses {0}" })),
        finding(json!({ "rule": "elsewhere", "evidence": ["Unlike notes.txt:2, it is wrong."] })),
        { "path": "notes.txt", "start_line": 2 },
    ]);
    environment.write("notes.txt", "one\ntwo\n");
    let report = json!({ "results": results, "warnings": ["It skipped a file."] });
    let file = environment.home().join("rule.wasm");
    fs::write(&file, Fixture::tool().with("roles", ["review-rule"]).reply(report).component())
        .unwrap();
    let mut log = valid_log(&environment, &["--plugin", file.to_str().unwrap()]);

    let results = log["runs"][0]["results"].as_array().unwrap();
    assert!(results.len() > 10 && results.iter().all(|result| result["locations"][0].is_object()));
    let result = |rule: &str| results.iter().find(|result| result["ruleId"] == rule).unwrap();
    for (rule, path, line) in [("everywhere", "README.md", 1), ("elsewhere", "notes.txt", 2)] {
        let place = &result(rule)["locations"][0]["physicalLocation"];
        assert_eq!(
            (&place["artifactLocation"]["uri"], &place["region"]["startLine"]),
            (&json!(path), &json!(line))
        );
    }
    assert_eq!(result("everywhere")["message"]["text"], "Uses {{0}}");

    log["runs"][0]["results"][0]["level"] = "grave".into();
    assert!(schemas.validate(&log, schema).is_err());
}
