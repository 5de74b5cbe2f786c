//! The facts of one file.

use super::extract::{Wanted, extract};
use super::language::Languages;
use super::parse::Source;
use super::prepare::{Preparation, component};
use crate::capability::Deadline;
use crate::capability::notebook;
use crate::capability::text::count_lines;
use crate::wit::syntax::{Definition, Details, FileFacts, Outline, Term};
use crate::wit::types::Span;

/// A file that is unsupported, too large or not finished in time has no language and no entries.
pub(super) fn facts(
    languages: &Languages,
    path: &str,
    text: &str,
    wanted: &Wanted<'_>,
    deadline: &Deadline,
) -> FileFacts {
    let mut facts = unparsed(path, count_lines(text));
    let language = languages.of_file(path, text);
    if let Some(source) = language.and_then(|language| Source::new(language, path, text, deadline))
        && let Some((tree, notes)) = source.query(wanted.references || wanted.terms)
    {
        let manifest = &source.language.manifest;
        facts.outline.language = Some(manifest.name.clone());
        extract(&tree, &notes, manifest, wanted, &mut facts);
        match manifest.prepare {
            Some(Preparation::Notebook) => facts.cells = notebook::cells(&source.code),
            Some(prepare) if prepare.is_component() => add_component(&mut facts),
            _ => {}
        }
    }
    facts
}

pub(super) fn unparsed(path: &str, total_lines: u32) -> FileFacts {
    FileFacts {
        outline: Outline {
            path: path.to_owned(),
            language: None,
            total_lines,
            definitions: Vec::new(),
            references: Vec::new(),
            imports: Vec::new(),
            truncated: false,
        },
        package_name: None,
        terms: Vec::new(),
        details: Vec::new(),
        reference_terms: Vec::new(),
        extensions: Vec::new(),
        exports: Vec::new(),
        cells: Vec::new(),
    }
}

/// The name of the component that a file is: `PriceTag` for `ui/price-tag.vue`.
pub(super) fn component_name(path: &str) -> String {
    let mut parts = path.rsplit('/');
    let stem = parts.next().and_then(|name| name.split('.').next()).unwrap_or_default();
    component::pascal_case(if stem == "index" { parts.next().unwrap_or(stem) } else { stem })
}

/// Defines the component that the file is, as its default export.
fn add_component(facts: &mut FileFacts) {
    let position = facts.outline.definitions.len() as u32;
    facts.outline.definitions.push(Definition {
        name: component_name(&facts.outline.path),
        kind: "component".to_owned(),
        container: None,
        span: Span { start_line: 1, end_line: 1 },
        line: 1,
        bases: Vec::new(),
        traits: vec!["exported".to_owned()],
    });
    if facts.terms.is_empty() {
        return;
    }
    let (bases, type_parameters) = (Vec::new(), Vec::new());
    facts.details.push(Details { parent: None, owner: None, value: 0, bases, type_parameters });
    facts.exports.retain(|(name, _)| name != "default");
    facts.exports.push(("default".to_owned(), facts.terms.len() as u32));
    let (kind, name) = ("definition".to_owned(), String::new());
    facts.terms.push(Term { kind, name, position, parts: Vec::new(), line: 1, enclosing: None });
}
