use sleuth_sdk::{fake, json};

use super::Impact;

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
fn a_name_that_nothing_defines_has_no_impact_to_report() {
    let report = fake::run::<Impact>(FILES, json!({"name": "apply_discount"})).unwrap();
    assert!(!report.is_answered() && report.results.is_empty(), "{report:?}");
}
