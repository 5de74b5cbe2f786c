//! What one file defines: by its grammar if there is one, and from its text if not.

use sleuth_heuristics::definitions::Kind;
use sleuth_heuristics::lines::Sketch;
use sleuth_heuristics::prose::count;
use sleuth_sdk::syntax::{self, Definition, Request};
use sleuth_sdk::types::Span;
use sleuth_sdk::{Citation, Report, Result, Status, files};

const MOST_DEFINITIONS: u32 = 20_000;
const MOST_BYTES: u32 = 4 << 20;
const MOST_LISTED: usize = 200;

/// The definitions of each of `paths`, in their order.
pub fn definitions(paths: &[String]) -> Result<Vec<Vec<Definition>>> {
    let outlines = syntax::outlines(paths, &Request::definitions(), MOST_DEFINITIONS)?;
    Ok(outlines
        .into_iter()
        .map(|outline| {
            if outline.language.is_some() { outline.definitions } else { from_text(&outline.path) }
        })
        .collect())
}

pub fn from_text(path: &str) -> Vec<Definition> {
    let text = files::read(path, None, MOST_BYTES).map(|excerpt| excerpt.text).unwrap_or_default();
    let sketch = Sketch::new(path, &text);
    let definition = |(index, unit): (usize, &sleuth_heuristics::lines::Unit<'_>)| Definition {
        name: unit.name.to_owned(),
        kind: match unit.defined.kind {
            Kind::Type => "type",
            Kind::Function => "function",
            Kind::Value => "variable",
        }
        .to_owned(),
        container: sketch
            .qualified_name(index)
            .rsplit_once('.')
            .map(|(container, _)| container.to_owned()),
        span: Span { start_line: unit.line, end_line: sketch.last_line(unit) },
        line: unit.line,
        bases: Vec::new(),
        traits: Vec::new(),
    };
    sketch.units.iter().enumerate().take(MOST_DEFINITIONS as usize).map(definition).collect()
}

pub fn cite(path: &str, definition: &Definition) -> Citation {
    Citation::lines(path, definition.line, definition.span.end_line)
        .symbol(definition.qualified_name())
        .data("definition", definition.kind.as_str())
}

pub fn of(written: &str) -> Result<Report> {
    let path = match files::read(written, None, 0) {
        Ok(file) => file.path,
        // The words of a question may have been taken for a path.
        Err(error) => return Ok(Report::new(error.message).status(Status::NotApplicable)),
    };
    let mut found = definitions(std::slice::from_ref(&path))?.concat();
    found.retain(|definition| {
        !definition.is("local") && !matches!(definition.kind.as_str(), "field" | "variant")
    });
    let listed = &found[..found.len().min(MOST_LISTED)];
    let width =
        listed.iter().map(|definition| definition.line.to_string().len()).max().unwrap_or(0);
    let row = |definition: &Definition| {
        format!(
            "{path}:{:<width$}  {} {}",
            definition.line,
            definition.kind,
            definition.qualified_name()
        )
    };
    let cut = if listed.len() < found.len() {
        format!("; the first {MOST_LISTED} follow")
    } else {
        String::new()
    };
    let report = Report::new(count(found.len(), "definition"))
        .headline(format!("{path} has {}{cut}.", count(found.len(), "definition")));
    if found.is_empty() {
        return Ok(report);
    }
    let results = listed.iter().map(|definition| cite(&path, definition).quote(1));
    Ok(report
        .text(listed.iter().map(row).collect::<Vec<_>>().join("\n"))
        .results(results)
        .confidence(1.0))
}
