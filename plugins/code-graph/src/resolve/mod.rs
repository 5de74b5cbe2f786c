//! What a reference means: by scope and imports ([`names`]), and by the type of its receiver.

mod clues;
mod expression;
mod members;
mod names;
mod values;

use std::rc::Rc;

use sleuth_sdk::syntax::Reference;

use crate::{File, Graph, Symbol};

/// How many imports, assignments and base classes are followed in a row. It also ends cycles.
const DEEPEST: u8 = 14;

/// What a name or an expression stands for.
#[derive(Clone, PartialEq)]
pub enum Meaning {
    /// A type stands for its instances too.
    Definition(Symbol),
    /// The paths of its files.
    Module(Vec<String>),
    /// Something from outside the repository.
    Foreign,
    /// A parameter or a local variable.
    Local,
    Unknown,
}

/// Where an expression stands, and how far it has been followed.
#[derive(Clone, Copy)]
struct Site<'a> {
    file: &'a Rc<File>,
    line: u32,
    depth: u8,
}

impl Site<'_> {
    fn moved<'b>(self, file: &'b Rc<File>, line: u32) -> Option<Site<'b>> {
        (self.depth < DEEPEST).then(|| Site { file, line, depth: self.depth + 1 })
    }
}

impl Graph {
    pub fn meaning(&self, file: &Rc<File>, reference: &Reference) -> Meaning {
        let (site, name) = (Site { file, line: reference.line, depth: 0 }, &reference.name);
        let meaning = match &reference.receiver {
            Some(receiver) => self.member_of_expression(site, receiver, name),
            None if self.is_local(site, reference) => Some(Meaning::Local),
            None => self.lookup(site, name),
        };
        meaning.unwrap_or(Meaning::Unknown)
    }

    /// A member that a type defines or inherits.
    pub fn member_of_type(&self, owner: &Symbol, name: &str) -> Option<Symbol> {
        self.find_member(Site { file: &owner.file, line: owner.line, depth: 0 }, owner, name)
    }

    /// The definition that a module offers under a name, through any re-exports.
    pub fn offered_by(&self, module: &Rc<File>, name: &str) -> Option<Symbol> {
        self.offered(Site { file: module, line: 0, depth: 0 }, name)?.definition()
    }

    /// The type that a member belongs to.
    pub fn owner(&self, member: &Symbol) -> Option<Symbol> {
        self.owner_at(Site { file: &member.file, line: member.line, depth: 0 }, member)
    }

    /// The methods that this one overrides or implements, nearest first.
    pub fn overridden(&self, method: &Symbol) -> Vec<Symbol> {
        let mut found: Vec<Symbol> = Vec::new();
        let mut current = method.clone();
        while found.len() < usize::from(DEEPEST) && current.kind == "method" {
            let site = Site { file: &current.file, line: current.line, depth: 0 };
            let inherited = self
                .inherited(site, &current, &method.name)
                .or_else(|| self.inherited(site, &self.owner(&current)?, &method.name));
            let Some(base) = inherited.filter(|base| base != method && !found.contains(base))
            else {
                break;
            };
            found.push(base.clone());
            current = base;
        }
        found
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
