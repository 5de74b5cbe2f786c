//! A tool for sleuth that lists TODO notes. It asks for the capabilities that it calls.

use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Descriptor, Examples, Report, Result, Tool};

const MOST_NOTES: u32 = 50;

struct Plugin;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// Look only in this file or folder.
    path: Option<String>,
}

impl Tool for Plugin {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        // Questions that resemble these will reach the tool. The more of them, the better.
        let ask = [
            "what is left to do",
            "what is left to do in {path}",
            "list the TODO notes",
            "any TODOs in {path}",
            "show me the FIXME comments",
            "what is still unfinished",
            "which notes did people leave for later",
        ];
        Descriptor::new("{{name}}", "Lists the TODO and FIXME notes in the code.")
            .title("Looking for notes")
            .examples(Examples::new(&ask).argument("path", "{path}"))
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let pattern = Pattern::regex("TODO|FIXME").option("whole-word");
        let found = search::grep(&pattern, &Scope::paths(arguments.path), MOST_NOTES, MOST_NOTES)?;
        let results =
            found.hits.iter().map(|hit| Citation::line(&hit.path, hit.line).note(hit.text.trim()));
        Ok(Report::new(format!("Notes left: {}", found.total_lines)).results(results))
    }
}

sleuth_sdk::tool!(Plugin);
