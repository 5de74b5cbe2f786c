//! Facts as rows of text, for snapshots.

use crate::wit::syntax::{Definition, FileFacts, Imported, Outline, Reference, TermId};

/// Definitions, imports, and a row of references for each line, led by what encloses them.
///
/// A call reads `f()`, a type `<T>`, and a receiver stands before `→`.
pub(super) fn shown(found: &Outline) -> String {
    let mut rows: Vec<_> = found.definitions.iter().map(shown_definition).collect();
    rows.extend(found.imports.iter().map(shown_import));
    for row in found.references.chunk_by(|a, b| (a.line, a.enclosing) == (b.line, b.enclosing)) {
        let enclosing =
            row[0].enclosing.map_or("-", |position| &found.definitions[position as usize].name);
        let references: Vec<_> = row.iter().map(shown_reference).collect();
        rows.push(format!("{} in {enclosing}: {}", row[0].line, references.join(" ")));
    }
    rows.join("\n")
}

fn shown_definition(definition: &Definition) -> String {
    let Definition { name, kind, container, span, bases, traits, .. } = definition;
    let container = container.as_ref().map(|container| format!("{container}/")).unwrap_or_default();
    let bases = if bases.is_empty() { String::new() } else { format!(" < {}", bases.join(", ")) };
    format!(
        "{}-{} {kind} {container}{name}{bases} [{}]",
        span.start_line,
        span.end_line,
        traits.join(" ")
    )
}

fn shown_import(Imported { module, name, alias, line, traits }: &Imported) -> String {
    let name = name.as_ref().map(|name| format!(" take {name}")).unwrap_or_default();
    let alias = alias.as_ref().map(|alias| format!(" as {alias}")).unwrap_or_default();
    format!("{line} import {module}{name}{alias} [{}]", traits.join(" "))
}

fn shown_reference(Reference { name, kind, receiver, .. }: &Reference) -> String {
    let receiver = receiver.as_ref().map(|receiver| format!("{receiver}→")).unwrap_or_default();
    match kind.as_str() {
        "call" => format!("{receiver}{name}()"),
        "type" => format!("<{receiver}{name}>"),
        _ => format!("{receiver}{name}"),
    }
}

/// The package, the exports, each definition's type, and what each call is made on.
pub(super) fn shown_terms(facts: &FileFacts) -> String {
    let mut rows: Vec<_> =
        facts.package_name.iter().map(|name| format!("package {name}")).collect();
    rows.extend(
        facts.cells.iter().map(|cell| format!("cell {}-{}", cell.start_line, cell.end_line)),
    );
    rows.extend(
        facts.exports.iter().map(|(name, id)| format!("export {name} = {}", term(facts, *id))),
    );
    for (definition, details) in facts.outline.definitions.iter().zip(&facts.details) {
        if details.value != 0 {
            rows.push(format!("{}: {}", definition.name, term(facts, details.value)));
        }
    }
    for (reference, &id) in facts.outline.references.iter().zip(&facts.reference_terms) {
        if reference.kind == "call" && reference.receiver.is_some() {
            rows.push(format!("{}: {}", reference.line, term(facts, id)));
        }
    }
    rows.join("\n")
}

/// A local variable reads `{name: its type}`, and what is unknown `?`.
fn term(facts: &FileFacts, id: TermId) -> String {
    let found = &facts.terms[id as usize];
    let parts: Vec<_> = found.parts.iter().map(|&part| term(facts, part)).collect();
    let (name, position) = (&found.name, found.position);
    match (found.kind.as_str(), &parts[..]) {
        ("unknown", _) => "?".to_owned(),
        ("name", _) => name.clone(),
        ("definition", _) => facts.outline.definitions[position as usize].name.clone(),
        ("local" | "type-parameter" | "field", [source]) => format!("{{{name}: {source}}}"),
        ("member", [receiver]) => format!("{receiver}.{name}"),
        ("path", [receiver]) => format!("{receiver}::{name}"),
        ("call", [callee, arguments @ ..]) => {
            format!("{callee}({})", vec!["_"; arguments.len()].join(", "))
        }
        ("function", [result, parameters @ ..]) => {
            format!("fn({}) -> {result}", parameters.join(", "))
        }
        (kind @ ("item" | "argument" | "parameter"), [whole]) => {
            format!("{kind} {position} of {whole}")
        }
        (kind, []) => format!("{kind} {name}").trim_end().to_owned(),
        (kind, _) => format!("{kind}[{}]", parts.join(", ")),
    }
}
