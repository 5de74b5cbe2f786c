//! Blanks the uses of the preprocessor that would derail the parser, which cannot expand them.
//!
//! `static int __init probe(void)`, `class API Widget` and a lone `NAMESPACE_BEGIN` are not C or
//! C++ until their macros are gone, and recovering from one can lose every function after it.

use std::borrow::Cow;
use std::ops::Range;

use super::conditionals::interrupting_conditionals;
use super::tokens::{Token, TokenKind, tokens};
use crate::capability::syntax::names::is_upper_case;

/// The most tokens looked at for the bracket that closes a macro's arguments.
const LONGEST_ARGUMENTS: usize = 64;

pub(crate) fn blanked(text: &str) -> Cow<'_, [u8]> {
    let all: Vec<_> = tokens(text).collect();
    let mut blanks = interrupting_conditionals(&all);
    blanks.extend(
        all.iter().filter(|token| token.kind == TokenKind::Directive).flat_map(comments_in),
    );
    let code: Vec<_> = all.into_iter().filter(|token| token.kind != TokenKind::Directive).collect();
    let mut kept: Vec<Token<'_>> = Vec::with_capacity(code.len());
    let mut index = 0;
    while index < code.len() {
        let previous = kept.last().map_or(";", |token| token.text);
        let trailing = || trailing_attribute_length(&kept, &code[index..]);
        match leading_attribute_length(previous, &code[index..]).or_else(trailing) {
            Some(length) => {
                blanks.push(code[index].start..code[index + length - 1].end());
                index += length;
            }
            None => {
                kept.push(code[index]);
                index += 1;
            }
        }
    }
    blank_surplus_words(&kept, &mut blanks);

    let mut bytes = Cow::Borrowed(text.as_bytes());
    for blank in blanks {
        bytes.to_mut()[blank]
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
    }
    bytes
}

/// The grammar ends a macro's body at its first comment, and reads the rest as code.
fn comments_in<'a>(directive: &Token<'a>) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let (body, start) = (&directive.text[1..], directive.start + 1);
    let mut previous_end = 0;
    tokens(body).filter_map(move |token| {
        let gap = std::mem::replace(&mut previous_end, token.end())..token.start;
        body[gap.clone()].contains("/*").then(|| start + gap.start..start + gap.end)
    })
}

pub(super) fn looks_like_macro(word: &str) -> bool {
    // `__u32` and its like are the kernel's types.
    let is_sized_type = word.ends_with(|last: char| last.is_ascii_digit());
    let is_reserved = word.starts_with("__") && !word.ends_with("__") && !is_sized_type;
    is_reserved
        || word.len() > 2 && is_upper_case(word)
        || matches!(word, "asmlinkage" | "noinline" | "noinstr" | "notrace" | "noinline_for_stack")
}

/// How many tokens a macro takes up, if `rest` opens with one that stands before a declaration.
fn leading_attribute_length(previous: &str, rest: &[Token<'_>]) -> Option<usize> {
    if rest[0].kind != TokenKind::Word || !looks_like_macro(rest[0].text) {
        return None;
    }
    let length = length_with_arguments(rest)?;
    let is_attribute = match rest.get(length) {
        None => true,
        // It stands for `private:` or the like, as a `goto` label never does.
        Some(next) if next.text == ":" => {
            let is_access = ["PRIVATE", "PROTECTED", "PUBLIC", "Q_SIGNALS"]
                .iter()
                .any(|word| rest[0].text.contains(word));
            return (is_access && rest[0].opens_line && matches!(previous, ";" | "{" | "}"))
                .then_some(length + 1);
        }
        // In `__always_inline __alloc_size(1) void`, it follows another macro.
        Some(next) if length > 1 && looks_like_macro(previous) => {
            next.kind == TokenKind::Word && !next.opens_line && !looks_like_macro(next.text)
        }
        Some(_)
            if !matches!(
                previous,
                ";" | "{" | "}" | ">" | ":" | "static" | "inline" | "extern"
            ) =>
        {
            false
        }
        Some(next) if next.text == "{" => {
            rest[0].text.ends_with("_TRY") || rest[0].text.ends_with("_CATCH")
        }
        // It may be the last of an enum's names or of an initializer's values.
        Some(next) if next.text == "}" => matches!(previous, ";" | "}") && next.opens_line,
        Some(next) if next.kind != TokenKind::Word => false,
        // With no type after it, it is the type: `BOOL` on the line before `run(void)`.
        Some(next) => {
            let is_name = rest
                .get(length + 1)
                .is_some_and(|after| matches!(after.text, "(" | ";" | "=" | "," | "["));
            let is_statement = rest[0].opens_line && next.opens_line && looks_like_macro(next.text);
            (next.opens_line || length > 1) && (!is_name || is_statement)
        }
    };
    is_attribute.then_some(length)
}

/// As [`leading_attribute_length`], for a macro that follows a function's parameters.
fn trailing_attribute_length(before: &[Token<'_>], rest: &[Token<'_>]) -> Option<usize> {
    let is_attribute = |token: &Token<'_>| {
        token.kind == TokenKind::Word
            && (token.text.starts_with("__") || looks_like_macro(token.text))
    };
    if !is_attribute(&rest[0]) || !matches!(before.last()?.text, ")" | "const" | "noexcept") {
        return None;
    }
    let length = length_with_arguments(rest)?;
    let next = rest.get(length)?;
    if next.text == "{" {
        return Some(length);
    }
    // Parameters follow a name, which the brackets of a cast or an `if` do not.
    let name = before.iter().rev().nth(bracketed_length(before.iter().rev())?)?;
    let follows_parameters = name.kind == TokenKind::Word
        && !matches!(name.text, "if" | "while" | "for" | "return" | "else");
    (follows_parameters && before.last()?.text == ")" && (next.text == ";" || is_attribute(next)))
        .then_some(length)
}

fn length_with_arguments(tokens: &[Token<'_>]) -> Option<usize> {
    if tokens.get(1).is_some_and(|next| next.text == "(") {
        Some(1 + bracketed_length(tokens[1..].iter())?)
    } else {
        Some(1)
    }
}

/// How many tokens, read in either direction, lie from the first bracket to its match.
fn bracketed_length<'a>(tokens: impl Iterator<Item = &'a Token<'a>>) -> Option<usize> {
    let mut depth = 0;
    let close = tokens.take(LONGEST_ARGUMENTS).position(|token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth == 0
    })?;
    Some(close + 1)
}

/// A declaration has two words, a type and a name, beside its keywords. Macros make up the rest.
fn blank_surplus_words(code: &[Token<'_>], blanks: &mut Vec<Range<usize>>) {
    let mut words: Vec<usize> = Vec::new();
    let (mut has_built_in_type, mut is_class) = (false, false);
    for (index, token) in code.iter().enumerate() {
        match token.text {
            "*" | "&" | "static" | "extern" | "inline" | "const" | "volatile" | "constexpr"
            | "virtual" | "explicit" | "friend" | "typedef" | "register" | "restrict"
            | "mutable" | "final" | "enum" | "union" | "__inline__" | "__inline" | "__restrict"
            | "__extension__" => continue,
            "class" | "struct" => {
                is_class = true;
                continue;
            }
            "unsigned" | "signed" | "long" | "short" | "int" | "char" | "double" => {
                has_built_in_type = true;
                continue;
            }
            "return" | "case" | "else" | "do" | "goto" | "new" | "delete" | "throw" | "sizeof"
            | "using" | "namespace" | "typename" | "template" | "and" | "or" | "not"
            | "__attribute__" => {}
            _ if token.kind == TokenKind::Word => {
                words.push(index);
                continue;
            }
            _ => {}
        }
        // The words before a class's body, or before `::` or `<`, hold one name and no more.
        let is_scope =
            token.text == ":" && code.get(index + 1).is_some_and(|next| next.text == ":");
        let is_one_name =
            is_class && matches!(token.text, "{" | ":") && !is_scope || token.text == "<";
        let allowed = if is_one_name || has_built_in_type { 1 } else { 2 };
        let is_word = |at: Option<usize>| {
            at.and_then(|at| code.get(at)).is_some_and(|token| token.kind == TokenKind::Word)
        };
        // Two words never touch in an expression, such as `A * B * c`.
        let macros = words.iter().filter(|&&at| {
            looks_like_macro(code[at].text) && (is_word(at.checked_sub(1)) || is_word(Some(at + 1)))
        });
        let surplus = macros.take(words.len().saturating_sub(allowed));
        blanks.extend(surplus.map(|&at| code[at].start..code[at].end()));
        words.clear();
        (has_built_in_type, is_class) = (false, false);
    }
}
