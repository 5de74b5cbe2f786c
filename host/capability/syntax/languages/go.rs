//! Go.

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::item::{Item, Visibility};
use crate::capability::syntax::node::{Node, Place};
use crate::capability::syntax::rules::{Descent, Role, Rules, as_written};
use crate::wit::syntax::Imported;

pub(super) static GO: Rules = Rules {
    name: "go",
    grammar: || tree_sitter_go::LANGUAGE.into(),
    prepare: as_written,
    declare,
    descent,
    is_name: |kind| {
        matches!(kind, "identifier" | "type_identifier" | "field_identifier" | "package_identifier")
    },
    role,
};

fn declare(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let item = match at.kind() {
        "function_declaration" => {
            let item = Item::named_by_field("function", *at)?;
            let is_run = ["Test", "Benchmark", "Example", "Fuzz"]
                .iter()
                .any(|start| item.name.starts_with(start));
            item.marked("test", is_run && found.path.ends_with("_test.go"))
                .marked("declaration", at.field("body").is_none())
        }
        "method_declaration" => {
            let receiver = at.field("receiver")?.children().next()?.field("type")?;
            Item::named_by_field("method", *at)?
                .qualified_by(receiver.without_arguments().trim_start_matches('*'))
        }
        "method_elem" => Item::named_by_field("method", *at)?.marked("declaration", true),
        "type_spec" | "type_alias" => named_type(*at)?,
        "identifier" | "field_identifier" if at.slot() == "name" => return define_value(at, found),
        "func_literal" => {
            found.enter("function", None, *at);
            return None;
        }
        "import_spec" => {
            let import = Imported::of_module(at.field("path")?.unquoted(), *at);
            return found.import(match at.field("name") {
                Some(name) if name.kind() == "dot" => import.taking("*"),
                alias => import.known_as(alias),
            });
        }
        _ => return None,
    };
    define(item, found)
}

fn define(item: Item<'_>, found: &mut Findings<'_>) -> Option<()> {
    let is_exported = item.name.starts_with(char::is_uppercase);
    found.define(item.visible(if is_exported { Visibility::Exported } else { Visibility::Private }))
}

/// The types that a struct or an interface embeds are its bases.
fn named_type(spec: Node<'_>) -> Option<Item<'_>> {
    let body = spec.field("type")?;
    Some(match body.kind() {
        "struct_type" => {
            let embedded = body
                .children()
                .flat_map(Node::children)
                .filter(|field| field.field("name").is_none());
            Item::named_by_field("struct", spec)?
                .extending(embedded.filter_map(|field| field.field("type")))
        }
        "interface_type" => {
            let embedded = body
                .children()
                .filter(|part| part.kind() == "type_elem" && part.raw.child_count() == 1);
            Item::named_by_field("interface", spec)?.extending(embedded)
        }
        _ => Item::named_by_field("type", spec)?,
    })
}

/// One of the names in `a, b int`. The last of them encloses the type and the values.
fn define_value(name: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let spec = name.parent();
    let kind = match spec.kind() {
        "field_declaration" if found.scope().is_type() => "field",
        "const_spec" if !found.scope().is_function() => "constant",
        "var_spec" if !found.scope().is_function() => "variable",
        _ => return None,
    };
    let item = Item::new(kind, *name, *spec);
    let is_last = !name.source.get(name.bytes().end..)?.trim_start().starts_with(',');
    define(if is_last { item } else { item.enclosing_only(*name) }, found)
}

fn descent(at: Place<'_>) -> Descent {
    match at.kind() {
        "package_clause" | "import_spec" => Descent::Never,
        "expression_list" | "expression_statement" | "parameter_list" => Descent::ForReferences,
        _ => Descent::Always,
    }
}

fn role(at: Place<'_>) -> Role {
    match at.position() {
        ("selector_expression", "field") => Role::Member("operand"),
        ("qualified_type", "name") => Role::Member("package"),
        ("call_expression", "function") => Role::Call,
        // `f[T](x)` cannot be told from a conversion without knowing what `f` is.
        ("generic_type", "type") if at.parent().parent().kind() == "type_conversion_expression" => {
            Role::Call
        }
        (
            "parameter_declaration"
            | "variadic_parameter_declaration"
            | "type_parameter_declaration",
            "name",
        )
        | ("var_spec" | "const_spec" | "field_declaration", "name") => Role::Binding,
        ("expression_list", _) => match at.parent().position() {
            ("short_var_declaration" | "range_clause", "left") | (_, "alias") => Role::Binding,
            _ => Role::Value,
        },
        // A method's receiver is where it belongs, not a use that keeps the type alive.
        _ if at.near_ancestors().any(|ancestor| ancestor.slot() == "receiver") => Role::Binding,
        _ => Role::Value,
    }
}
