//! `codeowners`: answers "who owns src/net" from the repository's CODEOWNERS file.

mod rules;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Descriptor, Examples, Report, Result, Status, Tool, files};

use crate::rules::Rule;

/// In the order in which GitHub looks.
const PLACES: &[&str] = &[".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];
const MOST_BYTES: u32 = 3 << 20;
const MOST_FILES: u32 = 5000;
const QUESTIONS: &[&str] = &[
    "who owns {path}",
    "owners of {path}",
    "{path} code owners",
    "which team owns {path}",
    "who is the code owner for {path}",
    "who is responsible for {path}",
    "who is in charge of {path}",
    "whose file is {path}",
    "who does {path} belong to",
    "who must approve changes to {path}",
    "whose approval do I need for {path}",
    "who has to sign off on {path}",
    "who gets asked to review {path}",
    "required reviewers for {path}",
    "what does codeowners say about {path}",
];

struct CodeOwners;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// A file or a folder.
    path: String,
}

impl Tool for CodeOwners {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        Descriptor::new("codeowners", "Says who owns a file or a folder, according to CODEOWNERS.")
            .title("Reading CODEOWNERS")
            .examples(Examples::new(QUESTIONS).argument("path", "{path}"))
    }

    fn run(Arguments { path }: Arguments) -> Result<Report> {
        // With this status the planner goes on to other tools, such as the history.
        let not_ours = |why: &str| Ok(Report::new(why).status(Status::NotApplicable));
        let Some(file) = PLACES.iter().find_map(|place| files::read(place, None, MOST_BYTES).ok())
        else {
            return not_ours("there is no CODEOWNERS file");
        };
        let mut report = Report::new("").confidence(1.0);
        let paths = match files::paths(&Scope::paths([&path]), &[], MOST_FILES) {
            Ok(listing) if listing.truncated => {
                report = report.warning(format!("only the first {MOST_FILES} files were counted"));
                listing.paths
            }
            Ok(listing) => listing.paths,
            // A file that is yet to be written has an owner too.
            Err(error) if error.code == "not-found" && path.contains(['/', '.']) => {
                vec![path.clone()]
            }
            Err(error) => return not_ours(&error.message),
        };

        let rules = rules::parse(&file.text);
        let mut counts: BTreeMap<&Rule, usize> = BTreeMap::new();
        for rule in paths.iter().filter_map(|path| rules::deciding(&rules, path)) {
            *counts.entry(rule).or_default() += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        report.summary = format!("{} of {} rules apply", counts.len(), rules.len());
        let headline = match counts[..] {
            [] => format!("No rule in {} covers {path}.", file.path),
            [(rule, count), ..] if count == paths.len() => {
                format!("{path} is owned by {}.", rule.owners_in_words())
            }
            [(rule, count), ..] => {
                let (total, owners) = (paths.len(), rule.owners_in_words());
                format!("Of the {total} files in {path}, {owners} owns {count}.")
            }
        };
        let cite = |(rule, count): (&Rule, usize)| {
            Citation::line(&file.path, rule.line)
                .data("owners", rule.owners.clone())
                .data("files", count)
        };
        Ok(report.headline(headline).results(counts.into_iter().map(cite)))
    }
}

sleuth_sdk::tool!(CodeOwners);
