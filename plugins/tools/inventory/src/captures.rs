//! Turns a query's matches into a [`Source`].
//!
//! The host gives a capture's lines and the start of its text, so its bytes are found in the file.

use std::collections::BTreeMap;
use std::ops::Range;

use sleuth_sdk::syntax::{Capture, QueryMatch};
use sleuth_text::words::is_identifier_letter;

use crate::source::{Call, Definition, Shape, Source};

/// The host cuts a capture that is longer, and ends it with `…`.
const LONGEST_CAPTURE: usize = 1000;
const SHAPES: [(&str, Shape); 6] = [
    ("variable", Shape::Variable),
    ("function", Shape::Function),
    ("class", Shape::Class),
    ("field", Shape::Field),
    ("variant", Shape::Variant),
    ("loop", Shape::Loop),
];

pub fn source(path: &str, text: String, matches: &[QueryMatch]) -> Source {
    let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
    let line_starts: Vec<_> = [0].into_iter().chain(later_lines).collect();
    let file = File { text: &text, line_starts: &line_starts };
    let (mut calls, mut definitions, mut tests) = (Vec::new(), Vec::new(), Vec::new());
    let mut code = text.clone();
    // Where the last call of the same text on the same line was.
    let mut seen: BTreeMap<(u32, Vec<&str>), usize> = BTreeMap::new();
    for matched in matches {
        let get = |name: &str| matched.captures.iter().find(|capture| capture.name == name);
        if let Some(comment) = get("comment") {
            // A comment ends its line more often than a string that holds the same text.
            if let Some(range) = file.find_last(comment) {
                let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
                code.replace_range(
                    range.clone(),
                    &String::from_iter(text[range].bytes().map(blank)),
                );
            }
        } else if let Some(module) = get("tests") {
            tests.extend(file.find(module, 0));
        } else if let Some((whole, shape)) =
            SHAPES.iter().find_map(|&(name, shape)| Some((get(name)?, shape)))
        {
            definitions.extend(file.definition(whole, shape, &get));
        } else if let Some(whole) = get("call").or(get("decorator")).or(get("receiver")) {
            let texts = matched.captures.iter().map(|capture| capture.text.as_str()).collect();
            let from = seen.entry((whole.span.start_line, texts)).or_default();
            if let Some(call) = file.call(whole, *from, &get) {
                *from = call.range.start + 1;
                calls.push(call);
            }
        }
    }
    calls.retain(|call| !tests.iter().any(|module| module.contains(&call.range.start)));
    calls.sort_by_key(|call| (call.name.start, call.arguments.start, !call.is_decorator));
    calls.dedup_by_key(|call| (call.name.start, call.arguments.start));
    definitions
        .sort_by_key(|it| (it.range.start, std::cmp::Reverse(it.range.end), it.detail.is_empty()));
    definitions.dedup_by_key(|it| (it.range.clone(), it.name.clone()));
    Source { path: path.to_owned(), text, code, line_starts, calls, definitions }
}

struct File<'a> {
    text: &'a str,
    line_starts: &'a [usize],
}

type Captures<'a> = dyn Fn(&str) -> Option<&'a Capture> + 'a;

impl File<'_> {
    fn definition<'a>(
        &self,
        whole: &Capture,
        shape: Shape,
        get: &Captures<'a>,
    ) -> Option<Definition> {
        let range = self.find(whole, 0)?;
        let nothing = range.start..range.start;
        let name = get("name").and_then(|name| self.find(name, range.start)).unwrap_or(nothing);
        let detail = get("value")
            .or(get("parameters"))
            .and_then(|it| self.find(it, name.end).or_else(|| self.find(it, range.start)));
        Some(Definition { shape, detail: detail.unwrap_or(name.end..name.end), name, range })
    }

    fn call<'a>(&self, whole: &Capture, from: usize, get: &Captures<'a>) -> Option<Call> {
        let mut range = self.find(whole, from)?;
        let part = |capture: &Capture, after: usize| {
            self.find(capture, after).or_else(|| self.find(capture, range.start))
        };
        let mut receiver = get("receiver").and_then(|receiver| part(receiver, range.start));
        let is_exact = get("receiver").is_some_and(|receiver| !is_cut(receiver));
        let after_receiver = receiver.as_ref().map(|it| if is_exact { it.end } else { it.start });
        let name = part(get("name")?, after_receiver.unwrap_or(range.start))?;
        receiver.iter_mut().for_each(|receiver| receiver.end = receiver.end.min(name.start));
        let mut arguments = match get("arguments").or(get("argument")).or(get("key")) {
            Some(arguments) => part(arguments, name.end)?,
            None => name.end..name.end,
        };
        let block = get("block").and_then(|block| part(block, arguments.end));
        range.end = block.as_ref().map_or(arguments.end.max(name.end), |block| block.end);
        let written = &self.text[arguments.clone()];
        // Ruby needs no brackets, so there they may belong to the first argument.
        let is_enclosed =
            written.starts_with(['(', '{']) || self.text[..arguments.start].ends_with('!');
        if get("arguments").is_some() && is_enclosed && written.ends_with([')', '}', ']']) {
            arguments = arguments.start + 1..arguments.end - 1;
        }
        let is_decorator = get("decorator").is_some() || self.text[..range.start].ends_with('@');
        Some(Call {
            range,
            name,
            receiver,
            arguments,
            block,
            has_key: get("key").is_some(),
            is_decorator,
        })
    }

    fn line(&self, number: u32) -> Option<Range<usize>> {
        let start = *self.line_starts.get(number as usize - 1)?;
        Some(start..self.line_starts.get(number as usize).map_or(self.text.len(), |next| next - 1))
    }

    /// Each place on the capture's first line where its text stands as whole words.
    fn places(&self, capture: &Capture, from: usize) -> impl Iterator<Item = Range<usize>> {
        let first_line = kept(capture).lines().next().unwrap_or_default().trim_end();
        let line = self.line(capture.span.start_line).unwrap_or_default();
        let from = self.text.ceil_char_boundary(from.max(line.start));
        let searched = self.text.get(from..line.end).unwrap_or_default();
        let is_joined = |left: &str, right: &str| {
            left.ends_with(is_identifier_letter) && right.starts_with(is_identifier_letter)
        };
        let starts = searched.char_indices().map(move |(at, _)| from + at);
        let starts = starts.filter(move |&start| {
            self.text[start..].strip_prefix(first_line).is_some_and(|after| {
                !is_joined(&self.text[..start], first_line)
                    && (is_cut(capture) || !is_joined(first_line, after))
            })
        });
        starts.filter_map(move |start| Some(start..self.end(capture, start)?))
    }

    fn find(&self, capture: &Capture, from: usize) -> Option<Range<usize>> {
        self.places(capture, from).next()
    }

    fn find_last(&self, capture: &Capture) -> Option<Range<usize>> {
        self.places(capture, 0).last()
    }

    fn end(&self, capture: &Capture, start: usize) -> Option<usize> {
        let last = self.line(capture.span.end_line)?;
        let text = capture.text.trim_end();
        if !is_cut(capture) {
            // Lines may end differently here than in the capture.
            return match text.rsplit_once('\n') {
                None => Some(start + text.len()),
                Some((_, end)) => {
                    self.text[last.start..].starts_with(end).then_some(last.start + end.len())
                }
            }
            .filter(|&end| end >= start && self.text.is_char_boundary(end));
        }
        // It ends at the last bracket that its last line closes and did not open.
        let (mut depth, mut end) = (0, None);
        for (at, byte) in self.text[last.clone()].bytes().enumerate() {
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth == 0 => end = Some(last.start + at + 1),
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
        }
        let is_comment = capture.name == "comment";
        Some(end.filter(|&end| end > start && !is_comment).unwrap_or(last.end))
    }
}

fn is_cut(capture: &Capture) -> bool {
    capture.text.len() >= LONGEST_CAPTURE && capture.text.ends_with('…')
}

fn kept(capture: &Capture) -> &str {
    if is_cut(capture) { capture.text.trim_end_matches('…') } else { &capture.text }
}
