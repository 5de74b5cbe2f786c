//! Names in what a grammar leaves unparsed, such as a macro's arguments. The text on either side
//! says whether each is called, and on what.

use std::ops::Range;

use super::Extractor;
use super::locals::Variables;
use super::terms::UNKNOWN;
use crate::capability::syntax::names::is_in_word;
use crate::capability::syntax::prepare::c::{TokenKind, tokens};
use crate::capability::syntax::tree::NodeId;
use crate::capability::text::count_newlines;
use crate::wit::syntax::TermId;

/// How far back a receiver is read.
const LONGEST_CHAIN: usize = 400;

impl<'a> Extractor<'a> {
    /// `@text.code` holds words of code, and `@text.format` holds names in braces.
    pub(super) fn add_names_in_text(&mut self, node: NodeId, kind: &str) {
        let (text, start) = (self.tree.text(node), self.tree[node].bytes().start);
        let names: Vec<_> = if kind == "format" {
            placeholders(text)
        } else {
            let words = tokens(text).filter(|token| token.kind == TokenKind::Word);
            words
                .filter(|word| !self.is_local(word.text, node))
                .map(|it| it.start..it.end())
                .collect()
        };
        let (mut line, mut counted) = (self.tree[node].line, 0);
        for name in names {
            line += count_newlines(&text.as_bytes()[counted..name.start]);
            counted = name.start;
            self.add_token(node, start + name.start..start + name.end, line);
        }
    }

    pub(super) fn add_token(&mut self, node: NodeId, bytes: Range<usize>, line: u32) {
        let source = self.tree.source;
        let Some(name) = source.get(bytes.clone()) else { return };
        if !self.is_wanted(name) || self.manifest.keywords.split_whitespace().any(|it| it == name) {
            return;
        }
        let after = &source[bytes.end..];
        let is_call = ["(", "!(", "![", "!{", "! {", "::<"].iter().any(|it| after.starts_with(it));
        let text = &source
            [source.ceil_char_boundary(bytes.start.saturating_sub(LONGEST_CHAIN))..bytes.end];
        let receiver =
            without_separator(&text[..text.len() - name.len()]).map(|(_, it)| trailing_chain(it));
        let kind = if is_call { "call" } else { "value" };
        self.refer(name, kind, node, line, receiver, |this| this.chain_term(text, node));
    }

    /// The term for the chain of names and calls with which `text` ends.
    fn chain_term(&mut self, text: &'a str, node: NodeId) -> TermId {
        let text = text.trim_end().trim_end_matches('?');
        if text.ends_with([')', ']']) {
            let inner = self.chain_term(before_brackets(text), node);
            if text.ends_with(']') {
                return self.derive("element", 0, node, inner);
            }
            let arguments = self.add_term("spread", "", node, Vec::new());
            return self.add_term("call", "", node, vec![inner, arguments]);
        }
        let before = text.trim_end_matches(is_in_word);
        match (&text[before.len()..], without_separator(before)) {
            ("", _) if text.ends_with('"') => self.add_term("literal", "", node, Vec::new()),
            ("", _) => UNKNOWN,
            (name, Some((kind, before))) => {
                let receiver = self.chain_term(before, node);
                self.add_term(kind, name, node, vec![receiver])
            }
            ("self" | "Self" | "this", None) => self.add_term("self", "", node, Vec::new()),
            (name, None) => self.name_term(name, node, Variables::Visible),
        }
    }
}

/// If `text` ends with what joins a member to its receiver: the kind of term, and the text before.
fn without_separator(text: &str) -> Option<(&'static str, &str)> {
    let separators = [("path", "::"), ("member", "->"), ("member", ".")];
    let (kind, before) =
        separators.into_iter().find_map(|(kind, it)| Some((kind, text.strip_suffix(it)?)))?;
    (!before.ends_with('.')).then(|| (kind, before.trim_end()))
}

/// What stands before the bracketed group with which `text` ends.
fn before_brackets(text: &str) -> &str {
    let mut depth = 0;
    let opening = text.rfind(|letter| {
        depth += i32::from(matches!(letter, ')' | ']')) - i32::from(matches!(letter, '(' | '['));
        depth == 0
    });
    &text[..opening.unwrap_or(0)]
}

fn trailing_chain(text: &str) -> &str {
    let mut before = text;
    loop {
        before = before.trim_end_matches(|letter| is_in_word(letter) || ".:$?".contains(letter));
        if !before.ends_with([')', ']']) {
            return &text[before.len()..];
        }
        before = before_brackets(before);
    }
}

/// The names that a format string captures, as in `"{LIMIT:>4}"`.
fn placeholders(text: &str) -> Vec<Range<usize>> {
    let (mut names, mut start, mut is_open) = (Vec::new(), 0, false);
    for (index, piece) in text.split('{').enumerate() {
        // The empty piece inside `{{` opens what the next one closes.
        is_open = index > 0 && !is_open;
        let name = &piece[..piece.find(['}', ':']).unwrap_or(0)];
        if is_open && name.chars().all(is_in_word) && !name.starts_with(char::is_numeric) {
            names.push(start..start + name.len());
        }
        is_open &= piece.is_empty();
        start += piece.len() + 1;
    }
    names
}
