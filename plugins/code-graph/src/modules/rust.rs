//! Rust's module paths, for crates whose files lie where their modules' names say.

use sleuth_paths as paths;
use sleuth_text::scan::is_among;

use super::{Modules, folders_around, joined};

impl Modules {
    pub(super) fn rust_module(&self, from: &str, module: &str) -> Vec<&str> {
        let Some(own) = self.existing(from) else { return Vec::new() };
        let mut parts = module.trim_start_matches("::").split("::");
        let start = match parts.next().unwrap_or_default() {
            "crate" => self.crate_roots(own),
            "self" => vec![own],
            "super" => self.rust_parents(own),
            name => {
                self.rust_child(own, name).or_else(|| self.library_root(name)).into_iter().collect()
            }
        };
        parts.fold(start, |files, part| match (part, files.first()) {
            (_, None) => files,
            ("super", Some(file)) => self.rust_parents(file),
            (_, Some(file)) => self.rust_child(file, part).into_iter().collect(),
        })
    }

    /// The file at which the crate that holds a file starts.
    pub fn crate_root(&self, path: &str) -> Option<&str> {
        self.crate_roots(path).first().copied()
    }

    /// A library and a program can share a folder, and either may declare a module in it.
    fn crate_roots(&self, path: &str) -> Vec<&str> {
        if self.is_crate_root(path) {
            return self.existing(path).into_iter().collect();
        }
        let mut roots = folders_around(path).map(|folder| self.roots_in(folder));
        roots
            .find(|roots| !roots.is_empty())
            .unwrap_or_else(|| self.existing(path).into_iter().collect())
    }

    /// Whether Cargo starts a crate at this file, by its place or because a manifest says so.
    pub fn is_crate_root(&self, path: &str) -> bool {
        let folder = paths::folder(path);
        let is_beside_manifest = |folder: &str| {
            self.packages().iter().any(|package| package.manifest == joined(folder, "Cargo.toml"))
        };
        is_among(paths::stem(path), "lib main")
            || folder.ends_with("src/bin")
            || is_among(paths::name(folder), "tests examples benches")
                && is_beside_manifest(paths::folder(folder))
            || paths::name(path) == "build.rs" && is_beside_manifest(folder)
            || self.packages().iter().any(|package| package.roots.iter().any(|root| root == path))
    }

    /// The file of the module around this file's module.
    fn rust_parents(&self, path: &str) -> Vec<&str> {
        if self.is_crate_root(path) {
            return Vec::new();
        }
        let folder = paths::folder(self.children_folder(path));
        self.rust_file(folder).map_or_else(|| self.roots_in(folder), |file| vec![file])
    }

    fn library_root(&self, name: &str) -> Option<&str> {
        self.existing(self.package(name)?.roots.first()?).filter(|root| root.ends_with(".rs"))
    }

    fn roots_in(&self, folder: &str) -> Vec<&str> {
        let declared = self.packages().iter().flat_map(|package| &package.roots);
        let declared =
            declared.filter(|root| paths::folder(root) == folder && root.ends_with(".rs")).cloned();
        let usual = ["lib.rs", "main.rs"].map(|name| joined(folder, name));
        let mut roots: Vec<_> =
            usual.into_iter().chain(declared).filter_map(|it| self.existing(&it)).collect();
        roots.dedup();
        roots
    }

    fn rust_child(&self, parent: &str, name: &str) -> Option<&str> {
        self.rust_file(&joined(self.children_folder(parent), name)).filter(|child| *child != parent)
    }

    fn rust_file(&self, module: &str) -> Option<&str> {
        self.existing(&format!("{module}.rs")).or_else(|| self.existing(&joined(module, "mod.rs")))
    }

    fn children_folder<'a>(&self, path: &'a str) -> &'a str {
        if paths::stem(path) == "mod" || self.is_crate_root(path) {
            paths::folder(path)
        } else {
            path.trim_end_matches(".rs")
        }
    }
}
