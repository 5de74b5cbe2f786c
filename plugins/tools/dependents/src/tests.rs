use sleuth_sdk::{fake, json};

use super::Dependents;

#[test]
fn only_a_manifest_that_depends_on_a_package_declares_it() {
    let files = [
        ("app/Cargo.toml", "[package]\nname = \"app\"\n\n[dependencies]\nserde_json = \"1\"\n"),
        ("lib/Cargo.toml", "[package]\nname = \"lib\"\nkeywords = [\n\"serde_json\"]\n"),
    ];
    let report = fake::run::<Dependents>(files, json!({"module": "serde_json"})).unwrap();
    assert_eq!(Vec::from_iter(report.results.iter().map(|it| it.place())), ["app/Cargo.toml:5"]);
}
