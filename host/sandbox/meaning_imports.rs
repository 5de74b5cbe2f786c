//! The host's side of the `meaning` interface.

use super::imports::{Guest, Reply};
use crate::capability::Result;
use crate::capability::meaning::Lookup;
use crate::capability::syntax::Syntax;
use crate::wit::meaning::{self, Neighbours, Passage, Place};
use crate::wit::types::Scope;

impl Guest {
    fn serve_meaning<T>(&self, work: impl FnOnce(&Lookup, &Syntax<'_>) -> Result<T>) -> Reply<T> {
        self.serve(|access, deadline| {
            let syntax = Syntax { tree: &access.tree, languages: &access.languages, deadline };
            work(&access.meaning, &syntax)
        })
    }
}

impl meaning::Host for Guest {
    fn near(&mut self, text: String, scope: Scope, limit: u32) -> Reply<Neighbours> {
        self.serve_meaning(|lookup, syntax| lookup.near(syntax, &text, &scope, limit))
    }

    fn similarity(&mut self, text: String, places: Vec<Place>) -> Reply<Vec<Option<Passage>>> {
        self.serve_meaning(|lookup, syntax| lookup.similarity(syntax, &text, &places))
    }
}
