use sleuth_sdk::{fake, json};

use super::Flow;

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
fn no_chain_is_made_up_between_unknown_names() {
    let report =
        fake::run::<Flow>(FILES, json!({"from": "start_order", "to": "charge_card"})).unwrap();
    assert!(!report.is_answered() && report.results.is_empty(), "{report:?}");
}
