//! Follows imports to modules, and looks names up in those.

use std::rc::Rc;

use sleuth_paths as paths;
use sleuth_sdk::syntax::Imported;
use sleuth_text::scan::first_word;

use super::names::FROM_OUTSIDE;
use super::value::{Arguments, Site, Usage, Value, Wanted};
use crate::{File, Graph, Imports, Symbol};

impl Graph {
    /// The import that binds a name. Of several, a function's own is the last before the line.
    pub(super) fn import_of<'a>(
        &self,
        file: &'a File,
        line: u32,
        name: &str,
    ) -> Option<&'a Imported> {
        let imports = file.imports.iter().filter(|import| bound_name(file, import) == Some(name));
        imports.min_by_key(|import| {
            let is_hidden = line == FROM_OUTSIDE && !import.is("re-export");
            (is_hidden, import.line > line, line.abs_diff(import.line))
        })
    }

    pub(super) fn follow_import(
        &self,
        file: &Rc<File>,
        import: &Imported,
        wanted: Wanted,
    ) -> Option<Value> {
        let mut module = file.module_of(import);
        let wanted = import.name.as_deref().map(|name| Wanted { name, ..wanted });
        match file.rules.imports() {
            Imports::Namespaces | Imports::Modules => {
                return Some(self.imported_by_name(&module, wanted));
            }
            // C++ has `using`, beside `#include`.
            Imports::Paths if file.rules.has("separate-declarations") => {
                return Some(self.imported_by_name(&module, wanted));
            }
            Imports::Python if wanted.is_none() && import.alias.is_none() => {
                module = first_word(&module).to_owned()
            }
            _ => {}
        }
        let outer = self.imported_module(file, &module, import.line);
        let Some(wanted) = wanted else { return Some(outer) };
        let inner = self.modules.resolve_within(&file.path, &module, wanted.name);
        // A package's front file is not parsed just to find that a name is one of its modules.
        if wanted.usage == Usage::Read
            && inner.is_some_and(|inner| inner != file.path)
            && file.rules.imports() == Imports::Cargo
        {
            return Value::module(inner);
        }
        let found = self.member(&outer, wanted);
        if found.symbol().is_none() && inner.is_some() {
            return Value::module(inner);
        }
        Some(found)
    }

    fn imported_module(&self, file: &Rc<File>, module: &str, line: u32) -> Value {
        if let Some(files) = Value::module(self.modules.resolve(&file.path, module)) {
            return files;
        }
        if file.rules.imports() != Imports::Cargo {
            return self.unresolved(file, module);
        }
        // Rust also imports from enums, inline modules, and modules that are themselves imported.
        let found = match module.trim_start_matches("::").rsplit_once("::") {
            Some((outer, name)) => self.step(|| {
                self.member(
                    &self.imported_module(file, outer, line),
                    Wanted { name, usage: Usage::Read },
                )
            }),
            None if self.is_external(file, module) => Some(Value::Foreign),
            None => self.in_file(file, line, Wanted { name: module, usage: Usage::Read }),
        };
        found.unwrap_or(Value::Unknown)
    }

    /// An import that leads to no file is foreign only if something says so.
    pub(super) fn unresolved(&self, file: &File, module: &str) -> Value {
        if self.is_external(file, module) { Value::Foreign } else { Value::Unknown }
    }

    pub(super) fn is_external(&self, file: &File, module: &str) -> bool {
        let (modules, rules) = (&self.modules, file.rules);
        let is_standard = |name| rules.lists("standard-modules", name);
        match rules.imports() {
            _ if module.starts_with('.') => false,
            Imports::Cargo => is_standard(module) || modules.is_dependency(module),
            Imports::Node => {
                let mut ends = module.match_indices('/').map(|(at, _)| at).chain([module.len()]);
                let package =
                    &module[..ends.nth(usize::from(module.starts_with('@'))).unwrap_or(0)];
                module.contains(':') || is_standard(package) || modules.is_dependency(package)
            }
            Imports::Go => {
                !module.contains('/')
                    || modules.has_manifest(&file.path, "go.mod")
                    || modules.folder_ending(paths::name(module)).is_none()
            }
            // Nothing here could be it, wherever the search path may start.
            Imports::Python => !modules.may_be_python_root(first_word(module)),
            _ => modules
                .named(paths::stem(module.rsplit(['/', ':']).next().unwrap_or(module)))
                .next()
                .is_none(),
        }
    }

    pub(super) fn through_wildcards(&self, file: &Rc<File>, wanted: Wanted) -> Option<Value> {
        let rules = file.rules;
        if rules.has_global_names() && !rules.has("imports-take-all") {
            return None;
        }
        let mut wildcards =
            file.imports.iter().filter(|import| import.name.as_deref() == Some("*"));
        wildcards.find_map(|import| {
            let module = file.module_of(import);
            if module == "self" || wanted.name == "default" || first_word(&module) == wanted.name {
                return None;
            }
            let found = self.member(&self.imported_module(file, &module, import.line), wanted);
            Some(found).filter(|found| matches!(found, Value::Named(..) | Value::Module(_)))
        })
    }

    pub(super) fn member_of_files(&self, paths: &[String], wanted: Wanted) -> Option<Value> {
        let first = paths.first()?;
        if crate::Rules::of(first)?.imports() == Imports::Go {
            return self
                .in_folder(paths::folder(first), wanted, |it| paths.contains(&it.file.path));
        }
        paths.iter().find_map(|path| self.member_of_module(&self.file(path)?, wanted))
    }

    pub(super) fn member_of_module(&self, file: &Rc<File>, wanted: Wanted) -> Option<Value> {
        let exported = |name: &str| {
            let (_, term) = file.exports.iter().rfind(|(known, _)| known == name)?;
            Some(self.evaluate_as(&Site::of_file(file, &Arguments::default()), *term, wanted.usage))
        };
        let of_own_value = || {
            let own = exported("default")?;
            Some(self.member(&own, wanted)).filter(|found| {
                found.alternatives().iter().any(|it| !it.is_unknown() && !it.is_foreign())
            })
        };
        let whole = || {
            // `module.exports = require("./other")`, and a default import of a CommonJS module.
            let is_whole =
                |it: &&Imported| it.is("re-export") && it.name.is_none() && it.alias.is_none();
            let other = file
                .imports
                .iter()
                .find(is_whole)
                .map(|it| self.imported_module(file, &it.module, it.line));
            match other {
                Some(other) => Some(self.member(&other, wanted)),
                None if wanted.name == "default" => Value::module([&*file.path]),
                None => None,
            }
        };
        (exported(wanted.name).or_else(of_own_value))
            .or_else(|| self.in_file(file, FROM_OUTSIDE, wanted))
            .or_else(|| match file.rules.imports() {
                Imports::Python if paths::is_folder_index(&file.path) => {
                    Value::module(self.modules.resolve_within(&file.path, ".", wanted.name))
                }
                Imports::Cargo if wanted.name == "super" => {
                    Value::module(self.modules.resolve(&file.path, "super"))
                }
                Imports::Node => whole(),
                _ => None,
            })
    }

    /// A name in a module that a definition opens, which is not one of the definition's own.
    pub(super) fn member_of_module_named(&self, module: &Symbol, wanted: Wanted) -> Option<Value> {
        if module.file.rules.has_global_names() {
            return self.member_of_namespace(&module.full_name(), wanted);
        }
        let inner =
            module.file.symbols_named(wanted.name).find(|it| it.parent().as_ref() == Some(module));
        inner
            .map(|it| self.as_value(&it))
            .or_else(|| self.in_file(&module.file, module.span.end_line, wanted))
    }

    /// What `export default` or `module.exports` is given.
    pub(super) fn default_export(&self, paths: &[String]) -> Value {
        let found = self.member_of_files(paths, Wanted::any("default"));
        found.filter(|found| !matches!(found, Value::Module(_))).unwrap_or(Value::Unknown)
    }
}

/// The name by which a file knows what it imports.
fn bound_name<'a>(file: &File, import: &'a Imported) -> Option<&'a str> {
    let module = import.module.as_str();
    import.alias.as_deref().or(import.name.as_deref()).or_else(|| match file.rules.imports() {
        Imports::Python | Imports::Cargo => Some(first_word(module)),
        Imports::Go => {
            let is_version = |part: &&str| {
                part.strip_prefix('v').is_some_and(|rest| rest.parse::<u32>().is_ok())
            };
            let last = module.rsplit('/').find(|part| !is_version(part))?;
            Some(first_word(last.trim_start_matches("go-")))
        }
        Imports::Namespaces if !module.contains(['.', '/']) => Some(module),
        _ => None,
    })
}
