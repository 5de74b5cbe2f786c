use sleuth_sdk::{fake, json};

use super::Symbols;

const FILES: [(&str, &str); 2] = [
    (
        "src/cart.zig",
        "/// Adds up the prices.\npub fn total(items: []u32) u32 {\n    return sum(items);\n}\n",
    ),
    (
        "src/main.zig",
        "pub fn main() void {\n    // total is cheap\n    print(cart.total(items));\n}\n",
    ),
];

#[test]
fn a_definition_is_told_from_a_call_without_a_parser() {
    let report = fake::run::<Symbols>(FILES, json!({"name": "total"})).unwrap();
    assert_eq!(
        (report.results[0].path.as_deref(), report.results[0].start_line),
        (Some("src/cart.zig"), Some(2))
    );
}
