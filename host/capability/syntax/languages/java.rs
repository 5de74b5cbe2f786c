//! Java.

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::item::{Item, Visibility};
use crate::capability::syntax::node::{Node, Place};
use crate::capability::syntax::rules::{Descent, Role, Rules, as_written};
use crate::wit::syntax::Imported;

pub(super) static JAVA: Rules = Rules {
    name: "java",
    grammar: || tree_sitter_java::LANGUAGE.into(),
    prepare: as_written,
    declare,
    descent,
    is_name: |kind| matches!(kind, "identifier" | "type_identifier"),
    role,
};

fn declare(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let kind = match at.kind() {
        "class_declaration" | "record_declaration" => "class",
        "interface_declaration" | "annotation_type_declaration" => "interface",
        "enum_declaration" => "enum",
        "enum_constant" => "variant",
        "method_declaration" | "constructor_declaration" | "compact_constructor_declaration" => {
            "method"
        }
        "annotation_type_element_declaration" => "method",
        "formal_parameter" if at.parent().parent().kind() == "record_declaration" => "field",
        "variable_declarator" => return define_field(at, found),
        "import_declaration" => {
            let path = at.children().next()?;
            return found.import(match at.child("asterisk") {
                Some(_) => Imported::of_module(path.text(), *at).taking("*"),
                None => Imported::of_path(path.text(), ".", *at),
            });
        }
        _ => return None,
    };
    let clauses = at.children().filter(|part| {
        matches!(part.kind(), "superclass" | "super_interfaces" | "extends_interfaces")
    });
    let lists = clauses.map(|clause| clause.child("type_list").unwrap_or(clause));
    let item = Item::named_by_field(kind, *at)?
        .extending(lists.flat_map(Node::children))
        .marked("declaration", kind == "method" && at.field("body").is_none());
    let item = with_modifiers(item, *at);
    found.define(match kind {
        "variant" => item.visible(Visibility::Exported),
        "interface" => item.with_members(Visibility::Exported),
        _ => item,
    })
}

fn define_field(declarator: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let whole = *declarator.parent();
    let has = |word| modifiers(whole).is_some_and(|modifiers| modifiers.has_modifier(word));
    let kind = match whole.kind() {
        "constant_declaration" => "constant",
        "field_declaration" if has("static") && has("final") => "constant",
        "field_declaration" => "field",
        _ => return None,
    };
    found.define(with_modifiers(
        Item::new(kind, declarator.field("name")?, whole).enclosing_only(*declarator),
        whole,
    ))
}

fn modifiers(declaration: Node<'_>) -> Option<Node<'_>> {
    declaration.children().next().filter(|first| first.kind() == "modifiers")
}

fn with_modifiers<'a>(item: Item<'a>, declaration: Node<'a>) -> Item<'a> {
    modifiers(declaration).into_iter().flat_map(Node::tokens).fold(item, |item, modifier| {
        let annotation = modifier.field("name").and_then(|name| name.text().rsplit('.').next());
        match (modifier.kind(), annotation) {
            ("public" | "protected", _) => item.visible(Visibility::Exported),
            ("private", _) => item.visible(Visibility::Private),
            (_, Some("Override")) => item.marked("override", true),
            (
                _,
                None
                | Some("Deprecated" | "SuppressWarnings" | "SafeVarargs" | "Nullable" | "NonNull"),
            ) => item,
            (_, Some(name)) => {
                item.marked("decorated", true).marked("test", name.ends_with("Test"))
            }
        }
    })
}

fn descent(at: Place<'_>) -> Descent {
    match at.kind() {
        "import_declaration" | "package_declaration" | "module_declaration" => Descent::Never,
        "break_statement" | "continue_statement" => Descent::Never,
        "modifiers" | "type_arguments" => Descent::ForReferences,
        _ => Descent::Always,
    }
}

fn role(at: Place<'_>) -> Role {
    match at.position() {
        ("method_invocation", "name") => Role::CallOn("object"),
        ("field_access", "field") => Role::Member("object"),
        ("scoped_identifier", "name") => Role::Member("scope"),
        ("scoped_type_identifier" | "method_reference", _) if !at.is_first() => {
            Role::MemberOfFirstChild
        }
        ("generic_type", _) => Role::Wrapped,
        ("object_creation_expression", "type") | ("annotation" | "marker_annotation", "name") => {
            Role::Call
        }
        (_, "name" | "key") | ("lambda_expression", "parameters") => Role::Binding,
        ("inferred_parameters" | "type_parameter" | "labeled_statement", _) => Role::Binding,
        _ => Role::Value,
    }
}
