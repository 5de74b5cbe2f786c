//! The files that import a third-party package, going by the lines that look like imports.

use std::collections::BTreeMap;

use sleuth_manifests::{Dependency, Ecosystem};
use sleuth_paths::Role;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Result};
use sleuth_text::words::folded;

use crate::survey::Survey;

const MOST_LINES: u32 = 100_000;
/// Well-known Python packages whose module has an unrelated name.
const MODULES: [(&str, &str); 9] = [
    ("pillow", "PIL"),
    ("beautifulsoup4", "bs4"),
    ("scikit-learn", "sklearn"),
    ("opencv-python", "cv2"),
    ("djangorestframework", "rest_framework"),
    ("attrs", "attr"),
    ("protobuf", "google.protobuf"),
    ("pyopenssl", "OpenSSL"),
    ("mysqlclient", "MySQLdb"),
];

pub struct Imports {
    ecosystem: Ecosystem,
    /// By module, as [`normalised`] writes it: whether the file is other than source, and where.
    places: BTreeMap<String, Vec<(bool, String, u32)>>,
}

impl Imports {
    pub fn find(survey: &Survey, ecosystem: Ecosystem) -> Result<Self> {
        let (extensions, pattern) = match ecosystem {
            Ecosystem::Npm => (
                "js jsx mjs cjs ts tsx mts cts vue svelte",
                r#"\b(from|import|require)\s*\(?\s*['"][^./]"#,
            ),
            Ecosystem::Python => ("py", r"^\s*(import \w|from \w[\w.]* import)"),
            Ecosystem::Cargo => ("rs", r"(^|[^:\w])[a-z][a-z0-9_]*::"),
            Ecosystem::Go => ("go", r#"^\s*(import\s+)?([\w.]+\s+)?"[\w-]+\.[^"\s]+"\s*(//.*)?$"#),
            Ecosystem::Jvm => ("java kt scala", r"^import "),
            Ecosystem::Ruby => ("rb rake", r#"^\s*require\s*\(?['"]|(^|[^:\w])[A-Z]\w+(::|\.)\w"#),
            Ecosystem::Composer => ("php", r"^use "),
            Ecosystem::NuGet => ("cs", r"^(global )?using "),
            Ecosystem::Pub => ("dart", r#"^import ['"]package:"#),
            Ecosystem::Swift => ("swift", r"^import "),
            Ecosystem::Hex | Ecosystem::Other => ("ex exs", r"^\s*(use|import|alias) "),
        };
        let mut scope = Scope::globs(extensions.split(' ').map(|it| format!("*.{it}")));
        scope.paths.extend((!survey.folder.is_empty()).then(|| survey.folder.clone()));
        let mut places: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for file in search::grep(&Pattern::regex(pattern), &scope, 400, MOST_LINES)?
            .hits
            .chunk_by(|a, b| a.path == b.path)
        {
            let role = survey.role(&file[0].path);
            if role == Role::Derived {
                continue;
            }
            for hit in file {
                for module in modules(hit.text.trim(), ecosystem) {
                    let known = places.entry(normalised(module, ecosystem)).or_default();
                    if known.last().is_none_or(|(_, path, _)| *path != hit.path) {
                        known.push((role != Role::Source, hit.path.clone(), hit.line));
                    }
                }
            }
        }
        Ok(Self { ecosystem, places })
    }

    /// The first import in each file, source before tests.
    pub fn of(&self, dependency: &Dependency) -> Vec<Citation> {
        let name = dependency.alias.as_ref().unwrap_or(&dependency.name).to_lowercase();
        let mut guesses = vec![name.clone()];
        match (self.ecosystem, name.split_once(['/', ':'])) {
            (Ecosystem::Python, _) => {
                guesses.extend(MODULES.iter().filter(|it| it.0 == name).map(|it| it.1.to_owned()));
                guesses.extend(
                    ["python-", "py", "django-"]
                        .iter()
                        .filter_map(|it| name.strip_prefix(it))
                        .map(str::to_owned),
                );
                guesses.extend(
                    ["-binary", "-python", "-py"]
                        .iter()
                        .filter_map(|it| name.strip_suffix(it))
                        .map(str::to_owned),
                );
                guesses.push(name.replace('-', "."));
            }
            (Ecosystem::Ruby, _) => guesses.push(name.replace('-', "/")),
            (Ecosystem::Composer, Some((vendor, own))) => {
                guesses = vec![
                    format!("{vendor}.{own}"),
                    format!("{vendor}.component.{own}"),
                    own.to_owned(),
                ]
            }
            // Several artifacts share a group, so the group alone counts only if it ends in the artifact's name.
            (Ecosystem::Jvm, Some((group, artifact))) => {
                let last = artifact.rsplit('-').next().unwrap_or_default();
                guesses = vec![format!("{group}.{last}")];
                guesses.extend(
                    group
                        .ends_with(artifact.split('-').next().unwrap_or_default())
                        .then(|| group.to_owned()),
                );
            }
            _ => {}
        }
        let below = |guess: &String| {
            let prefix = normalised(guess, self.ecosystem);
            let modules = self
                .places
                .range(prefix.clone()..)
                .take_while(|(module, _)| module.starts_with(&prefix));
            modules.flat_map(|(_, places)| places).collect::<Vec<_>>()
        };
        let mut places =
            guesses.iter().map(below).find(|places| !places.is_empty()).unwrap_or_default();
        places.sort();
        places.dedup_by_key(|(_, path, _)| path);
        places.into_iter().map(|(_, path, line)| Citation::line(path, *line)).collect()
    }
}

/// The modules that a line imports.
fn modules(line: &str, ecosystem: Ecosystem) -> Vec<&str> {
    if ["//", "* ", "/*", "# "].iter().any(|mark| line.starts_with(mark)) {
        return Vec::new();
    }
    let quoted = || line.split(['"', '\'']).skip(1).step_by(2);
    match ecosystem {
        Ecosystem::Npm => {
            let befores =
                line.split(['"', '\'']).step_by(2).map(|it| it.trim_end_matches(['(', ' ']));
            let is_import =
                |before: &str| ["from", "import", "require"].iter().any(|it| before.ends_with(it));
            befores
                .zip(quoted())
                .filter(|(before, _)| is_import(before))
                .map(|(_, module)| module)
                .collect()
        }
        // Bundler loads the gems, so most files only name their modules.
        Ecosystem::Ruby if !line.starts_with("require") => {
            let names = line.split(|it: char| !it.is_alphanumeric() && !"_:.".contains(it));
            let qualified = names.filter_map(|name| Some(name.split_once([':', '.'])?.0));
            qualified.filter(|name| name.starts_with(char::is_uppercase)).collect()
        }
        Ecosystem::Go | Ecosystem::Ruby | Ecosystem::Pub => {
            quoted().take(1).map(|it| it.trim_start_matches("package:")).collect()
        }
        Ecosystem::Cargo => {
            let paths = line.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
            paths
                .filter_map(|path| Some(path.trim_start_matches(':').split_once("::")?.0))
                .collect()
        }
        Ecosystem::Python if line.starts_with("import ") => {
            line[7..].split(',').filter_map(|it| it.split_whitespace().next()).collect()
        }
        _ => {
            let words = line.split([' ', ';', ',']).skip(1);
            words.filter(|it| !["static", "using", "function"].contains(it)).take(1).collect()
        }
    }
}

/// Each part of a module's name with `/` after it, so that a package's name is a prefix of its modules'.
fn normalised(module: &str, ecosystem: Ecosystem) -> String {
    match ecosystem {
        Ecosystem::Npm | Ecosystem::Go => format!("{}/", module.to_lowercase()),
        _ => module
            .split(['.', '/', '\\'])
            .map(|part| folded(&part.replace('-', "_")) + "/")
            .collect(),
    }
}
