//! The references to some definitions, each with the grounds for believing it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use sleuth_heuristics::paths::{self, Role};
use sleuth_sdk::syntax::Reference;
use sleuth_sdk::{Citation, Result};

use crate::graph::Parsed;
use crate::{Basis, File, Graph, Language, Symbol};
use sleuth_heuristics::text::has_word;

#[derive(Clone)]
pub struct Use {
    pub file: Rc<File>,
    pub reference: Reference,
    /// The first of the definitions that it may mean. `None` for a name that is defined elsewhere.
    pub target: Option<Symbol>,
    pub basis: Basis,
}

#[derive(Default)]
pub struct Uses {
    /// Resolved ones first, and source before tests.
    pub found: Vec<Use>,
    /// How many references have one of the names and were shown to mean something else.
    pub ruled_out: usize,
    /// Files that hold one of the names, which the budget left unparsed.
    pub unparsed: Vec<String>,
}

impl Use {
    /// The function around it, or else the innermost definition.
    pub fn enclosing(&self) -> Option<Symbol> {
        let around = || self.file.around(self.reference.line);
        around().find(Symbol::is_function).or_else(|| around().next())
    }

    pub fn is_in_tests(&self) -> bool {
        self.file.role == Role::Test || self.enclosing().is_some_and(|symbol| symbol.is("test"))
    }

    pub fn citation(&self) -> Citation {
        let mut citation = Citation::line(&self.file.path, self.reference.line)
            .note(self.basis.describe())
            .data("resolved", self.basis.is_resolved())
            .data("use", self.reference.kind.as_str());
        citation.symbol = self.enclosing().map(|symbol| symbol.qualified_name());
        citation
    }
}

impl Graph {
    pub fn uses(&self, targets: &[Symbol]) -> Result<Uses> {
        self.uses_where(targets, |_| true)
    }

    /// Leaves files of tests unparsed, which are often most of a repository.
    pub fn uses_outside_tests(&self, targets: &[Symbol]) -> Result<Uses> {
        self.uses_where(targets, |path| paths::role(path) != Role::Test)
    }

    fn uses_where(&self, targets: &[Symbol], is_wanted: fn(&str) -> bool) -> Result<Uses> {
        let mut names: BTreeSet<_> = targets.iter().map(|target| target.name.clone()).collect();
        let (mut parsed, mut uses) = (Vec::new(), Uses::default());
        // Each round seeks the aliases found in the last, since an alias may be exported and renamed in its turn.
        let mut sought = names.clone();
        for _ in 0..3 {
            let sought_names: Vec<_> = sought.into_iter().collect();
            let mut paths = self.files_that_may_use(targets, &sought_names)?;
            paths.retain(|path| is_wanted(path));
            let (batch, left) = self.references(&paths, &sought_names)?;
            uses.unparsed.extend_from_slice(left);
            sought = self.aliases(&batch, &names, targets);
            parsed.extend(batch);
            names.extend(sought.iter().cloned());
            if sought.is_empty() {
                break;
            }
        }
        let overridden: Vec<_> = targets.iter().map(|target| self.overridden(target)).collect();
        for (file, references) in parsed {
            for reference in references {
                match self.judge(&file, &reference, targets, &overridden) {
                    Some((target, basis)) => uses.found.push(Use {
                        file: file.clone(),
                        reference,
                        target: Some(target.clone()),
                        basis,
                    }),
                    None => uses.ruled_out += 1,
                }
            }
        }
        uses.sort();
        Ok(uses)
    }

    /// The files that hold one of the names, likeliest first.
    fn files_that_may_use(&self, targets: &[Symbol], names: &[String]) -> Result<Vec<String>> {
        let default_exports = targets.iter().filter(|target| self.is_default_export(target));
        let modules: Vec<_> =
            default_exports.map(|target| paths::module_name(&target.file.path)).collect();
        let words: Vec<_> = names.iter().map(String::as_str).chain(modules).collect();
        self.search(&words)?;
        let owners: Vec<_> = targets
            .iter()
            .filter_map(Symbol::owner_name)
            .map(|owner| self.mentions_of(owner))
            .collect();
        let knows_owner: BTreeSet<_> =
            owners.iter().flat_map(|hits| hits.iter()).map(|hit| &hit.path).collect();
        let mut files = BTreeMap::new();
        for word in words {
            for hit in self.mentions_of(word).iter() {
                if files.contains_key(&hit.path)
                    || !targets
                        .iter()
                        .any(|target| Language::of(&hit.path) == Some(target.file.language))
                {
                    continue;
                }
                let is_home = targets.iter().any(|target| target.file.path == hit.path);
                files.insert(
                    hit.path.clone(),
                    (
                        !is_home,
                        paths::role(&hit.path) != Role::Source,
                        !knows_owner.contains(&hit.path),
                    ),
                );
            }
        }
        let mut files: Vec<_> = files.into_iter().collect();
        files.sort_by_key(|&(_, rank)| rank);
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    fn is_default_export(&self, target: &Symbol) -> bool {
        let exports = |hit: &sleuth_sdk::search::Hit| {
            hit.path == target.file.path && has_word(&hit.text, "default")
        };
        target.file.language == Language::JavaScript
            && self.mentions_of(&target.name).iter().any(exports)
    }

    /// The new names under which these files import the targets.
    fn aliases(
        &self,
        parsed: &[Parsed],
        names: &BTreeSet<String>,
        targets: &[Symbol],
    ) -> BTreeSet<String> {
        let mut aliases = BTreeSet::new();
        for (file, _) in parsed {
            for import in &file.imports {
                let (Some(name), Some(alias)) = (&import.name, &import.alias) else { continue };
                let is_ours = |path: &&str| targets.iter().any(|target| target.file.path == *path);
                let may_lead_there = names.contains(name)
                    || (name == "default"
                        && self.modules.imported(file, import).iter().any(is_ours));
                if may_lead_there
                    && !names.contains(alias)
                    && self.offered_by(file, alias).is_some_and(|symbol| {
                        targets.iter().any(|target| target.is_same_as(&symbol))
                    })
                {
                    aliases.insert(alias.clone());
                }
            }
        }
        aliases
    }
}

impl Uses {
    pub fn sort(&mut self) {
        self.found.sort_by_cached_key(|found| {
            let rank = (
                found.basis.max(Basis::UniqueName),
                found.is_in_tests(),
                found.file.role != Role::Source,
            );
            (rank, found.file.path.clone(), found.reference.line, found.reference.kind != "call")
        });
        self.found.dedup_by(|a, b| {
            Rc::ptr_eq(&a.file, &b.file)
                && a.reference.line == b.reference.line
                && a.target == b.target
        });
    }
}
