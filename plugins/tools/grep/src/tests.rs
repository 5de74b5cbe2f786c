use sleuth_sdk::{fake, json};

use super::Grep;

const FILES: [(&str, &str); 2] = [("a.py", "total = 1\nsubtotal = 2\n"), ("b.md", "Total (net)\n")];

#[test]
fn options_narrow_the_matches() {
    for (arguments, expected) in [
        (
            json!({"pattern": "total", "whole_word": true, "case_sensitive": false}),
            &["a.py:1", "b.md:1"][..],
        ),
        (json!({"pattern": "total", "glob": "*.py"}), &["a.py:1", "a.py:2"]),
        (json!({"pattern": "(net)", "literal": true}), &["b.md:1"]),
    ] {
        let report = fake::run::<Grep>(FILES, arguments).unwrap();
        assert_eq!(Vec::from_iter(report.results.iter().map(|it| it.place())), expected);
    }
}
