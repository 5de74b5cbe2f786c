//! Rust's module paths, for crates whose files lie where their modules' names say.

use sleuth_heuristics::paths;

use super::{Modules, folders_around, joined};

impl Modules {
    pub(super) fn rust_module(&self, from: &str, module: &str) -> Option<&str> {
        let mut parts = module.trim_start_matches("::").split("::");
        let own = self.existing(from)?;
        let start = match parts.next()? {
            "crate" => self.crate_root(own).unwrap_or(own),
            "self" => own,
            "super" => self.rust_parent(own)?,
            name => self.rust_child(own, name).or_else(|| self.library_root(name))?,
        };
        parts.try_fold(start, |file, part| match part {
            "super" => self.rust_parent(file),
            _ => self.rust_child(file, part),
        })
    }

    /// The `lib.rs` or `main.rs` of the crate that a file belongs to.
    pub fn crate_root(&self, path: &str) -> Option<&str> {
        folders_around(path).find_map(|folder| self.root_in(folder))
    }

    /// The file of the module around this file's module.
    fn rust_parent(&self, path: &str) -> Option<&str> {
        if matches!(paths::stem(path), "lib" | "main") {
            return None;
        }
        let folder = paths::folder(children_folder(path));
        self.rust_file(folder).or_else(|| self.root_in(folder))
    }

    fn library_root(&self, name: &str) -> Option<&str> {
        let folder = self.package_folder(name)?;
        self.existing(&joined(folder, "src/lib.rs")).or_else(|| {
            let libraries =
                self.named("lib").filter(|path| paths::folder(paths::folder(path)) == folder);
            libraries.chain(self.existing(&joined(folder, "lib.rs"))).next()
        })
    }

    fn root_in(&self, folder: &str) -> Option<&str> {
        ["lib.rs", "main.rs"].iter().find_map(|name| self.existing(&joined(folder, name)))
    }

    fn rust_child(&self, parent: &str, name: &str) -> Option<&str> {
        self.rust_file(&joined(children_folder(parent), name))
    }

    fn rust_file(&self, module: &str) -> Option<&str> {
        self.existing(&format!("{module}.rs")).or_else(|| self.existing(&joined(module, "mod.rs")))
    }
}

fn children_folder(path: &str) -> &str {
    match paths::stem(path) {
        "mod" | "lib" | "main" => paths::folder(path),
        _ => path.trim_end_matches(".rs"),
    }
}
