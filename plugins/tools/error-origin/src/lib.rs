//! `error-origin`: the format string behind a pasted error message, and the place that raises it.

mod descriptor;
mod literals;
mod message;
mod raising;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sleuth_code_graph::{Graph, Language};
use sleuth_graph_report::layout::{self, not_applicable};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Hit, Pattern};
use sleuth_sdk::types::{Scope, Span};
use sleuth_sdk::{Citation, Descriptor, Report, Result, Status, Tool, files};
use sleuth_text::prose::count;

use crate::literals::Template;
use crate::message::Message;

const LINES_EXAMINED: usize = 60;
/// How far above and below a matching line the rest of its string may lie.
const REACH: u32 = 14;
const SHOWN: usize = 3;
const LINES_QUOTED: u32 = 5;

struct Origin;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// The message as it was printed, values and all.
    text: String,
}

/// A string in the source that can produce the message.
struct Source {
    path: String,
    template: Template,
    /// How many of the message's letters the string spells out.
    letters: usize,
    /// The lines around it, with the number of the first.
    context: (u32, String),
}

impl Tool for Origin {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let message = Message::new(&arguments.text);
        let sources = sources(&message)?;
        let Some(best) = sources.first() else {
            return Ok(not_applicable("no string in the source produces it"));
        };
        let graph = Graph::open(false)?;
        let (mut rows, mut results) = (Vec::new(), Vec::new());
        let mut first_place = String::new();
        for source in sources.iter().take(SHOWN) {
            let Span { start_line, end_line } = source.template.span;
            let file = graph.file(&source.path);
            let function = file.as_ref().and_then(|file| file.around(start_line).next());
            let statement =
                file.as_ref().map_or(start_line, |file| raising::statement_start(file, start_line));
            let mut citation =
                Citation::lines(&source.path, statement, end_line).note("the format string");
            citation.symbol = function.as_ref().map(|function| function.qualified_name());
            let label = function.map(|function| function.label());
            rows.push(
                format!("{}  {}", citation.place(), label.as_deref().unwrap_or_default())
                    .trim_end()
                    .to_owned(),
            );
            let lines = (source.context.0..).zip(source.context.1.lines());
            let quoted = lines.filter(|(number, _)| {
                (statement..=end_line.min(statement + LINES_QUOTED)).contains(number)
            });
            let quoted: Vec<_> =
                quoted.map(|(_, line)| line).filter(|line| !line.trim().is_empty()).collect();
            let indent = |line: &str| line.len() - line.trim_start().len();
            let is_nested = |line: &str| indent(line) > indent(quoted[0]);
            rows.extend(quoted.iter().map(|line| {
                format!("{}{}", if is_nested(line) { "    " } else { "" }, layout::quoted(line))
            }));
            if first_place.is_empty() {
                first_place = label
                    .map_or(citation.place(), |label| format!("`{label}` at {}", citation.place()));
            }
            results.push(citation);
            for raise in file
                .map(|file| raising::places(&graph, &file, statement, end_line))
                .transpose()?
                .into_iter()
                .flatten()
            {
                rows.push(format!(
                    "  used at {}  {}\n{}",
                    raise.citation.place(),
                    raise.citation.symbol.as_deref().unwrap_or_default(),
                    layout::quoted(&raise.code)
                ));
                results.push(raise.citation);
            }
            rows.push(String::new());
        }
        rows.extend(layout::remainder(
            sources.iter().skip(SHOWN).map(|source| source.path.as_str()),
        ));
        results.extend(
            sources
                .iter()
                .skip(SHOWN)
                .map(|source| Citation::line(&source.path, source.template.span.start_line)),
        );
        let headline = match sources.len() {
            1 => format!("The message comes from {first_place}."),
            places @ ..=SHOWN => format!(
                "The message comes from {first_place}, or from {} with the same words.",
                count(places - 1, "other place")
            ),
            places => format!(
                "{places} places could print those words, such as {first_place}. More of the message may tell which did."
            ),
        };
        let certainty = if best.letters >= 20 { 0.95 } else { 0.8 };
        Ok(Report::new(count(sources.len(), "format string"))
            .status(Status::Answered)
            .headline(headline)
            .text(rows.join("\n").trim_end())
            .confidence(certainty / (sources.len() as f64).sqrt())
            .results(results))
    }
}

/// The strings that explain the message best, and about equally well.
fn sources(message: &Message) -> Result<Vec<Source>> {
    let Some(pattern) = message.pattern() else { return Ok(Vec::new()) };
    let scope =
        Scope::globs(["!*.po", "!*.md", "!*.txt", "!*.rst", "!*.html", "!*.svg", "!*.lock"]);
    let mut hits = search::grep(&Pattern::regex(pattern), &scope, 100, 10_000)?.hits;
    hits.retain(|hit| {
        let is_comment =
            Language::of(&hit.path).is_some_and(|language| language.looks_like_comment(&hit.text));
        // A test that expects a message does not produce it.
        !is_comment
            && paths::language(&hit.path).is_some()
            && matches!(paths::role(&hit.path), Role::Source | Role::Configuration)
    });
    hits.sort_by_cached_key(|hit| Reverse(message.overlap(&hit.text)));
    let mut found = BTreeMap::new();
    for source in hits.iter().take(LINES_EXAMINED).filter_map(|hit| source_at(hit, message)) {
        found.insert((source.path.clone(), source.template.span.start_line), source);
    }
    let mut sources: Vec<_> = found.into_values().collect();
    let most = sources.iter().map(|source| source.letters).max().unwrap_or(0);
    sources.retain(|source| source.letters * 10 >= most * 9);
    sources.sort_by_key(|source| {
        (Reverse(source.letters), !message.names_class_in(&source.context.1))
    });
    Ok(sources)
}

fn source_at(hit: &Hit, message: &Message) -> Option<Source> {
    let start_line = hit.line.saturating_sub(REACH).max(1);
    let text =
        files::read(&hit.path, Some(Span { start_line, end_line: hit.line + REACH }), 1 << 16)
            .ok()?
            .text;
    let templates = literals::templates(&text, start_line, hit.line, Language::of(&hit.path));
    let fitting = templates.into_iter().filter_map(|template| {
        Some((message.explained_by(&template.pieces, template.ends_in_a_value)?, template))
    });
    // Quotes that close a string above can seem to open one around the true literal.
    let (letters, template) =
        fitting.max_by_key(|(letters, template)| (*letters, Reverse(template.span.lines())))?;
    Some(Source { path: hit.path.clone(), template, letters, context: (start_line, text) })
}

sleuth_sdk::tool!(Origin);
