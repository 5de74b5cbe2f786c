//! What a reference means. It is written once for all languages, on the host's facts and the rules
//! in each language's manifest.

mod calls;
mod evaluate;
mod extensions;
mod imports;
mod libraries;
mod members;
mod names;
mod namespaces;
mod subtypes;
mod value;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use self::subtypes::Subtype;
pub(crate) use self::value::Value;
use self::value::{Site, Usage, Wanted};
use crate::{File, Graph, Reference, Symbol};

/// How many imports, assignments and base types are followed in a row. It also ends cycles.
const DEEPEST: u32 = 80;
/// How many steps one reference may take, since cycles can branch.
const MOST_STEPS: u32 = 20_000;

/// What a name stands for.
#[derive(Clone, PartialEq)]
pub enum Meaning {
    Definition(Symbol),
    /// The paths of its files.
    Module(Vec<String>),
    /// Something from outside the repository.
    Foreign,
    /// A parameter or a local variable.
    Local,
    Unknown,
}

/// All that a reference may mean. A receiver of a union type gives several.
pub(crate) struct Resolution {
    pub(crate) meanings: Vec<Meaning>,
    /// The types of this repository that its receiver is known to have.
    pub(crate) receivers: Vec<Symbol>,
}

/// How far the resolver has gone with the current reference.
#[derive(Default)]
pub(crate) struct Progress {
    depth: Cell<u32>,
    steps: Cell<u32>,
    /// Counts the times that a limit or a cycle cut work short. What depends on that is not kept.
    cuts: Cell<u32>,
    /// The types whose bases are being looked up, and so cannot yet be searched.
    heirs: RefCell<Vec<Symbol>>,
    /// The files and names that are being followed through imports.
    followed: RefCell<Vec<(*const File, String)>>,
}

impl Graph {
    pub fn meaning(&self, file: &Rc<File>, reference: &Reference) -> Meaning {
        let mut meanings = self.resolve(file, reference).meanings;
        meanings.sort_by_key(|meaning| !matches!(meaning, Meaning::Definition(_)));
        meanings.into_iter().next().unwrap_or(Meaning::Unknown)
    }

    /// The types of this repository that a reference's receiver is known to have.
    pub fn receiver_types(&self, file: &Rc<File>, reference: &Reference) -> Vec<Symbol> {
        self.resolve(file, reference).receivers
    }

    pub(crate) fn resolve(&self, file: &Rc<File>, reference: &Reference) -> Resolution {
        let mut resolution = Resolution { meanings: Vec::new(), receivers: Vec::new() };
        let site = Site::of_reference(file, reference);
        let Some(term) = reference.terms.get(reference.named()) else { return resolution };
        let usage = match &*reference.kind {
            "call" => Usage::Call(reference.terms.argument_count(reference.term)),
            _ => Usage::Read,
        };
        let value = match (&*term.kind, &term.parts[..]) {
            ("local" | "type-parameter", _) => {
                resolution.meanings.push(Meaning::Local);
                return resolution;
            }
            ("member" | "path", &[receiver]) => {
                let receiver = self.evaluate(&site, receiver);
                resolution.receivers = self.types_of(&receiver);
                let member = self.member(&receiver, Wanted::of(term, usage));
                self.or_extension(member, &receiver, &site, term)
            }
            _ => self.evaluate_as(&site, reference.named(), usage),
        };
        let meaning = |value: &Value| match value {
            Value::Named(symbol, _) => Meaning::Definition(symbol.clone()),
            Value::Module(paths) => Meaning::Module(paths.to_vec()),
            Value::Unknown | Value::Namespace(_) => Meaning::Unknown,
            Value::Function(..) | Value::Record(..) => Meaning::Local,
            _ => Meaning::Foreign,
        };
        // `require` gives a module whose value may be one function.
        let called = |value: &Value| match value {
            Value::Module(paths) if usage != Usage::Read => self.default_export(paths),
            _ => value.clone(),
        };
        resolution.meanings = value.alternatives().iter().map(|it| meaning(&called(it))).collect();
        resolution
    }

    /// A member that a type defines or inherits.
    pub fn member_of_type(&self, owner: &Symbol, name: &str) -> Option<Symbol> {
        self.member(&Value::of(owner), Wanted::any(name)).symbol()
    }

    /// The definition that a module offers or imports under a name, through any re-exports.
    pub fn offered_by(&self, module: &Rc<File>, name: &str) -> Option<Symbol> {
        self.at_top_of(module, name)?.symbol()
    }

    /// The definition that calling a name at the top of a file would call.
    pub(crate) fn callee_named(&self, file: &Rc<File>, name: &str) -> Option<Symbol> {
        match self.at_top_of(file, name)? {
            Value::Module(paths) => self.default_export(&paths).symbol(),
            value => value.symbol(),
        }
    }

    fn at_top_of(&self, file: &Rc<File>, name: &str) -> Option<Value> {
        let wanted = Wanted::any(name);
        self.in_file(file, 1, wanted).or_else(|| self.member_of_module(file, wanted))
    }

    /// Takes one step, unless a limit has been reached.
    fn step<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let Progress { depth, steps, cuts, .. } = &self.progress;
        steps.set(if depth.get() == 0 { 0 } else { steps.get() + 1 });
        if depth.get() == DEEPEST || steps.get() > MOST_STEPS {
            cuts.update(|cuts| cuts + 1);
            return None;
        }
        depth.update(|depth| depth + 1);
        let done = work();
        depth.update(|depth| depth - 1);
        Some(done)
    }
}

impl Meaning {
    pub fn definition(self) -> Option<Symbol> {
        match self {
            Self::Definition(symbol) => Some(symbol),
            _ => None,
        }
    }
}
