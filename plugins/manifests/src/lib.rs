//! Reads a package's manifest: its name, its description, its programs and its dependencies.

mod json;
mod lines;
#[cfg(test)]
mod tests;
mod toml_files;
mod xml;

use sleuth_paths as paths;
use sleuth_sdk::Citation;
use sleuth_text::prose;

pub use self::json::line_of;
pub use self::toml_files::apply_catalogue;

/// Something learnt, and where it was read.
#[derive(Clone)]
pub struct Fact {
    pub text: String,
    pub source: Citation,
}

impl Fact {
    pub fn new(text: impl Into<String>, path: &str, line: u32) -> Self {
        Self { text: text.into(), source: Citation::line(path, line) }
    }
}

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
            .then(|| Fact::new(prose::first_sentence(&text), &self.manifest, line))
    }

    fn depend(&mut self, name: &str, requirement: &str, group: &str, line: u32) {
        let (name, requirement, group) =
            (name.to_owned(), requirement.to_owned(), group.to_owned());
        self.dependencies.push(Dependency { name, alias: None, requirement, group, line });
    }
}

/// Whether it is a list of Python packages for pip.
pub fn is_requirements(path: &str) -> bool {
    path.ends_with(".txt")
        && (paths::name(path).contains("requirements")
            || paths::name(paths::folder(path)) == "requirements")
}

/// The file's name says which format it has.
pub fn read(path: &str, text: &str) -> Package {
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
