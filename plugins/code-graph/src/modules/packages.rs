//! The packages that manifests declare.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::syntax::{self, DeclaredPackage};

use super::Modules;

impl Modules {
    /// Those of the project first, and among them the one nearest to the root.
    pub fn packages(&self) -> &[DeclaredPackage] {
        self.packages.get_or_init(|| {
            let mut packages = syntax::packages().unwrap_or_default();
            packages.sort_by_cached_key(|package| {
                (is_fixture(package), package.manifest.matches('/').count())
            });
            packages
        })
    }

    /// A fixture's manifest shadows nothing: not even a dependency of that name.
    pub(super) fn package(&self, name: &str) -> Option<&DeclaredPackage> {
        let mut dependencies = self.packages().iter().flat_map(|package| &package.dependencies);
        let declared = dependencies.find(|(known, _)| known == name);
        let named = |name: &str| self.packages().iter().find(|package| package.name == name);
        let package = named(name).or_else(|| named(&declared?.1))?;
        (!name.is_empty() && (declared.is_none() || !is_fixture(package))).then_some(package)
    }

    /// The folder of the crate, npm package or Go module that is imported by this name.
    pub fn package_folder(&self, name: &str) -> Option<&str> {
        self.package(name).map(|package| paths::folder(&package.manifest))
    }

    /// Whether a manifest depends on a package of this name, and this repository does not hold it.
    pub(crate) fn is_dependency(&self, name: &str) -> bool {
        let mut dependencies = self.packages().iter().flat_map(|package| &package.dependencies);
        dependencies.any(|(known, _)| known == name) && self.package(name).is_none()
    }

    /// Whether a manifest of this name lies in a folder around the file.
    pub(crate) fn has_manifest(&self, path: &str, name: &str) -> bool {
        let manifests = self.packages().iter().map(|package| &package.manifest);
        manifests
            .filter(|it| paths::name(it) == name)
            .any(|it| paths::is_within(path, paths::folder(it)))
    }

    /// The folder of the declared package that an import starts with, and the rest of the import.
    pub(super) fn within_package<'a>(&self, module: &'a str) -> Option<(&str, &'a str)> {
        let mut ends = module.match_indices('/').map(|(at, _)| at).chain([module.len()]).rev();
        ends.find_map(|end| {
            Some((self.package_folder(&module[..end])?, module[end..].trim_start_matches('/')))
        })
    }
}

fn is_fixture(package: &DeclaredPackage) -> bool {
    matches!(paths::role(&package.manifest), Role::Test | Role::Derived)
        && package.manifest.split('/').any(|part| {
            part.contains("fixture")
                || matches!(part, "testdata" | "node_modules" | "vendor" | "__mocks__")
        })
}
