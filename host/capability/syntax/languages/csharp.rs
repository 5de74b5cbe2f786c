//! C#.

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::item::{Item, Visibility};
use crate::capability::syntax::node::{Node, Place};
use crate::capability::syntax::rules::{Descent, Role, Rules, as_written};
use crate::wit::syntax::Imported;

pub(super) static CSHARP: Rules = Rules {
    name: "c#",
    grammar: || tree_sitter_c_sharp::LANGUAGE.into(),
    prepare: as_written,
    declare,
    descent,
    is_name: |kind| kind == "identifier",
    role,
};

const TEST_ATTRIBUTES: &[&str] =
    &["Fact", "Theory", "Test", "TestCase", "TestMethod", "TestFixture", "TestClass"];

fn declare(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let kind = match at.kind() {
        "class_declaration" | "record_declaration" => "class",
        "struct_declaration" => "struct",
        "interface_declaration" => "interface",
        "enum_declaration" => "enum",
        "enum_member_declaration" => "variant",
        "delegate_declaration" => "type",
        "method_declaration" | "constructor_declaration" | "destructor_declaration" => "method",
        "local_function_statement" => "function",
        "property_declaration" | "event_declaration" => "field",
        "parameter" if at.parent().parent().kind() == "record_declaration" => {
            return found.define(Item::named_by_field("field", *at)?.visible(Visibility::Exported));
        }
        "namespace_declaration" => return found.define(Item::named_by_field("module", *at)?),
        "file_scoped_namespace_declaration" => {
            return found.define(Item::named_by_field("module", *at)?.enclosing_only(*at.parent()));
        }
        "variable_declarator" => return define_field(at, found),
        "using_directive" => return record_using(*at, found),
        _ => return None,
    };
    let bases = at.child("base_list").into_iter().flat_map(Node::children);
    let members = if matches!(kind, "interface" | "enum") {
        Visibility::Exported
    } else {
        Visibility::Private
    };
    let item = Item::named_by_field(kind, *at)?
        .extending(bases)
        .with_members(members)
        .marked("declaration", kind == "method" && at.field("body").is_none())
        .marked("override", at.child("explicit_interface_specifier").is_some());
    found.define(with_modifiers(item, *at))
}

fn define_field(declarator: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let whole = *declarator.parent().parent();
    let kind = match whole.kind() {
        "field_declaration" if whole.has_modifier("const") => "constant",
        "field_declaration" | "event_field_declaration" => "field",
        _ => return None,
    };
    found.define(with_modifiers(
        Item::new(kind, declarator.field("name")?, whole).enclosing_only(*declarator),
        whole,
    ))
}

fn with_modifiers<'a>(item: Item<'a>, declaration: Node<'a>) -> Item<'a> {
    let lists = declaration.children().filter(|part| part.kind() == "attribute_list");
    let names: Vec<_> =
        lists.flat_map(Node::children).filter_map(|attribute| attribute.field("name")).collect();
    let visibility =
        declaration.children().filter(|part| part.kind() == "modifier").find_map(|word| match word
            .text()
        {
            "public" | "protected" => Some(Visibility::Exported),
            "internal" => Some(Visibility::Unmarked),
            "private" | "file" => Some(Visibility::Private),
            _ => None,
        });
    item.visible(visibility)
        .marked("override", declaration.has_modifier("override"))
        .marked("decorated", !names.is_empty())
        .marked("test", names.iter().any(|name| TEST_ATTRIBUTES.contains(&name.text())))
}

/// Without an alias, `using` brings in all that a namespace or a class holds.
fn record_using(directive: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    let import = Imported::of_module(directive.children().last()?.text(), directive);
    found.import(match directive.field("name") {
        None => import.taking("*"),
        alias => import.known_as(alias),
    })
}

fn descent(at: Place<'_>) -> Descent {
    match at.kind() {
        "using_directive" | "extern_alias_directive" => Descent::Never,
        _ if at.slot() == "name" && at.parent().kind().ends_with("namespace_declaration") => {
            Descent::Never
        }
        "expression_statement" | "return_statement" | "attribute_list" => Descent::ForReferences,
        _ => Descent::Always,
    }
}

fn role(at: Place<'_>) -> Role {
    match at.position() {
        ("member_access_expression", "name") => Role::Member("expression"),
        ("qualified_name", "name") => Role::Member("qualifier"),
        // In `a?.b()` the receiver is several nodes away, but right there in the text.
        ("member_binding_expression", _) => Role::Token,
        ("generic_name" | "alias_qualified_name", _) => Role::Wrapped,
        ("invocation_expression", "function")
        | ("object_creation_expression", "type")
        | ("attribute", "name") => Role::Call,
        (_, "type" | "returns")
        | ("base_list" | "type_argument_list" | "explicit_interface_specifier", _) => Role::Type,
        ("as_expression" | "is_expression", "right") => Role::Type,
        (_, "name") | ("foreach_statement", "left") | ("labeled_statement", _) => Role::Binding,
        _ => Role::Value,
    }
}
