//! JavaScript's and TypeScript's relative paths, workspace packages and usual aliases.

use sleuth_heuristics::paths;

use super::{Modules, folders_around, joined, normalised};
use crate::Language;

impl Modules {
    pub(super) fn javascript_module(&self, from: &str, module: &str) -> Option<&str> {
        if module.starts_with('.') {
            return self.javascript_file(&joined(paths::folder(from), module));
        }
        let below = |folder: &str, rest: &str| {
            self.javascript_file(&joined(folder, &format!("src/{rest}")))
                .or_else(|| self.javascript_file(&joined(folder, rest)))
        };
        if let Some((folder, rest)) = self.within_package(module) {
            return below(folder, rest);
        }
        // Bundlers are commonly set up to read these as the top of the sources.
        let aliased =
            ["@/", "~/", "#/", "src/"].iter().find_map(|alias| module.strip_prefix(alias))?;
        folders_around(from).find_map(|folder| below(folder, aliased))
    }

    fn javascript_file(&self, path: &str) -> Option<&str> {
        let path = normalised(path);
        // TypeScript's imports name the file that the compiler will write.
        let bare = match Language::of(&path) {
            Some(Language::JavaScript) => path.rsplit_once('.').map_or(&*path, |(bare, _)| bare),
            _ => &path,
        };
        let with_extension = |bare: &str| {
            let mut extensions = Language::JavaScript.extensions().iter().chain(&["d.ts"]);
            extensions.find_map(|extension| self.existing(&format!("{bare}.{extension}")))
        };
        self.existing(&path)
            .or_else(|| with_extension(bare))
            .or_else(|| with_extension(&joined(&path, "index")))
    }
}
