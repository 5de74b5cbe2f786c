use sleuth_sdk::{fake, json};

use super::UsesTool;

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
fn uses_in_unparsed_code_leave_out_comments_and_are_not_called_resolved() {
    let report = fake::run::<UsesTool>(FILES, json!({"name": "total"})).unwrap();
    assert_eq!(
        Vec::from_iter(report.results.iter().map(|it| it.place())),
        ["src/main.zig:3", "src/cart.zig:2"]
    );
    assert_eq!(report.results[0].data["resolved"], false);
}
