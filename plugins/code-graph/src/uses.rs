//! The references to some definitions, each with the grounds for believing it.

use std::collections::BTreeSet;
use std::rc::Rc;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Result, syntax};

use crate::graph::Parsed;
use crate::{Basis, File, Graph, Language, Reference, Symbol};

/// With more files than this to parse, a second scan to put them in order is worth its time.
const MANY_FILES: usize = 48;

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
    /// Files that hold one of the names, and are too large or too slow to parse.
    pub refused: Vec<String>,
}

impl Use {
    /// The function around it, or else the innermost definition.
    pub fn enclosing(&self) -> Option<Symbol> {
        let around = || self.file.around(self.reference.line).filter(|it| it.kind != "component");
        around().find(Symbol::is_function).or_else(|| around().next())
    }

    pub fn is_in_tests(&self) -> bool {
        self.file.role == Role::Test || self.enclosing().is_some_and(|symbol| symbol.is("test"))
    }

    pub fn is_call(&self) -> bool {
        self.reference.kind == "call" || self.target.as_ref().is_some_and(Symbol::runs_when_read)
    }

    pub fn citation(&self) -> Citation {
        let mut citation = Citation::line(&self.file.path, self.reference.line)
            .note(self.basis.describe())
            .data("resolved", self.basis.is_resolved())
            .data("use", if self.is_call() { "call" } else { &self.reference.kind });
        citation.symbol = self.enclosing().map(|symbol| symbol.qualified_name());
        self.file
            .cell(self.reference.line)
            .into_iter()
            .fold(citation, |it, cell| it.data("cell", cell))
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
        let targets = &Vec::from_iter(targets.iter().map(|target| self.whole(target)));
        let mut names: BTreeSet<_> = targets.iter().map(|target| target.name.clone()).collect();
        let (mut parsed, mut uses) = (Vec::new(), Uses::default());
        // A module's own value is imported by the module's name, and under any name at all.
        let mut modules: Vec<_> =
            targets.iter().filter_map(|it| self.exporting_module(it)).collect();
        // Each round seeks the aliases found in the last, since an alias may be exported and renamed in its turn.
        let mut sought = names.clone();
        for _ in 0..3 {
            let sought_names: Vec<_> = sought.into_iter().collect();
            let words = [&sought_names[..], &std::mem::take(&mut modules)].concat();
            let mut paths = self.files_that_may_use(targets, &words)?;
            paths.retain(|path| is_wanted(path));
            let (batch, left) = self.references(&paths, &sought_names)?;
            uses.unparsed.extend(left);
            uses.refused.extend(paths.iter().filter(|path| self.was_refused(path)).cloned());
            sought = self.aliases(&batch, &names, targets);
            parsed.extend(batch);
            names.extend(sought.iter().cloned());
            if sought.is_empty() {
                break;
            }
        }
        for (file, references) in parsed {
            if self.budget.is_near_deadline() {
                uses.unparsed.push(file.path.clone());
                continue;
            }
            for reference in references {
                match self.judge(&file, &reference, targets) {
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

    /// The files that hold one of the words, likeliest first.
    fn files_that_may_use(&self, targets: &[Symbol], words: &[String]) -> Result<Vec<String>> {
        let homes: BTreeSet<_> = targets.iter().map(|target| &*target.file.path).collect();
        let is_confined = targets.iter().all(|target| target.is_confined());
        let scope = if is_confined { Scope::paths(homes.iter().copied()) } else { Scope::all() };
        let mut files = syntax::references_to(words, &scope, 0)?.remaining;
        files.retain(|path| {
            let is_kin = |it: Language| targets.iter().any(|target| target.file.language == it);
            homes.contains(&**path)
                || paths::role(path) != Role::Derived && Language::of(path).is_none_or(is_kin)
        });
        let owners: Vec<_> =
            targets.iter().filter_map(Symbol::owner_name).map(str::to_owned).collect();
        let mut naming_owner = Vec::new();
        if files.len() > MANY_FILES && !self.is_exhaustive {
            naming_owner = syntax::references_to(&owners, &scope, 0)?.remaining;
        }
        files.sort_by_cached_key(|path| {
            (
                !homes.contains(&**path),
                paths::role(path) != Role::Source,
                naming_owner.binary_search(path).is_err(),
            )
        });
        Ok(files)
    }

    /// The name of the target's module, if the target is that module's own value.
    fn exporting_module(&self, target: &Symbol) -> Option<String> {
        target.file.exports.iter().find(|(name, _)| name == "default")?;
        let is_it = self.offered_by(&target.file, "default")?.is_same_as(target);
        let name = paths::module_name(&target.file.path);
        (is_it && !name.is_empty()).then(|| name.to_owned())
    }

    /// The new names under which these files import or export the targets.
    fn aliases(
        &self,
        parsed: &[Parsed],
        names: &BTreeSet<String>,
        targets: &[Symbol],
    ) -> BTreeSet<String> {
        let mut aliases = BTreeSet::new();
        let is_target = |symbol: Symbol| targets.iter().any(|target| target.is_same_as(&symbol));
        for (file, _) in parsed {
            let renamed = file.imports.iter().filter(|import| match import.name.as_deref() {
                None | Some("default") => {
                    let is_ours =
                        |path: &&str| targets.iter().any(|target| target.file.path == *path);
                    import.alias.is_some()
                        && self.modules.imported(file, import).iter().any(is_ours)
                }
                Some(name) => names.contains(name),
            });
            let exported = file.exports.iter().filter(|&&(_, term)| {
                file.terms.get(term).is_some_and(|it| names.contains(&it.name))
            });
            let new = renamed
                .filter_map(|import| import.alias.as_ref())
                .chain(exported.map(|(name, _)| name));
            for alias in new.filter(|alias| !names.contains(*alias) && *alias != "default") {
                if self.callee_named(file, alias).is_some_and(is_target) {
                    aliases.insert(alias.clone());
                }
            }
        }
        aliases
    }
}

impl Uses {
    /// How many resolved uses a definition has.
    pub fn count_for(&self, target: &Symbol) -> usize {
        self.found
            .iter()
            .filter(|it| it.basis.is_resolved() && it.target.as_ref() == Some(target))
            .count()
    }

    pub fn sort(&mut self) {
        self.found.sort_by_cached_key(|found| {
            let rank = (
                found.basis.max(Basis::UniqueName),
                found.is_in_tests(),
                found.file.role != Role::Source,
            );
            (rank, found.file.path.clone(), found.reference.line, found.reference.kind != "call")
        });
        let mut seen = BTreeSet::new();
        self.found.retain(|found| {
            let target =
                found.target.as_ref().map(|target| (Rc::as_ptr(&target.file), target.index));
            let line = (Rc::as_ptr(&found.file), found.reference.line, target);
            // A line that calls it is listed as a call, whatever else it does.
            !seen.contains(&(line, true)) && seen.insert((line, found.is_call()))
        });
    }
}
