//! `review`: the built-in review rules. Each is a module that makes findings from one [`Survey`].

mod cycles;
mod descriptor;
mod diagram;
mod erased;
mod finding;
mod fragments;
mod hotspots;
mod mentions;
mod oversized;
mod rings;
mod sketched;
mod survey;
mod untested;
mod unused;

use sleuth_heuristics::prose::count;
use sleuth_review_report as review;
use sleuth_sdk::{Descriptor, Error, Report, Result, Status, Tool};

use crate::mentions::Mentions;
use crate::survey::Survey;

/// Keeps a report within what one message to the host may hold.
const MOST_FINDINGS: usize = 4000;

struct Review;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// Apply only the rules of this category.
    category: Option<Category>,
    /// Report only on this file or folder. Uses elsewhere still count.
    path: Option<String>,
}

#[derive(Clone, Copy, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Category {
    Unused,
    Untested,
    Cycles,
    Hotspots,
    Oversized,
}

impl Tool for Review {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let wants = |category| arguments.category.is_none_or(|only| only == category);
        let survey = Survey::take(arguments.path.as_deref(), wants(Category::Untested))?;
        let mut report = Report::default().evidence(format!(
            "Reviewed {}.",
            count(survey.subjects().count(), "parsed source file")
        ));
        let tally = sketched::tally(&survey.sketched);
        let has_sizes = wants(Category::Oversized) || wants(Category::Hotspots);
        if survey.subjects().next().is_none() && (survey.sketched.is_empty() || !has_sizes) {
            // No findings would pass for a clean bill of health.
            let unparsed = tally.map(|tally| format!(", only {tally}")).unwrap_or_default();
            return Err(Error::new(format!(
                "there is no source file that can be parsed{unparsed}"
            )));
        }
        if let Some(tally) = tally {
            report = report
                .evidence(format!("Not parsed, so checked only for size and hotspots: {tally}."));
        }
        report.warnings.extend(survey.warnings.clone());

        let (mut findings, mut support) = (Vec::new(), Vec::new());
        let modules = diagram::Diagram::of(&survey);
        if wants(Category::Cycles) {
            findings.extend(cycles::findings(&survey, &mut support)?);
        }
        if wants(Category::Hotspots) {
            match hotspots::findings(&survey) {
                Ok(hotspots) => findings.extend(hotspots),
                Err(cause) => {
                    report = report.evidence(format!("Hotspots were not looked for: {cause}."))
                }
            }
        }
        if wants(Category::Unused) || wants(Category::Untested) {
            let mentions = Mentions::count(&survey)?;
            if !mentions.is_complete {
                report = report.warning("too large to read whole: only what is private to a file is called unused, and nothing untested");
            }
            if wants(Category::Unused) {
                findings.extend(unused::findings(&survey, &mentions)?);
            }
            if wants(Category::Untested) && mentions.is_complete {
                findings.extend(untested::findings(&survey, &mentions));
            }
        }
        if wants(Category::Oversized) {
            findings.extend(oversized::findings(&survey));
        }

        let mut findings: Vec<_> =
            findings.into_iter().map(finding::Finding::into_citation).collect();
        findings.sort_by_key(review::rank);
        if findings.len() > MOST_FINDINGS {
            report = report
                .warning(format!("kept the worst {MOST_FINDINGS} of {} findings", findings.len()));
            findings.truncate(MOST_FINDINGS);
        }
        report.summary = count(findings.len(), "finding");
        Ok(report
            .status(Status::Answered)
            .headline(review::headline(&findings))
            .text(review::text(&findings))
            .results(findings)
            .results(support)
            .results([modules.citation()]))
    }
}

sleuth_sdk::tool!(Review);
