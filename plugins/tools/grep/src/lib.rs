//! `grep`: the lines that match a pattern.

mod descriptor;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Descriptor, Error, Report, Result, Tool, files};
use sleuth_text::prose::{count, shortened};

const DEFAULT_LIMIT: u32 = 100;
const MOST_LINES: u32 = 10_000;
const MOST_CONTEXT: u32 = 20;

struct Grep;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// A regular expression, matched within each line. Case matters only if it has a capital.
    pattern: String,
    /// Take the pattern as plain text.
    #[serde(default)]
    literal: bool,
    /// Whether case matters, whatever the pattern looks like.
    case_sensitive: Option<bool>,
    /// Match whole words only.
    #[serde(default)]
    whole_word: bool,
    /// Search only this file or folder.
    path: Option<String>,
    /// Search only the files that match these globs, which spaces separate. A leading `!` excludes.
    glob: Option<String>,
    /// How many lines to show before and after each match, up to 20.
    #[serde(default)]
    context: u32,
    /// The most matching lines to return: 100 unless given, and 10000 at most.
    #[schemars(range(min = 1))]
    limit: Option<u32>,
    /// The most matching lines to return from one file.
    #[schemars(range(min = 1))]
    per_file: Option<u32>,
}

impl Tool for Grep {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        if arguments.pattern.is_empty() {
            return Err(Error::new("the pattern is empty"));
        }
        let scope = Scope {
            paths: arguments.path.iter().cloned().collect(),
            globs: arguments
                .glob
                .iter()
                .flat_map(|globs| globs.split_whitespace())
                .map(str::to_owned)
                .collect(),
        };
        let limit = arguments.limit.unwrap_or(DEFAULT_LIMIT).min(MOST_LINES);
        let found =
            search::grep(&pattern(&arguments), &scope, arguments.per_file.unwrap_or(limit), limit)
                .map_err(|error| {
                    if error.message.contains("size limit") {
                        Error::from(error)
                            .hint("use smaller counts in `{…}`, or fewer alternatives")
                    } else if error.message.contains("regular expression") {
                        Error::from(error)
                            .hint(r#"escape special characters with `\`, or add "literal": true"#)
                    } else {
                        error.into()
                    }
                })?;
        let shown = shortened(&arguments.pattern, 80);
        if found.total_lines == 0 {
            return Ok(Report::new("no matches").headline(format!("No line matches `{shown}`.")));
        }

        let context = arguments.context.min(MOST_CONTEXT);
        let mut lengths = BTreeMap::new();
        let results = found.hits.iter().map(|hit| {
            // Asking for no bytes gives just the number of lines.
            let length =
                || files::read(&hit.path, None, 0).map_or(hit.line, |file| file.total_lines);
            let last = if context == 0 {
                hit.line
            } else {
                *lengths.entry(&hit.path).or_insert_with(length)
            };
            let lines = hit.line.saturating_sub(context).max(1)..=last.min(hit.line + context);
            let column = |line: u32| if line == hit.line { hit.column } else { 0 };
            lines.fold(Citation::line(&hit.path, hit.line), |result, line| {
                result.highlight(line, column(line))
            })
        });
        let summary = format!(
            "{} in {}",
            count(found.total_lines, "match"),
            count(found.total_files, "file")
        );
        let cut = if found.truncated {
            format!(", of which {} follow", found.hits.len())
        } else {
            String::new()
        };
        let report = Report::new(&summary)
            .headline(format!("`{shown}` has {summary}{cut}."))
            .confidence(1.0)
            .results(results);
        Ok(report
            .status(sleuth_sdk::Status::Answered)
            .data("matching_lines", found.total_lines)
            .data("matching_files", found.total_files))
    }
}

fn pattern(arguments: &Arguments) -> Pattern {
    let options = [
        ("literal", arguments.literal),
        ("whole-word", arguments.whole_word),
        ("smart-case", arguments.case_sensitive.is_none()),
        ("ignore-case", arguments.case_sensitive == Some(false)),
    ];
    let chosen = options.into_iter().filter_map(|(option, is_on)| is_on.then_some(option));
    chosen.fold(Pattern::regex(&arguments.pattern), Pattern::option)
}

sleuth_sdk::tool!(Grep);
