use sleuth_sdk::{Status, fake, json};

use super::ChangeTool;

#[test]
fn contradictory_arguments_are_refused() {
    let error = fake::run::<ChangeTool>([], json!({"of": "staged", "commits": 2})).unwrap_err();
    assert!(format!("{error:?}").contains("not both"));
}

#[test]
fn words_that_name_no_change_are_left_to_other_tools() {
    let report = fake::run::<ChangeTool>([], json!({"of": "yesterday"})).unwrap();
    assert_eq!(report.status, Some(Status::NotApplicable));
}
