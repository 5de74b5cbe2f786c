//! `review`: the built-in review rules. Each is a module that makes findings from one [`Survey`].

mod baseline;
mod clock;
mod cycles;
mod descriptor;
mod diagram;
mod erased;
mod finding;
mod fragments;
mod graph;
mod hotspots;
mod mentions;
mod oversized;
mod provenance;
mod reading;
mod silences;
mod sketched;
mod source;
mod survey;
#[cfg(test)]
mod tests;
mod untested;
mod unused;

use sleuth_review_report::{self as report, Silences};
use sleuth_sdk::types::Span;
use sleuth_sdk::{Descriptor, Error, Report, Result, Status, Tool};
use sleuth_text::prose::count;

use crate::baseline::Baseline;
use crate::clock::{Clock, Stage};
use crate::finding::Findings;
use crate::mentions::Mentions;
use crate::reading::Reading;
use crate::survey::Survey;

/// What the rules work from.
struct Review {
    survey: Survey,
    /// Set if only what a change introduced is to be reported.
    baseline: Option<Baseline>,
    silences: Silences,
    clock: Clock,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// Apply only the rules of this category.
    category: Option<Category>,
    /// Report only on this file or folder. Uses elsewhere still count.
    path: Option<String>,
    /// Report only what the work since this revision introduced. `:base` is the branch's trunk.
    since: Option<String>,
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

impl Arguments {
    fn wants(&self, category: Category) -> bool {
        self.category.is_none_or(|only| only == category)
    }
}

impl Tool for Review {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let clock = Clock::start();
        let baseline = arguments.since.as_deref().map(Baseline::since).transpose()?;
        let reading = Reading {
            within: arguments.path.as_deref().unwrap_or_default(),
            baseline: baseline.as_ref(),
            wants_tests: arguments.wants(Category::Untested),
            wants_unused: arguments.wants(Category::Unused),
            wants_sizes: arguments.wants(Category::Oversized),
            clock: &clock,
        };
        let silences = silences::find()?;
        let review = Self { survey: reading.survey()?, baseline, silences, clock };
        let report = review.coverage(&arguments)?;
        review.apply_rules(&arguments, report)
    }
}

impl Review {
    /// A report that says what was read and what was not.
    fn coverage(&self, arguments: &Arguments) -> Result<Report> {
        let survey = &self.survey;
        let (parsed, tally) = (survey.subjects().count(), sketched::tally(&survey.sketched));
        let has_sizes = arguments.wants(Category::Oversized) || arguments.wants(Category::Hotspots);
        if parsed == 0 && (tally.is_none() || !has_sizes) {
            // No findings would pass for a clean bill of health.
            let unparsed = tally.map(|tally| format!(", only {tally}")).unwrap_or_default();
            let cause = match survey.foreign {
                0 => format!("there is no source file that can be parsed{unparsed}"),
                _ => "all of the source that can be parsed is generated or vendored".to_owned(),
            };
            return Err(Error::new(cause));
        }
        let mut report = Report::default()
            .evidence(format!("Reviewed {}.", count(parsed, "parsed source file")));
        if let Some(baseline) = &self.baseline {
            report = baseline.added_lines.attach(report.evidence(baseline.description()));
        }
        if let Some(tally) = tally {
            report = report
                .evidence(format!("Not parsed, so checked only for size and hotspots: {tally}."));
        }
        if survey.foreign > 0 {
            report = report.evidence(format!(
                "Left out as generated or vendored: {}.",
                count(survey.foreign, "file")
            ));
        }
        if let Some(shortfall) = &survey.shortfall {
            let hint = "`sleuth review FOLDER` starts with that folder";
            report = report.warning(format!("{}; {hint}", shortfall.warning("the review")));
        }
        Ok(self.silences.attach(report))
    }

    /// Among findings of one risk, those of the rules that are surest and quickest to act on come first.
    fn apply_rules(&self, arguments: &Arguments, mut report: Report) -> Result<Report> {
        let (mut findings, mut support) = (Findings::new(&self.silences), Vec::new());
        let diagram = diagram::Diagram::of(&self.survey).citation();
        let (mut cycles, mut untested) = (Vec::new(), Vec::new());
        if arguments.wants(Category::Cycles) {
            cycles = cycles::findings(self, &mut support)?;
        }
        if arguments.wants(Category::Unused) || arguments.wants(Category::Untested) {
            let mentions = Mentions::count(self)?;
            report
                .warnings
                .extend(mentions.shortfall.iter().map(|it| it.warning("the search for uses")));
            if !mentions.is_complete {
                report = report.warning("not every file was searched for uses: only what is private to a file is called unused, and nothing untested");
            }
            if arguments.wants(Category::Unused) {
                findings.extend(unused::findings(self, &mentions)?);
            }
            if arguments.wants(Category::Untested) && mentions.is_complete {
                untested = untested::findings(self, &mentions);
            }
        }
        if arguments.wants(Category::Hotspots) {
            match hotspots::findings(self) {
                Ok(hotspots) => findings.extend(hotspots),
                Err(error) => {
                    report =
                        report.evidence(format!("Hotspots were not looked for: {}.", error.message))
                }
            }
        }
        if self.clock.must_end(Stage::Judging) {
            report =
                report.warning("time ran out, so some hotspots and unused variants may be missing");
        }
        findings.extend(cycles);
        // A file that should be deleted needs no test.
        let unused_files = findings.paths_of("unused-file");
        untested
            .retain(|it| it.place.path.as_ref().is_none_or(|path| !unused_files.contains(path)));
        findings.extend(untested);
        let oversized = oversized::reported(self)?;
        if arguments.category == Some(Category::Oversized) {
            findings.extend(oversized.iter().map(|it| it.finding()));
        } else if let Some(summary) = oversized::summary(&oversized, &mut support) {
            report.evidence.insert(0, summary);
        }

        let (findings, total) = findings.worst_first();
        if total > findings.len() {
            report =
                report.warning(format!("kept the worst {} of {total} findings", findings.len()));
        }
        report.summary = count(findings.len(), "finding");
        let text = report::text(&findings, &report.evidence);
        Ok(report
            .status(Status::Answered)
            .headline(report::headline(&findings))
            .text(text)
            .results(findings)
            .results(support)
            .results([diagram]))
    }

    /// Whether a comment silences the rule at one of these lines.
    fn is_silenced(&self, rule: &str, path: &str, start_line: u32, end_line: u32) -> bool {
        self.silences.cover(rule, path, Some(Span { start_line, end_line }))
    }
}

sleuth_sdk::tool!(Review);
