//! Decides whether a name is a reference, of which kind, and what its receiver is.

use std::ops::Range;

use super::findings::Findings;
use super::node::{Node, Place};
use super::rules::{Role, Rules};

const LONGEST_RECEIVER: usize = 80;

/// Records the name at `leaf`, by the role of the outermost node that stands for it.
pub(super) fn record_name(leaf: Place<'_>, rules: &Rules, found: &mut Findings<'_>) {
    // A Ruby symbol names a method without its colon.
    let name = leaf.text().trim_start_matches(':');
    if !found.wants_reference(name, leaf.bytes().start) {
        return;
    }
    let mut receiver = None;
    let mut kind = if leaf.kind() == "type_identifier" { "type" } else { "value" };
    for at in [leaf].into_iter().chain(leaf.near_ancestors()) {
        match (rules.role)(at) {
            Role::Wrapped => continue,
            Role::Member(field) => {
                receiver = widened(receiver, at.parent().field(field));
                continue;
            }
            Role::MemberOfFirstChild => {
                receiver =
                    widened(receiver, at.parent().children().next().filter(|_| !at.is_first()));
                continue;
            }
            Role::Token => return record_token(leaf.source, leaf.bytes(), leaf.line(), found),
            Role::Binding => {
                found.bind(name);
                return;
            }
            Role::CallOn(field) => {
                receiver = widened(receiver, at.parent().field(field));
                kind = "call";
            }
            Role::CallUnlessBound if found.is_bound(name) => {}
            Role::Call | Role::CallUnlessBound => kind = "call",
            Role::Type => kind = "type",
            Role::Value => {}
        }
        break;
    }
    let receiver = receiver.and_then(|bytes| leaf.source.get(bytes)).map(shortened);
    found.refer(name, kind, leaf.line(), receiver);
}

/// Takes in one more qualifier, for grammars that nest `a::b::c` to the right.
fn widened(receiver: Option<Range<usize>>, qualifier: Option<Node<'_>>) -> Option<Range<usize>> {
    let Some(qualifier) = qualifier.map(Node::bytes) else { return receiver };
    Some(qualifier.start..receiver.map_or(qualifier.end, |receiver| receiver.end))
}

/// Records a name that the grammar left unparsed, as in a macro, from the text on either side.
pub(super) fn record_token(source: &str, bytes: Range<usize>, line: u32, found: &mut Findings<'_>) {
    let Some(name) =
        source.get(bytes.clone()).filter(|name| found.wants_reference(name, bytes.start))
    else {
        return;
    };
    let (before, after) = (&source[..bytes.start], &source[bytes.end..]);
    let is_call =
        ["(", "!(", "![", "!{", "! {", "::<"].iter().any(|opening| after.starts_with(opening));
    let path = ["::", "->", "."].iter().find_map(|separator| before.strip_suffix(separator));
    let receiver = path
        .filter(|path| !path.ends_with('.'))
        .map(|path| shortened(trailing_path(path.trim_end())));
    found.refer(name, if is_call { "call" } else { "value" }, line, receiver);
}

/// The chain of names and calls with which `text` ends.
fn trailing_path(text: &str) -> &str {
    let mut depth = 0;
    let mut start = text.len();
    for (offset, character) in text.char_indices().rev().take(LONGEST_RECEIVER + 1) {
        match character {
            ')' | ']' => depth += 1,
            '(' | '[' if depth > 0 => depth -= 1,
            '_' | '.' | ':' | '$' | '?' => {}
            _ if depth > 0 || character.is_alphanumeric() => {}
            _ => break,
        }
        start = offset;
    }
    &text[start..]
}

/// A receiver on one line. A long one keeps its end, which is what the name is a member of.
fn shortened(receiver: &str) -> String {
    let start = receiver.ceil_char_boundary(receiver.len().saturating_sub(LONGEST_RECEIVER));
    let mark = if start > 0 || receiver.is_empty() { "…" } else { "" };
    [mark].into_iter().chain(receiver[start..].lines().map(str::trim)).collect()
}
