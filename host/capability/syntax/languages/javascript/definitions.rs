//! What JavaScript and TypeScript define, by declaration or by assigning a function to a name.

use super::imports::loaded_module;
use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::item::{Item, Visibility};
use crate::capability::syntax::node::{Node, Place};

pub(super) fn record(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let item = match at.kind() {
        "program" => {
            // A script's top level is shared with every other script on the page.
            let is_module =
                ["export", "import ", "require("].iter().any(|word| at.source.contains(word));
            found.scope().members =
                if is_module { Visibility::Private } else { Visibility::Unmarked };
            return None;
        }
        "function_declaration" | "generator_function_declaration" => {
            Item::named_by_field("function", *at)?
        }
        "function_signature" => Item::named_by_field("function", *at)?.marked("declaration", true),
        "class_declaration" | "abstract_class_declaration" => {
            with_heritage(Item::named_by_field("class", *at)?, *at)
        }
        "interface_declaration" => with_heritage(Item::named_by_field("interface", *at)?, *at),
        "type_alias_declaration" => {
            Item::named_by_field("type", *at)?.with_members(Visibility::Exported)
        }
        "enum_declaration" => Item::named_by_field("enum", *at)?.with_members(Visibility::Exported),
        "enum_assignment" => Item::named_by_field("variant", *at)?,
        "property_identifier" if at.parent().kind() == "enum_body" => {
            Item::new("variant", *at, *at)
        }
        "internal_module" | "module" => Item::named_by_field("module", *at)?,
        "method_definition" | "method_signature" | "abstract_method_signature" => member(
            Item::named_by_field("method", *at)?.marked("declaration", at.field("body").is_none()),
            at,
        )?,
        "field_definition" | "public_field_definition" => {
            let name = at.field("name").or(at.field("property"))?;
            let is_method = at.field("value").is_some_and(is_function);
            member(Item::new(if is_method { "method" } else { "field" }, name, *at), at)?
        }
        "property_signature" if found.scope().is_type() => {
            member(Item::named_by_field("field", *at)?, at)?
        }
        "required_parameter" | "optional_parameter" => {
            at.child("accessibility_modifier").or(at.child("readonly"))?;
            member(Item::new("field", at.field("pattern")?, *at).visible(Visibility::Exported), at)?
        }
        "pair" if is_function(at.field("value")?) => {
            member(Item::new("method", at.field("key")?, *at), at)?
        }
        "variable_declarator" => variable(at, found)?,
        "assignment_expression" => assigned(at, found)?,
        "call_expression" => test_case(*at)?,
        "arrow_function" | "function_expression" | "generator_function" | "class" => {
            function_value(at, found)?
        }
        _ => return None,
    };
    let is_exported = at
        .near_ancestors()
        .find(|ancestor| {
            !matches!(
                ancestor.kind(),
                "lexical_declaration" | "variable_declaration" | "ambient_declaration"
            )
        })
        .is_some_and(|ancestor| ancestor.kind() == "export_statement");
    let is_decorated = !at.decorators().is_empty() || at.field("decorator").is_some();
    let name = item.name.trim_matches(['"', '\'']);
    let item = item.called(name).marked("decorated", is_decorated);
    found.define(if is_exported { item.visible(Visibility::Exported) } else { item })
}

fn is_function(value: Node<'_>) -> bool {
    matches!(value.kind(), "arrow_function" | "function_expression" | "generator_function")
}

fn with_heritage<'a>(item: Item<'a>, whole: Node<'a>) -> Item<'a> {
    let heritage = whole.child("class_heritage").or(whole.child("extends_type_clause"));
    // TypeScript puts a clause between the heritage and its names; JavaScript does not.
    let bases = heritage.into_iter().flat_map(Node::children).flat_map(|part| match part.kind() {
        "extends_clause" | "implements_clause" => part.children().collect(),
        _ => vec![part],
    });
    item.extending(bases).with_members(Visibility::Exported)
}

fn member<'a>(item: Item<'a>, at: Place<'a>) -> Option<Item<'a>> {
    if item.name_node.kind() == "computed_property_name" && !item.name.starts_with("[Symbol.") {
        return None;
    }
    let is_private = item.name.starts_with('#')
        || at.child("accessibility_modifier").is_some_and(|word| word.text() == "private");
    let item = item.marked("override", at.child("override_modifier").is_some());
    Some(match at.parent().kind() {
        // Whoever is handed the object can call it.
        "object" => item.visible(Visibility::Unmarked),
        _ if is_private => item.visible(Visibility::Private),
        _ => item,
    })
}

fn variable<'a>(at: Place<'a>, found: &mut Findings<'_>) -> Option<Item<'a>> {
    let name = at.field("name").filter(|name| name.kind() == "identifier")?;
    let kind = match at.field("value") {
        Some(value) if is_function(value) => "function",
        Some(value) if value.kind() == "class" => {
            return Some(with_heritage(Item::new("class", name, *at), value));
        }
        Some(value) if loaded_module(value.field("object").unwrap_or(value)).is_some() => {
            return None;
        }
        _ if found.scope().is_function() || at.parent().parent().kind() == "for_statement" => {
            return None;
        }
        _ if at.parent().text().starts_with("const") => "constant",
        _ => "variable",
    };
    Some(Item::new(kind, name, *at))
}

/// `A.prototype.b = function`, `a.b = function` and `exports.b = …`.
fn assigned<'a>(at: Place<'a>, found: &mut Findings<'_>) -> Option<Item<'a>> {
    let (left, right) = (at.field("left")?, at.field("right")?);
    let (owner, name) = (left.field("object")?.text(), left.field("property")?);
    if matches!(owner, "exports" | "module.exports") {
        let item = match right.kind() {
            "identifier" if right.text() == name.text() => return None,
            "assignment_expression" => Item::new("variable", name, *at).enclosing_only(left),
            "class" => with_heritage(Item::new("class", name, *at), right),
            _ => Item::new(if is_function(right) { "function" } else { "variable" }, name, *at),
        };
        return Some(item.visible(Visibility::Exported));
    }
    let is_path = || owner.chars().all(|c| c.is_alphanumeric() || "._$".contains(c));
    // Inside a function, `socket.onclose = …` sets a callback and defines nothing.
    let is_definition =
        !found.scope().is_function() || owner == "this" || owner.ends_with(".prototype");
    (is_function(right) && is_definition && left.text() != "module.exports" && is_path()).then(
        || {
            let owner = if owner == "this" { "" } else { owner.trim_end_matches(".prototype") };
            Item::new("method", name, *at).qualified_by(owner).visible(Visibility::Unmarked)
        },
    )
}

/// `it("does this", () => …)` is a function named by its description.
fn test_case(call: Node<'_>) -> Option<Item<'_>> {
    if !matches!(
        call.field("function")?.text(),
        "it" | "test" | "it.only" | "test.only" | "Deno.test"
    ) {
        return None;
    }
    let mut arguments = call.field("arguments")?.children();
    let description = arguments.next().filter(|first| first.kind().ends_with("string"))?;
    let item = Item::new("function", description, call).called(description.unquoted());
    arguments.any(is_function).then(|| item.marked("test", true).visible(Visibility::Unmarked))
}

/// A function or a class in an expression. It is a definition if only it gives itself a name.
fn function_value<'a>(at: Place<'a>, found: &mut Findings<'_>) -> Option<Item<'a>> {
    let kind = if at.kind() == "class" { "class" } else { "function" };
    let target = at.parent().field("left").map(Node::text);
    let is_main_export = target == Some("module.exports");
    let is_named_by_parent = matches!(at.slot(), "value" | "right")
        && !matches!(at.parent().kind(), "export_statement" | "binary_expression");
    match Item::named_by_field(kind, *at).map(|item| with_heritage(item, *at)) {
        Some(item) if is_main_export => return Some(item.visible(Visibility::Exported)),
        Some(item) if !is_named_by_parent => return Some(item.visible(Visibility::Unmarked)),
        _ if found.scope().kind == kind && is_named_by_parent => {}
        _ => _ = found.enter(kind, None, *at),
    }
    None
}
