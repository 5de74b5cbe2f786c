//! Which file an import names. It goes by paths and manifests, and parses nothing.

mod described;
mod javascript;
mod python;
mod rust;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use sleuth_heuristics::{manifests, paths};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Result, files};

use crate::Language;

const MOST_FILES: u32 = 200_000;
const MOST_PACKAGES: u32 = 5000;
const LARGEST_MANIFEST: u32 = 256 * 1024;

/// The source files of the repository.
#[derive(Default)]
pub struct Modules {
    /// Sorted.
    pub paths: Vec<String>,
    /// Positions in `paths`, by module name.
    by_name: OnceCell<BTreeMap<String, Vec<usize>>>,
    /// The folder of each package that a manifest declares, by the name that imports it.
    packages: OnceCell<BTreeMap<String, String>>,
    python_root: OnceCell<Option<String>>,
}

impl Modules {
    pub fn list() -> Result<Self> {
        Ok(Self {
            paths: files::paths(&Language::scope(), &[], MOST_FILES)?.paths,
            ..Self::default()
        })
    }

    /// The files whose module name this is.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
            for (index, path) in self.paths.iter().enumerate() {
                by_name.entry(paths::module_name(path).to_owned()).or_default().push(index);
            }
            by_name
        });
        by_name.get(name).into_iter().flatten().map(|&index| self.paths[index].as_str())
    }

    /// The files in a folder and below it.
    pub fn below(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = joined(folder, "");
        let start = self.paths.partition_point(|path| *path < prefix);
        self.paths[start..]
            .iter()
            .map(String::as_str)
            .take_while(move |path| path.starts_with(&prefix))
    }

    /// The files beside this one in the same language, itself included.
    pub fn siblings<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        self.below(paths::folder(path)).filter(move |other| {
            paths::folder(other) == paths::folder(path) && Language::of(other) == Language::of(path)
        })
    }

    /// The files that a module, as written in the file `from`, stands for. A Go package may have
    /// several, and one from outside the repository has none.
    pub fn resolve(&self, from: &str, module: &str) -> Vec<&str> {
        let found = match Language::of(from) {
            Some(Language::Python) => self.python_module(from, module),
            Some(Language::JavaScript) => self.javascript_module(from, module),
            Some(Language::Rust) => self.rust_module(from, module),
            Some(Language::Go) => return self.go_package(module),
            Some(Language::Java) => {
                self.ending_with(from, &format!("{}.java", module.replace('.', "/")))
            }
            Some(Language::Php) if !module.ends_with(".php") => self.php_class(from, module),
            Some(Language::Ruby) => {
                self.included(from, &format!("{}.rb", module.trim_end_matches(".rb")))
            }
            Some(Language::C | Language::Php) => self.included(from, module),
            Some(Language::CSharp) | None => None,
        };
        found.into_iter().collect()
    }

    /// The file that `name` stands for, if it is a module or a class file within `module`.
    pub fn resolve_within(&self, from: &str, module: &str, name: &str) -> Option<&str> {
        let separator = match Language::of(from)? {
            Language::Python if module.ends_with('.') => "",
            Language::Python | Language::Java => ".",
            Language::Rust => "::",
            Language::Php => "\\",
            _ => return None,
        };
        self.resolve(from, &format!("{module}{separator}{name}")).pop()
    }

    /// The files on which one import of `file` depends.
    pub fn imported(&self, file: &crate::File, import: &sleuth_sdk::syntax::Imported) -> Vec<&str> {
        let module = file.module_of(import);
        let inner =
            import.name.as_ref().and_then(|name| self.resolve_within(&file.path, &module, name));
        inner.map_or_else(|| self.resolve(&file.path, &module), |path| vec![path])
    }

    /// The folder of the crate, npm package or Go module that is imported by this name.
    pub fn package_folder(&self, name: &str) -> Option<&str> {
        self.packages().get(name).map(String::as_str)
    }

    fn packages(&self) -> &BTreeMap<String, String> {
        self.packages.get_or_init(|| {
            let scope = Scope::globs(["Cargo.toml", "package.json", "go.mod"]);
            let listed = files::paths(&scope, &[], MOST_PACKAGES).map(|listing| listing.paths);
            let entry = |path: String| {
                let text = files::read(&path, None, LARGEST_MANIFEST).ok()?.text;
                let declared = || manifests::field(&path, &text, "name").map(|(name, _)| name);
                let name = match paths::name(&path) {
                    "Cargo.toml" => declared()?.replace('-', "_"),
                    "package.json" => declared()?,
                    _ => {
                        let module = text.lines().find_map(|line| line.strip_prefix("module "))?;
                        module.split_whitespace().next()?.to_owned()
                    }
                };
                Some((name, paths::folder(&path).to_owned()))
            };
            listed.into_iter().flatten().filter_map(entry).collect()
        })
    }

    /// The path within the repository that an import of a declared package, or a part of it, names.
    fn within_package<'a>(&self, module: &'a str) -> Option<(&str, &'a str)> {
        let mut ends = module.match_indices('/').map(|(at, _)| at).chain([module.len()]).rev();
        ends.find_map(|end| {
            Some((self.package_folder(&module[..end])?, module[end..].trim_start_matches('/')))
        })
    }

    fn go_package(&self, module: &str) -> Vec<&str> {
        let Some((root, rest)) = self.within_package(module) else { return Vec::new() };
        let folder = normalised(&joined(root, rest));
        let is_member = |path: &&str| {
            paths::folder(path) == folder && path.ends_with(".go") && !path.ends_with("_test.go")
        };
        self.below(&folder).filter(is_member).collect()
    }

    /// Autoloading maps some start of the namespace to a folder, so that start is left aside.
    fn php_class(&self, from: &str, class: &str) -> Option<&str> {
        let parts: Vec<_> = class.split('\\').collect();
        let mut starts = 0..parts.len().min(3);
        starts
            .find_map(|start| self.ending_with(from, &format!("{}.php", parts[start..].join("/"))))
    }

    fn included(&self, from: &str, written: &str) -> Option<&str> {
        self.existing(&normalised(&joined(paths::folder(from), written)))
            .or_else(|| self.ending_with(from, written))
    }

    fn existing(&self, path: &str) -> Option<&str> {
        let index = self.paths.binary_search_by(|known| known.as_str().cmp(path)).ok()?;
        Some(&self.paths[index])
    }

    /// Of the files whose path ends so, the one nearest to `from`.
    fn ending_with(&self, from: &str, ending: &str) -> Option<&str> {
        nearest(
            from,
            self.named(paths::module_name(ending))
                .filter(|path| root_before(path, ending).is_some()),
        )
    }
}

/// The folder that, with `ending` after it, makes `path`.
fn root_before<'a>(path: &'a str, ending: &str) -> Option<&'a str> {
    let root = path.strip_suffix(ending)?;
    if root.is_empty() { Some(root) } else { root.strip_suffix('/') }
}

fn nearest<'a>(from: &str, paths: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let shared =
        |path: &str| path.split('/').zip(from.split('/')).take_while(|(a, b)| a == b).count();
    paths.min_by_key(|path| (std::cmp::Reverse(shared(path)), path.len()))
}

fn joined(folder: &str, rest: &str) -> String {
    if folder.is_empty() { rest.to_owned() } else { format!("{folder}/{rest}") }
}

/// The path with no `.`, `..` or empty parts.
fn normalised(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A file's folder and those around it, ending with the root.
fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(paths::folder(path)), |folder| {
        (!folder.is_empty()).then(|| paths::folder(folder))
    })
}
