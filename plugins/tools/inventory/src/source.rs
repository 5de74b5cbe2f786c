//! The calls and the named things in one file, as its language's query finds them.

use std::ops::Range;

use sleuth_text::scan::has_word;

use crate::expression::{name_parts, split};

#[derive(Debug, Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Variable,
    Function,
    Class,
    Field,
    Variant,
    /// Its name is its variables, and its detail what it goes through.
    Loop,
}

/// A call, or what acts as one: a decorator, an index such as `ENV["A"]`, a struct literal.
#[derive(Debug, Clone)]
pub struct Call {
    pub range: Range<usize>,
    pub name: Range<usize>,
    pub receiver: Option<Range<usize>>,
    /// Without the brackets.
    pub arguments: Range<usize>,
    pub block: Option<Range<usize>>,
    /// The argument is a name that stands for itself, as in `process.env.PORT`.
    pub has_key: bool,
    pub is_decorator: bool,
}

#[derive(Debug, Clone)]
pub struct Definition {
    pub shape: Shape,
    pub range: Range<usize>,
    /// Empty for an anonymous function.
    pub name: Range<usize>,
    /// A variable's value, a function's parameters, or a field's type or tag.
    pub detail: Range<usize>,
}

/// What a name stands for. The numbers are positions in `definitions`.
#[derive(Clone, Copy)]
pub enum Binding {
    Definition(usize),
    Parameter { function: usize, position: usize },
}

/// Ranges are of bytes in `code`.
pub struct Source {
    pub path: String,
    pub text: String,
    /// The text with its comments blanked.
    pub code: String,
    pub line_starts: Vec<usize>,
    /// In the order of their names.
    pub calls: Vec<Call>,
    /// Outer ones first.
    pub definitions: Vec<Definition>,
}

impl Source {
    pub fn at(&self, range: &Range<usize>) -> &str {
        self.code.get(range.clone()).unwrap_or_default()
    }

    /// Where a slice of `code` lies. None for any other text.
    pub fn range_of(&self, slice: &str) -> Option<Range<usize>> {
        let start = slice.as_ptr().addr().checked_sub(self.code.as_ptr().addr())?;
        (start + slice.len() <= self.code.len()).then_some(start..start + slice.len())
    }

    pub fn line(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    pub fn name(&self, definition: usize) -> &str {
        self.at(&self.definitions[definition].name)
    }

    /// The definitions that hold an offset, innermost first.
    pub fn around(&self, offset: usize) -> impl Iterator<Item = usize> {
        let end = self.definitions.partition_point(|it| it.range.start <= offset);
        (0..end).rev().filter(move |&at| self.definitions[at].range.contains(&offset))
    }

    pub fn enclosing(&self, offset: usize, shape: Shape) -> Option<usize> {
        self.around(offset).find(|&at| self.definitions[at].shape == shape)
    }

    /// The definitions of one shape within another.
    pub fn members(&self, outer: usize, shape: Shape) -> impl Iterator<Item = usize> {
        let end = self.definitions[outer].range.end;
        let inner = (outer + 1..self.definitions.len())
            .take_while(move |&at| self.definitions[at].range.start < end);
        inner.filter(move |&at| self.definitions[at].shape == shape)
    }

    /// What a decorator stands on.
    pub fn subject(&self, call: &Call) -> Option<usize> {
        if !call.is_decorator {
            return None;
        }
        let later = (0..self.definitions.len()).filter(|&at| {
            let Definition { shape, name, .. } = &self.definitions[at];
            !matches!(shape, Shape::Variable | Shape::Loop)
                && !name.is_empty()
                && name.start > call.name.start
        });
        later.min_by_key(|&at| self.definitions[at].name.start)
    }

    /// The calls in the same chain as this one, itself included.
    pub fn chain<'a>(&'a self, call: &Call) -> impl DoubleEndedIterator<Item = &'a Call> + use<'a> {
        let start = call.range.start;
        self.calls.iter().filter(move |other| other.range.start == start)
    }

    /// The function whose local it is. A member such as `self.router` has none.
    fn scope(&self, definition: usize) -> Option<usize> {
        if self.name(definition).contains('.') {
            return None;
        }
        let mut around = self.around(self.definitions[definition].range.start);
        around.find(|&at| at < definition && self.definitions[at].shape == Shape::Function)
    }

    /// The definitions of a name in one function, or at the top of the file.
    pub fn defined(&self, name: &str, scope: Option<usize>) -> Vec<usize> {
        let is_named = |at: usize| {
            let own = self.name(at);
            own.ends_with(name) && name_parts(own).last() == Some(&name)
        };
        let is_value =
            |at: usize| !matches!(self.definitions[at].shape, Shape::Field | Shape::Loop);
        let named = (0..self.definitions.len()).filter(|&at| is_named(at) && is_value(at));
        named.filter(|&at| self.scope(at) == scope).collect()
    }

    /// Every definition of the same name in the same scope.
    pub fn namesakes(&self, definition: usize) -> Vec<usize> {
        let name = name_parts(self.name(definition)).pop().unwrap_or_default();
        self.defined(name, self.scope(definition))
    }

    pub fn parameters(&self, function: usize) -> Vec<&str> {
        let list = self.at(&self.definitions[function].detail);
        split(
            list.strip_prefix(['(', '|'])
                .map_or(list, |it| it.strip_suffix([')', '|']).unwrap_or(it)),
            ",",
        )
    }

    /// What a plain name means at an offset.
    pub fn binding(&self, name: &str, offset: usize) -> Option<Binding> {
        let latest = |found: &[usize]| {
            found.iter().copied().rfind(|&at| self.definitions[at].range.end <= offset)
        };
        let functions =
            self.around(offset).filter(|&at| self.definitions[at].shape == Shape::Function);
        for function in functions {
            if let Some(local) = latest(&self.defined(name, Some(function))) {
                return Some(Binding::Definition(local));
            }
            let declares = |parameter: &&str| {
                let declared = parameter.split(['=', ':']).next().unwrap_or_default();
                // A name before a dot is the package of a type.
                has_word(declared, name) && !declared.contains(&format!("{name}."))
                    || declared.split_whitespace().next() == Some(name)
            };
            if let Some(position) = self.parameters(function).iter().position(declares) {
                return Some(Binding::Parameter { function, position });
            }
        }
        let found = self.defined(name, None);
        let elsewhere =
            found.iter().copied().find(|&at| !self.definitions[at].range.contains(&offset));
        latest(&found).or(elsewhere).map(Binding::Definition)
    }

    /// The first paragraph of the `///` comment above a field or a variant.
    pub fn comment_above(&self, definition: usize) -> String {
        let start = self.definitions[definition].range.start;
        let earlier =
            self.definitions[..definition].iter().flat_map(|it| [it.name.end, it.range.end]);
        let previous_end = earlier.filter(|&end| end <= start).max().unwrap_or(0);
        let lines = self.text.get(previous_end..start).unwrap_or_default().lines();
        let comment = lines.filter_map(|line| line.trim().strip_prefix("///")).map(str::trim);
        comment.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
