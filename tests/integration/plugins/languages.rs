//! Languages as plugins.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::environment::{Environment, checkout};

const STARLARK: &str =
    "name = 'starlark'\ngrammar = 'python'\ninherits = 'python'\nextensions = ['bzl']\n";
const CALLERS: [&str; 4] = ["--json", "tool", "uses", r#"{"name": "apply", "calls": true}"#];

fn folder_with(environment: &Environment, files: &[(&str, &[u8])]) -> String {
    let folder: PathBuf = environment.home().join("language");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    folder.to_str().unwrap().to_owned()
}

#[test]
fn an_installed_language_is_parsed_until_it_is_removed() {
    let environment =
        Environment::with(&[("rules.bzl", "def apply(): pass\n# apply()\napply()\n")]);
    let as_windows_saves_it = format!("\u{feff}{}", STARLARK.replace('\n', "\r\n"));
    let folder = folder_with(&environment, &[("language.toml", as_windows_saves_it.as_bytes())]);
    let is_resolved = || environment.run(&CALLERS).json()["results"][0]["data"]["resolved"] == true;
    assert!(!is_resolved());

    assert_eq!(environment.run(&["plugin", "install", &folder]).status, 0);
    fs::remove_dir_all(&folder).unwrap();
    assert!(is_resolved());
    let listed = environment.run(&["plugin", "list", "--json"]).json();
    assert_eq!(
        listed["languages"],
        json!([{ "kind": "language", "name": "starlark", "files": ["*.bzl"] }])
    );

    assert_eq!(environment.run(&["plugin", "remove", "starlark"]).status, 0);
    assert!(!is_resolved());
}

#[test]
fn a_faulty_language_is_refused_with_the_cause() {
    let environment = Environment::new();
    let refusal = |files: &[(&str, &[u8])], options: &[&str]| {
        let folder = folder_with(&environment, files);
        let run = environment.run(&[&["plugin", "install", &folder], options].concat());
        assert_ne!(run.status, 0);
        run.stderr
    };
    let manifest = ("language.toml", STARLARK.as_bytes());
    let takes_python = STARLARK.replace("bzl", "py");
    for (printed, cause) in [
        (refusal(&[], &[]), "it has no language.toml"),
        (
            refusal(&[("language.toml", b"name = 'a'\ngrammar = 'c'\nextension = 'a'")], &[]),
            "line 3: unknown field",
        ),
        (
            refusal(&[manifest, ("scopes.scm", b"\n(blok) @scope")], &[]),
            "scopes.scm, line 2: the grammar has no node `blok`",
        ),
        (refusal(&[manifest, ("scopes.scm", b"(block) @scoop")], &[]), "`@scoop` means nothing"),
        (refusal(&[manifest, ("scopes.scm", b"(block")], &[]), "a bracket is not closed"),
        (refusal(&[manifest, ("grammar.wasm", b"text")], &[]), "its grammar cannot be loaded"),
        (refusal(&[("language.toml", takes_python.as_bytes())], &[]), "--replace-built-in"),
        (refusal(&[manifest], &["--sha256", "00"]), "not 00"),
    ] {
        assert!(printed.contains(cause), "{printed}");
    }
    assert_eq!(environment.run(&["plugin", "list", "--json"]).json()["languages"], json!([]));
}

#[test]
fn a_grammar_that_never_returns_is_given_up_on() {
    let endless = r#"(module
        (@dylink.0 (mem-info (memory 0 0) (table 0 0)))
        (func (export "tree_sitter_python") (result i32) (loop (br 0)) i32.const 0))"#;
    let (environment, grammar) = (Environment::new(), wat::parse_str(endless).unwrap());
    let folder = folder_with(
        &environment,
        &[("language.toml", STARLARK.as_bytes()), ("grammar.wasm", &grammar)],
    );
    let printed = environment.run(&["plugin", "install", &folder]).stderr;
    assert!(printed.contains("it took over 10 seconds"), "{printed}");
}

#[test]
#[ignore = "needs the grammar that examples/README.md says how to fetch"]
fn the_example_resolves_a_call_with_its_wasm_grammar() {
    let (environment, example) = (Environment::new(), checkout().join("examples/zig"));
    for name in ["bill.zig", "tax.zig"] {
        environment.write(name, fs::read(example.join("sample").join(name)).unwrap());
    }
    assert_eq!(environment.run(&["plugin", "install", example.to_str().unwrap()]).status, 0);
    let first = &environment.run(&CALLERS).json()["results"][0];
    assert_eq!(
        (&first["path"], &first["start_line"], &first["note"]),
        (&json!("bill.zig"), &json!(6), &json!("by receiver"))
    );
}
