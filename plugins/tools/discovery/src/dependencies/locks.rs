//! The versions that lock files pin. They can be megabytes long, so they are read line by line.

use std::collections::BTreeMap;

use sleuth_manifests::{Dependency, Ecosystem, Package};
use sleuth_paths as paths;
use sleuth_paths::{ancestors, joined, relative};
use sleuth_sdk::files;
use sleuth_text::scan::indentation;

use super::key;
use crate::survey::Survey;

const MOST_BYTES: u32 = 16 << 20;

struct Pin {
    /// What it applies to, if not to every member: a member's folder, or a requirement.
    only_for: Option<String>,
    version: String,
}

/// By [`key`].
type Pins = BTreeMap<String, Vec<Pin>>;

pub struct Locks<'a> {
    survey: &'a Survey,
    files: BTreeMap<String, Pins>,
}

impl<'a> Locks<'a> {
    pub fn new(survey: &'a Survey) -> Self {
        Self { survey, files: BTreeMap::new() }
    }

    /// Several only if the lock file does not say which of them this package gets.
    pub fn versions(&mut self, package: &Package, dependency: &Dependency) -> Vec<String> {
        let requirement = dependency.requirement.as_str();
        let names: &[&str] = match package.ecosystem {
            Ecosystem::Cargo => &["Cargo.lock"],
            Ecosystem::Npm => &[
                "pnpm-lock.yaml",
                "package-lock.json",
                "npm-shrinkwrap.json",
                "yarn.lock",
                "bun.lock",
            ],
            Ecosystem::Python => &["uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock"],
            Ecosystem::Ruby => &["Gemfile.lock"],
            Ecosystem::Composer => &["composer.lock"],
            Ecosystem::Hex => &["mix.lock"],
            Ecosystem::Pub => &["pubspec.lock"],
            Ecosystem::Swift => &["Package.resolved"],
            Ecosystem::NuGet => &["packages.lock.json", "Directory.Packages.props"],
            Ecosystem::Jvm => &["gradle.lockfile"],
            Ecosystem::Go | Ecosystem::Other => &[],
        };
        let mut places = ancestors(&package.manifest)
            .flat_map(|folder| names.iter().map(move |name| joined(folder, name)));
        let lock = places.find(|path| self.survey.has(path));
        let read = |path: &String| {
            pins(
                paths::name(path),
                &files::read(path, None, MOST_BYTES).map(|it| it.text).unwrap_or_default(),
            )
        };
        let member =
            relative(package.folder(), lock.as_deref().map_or("", paths::folder)).to_owned();
        let pins = lock.and_then(|lock| {
            self.files.entry(lock).or_insert_with_key(read).get(&key(&dependency.name))
        });
        let pins = pins.map_or(&[][..], Vec::as_slice);
        let those_for = |wanted: Option<&str>| -> Vec<_> {
            pins.iter()
                .filter(|pin| pin.only_for.as_deref() == wanted)
                .map(|pin| pin.version.clone())
                .collect()
        };
        let mut choices = [
            Some(&*member),
            Some(&*package.name),
            Some(requirement).filter(|it| !it.is_empty()),
            None,
        ]
        .into_iter()
        .map(those_for);
        choices.find(|versions| !versions.is_empty()).unwrap_or_else(|| {
            // In these ecosystems a plain version in the manifest is the one that is used.
            let is_exact =
                matches!(package.ecosystem, Ecosystem::Go | Ecosystem::Jvm | Ecosystem::NuGet);
            let exact = if is_exact { Some(requirement) } else { requirement.strip_prefix("==") };
            Vec::from_iter(
                exact
                    .filter(|it| !it.is_empty() && !it.contains(['*', '$', ',', '+']))
                    .map(str::to_owned),
            )
        })
    }
}

fn bare(text: &str) -> &str {
    text.trim().trim_end_matches([',', '{', ' ', ':']).trim_matches(['"', '\''])
}

fn pins(file: &str, text: &str) -> Pins {
    let mut pins = Pins::new();
    let mut pin = |name: &str, only_for: Option<&str>, version: &str| {
        let pin = Pin { only_for: only_for.map(str::to_owned), version: version.to_owned() };
        pins.entry(key(name)).or_default().push(pin);
    };
    // The latest key at each depth of indentation, and the latest value of `name`.
    let (mut keys, mut name): (Vec<(usize, &str)>, &str) = (Vec::new(), "");

    for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
        let (depth, trimmed) = (indentation(line), line.trim());
        let pair = [" = ", "\" : ", "\": ", ": "].iter().find_map(|it| trimmed.split_once(it));
        let (field, value) =
            pair.map_or((bare(trimmed), ""), |(field, value)| (bare(field), bare(value)));
        keys.truncate(keys.partition_point(|&(outer, _)| outer < depth));
        let outer: Vec<_> = keys.iter().map(|&(_, key)| key).collect();
        let quoted = |at: usize| trimmed.split('"').nth(at).unwrap_or_default();
        match (file, &outer[..], field) {
            ("pnpm-lock.yaml", ["importers", member, _, name], "version") => {
                pin(
                    name,
                    Some(member.trim_start_matches('.')),
                    value.split(['(', '_']).next().unwrap_or(value),
                );
            }
            ("pnpm-lock.yaml", [table, name], "version") if table.ends_with("ependencies") => {
                pin(name, None, value.split('(').next().unwrap_or(value))
            }
            ("package-lock.json" | "npm-shrinkwrap.json", [_, "packages", place], "version") => {
                if let Some((member, name)) = place.rsplit_once("node_modules/") {
                    pin(name, (!member.is_empty()).then(|| member.trim_end_matches('/')), value);
                }
            }
            (
                "package-lock.json" | "npm-shrinkwrap.json" | "Pipfile.lock",
                [_, "dependencies" | "default" | "develop", name],
                "version",
            )
            | ("packages.lock.json", [.., name], "resolved")
            | ("pubspec.lock", ["packages", name], "version") => {
                pin(name, None, value.trim_start_matches("=="))
            }
            ("yarn.lock", [requests], _) if trimmed.starts_with("version") => {
                for (name, requirement) in
                    requests.split(", ").filter_map(|it| bare(it).rsplit_once('@'))
                {
                    pin(
                        name,
                        Some(requirement.trim_start_matches("npm:")),
                        bare(trimmed[7..].trim_start_matches(':')),
                    );
                }
            }
            ("bun.lock", [_, "packages"], _) => {
                quoted(3).rsplit_once('@').into_iter().for_each(|(_, it)| pin(field, None, it))
            }
            ("Gemfile.lock", [_, "specs"], _) => {
                trimmed.split_once(" (").into_iter().for_each(|(name, it)| {
                    pin(name, None, it.split([')', '-']).next().unwrap_or(it));
                })
            }
            ("mix.lock", _, _) if trimmed.contains("{:hex") => pin(quoted(1), None, quoted(3)),
            ("gradle.lockfile", _, _) => line
                .split('=')
                .next()
                .and_then(|it| it.rsplit_once(':'))
                .into_iter()
                .for_each(|(name, it)| pin(name, None, it)),
            ("Directory.Packages.props", _, _) if trimmed.starts_with("<PackageVersion ") => {
                pin(quoted(1), None, quoted(3))
            }
            // Where Cargo has several versions of a crate, each member's list says which it gets.
            ("Cargo.lock", ["dependencies"], _) => {
                field.split_once(' ').into_iter().for_each(|(own, it)| {
                    pin(own, Some(name), it.split(' ').next().unwrap_or(it));
                })
            }
            ("Cargo.lock" | "uv.lock" | "poetry.lock" | "pdm.lock", [], "name")
            | ("composer.lock", [_, _, _], "name")
            | ("Package.resolved", _, "identity") => name = value,
            ("Cargo.lock" | "uv.lock" | "poetry.lock" | "pdm.lock", [], "version")
            | ("composer.lock", [_, _, _], "version")
            | ("Package.resolved", _, "version")
                if value.contains('.') || value.contains('-') =>
            {
                pin(name, None, value);
            }
            _ => {}
        }
        keys.push((depth, if file == "yarn.lock" { trimmed } else { field }));
    }
    pins
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_kind_of_lock_file_gives_its_versions() {
        for (file, text, only_for) in [
            ("Cargo.lock", "version = 4\n[[package]]\nname = \"a_b\"\nversion = \"1.2\"", None),
            (
                "uv.lock",
                "[[package]]\nname = \"a-b\"\nversion = \"1.2\"\ndependencies = [\n    { name = \"c\" },\n]",
                None,
            ),
            (
                "pnpm-lock.yaml",
                "importers:\n  web:\n    dependencies:\n      'a-b':\n        version: 1.2(c@3)",
                Some("web"),
            ),
            (
                "package-lock.json",
                "{\n  \"packages\": {\n    \"web/node_modules/a-b\": {\n      \"version\": \"1.2\",",
                Some("web"),
            ),
            ("yarn.lock", "\"a-b@^1\", \"a-b@~1.1\":\n  version \"1.2\"", Some("^1")),
            ("yarn.lock", "\"a-b@npm:^1\":\n  version: 1.2", Some("^1")),
            ("bun.lock", "{\n  \"packages\": {\n    \"a-b\": [\"a-b@1.2\", \"\"],", None),
            (
                "Gemfile.lock",
                "GEM\n  specs:\n    c (3)\n      a-b (>= 1)\n    a-b (1.2-arm64)",
                None,
            ),
            (
                "composer.lock",
                "{\n  \"packages\": [\n    {\n      \"name\": \"a-b\",\n      \"version\": \"1.2\",",
                None,
            ),
        ] {
            let pins = super::pins(file, text);
            assert_eq!(
                (pins["a-b"][0].only_for.as_deref(), &*pins["a-b"][0].version),
                (only_for, "1.2"),
                "{file}"
            );
        }
    }
}
