//! What an expression can be found to be, and where it is looked at from.

use std::rc::Rc;

use sleuth_sdk::syntax::{Term, TermId};

use crate::terms::Terms;
use crate::{File, Reference, Symbol};

/// A union with more alternatives than this is unknown.
const MOST_ALTERNATIVES: usize = 24;

#[derive(Clone)]
pub(crate) enum Value {
    Unknown,
    /// Of a type from outside the repository.
    Foreign,
    /// A string or a number, whose methods give nothing of this repository.
    Primitive,
    /// A definition. A type stands for its instances too, and a variable is not yet looked into.
    Named(Symbol, Arguments),
    /// The paths of its files.
    Module(Rc<[String]>),
    /// The start of a qualified name, joined by `.`.
    Namespace(Rc<str>),
    Function(Site, TermId),
    /// An object literal, or the type of one.
    Record(Site, TermId),
    /// A foreign type that holds values: its keys, and its elements.
    Collection(Rc<(Value, Value)>),
    Tuple(Rc<[Value]>),
    /// With no alternatives it is `null`, which has no members.
    Either(Rc<[Value]>),
}

/// The types that type parameters stand for, by name. The first of a name counts.
pub(crate) type Arguments = Rc<[(String, Value)]>;

/// Some terms, with their file and the type arguments that are in force.
#[derive(Clone)]
pub(crate) struct Site {
    pub(super) file: Rc<File>,
    pub(super) terms: Rc<Terms>,
    pub(super) arguments: Arguments,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    /// With the number of arguments, if that is known.
    Call(Option<usize>),
    Read,
    /// A path or a question may mean a field or a method.
    Any,
}

/// A name that is looked for.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) name: &'a str,
    pub(super) usage: Usage,
}

impl Value {
    pub(super) fn of(symbol: &Symbol) -> Self {
        Self::Named(symbol.clone(), Arguments::default())
    }

    pub(super) fn module<'a>(paths: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let paths: Rc<[_]> = paths.into_iter().map(str::to_owned).collect();
        (!paths.is_empty()).then_some(Self::Module(paths))
    }

    pub(super) fn list(element: Self) -> Self {
        Self::Collection(Rc::new((Self::Primitive, element)))
    }

    pub(super) fn either(values: impl IntoIterator<Item = Self>) -> Self {
        let mut distinct: Vec<Self> = Vec::new();
        for value in values {
            for value in value.alternatives() {
                if !distinct.iter().any(|known| known.is_like(value)) {
                    distinct.push(value.clone());
                }
            }
        }
        match distinct.len() {
            1 => distinct.remove(0),
            0..=MOST_ALTERNATIVES => Self::Either(distinct.into()),
            _ => Self::Unknown,
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Named(one, _), Self::Named(other, _)) => one == other,
            (Self::Unknown, Self::Unknown)
            | (Self::Foreign, Self::Foreign)
            | (Self::Primitive, Self::Primitive) => true,
            _ => false,
        }
    }

    pub(super) fn alternatives(&self) -> &[Self] {
        match self {
            Self::Either(values) => values,
            _ => std::slice::from_ref(self),
        }
    }

    /// Applies `map` to each alternative.
    pub(super) fn map(&self, map: impl FnMut(&Self) -> Self) -> Self {
        Self::either(self.alternatives().iter().map(map))
    }

    pub(super) fn symbol(&self) -> Option<Symbol> {
        self.alternatives().iter().find_map(|value| match value {
            Self::Named(symbol, _) => Some(symbol.clone()),
            _ => None,
        })
    }

    pub(super) fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    /// Whether nothing of this repository can come out of it.
    pub(super) fn is_foreign(&self) -> bool {
        match self {
            Self::Foreign | Self::Primitive => true,
            Self::Collection(held) => held.0.is_foreign() && held.1.is_foreign(),
            Self::Tuple(values) | Self::Either(values) => values.iter().all(Self::is_foreign),
            _ => false,
        }
    }
}

impl Site {
    pub(super) fn of_file(file: &Rc<File>, arguments: &Arguments) -> Self {
        Self { file: file.clone(), terms: file.terms.clone(), arguments: arguments.clone() }
    }

    pub(super) fn of_reference(file: &Rc<File>, reference: &Reference) -> Self {
        Self { file: file.clone(), terms: reference.terms.clone(), arguments: Arguments::default() }
    }
}

impl<'a> Wanted<'a> {
    pub(super) fn any(name: &'a str) -> Self {
        Self { name, usage: Usage::Any }
    }

    pub(super) fn of(term: &'a Term, usage: Usage) -> Self {
        // Called by its path, a method takes its receiver as one more argument.
        let usage = match usage {
            Usage::Call(_) if term.kind == "path" => Usage::Call(None),
            Usage::Read if term.kind == "path" => Usage::Any,
            usage => usage,
        };
        Self { name: &term.name, usage }
    }

    /// The best of some definitions of the name, among those that the language allows.
    pub(super) fn choose(self, candidates: impl IntoIterator<Item = Symbol>) -> Option<Symbol> {
        let is_allowed = |symbol: &Symbol| {
            let is_apart = symbol.file.rules.has("fields-apart-from-methods") && symbol.is_member();
            match self.usage {
                Usage::Call(arguments) => {
                    symbol.takes(arguments) && (!is_apart || symbol.is_function())
                }
                Usage::Read => !is_apart || !symbol.is_function(),
                Usage::Any => true,
            }
        };
        candidates.into_iter().filter(is_allowed).min_by_key(|symbol| {
            // A TypeScript constant and its type may share a name, as a C struct and a function may.
            let is_unlikely = match self.usage {
                Usage::Call(_) => {
                    !matches!(&*symbol.kind, "function" | "method" | "macro" | "class")
                }
                Usage::Read => symbol.kind == "method",
                Usage::Any => symbol.kind == "field",
            };
            (is_unlikely, symbol.is_constructor(), symbol.is("declaration"), symbol.is("extension"))
        })
    }
}
