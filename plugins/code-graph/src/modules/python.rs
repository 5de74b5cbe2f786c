//! Python's relative and absolute imports.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_paths as paths;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;

use super::{Modules, joined, nearest, normalised, root_before};

impl Modules {
    pub(super) fn python_module(&self, from: &str, module: &str) -> Option<&str> {
        let dotted = module.trim_start_matches('.');
        let path = dotted.replace('.', "/");
        if let Some(climbs) = (module.len() - dotted.len()).checked_sub(1) {
            let relative = format!("{}{path}", "../".repeat(climbs));
            return self.python_file(&normalised(&joined(paths::folder(from), &relative)));
        }
        let endings = [format!("{path}/__init__.py"), format!("{path}.py")];
        let is_importable = |candidate: &&str| {
            let mut roots = endings.iter().filter_map(|ending| root_before(candidate, ending));
            roots.any(|root| {
                // A lone script is on the path only for the files near it.
                let is_in_reach = candidate[root.len()..].trim_start_matches('/').contains('/')
                    || matches!(root, "src" | "lib")
                    || from.starts_with(&joined(root, ""));
                is_in_reach && self.existing(&joined(root, "__init__.py")).is_none()
            })
        };
        nearest(from, self.named(paths::name(&path)).filter(is_importable)).or_else(|| {
            let (package, rest) = path.split_once('/').unwrap_or((&path, ""));
            if self.root_package() == Some(package) { self.python_file(rest) } else { None }
        })
    }

    /// Whether a change to the search path could make this the name of a module here.
    pub(crate) fn may_be_python_root(&self, name: &str) -> bool {
        let is_outermost = |path: &str| {
            let folder = paths::folder(paths::naming(path));
            self.existing(&joined(folder, "__init__.py")).is_none()
        };
        self.named(name).any(|path| path.ends_with(".py") && is_outermost(path))
    }

    fn python_file(&self, path: &str) -> Option<&str> {
        let files = [joined(path, "__init__.py"), format!("{path}.py"), format!("{path}.pyi")];
        files.iter().find_map(|file| self.existing(file))
    }

    /// The name of the root, if that is itself a package. A plugin is not told it, but the
    /// package's own absolute imports give it away.
    fn root_package(&self) -> Option<&str> {
        let find = || {
            self.existing("__init__.py")?;
            let pattern = Pattern::regex(r"^from \w+\.[\w.]+ import");
            let found = search::grep(&pattern, &Scope::globs(["*.py"]), 10, 1000).ok()?;
            let modules: BTreeSet<_> = found
                .hits
                .iter()
                .filter_map(|hit| hit.text.split(' ').nth(1)?.split_once('.'))
                .collect();
            let mut votes: BTreeMap<&str, i32> = BTreeMap::new();
            for (package, rest) in modules {
                let is_here = self.python_file(&rest.replace('.', "/")).is_some();
                *votes.entry(package).or_default() += if is_here { 1 } else { -3 };
            }
            let (package, votes) = votes.into_iter().max_by_key(|&(_, votes)| votes)?;
            (votes > 1).then(|| package.to_owned())
        };
        self.python_root.get_or_init(find).as_deref()
    }
}
