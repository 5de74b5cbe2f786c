//! JavaScript's and TypeScript's imports. The host follows the manifests, and conventions follow that.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::syntax;

use super::{Modules, folders_around, joined};

impl Modules {
    pub(super) fn javascript_module(&self, from: &str, module: &str) -> Option<&str> {
        let key = (paths::folder(from).to_owned(), module.to_owned());
        let known = self.node_imports.borrow().get(&key).copied();
        let position =
            known.unwrap_or_else(|| self.position(self.resolve_javascript(from, module)?));
        self.node_imports.borrow_mut().insert(key, position);
        Some(&self.paths[position?])
    }

    fn resolve_javascript(&self, from: &str, module: &str) -> Option<&str> {
        let resolve = |from: &str, module: &str| {
            self.existing(&syntax::resolve_node_import(from, module).ok()??)
        };
        let resolved = resolve(from, module);
        if module.starts_with('.')
            || resolved.is_some_and(|path| paths::role(path) != Role::Derived)
        {
            return resolved;
        }
        let below = |folder: &str, rest: &str| {
            let beside = joined(folder, "package.json");
            resolve(&beside, &format!("./src/{rest}"))
                .or_else(|| resolve(&beside, &format!("./{rest}")))
        };
        // A package's manifest may name only what a build will write.
        if let Some((folder, rest)) = self.within_package(module) {
            return below(folder, rest).or(resolved);
        }
        // Bundlers, whose settings are programs, commonly read these as the top of the sources.
        let rest = match module.strip_prefix("$lib") {
            Some(rest) => format!("lib{rest}"),
            None => {
                ["@/", "~/", "#/", "src/"].iter().find_map(|it| module.strip_prefix(it))?.to_owned()
            }
        };
        folders_around(from).find_map(|folder| below(folder, &rest))
    }
}
