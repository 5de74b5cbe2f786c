//! Manifests that are programs or plain lists, and are read line by line.

use sleuth_paths as paths;
use sleuth_text::scan::{first_word, indentation, is_among};

use super::{Ecosystem, Package, is_requirements, python_requirement};
use crate::Fact;

type Lines<'a> = [(u32, &'a str)];

pub fn read(path: &str, text: &str) -> Package {
    let is_code =
        |line: &&str| !line.trim_start().starts_with('#') && !line.trim_start().starts_with("//");
    let lines: Vec<_> = (1..).zip(text.lines()).filter(|(_, line)| is_code(line)).collect();
    let (ecosystem, read): (_, fn(&mut Package, &Lines)) =
        match (paths::name(path), paths::extension(path)) {
            ("go.mod", _) => (Ecosystem::Go, go),
            ("setup.py" | "setup.cfg", _) => (Ecosystem::Python, setuptools),
            _ if is_requirements(path) => (Ecosystem::Python, requirements),
            ("Gemfile", _) | (_, "gemspec") => (Ecosystem::Ruby, ruby),
            ("build.gradle" | "build.gradle.kts", _) => (Ecosystem::Jvm, gradle),
            ("mix.exs", _) => (Ecosystem::Hex, mix),
            ("pubspec.yaml", _) => (Ecosystem::Pub, pubspec),
            ("Package.swift", _) => (Ecosystem::Swift, swift),
            _ => (Ecosystem::Other, |package, _| {
                (package.is_partly_read, package.is_virtual) = (true, true)
            }),
        };
    let mut package = Package::new(path, ecosystem);
    if path.ends_with("setup.py") {
        let argument = |key: &str| {
            lines.iter().find_map(|&(number, line)| match entry(line)? {
                (name, value) if name == key && value.starts_with(['"', '\'']) => {
                    Some((*strings(value).first()?, number))
                }
                _ => None,
            })
        };
        package.set_name(argument("name").map(|(name, _)| name));
        package.description = argument("description").and_then(|(it, line)| package.fact(it, line));
    }
    read(&mut package, &lines);
    package
}

/// The key and the value of a line of `setup.py` or `setup.cfg`.
fn entry(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.trim().trim_end_matches(',').split_once(['=', ':'])?;
    Some((key.trim().trim_matches(['"', '\'']), value.trim()))
}

/// The texts in quotes.
fn strings(line: &str) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), line);
    while let Some(start) = rest.find(['"', '\'']) {
        let Some((inner, after)) = rest[start + 1..].split_once(&rest[start..=start]) else {
            break;
        };
        found.push(inner);
        rest = after;
    }
    found
}

fn go(package: &mut Package, lines: &Lines) {
    let mut is_in_block = false;
    for &(number, line) in lines {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["module", name, ..] => package.set_name(Some(name)),
            ["require", "("] => is_in_block = true,
            [")"] => is_in_block = false,
            _ if line.contains("// indirect") => {}
            ["require", name, version, ..] => package.depend(name, version, "", number),
            [name, version, ..] if is_in_block => package.depend(name, version, "", number),
            _ => {}
        }
    }
}

fn requirements(package: &mut Package, lines: &Lines) {
    package.is_virtual = true;
    let words = sleuth_text::words::split(&package.manifest);
    let group =
        words.iter().find(|word| is_among(word, "dev test tests doc docs lint ci")).cloned();
    for &(number, line) in lines {
        if let Some((name, versions)) = python_requirement(line) {
            package.depend(name, versions, group.as_deref().unwrap_or_default(), number);
        }
    }
}

fn setuptools(package: &mut Package, lines: &Lines) {
    let is_script = package.manifest.ends_with(".py");
    let (mut list, mut section) = ("", "");
    for &(number, line) in lines {
        let (key, value) = entry(line).unwrap_or_default();
        if !is_script && line.starts_with('[') {
            section = line.trim();
        }
        if is_among(key, "install_requires console_scripts tests_require extras_require") {
            list = key;
            package.is_partly_read |= is_script
                && key == "install_requires"
                && !value.starts_with('[')
                && package.dependencies.is_empty();
        } else if !is_script && indentation(line) == 0 && !line.is_empty() {
            list = if section == "[options.extras_require]" { "extras_require" } else { "" };
            match (section, key) {
                ("[metadata]", "name") => package.set_name(Some(value)),
                ("[metadata]", "description") => package.description = package.fact(value, number),
                _ => {}
            }
            continue;
        }
        let written =
            if key == list || line.trim_end().ends_with('[') { value } else { line.trim() };
        let written = if is_script && list == "extras_require" {
            written.split_once(": [").map_or(written, |it| it.1)
        } else {
            written
        };
        for item in if is_script { strings(written) } else { vec![written] } {
            match (list, item.split_once('='), python_requirement(item)) {
                ("console_scripts", Some((name, target)), _) => {
                    package.programs.push((
                        name.trim().to_owned(),
                        Fact::new(target.trim(), &package.manifest, number),
                    ));
                }
                ("install_requires", _, Some((name, versions))) => {
                    package.depend(name, versions, "", number)
                }
                ("tests_require" | "extras_require", _, Some((name, versions))) => {
                    package.depend(name, versions, "extra", number)
                }
                _ => {}
            }
        }
        let closing = if list == "extras_require" { '}' } else { ']' };
        let is_name = key == list && !value.starts_with(['[', '{']);
        if is_script && (is_name || line.trim_end().trim_end_matches([',', ')']).ends_with(closing))
        {
            list = "";
        }
    }
    package.is_virtual = !package.is_named;
}

fn ruby(package: &mut Package, lines: &Lines) {
    let mut group = "";
    for &(number, line) in lines {
        let (line, texts) = (line.trim(), strings(line));
        let word = first_word(
            line.split_once('.').filter(|(it, _)| first_word(it) == *it).map_or(line, |it| it.1),
        );
        let version = texts
            .get(1)
            .copied()
            .filter(|it| it.starts_with(|it: char| "~<>=".contains(it) || it.is_ascii_digit()));
        match (word, texts.first()) {
            ("group", _) => {
                group = if line.contains(":test") || line.contains(":development") {
                    "dev"
                } else {
                    "optional"
                }
            }
            ("end", _) => group = "",
            ("name", name) => {
                package.set_name(name.copied().or(Some(paths::stem(&package.manifest.clone()))))
            }
            ("summary", Some(text)) => package.description = package.fact(text, number),
            ("gem" | "add_dependency" | "add_runtime_dependency", Some(name)) => {
                package.depend(name, version.unwrap_or_default(), group, number)
            }
            ("add_development_dependency", Some(name)) => {
                package.depend(name, version.unwrap_or_default(), "dev", number)
            }
            _ => {}
        }
    }
    package.is_virtual = !package.is_named;
}

fn gradle(package: &mut Package, lines: &Lines) {
    package.is_virtual = package.folder().is_empty()
        && !lines.iter().any(|(_, line)| line.contains("mplementation"));
    for &(number, line) in lines {
        let (word, texts) = (first_word(line.trim()), strings(line));
        let lower = word.to_lowercase();
        if word == "description" {
            package.description = texts.first().and_then(|text| package.fact(text, number));
        } else if ["implementation", "api", "compileonly", "runtimeonly", "annotationprocessor"]
            .iter()
            .any(|it| lower.ends_with(it))
        {
            let group = if lower.contains("test") { "test" } else { "" };
            let catalogued = line
                .find("libs.")
                .map(|at| line[at..].split([')', ' ']).next().unwrap_or_default());
            match texts.first().map(|it| it.splitn(3, ':').collect::<Vec<_>>()).unwrap_or_default()
                [..]
            {
                _ if line.contains("project") => {}
                [owner, name, ref version @ ..] => package.depend(
                    &format!("{owner}:{name}"),
                    version.first().unwrap_or(&""),
                    group,
                    number,
                ),
                _ => match catalogued {
                    Some(alias) => package.depend(alias, "", group, number),
                    None => package.is_partly_read = true,
                },
            }
        }
    }
}

fn mix(package: &mut Package, lines: &Lines) {
    for &(number, line) in lines {
        let (line, texts) = (line.trim(), strings(line));
        if let Some(name) = line.strip_prefix("app: :") {
            package.set_name(Some(first_word(name)));
        } else if line.starts_with("description:") || line.starts_with("@description") {
            package.description = package
                .description
                .take()
                .or(texts.first().and_then(|text| package.fact(text, number)));
        } else if !texts.is_empty()
            && let Some(name) = line.trim_start_matches('[').strip_prefix("{:")
        {
            package.depend(
                first_word(name),
                texts[0],
                if line.contains("only:") { "dev" } else { "" },
                number,
            );
        }
    }
}

fn pubspec(package: &mut Package, lines: &Lines) {
    let mut section = "";
    for (at, &(number, line)) in lines.iter().enumerate() {
        let Some((key, value)) = line.trim().split_once(':') else { continue };
        let value = value.trim().trim_matches(['"', '\'']);
        section = if indentation(line) == 0 { key } else { section };
        match (section, indentation(line)) {
            ("name", 0) => package.set_name(Some(value)),
            ("description", 0) => {
                let more =
                    lines[at + 1..].iter().map(|it| it.1).take_while(|it| indentation(it) > 0);
                let whole = [value.trim_start_matches(['>', '|', '-'])]
                    .into_iter()
                    .chain(more)
                    .collect::<Vec<_>>()
                    .join(" ");
                package.description = package.fact(&whole, number);
            }
            ("dependencies", 2) => package.depend(key, value, "", number),
            ("dev_dependencies", 2) => package.depend(key, value, "dev", number),
            _ => {}
        }
    }
}

fn swift(package: &mut Package, lines: &Lines) {
    for &(number, line) in lines {
        match strings(line)[..] {
            [url, ref versions @ ..] if line.contains("url:") => {
                package.depend(
                    paths::name(url).trim_end_matches(".git"),
                    versions.first().unwrap_or(&""),
                    "",
                    number,
                );
            }
            [name, ..] if line.contains("name:") && !package.is_named => {
                package.set_name(Some(name))
            }
            _ => {}
        }
    }
}
