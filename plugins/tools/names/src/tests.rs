use sleuth_sdk::{fake, json};

use super::Names;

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
fn it_says_which_words_name_something() {
    let report =
        fake::run::<Names>(FILES, json!({"symbols": ["total", "discount"], "paths": ["cart"]}))
            .unwrap();
    assert_eq!(report.data["symbols"], json!({ "total": ["src/cart.zig"] }));
    assert_eq!(report.data["paths"], json!({ "cart": ["src/cart.zig"] }));
}
