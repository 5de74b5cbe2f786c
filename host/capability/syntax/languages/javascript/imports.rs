//! What a JavaScript or TypeScript file imports and exports, as an ES module or in CommonJS.

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::node::{Node, Place};
use crate::wit::syntax::Imported;

pub(super) fn record(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    match at.kind() {
        "import_statement" => record_import(*at, found),
        "export_statement" => record_export(*at, found),
        "call_expression" => record_load(at, found),
        "assignment_expression" => publish_assigned(*at, found),
        _ => None,
    }
}

/// The module that `require("…")`, `import("…")` or `await import("…")` names.
pub(super) fn loaded_module(value: Node<'_>) -> Option<&str> {
    let call = if value.kind() == "await_expression" { value.children().next()? } else { value };
    call.field("function").filter(|function| matches!(function.text(), "require" | "import"))?;
    let module = call.field("arguments")?.children().next()?;
    (module.kind().ends_with("string") && module.child("template_substitution").is_none())
        .then(|| module.unquoted())
}

fn record_import(statement: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    if let Some(clause) = statement.child("import_require_clause") {
        let import = Imported::of_module(clause.field("source")?.unquoted(), clause);
        return found.import(import.known_as(clause.child("identifier")));
    }
    let module = statement.field("source")?.unquoted();
    let Some(clause) = statement.child("import_clause") else {
        return found.import(Imported::of_module(module, statement));
    };
    let is_type_only = statement.child("type").is_some();
    for part in clause.children() {
        let whole = Imported::of_module(module, part).marked("type-only", is_type_only);
        match part.kind() {
            "identifier" => found.import(whole.taking("default").known_as(Some(part))),
            "namespace_import" => found.import(whole.known_as(part.child("identifier"))),
            _ => part
                .children()
                .try_for_each(|entry| found.import(specified(module, entry, is_type_only)?)),
        };
    }
    Some(())
}

fn specified(module: &str, specifier: Node<'_>, is_type_only: bool) -> Option<Imported> {
    let import = Imported::of_module(module, specifier).taking(specifier.field("name")?.unquoted());
    Some(
        import
            .known_as(specifier.field("alias"))
            .marked("type-only", is_type_only || specifier.child("type").is_some()),
    )
}

fn record_export(statement: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    let clause = statement.child("export_clause");
    let Some(module) = statement.field("source").map(Node::unquoted) else {
        for name in
            clause.into_iter().flat_map(Node::children).filter_map(|entry| entry.field("name"))
        {
            found.publish(name.text());
        }
        found.publish(statement.child("identifier")?.text());
        return Some(());
    };
    let is_type_only = statement.child("type").is_some();
    if let Some(clause) = clause {
        return clause.children().try_for_each(|entry| {
            found.import(specified(module, entry, is_type_only)?.marked("re-export", true))
        });
    }
    let whole = Imported::of_module(module, statement)
        .marked("type-only", is_type_only)
        .marked("re-export", true);
    found.import(match statement.child("namespace_export") {
        Some(namespace) => whole.known_as(namespace.children().next()),
        None => whole.taking("*"),
    })
}

/// Records a `require` or an `import()` under the names that its value is given.
fn record_load(call: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let mut import = Imported::of_module(loaded_module(*call)?, *call);
    let mut value = if call.parent().kind() == "await_expression" { call.parent() } else { call };
    if value.position() == ("member_expression", "object") && value.parent().slot() != "function" {
        value = value.parent();
        import = import.taking(value.field("property")?.text());
    }
    let target = match value.position() {
        ("variable_declarator", "value") => value.parent().field("name")?,
        ("assignment_expression", "right") => {
            let target = value.parent().field("left")?.text();
            return found.import(import.marked(
                "re-export",
                target.starts_with("module.exports") || target.starts_with("exports."),
            ));
        }
        _ => return found.import(import),
    };
    if target.kind() != "object_pattern" || import.name.is_some() {
        return found
            .import(import.known_as(Some(target).filter(|name| name.kind() == "identifier")));
    }
    for entry in target.children().filter(|entry| entry.kind() != "rest_pattern") {
        let name = entry.field("key").or(entry.field("left")).unwrap_or(entry);
        let alias = entry.field("value").filter(|alias| alias.kind() == "identifier");
        found
            .import(Imported::of_module(&import.module, entry).taking(name.text()).known_as(alias));
    }
    Some(())
}

/// `module.exports = a`, `module.exports = { a, b: c }` and `exports.a = a`.
fn publish_assigned(assignment: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    let target = assignment.field("left")?.text();
    if !target.starts_with("module.exports") && !target.starts_with("exports.") {
        return None;
    }
    let value = assignment.field("right")?;
    let values = match value.kind() {
        "object" => value.children().map(|entry| entry.field("value").unwrap_or(entry)).collect(),
        _ => vec![value],
    };
    for name in values.into_iter().filter(|value| value.kind().ends_with("identifier")) {
        found.publish(name.text());
    }
    Some(())
}
