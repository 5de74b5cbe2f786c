//! `stack-trace`: maps a stack trace from another machine or an older release onto today's files.

mod descriptor;
mod mapping;
#[cfg(test)]
mod tests;
mod unparsed;

use sleuth_code_graph::Graph;
use sleuth_graph_report::layout::{self, not_applicable};
use sleuth_sdk::{Citation, Descriptor, Report, Result, Status, Tool};
use sleuth_text::prose::count;
use sleuth_traces::frames::{self, Frame};

use crate::mapping::{Fit, Mapped};

const SHOWN: usize = 9;
const MOST_FRAMES: usize = 120;

struct Trace;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// A stack trace as it was printed, in most languages or by gdb.
    text: String,
}

impl Tool for Trace {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let mut frames = frames::read(&arguments.text);
        frames.dedup();
        frames.truncate(MOST_FRAMES);
        if frames.is_empty() {
            return Ok(not_applicable("the text holds no frames"));
        }
        let graph = Graph::open(false)?;
        let mapped = mapping::map(&graph, &frames)?;
        let Some((_, innermost)) = mapped.first() else {
            return Ok(not_applicable(format!(
                "none of {} is in this repository",
                count(frames.len(), "frame")
            )));
        };
        let summary = format!("{} of {}", mapped.len(), count(frames.len(), "frame"));
        let moved = mapped.iter().filter(|(_, place)| place.fit != Fit::Same).count();
        let drift = if moved > 0 {
            format!(", and {moved} no longer where the trace says")
        } else {
            String::new()
        };
        let at = match (&innermost.function, &innermost.fit) {
            (_, Fit::FileOnly) => format!("in {}", innermost.path),
            (Some(function), _) => {
                format!("in `{}` at {}:{}", function.label, innermost.path, innermost.line)
            }
            (None, _) => format!("at {}:{}", innermost.path, innermost.line),
        };
        let headline = format!(
            "The innermost frame in this repository is {at}, with {summary} mapped{drift}."
        );

        let row = |(number, (frame, place)): (usize, &(&Frame, Mapped))| {
            let label = place
                .function
                .as_ref()
                .map(|function| format!("  {}", function.label))
                .unwrap_or_default();
            let note = note(frame, place).map(|note| format!("  ({note})")).unwrap_or_default();
            match place.fit {
                Fit::FileOnly => format!("{number}. {}{note}", place.path),
                _ => format!(
                    "{number}. {}:{}{label}{note}\n{}",
                    place.path,
                    place.line,
                    layout::quoted(&place.code)
                ),
            }
        };
        let mut rows: Vec<_> = (1..).zip(mapped.iter().take(SHOWN)).map(row).collect();
        rows.extend(layout::remainder(
            mapped.iter().skip(SHOWN).map(|(_, place)| place.path.as_str()),
        ));
        let cite = |(frame, place): &(&Frame, Mapped)| {
            let mut citation =
                Citation::line(&place.path, place.line).data("traced_line", frame.line);
            citation.symbol =
                place.function.as_ref().map(|function| function.qualified_name.clone());
            citation.note = note(frame, place);
            citation
        };
        Ok(Report::new(format!("{summary} mapped"))
            .status(Status::Answered)
            .headline(headline)
            .text(rows.join("\n"))
            .confidence(if matches!(innermost.fit, Fit::Same | Fit::LineMoved) { 0.9 } else { 0.7 })
            .results(mapped.iter().map(cite)))
    }
}

fn note(frame: &Frame, place: &Mapped) -> Option<String> {
    let was = match frame.line {
        Some(line) if place.has_changed_file => {
            format!("line {line} of {}", sleuth_paths::name(&frame.path))
        }
        Some(line) => format!("line {line}"),
        None => return Some("the trace gives no line".to_owned()),
    };
    match place.fit {
        Fit::Same => None,
        Fit::LineMoved => Some(format!("moved from {was}")),
        Fit::LineChanged => Some(format!("changed since it was {was}")),
        Fit::CallMoved => Some(format!("moved from {was}, going by the call that it makes")),
        Fit::FunctionOnly => {
            Some(format!("{was} has moved or changed, so this is the function's start"))
        }
        Fit::FileOnly => Some(format!(
            "`{}` is no longer in this file",
            frame.function.as_deref().unwrap_or_default()
        )),
    }
}

sleuth_sdk::tool!(Trace);
