//! Rust.

mod imports;

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::item::{Item, Visibility};
use crate::capability::syntax::node::{Node, Place};
use crate::capability::syntax::rules::{Descent, Role, Rules, as_written};

pub(super) static RUST: Rules = Rules {
    name: "rust",
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    prepare: as_written,
    declare,
    descent,
    is_name: |kind| {
        matches!(
            kind,
            "identifier" | "type_identifier" | "field_identifier" | "shorthand_field_identifier"
        )
    },
    role,
};

/// Attributes that give nothing else a way to reach the item.
const INERT_ATTRIBUTES: &str = "allow cfg cfg_attr cold default deny deprecated derive doc expect forbid inline \
    macro_use must_use non_exhaustive path repr rustfmt::skip track_caller warn";

fn declare(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let kind = match at.kind() {
        "function_item" | "function_signature_item" if found.scope().is_type() => "method",
        "function_item" | "function_signature_item" => "function",
        "struct_item" | "union_item" => "struct",
        "enum_item" => "enum",
        "enum_variant" => "variant",
        "trait_item" => "trait",
        "type_item" | "associated_type" => "type",
        "const_item" => "constant",
        "static_item" if at.child("mutable_specifier").is_some() => "variable",
        "static_item" => "constant",
        "field_declaration" => "field",
        "mod_item" => "module",
        "macro_definition" => "macro",
        "impl_item" => return enter_impl(at, found),
        "use_declaration" | "extern_crate_declaration" => return imports::record(at, found),
        "inner_attribute_item" => {
            found.scope().is_test |= is_for_tests(*at);
            return None;
        }
        "string_content" if at.parent().parent().kind() == "token_tree" => {
            return refer_to_captures(*at, found);
        }
        _ => return None,
    };
    let names = || at.decorators().iter().filter_map(|&attribute| attribute_name(attribute));
    let visibility = match at.child("visibility_modifier").map(Node::text) {
        Some("pub") => Visibility::Exported,
        Some(_) => Visibility::Unmarked,
        None if names().any(|name| name == "macro_export") => Visibility::Exported,
        None if found.scope().implements.is_some() => Visibility::Unmarked,
        None if matches!(found.scope().kind, "trait" | "enum" | "variant") => found.scope().members,
        None => Visibility::Private,
    };
    let is_bodiless =
        matches!(at.kind(), "function_signature_item" | "associated_type" | "mod_item");
    let is_decorated =
        names().any(|name| !INERT_ATTRIBUTES.split_whitespace().any(|inert| inert == name));
    let bounds = at.field("bounds").into_iter().flat_map(Node::children);
    found.define(
        Item::named_by_field(kind, *at)?
            .extending(bounds.filter(|bound| bound.kind().contains("type")))
            .visible(visibility)
            .with_members(visibility)
            .marked("declaration", is_bodiless && at.field("body").is_none())
            .marked("decorated", is_decorated)
            .marked("test", at.decorators().iter().copied().any(is_for_tests)),
    )
}

fn enter_impl(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let mut target = at.field("type")?;
    while let Some(inner) = ["type", "name", "trait"].iter().find_map(|field| target.field(field)) {
        target = inner;
    }
    let scope = found.enter("type", Some(target.text()), *at);
    scope.implements = at.field("trait").map(|name| name.without_arguments().to_owned());
    scope.is_test |= at.decorators().iter().copied().any(is_for_tests);
    Some(())
}

fn attribute_name(attribute: Node<'_>) -> Option<&str> {
    Some(attribute.child("attribute")?.children().next()?.text())
}

fn is_for_tests(attribute: Node<'_>) -> bool {
    match attribute_name(attribute).and_then(|name| name.rsplit("::").next()) {
        Some("cfg") => {
            ["cfg(test)", "cfg(all(test,"].iter().any(|start| attribute.text().contains(start))
        }
        Some(name) => matches!(name, "test" | "bench" | "rstest" | "test_case"),
        None => false,
    }
}

/// Records the names that a format string captures, as in `"{LIMIT:>4}"`.
fn refer_to_captures(content: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    let mut line = content.line();
    let mut is_open = false;
    for (index, piece) in content.text().split('{').enumerate() {
        // The empty piece inside `{{` opens what the next one closes.
        is_open = index > 0 && !is_open;
        let name = &piece[..piece.find(['}', ':']).unwrap_or(0)];
        let is_name = name.chars().all(|c| c == '_' || c.is_alphanumeric())
            && !name.starts_with(char::is_numeric);
        if is_open && is_name && found.wants_reference(name, content.bytes().start) {
            found.refer(name, "value", line, None);
        }
        is_open &= piece.is_empty();
        line += piece.matches('\n').count() as u32;
    }
    Some(())
}

fn descent(at: Place<'_>) -> Descent {
    match at.kind() {
        "use_declaration"
        | "extern_crate_declaration"
        | "visibility_modifier"
        | "inner_attribute_item" => Descent::Never,
        "lifetime" | "label" | "token_tree_pattern" => Descent::Never,
        "attribute_item" => match attribute_name(*at) {
            Some("derive") => Descent::ForReferences,
            Some(name) if INERT_ATTRIBUTES.split_whitespace().any(|inert| inert == name) => {
                Descent::Never
            }
            _ => Descent::ForReferences,
        },
        // Crates wrap whole items in macros of their own, such as `cfg_unix! { pub fn … }`.
        "token_tree" if at.parent().kind() == "macro_invocation" => {
            match at.parent().parent().kind() {
                "source_file" | "declaration_list" => Descent::Embedded,
                _ => Descent::ForReferences,
            }
        }
        "token_tree" | "parameters" | "type_arguments" | "match_pattern" => Descent::ForReferences,
        _ => Descent::Always,
    }
}

fn role(at: Place<'_>) -> Role {
    // In a pattern only the case of a name tells a new variable from a constant or a variant.
    let in_pattern =
        || match at.kind() == "identifier" && !at.text().starts_with(char::is_uppercase) {
            true => Role::Binding,
            false => Role::Value,
        };
    match at.position() {
        ("token_tree" | "token_repetition", _) => match at.text() {
            "else" | "in" | "ref" | "move" | "dyn" | "extern" => Role::Binding,
            _ => Role::Token,
        },
        ("field_expression", "field") => Role::Member("value"),
        ("scoped_identifier" | "scoped_type_identifier", "name") => Role::Member("path"),
        ("scoped_identifier", "path") if at.text().starts_with(char::is_uppercase) => Role::Type,
        ("generic_function", "function") => Role::Wrapped,
        ("call_expression", "function") | ("macro_invocation", "macro") | ("attribute", "") => {
            Role::Call
        }
        ("type_parameter" | "const_parameter", "name") => Role::Binding,
        (_, "pattern") | ("closure_parameters", _) => in_pattern(),
        (parent, "") if parent.ends_with("_pattern") => in_pattern(),
        _ => Role::Value,
    }
}
