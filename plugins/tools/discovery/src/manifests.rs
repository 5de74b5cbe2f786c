//! What manifests and licence files say. They are read line by line, so that each fact has a place.

use sleuth_heuristics::paths;
use sleuth_heuristics::prose::{count, list};
use sleuth_sdk::{Citation, Report, Status};

use crate::survey::{self, Fact, Survey};

/// A licence's name, and words that only its text holds.
const LICENCES: &[(&str, &str)] = &[
    ("MIT", "permission is hereby granted, free of charge"),
    ("Apache-2.0", "apache license"),
    ("AGPL", "gnu affero general public license version"),
    ("LGPL", "gnu lesser general public license version"),
    ("GPL", "gnu general public license"),
    ("MPL", "mozilla public license"),
    ("BSD-3-Clause", "to endorse or promote"),
    ("BSD", "redistribution and use in source and binary forms"),
    ("ISC", "permission to use, copy, modify, and/or distribute"),
];

/// Those nearest to the root, the most telling kind first.
pub fn all(survey: &Survey) -> Vec<&str> {
    let mut manifests = survey.shallowest(paths::is_manifest);
    manifests
        .sort_by_key(|path| paths::MANIFESTS.iter().position(|&name| name == paths::name(path)));
    manifests
}

/// The first string given for `key` in a manifest at the root, as in `name = "x"` or `"name": "x"`.
pub fn field(survey: &Survey, key: &str) -> Option<Fact> {
    all(survey).into_iter().filter(|path| survey::depth(path) == 0).find_map(|path| {
        survey::lines(path).iter().find_map(|(number, line)| {
            let (name, value) = entry(line)?;
            let text = value.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
            (name == key && text.contains(char::is_alphabetic))
                .then(|| Fact::new(text, path, *number))
        })
    })
}

/// The key and the value of a line in TOML, JSON and their like.
pub fn entry(line: &str) -> Option<(&str, &str)> {
    let line = line.trim().trim_end_matches(',');
    let (key, value) = match line.strip_prefix('"') {
        Some(quoted) => quoted.split_once("\":").or_else(|| quoted.split_once("\" ="))?,
        None => line.split_once(['=', ':'])?,
    };
    Some((key.trim(), value.trim()))
}

pub fn dependencies(survey: &Survey) -> Report {
    let opens_list = |line: &str| {
        let word = line
            .trim_start_matches(|letter: char| !letter.is_alphabetic())
            .trim_start_matches("workspace.");
        let openings = [
            "dependencies",
            "install_requires",
            "require ",
            "require\"",
            "defp deps",
            "gem ",
            "PackageReference",
            "libraryDependencies",
        ];
        openings.iter().any(|opening| word.starts_with(opening))
            || line.contains("add_dependency")
            || line.contains("poetry.dependencies")
    };
    let cite = |path: &str| {
        let lines = survey::lines(path);
        match lines.iter().position(|(_, line)| opens_list(line)) {
            Some(at) => {
                let section = lines[at..]
                    .iter()
                    .take(12)
                    .take_while(|(_, line)| !line.trim().is_empty())
                    .map(|&(number, _)| number);
                let whole = Citation::lines(
                    path,
                    lines[at].0,
                    section.clone().last().unwrap_or(lines[at].0),
                );
                section.fold(whole, |citation, line| citation.highlight(line, 0))
            }
            None => Citation::file(path),
        }
    };
    let mut results: Vec<_> = all(survey).into_iter().take(10).map(cite).collect();
    results.sort_by_key(|result| result.start_line.is_none());
    let Some(best) = results.first() else {
        return Report::new("no manifest").status(Status::NotApplicable);
    };
    let headline = match best.start_line {
        Some(_) => format!("The dependencies are declared in {}.", best.place()),
        None => format!("Dependencies belong in {}.", best.place()),
    };
    Report::new(count(results.len(), "manifest"))
        .headline(headline)
        .results(results)
        .confidence(0.9)
}

pub fn licence(survey: &Survey) -> Report {
    let files = survey.shallowest(paths::is_licence);
    let declared = field(survey, "license");
    let recognised = files.iter().filter_map(|path| {
        let lines = survey::lines(path);
        let text = lines
            .iter()
            .take(60)
            .flat_map(|(_, line)| line.split_whitespace())
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase();
        LICENCES.iter().find(|(_, words)| text.contains(words)).map(|&(name, _)| name)
    });
    let name =
        declared.as_ref().map_or_else(|| list(recognised, "and"), |declared| declared.text.clone());
    let results: Vec<_> = files
        .iter()
        .map(|path| Citation::file(path))
        .chain(declared.map(|declared| declared.source))
        .collect();
    let Some(best) = results.first() else {
        return Report::new("no licence file").status(Status::NotApplicable);
    };
    let headline = match name.as_str() {
        "" => format!("The licence is in {}.", best.place()),
        name => format!("The licence is {name}; see {}.", best.place()),
    };
    Report::new(count(files.len(), "licence file"))
        .headline(headline)
        .results(results)
        .confidence(0.95)
}
