use sleuth_sdk::{fake, json};

use super::Inventories;

#[test]
fn only_comments_hold_todos() {
    let files = [("a.py", "label = \"TODO list\"\nx = 1  # TODO: round it\n")];
    let report = fake::run::<Inventories>(files, json!({"kind": "todos"})).unwrap();
    assert_eq!(Vec::from_iter(report.results.iter().map(|it| it.place())), ["a.py:2"]);
    assert_eq!(report.data["total"], 1);
}
