use sleuth_sdk::{fake, json};

use super::Review;

#[test]
fn code_that_cannot_be_parsed_is_not_called_free_of_unused_code() {
    let error = fake::run::<Review>([("a.zig", "fn a() void {}\n")], json!({"category": "unused"}))
        .unwrap_err();
    assert!(format!("{error:?}").contains("no source file that can be parsed"), "{error:?}");
}
