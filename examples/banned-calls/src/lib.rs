//! `banned-calls`: a house rule for `sleuth review`, from a structural query and a setting.

use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Descriptor, Report, Result, Tool, settings, syntax};

const CALLS: &str = "(call function: [(identifier) (attribute)] @callee)";
const MOST_CALLS: u32 = 10_000;

struct BannedCalls;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// Look only in this folder.
    path: Option<String>,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Settings {
    /// The Python functions that must not be called, such as `print` or `os.system`.
    #[schemars(extend("default" = ["eval", "exec"]))]
    functions: Vec<String>,
}

impl Tool for BannedCalls {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        Descriptor::new("banned-calls", "Finds calls of the functions that a team has banned.")
            .version(env!("CARGO_PKG_VERSION"))
            .role("review-rule")
            .settings::<Settings>()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let Settings { functions } = settings::get()?;
        let names: Vec<_> = functions.iter().map(|name| format!("{name:?}")).collect();
        if names.is_empty() {
            return Ok(Report::new("No function is banned"));
        }
        let query = format!("({CALLS} (#any-of? @callee {}))", names.join(" "));
        let found =
            syntax::query("python", &query, &[], &Scope::paths(arguments.path), MOST_CALLS)?;
        let mut report = Report::new(format!("Banned calls: {}", found.matches.len()));
        for call in &found.matches {
            let callee = &call.captures[0];
            let finding = Citation::line(&call.path, callee.span.start_line).kind("finding");
            let title = format!("`{}` must not be called", callee.text);
            report.results.push(finding.note(title).data("risk", "medium"));
        }
        if let unread @ 1.. = found.remaining.len() + found.skipped.len() {
            report = report.warning(format!("files that were not checked: {unread}"));
        }
        Ok(report)
    }
}

sleuth_sdk::tool!(BannedCalls);
