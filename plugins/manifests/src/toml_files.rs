//! `Cargo.toml`, `pyproject.toml` and `Pipfile`.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Ecosystem, Package, python_requirement};
use crate::Fact;

/// A value that may be missing, in the text that it came from.
#[derive(Clone, Copy)]
struct Item<'a> {
    value: Option<&'a Spanned<DeValue<'a>>>,
    text: &'a str,
}

impl<'a> Item<'a> {
    /// `path` is keys joined by `.`.
    fn get(self, path: &str) -> Self {
        let value = path.split('.').fold(self.value, |value, key| value?.get_ref().get(key));
        Self { value, ..self }
    }

    fn string(self) -> Option<&'a str> {
        self.value?.get_ref().as_str()
    }

    fn line(self) -> u32 {
        let start = self.value.map_or(0, |value| value.span().start);
        self.text[..start].matches('\n').count() as u32 + 1
    }

    fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let table = self.value.and_then(|value| value.get_ref().as_table());
        table
            .into_iter()
            .flatten()
            .map(move |(key, value)| (&**key.get_ref(), Self { value: Some(value), ..self }))
    }

    fn elements(self) -> impl Iterator<Item = Self> {
        let array = self.value.and_then(|value| value.get_ref().as_array());
        array.into_iter().flatten().map(move |value| Self { value: Some(value), ..self })
    }

    fn fact(self, package: &Package) -> Option<Fact> {
        package.fact(self.string()?, self.line())
    }

    /// What a dependency asks for, whether it is a string or a table.
    fn requirement(self) -> &'a str {
        let local = self.get("path").string().map(|_| "path:");
        let own = || self.string().or(self.get("version").string()).or(self.get("git").string());
        local.or_else(own).unwrap_or_default()
    }
}

fn with_root(
    path: &str,
    text: &str,
    ecosystem: Ecosystem,
    read: impl Fn(&mut Package, Item),
) -> Package {
    let mut package = Package::new(path, ecosystem);
    let (table, errors) = DeTable::parse_recoverable(text);
    package.is_partly_read = !errors.is_empty();
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    read(&mut package, Item { value: Some(&root), text });
    package
}

pub fn cargo(path: &str, text: &str) -> Package {
    with_root(path, text, Ecosystem::Cargo, |package, root| {
        package.set_name(root.get("package.name").string());
        package.is_virtual = !package.is_named;
        package.is_private = root
            .get("package.publish")
            .value
            .is_some_and(|it| it.get_ref().as_bool() == Some(false));
        let fact = |key: &str| {
            ["package", "workspace.package"]
                .iter()
                .find_map(|it| root.get(it).get(key).fact(package))
        };
        (package.description, package.licence) = (fact("description"), fact("license"));
        package.library = root.get("lib.path").string().map(str::to_owned);
        for program in root.get("bin").elements() {
            let file = program.get("path").string().unwrap_or_default();
            let name = program.get("name").string().unwrap_or(&package.name).to_owned();
            package.programs.push((name, Fact::new(file, path, program.line())));
        }
        let targets = root.get("target").entries().map(|(_, target)| target);
        for tables in [root].into_iter().chain(targets) {
            for (table, group) in
                [("dependencies", ""), ("build-dependencies", "build"), ("dev-dependencies", "dev")]
            {
                for (key, entry) in tables.get(table).entries() {
                    let renamed = entry.get("package").string();
                    package.depend(
                        renamed.unwrap_or(key),
                        entry.requirement(),
                        group,
                        entry.line(),
                    );
                    package
                        .dependencies
                        .last_mut()
                        .into_iter()
                        .for_each(|it| it.alias = renamed.map(|_| key.to_owned()));
                }
            }
        }
    })
}

pub fn python(path: &str, text: &str) -> Package {
    with_root(path, text, Ecosystem::Python, |package, root| {
        let (project, poetry) = (root.get("project"), root.get("tool.poetry"));
        package.set_name(project.get("name").string().or(poetry.get("name").string()));
        package.is_virtual = !package.is_named;
        let fact = |key: &str| [project, poetry].iter().find_map(|it| it.get(key).fact(package));
        (package.description, package.licence) = (fact("description"), fact("license"));
        for (name, target) in
            project.get("scripts").entries().chain(poetry.get("scripts").entries())
        {
            package.programs.push((
                name.to_owned(),
                Fact::new(target.string().unwrap_or_default(), path, target.line()),
            ));
        }
        let lists =
            [("", project.get("dependencies")), ("dev", root.get("tool.uv.dev-dependencies"))]
                .into_iter();
        let lists = lists
            .chain(project.get("optional-dependencies").entries())
            .chain(root.get("dependency-groups").entries());
        for (group, entry) in
            lists.flat_map(|(group, list)| list.elements().map(move |entry| (group, entry)))
        {
            if let Some((name, versions)) = entry.string().and_then(python_requirement) {
                package.depend(name, versions, group, entry.line());
            }
        }
        let tables = [
            ("", poetry.get("dependencies")),
            ("dev", poetry.get("dev-dependencies")),
            ("", root.get("packages")),
            ("dev", root.get("dev-packages")),
        ];
        let groups =
            poetry.get("group").entries().map(|(group, table)| (group, table.get("dependencies")));
        for (group, table) in tables.into_iter().chain(groups) {
            for (name, entry) in table.entries().filter(|&(name, _)| name != "python") {
                package.depend(name, entry.requirement(), group, entry.line());
            }
        }
    })
}

/// Gives each of Gradle's `libs.name` the coordinates and the version that the catalogue has for it.
pub fn apply_catalogue(text: &str, packages: &mut [Package]) {
    let (table, _) = DeTable::parse_recoverable(text);
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let root = Item { value: Some(&root), text };
    for (alias, entry) in root.get("libraries").entries() {
        let by_parts =
            || Some(format!("{}:{}", entry.get("group").string()?, entry.get("name").string()?));
        let Some(written) =
            entry.string().or(entry.get("module").string()).map(str::to_owned).or_else(by_parts)
        else {
            continue;
        };
        let mut parts: Vec<_> = written.splitn(3, ':').collect();
        let reference = entry.get("version.ref").string();
        let named = root.get("versions").entries().find(|&(name, _)| Some(name) == reference);
        let given = named.map_or(entry.get("version"), |(_, version)| version).string();
        let version = if parts.len() == 3 { parts.pop() } else { given };
        let alias = format!("libs.{}", alias.replace(['-', '_'], "."));
        for dependency in
            packages.iter_mut().flat_map(|it| &mut it.dependencies).filter(|it| it.name == alias)
        {
            (dependency.name, dependency.requirement) =
                (parts.join(":"), version.unwrap_or_default().to_owned());
        }
    }
}
