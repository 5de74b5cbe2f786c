//! Which file an import names. It goes by paths and manifests, and parses nothing.

mod described;
mod javascript;
mod packages;
mod python;
mod rust;

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use sleuth_paths as paths;
use sleuth_paths::joined;
use sleuth_sdk::syntax::DeclaredPackage;
use sleuth_sdk::{Result, files};
use sleuth_text::words;

use crate::{Imports, Language, Rules};

const MOST_FILES: u32 = 200_000;

/// The source files of the repository.
#[derive(Default)]
pub struct Modules {
    /// Sorted.
    pub paths: Vec<String>,
    /// Positions in `paths`, by module name.
    by_name: OnceCell<BTreeMap<String, Vec<usize>>>,
    /// The names of all folders and files, folded.
    parts: OnceCell<BTreeSet<String>>,
    packages: OnceCell<Vec<DeclaredPackage>>,
    /// The position of the file that an import leads to, by the importer's folder and the import.
    node_imports: RefCell<BTreeMap<(String, String), Option<usize>>>,
    python_root: OnceCell<Option<String>>,
}

impl Modules {
    pub fn list() -> Result<Self> {
        Ok(Self {
            paths: files::paths(&Language::scope(), &[], MOST_FILES)?.paths,
            ..Self::default()
        })
    }

    /// The same, as if this file were there too.
    pub fn with_file(&self, path: &str) -> Self {
        let mut paths = self.paths.clone();
        if let Err(at) = paths.binary_search_by(|it| it.as_str().cmp(path)) {
            paths.insert(at, path.to_owned());
        }
        Self { paths, ..Self::default() }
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
        // Only a shell script, of all that have no extension, imports by a path.
        let Some(rules) = Rules::of(from) else {
            return self.included(from, module).into_iter().collect();
        };
        let found = match rules.imports() {
            Imports::Cargo => return self.rust_module(from, module),
            Imports::Go => return self.go_package(module),
            Imports::Node => self.javascript_module(from, module),
            Imports::Python => self.python_module(from, module),
            Imports::Namespaces if Language::of(module) == Some(rules.language()) => {
                self.included(from, module)
            }
            Imports::Namespaces => self.file_of_class(from, module, rules),
            Imports::Paths => self.file_at_path(from, module, rules),
            Imports::Modules => None,
        };
        found.into_iter().collect()
    }

    /// The file that `name` stands for, if it is a module or a class file within `module`.
    pub fn resolve_within(&self, from: &str, module: &str, name: &str) -> Option<&str> {
        let rules = Rules::of(from)?;
        let separator = match rules.imports() {
            Imports::Python if module.ends_with('.') => "",
            Imports::Python | Imports::Namespaces => ".",
            Imports::Cargo => "::",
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

    /// Whether some folder or file has this name, whatever its case and underscores.
    pub(crate) fn has_part(&self, name: &str) -> bool {
        let parts = self.parts.get_or_init(|| {
            let parts: BTreeSet<_> =
                self.paths.iter().flat_map(|path| path.split(['/', '.'])).collect();
            parts.into_iter().map(words::folded).collect()
        });
        parts.contains(&words::folded(name))
    }

    fn go_package(&self, module: &str) -> Vec<&str> {
        let Some((root, rest)) = self.within_package(module) else { return Vec::new() };
        let folder = normalised(&joined(root, rest));
        let is_member = |path: &&str| {
            paths::folder(path) == folder && path.ends_with(".go") && !path.ends_with("_test.go")
        };
        self.below(&folder).filter(is_member).collect()
    }

    /// The file that is named for a class. Autoloading maps some start of the namespace to a folder.
    fn file_of_class(&self, from: &str, class: &str, rules: Rules) -> Option<&str> {
        let parts: Vec<_> = class.split(['.', '\\']).collect();
        let starts = if rules.has("autoloads") { parts.len().min(3) } else { 1 };
        let endings = (0..starts).map(|start| parts[start..].join("/"));
        let mut files = endings.flat_map(|it| {
            rules.language().extensions().map(move |extension| format!("{it}.{extension}"))
        });
        files.find_map(|file| self.ending_with(from, &file))
    }

    fn file_at_path(&self, from: &str, written: &str, rules: Rules) -> Option<&str> {
        if let Some(path) = written.strip_prefix("package:") {
            let (folder, rest) = self.within_package(path)?;
            return self.existing(&joined(folder, &format!("lib/{rest}")));
        }
        let path = match rules.get("import-separator") {
            "" => written.to_owned(),
            separator => written.replace(separator, "/"),
        };
        let mut suffixes = rules.get("import-suffixes").split_whitespace().chain([""]);
        suffixes.find_map(|suffix| self.included(from, &format!("{path}{suffix}")))
    }

    fn included(&self, from: &str, written: &str) -> Option<&str> {
        self.existing(&normalised(&joined(paths::folder(from), written)))
            .or_else(|| self.ending_with(from, written))
    }

    fn existing(&self, path: &str) -> Option<&str> {
        Some(&self.paths[self.position(path)?])
    }

    fn position(&self, path: &str) -> Option<usize> {
        self.paths.binary_search_by(|known| known.as_str().cmp(path)).ok()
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
