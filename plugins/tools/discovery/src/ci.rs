//! The files that define a project's CI jobs.

use sleuth_heuristics::prose::count;
use sleuth_sdk::{Citation, Report};

use crate::survey::Survey;

/// What their paths start with, for each of the usual services.
const PLACES: &[&str] = &[
    ".github/workflows/",
    ".forgejo/workflows/",
    ".gitea/workflows/",
    ".gitlab-ci",
    ".circleci/",
    ".travis",
    ".ci/",
    ".buildkite/",
    ".cirrus.",
    ".drone.",
    ".woodpecker",
    ".appveyor.",
    "appveyor.",
    "azure-pipelines",
    "bitbucket-pipelines.",
    "Jenkinsfile",
];

pub fn is_definition(path: &str) -> bool {
    PLACES.iter().any(|start| path.starts_with(start))
}

pub fn report(survey: &Survey) -> Report {
    let mut files: Vec<_> = survey.paths.iter().filter(|path| is_definition(path)).collect();
    // The jobs that check a change come before those that publish, label or tidy.
    files.sort_by_cached_key(|path| {
        let name = sleuth_heuristics::paths::name(path).to_lowercase();
        let rank = ["ci", "test", "build", "check", "main"]
            .iter()
            .position(|word| name.trim_start_matches('.').starts_with(word));
        rank.unwrap_or(usize::MAX)
    });
    let headline = match &files[..] {
        [] => "No file here defines jobs for any of the usual CI services.".to_owned(),
        [only] => format!("CI is defined in {only}."),
        [first, rest @ ..] => {
            format!("CI is defined in {first} and {}.", count(rest.len(), "other file"))
        }
    };
    Report::new(count(files.len(), "CI file"))
        .headline(headline)
        .results(files.iter().map(|path| Citation::file(path)))
        .confidence(0.9)
}
