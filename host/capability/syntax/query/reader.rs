//! Reads the text of a query file into patterns.

use std::sync::OnceLock;

use tree_sitter::Language;

use super::{Capture, Kind, Operand, Pattern, Predicate, Repetition, Shape, Step, Test};

const DEEPEST_NESTING: usize = 32;
/// Matching recurses once for each.
const MOST_STEPS: usize = 200;
/// No node has this kind or field.
const UNKNOWN: u16 = u16::MAX - 7;

/// What to do about a kind or a field that the grammar lacks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UnknownNames {
    Refuse,
    /// For queries that were written for a related grammar.
    NeverMatch,
}

struct Reader<'a> {
    rest: &'a str,
    grammar: &'a Language,
    unknown_names: UnknownNames,
    captures: Vec<Capture>,
    predicates: Vec<Predicate>,
    steps: usize,
}

type Read<T> = Result<T, String>;

pub(super) fn read(text: &str, grammar: &Language, unknown: UnknownNames) -> Read<Vec<Pattern>> {
    let (captures, predicates) = (Vec::new(), Vec::new());
    let mut reader =
        Reader { rest: text, grammar, unknown_names: unknown, captures, predicates, steps: 0 };
    let mut patterns = Vec::new();
    while !reader.peek().is_empty() {
        patterns.push(reader.pattern().map_err(|fault| {
            let line = text[..text.len() - reader.rest.len()].matches('\n').count() + 1;
            format!("line {line}: {fault}")
        })?);
    }
    Ok(patterns)
}

impl<'a> Reader<'a> {
    fn pattern(&mut self) -> Read<Pattern> {
        self.steps = 0;
        let is_group = (self.peek().strip_prefix('('))
            .is_some_and(|inside| inside.trim_start().starts_with(['(', '[', '"']));
        let steps = if is_group {
            self.take("(");
            self.steps_until(")", 0)?.0
        } else {
            vec![self.step(0)?]
        };
        if steps.first().is_none_or(|first| first.repetition != Repetition::Once) {
            return Err("a pattern starts with a node that must be there".to_owned());
        }
        let (captures, predicates) =
            (std::mem::take(&mut self.captures), std::mem::take(&mut self.predicates));
        let is_wildcard = matches!(steps[0].shape, Shape::Node { kind: Kind::AnyNamed, .. });
        let adds_to = steps[0].captures.iter().find_map(|&position| {
            let capture = &captures[position];
            capture.label.filter(|label| is_wildcard && label.only_adds(capture.detail()))
        });
        Ok(Pattern { steps, captures, predicates, adds_to })
    }

    /// The steps, the fields that must be absent, and whether an anchor comes last.
    fn steps_until(&mut self, end: &str, depth: usize) -> Read<(Vec<Step>, Vec<u16>, bool)> {
        let (mut steps, mut absent_fields, mut is_anchored) = (Vec::new(), Vec::new(), false);
        while !self.take(end) {
            if self.take(".") {
                is_anchored = true;
            } else if self.take("!") {
                let name = self.word();
                absent_fields.push(self.field(name)?);
            } else if self.take("(#") {
                self.predicate()?;
            } else {
                let is_anchored = std::mem::take(&mut is_anchored);
                steps.push(Step { is_anchored, ..self.step(depth + 1)? });
            }
        }
        Ok((steps, absent_fields, is_anchored))
    }

    fn step(&mut self, depth: usize) -> Read<Step> {
        self.steps += 1;
        if depth > DEEPEST_NESTING || self.steps > MOST_STEPS {
            return Err("the pattern is too large".to_owned());
        }
        let mut field = None;
        if self.peek().starts_with(char::is_alphabetic) {
            let name = self.word();
            field = Some(self.field(name)?);
            if !self.take(":") {
                return Err(format!("a `:` must follow the field `{name}`"));
            }
        }
        let shape = self.shape(depth)?;
        let repetition = if self.take("?") {
            Repetition::Optional
        } else if self.take("*") {
            Repetition::Any
        } else {
            Repetition::Once
        };
        let mut captures = Vec::new();
        while self.take("@") {
            captures.push(self.capture()?);
        }
        if repetition == Repetition::Any && !captures.is_empty() {
            return Err("leave out the `*`: a pattern matches once for each such node".to_owned());
        }
        Ok(Step { shape, field, captures, repetition, is_anchored: false })
    }

    fn shape(&mut self, depth: usize) -> Read<Shape> {
        if self.take("[") {
            return Ok(Shape::OneOf(self.steps_until("]", depth)?.0));
        }
        let mut inside = (Vec::new(), Vec::new(), false);
        let kind = if self.take("(") {
            let kind = match self.word() {
                "" => return Err("a node's kind must follow `(`".to_owned()),
                "_" => Kind::AnyNamed,
                name => self.kind(name, true)?,
            };
            inside = self.steps_until(")", depth)?;
            kind
        } else if self.take("_") {
            Kind::Any
        } else {
            let text = self.string()?;
            self.kind(&text, false)?
        };
        let (children, absent_fields, is_end_anchored) = inside;
        Ok(Shape::Node { kind, children, absent_fields, is_end_anchored })
    }

    fn predicate(&mut self) -> Read<()> {
        let name = self.word();
        self.take("?");
        let (mut captures, mut strings) = (Vec::new(), Vec::new());
        while !self.take(")") {
            if self.take("@") {
                captures.push(self.capture()?)
            } else {
                strings.push(self.string()?)
            }
        }
        let matches = |text: &String| Test::Matches(text.clone(), OnceLock::new());
        let (operand, test) = match (name.trim_start_matches("not-"), &captures[..], &strings[..]) {
            ("eq", &[one, other], []) => (Operand::Capture(one), Test::SameAs(other)),
            ("eq" | "any-of", &[one], [_, ..]) => (Operand::Capture(one), Test::AnyOf(strings)),
            ("match", &[one], [text]) => (Operand::Capture(one), matches(text)),
            ("path-match", [], [text]) => (Operand::Path, matches(text)),
            ("test-file", [], []) => (Operand::Path, Test::IsTestFile),
            _ => return Err(format!("`#{name}?` is no predicate, or has the wrong arguments")),
        };
        self.predicates.push(Predicate { operand, test, is_negated: name.starts_with("not-") });
        Ok(())
    }

    fn capture(&mut self) -> Read<usize> {
        let name = self.run_of(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
        if let Some(known) = self.captures.iter().position(|known| known.name == name) {
            return Ok(known);
        }
        self.captures.push(Capture::named(name)?);
        Ok(self.captures.len() - 1)
    }

    fn kind(&self, name: &str, is_named: bool) -> Read<Kind> {
        let kind = self.grammar.id_for_node_kind(name, is_named);
        self.known((kind != 0).then_some(kind), "node", name).map(Kind::Exactly)
    }

    fn field(&self, name: &str) -> Read<u16> {
        self.known(self.grammar.field_id_for_name(name).map(u16::from), "field", name)
    }

    fn known(&self, id: Option<u16>, noun: &str, name: &str) -> Read<u16> {
        match (id, self.unknown_names) {
            (Some(id), _) => Ok(id),
            (None, UnknownNames::NeverMatch) => Ok(UNKNOWN),
            (None, UnknownNames::Refuse) => Err(format!("the grammar has no {noun} `{name}`")),
        }
    }

    fn string(&mut self) -> Read<String> {
        if !self.take("\"") {
            return Err(match self.rest.chars().next() {
                Some(letter) => format!("`{letter}` was not expected"),
                None => "a bracket is not closed".to_owned(),
            });
        }
        let (mut text, mut letters) = (String::new(), self.rest.chars());
        loop {
            match letters.next().ok_or("a string is not closed")? {
                '"' => break,
                '\\' => {
                    text.extend(letters.next().map(|next| if next == 'n' { '\n' } else { next }))
                }
                letter => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Ok(text)
    }

    fn word(&mut self) -> &'a str {
        self.run_of(|letter| letter.is_alphanumeric() || "_-".contains(letter))
    }

    fn run_of(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.peek();
        let word;
        (word, self.rest) =
            rest.split_at(rest.find(|letter| !belongs(letter)).unwrap_or(rest.len()));
        word
    }

    fn take(&mut self, token: &str) -> bool {
        self.peek().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// What is left, after spaces and comments.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with(';') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
        }
        self.rest
    }
}
