//! What one file defines: by its grammar if there is one, and from its text if not.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::syntax::{self, Definition, Request};
use sleuth_sdk::types::{Scope, Span};
use sleuth_sdk::{Citation, Report, Result, Status, files};
use sleuth_sketch::definitions::Kind;
use sleuth_sketch::lines::{Sketch, Unit};
use sleuth_text::prose::count;
use sleuth_text::words;

const MOST_DEFINITIONS: u32 = 20_000;
const MOST_BYTES: u32 = 4 << 20;
const MOST_LISTED: usize = 200;
const LONGEST_HEADING: usize = 30;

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
    let definition = |(index, unit): (usize, &Unit<'_>)| Definition {
        name: unit.name.to_owned(),
        kind: match unit.defined.kind {
            Kind::Type => "type",
            Kind::Function => "function",
            Kind::Value => "variable",
            Kind::Extension => "extension",
        }
        .to_owned(),
        container: sketch
            .qualified_name(index)
            .rsplit_once('.')
            .map(|(container, _)| container.to_owned()),
        span: Span { start_line: unit.line, end_line: sketch.last_line(unit) },
        line: unit.line,
        bases: bases(&sketch, unit),
        traits: Vec::new(),
    };
    sketch.units.iter().enumerate().take(MOST_DEFINITIONS as usize).map(definition).collect()
}

/// The names that follow a type's own, outside its parameters, as in `class Ship(val n: Int) : Boat`.
fn bases(sketch: &Sketch<'_>, unit: &Unit<'_>) -> Vec<String> {
    if !matches!(unit.defined.kind, Kind::Type | Kind::Extension) {
        return Vec::new();
    }
    let (mut heading, mut depth) = (String::new(), 0);
    for (index, line) in
        sketch.lines[unit.line as usize - 1..].iter().take(LONGEST_HEADING).enumerate()
    {
        let text = if index == 0 { &line.text[unit.defined.name.end..] } else { line.text };
        for letter in text.chars().take_while(|&letter| letter != '{') {
            depth +=
                i32::from(matches!(letter, '(' | '<')) - i32::from(matches!(letter, ')' | '>'));
            heading.push(if depth > 0 { ' ' } else { letter });
        }
        if text.contains('{') || (depth <= 0 && !text.trim_end().ends_with([':', ','])) {
            break;
        }
    }
    let names = words::identifiers(heading.split('=').next().unwrap_or_default());
    names.filter(|name| name.starts_with(char::is_uppercase)).map(str::to_owned).collect()
}

/// The number of the cell that holds a line, if the file is a notebook.
pub fn cell(path: &str, line: u32) -> Option<usize> {
    if paths::extension(path) != "ipynb" {
        return None;
    }
    let facts = syntax::facts(&[path.to_owned()], &Request::definitions(), 0).ok()?.pop()?;
    facts.cells.iter().position(|cell| cell.contains(line)).map(|index| index + 1)
}

pub fn cite(path: &str, definition: &Definition) -> Citation {
    Citation::lines(path, definition.line, definition.span.end_line)
        .symbol(definition.qualified_name())
        .data("definition", definition.kind.as_str())
}

/// Of the files whose path ends so, the source that is nearest to the root.
fn ending_with(ending: &str) -> Option<String> {
    let ending = format!("/{ending}");
    let listed =
        files::paths(&Scope::all(), std::slice::from_ref(&ending), MOST_DEFINITIONS).ok()?;
    let ending_so = listed.paths.into_iter().filter(|path| path.ends_with(&ending));
    ending_so.min_by_key(|path| (paths::role(path) != Role::Source, path.matches('/').count()))
}

pub fn of(written: &str) -> Result<Report> {
    let path = match files::read(written, None, 0) {
        Ok(file) => file.path,
        // It may be only a file's name, or words of a question that were taken for a path.
        Err(error) => match ending_with(written) {
            Some(path) => path,
            None => return Ok(Report::new(error.message).status(Status::NotApplicable)),
        },
    };
    let mut found = definitions(std::slice::from_ref(&path))?.concat();
    let at_least = if found.len() >= MOST_DEFINITIONS as usize { "at least " } else { "" };
    found.retain(|definition| {
        !definition.is("local")
            && !definition.is("anonymous")
            && !matches!(definition.kind.as_str(), "field" | "variant")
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
        .headline(format!("{path} has {at_least}{}{cut}.", count(found.len(), "definition")));
    if found.is_empty() {
        return Ok(report);
    }
    let results = listed.iter().map(|definition| cite(&path, definition).quote(1));
    Ok(report
        .text(listed.iter().map(row).collect::<Vec<_>>().join("\n"))
        .results(results)
        .confidence(1.0))
}
