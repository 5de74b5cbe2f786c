//! The value of an expression that is made of strings and constants.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use sleuth_code_graph::Rules;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_text::prose::shortened;
use sleuth_text::scan::{escaped, first_word, is_among};

use crate::expression::{
    self, Literal, bracketed, flattened, leading_name, literal, name_parts, split,
};
use crate::source::{Binding, Shape, Source};

/// Each costs a scan of the repository.
const MOST_SEARCHES: usize = 60;
const DEEPEST: usize = 6;
/// Methods that leave a string as it is.
const CONVERSIONS: &str = "into to_string to_owned as_str freeze to_s value";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Text {
    /// What is not known stands as `‹expression›`.
    pub text: String,
    pub is_computed: bool,
}

impl Text {
    pub fn known(text: &str) -> Self {
        Self { text: text.to_owned(), is_computed: false }
    }

    fn unknown(expression: &str) -> Self {
        Self { text: format!("‹{}›", shortened(&flattened(expression), 40)), is_computed: true }
    }

    fn push(&mut self, other: Self) {
        self.text += &other.text;
        self.is_computed |= other.is_computed;
    }
}

#[derive(Default)]
pub struct Constants {
    /// By qualified name.
    elsewhere: RefCell<BTreeMap<String, Option<String>>>,
    /// A loop's variable and its value, for the turn that is being evaluated.
    turn: RefCell<Option<(String, Text)>>,
}

impl Constants {
    /// A text that is no part of the source, as one from a rule, stands for itself.
    pub fn evaluate(&self, source: &Source, expression: &str) -> Text {
        match source.range_of(expression) {
            Some(_) => self.sum(source, expression, 0),
            None => Text::known(expression),
        }
    }

    /// As [`Self::evaluate`], once for each turn if it stands in a loop over a written list.
    pub fn values(&self, source: &Source, expression: &str) -> Vec<Text> {
        let Some((variable, items)) = crate::loops::turns(source, expression, self) else {
            return vec![self.evaluate(source, expression)];
        };
        let value = |item: &&str| {
            // Ruby's `%w[a b]` has no quotes.
            let is_word = source.path.ends_with(".rb") && item.starts_with(char::is_lowercase);
            let item = if is_word { Text::known(item) } else { self.evaluate(source, item) };
            self.turn.replace(Some((variable.to_owned(), item)));
            let value = self.evaluate(source, expression);
            self.turn.take();
            value
        };
        items.iter().map(value).collect()
    }

    /// The value that a name was given, or else the expression itself.
    pub fn followed<'a>(&self, source: &'a Source, expression: &'a str) -> &'a str {
        let offset = source.range_of(expression).map_or(0, |range| range.start);
        match source.binding(expression, offset) {
            Some(Binding::Definition(at)) if source.definitions[at].shape == Shape::Variable => {
                source.at(&source.definitions[at].detail)
            }
            _ => expression,
        }
    }

    fn sum(&self, source: &Source, expression: &str, depth: usize) -> Text {
        let operator = if source.path.ends_with(".php") { "." } else { "+" };
        let mut sum = Text::default();
        for term in split(expression, operator) {
            let value = if depth < DEEPEST { self.term(source, term, depth + 1) } else { None };
            sum.push(value.unwrap_or_else(|| Text::unknown(term)));
        }
        sum
    }

    fn term(&self, source: &Source, term: &str, depth: usize) -> Option<Text> {
        let term = term.trim_start_matches('&').trim_end_matches(" as const");
        let is_conversion = |rest: &str| {
            rest.strip_prefix('.').is_some_and(|it| is_among(first_word(it), CONVERSIONS))
        };
        if let Some(literal) = literal(term) {
            let mut text = self.interpolated(source, &literal, depth);
            if !literal.rest.is_empty() && !is_conversion(literal.rest) {
                expression::literal(literal.rest)?;
                text.push(self.term(source, literal.rest, depth - 1)?);
            }
            return Some(text);
        }
        if let Some(symbol) = term.strip_prefix(':').filter(|it| !it.starts_with(':')) {
            return Some(Text::known(expression::unquoted(symbol)));
        }
        // A translated text, or one in brackets.
        let wrapped =
            ["_", "gettext", "gettext_lazy", ""].iter().filter_map(|it| term.strip_prefix(it));
        if let Some((inner, _)) = wrapped.filter_map(bracketed).find(|(_, rest)| rest.is_empty()) {
            return Some(self.sum(source, inner, depth));
        }
        if leading_name(term) == term { self.constant(source, term, depth) } else { None }
    }

    fn constant(&self, source: &Source, name: &str, depth: usize) -> Option<Text> {
        if let Some((_, value)) =
            self.turn.borrow().as_ref().filter(|(variable, _)| variable == name)
        {
            return Some(value.clone());
        }
        let parts = name_parts(name);
        let last = *parts.last()?;
        let looks_constant = last.starts_with(char::is_uppercase);
        if parts.len() > 1 && !looks_constant {
            // A setting is shown at its default.
            let owner = parts[parts.len() - 2].to_lowercase();
            if ["settings", "config", "conf", "cfg"].iter().any(|it| owner.ends_with(it)) {
                return self
                    .in_another_file(source, &parts)
                    .map(|text| Text { text, is_computed: true });
            }
            return None;
        }
        let at = match source.binding(last, source.range_of(name)?.start) {
            Some(Binding::Definition(at)) => at,
            Some(Binding::Parameter { .. }) => return None,
            None if last.contains(char::is_uppercase) => {
                return self.in_another_file(source, &parts).map(|text| Text::known(&text));
            }
            None => return None,
        };
        let mut namesakes = source.namesakes(at);
        if let [.., qualifier, _] = parts[..] {
            // Of several constants of one name, the qualifier's is the first that follows its name.
            let start = sleuth_text::scan::around(&source.code, qualifier)
                .find(|(_, after)| {
                    after.trim_start().starts_with(['{', ':', '(']) && !after.starts_with("::")
                })
                .map(|(before, _)| before.len());
            let own = namesakes
                .iter()
                .copied()
                .find(|&at| Some(source.definitions[at].range.start) > start);
            namesakes = own.map_or(namesakes, |own| vec![own]);
        }
        let first = &source.definitions[*namesakes.first()?];
        if first.shape != Shape::Variable || first.detail.is_empty() {
            return None;
        }
        let mut value = self.sum(source, source.at(&first.detail), depth);
        if value.text.starts_with('‹') && value.text.matches('‹').count() == 1 {
            return None;
        }
        // A variable that is set again may have another value by now.
        value.is_computed |= namesakes.len() > 1;
        Some(value)
    }

    fn interpolated(&self, source: &Source, literal: &Literal, depth: usize) -> Text {
        let Literal { prefix, quote, content, .. } = *literal;
        let language = Rules::of(&source.path).map_or("", Rules::name);
        let opening = match (language, quote) {
            _ if prefix.contains(['f', 'F', '$']) => "{",
            ("go", _) => "",
            (_, '`') | ("kotlin", '"') => "${",
            ("ruby", '"') => "#{",
            _ => "",
        };
        let is_raw = prefix.contains(['r', 'R', '@']) || (language, quote) == ("go", '`');
        let plain = |text: &str| {
            let text = if opening == "{" { text.replace("}}", "}") } else { text.to_owned() };
            Text::known(&if is_raw { text } else { unescaped(&text) })
        };
        let (mut whole, mut rest) = (Text::default(), content);
        while !opening.is_empty()
            && let Some(start) = rest.find(opening)
        {
            whole.push(plain(&rest[..start]));
            let braces = &rest[start + opening.len() - 1..];
            rest = match bracketed(braces) {
                Some((inner, after)) if !braces.starts_with("{{") => {
                    whole.push(self.sum(source, inner, depth));
                    after
                }
                _ => {
                    whole.text.push('{');
                    braces.strip_prefix("{{").unwrap_or(&braces[1..])
                }
            };
        }
        whole.push(plain(rest));
        whole
    }

    /// The string that the repository gives a constant, if it gives only one.
    fn in_another_file(&self, source: &Source, parts: &[&str]) -> Option<String> {
        let key = parts.join(".");
        let mut known = self.elsewhere.borrow_mut();
        if !known.contains_key(&key) && known.len() < MOST_SEARCHES {
            known.insert(key.clone(), search_for(source, parts));
        }
        known.get(&key).cloned().flatten()
    }
}

fn search_for(source: &Source, parts: &[&str]) -> Option<String> {
    let (name, qualifiers) = parts.split_last()?;
    let pattern = format!(r#"(^|[^.\w]){}(\s*:[^=]+|\s+string)?\s*[=:]\s*["'`]"#, escaped(name));
    let globs = Rules::of(&source.path)?.language().extensions().map(|it| format!("*.{it}"));
    let mut hits = search::grep(&Pattern::regex(pattern), &Scope::globs(globs), 5, 200).ok()?.hits;
    hits.retain(|hit| crate::scan::Area::default().counts(&hit.path));
    let is_named = |path: &str| {
        let folder = sleuth_paths::folder;
        match qualifiers.last() {
            Some(qualifier) => {
                path.split(['/', '.']).any(|part| part.eq_ignore_ascii_case(qualifier))
            }
            None => folder(path) == folder(&source.path),
        }
    };
    if hits.iter().any(|hit| is_named(&hit.path)) {
        hits.retain(|hit| is_named(&hit.path));
    }
    let value = |line: &str| {
        let after = line.split_once(name)?.1;
        let found = literal(
            &after[after
                .find(['"', '`'])
                .into_iter()
                .chain(after.rfind(" '").map(|at| at + 1))
                .min()?..],
        )?;
        let is_whole = !found.rest.starts_with(['+', '.', '%']) && !found.content.contains("${");
        is_whole.then(|| found.content.to_owned())
    };
    let mut values: BTreeSet<_> = hits.iter().map(|hit| value(&hit.text)).collect();
    if values.len() == 1 { values.pop_first()? } else { None }
}

/// Escapes of white space become spaces, since the text is shown on one line.
fn unescaped(text: &str) -> String {
    let mut plain = String::new();
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        match (letter, letters.clone().next()) {
            ('\\', Some(next @ ('\\' | '"' | '\'' | 'n' | 't' | '\n'))) => {
                plain.push(if "\\\"'".contains(next) { next } else { ' ' });
                letters.next();
            }
            _ => plain.push(letter),
        }
    }
    plain
}
