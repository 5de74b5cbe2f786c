//! The files that a person means by "the sessions module", `shop.sessions` or `src/net/`.

use sleuth_paths::{self as paths, Role};

use super::{Modules, root_before};
use crate::Language;
use sleuth_text::question::without_kind_words;

const KIND_WORDS: &str = "module file package crate folder directory library header dependency";

impl Modules {
    /// The one word among `written` that names a module.
    pub fn written_module(written: &str) -> Option<&str> {
        let [word] = without_kind_words(written, KIND_WORDS)[..] else { return None };
        Some(
            word.trim_matches(['`', '"', '\'', '/'])
                .trim_start_matches("./")
                .trim_start_matches("crate::"),
        )
    }

    /// The files that the words may name, source first and then the least deep.
    pub fn files_matching(&self, written: &str) -> Vec<&str> {
        let Some(word) = Self::written_module(written) else { return Vec::new() };
        let mut found: Vec<_> = if Language::of(word).is_some() {
            self.paths
                .iter()
                .map(String::as_str)
                .filter(|path| root_before(path, word).is_some())
                .collect()
        } else {
            let ending = word.replace("::", "/").replace(['.', '\\'], "/");
            let is_meant = |path: &&str| {
                let module = if paths::is_folder_index(path) {
                    paths::folder(path)
                } else {
                    path.rsplit_once('.').map_or(*path, |(bare, _)| bare)
                };
                root_before(module, &ending).is_some()
            };
            self.named(paths::name(&ending)).filter(is_meant).collect()
        };
        found.retain(|path| paths::role(path) != Role::Derived);
        found.sort_by_key(|path| (paths::role(path) != Role::Source, path.matches('/').count()));
        found
    }

    /// The least deep folder of source files whose path ends so.
    pub fn folder_ending(&self, ending: &str) -> Option<&str> {
        let folders = self.paths.iter().flat_map(|path| super::folders_around(path));
        let meant = folders.filter(|folder| root_before(folder, ending).is_some());
        meant.min_by_key(|folder| {
            (paths::role(&format!("{folder}/a.c")) != Role::Source, folder.len())
        })
    }
}
