//! Python.

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::item::is_upper_case;
use crate::capability::syntax::item::{Item, Visibility};
use crate::capability::syntax::node::{Node, Place};
use crate::capability::syntax::rules::{Descent, Role, Rules, as_written};
use crate::wit::syntax::Imported;

pub(super) static PYTHON: Rules = Rules {
    name: "python",
    grammar: || tree_sitter_python::LANGUAGE.into(),
    prepare: as_written,
    declare,
    descent,
    is_name: |kind| kind == "identifier",
    role,
};

fn declare(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let item = match at.kind() {
        "function_definition" => function(at, found)?,
        "class_definition" => class(at)?,
        "type_alias_statement" => {
            let name = at.field("left")?;
            Item::new("type", name, *at).called(name.without_arguments())
        }
        "assignment" => return define_targets(at, found),
        "import_statement" | "import_from_statement" => return record_imports(at, found),
        _ => return None,
    };
    define(item.marked("decorated", !at.decorators().is_empty()), found)
}

fn define(item: Item<'_>, found: &mut Findings<'_>) -> Option<()> {
    let is_magic = item.name.starts_with("__") && item.name.ends_with("__");
    let is_private = item.name.starts_with('_') && !is_magic;
    found.define(item.visible(if is_private { Visibility::Private } else { Visibility::Exported }))
}

fn function<'a>(at: Place<'a>, found: &mut Findings<'_>) -> Option<Item<'a>> {
    let item =
        Item::named_by_field(if found.scope().is_type() { "method" } else { "function" }, *at)?;
    let has_decorator = |name| {
        at.decorators()
            .iter()
            .any(|used| used.without_arguments().rsplit(['.', '@']).next() == Some(name))
    };
    let is_test = item.name.starts_with("test") && found.is_file_of_tests();
    let is_stub = at.field("body").is_some_and(|body| body.text() == "...");
    Some(item.marked("test", is_test).marked("override", has_decorator("override")).marked(
        "declaration",
        is_stub || has_decorator("overload") || has_decorator("abstractmethod"),
    ))
}

fn class(at: Place<'_>) -> Option<Item<'_>> {
    let arguments = at.field("superclasses").into_iter().flat_map(Node::children);
    let item = Item::named_by_field("class", *at)?
        .extending(arguments.filter(|base| base.kind() != "keyword_argument"));
    let has_base =
        |ends: &[&str]| item.bases.iter().any(|base| ends.iter().any(|end| base.ends_with(end)));
    let kind = if has_base(&["Enum", "IntFlag", "enum.Flag"]) { "enum" } else { "class" };
    let is_test = has_base(&["TestCase"]);
    Some(Item { kind, ..item }.marked("test", is_test))
}

fn define_targets(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let left = at.field("left")?;
    if found.scope().is_function() {
        return define_instance_field(at, left, found);
    }
    let scope_kind = found.scope().kind;
    let item = |name: Node<'_>| match scope_kind {
        "enum" => "variant",
        _ if is_upper_case(name.text()) => "constant",
        "class" => "field",
        _ => "variable",
    };
    // In `a = b = 1` and `a, b = pair` no one name owns the value.
    let is_chained = at.field("right").is_some_and(|right| right.kind() == "assignment");
    match left.kind() {
        "identifier" if !is_chained => define(Item::new(item(left), left, *at), found),
        "identifier" => define(Item::new(item(left), left, *at).enclosing_only(left), found),
        "pattern_list" | "tuple_pattern" => {
            for name in left.children().filter(|name| name.kind() == "identifier") {
                define(Item::new(item(name), name, *at).enclosing_only(name), found);
                found.advance_to(name.bytes().end);
            }
            Some(())
        }
        _ => None,
    }
}

/// The first `self.name = …` in a constructor is as near as Python comes to declaring a field.
fn define_instance_field(at: Place<'_>, left: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    let name = left.field("attribute").filter(|_| left.text().starts_with("self."))?;
    let function = at.near_ancestors().find(|ancestor| ancestor.kind() == "function_definition")?;
    let is_own =
        left.field("object")?.text() == "self" && function.field("name")?.text() == "__init__";
    if is_own && found.bind(left.text()) {
        // The constructor, not the field, is what calls the things on the right.
        define(Item { extent: 0..0, ..Item::new("field", name, *at) }, found);
    }
    Some(())
}

fn record_imports(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let module = at.field("module_name");
    let is_type_only = at.near_ancestors().any(|ancestor| {
        let condition =
            ancestor.parent().field("condition").filter(|_| ancestor.slot() == "consequence");
        condition.is_some_and(|condition| condition.text().ends_with("TYPE_CHECKING"))
    });
    for entry in at.children().skip(usize::from(module.is_some())) {
        let (name, alias) = (entry.field("name").unwrap_or(entry).text(), entry.field("alias"));
        let import = match module {
            Some(module) => Imported::of_module(module.text(), entry).taking(name),
            None => Imported::of_module(name, entry),
        };
        // `from m import a as a` is how typed Python says so; a package's front file implies it.
        let is_front = module.is_some()
            && at.parent().kind() == "module"
            && found.path.ends_with("__init__.py");
        let is_re_export = is_front || alias.is_some_and(|alias| alias.text() == name);
        found.import(
            import
                .known_as(alias)
                .marked("re-export", is_re_export)
                .marked("type-only", is_type_only),
        );
    }
    Some(())
}

fn descent(at: Place<'_>) -> Descent {
    match at.kind() {
        "import_statement" | "import_from_statement" | "future_import_statement" => Descent::Never,
        "global_statement" | "nonlocal_statement" => Descent::Never,
        "module" | "block" | "ERROR" | "assignment" | "expression_statement" => Descent::Always,
        "return_statement" | "raise_statement" | "assert_statement" => Descent::ForReferences,
        kind if ["_statement", "_clause", "_definition"].iter().any(|end| kind.ends_with(end)) => {
            Descent::Always
        }
        _ => Descent::ForReferences,
    }
}

fn role(at: Place<'_>) -> Role {
    let is_plain_name = at.kind() == "identifier";
    match at.position() {
        ("attribute", "attribute") => Role::Member("object"),
        ("call", "function") | ("decorator", _) => Role::Call,
        (
            "keyword_argument"
            | "default_parameter"
            | "typed_default_parameter"
            | "named_expression",
            "name",
        )
        | ("parameters" | "lambda_parameters" | "typed_parameter", "")
        | ("list_splat_pattern" | "dictionary_splat_pattern" | "keyword_pattern", _)
        | ("assignment" | "for_statement" | "for_in_clause", "left")
        | ("pattern_list" | "tuple_pattern" | "list_pattern" | "as_pattern_target", _)
            if is_plain_name =>
        {
            Role::Binding
        }
        ("argument_list", _) if at.parent().slot() == "superclasses" => Role::Type,
        _ if at.near_ancestors().take(4).any(|ancestor| ancestor.kind() == "type") => Role::Type,
        _ => Role::Value,
    }
}
