use sleuth_sdk::{fake, json};

use super::UsesTool;

const FILES: [(&str, &str); 2] = [
    ("src/cart.nim", "# Adds up the prices.\nproc total(items: seq[int]): int =\n  sum(items)\n"),
    ("src/main.nim", "proc main() =\n  # total is cheap\n  echo total(items)\n"),
];

#[test]
fn uses_in_unparsed_code_leave_out_comments_and_are_not_called_resolved() {
    let report = fake::run::<UsesTool>(FILES, json!({"name": "total"})).unwrap();
    assert_eq!(
        Vec::from_iter(report.results.iter().map(|it| it.place())),
        ["src/main.nim:3", "src/cart.nim:2"]
    );
    assert_eq!(report.results[0].data["resolved"], false);
}
