//! Whether CI passes and, if it does not, which step fails and what that printed.

use sleuth_sdk::Citation;
use sleuth_sdk::forge::{self, Check, Run};
use sleuth_text::prose::{count, list, shortened};

use crate::{Answer, Outcome, day, quoted};

const RUNS_READ: u32 = 50;
const JOBS_SHOWN: u32 = 8;
const LOG_LINES_READ: u32 = 2000;
const LOG_LINES_SHOWN: usize = 20;
const LINES_BEFORE_AN_ERROR: usize = 3;
const END_OF_A_FAILED_STEP: &str = "##[error]Process completed with exit code";
const ERROR_MARKS: &[&str] = &["error", "Error", "ERROR", "FAIL", "panicked", "Traceback", "fatal"];

/// The newest run of each workflow on the current branch.
pub fn latest() -> Outcome {
    let found = forge::runs(&["this-branch".to_owned()], RUNS_READ)?;
    let place = found
        .branch
        .as_ref()
        .map_or_else(|| format!("in {}", found.project), |branch| format!("on {branch}"));
    let Some(newest) = found.runs.first() else {
        return Ok(Answer::without_evidence(format!(
            "GitHub lists no CI runs {place}, which is no evidence that CI passes."
        )));
    };
    let mut latest: Vec<&Run> = Vec::new();
    for run in &found.runs {
        if !latest.iter().any(|known| known.workflow == run.workflow) {
            latest.push(run);
        }
    }
    let unsettled: Vec<_> = latest
        .iter()
        .filter(|run| !matches!(&*run.state, "success" | "skipped" | "neutral"))
        .collect();
    let mut answer = if let Some(failed) = latest.iter().find(|run| is_failure(&run.state)) {
        explain(failed.id, &format!("CI is failing {place}"))?
    } else if !unsettled.is_empty() {
        let states =
            unsettled.iter().map(|run| format!("{} is {}", run.workflow, words(&run.state)));
        Answer::new(format!("CI has no verdict {place}: {}.", list(states, "and")))
    } else if latest.iter().any(|run| run.state == "success") {
        let passed = latest.iter().filter(|run| run.state == "success").map(|run| &run.workflow);
        Answer::new(format!(
            "CI is passing {place}: {} succeeded when last run.",
            list(passed, "and")
        ))
    } else {
        Answer::without_evidence(format!(
            "Every workflow {place} was skipped when last run, which is no evidence that CI passes."
        ))
    };
    let rows = latest.iter().map(|run| {
        format!("  {}: {}  ({}, {})", run.workflow, words(&run.state), day(&run.created), run.title)
    });
    answer.paragraph(["The latest run of each workflow:".to_owned()].into_iter().chain(rows));
    if found.head.is_some_and(|head| head != newest.commit) {
        answer.paragraph([
            "The newest run is not of the commit that is checked out here.".to_owned()
        ]);
    }
    let explained = answer.results.first().and_then(|result| result.data.get("id")?.as_u64());
    answer
        .results
        .extend(latest.iter().filter(|run| Some(run.id) != explained).map(|run| citation(run)));
    Ok(answer)
}

pub fn run(id: u64) -> Outcome {
    explain(id, &format!("Run {id}"))
}

fn explain(id: u64, opening: &str) -> Outcome {
    let details = forge::view_run(id, JOBS_SHOWN)?;
    let run = &details.run;
    let failed: Vec<_> = details.jobs.iter().filter(|job| is_failure(&job.state)).collect();
    let mut answer = Answer::new(match failed.first() {
        Some(job) => {
            let step = job
                .failed_steps
                .first()
                .map_or(String::new(), |step| format!(", at the step \"{step}\""));
            format!(
                "{opening}: the workflow {} failed in the job \"{}\"{step}.",
                run.workflow, job.name
            )
        }
        None => format!(
            "{opening}: the state of the workflow {} is {}.",
            run.workflow,
            words(&run.state)
        ),
    });
    if !failed.is_empty() {
        // Logs expire, and the failing step is worth knowing without them.
        match forge::failure_log(id, LOG_LINES_READ) {
            Ok(log) if log.lines.is_empty() => {
                answer.paragraph(["GitHub has no log of that step.".to_owned()])
            }
            Ok(log) => {
                answer.paragraph(excerpt(&log.lines).map(|line| quoted(&shortened(line, 200))))
            }
            Err(error) => {
                answer.paragraph([format!("Its log could not be read: {}.", error.message)])
            }
        }
    }
    if failed.len() > 1 {
        let heading = format!(
            "{}{} failed:",
            if details.truncated { "At least " } else { "" },
            count(failed.len(), "job")
        );
        answer.paragraph([heading].into_iter().chain(failed.into_iter().map(check_row)));
    }
    answer.paragraph([run.url.clone()]);
    answer.results.push(citation(run));
    Ok(answer)
}

/// The lines from just before the first error, or else the last ones.
fn excerpt(log: &[String]) -> impl Iterator<Item = &str> {
    let mut lines = Vec::new();
    let mut is_in_heading = false;
    for line in log {
        // A step opens with its script and settings, which may mention errors that never happened.
        is_in_heading = (is_in_heading || line.starts_with("##[group]Run "))
            && !line.starts_with("##[endgroup]")
            && !line.starts_with("##[error]");
        let is_group_mark = line.starts_with("##[group]") || line.starts_with("##[endgroup]");
        if !is_in_heading && !is_group_mark && !line.trim().is_empty() {
            lines.push(line.as_str());
        }
    }
    // What follows the first failed step's last line is from another job.
    if let Some(last) = lines.iter().position(|line| line.starts_with(END_OF_A_FAILED_STEP)) {
        lines.truncate(last + 1);
    }
    // A mark must not be part of a name, as in `thiserror` or `test_error_page ... ok`.
    let is_error = |line: &&str| {
        let mut words =
            line.split(|letter: char| letter.is_whitespace() || ":[]#".contains(letter));
        words.any(|word| {
            ERROR_MARKS.contains(&word)
                || word == "FAILED"
                || (word.ends_with("Error") && line.contains("Error:"))
        })
    };
    let tail = lines.len().saturating_sub(LOG_LINES_SHOWN);
    let start = lines
        .iter()
        .position(is_error)
        .map_or(tail, |at| at.saturating_sub(LINES_BEFORE_AN_ERROR).min(tail));
    lines
        .into_iter()
        .skip(start)
        .take(LOG_LINES_SHOWN)
        .map(|line| line.trim_start_matches("##[error]"))
}

pub fn check_row(check: &Check) -> String {
    let steps = if check.failed_steps.is_empty() {
        String::new()
    } else {
        format!(" at {}", list(&check.failed_steps, "and"))
    };
    format!("  {}: {}{steps}", check.name, words(&check.state))
}

fn is_failure(state: &str) -> bool {
    matches!(state, "failure" | "timed_out" | "startup_failure")
}

fn words(state: &str) -> String {
    state.replace('_', " ")
}

fn citation(run: &Run) -> Citation {
    Citation::new("ci-run")
        .data("id", run.id)
        .data("workflow", &*run.workflow)
        .data("state", &*run.state)
        .data("branch", &*run.branch)
        .data("url", &*run.url)
}
