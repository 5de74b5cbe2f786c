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
