//! `disabled-tests`: a review rule. Once it is installed, its findings join every `sleuth review`.

use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Descriptor, Report, Result, Tool};

const MOST_FINDINGS: u32 = 200;
const SOURCES: &str = "*.{py,rs,java,kt,js,jsx,mjs,cjs,ts,tsx}";

struct Check {
    rule: &'static str,
    pattern: &'static str,
    title: &'static str,
    risk: &'static str,
    next_step: &'static str,
}

/// Worst first. A skip that depends on a condition, such as `skipif`, is left alone.
const CHECKS: &[Check] = &[
    Check {
        rule: "focused-test",
        pattern: r"^\s*(describe|it|test)\.only\(",
        title: "One test is run in place of all the others",
        risk: "high",
        next_step: "remove `.only`",
    },
    Check {
        rule: "disabled-test",
        pattern: r"^\s*(@(pytest\.mark|unittest)\.skip\b|@Disabled\b|#\[ignore\b|(describe|it|test)\.skip\(|xit\()",
        title: "A test is switched off",
        risk: "low",
        next_step: "mend the test, or delete it",
    },
];

struct DisabledTests;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// Look only in this folder.
    path: Option<String>,
}

impl Tool for DisabledTests {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        Descriptor::new("disabled-tests", "Finds tests that are switched off.")
            .title("Looking for disabled tests")
            .role("review-rule")
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let scope = Scope { globs: vec![SOURCES.to_owned()], ..Scope::paths(arguments.path) };
        let mut report = Report::new("");
        for check in CHECKS {
            let pattern = Pattern::regex(check.pattern);
            let found = search::grep(&pattern, &scope, MOST_FINDINGS, MOST_FINDINGS)?;
            if found.truncated {
                let total = found.total_lines;
                report =
                    report.warning(format!("{}: listed {MOST_FINDINGS} of {total}", check.rule));
            }
            report = report.results(found.hits.iter().map(|hit| {
                Citation::line(&hit.path, hit.line)
                    .kind("finding")
                    .note(check.title)
                    .data("rule", check.rule)
                    .data("risk", check.risk)
                    .data(
                        "evidence",
                        vec![format!("{}:{}  {}", hit.path, hit.line, hit.text.trim())],
                    )
                    .data("next_step", check.next_step)
            }));
        }
        report.summary = format!("Places that switch tests off: {}", report.results.len());
        Ok(report)
    }
}

sleuth_sdk::tool!(DisabledTests);
