//! A tool for sleuth that lists TODO notes. It asks for the capabilities that it calls.

use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Descriptor, Report, Result, Tool};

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
        Descriptor::new("{{name}}", "Lists the TODO and FIXME notes in the code.")
            .title("Looking for notes")
            .phrase("what is left to do [in the code]")
            .phrase("what is left to do in {path}")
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
