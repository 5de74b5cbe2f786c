//! A tool for sleuth that lists TODO notes. It asks for the capabilities that it calls.

use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Descriptor, Examples, Report, Result, Tool, settings};

const MOST_NOTES: u32 = 50;

struct Plugin;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// Look only in this file or folder.
    path: Option<String>,
}

/// What a user may set in the config file.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Settings {
    /// The words that mark a note.
    #[schemars(length(min = 1), extend("default" = ["TODO", "FIXME"]))]
    markers: Vec<String>,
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
            .version(env!("CARGO_PKG_VERSION"))
            .title("Looking for notes")
            .settings::<Settings>()
            .examples(Examples::new(&ask).argument("path", "{path}"))
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let Settings { markers } = settings::get()?;
        let pattern = Pattern::regex(format!(r"\b(?:{})\b:?\s*(.*)", markers.join("|")));
        let scope = Scope::paths(arguments.path);
        let found = search::captures(&pattern, &scope, MOST_NOTES, MOST_NOTES)?;
        let results = (found.captures.iter())
            .map(|note| Citation::line(&note.path, note.line).note(note.group(1).unwrap_or("")));
        let report = Report::new(format!("Notes left: {}", found.total_lines));
        Ok(report.results(results).total_results(found.total_lines))
    }
}

sleuth_sdk::tool!(Plugin);
