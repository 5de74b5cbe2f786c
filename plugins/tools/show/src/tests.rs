use sleuth_sdk::{fake, json};

use super::Show;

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
fn a_definition_is_shown_with_its_comment() {
    let report = fake::run::<Show>(FILES, json!({"name": "total"})).unwrap();
    assert_eq!(report.results[0].path.as_deref(), Some("src/cart.zig"));
    assert_eq!((report.results[0].start_line, report.results[0].end_line), (Some(1), Some(4)));
}
