//! The terms that a project is under, from its manifest or from the words of its licence files.

use sleuth_paths as paths;
use sleuth_sdk::{Citation, Report, Status};
use sleuth_text::prose::{count, list};

use crate::survey::{self, Survey};

/// A licence's name, and words that only its text holds.
const LICENCES: &[(&str, &str)] = &[
    ("BSL-1.0", "boost software license"),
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

pub fn report(survey: &Survey) -> Report {
    let files = survey.shallowest(paths::is_licence);
    let declared = survey
        .packages()
        .iter()
        .filter(|it| it.folder() == survey.folder)
        .find_map(|it| it.licence.clone());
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
