//! A bare name: in the definitions around it, in its file, and then in its package.

use std::rc::Rc;

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::syntax::Term;

use super::value::{Arguments, Site, Usage, Value, Wanted};
use crate::{File, Graph, Imports, Symbol};

/// The line from which another file looks into a module.
pub(super) const FROM_OUTSIDE: u32 = 0;

impl Graph {
    pub(super) fn look_up(&self, site: &Site, term: &Term, usage: Usage) -> Value {
        let (file, wanted) = (&site.file, Wanted { name: &term.name, usage });
        let rules = file.rules;
        if rules.imports() == Imports::Cargo
            && let Some(module) = self.relative_module(file, term)
        {
            return module;
        }
        let mut has_foreign_base = false;
        let found = (self.in_enclosing_definitions(site, term, wanted, &mut has_foreign_base))
            .or_else(|| self.in_file(file, term.line, wanted))
            .or_else(|| match rules.imports() {
                Imports::Go => self.in_package(file, wanted),
                _ if rules.has_global_names() => self.in_visible_namespaces(file, term, wanted),
                _ => None,
            });
        match found {
            Some(found) => found,
            None if rules.lists("top-types", wanted.name) => Value::Unknown,
            None if rules.lists("primitive-types", wanted.name) => Value::Primitive,
            None if has_foreign_base || rules.lists("built-in-types", wanted.name) => {
                Value::Foreign
            }
            // Every name that Go and Rust do not import or define is built in, or made by a macro.
            None if rules.imports() == Imports::Go => Value::Foreign,
            None if rules.imports() == Imports::Cargo && self.is_external(file, wanted.name) => {
                Value::Foreign
            }
            None => Value::Unknown,
        }
    }

    fn in_enclosing_definitions(
        &self,
        site: &Site,
        term: &Term,
        wanted: Wanted,
        has_foreign_base: &mut bool,
    ) -> Option<Value> {
        let (file, rules) = (&site.file, site.file.rules);
        let innermost = file.symbol(term.enclosing);
        for around in std::iter::successors(innermost.clone(), Symbol::parent) {
            if self.progress.heirs.borrow().contains(&around) {
                continue;
            }
            // A Python class's body sees its members, though its methods do not.
            let is_body = innermost.as_ref().is_some_and(|it| {
                *it == around || !it.is_function() && it.parent().as_ref() == Some(&around)
            });
            let sees_children =
                around.kind == "module" || is_body && rules.imports() == Imports::Python;
            let is_child = |inner: &Symbol| {
                inner.parent().as_ref() == Some(&around)
                    && Some(inner)
                        != innermost.as_ref().filter(|it| !it.is_function() && !it.is_type())
            };
            if sees_children
                && let Some(child) = wanted.choose(file.symbols_named(wanted.name).filter(is_child))
            {
                return Some(self.as_value(&child));
            }
            if !rules.has("implicit-receiver") {
                continue;
            }
            let owner = match self.attached_to(&around) {
                Some(owner) => owner,
                None if around.is_type() || around.kind == "module" && !around.bases.is_empty() => {
                    Value::Named(around, site.arguments.clone())
                }
                None => continue,
            };
            let member = match &owner {
                Value::Named(symbol, _) if symbol.name == wanted.name => return Some(owner),
                // A type's name is rarely a member that another file adds, and looking costs a scan.
                Value::Named(symbol, _)
                    if rules.has("open-types")
                        && wanted.usage == Usage::Read
                        && self.modules.named(wanted.name).next().is_some()
                        && symbol.file.symbols_named(wanted.name).next().is_none() =>
                {
                    continue;
                }
                Value::Named(symbol, arguments) => {
                    self.member_of_hierarchy(symbol, arguments, wanted)
                }
                _ => None,
            };
            match member {
                Some(member @ Value::Named(..)) => return Some(member),
                Some(_) => *has_foreign_base = true,
                None => {}
            }
        }
        None
    }

    /// What the top of a file binds to a name, by defining or importing it.
    pub(super) fn in_file(&self, file: &Rc<File>, line: u32, wanted: Wanted) -> Option<Value> {
        let key = (Rc::as_ptr(file), wanted.name.to_owned());
        if self.progress.followed.borrow().contains(&key) {
            return None;
        }
        self.progress.followed.borrow_mut().push(key);
        let found = self.step(|| self.bound_in_file(file, line, wanted)).flatten();
        self.progress.followed.borrow_mut().pop();
        found
    }

    fn bound_in_file(&self, file: &Rc<File>, line: u32, wanted: Wanted) -> Option<Value> {
        let defined = wanted.choose(file.symbols_named(wanted.name).filter(is_top_level));
        let import = self.import_of(file, line, wanted.name);
        // From outside, an ES module has only what it exports, and `export *` may have the rest.
        let is_closed = line == FROM_OUTSIDE && file.rules.imports() == Imports::Node;
        let defined = defined.filter(|symbol| !is_closed || !symbol.is("private"));
        let import = import.filter(|import| !is_closed || import.is("re-export"));
        // An import within a function or an inline module hides what the file defines.
        let is_nearer = import.is_some_and(|import| {
            let scope = file.around(import.line).find(|it| it.is_function() || it.kind == "module");
            scope.is_some_and(|scope| scope.span.contains(line))
        });
        // A call of `name` means the imported function, beside the module of that name that has it.
        let is_module_called =
            wanted.usage != Usage::Read && defined.as_ref().is_some_and(|it| it.kind == "module");
        let imported = || self.follow_import(file, import?, wanted);
        let is_prototype = defined
            .as_ref()
            .is_some_and(|it| it.is("declaration") && file.rules.has("separate-declarations"));
        let defined =
            if is_prototype { None } else { defined.map(|symbol| self.as_value(&symbol)) };
        let found = if is_nearer || is_module_called {
            imported().or(defined)
        } else {
            defined.or_else(imported)
        };
        found.or_else(|| self.through_wildcards(file, wanted)).or_else(|| {
            match file.rules.imports() {
                Imports::Cargo => Value::module(self.modules.resolve(&file.path, wanted.name)),
                _ => None,
            }
        })
    }

    /// `mod name;` stands for another file.
    pub(super) fn as_value(&self, symbol: &Symbol) -> Value {
        let is_elsewhere = symbol.kind == "module" && symbol.is("declaration");
        let path = symbol.qualified_name().replace('.', "::");
        let files =
            is_elsewhere.then(|| self.modules.resolve(&symbol.file.path, &format!("self::{path}")));
        files.and_then(Value::module).unwrap_or_else(|| Value::of(symbol))
    }

    /// Rust's `crate`, `self` and `super`.
    fn relative_module(&self, file: &Rc<File>, term: &Term) -> Option<Value> {
        match &*term.name {
            "super" if file.is_in_inline_module(term.line) => Value::module([&*file.path]),
            "crate" | "self" | "super" => {
                Value::module(self.modules.resolve(&file.path, &term.name))
            }
            _ => None,
        }
    }

    /// A name from another file of the same Go package.
    fn in_package(&self, file: &Rc<File>, wanted: Wanted) -> Option<Value> {
        let rules = file.rules;
        if rules.lists("primitive-types", wanted.name) || rules.lists("top-types", wanted.name) {
            return None;
        }
        let found =
            self.in_folder(paths::folder(&file.path), wanted, |it| it.file.package == file.package);
        if found.is_some()
            || wanted.usage != Usage::Read
            || rules.lists("built-in-types", wanted.name)
        {
            return found;
        }
        // A package need not have its folder's name.
        let mut unnamed = file.imports.iter().filter(|it| it.alias.is_none() && it.name.is_none());
        unnamed.find_map(|import| {
            let paths = self.modules.resolve(&file.path, &import.module);
            let is_it = self.file(paths.first()?)?.package.as_deref() == Some(wanted.name);
            if is_it { Value::module(paths) } else { None }
        })
    }

    pub(super) fn in_folder(
        &self,
        folder: &str,
        wanted: Wanted,
        fits: impl Fn(&Symbol) -> bool,
    ) -> Option<Value> {
        let is_there =
            |it: &Symbol| paths::folder(&it.file.path) == folder && is_top_level(it) && fits(it);
        let known = wanted.choose(self.known(wanted.name).into_iter().filter(is_there));
        let found = known.or_else(|| {
            wanted.choose(self.all_named(wanted.name, folder)?.into_iter().filter(is_there))
        });
        found.as_ref().map(Value::of)
    }

    /// pytest gives a test's parameter the value of the fixture of that name.
    pub(super) fn fixture(&self, site: &Site, parameter: &Term) -> Option<Value> {
        let file = &site.file;
        if !file.rules.has("parameters-from-fixtures") || file.role != Role::Test {
            return None;
        }
        let shared = self
            .modules
            .named("conftest")
            .filter(|it| paths::is_within(&file.path, paths::folder(it)));
        let mut paths: Vec<_> = shared.collect();
        paths.sort_by_key(|path| std::cmp::Reverse(path.len()));
        let around = file.symbol(parameter.enclosing);
        let is_fixture = |it: &Symbol| it.is("decorated") && Some(it) != around.as_ref();
        let mut files = [&*file.path].into_iter().chain(paths).filter_map(|path| self.file(path));
        let fixture =
            files.find_map(|file| file.symbols_named(&parameter.name).find(is_fixture))?;
        Some(self.result(&Value::Named(fixture, Arguments::default()), &[]))
    }
}

fn is_top_level(symbol: &Symbol) -> bool {
    symbol.container.is_none() && !symbol.is_member() && !symbol.is("local")
}
