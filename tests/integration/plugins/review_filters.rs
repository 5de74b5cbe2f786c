//! `--since` and silencing comments apply to a third party's rule that knows of neither.

use serde_json::json;

use super::fixture::Fixture;
use super::repository;

#[test]
fn only_its_findings_on_added_lines_that_no_comment_silences_are_kept() {
    let environment = repository();
    environment.git(&["init"]);
    environment.git(&["add", "--all"]);
    environment.git(&["commit", "--message", "Start"]);
    let old = "def total_price(items):\n    return sum(items)\n";
    environment.write("basket.py", format!("{old}a = 0.1\nb = 0.2  # sleuth-ignore[floats]\n"));
    let finding = |line: u32| {
        let data = json!({ "rule": "floats", "title": format!("Float on line {line}") });
        json!({ "kind": "finding", "path": "basket.py", "start_line": line, "data": data })
    };
    let reply = json!({ "results": [finding(2), finding(3), finding(4)] });
    let rule = environment.build(&Fixture::tool().with("roles", ["review-rule"]).reply(reply));
    let lines = |since: &[&str]| -> Vec<u32> {
        let report = environment.run(&[&["--plugin", &rule, "review"], since].concat()).stdout;
        (2..=4).filter(|line| report.contains(&format!("Float on line {line}"))).collect()
    };
    assert_eq!((lines(&[]), lines(&["--since", "HEAD"])), (vec![2, 3], vec![3]));
}
