//! A call that a rule fits, and the parts of it that the rule selects.

use sleuth_sdk::Citation;
use sleuth_text::scan::{first_word, has_word, is_among};

use crate::expression::{self, bracketed, leading_name, literal, pair, split, unquoted};
use crate::framework::{Framework, Rule};
use crate::source::{Call, Shape, Source};

#[derive(Clone, Copy)]
pub struct Site<'a> {
    /// The position of `source` among those that were read.
    pub file: usize,
    pub source: &'a Source,
    pub call: &'a Call,
    pub framework: &'a Framework,
    pub rule: &'a Rule,
}

impl<'a> Site<'a> {
    pub fn name(&self) -> &'a str {
        self.source.at(&self.call.name)
    }

    pub fn offset(&self) -> usize {
        self.call.name.start
    }

    pub fn receiver(&self) -> Option<&'a str> {
        self.call
            .receiver
            .as_ref()
            .map(|range| self.source.at(range).trim_end_matches(['.', ' ', '\n']))
    }

    pub fn arguments(&self) -> &'a str {
        self.source.at(&self.call.arguments)
    }

    pub fn subject(&self) -> Option<usize> {
        self.source.subject(self.call)
    }

    pub fn citation(&self) -> Citation {
        // The key of a destructuring stands lines before the name.
        let offset = if self.call.has_key { self.call.arguments.start } else { self.offset() };
        Citation::line(&self.source.path, self.source.line(offset))
    }

    pub fn fits(&self) -> bool {
        let (rule, source, call) = (self.rule, self.source, self.call);
        if !is_among(self.name(), if call.is_decorator { &rule.decorator } else { &rule.call }) {
            return false;
        }
        let any = |list: &str, test: &dyn Fn(&str) -> bool| list.split_whitespace().any(test);
        let allows = |list: &str, test: &dyn Fn(&str) -> bool| list.is_empty() || any(list, test);
        let is_on = |ending: &str| match self.receiver() {
            Some(receiver) => receiver.to_lowercase().ends_with(&ending.to_lowercase()),
            None => ending == "-",
        };
        let is_called = |other: &Call, name: &str| source.at(&other.name) == name;
        let count = split(self.arguments(), ",").len();
        let with_bracket = source.code.get(call.name.end..call.range.end).unwrap_or_default();
        allows(&rule.on, &is_on)
            && !any(&rule.except_on, &is_on)
            && allows(&rule.root, &|root| {
                let parts =
                    expression::name_parts(leading_name(self.receiver().unwrap_or_default()));
                parts.contains(&root)
            })
            && allows(&rule.after, &|name| {
                source.chain(call).any(|it| it.name.start < call.name.start && is_called(it, name))
            })
            && allows(&rule.inside, &|name| self.outer_call().is_some_and(|it| is_called(it, name)))
            && allows(&rule.holds, &|text| with_bracket.contains(text))
            && (rule.arity..=rule.most_arguments.unwrap_or(usize::MAX)).contains(&count)
            && !(rule.lacks_path && literal(self.arguments().trim()).is_some())
            && rule.subject.is_none_or(|shape| {
                self.subject().is_some_and(|at| source.definitions[at].shape == shape)
            })
            && !any(&rule.except_beside, &|name| {
                source
                    .calls
                    .iter()
                    .any(|it| is_called(it, name) && source.subject(it) == self.subject())
            })
            && !any(&rule.except_in, &|word| {
                let class = source.enclosing(self.offset(), Shape::Class);
                let class = class.map(|at| &source.definitions[at]);
                class.is_some_and(|it| has_word(source.at(&(it.range.start..it.name.start)), word))
            })
    }

    /// The innermost call whose arguments hold this one, unless the body of a function lies between.
    pub fn outer_call(&self) -> Option<&'a Call> {
        let holders = self.source.calls.iter().filter(|it| it.arguments.contains(&self.offset()));
        let outer = holders.max_by_key(|it| it.arguments.start)?;
        let function = self.source.enclosing(self.offset(), Shape::Function);
        let start = function.map_or(0, |at| self.source.definitions[at].range.start);
        (start < outer.arguments.start).then_some(outer)
    }

    /// The expressions that the first selector with any gives.
    pub fn select(&self, selectors: &'a str) -> Vec<&'a str> {
        let mut found = selectors.split_whitespace().map(|selector| self.selected(selector));
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    pub fn first(&self, selectors: &'a str) -> Option<&'a str> {
        self.select(selectors).first().copied()
    }

    pub fn selected(&self, selector: &'a str) -> Vec<&'a str> {
        let pieces = split(self.arguments(), ",");
        let positional = || pieces.iter().copied().filter(|piece| pair(piece).is_none());
        let quoted_pair = || pair(pieces.first()?).filter(|(key, _)| literal(key).is_some());
        if let Some(start) = selector.strip_suffix("..").and_then(|start| start.parse().ok()) {
            return positional().skip(start).collect();
        }
        let found = match selector {
            "last" => positional().next_back(),
            "$name" => Some(self.name()),
            "$text" => Some(self.arguments()),
            "$receiver" => self.receiver(),
            "$subject" => self.subject().map(|subject| self.source.name(subject)),
            "$block" => self.call.block.as_ref().map(|block| self.source.at(block)),
            "$key" => quoted_pair().map(|(key, _)| key),
            "$value" => quoted_pair().map(|(_, value)| value),
            "$string" => self.arguments().find('"').map(|start| &self.arguments()[start..]),
            "$path" => positional().next().filter(|first| pieces.len() > 1 && may_be_path(first)),
            _ if selector.starts_with('=') => Some(&selector[1..]),
            _ if selector.starts_with('.') => {
                let mut chain = self.source.chain(self.call);
                let called = chain.find(|it| {
                    it.name.start > self.offset() && self.source.at(&it.name) == &selector[1..]
                });
                let called = called.or_else(|| {
                    self.source
                        .chain(self.call)
                        .find(|it| self.source.at(&it.name) == &selector[1..])
                });
                called.map(|call| self.source.at(&call.arguments).trim().trim_end_matches(','))
            }
            _ => match selector.parse() {
                Ok(position) => positional().nth(position),
                Err(_) => return keyword(&pieces, selector, 2),
            },
        };
        Vec::from_iter(found)
    }

    /// Whether the call or its chain holds one of the texts, whatever its spaces.
    pub fn says(&self, texts: &str) -> bool {
        let end = self.source.chain(self.call).map(|call| call.range.end).max();
        let written = self.source.at(&(self.offset()..end.unwrap_or(self.call.range.end)));
        let written: String = written.split_whitespace().collect();
        texts.split_whitespace().any(|text| written.contains(text))
    }
}

/// The values for a key, among these arguments or else in a table that is one of them. A key that
/// stands alone is its own value.
fn keyword<'a>(pieces: &[&'a str], key: &str, depth: usize) -> Vec<&'a str> {
    let value = |piece: &&'a str| match pair(piece) {
        Some((name, value)) => (unquoted(name) == key).then_some(value),
        None if *piece == key => Some(*piece),
        None if first_word(piece) == key => bracketed(&piece[key.len()..])
            .filter(|(_, rest)| rest.is_empty())
            .map(|(inner, _)| inner),
        None => None,
    };
    let found: Vec<_> = pieces.iter().filter_map(value).collect();
    if !found.is_empty() || depth == 0 {
        return found;
    }
    let tables = pieces.iter().filter_map(|piece| {
        // Of a table's own entries, only its options are searched: a schema may have any key.
        let table = match pair(piece) {
            Some(("options", value)) => value,
            _ => piece,
        };
        if table.starts_with(['{', '[']) { bracketed(table) } else { None }
    });
    tables.flat_map(|(inner, _)| keyword(&split(inner, ","), key, depth - 1)).collect()
}

/// Tells a prefix from a middleware, which may stand in the same place.
fn may_be_path(expression: &str) -> bool {
    let name = leading_name(expression).to_lowercase();
    let has_matching_name =
        ["path", "prefix", "url", "base", "root"].iter().any(|it| name.contains(it));
    let is_constant = !name.is_empty() && !expression.contains(char::is_lowercase);
    expression.starts_with(['"', '\'', '`'])
        || ["['", "[\""].iter().any(|list| expression.starts_with(list))
        || (has_matching_name || is_constant || split(expression, "+").len() > 1)
            && !expression.contains('(')
}
