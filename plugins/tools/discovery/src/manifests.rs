//! What manifests say, each fact with its place.

use sleuth_heuristics::prose::count;
use sleuth_heuristics::{manifests, paths};
use sleuth_sdk::{Citation, Report, Status};

use crate::survey::{self, Fact, Survey};

/// Those nearest to the root, the most telling kind first.
pub fn all(survey: &Survey) -> Vec<&str> {
    let mut manifests = survey.shallowest(paths::is_manifest);
    manifests
        .sort_by_key(|path| paths::MANIFESTS.iter().position(|&name| name == paths::name(path)));
    manifests
}

/// What the first manifest at the root that has `key` gives for it.
pub fn field(survey: &Survey, key: &str) -> Option<Fact> {
    all(survey).into_iter().filter(|path| survey::depth(path) == 0).find_map(|path| {
        let (text, line) = manifests::field(path, &survey::text(path), key)?;
        text.contains(char::is_alphabetic).then(|| Fact::new(text, path, line))
    })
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
