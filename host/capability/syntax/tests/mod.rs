//! A small source in each language beside its outline, and the limits that hold for all of them.

mod c_family;
mod java_and_csharp;
mod javascript;
mod limits;
mod python_ruby_and_php;
mod rust_and_go;

use super::outline;
use crate::capability::Deadline;
use crate::wit::syntax::{Definition, Imported, Outline, Reference, Request};

fn everything() -> Request {
    Request { parts: vec!["references".to_owned(), "imports".to_owned()], names: Vec::new() }
}

fn full_outline(path: &str, text: &str) -> Outline {
    outline(path, text, &everything(), usize::MAX, &Deadline::distant())
}

/// Definitions, imports, and a row of references for each line, led by what encloses them.
///
/// A call reads `f()`, a type `<T>`, and a receiver stands before `→`.
fn shown(path: &str, text: &str) -> String {
    let found = full_outline(path, text);
    let imports_only = Request { parts: vec!["imports".to_owned()], names: Vec::new() };
    let quick = outline(path, text, &imports_only, usize::MAX, &Deadline::distant());
    assert_eq!(
        quick,
        Outline { references: Vec::new(), ..found.clone() },
        "the shorter walk missed something"
    );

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
