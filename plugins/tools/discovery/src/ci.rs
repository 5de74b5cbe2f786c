//! The files that define a project's CI jobs.

use sleuth_sdk::{Citation, Report};
use sleuth_text::prose::count;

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

/// The words in the names of files whose jobs check a change, the most telling first.
const CHECKS: [&str; 10] =
    ["ci", "test", "build", "check", "main", "lint", "pull", "pr", "config", "run"];

fn rank(path: &str) -> Option<usize> {
    let words = sleuth_text::words::split(sleuth_paths::stem(path));
    CHECKS.iter().position(|check| words.iter().any(|word| word.trim_end_matches('s') == *check))
}

/// Whether its name says that its jobs check a change, rather than publish, label or tidy.
pub fn checks_changes(path: &str) -> bool {
    rank(path).is_some()
}

/// Those that check a change come first.
pub fn files(survey: &Survey) -> Vec<&str> {
    let is_definition = |path: &&str| PLACES.iter().any(|start| path.starts_with(start));
    let mut files: Vec<_> = survey.paths.iter().map(String::as_str).filter(is_definition).collect();
    files.sort_by_cached_key(|path| (rank(path).unwrap_or(usize::MAX), path.len()));
    files
}

pub fn report(survey: &Survey) -> Report {
    let files = files(survey);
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
