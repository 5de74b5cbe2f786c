//! `read`: a file, or some of its lines, numbered.

#[cfg(test)]
mod tests;

use sleuth_sdk::types::Span;
use sleuth_sdk::{Citation, Descriptor, Report, Result, Tool, files};
use sleuth_text::prose::{count, shortened};

const DEFAULT_LINES: u32 = 200;
const MOST_LINES: u32 = 2000;
const MOST_BYTES: u32 = 2 << 20;
const WIDEST_LINE: usize = 400;

struct Read;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// The file, relative to the root. `:12` or `:12-40` may follow it.
    path: String,
    /// The first line to read, counted from 1.
    #[schemars(range(min = 1))]
    start_line: Option<u32>,
    /// The last line to read. Unless it is given, 200 lines are read, and 2000 at most in any case.
    #[schemars(range(min = 1))]
    end_line: Option<u32>,
}

impl Tool for Read {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        Descriptor::new("read", "Reads a file, or some of its lines.")
            .title("Reading code")
            .role("read-file")
            .examples_from_json(include_str!("../examples.json"))
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let (path, first, last) = without_lines(&arguments.path);
        let start_line = arguments.start_line.or(first).unwrap_or(1);
        let wanted_end = arguments.end_line.or(last);
        let end_line = wanted_end
            .unwrap_or(start_line.saturating_add(DEFAULT_LINES - 1))
            .min(start_line.saturating_add(MOST_LINES - 1));
        let excerpt = files::read(path, Some(Span { start_line, end_line }), MOST_BYTES)?;
        let (path, total, end_line) = (&excerpt.path, excerpt.total_lines, excerpt.span.end_line);
        if total == 0 {
            return Ok(Report::new("0 lines")
                .headline(format!("{path} is empty."))
                .text("")
                .results([Citation::file(path)]));
        }

        let width = end_line.to_string().len();
        let row = |(number, line): (u32, &str)| {
            format!("  {number:>width$} │ {}", shortened(line, WIDEST_LINE))
        };
        let rows: Vec<_> = (start_line..).zip(excerpt.text.split('\n')).map(row).collect();
        let mut report = Report::new(format!("{} of {path}", count(rows.len(), "line")))
            .headline(format!("{path}:{start_line}, lines {start_line} to {end_line} of {total}"))
            .text(rows.join("\n"))
            .results([Citation::lines(path, start_line, end_line)
                .quote(MOST_LINES)
                .data("total_lines", total)]);
        if end_line < wanted_end.unwrap_or(total).min(total) {
            report = report
                .warning(format!("stopped at line {end_line} of {total}; `start_line` reads on"));
        }
        Ok(report)
    }
}

/// Splits a printed place, such as `src/a.rs:12-40`, into its path and lines.
fn without_lines(place: &str) -> (&str, Option<u32>, Option<u32>) {
    let split = place.rsplit_once(':').and_then(|(path, lines)| match lines.split_once('-') {
        Some((first, last)) => Some((path, Some(first.parse().ok()?), Some(last.parse().ok()?))),
        None => Some((path, Some(lines.parse().ok()?), None)),
    });
    split.unwrap_or((place, None, None))
}

sleuth_sdk::tool!(Read);
