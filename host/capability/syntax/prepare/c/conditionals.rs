//! Finds the `#if`s that cut through a statement, which the grammar cannot follow.

use std::ops::Range;

use super::macros::looks_like_macro;
use super::tokens::{Token, TokenKind};

/// An `#if` that is being read.
struct Conditional {
    directives: Vec<Range<usize>>,
    depth_before: i32,
    /// Where its second branch starts, and the depth of brackets at which the first one ended.
    alternative: Option<(usize, i32)>,
    interrupts: bool,
}

/// The bytes to blank so that each such `#if` is reduced to its first branch.
pub(super) fn interrupting_conditionals(tokens: &[Token<'_>]) -> Vec<Range<usize>> {
    let mut blanks: Vec<Range<usize>> = Vec::new();
    let mut open: Vec<Conditional> = Vec::new();
    let (mut depth, mut previous) = (0, ";");
    for (index, token) in tokens.iter().enumerate() {
        if token.kind != TokenKind::Directive {
            depth += i32::from(matches!(token.text, "{" | "("))
                - i32::from(matches!(token.text, "}" | ")"));
            previous = token.text;
            continue;
        }
        let keyword = token.text[1..].trim_start();
        if keyword.starts_with("if") {
            open.push(Conditional {
                directives: Vec::new(),
                depth_before: depth,
                alternative: None,
                interrupts: false,
            });
        } else if !keyword.starts_with("el") && !keyword.starts_with("endif") {
            continue;
        }
        let Some(conditional) = open.last_mut() else { continue };
        conditional.directives.push(token.start..token.end());
        let is_before_else = tokens.get(index + 1).is_some_and(|next| next.text == "else");
        let is_between_statements = matches!(previous, ";" | "{" | "}" | ":")
            || depth == 0 && (previous == ")" || looks_like_macro(previous));
        conditional.interrupts |=
            depth != conditional.depth_before || is_before_else || !is_between_statements;
        if keyword.starts_with("el") {
            conditional.alternative.get_or_insert((token.start, depth));
            depth = conditional.depth_before;
        } else if keyword.starts_with("endif")
            && let Some(closed) = open.pop().filter(|closed| closed.interrupts)
        {
            if let Some((start, depth_after)) = closed.alternative {
                // Nested conditionals go with the branch, so that no byte is blanked many times.
                while blanks.pop_if(|blank| blank.start >= start).is_some() {}
                blanks.push(start..token.end());
                depth = depth_after;
            }
            blanks.extend(closed.directives);
        }
    }
    blanks
}
