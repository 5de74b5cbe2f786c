//! JavaScript and TypeScript, whose grammars share their node names, with and without JSX.

mod definitions;
mod imports;

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::node::Place;
use crate::capability::syntax::rules::{Descent, Role, Rules, as_written};

const SHARED: Rules = Rules {
    name: "javascript",
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    prepare: as_written,
    declare,
    descent,
    is_name,
    role,
};

pub(super) static JAVASCRIPT: Rules = SHARED;
pub(super) static TYPESCRIPT: Rules = Rules {
    name: "typescript",
    grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
    ..SHARED
};
pub(super) static TSX: Rules =
    Rules { name: "typescript", grammar: || tree_sitter_typescript::LANGUAGE_TSX.into(), ..SHARED };

fn declare(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    imports::record(at, found);
    definitions::record(at, found)
}

fn descent(at: Place<'_>) -> Descent {
    match at.kind() {
        "import_statement"
        | "export_clause"
        | "namespace_export"
        | "jsx_closing_element"
        | "string" => Descent::Never,
        "type_annotation" | "type_arguments" | "type_parameters" => Descent::ForReferences,
        _ => Descent::Always,
    }
}

fn is_name(kind: &str) -> bool {
    kind.ends_with("identifier") && !kind.starts_with("nested") && kind != "statement_identifier"
        || kind == "shorthand_property_identifier_pattern"
}

fn role(at: Place<'_>) -> Role {
    match at.position() {
        ("member_expression" | "nested_identifier", "property") => Role::Member("object"),
        ("nested_type_identifier", "name") => Role::Member("module"),
        ("non_null_expression", _) => Role::Wrapped,
        ("call_expression", "function") | ("new_expression", "constructor") | ("decorator", _) => {
            Role::Call
        }
        // The grammar reads `await f<T>()` as a call of `await f`.
        ("await_expression", _) if at.parent().slot() == "function" => Role::Call,
        ("jsx_opening_element" | "jsx_self_closing_element", "name") => {
            let is_html_tag =
                at.kind() == "identifier" && at.text().starts_with(char::is_lowercase);
            if is_html_tag { Role::Binding } else { Role::Call }
        }
        ("class_heritage" | "extends_clause", _) | ("generic_type", "name") => Role::Type,
        _ if at.kind() == "member_expression" => Role::Value,
        // `const { a } = b` reads a property, unless it is how `a` is imported.
        ("object_pattern", _) | ("pair_pattern", "key") | ("object_assignment_pattern", "left") => {
            let value = at
                .near_ancestors()
                .take(3)
                .find(|ancestor| ancestor.kind() == "variable_declarator");
            match value.and_then(|declarator| declarator.field("value")) {
                Some(value) if imports::loaded_module(value).is_none() => Role::Value,
                _ => Role::Binding,
            }
        }
        (_, "name" | "key" | "pattern" | "parameter" | "property")
        | (
            "formal_parameters" | "array_pattern" | "rest_pattern" | "pair_pattern"
            | "jsx_attribute",
            _,
        )
        | ("assignment_pattern" | "for_in_statement", "left") => Role::Binding,
        _ => Role::Value,
    }
}
