//! A third party's review rule joins the built-in ones.

use serde_json::json;

use super::fixture::Fixture;
use super::repository;

#[test]
fn its_findings_take_their_place_by_risk() {
    let environment = repository();
    let data = json!({ "title": "Money in floats", "risk": "high", "evidence": "It sums them." });
    let finding = json!({ "kind": "finding", "path": "basket.py", "start_line": 2, "data": data });
    let rule =
        Fixture::tool().with("roles", ["review-rule"]).reply(json!({ "results": [finding] }));
    assert_eq!(environment.run(&["plugin", "install", &environment.build(&rule)]).status, 0);

    for arguments in [&["review"], &["review the architecture"]] {
        let report = environment.run(arguments).stdout;
        let first =
            "\n\n## Money in floats\nRisk: high\nbasket.py:2\nIt sums them.\n\n## Unused function";
        assert!(report.contains(first), "{report}");
    }
    let run = environment.run(&["review", "--format", "sarif", "--fail-on", "high"]);
    assert_eq!((run.status, &run.json()["runs"][0]["results"][0]["ruleId"]), (1, &json!("unruly")));
}

#[test]
fn one_that_fails_does_not_pass_for_clean() {
    let environment = repository();
    let rule = Fixture::tool().with("roles", ["review-rule"]).body("unreachable");
    let run = environment.run(&["--plugin", &environment.build(&rule), "review"]);
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains("since `unruly` failed") && run.stdout.contains("## Unused function"),
        "{run:?}"
    );
}
