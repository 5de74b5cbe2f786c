//! What C and C++ define. A declarator buries its name, and what is nearest to the name decides
//! what it is: `*f(void)` is a function and `(*f)(void)` a variable.

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::item::{Item, Visibility, is_upper_case};
use crate::capability::syntax::node::{Node, Place};

pub(super) fn record(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let item = match at.kind() {
        "translation_unit" => {
            found.scope().members = Visibility::Exported;
            return None;
        }
        "access_specifier" if at.parent().kind() != "base_class_clause" => {
            found.scope().members =
                if at.text() == "private" { Visibility::Private } else { Visibility::Exported };
            return None;
        }
        "lambda_expression" | "compound_statement" if !found.scope().is_function() => {
            found.enter("function", None, *at);
            return None;
        }
        "namespace_definition" => match Item::named_by_field("module", *at) {
            Some(item) => item.with_members(Visibility::Exported),
            None => {
                found.enter("module", None, *at).members = Visibility::Private;
                return None;
            }
        },
        "function_definition" if !found.scope().is_function() => {
            declared(at.field("declarator")?, at, found)?
        }
        "struct_specifier" | "union_specifier" | "class_specifier" | "enum_specifier" => {
            compound_type(at, found)?
        }
        "enumerator" => Item::named_by_field("variant", *at)?,
        "alias_declaration" | "concept_definition" => Item::named_by_field("type", *at)?,
        "preproc_def" | "preproc_function_def" => {
            Item::named_by_field("macro", *at)?.visible(file_visibility(found))
        }
        _ if at.slot() == "declarator" && !found.scope().is_function() => {
            match at.parent().kind() {
                "declaration" | "field_declaration" => {
                    declared(*at, at.parent(), found)?.enclosing_only(*at)
                }
                "type_definition" => type_name(at)?.visible(type_visibility(found)),
                _ => return None,
            }
        }
        _ => return None,
    };
    found.define(item)
}

/// Macros and types have no linkage: only a header can share them.
fn file_visibility(found: &Findings<'_>) -> Visibility {
    let is_compiled_alone =
        [".c", ".cc", ".cpp", ".cxx"].iter().any(|extension| found.path.ends_with(extension));
    if is_compiled_alone { Visibility::Private } else { Visibility::Exported }
}

fn type_visibility(found: &mut Findings<'_>) -> Option<Visibility> {
    (!found.scope().is_type()).then(|| file_visibility(found))
}

/// The name in a declarator, and whether it names a function.
fn unwrapped(mut declarator: Node<'_>) -> Option<(Node<'_>, bool)> {
    let mut is_function = false;
    while declarator.kind().ends_with("_declarator") {
        match declarator.kind() {
            "function_declarator" => is_function = true,
            "pointer_declarator" | "reference_declarator" | "array_declarator" => {
                is_function = false
            }
            _ => {}
        }
        let inner = || declarator.children().find(|inner| inner.kind() != "ms_call_modifier");
        declarator = declarator.field("declarator").or_else(inner)?;
    }
    Some((declarator, is_function))
}

/// Splits `A<T>::B::c` into `A.B` and `c`.
fn split_qualified(mut name: Node<'_>) -> (String, Node<'_>) {
    let mut qualifiers = Vec::new();
    while let Some(inner) = name.field("name") {
        qualifiers.extend(name.field("scope").map(Node::without_arguments));
        name = inner;
    }
    (qualifiers.join("."), name)
}

/// A function, a variable or a field, from one declarator of `whole`.
fn declared<'a>(
    declarator: Node<'a>,
    whole: Place<'a>,
    found: &mut Findings<'_>,
) -> Option<Item<'a>> {
    let (path, is_function) = unwrapped(declarator)?;
    let (qualifier, name) = split_qualified(path);
    let has_body = whole.kind() == "function_definition";
    let has_type = whole.field("type").is_some();
    if has_body && !has_type && is_upper_case(name.text()) && name.text().contains("TEST") {
        return test_case(declarator, *whole);
    }
    let is_cast = name.kind() == "operator_cast";
    let is_member = found.scope().is_type() && whole.parent().kind() != "friend_declaration";
    let kind = match (is_function || is_cast, is_member || !qualifier.is_empty()) {
        // `DEFINE_LOCK(name);` is a macro's use, though it reads as a prototype.
        (true, false) if !has_body && (!has_type || is_upper_case(name.text())) => return None,
        (true, true) => "method",
        (true, false) => "function",
        (false, _) if has_body => return None,
        (false, _) if whole.has_modifier("constexpr") => "constant",
        (false, true) => "field",
        (false, false) if whole.has_modifier("const") => "constant",
        (false, false) => "variable",
    };
    let visibility = match is_member {
        false if whole.has_modifier("static") => Some(file_visibility(found)),
        // Only the class says whether the member is public.
        false if !qualifier.is_empty() => Some(Visibility::Unmarked),
        _ => None,
    };
    let mut item = Item::new(kind, name, *whole)
        .qualified_by(&qualifier)
        .visible(visibility)
        .marked(
            "declaration",
            !has_body && (is_function || is_cast || whole.has_modifier("extern")),
        )
        .marked(
            "override",
            innermost_function(declarator)
                .is_some_and(|function| function.child("virtual_specifier").is_some()),
        );
    if is_cast {
        item.name = name.text().split('(').next()?.trim_end();
    }
    if whole.parent().kind() == "template_declaration" {
        item.span.start_line = whole.parent().line();
    }
    Some(item)
}

fn innermost_function(mut declarator: Node<'_>) -> Option<Node<'_>> {
    while declarator.kind() != "function_declarator" {
        declarator = declarator.children().find(|inner| inner.kind().ends_with("_declarator"))?;
    }
    Some(declarator)
}

/// `TEST(Suite, Name) { … }`.
fn test_case<'a>(declarator: Node<'a>, whole: Node<'a>) -> Option<Item<'a>> {
    let mut arguments = declarator.field("parameters")?.children();
    let (first, second) = (arguments.next()?, arguments.next());
    let item = Item::new("function", second.unwrap_or(first), whole)
        .qualified_by(second.map_or("", |_| first.text()));
    Some(item.marked("test", true).visible(Visibility::Unmarked))
}

fn compound_type<'a>(at: Place<'a>, found: &mut Findings<'_>) -> Option<Item<'a>> {
    at.field("body")?;
    // `typedef struct { … } name;` goes by the name that follows it.
    let alias =
        || at.parent().field("declarator").filter(|_| at.parent().kind() == "type_definition");
    let Some(path) =
        at.field("name").or_else(|| alias().filter(|name| name.kind() == "type_identifier"))
    else {
        let members = found.scope().members;
        found.enter("struct", None, *at).members = members;
        return None;
    };
    let (qualifier, name) = split_qualified(path);
    let (kind, members) = match at.kind() {
        "class_specifier" => ("class", Visibility::Private),
        "enum_specifier" => ("enum", file_visibility(found)),
        _ => ("struct", file_visibility(found)),
    };
    let bases = at.child("base_class_clause").into_iter().flat_map(Node::children);
    let whole = if at.parent().kind() == "template_declaration" { at.parent() } else { at };
    let item =
        Item::new(kind, name, *whole).qualified_by(&qualifier).visible(type_visibility(found));
    Some(
        item.extending(bases.filter(|base| base.kind() != "access_specifier"))
            .with_members(members),
    )
}

/// The name that a `typedef` gives, unless the struct in it already goes by that.
fn type_name(declarator: Place<'_>) -> Option<Item<'_>> {
    let (name, _) = unwrapped(*declarator)?;
    let body = declarator.parent().field("type").filter(|target| target.field("body").is_some());
    let is_taken = body.is_some_and(|body| {
        body.field("name").map_or(declarator.text(), Node::text) == name.text()
    });
    (!is_taken).then(|| Item::new("type", name, *declarator.parent()).enclosing_only(*declarator))
}
