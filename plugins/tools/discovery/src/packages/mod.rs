//! The packages that the repository's manifests declare.

mod json;
mod lines;
mod toml_files;
mod xml;

use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::prose::{count, shortened, table};
use sleuth_sdk::{Citation, Report, Status};

pub use self::json::line_of;
use crate::survey::{self, Fact, Survey};

const MOST_MANIFESTS: usize = 3000;
const TOKENS: usize = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ecosystem {
    Cargo,
    Python,
    Go,
    Jvm,
    Ruby,
    Composer,
    NuGet,
    Hex,
    Pub,
    Swift,
    Npm,
    /// CMake, Meson and the like, whose dependencies are not read.
    Other,
}

pub struct Dependency {
    pub name: String,
    /// What code calls it, if the manifest renames it.
    pub alias: Option<String>,
    /// As the manifest writes it.
    pub requirement: String,
    /// Such as `dev`. Empty for one that is needed at run time.
    pub group: String,
    pub line: u32,
}

pub struct Package {
    pub manifest: String,
    pub ecosystem: Ecosystem,
    /// Its folder's name, unless `is_named`.
    pub name: String,
    pub is_named: bool,
    /// It is not published.
    pub is_private: bool,
    /// The manifest only gathers others, or only lists requirements.
    pub is_virtual: bool,
    pub description: Option<Fact>,
    pub licence: Option<Fact>,
    /// Each command that it installs, and the file or function that that runs.
    pub programs: Vec<(String, Fact)>,
    pub library: Option<String>,
    pub dependencies: Vec<Dependency>,
    /// The manifest is not valid, or computes some of its dependencies.
    pub is_partly_read: bool,
}

impl Package {
    fn new(manifest: &str, ecosystem: Ecosystem) -> Self {
        Self {
            manifest: manifest.to_owned(),
            ecosystem,
            name: Some(paths::name(paths::folder(manifest)))
                .filter(|it| !it.is_empty())
                .unwrap_or("(root)")
                .to_owned(),
            is_named: false,
            is_private: false,
            is_virtual: false,
            description: None,
            licence: None,
            programs: Vec::new(),
            library: None,
            dependencies: Vec::new(),
            is_partly_read: false,
        }
    }

    pub fn folder(&self) -> &str {
        paths::folder(&self.manifest)
    }

    fn set_name(&mut self, name: Option<impl Into<String>>) {
        if let Some(name) = name {
            (self.name, self.is_named) = (name.into(), true);
        }
    }

    /// None if the text has no words, as an empty description has.
    fn fact(&self, text: &str, line: u32) -> Option<Fact> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_placeholder =
            text == self.name || text.starts_with("Add your description") || text.starts_with("${");
        (text.contains(char::is_alphabetic) && !is_placeholder)
            .then(|| Fact::new(crate::markup::first_sentence(&text), &self.manifest, line))
    }

    fn depend(&mut self, name: &str, requirement: &str, group: &str, line: u32) {
        let (name, requirement, group) =
            (name.to_owned(), requirement.to_owned(), group.to_owned());
        self.dependencies.push(Dependency { name, alias: None, requirement, group, line });
    }
}

fn is_requirements(path: &str) -> bool {
    path.ends_with(".txt")
        && (paths::name(path).contains("requirements")
            || paths::name(paths::folder(path)) == "requirements")
}

/// Outermost first. Those of fixtures and of copied code are left out.
pub fn read_all(survey: &Survey) -> Vec<Package> {
    let is_own = |path: &str| match paths::role(path) {
        Role::Derived => false,
        // A package of tests lies near the top, and a fixture deeper.
        Role::Test => {
            !["fixture", "testdata", "__"].iter().any(|it| path.contains(it))
                && (survey::depth(path) < 2 || path.ends_with("proj"))
        }
        _ => true,
    };
    let is_manifest = |path: &&String| {
        paths::is_manifest(path) || is_requirements(path) || path.ends_with("Pipfile")
    };
    let mut manifests: Vec<_> =
        survey.paths.iter().filter(is_manifest).filter(|path| is_own(path)).collect();
    manifests.sort_by_key(|path| survey::depth(path));
    // Every folder of a CMake or Meson project has a file, and only the top one names the project.
    manifests.retain(|path| {
        survey::depth(path) == 0 || !["CMakeLists.txt", "meson.build"].contains(&paths::name(path))
    });
    let mut packages: Vec<_> = manifests
        .into_iter()
        .take(MOST_MANIFESTS)
        .map(|path| read(path, &survey::text(path)))
        .collect();
    toml_files::apply_catalogue(&survey::text("gradle/libs.versions.toml"), &mut packages);
    packages.sort_by_key(|package| {
        (survey::depth(&package.manifest), package.is_virtual, package.ecosystem)
    });
    packages
}

fn read(path: &str, text: &str) -> Package {
    match (paths::name(path), paths::extension(path)) {
        ("Cargo.toml", _) => toml_files::cargo(path, text),
        ("pyproject.toml" | "Pipfile", _) => toml_files::python(path, text),
        ("package.json", _) => json::read(path, text, Ecosystem::Npm),
        ("composer.json", _) => json::read(path, text, Ecosystem::Composer),
        ("pom.xml", _) => xml::maven(path, text),
        (_, "csproj") => xml::dotnet(path, text),
        _ => lines::read(path, text),
    }
}

/// In a workspace, the member that the repository is named for.
pub fn namesake(survey: &Survey) -> Option<&Package> {
    let title = crate::readme::title(crate::readme::path(survey, &survey.folder)?)?.to_lowercase();
    let is_named = |it: &&Package| {
        !it.is_private && it.name.len() > 2 && title.starts_with(&it.name.to_lowercase())
    };
    members(survey).filter(is_named).max_by_key(|it| it.name.len())
}

/// The packages here, one for each folder, without examples and what only gathers others.
pub fn members(survey: &Survey) -> impl Iterator<Item = &Package> {
    let mut folders = std::collections::BTreeSet::new();
    survey.packages_here().filter(move |package| {
        let is_copied =
            package.folder().split('/').any(|it| matches!(it, "template" | "templates" | "deps"));
        let is_aside = is_copied
            || matches!(survey.role(&survey::joined(package.folder(), "a.c")), Role::Example);
        !package.is_virtual && !is_aside && folders.insert(package.folder())
    })
}

pub fn report(survey: &Survey, tokens: Option<usize>) -> Report {
    let mut packages: Vec<_> = members(survey).collect();
    packages.sort_by_key(|package| &package.manifest);
    if packages.is_empty() {
        let headline = format!("{} has no manifest that declares a package.", survey.label());
        return Report::new("no packages").status(Status::NotFound).headline(headline);
    }
    let purpose = |package: &Package| {
        let own = package
            .description
            .clone()
            .or_else(|| crate::architecture::purpose(survey, package.folder()));
        own.map(|it| shortened(&it.text, 100)).unwrap_or_default()
    };
    let rows: Vec<_> = packages
        .iter()
        .map(|it| {
            vec![
                it.name.clone(),
                format!("{}/", if it.folder().is_empty() { "." } else { it.folder() }),
                purpose(it),
            ]
        })
        .collect();
    let shown = survey::rows_within(&rows, tokens.unwrap_or(TOKENS));
    let mut text = table(&rows[..shown]);
    if shown < rows.len() {
        text += &format!(
            "\n\nThese are the first {shown} of {}. Name a folder, or give more `tokens`.",
            rows.len()
        );
    }
    let examples = survey
        .packages_here()
        .filter(|it| !it.is_virtual && packages.iter().all(|own| own.folder() != it.folder()))
        .count();
    if examples > 0 {
        text += &format!(
            "\n\nLeft out: {} among examples, templates and documentation.",
            count(examples, "package")
        );
    }
    let cite = |(package, row): (&&Package, &Vec<String>)| {
        Citation::file(&package.manifest).note(&row[2]).data("package", &*package.name)
    };
    Report::new(count(packages.len(), "package"))
        .headline(format!("{} has {}.", survey.label(), count(packages.len(), "package")))
        .text(text)
        .results(packages.iter().zip(&rows).take(shown).map(cite))
        .data("total", packages.len())
        .confidence(0.9)
}

/// The name and the versions in a Python requirement such as `httpx[http2] >=0.27; python_version > "3"`.
fn python_requirement(written: &str) -> Option<(&str, &str)> {
    let written = written.split([';', '#']).next()?.trim().trim_end_matches('\\').trim();
    let end = written
        .find(|it: char| !it.is_alphanumeric() && !"-_.".contains(it))
        .unwrap_or(written.len());
    let (name, rest) = written.split_at(end);
    let versions = rest.split_once(']').map_or(rest, |(_, after)| after).trim();
    (name.starts_with(char::is_alphanumeric) && !rest.starts_with([':', '+', '/']))
        .then_some((name, versions))
}

#[cfg(test)]
mod tests;
