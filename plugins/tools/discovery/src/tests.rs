use sleuth_sdk::{fake, json};

use super::Discovery;

const FILES: [(&str, &str); 3] = [
    ("README.md", "# Shop\n\n[![CI](badge.svg)](ci)\n\nShop sells tea by post.\n"),
    ("Makefile", "test:\n\tpytest\n"),
    ("shop/cart.py", "def total(): pass\n"),
];

#[test]
fn the_overview_skips_badges() {
    assert_eq!(
        fake::run::<Discovery>(FILES, json!({})).unwrap().headline.unwrap(),
        "Shop sells tea by post."
    );
}

#[test]
fn the_task_runner_gives_the_test_command() {
    let report = fake::run::<Discovery>(FILES, json!({"topic": "test"})).unwrap();
    assert_eq!(report.headline.unwrap(), "To run the tests, use `make test`.");
}

#[test]
fn a_documented_script_that_the_project_lacks_is_not_offered() {
    let files = [
        ("README.md", "# Kit\n\n## Start a project\n\n```sh\nnpm run dev\nnpm start\n```\n"),
        ("package.json", r#"{"name": "kit", "scripts": {"test": "jest"}}"#),
    ];
    let report = fake::run::<Discovery>(files, json!({"topic": "run"})).unwrap();
    assert!(report.results.is_empty(), "{report:?}");
}

#[test]
fn a_build_script_is_no_entry_point_and_a_fixture_no_package() {
    let files = [
        ("Cargo.toml", "[package]\nname = \"cat\"\nbuild = \"build/main.rs\"\n"),
        ("build/main.rs", "fn main() {}\n"),
        ("src/bin/cat/main.rs", "fn main() {}\n"),
        ("tests/samples/XML/console.csproj", "<Project></Project>\n"),
    ];
    let places = |topic: &str| {
        let report = fake::run::<Discovery>(files, json!({ "topic": topic })).unwrap();
        Vec::from_iter(report.results.iter().map(|it| it.place()))
    };
    assert_eq!(places("entry-points"), ["src/bin/cat/main.rs:1"]);
    assert_eq!(places("packages"), ["Cargo.toml"]);
}
