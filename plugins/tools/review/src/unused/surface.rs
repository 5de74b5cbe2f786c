//! The public API: what code outside the repository may use, so that no use here is needed.

use std::collections::BTreeSet;

use sleuth_code_graph::{Language, Symbol};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_text::scan::is_among;

use super::frameworks;
use super::manifests::Manifests;
use crate::mentions::Mentions;
use crate::survey::Survey;

pub struct Surface<'a> {
    survey: &'a Survey,
    mentions: &'a Mentions<'a>,
    /// The files whose exported names are all public.
    open: BTreeSet<usize>,
    /// Go's commands, which nothing can import.
    programs: BTreeSet<String>,
}

impl<'a> Surface<'a> {
    pub fn of(survey: &'a Survey, mentions: &'a Mentions) -> Result<Self> {
        let programs =
            search::grep(&Pattern::regex(r"^package main\b"), &Scope::globs(["*.go"]), 1, 50_000)?
                .hits;
        let programs = programs.into_iter().map(|hit| hit.path).collect();
        let mut surface = Self { survey, mentions, open: BTreeSet::new(), programs };
        let manifests = Manifests::read()?;
        let mut pending: Vec<_> = (0..survey.files.len())
            .filter(|&position| surface.is_front(position, &manifests))
            .collect();
        while let Some(position) = pending.pop() {
            if surface.open.insert(position) {
                pending.extend(surface.passed_on_by(position));
            }
        }
        // Whoever takes a module whole may hand it on, or index it by a computed name.
        for (position, file) in survey
            .files
            .iter()
            .enumerate()
            .filter(|(_, file)| file.language == Language::JavaScript)
        {
            let whole = file
                .imports
                .iter()
                .filter(|import| import.name.is_none() && import.alias.is_some());
            let taken: Vec<_> = whole
                .flat_map(|import| survey.modules.imported(file, import))
                .filter_map(|path| survey.position(path))
                .collect();
            surface.open.extend(taken.into_iter().filter(|&other| other != position));
        }
        Ok(surface)
    }

    pub fn is_open(&self, position: usize) -> bool {
        self.open.contains(&position)
    }

    pub fn holds(&self, position: usize, symbol: &Symbol) -> bool {
        let file = &symbol.file;
        let owner = || {
            file.symbols()
                .find(|owner| owner.is_type() && Some(&*owner.name) == symbol.owner_name())
        };
        if symbol.is("local") {
            return false;
        }
        if symbol.kind == "variant" {
            return owner().is_none_or(|owner| {
                self.holds(position, &owner) || self.is_named_by_a_front(&owner)
            });
        }
        if symbol.is("private") {
            return false;
        }
        let is_offered = match file.language {
            // A public method goes wherever a value of its type does.
            _ if symbol.is_member() && file.language != Language::Rust => {
                self.is_in_a_library(position)
            }
            Language::Rust if symbol.container.is_some() => {
                symbol.is("exported") && self.is_in_a_library(position)
            }
            Language::Rust => {
                symbol.is("exported") && (self.is_open(position) || symbol.kind == "macro")
            }
            Language::JavaScript => {
                self.is_open(position) || !symbol.is("exported") || symbol.container.is_some()
            }
            Language::C => false,
            _ => self.is_open(position),
        };
        is_offered || self.mentions.is_documented(&symbol.name)
    }

    fn is_named_by_a_front(&self, symbol: &Symbol) -> bool {
        let mut files = self.mentions.of(&symbol.name).iter().filter_map(|mention| mention.file);
        !symbol.is("private") && files.any(|file| self.is_open(file as usize))
    }

    fn is_in_a_library(&self, position: usize) -> bool {
        let file = &self.survey.files[position];
        match file.language {
            Language::Rust => self.survey.modules.crate_root(&file.path).is_none_or(|root| {
                let mut libraries =
                    self.survey.modules.packages().iter().filter_map(|it| it.roots.first());
                root.ends_with("lib.rs") || libraries.any(|library| library == root)
            }),
            Language::Python => {
                self.open.iter().any(|&open| self.survey.files[open].language == Language::Python)
            }
            _ => true,
        }
    }

    /// Whether outsiders import this very file.
    fn is_front(&self, position: usize, manifests: &Manifests) -> bool {
        let file = &self.survey.files[position];

        match file.language {
            _ if file.role != Role::Source => false,
            Language::Python => {
                let is_private = is_private_module(&file.path);
                let is_read_whole = file.path.contains("settings")
                    || is_among(paths::stem(&file.path), "conf config wsgi asgi")
                    || file.path.contains("migrations/");
                is_read_whole
                    || (!is_private
                        && (manifests.packages_python(&file.path)
                            || self.survey.position("__init__.py").is_some()))
            }
            Language::Rust => {
                let root = self.survey.modules.crate_root(&file.path);
                root.is_none_or(|root| root == file.path && self.is_in_a_library(position))
            }
            Language::Go => {
                !self.programs.contains(&file.path)
                    && !file.path.split('/').any(|part| part == "internal")
            }
            Language::JavaScript => {
                let mut packages = self.survey.modules.packages().iter();
                manifests.offers(&file.path) || packages.any(|it| frameworks::loads(it, &file.path))
            }
            _ => true,
        }
    }

    /// The files that a public file makes public too.
    fn passed_on_by(&self, position: usize) -> Vec<usize> {
        let (file, modules) = (&self.survey.files[position], &self.survey.modules);
        let is_wholesale = |import: &&sleuth_sdk::syntax::Imported| {
            let is_module = import.name.as_deref().is_none_or(|name| {
                name == "*" || modules.resolve_within(&file.path, &import.module, name).is_some()
            });
            let is_passed_on = import.traits.iter().any(|mark| mark == "re-export")
                || (file.language == Language::Python && import.name.as_deref() == Some("*"));
            is_module && is_passed_on
        };
        let imported = file
            .imports
            .iter()
            .filter(is_wholesale)
            .flat_map(|import| modules.imported(file, import));
        let declared = file.definitions.iter().filter(|module| {
            file.language == Language::Rust && module.kind == "module" && module.is("exported")
        });
        let children = declared.flat_map(|module| {
            modules.resolve(&file.path, &module.qualified_name().replace('.', "::"))
        });
        // Python's `from m import *` takes only what `__all__` lists, and those names are mentioned.
        let lists_its_names = |&other: &usize| {
            self.survey.files[other]
                .definitions
                .iter()
                .any(|definition| definition.name == "__all__")
        };
        imported
            .chain(children)
            .filter_map(|path| self.survey.position(path))
            .filter(|other| !lists_its_names(other))
            .collect()
    }
}

/// Whether it is public whatever the other files say. [`Surface::holds`] judges the rest.
pub fn is_always_public(symbol: &Symbol) -> bool {
    let (language, is_private) = (symbol.file.language, symbol.is("private"));
    match language {
        _ if symbol.is("local") || symbol.kind == "variant" => false,
        // A header's static functions are there for whoever includes it.
        Language::C if paths::is_header(&symbol.file.path) => !(is_private && symbol.is_member()),
        Language::C => !is_private && is_among(&symbol.kind, "function method variable constant"),
        Language::Python | Language::Rust => false,
        Language::Go | Language::JavaScript => !is_private && symbol.is_member(),
        _ => !is_private,
    }
}

/// Whether a Python module, or a package around it, is named as private.
pub fn is_private_module(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('_') && !part.starts_with("__"))
}
