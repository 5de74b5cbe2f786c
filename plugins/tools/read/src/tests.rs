use sleuth_sdk::{fake, json};

use super::Read;

#[test]
fn a_range_is_cut_at_the_end_of_the_file() {
    let report = fake::run::<Read>(
        [("a.txt", "one\ntwo\nthree\n")],
        json!({"path": "a.txt", "start_line": 2, "end_line": 9}),
    )
    .unwrap();
    assert_eq!((report.results[0].start_line, report.results[0].end_line), (Some(2), Some(3)));
}

#[test]
fn a_missing_file_is_named() {
    let error = fake::run::<Read>([], json!({"path": "gone.txt"})).unwrap_err();
    assert!(format!("{error:?}").contains("gone.txt does not exist"));
}
