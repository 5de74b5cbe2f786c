//! What the repository has by the names that a question holds.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::holes::Hole;

/// Starts empty, and is filled in from the report of a tool with the role `look-up-names`.
#[derive(Debug, Default)]
pub struct Facts {
    /// `None` until the repository has been asked.
    found: Option<Map<String, Value>>,
}

pub(crate) enum Fact<'a> {
    Unknown,
    Absent,
    /// As the repository spells it.
    Present(&'a str),
}

/// Words to look up, by what they might be: the arguments of the call.
pub type LookUp = BTreeMap<&'static str, Vec<String>>;

impl Facts {
    /// `data` has, for each kind, an object from each word that was found to what it names.
    pub fn new(data: Map<String, Value>) -> Self {
        Self { found: Some(data) }
    }

    pub(crate) fn get(&self, hole: Hole, word: &str) -> Fact<'_> {
        let Some(found) = &self.found else { return Fact::Unknown };
        match found.get(kind(hole)).and_then(|names| names[word].as_array()?.first()?.as_str()) {
            Some(name) => Fact::Present(name),
            None => Fact::Absent,
        }
    }

    /// Whether this file is among those that define the symbol.
    pub(crate) fn defines(&self, path: &str, symbol: &str) -> bool {
        let files = self.found.as_ref().and_then(|found| found.get("symbols")?[symbol].as_array());
        files.is_some_and(|files| files.iter().any(|file| file == path))
    }
}

pub(crate) fn kind(hole: Hole) -> &'static str {
    match hole {
        Hole::Symbol => "symbols",
        Hole::Author => "authors",
        Hole::Revision | Hole::Period => "revisions",
        _ => "paths",
    }
}
