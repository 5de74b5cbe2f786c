//! What files define: by their grammar if there is one, and from their text if not.

use sleuth_sdk::syntax::{self, Definition, Request};
use sleuth_sdk::types::Span;
use sleuth_sdk::{Result, files};
use sleuth_sketch::definitions::Kind;
use sleuth_sketch::lines::{Sketch, Unit};

const MOST_DEFINITIONS: u32 = 100_000;
const MOST_BYTES: u32 = 16 << 20;

/// The definitions of each of `paths`, in their order.
pub fn definitions(paths: &[String]) -> Result<Vec<Vec<Definition>>> {
    let outlines = syntax::outlines(paths, &Request::definitions(), MOST_DEFINITIONS)?;
    let of_file = |outline: syntax::Outline| match outline.language {
        Some(_) => outline.definitions,
        None => unparsed(&outline.path),
    };
    Ok(outlines.into_iter().map(of_file).collect())
}

/// The definitions that the text of a file shows, each ending where its indentation does.
pub fn unparsed(path: &str) -> Vec<Definition> {
    let Ok(file) = files::read(path, None, MOST_BYTES) else { return Vec::new() };
    let sketch = Sketch::new(path, &file.text);
    let definition = |(index, unit): (usize, &Unit<'_>)| {
        let kind = match unit.defined.kind {
            Kind::Function => "function",
            Kind::Type => "type",
            Kind::Extension => "extension",
            Kind::Value => "variable",
        };
        let qualified = sketch.qualified_name(index);
        Definition {
            name: unit.name.to_owned(),
            kind: kind.to_owned(),
            container: qualified.rsplit_once('.').map(|(outer, _)| outer.to_owned()),
            span: Span { start_line: unit.line, end_line: sketch.last_line(unit) },
            line: unit.line,
            bases: Vec::new(),
            traits: Vec::new(),
        }
    };
    sketch.units.iter().enumerate().take(MOST_DEFINITIONS as usize).map(definition).collect()
}

/// The lines of `span`, or as many of them as the file has.
pub fn text(path: &str, span: Span) -> Result<files::Excerpt> {
    Ok(files::read(path, Some(span), MOST_BYTES)?)
}
