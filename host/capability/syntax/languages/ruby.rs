//! Ruby, where much that other languages declare is a call: `attr_reader`, `private`, `require`.

use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::item::{Item, Visibility};
use crate::capability::syntax::node::{Node, Place};
use crate::capability::syntax::rules::{Descent, Role, Rules, as_written};
use crate::wit::syntax::Imported;

pub(super) static RUBY: Rules = Rules {
    name: "ruby",
    grammar: || tree_sitter_ruby::LANGUAGE.into(),
    prepare: as_written,
    declare,
    descent,
    is_name: |kind| matches!(kind, "identifier" | "constant" | "simple_symbol"),
    role,
};

fn declare(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    match at.kind() {
        "program" => found.scope().members = Visibility::Exported,
        "class" | "module" => define_class_or_module(*at, found)?,
        "method" | "singleton_method" => define_method(at, found)?,
        "singleton_class" => found.enter("class", None, *at).members = Visibility::Exported,
        "alias" => found.define(Item::named_by_field("method", *at).map(without_colon)?)?,
        "assignment" => {
            let name = at.field("left").filter(|left| left.kind() == "constant")?;
            found.define(Item::new("constant", name, *at).visible(Visibility::Exported))?;
        }
        "identifier" if at.parent().kind() == "body_statement" => {
            found.scope().members = visibility(at.text())?
        }
        "call" if at.field("receiver").is_none() => declare_by_call(*at, found)?,
        _ => {}
    }
    Some(())
}

fn visibility(word: &str) -> Option<Visibility> {
    match word {
        "public" | "protected" => Some(Visibility::Exported),
        "private" => Some(Visibility::Private),
        _ => None,
    }
}

fn without_colon(item: Item<'_>) -> Item<'_> {
    let name = item.name.trim_start_matches(':');
    item.called(name)
}

fn define_class_or_module(whole: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    let path = whole.field("name")?;
    let kind = if whole.kind() == "class" { "class" } else { "module" };
    let statements = whole.field("body").into_iter().flat_map(Node::children);
    let mixins = statements
        .filter(|call| {
            call.field("method")
                .is_some_and(|name| matches!(name.text(), "include" | "extend" | "prepend"))
        })
        .filter_map(|call| call.field("arguments"));
    let bases = whole.field("superclass").into_iter().chain(mixins).flat_map(Node::children);
    let item = Item::new(kind, path.field("name").unwrap_or(path), whole)
        .qualified_by(path.field("scope").map_or("", Node::text))
        .extending(bases.filter(|base| base.kind() != "self"));
    let is_test =
        item.bases.iter().any(|base| base.ends_with("::Test") || base.ends_with("TestCase"));
    found.define(
        item.marked("test", is_test)
            .visible(Visibility::Exported)
            .with_members(Visibility::Exported),
    )
}

fn define_method(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let owner = at.field("object");
    let is_top_level = at.parent().kind() == "program" && owner.is_none();
    let item = Item::named_by_field(if is_top_level { "function" } else { "method" }, *at)?;
    // `private def …` states it for one method; a bare `private` does not reach `def self.…`.
    let stated = at.parent().parent().field("method").and_then(|word| visibility(word.text()));
    let is_test = item.name.starts_with("test_") && found.is_file_of_tests();
    found.define(
        item.qualified_by(owner.filter(|owner| owner.kind() == "constant").map_or("", Node::text))
            .visible(stated.or(owner.map(|_| Visibility::Exported)))
            .marked("test", is_test),
    )
}

fn declare_by_call(call: Node<'_>, found: &mut Findings<'_>) -> Option<()> {
    let method = call.field("method")?.text();
    let arguments = call.field("arguments")?;
    let first = arguments.children().next()?;
    match (method, first.kind()) {
        ("attr_reader" | "attr_writer" | "attr_accessor", _) => {
            for name in arguments.children().filter(|name| name.kind() == "simple_symbol") {
                found.define(without_colon(Item::new("field", name, name)));
                found.advance_to(name.bytes().end);
            }
            Some(())
        }
        ("define_method" | "alias_method", "simple_symbol") => {
            found.define(without_colon(Item::new("method", first, call)))
        }
        ("it" | "test" | "specify", "string") if call.field("block").is_some() => found.define(
            Item::new("function", first, call).called(first.unquoted()).marked("test", true),
        ),
        ("require" | "require_relative" | "load" | "autoload", _) => {
            let path = arguments
                .child("string")
                .filter(|path| path.child("interpolation").is_none())?
                .unquoted();
            // The leading dot is all that keeps a relative path apart from one on the load path.
            let start =
                if method == "require_relative" && !path.starts_with('.') { "./" } else { "" };
            found.import(Imported::of_module(&format!("{start}{path}"), call))
        }
        _ => None,
    }
}

fn descent(at: Place<'_>) -> Descent {
    match at.kind() {
        "setter" => Descent::Never,
        "string" | "method_parameters" | "heredoc_body" => Descent::ForReferences,
        _ => Descent::Always,
    }
}

fn role(at: Place<'_>) -> Role {
    let is_identifier = at.kind() == "identifier";
    match at.position() {
        ("call", "method") => Role::CallOn("receiver"),
        ("scope_resolution", "name") => Role::Member("scope"),
        ("call", "receiver")
            if !is_identifier
                && at.parent().field("method").is_some_and(|name| name.text() == "new") =>
        {
            Role::Call
        }
        ("superclass" | "exceptions", _) => Role::Type,
        _ if !is_identifier => Role::Value,
        ("assignment" | "operator_assignment", "left") | (_, "name" | "pattern") => Role::Binding,
        (
            "method_parameters"
            | "block_parameters"
            | "lambda_parameters"
            | "destructured_parameter",
            _,
        )
        | ("left_assignment_list" | "rest_assignment" | "exception_variable", _) => Role::Binding,
        _ => Role::CallUnlessBound,
    }
}
