//! PHP.

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::item::{Item, Visibility};
use crate::capability::syntax::node::{Node, Place};
use crate::capability::syntax::rules::{Descent, Role, Rules, as_written};
use crate::wit::syntax::Imported;

pub(super) static PHP: Rules = Rules {
    name: "php",
    grammar: || tree_sitter_php::LANGUAGE_PHP.into(),
    prepare: as_written,
    declare,
    descent,
    is_name: |kind| kind == "name",
    role,
};

fn declare(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let item = match at.kind() {
        "class_declaration" => named_type("class", *at)?,
        "interface_declaration" => named_type("interface", *at)?,
        "trait_declaration" => named_type("trait", *at)?,
        "enum_declaration" => named_type("enum", *at)?,
        "enum_case" => Item::named_by_field("variant", *at)?,
        "function_definition" => Item::named_by_field("function", *at)?,
        "method_declaration" => {
            let item = Item::named_by_field("method", *at)?;
            let is_test = item.name.starts_with("test") && found.path.ends_with("Test.php");
            item.marked("test", is_test).marked("declaration", at.field("body").is_none())
        }
        "const_element" | "property_element" => {
            let kind = if at.kind() == "const_element" { "constant" } else { "field" };
            let name = at.field("name").unwrap_or(*at).child("name")?;
            let item = Item::new(kind, name, *at.parent()).enclosing_only(*at);
            return found.define(with_modifiers(item, *at.parent()));
        }
        "property_promotion_parameter" => Item::new("field", at.field("name")?.child("name")?, *at),
        "namespace_definition" => {
            let item = Item::named_by_field("module", *at)?;
            // Without braces it lasts until the next one.
            let is_open_ended = at.field("body").is_none();
            let mut later =
                at.parent().children().filter(|next| next.bytes().start >= at.bytes().end);
            let next =
                is_open_ended.then(|| later.find(|next| next.kind() == "namespace_definition"));
            let end = next.map_or(at.bytes().end, |next| {
                next.map_or(at.source.len(), |next| next.bytes().start)
            });
            return found.define(Item { extent: at.bytes().start..end, ..item });
        }
        "namespace_use_declaration" => return record_uses(*at, found),
        "require_expression"
        | "require_once_expression"
        | "include_expression"
        | "include_once_expression" => {
            return record_inclusion(*at, found);
        }
        _ => return None,
    };
    found.define(with_modifiers(item, *at))
}

/// The traits that a class uses are among its bases.
fn named_type<'a>(kind: &'static str, whole: Node<'a>) -> Option<Item<'a>> {
    let parts = whole.children().chain(whole.field("body")?.children());
    let clauses = parts.filter(|part| {
        matches!(part.kind(), "base_clause" | "class_interface_clause" | "use_declaration")
    });
    let item = Item::named_by_field(kind, whole)?
        .extending(clauses.flat_map(Node::children).filter(|base| base.kind() != "use_list"));
    let is_test = item.bases.iter().any(|base| base.ends_with("TestCase"));
    Some(item.marked("test", is_test))
}

fn with_modifiers<'a>(item: Item<'a>, declaration: Node<'a>) -> Item<'a> {
    let attributes = declaration.children().next().filter(|first| first.kind() == "attribute_list");
    let has = |name| {
        attributes.is_some_and(|list| {
            list.text().split(|c: char| !c.is_alphanumeric()).any(|word| word == name)
        })
    };
    item.visible(if declaration.has_modifier("private") {
        Visibility::Private
    } else {
        Visibility::Exported
    })
    .marked("decorated", attributes.is_some())
    .marked("override", has("Override"))
    .marked("test", has("Test"))
}

fn record_uses(declaration: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    let prefix = declaration.child("namespace_name").map_or("", Node::text);
    for clause in declaration.field("body").unwrap_or(declaration).children() {
        let Some(name) = clause.children().next() else { continue };
        let path = format!("{prefix}\\{}", name.text());
        found.import(
            Imported::of_path(path.trim_start_matches('\\'), "\\", clause)
                .known_as(clause.field("alias")),
        );
    }
    Some(())
}

/// Takes a literal path, or one that follows `__DIR__`.
fn record_inclusion(expression: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    let mut path = expression.children().next()?;
    if path.kind() == "parenthesized_expression" {
        path = path.children().next()?;
    }
    let is_beside = path.field("left").is_some_and(|left| left.text() == "__DIR__");
    let (start, path) = if is_beside { (".", path.field("right")?) } else { ("", path) };
    let is_literal =
        matches!(path.kind(), "string" | "encapsed_string") && !path.text().contains('$');
    is_literal.then(|| {
        found.import(Imported::of_module(&format!("{start}{}", path.unquoted()), expression))
    })?
}

fn descent(at: Place<'_>) -> Descent {
    match at.kind() {
        "namespace_use_declaration" | "namespace_name" | "declare_directive" => Descent::Never,
        // A variable is local, unless it is a static property.
        "variable_name" if at.position() != ("scoped_property_access_expression", "name") => {
            Descent::Never
        }
        "attribute_list" | "encapsed_string" => Descent::ForReferences,
        _ => Descent::Always,
    }
}

fn role(at: Place<'_>) -> Role {
    match at.position() {
        ("member_call_expression" | "nullsafe_member_call_expression", "name") => {
            Role::CallOn("object")
        }
        ("scoped_call_expression", "name") => Role::CallOn("scope"),
        ("member_access_expression" | "nullsafe_member_access_expression", "name") => {
            Role::Member("object")
        }
        ("scoped_property_access_expression", "name") => Role::Member("scope"),
        ("class_constant_access_expression", _) if at.is_first() => Role::Type,
        ("class_constant_access_expression", _) if at.text() == "class" => Role::Binding,
        ("qualified_name", _) if at.parent().child("namespace_name").is_none() => Role::Wrapped,
        ("class_constant_access_expression" | "qualified_name", _) => Role::MemberOfFirstChild,
        ("variable_name" | "relative_name", _) => Role::Wrapped,
        ("function_call_expression", "function")
        | ("object_creation_expression" | "attribute", _) => Role::Call,
        ("named_type" | "base_clause" | "class_interface_clause" | "use_declaration", _)
        | (_, "scope") => Role::Type,
        ("argument", "name") | ("named_label_statement" | "goto_statement", _) => Role::Binding,
        _ => Role::Value,
    }
}
