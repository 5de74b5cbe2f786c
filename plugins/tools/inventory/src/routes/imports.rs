//! Follows a name through imports, to a definition in a file that was scanned.

use std::rc::Rc;

use sleuth_code_graph::{Imports, Rules};
use sleuth_paths as paths;
use sleuth_sdk::syntax::{self, Imported, Request};

use super::names::{DEEPEST, Names, Node};
use crate::expression::name_parts;
use crate::source::Shape;

const MOST_IMPORTS: u32 = 5000;

impl Names<'_> {
    fn imports_of(&self, path: &str) -> Rc<Vec<Imported>> {
        let read = || {
            let outlines = syntax::outlines(&[path.to_owned()], &Request::imports(), MOST_IMPORTS);
            Rc::new(outlines.into_iter().flatten().flat_map(|outline| outline.imports).collect())
        };
        self.imports.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }

    /// What a qualified name means in a file that imports its first part.
    pub fn imported(&self, path: &str, parts: &[&str], line: u32, depth: usize) -> Option<Node> {
        let (&first, rest) = parts.split_first()?;
        let style = Rules::of(path)?.imports();
        if style == Imports::Cargo
            && let [modules @ .., last] = parts
            && !modules.is_empty()
            && let Some(found) = self.modules.resolve(path, &modules.join("::")).first()
        {
            return self.member(found, &[last], depth + 1);
        }
        let imports = self.imports_of(path);
        let binds = |import: &&Imported| match import.alias.as_ref().or(import.name.as_ref()) {
            Some(name) => name == first,
            None if style == Imports::Go => paths::name(&import.module) == first,
            None => parts.join(".").starts_with(&format!("{}.", import.module)),
        };
        let mut candidates: Vec<_> = imports.iter().filter(binds).collect();
        candidates.sort_by_key(|import| line.wrapping_sub(import.line));
        candidates.extend(
            imports
                .iter()
                .filter(|import| import.name.as_deref() == Some("*") && import.alias.is_none()),
        );
        candidates.into_iter().find_map(|import| {
            let name = import.name.as_deref();
            if let Some(module) =
                name.and_then(|name| self.modules.resolve_within(path, &import.module, name))
            {
                return self.member(module, rest, depth + 1);
            }
            let members = match name {
                Some("*") if import.alias.is_none() => parts.to_vec(),
                Some("default" | "*") => rest.to_vec(),
                Some(name) => [&[name], rest].concat(),
                None if import.alias.is_none() && style == Imports::Python => {
                    parts[name_parts(&import.module).len()..].to_vec()
                }
                None => rest.to_vec(),
            };
            let files = self.modules.resolve(path, &import.module);
            let found = files.iter().find_map(|file| self.member(file, &members, depth + 1));
            // What a JavaScript module exports under any other name is taken to be its routes.
            let is_loose = style == Imports::Node && (name != Some("*") || import.alias.is_some());
            if found.is_none() && is_loose {
                self.member(files.first()?, &[], DEEPEST)
            } else {
                found
            }
        })
    }

    /// The definition that a file has, or passes on, under the first of `parts`. With no parts, the file.
    pub fn member(&self, path: &str, parts: &[&str], depth: usize) -> Option<Node> {
        let file = self.sources.binary_search_by(|source| source.path.as_str().cmp(path)).ok();
        let Some(name) = parts.first() else { return Some(Node { file: file?, definition: None }) };
        let own = file.and_then(|file| {
            let source = &self.sources[file];
            let is_made_here =
                |at: &usize| !source.at(&source.definitions[*at].detail).starts_with("require(");
            let at = source.defined(name, None).into_iter().find(is_made_here)?;
            // `exports.users = router` stands for the router.
            let value = source.at(&source.definitions[at].detail);
            let alias = match source.definitions[at].shape {
                Shape::Variable => source.defined(value, None).first().copied(),
                _ => None,
            };
            Some(Node { file, definition: Some(alias.unwrap_or(at)) })
        });
        own.or_else(|| {
            if depth < DEEPEST { self.imported(path, parts, u32::MAX, depth) } else { None }
        })
    }
}
