//! C and C++, whose grammars share their node names.

mod conditionals;
mod definitions;
mod macros;
mod tokens;

use self::tokens::{TokenKind, tokens};
use crate::capability::syntax::findings::Findings;
use crate::capability::syntax::node::{Node, Place};
use crate::capability::syntax::reference::record_token;
use crate::capability::syntax::rules::{Descent, Role, Rules};
use crate::capability::text::count_newlines;
use crate::wit::syntax::Imported;

const SHARED: Rules = Rules {
    name: "c",
    grammar: || tree_sitter_c::LANGUAGE.into(),
    prepare: macros::blanked,
    declare,
    descent,
    is_name: |kind| {
        matches!(
            kind,
            "identifier" | "type_identifier" | "field_identifier" | "namespace_identifier"
        )
    },
    role,
};

pub(super) static C: Rules = SHARED;
pub(super) static CPP: Rules =
    Rules { name: "c++", grammar: || tree_sitter_cpp::LANGUAGE.into(), ..SHARED };

const KEYWORDS: &str = "break case char const continue default do double else enum extern float for goto if inline \
    int long return short signed sizeof static struct switch typedef typeof union unsigned void volatile while";

/// Whether a header has a line that no C compiler would take.
pub(super) fn looks_like_cpp(text: &str) -> bool {
    const OPENINGS: &[&str] =
        &["namespace ", "template <", "template<", "class ", "public:", "private:", "using "];
    text.contains("std::")
        || text.lines().any(|line| OPENINGS.iter().any(|opening| line.starts_with(opening)))
}

fn declare(at: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    match at.kind() {
        "preproc_include" => found.import(Imported::of_module(
            at.field("path")?.unquoted().trim_matches(['<', '>']),
            *at,
        )),
        "using_declaration" => {
            let path = at.children().last()?.text();
            found.import(match at.child("namespace") {
                Some(_) => Imported::of_module(path, *at).taking("*"),
                None => Imported::of_path(path, "::", *at),
            })
        }
        "preproc_arg" if at.slot() == "value" && found.wants_references() => {
            refer_in_macro_body(at, found)
        }
        _ => definitions::record(at, found),
    }
}

/// The grammar leaves a macro's body as text, though it may hold a function's only call.
fn refer_in_macro_body(body: Place<'_>, found: &mut Findings<'_>) -> Option<()> {
    let parameters: Vec<_> = body
        .parent()
        .field("parameters")
        .into_iter()
        .flat_map(Node::children)
        .map(Node::text)
        .collect();
    let (text, start) = (body.text(), body.bytes().start);
    let (mut line, mut counted) = (body.line(), 0);
    for word in tokens(text).filter(|token| token.kind == TokenKind::Word) {
        line += count_newlines(&text.as_bytes()[counted..word.start]);
        counted = word.start;
        if !parameters.contains(&word.text)
            && !KEYWORDS.split_whitespace().any(|keyword| keyword == word.text)
        {
            record_token(body.source, start + word.start..start + word.end(), line, found);
        }
    }
    Some(())
}

fn descent(at: Place<'_>) -> Descent {
    match at.kind() {
        "preproc_include" | "preproc_params" | "using_declaration" | "destructor_name" => {
            Descent::Never
        }
        "expression_statement" | "return_statement" | "parameter_list" | "initializer_list" => {
            Descent::ForReferences
        }
        "template_parameter_list" | "template_argument_list" => Descent::ForReferences,
        _ => Descent::Always,
    }
}

fn role(at: Place<'_>) -> Role {
    match at.position() {
        ("field_expression", "field") => Role::Member("argument"),
        ("qualified_identifier", "name") => Role::Member("scope"),
        ("qualified_identifier", "scope") => Role::Type,
        ("template_function" | "template_method" | "template_type", "name")
        | ("dependent_name", _) => Role::Wrapped,
        ("call_expression", "function") | ("new_expression", "type") => Role::Call,
        // A loop macro, `for_each(item) { … }`, reads as a function inside a function.
        ("function_declarator", "declarator")
            if at.parent().parent().kind() == "function_definition" =>
        {
            Role::Call
        }
        (_, "declarator")
        | ("reference_declarator" | "structured_binding_declarator" | "variadic_declarator", _) => {
            Role::Binding
        }
        ("type_parameter_declaration" | "variadic_type_parameter_declaration", _)
        | ("optional_type_parameter_declaration", "name")
        | ("attribute" | "nested_namespace_specifier", _) => Role::Binding,
        _ => Role::Value,
    }
}
