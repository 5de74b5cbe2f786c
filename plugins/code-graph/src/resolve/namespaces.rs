//! Names in languages where a definition is found by its qualified name, and not by its file.

use std::rc::Rc;

use sleuth_sdk::syntax::Term;

use super::value::{Usage, Value, Wanted};
use crate::{File, Graph, Imports, Symbol};

/// How many files that are named for a type are tried before a scan.
const MOST_NAMESAKES: usize = 8;

impl Graph {
    /// A name that needs no import of its own.
    pub(super) fn in_visible_namespaces(
        &self,
        file: &Rc<File>,
        term: &Term,
        wanted: Wanted,
    ) -> Option<Value> {
        let rules = file.rules;
        let visible = visible_namespaces(file, term);
        let is_reachable = |symbol: &Symbol| {
            let is_named_alone = !symbol.is_member() || rules.imports() == Imports::Namespaces;
            is_named_alone
                && symbol.file.language == file.language
                && (!symbol.is_confined() || Rc::ptr_eq(&symbol.file, file))
        };
        let choose = |candidates: &[Symbol]| {
            visible.iter().find_map(|namespace| {
                let is_there =
                    |it: &&Symbol| is_reachable(it) && lookup_namespace(it) == *namespace;
                self.one_of(file, candidates.iter().filter(is_there).cloned().collect(), wanted)
            })
        };
        self.load(self.modules.named(wanted.name).take(MOST_NAMESAKES));
        let is_built_in = ["built-in-types", "primitive-types", "top-types"]
            .iter()
            .any(|it| rules.lists(it, wanted.name));
        let known = choose(&self.known(wanted.name));
        // A function may have a namesake that is not parsed yet, and a type rarely does.
        if is_built_in || known.as_ref().and_then(Value::symbol).is_some_and(|it| it.is_type()) {
            return known;
        }
        let Some(mut all) = self.all_named(wanted.name, "") else { return known };
        if let Some(found) = choose(&all) {
            return Some(found);
        }
        all.retain(is_reachable);
        // A type's members are visible through a wildcard, and those that it inherits too.
        let mut wildcards =
            file.imports.iter().filter(|import| import.name.as_deref() == Some("*"));
        let inherited = |import: &sleuth_sdk::syntax::Imported| {
            Some(self.member(&self.imported_by_name(&import.module, None), wanted))
                .filter(|it| it.symbol().is_some())
        };
        if rules.imports() == Imports::Namespaces
            && !all.is_empty()
            && let Some(found) = wildcards.find_map(inherited)
        {
            return Some(found);
        }
        let is_type_name = wanted.name.starts_with(char::is_uppercase);
        all.retain(|symbol| !symbol.is_member());
        match all.first() {
            Some(_) if rules.has("explicit-imports") && is_type_name => Some(Value::Foreign),
            // A header, a global `using` or a macro may have made it visible.
            Some(first) if is_type_name && all.iter().all(|other| other.is_same_as(first)) => {
                Some(Value::of(first))
            }
            Some(_) => None,
            None if wanted.usage == Usage::Read && self.is_namespace(wanted.name) => {
                Some(Value::Namespace(wanted.name.into()))
            }
            None => (is_type_name || rules.lists("standard-modules", wanted.name))
                .then_some(Value::Foreign),
        }
    }

    /// Of definitions that are equally visible, the one that a file means.
    fn one_of(
        &self,
        file: &Rc<File>,
        mut candidates: Vec<Symbol>,
        wanted: Wanted,
    ) -> Option<Value> {
        let first = wanted.choose(candidates.iter().cloned())?;
        if candidates.iter().all(|other| other.is_same_as(&first)) {
            return Some(Value::of(&first));
        }
        // Separate programs define the same names. The one that is imported, or nearest, is meant.
        let imported: Vec<_> =
            file.imports.iter().flat_map(|it| self.modules.imported(file, it)).collect();
        let nearness = |symbol: &Symbol| {
            let shared =
                symbol.file.path.split('/').zip(file.path.split('/')).take_while(|(a, b)| a == b);
            (
                Rc::ptr_eq(&symbol.file, file),
                imported.contains(&&*symbol.file.path),
                !symbol.is_in_tests(),
                shared.count(),
            )
        };
        let best = candidates.iter().map(nearness).max()?;
        candidates.retain(|symbol| nearness(symbol) == best);
        let found = wanted.choose(candidates.iter().cloned())?;
        let distinct = candidates.iter().filter(|other| !other.is_same_as(&found));
        Some(Value::either([&found].into_iter().chain(distinct).map(Value::of)))
    }

    /// Whether a word may open a qualified name, going by the folders and files that have it.
    fn is_namespace(&self, word: &str) -> bool {
        self.modules.has_part(word)
    }

    /// What an import of `module`, or of a name in it, stands for.
    pub(super) fn imported_by_name(&self, module: &str, wanted: Option<Wanted>) -> Value {
        let module = dotted(module);
        let (outer, wanted) = match wanted {
            Some(wanted) => (&*module, wanted),
            None => module
                .rsplit_once('.')
                .map_or(("", Wanted::any(&module)), |(outer, name)| (outer, Wanted::any(name))),
        };
        let found = self.member_of_namespace(outer, wanted).unwrap_or(Value::Unknown);
        let (Some((package, owner)), None) = (outer.rsplit_once('.'), found.symbol()) else {
            return found;
        };
        // A static member may be inherited by the type that it is imported from.
        let is_type =
            owner.starts_with(char::is_uppercase) && self.modules.named(owner).next().is_some();
        let owner =
            is_type.then(|| self.member_of_namespace(package, Wanted::any(owner))).flatten();
        let member =
            owner.filter(|owner| owner.symbol().is_some()).map(|owner| self.member(&owner, wanted));
        member.filter(|member| member.symbol().is_some()).unwrap_or(found)
    }

    pub(super) fn member_of_namespace(&self, outer: &str, wanted: Wanted) -> Option<Value> {
        let inner = format!(".{outer}");
        let choose = |candidates: Vec<Symbol>| {
            let namespaces: Vec<_> = candidates.iter().map(lookup_namespace).collect();
            let there = |fits: &dyn Fn(&str) -> bool| {
                let fitting = candidates
                    .iter()
                    .zip(&namespaces)
                    .filter(|(it, namespace)| !it.is("local") && fits(namespace));
                wanted.choose(fitting.map(|(symbol, _)| symbol.clone()))
            };
            there(&|namespace| namespace == outer)
                .or_else(|| there(&|namespace| namespace.ends_with(&inner)))
        };
        self.load(self.modules.named(wanted.name).take(MOST_NAMESAKES));
        if let Some(found) = choose(self.known(wanted.name)) {
            return Some(Value::of(&found));
        }
        // A package of this repository has at least one of its last two parts among the paths.
        if !outer.is_empty() && !outer.rsplit('.').take(2).any(|part| self.is_namespace(part)) {
            return Some(Value::Foreign);
        }
        Some(match choose(self.all_named(wanted.name, "")?) {
            Some(found) => Value::of(&found),
            None if !matches!(wanted.usage, Usage::Call(_)) && self.is_namespace(wanted.name) => {
                Value::Namespace(format!("{outer}.{}", wanted.name).trim_start_matches('.').into())
            }
            None if wanted.name.starts_with(char::is_uppercase) => Value::Foreign,
            None => Value::Unknown,
        })
    }
}

/// The namespaces whose names a term sees, nearest first.
fn visible_namespaces(file: &Rc<File>, term: &Term) -> Vec<String> {
    let around = file.symbol(term.enclosing);
    let own = match &around {
        Some(around) if around.is_function() => around.namespace(),
        Some(around) => around.full_name(),
        None => file.package.clone().unwrap_or_default(),
    };
    let mut visible: Vec<_> = std::iter::successors(Some(&*own), |it| Some(it.rsplit_once('.')?.0))
        .map(str::to_owned)
        .collect();
    // Java sees its own package and not those around it, and Elixir only its own module.
    if file.rules.has("explicit-imports") {
        visible.retain(|namespace| namespace.len() >= file.package.as_ref().map_or(0, String::len));
    } else if file.rules.has("absolute-paths") {
        visible.truncate(1);
    }
    let wildcards = file.imports.iter().filter(|import| import.name.as_deref() == Some("*"));
    visible.extend(wildcards.map(|import| dotted(&import.module)));
    visible.push(String::new());
    visible
}

/// The namespace in which its name is found. A C enum's values are found beside the enum.
fn lookup_namespace(symbol: &Symbol) -> String {
    match symbol.parent() {
        Some(owner)
            if symbol.kind == "variant" && symbol.file.rules.has("separate-declarations") =>
        {
            owner.namespace()
        }
        _ => symbol.namespace(),
    }
}

fn dotted(path: &str) -> String {
    path.replace("::", ".").replace('\\', ".").trim_start_matches('.').to_owned()
}
