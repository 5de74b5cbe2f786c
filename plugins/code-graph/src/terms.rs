//! The expressions and types of a file, and the references that are made of them.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use sleuth_sdk::syntax::{self, Term, TermId};

use crate::resolve::Value;

/// The terms that one call to the host gave for one file.
#[derive(Default)]
pub(crate) struct Terms {
    terms: Vec<Term>,
    /// What each has been found to be, where no type arguments were in force.
    pub(crate) values: RefCell<Vec<Option<Value>>>,
}

impl Terms {
    pub(crate) fn new(terms: Vec<Term>) -> Rc<Self> {
        Rc::new(Self { values: RefCell::new(vec![None; terms.len()]), terms })
    }

    pub(crate) fn get(&self, id: TermId) -> Option<&Term> {
        self.terms.get(id as usize)
    }

    /// The parts of a term, if it is of this kind.
    pub(crate) fn parts(&self, id: TermId, kind: &str) -> Option<&[TermId]> {
        self.get(id).filter(|term| term.kind == kind).map(|term| &*term.parts)
    }

    /// How many arguments a call has, unless it spreads a list of them.
    pub(crate) fn argument_count(&self, call: TermId) -> Option<usize> {
        let arguments = self.parts(call, "call")?.get(1..)?;
        arguments.iter().all(|&it| self.parts(it, "spread").is_none()).then_some(arguments.len())
    }

    /// Whether two types are written alike, leaving aside the packages that qualify their names.
    pub(crate) fn has_same_type_text(&self, own: TermId, others: &Self, other: TermId) -> bool {
        let (Some(own), Some(other)) = (self.get(own), others.get(other)) else { return true };
        let is_name = |term: &Term| matches!(&*term.kind, "name" | "member" | "path");
        if own.kind == "type-parameter" || other.kind == "type-parameter" {
            true
        } else if is_name(own) && is_name(other) {
            own.name == other.name
        } else if own.kind == "unknown" || other.kind == "unknown" {
            // `interface{}` has no term, and is the same type as `any`.
            own.kind == other.kind || own.name == "any" || other.name == "any"
        } else {
            let mut pairs = own.parts.iter().zip(&other.parts);
            own.kind == other.kind
                && own.parts.len() == other.parts.len()
                && pairs.all(|(&own, &other)| self.has_same_type_text(own, others, other))
        }
    }
}

/// A use of a name, with the expression that it is part of.
#[derive(Clone)]
pub struct Reference {
    written: syntax::Reference,
    pub(crate) terms: Rc<Terms>,
    pub(crate) term: TermId,
}

impl Reference {
    pub(crate) fn new(written: syntax::Reference, terms: &Rc<Terms>, term: TermId) -> Self {
        Self { written, terms: terms.clone(), term }
    }

    /// How many arguments it passes, if it is a call that spreads no list of them.
    pub fn argument_count(&self) -> Option<usize> {
        self.terms.argument_count(self.term)
    }

    /// The term for the name with its receiver, without any call of it.
    pub(crate) fn named(&self) -> TermId {
        self.terms
            .parts(self.term, "call")
            .and_then(<[_]>::first)
            .map_or(self.term, |&callee| callee)
    }

    /// Whether its receiver is `super`, which reaches no override.
    pub(crate) fn is_on_super(&self) -> bool {
        let receiver = self.terms.get(self.named()).and_then(|named| named.parts.first());
        receiver.is_some_and(|&receiver| self.terms.parts(receiver, "super").is_some())
    }

    /// Whether it follows a value and a dot, as against a path or nothing.
    pub(crate) fn is_member(&self) -> bool {
        self.terms.parts(self.named(), "member").is_some()
    }
}

impl Deref for Reference {
    type Target = syntax::Reference;

    fn deref(&self) -> &syntax::Reference {
        &self.written
    }
}
