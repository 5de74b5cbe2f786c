//! `plugin check` says in plain words what is wrong with a file.

use serde_json::json;

use super::{Fixture, assert_fails, repository};

#[track_caller]
fn assert_explained(file: &[u8], cause: &str) {
    let repository = repository();
    repository.write("some.wasm", file);
    let run = repository.run(&["plugin", "check", "some.wasm"]);
    assert_fails(&run, "error: some.wasm is not a usable plugin: ");
    assert_fails(&run, cause);
}

/// The same bytes but for a name, which must keep its length.
fn renamed(component: &[u8], old: &str, new: &str) -> Vec<u8> {
    let old = regex::bytes::Regex::new(&regex::escape(old)).unwrap();
    old.replace_all(component, new.as_bytes()).into_owned()
}

#[test]
fn a_sound_plugin_is_described() {
    let repository = repository();
    let run =
        repository.run(&["plugin", "check", &repository.build(&Fixture::tool().reading_files())]);
    assert!(run.status == 0 && run.stdout.contains("is a tool named `unruly`"), "{run:?}");
    assert!(run.stdout.contains("list and read the repository's files"));
}

#[test]
fn what_is_not_a_component() {
    assert_explained(b"", "it is not a WebAssembly file");
    assert_explained(&Fixture::tool().core_module(), "it is a core wasm module, not a component");
    assert_explained(&Fixture::tool().component()[..200], "it is not a valid component");
    assert_fails(
        &repository().run(&["plugin", "check", "missing.wasm"]),
        "cannot read missing.wasm",
    );
}

#[test]
fn a_missing_export() {
    assert_explained(&wat::parse_str("(component)").unwrap(), "it exports neither");
    assert_explained(&renamed(&Fixture::tool().component(), "run", "ran"), "does not export `run`");
}

#[test]
fn an_unknown_import() {
    for package in ["acme:camera", "wasi:http"] {
        let fixture = Fixture::tool()
            .packages(&format!("package {package} {{ interface types {{ use-it: func(); }} }}"))
            .import(&format!("{package}/types"), "use-it", "");
        assert_explained(
            &fixture.component(),
            &format!("imports `{package}/types`, which sleuth does not offer"),
        );
    }
    let reader = Fixture::tool().reading_files().component();
    assert_explained(&renamed(&reader, "read", "burn"), "`burn`");
    assert_explained(
        &Fixture::planner().reading_files().component(),
        "a planner that imports `files`",
    );
}

#[test]
fn a_newer_interface() {
    let reader = Fixture::tool().reading_files().component();
    assert_explained(&renamed(&reader, "@1.0.0", "@2.0.0"), "it needs a newer interface");
    let later = renamed(&reader, "@1.0.0", "@1.7.0");
    assert_explained(
        &renamed(&later, "read", "skim"),
        "newer interface, `sleuth:plugin/files@1.7.0`",
    );

    let repository = repository();
    repository.write("later.wasm", later);
    let run = repository.run(&["tool", "unruly", "--plugin", "later.wasm", "--allow", "files"]);
    assert_eq!(run.status, 0, "it uses nothing that is new: {run:?}");
}

#[test]
fn a_bad_descriptor() {
    for (key, value, cause) in [
        ("name", json!("../Up"), "its name must be"),
        ("purpose", json!(7), "expected a string"),
        ("parameters", json!({ "type": "array" }), "`parameters` must be"),
        ("phrases", json!("who owns"), "`phrases` must be"),
        ("phrases", json!(["who owns {path"]), "lacks a `}`"),
        ("phrases", json!(["[|]".repeat(40)]), "has an empty alternative"),
        ("requests", json!(["root"]), "it requests `root`"),
    ] {
        assert_explained(&Fixture::tool().with(key, value).component(), cause);
    }
}
