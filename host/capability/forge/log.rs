//! `failure-log`: what the failed steps of a run printed.

use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use regex::Regex;

use super::runs::RawCheck;
use super::{Forge, truncate};
use crate::capability::{Deadline, Result, text};
use crate::wit::forge::LogLines;

const LONGEST_LOG: u32 = 5000;
/// `gh` gives this name to every line of a job when GitHub has no log for each step.
const UNKNOWN_STEP: &str = "UNKNOWN STEP";
const STEP_OPENINGS: &[&str] =
    &["##[group]Run ", "Post job cleanup.", "Cleaning up orphan processes"];

/// Colours, cursor movements and links, once `gh` has written their escape character as `^[`.
static SPELT_ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\^\[(?:\[[0-9;?]*[mKGHJABCDEFhl]|\[[0-9][0-9;:]*m|\][0-9]+;.*?(?:\^G|\^\[\\)|\(B)")
        .expect("the pattern is valid")
});

struct Line<'a> {
    job: &'a str,
    step: &'a str,
    time: Option<Timestamp>,
    printed: &'a str,
}

impl Forge {
    pub(crate) fn failure_log(&self, id: u64, limit: u32, deadline: &Deadline) -> Result<LogLines> {
        let output = self.output(&["run", "view", &id.to_string(), "--log-failed"], deadline)?;
        let output = String::from_utf8_lossy(&output);
        let mut lines: Vec<_> = output.lines().map(Line::labelled).collect();
        let has_steps = !lines.is_empty() && lines.iter().all(|line| line.step != UNKNOWN_STEP);
        let jobs = if has_steps { Vec::new() } else { self.failed_jobs(id, deadline)? };

        // Where a newer `gh` would print a whole job, an older one prints nothing.
        let whole_job;
        if lines.is_empty()
            && let Some(job) = jobs.first()
        {
            let path = format!("actions/jobs/{}/logs", job.database_id);
            whole_job = String::from_utf8_lossy(&self.get(&path, &[], deadline)?).into_owned();
            lines.extend(whole_job.lines().map(|line| Line::new(&job.name, UNKNOWN_STEP, line)));
        }

        // Each job keeps its own last lines, so that one long log cannot push the others out.
        let by_job: Vec<_> = lines.chunk_by(|a, b| a.job == b.job).collect();
        let limit = limit.min(LONGEST_LOG);
        let share = (limit as usize / by_job.len().max(1)).max(1);
        let mut log = LogLines { lines: Vec::new(), truncated: false };
        for lines in by_job {
            let failed = match lines[0].step {
                UNKNOWN_STEP => failed_steps(lines, jobs.iter().find(|it| it.name == lines[0].job)),
                _ => lines.iter().collect(),
            };
            let printed = Vec::from_iter(failed.iter().map(|line| as_displayed(line.printed)));
            // Masked whole, since a key spans lines and a cut could hide what it is.
            let printed = self.secrets.mask(&printed.join("\n")).into_owned();
            let left_out = failed.len().saturating_sub(share);
            let kept = printed.split('\n').take(failed.len()).skip(left_out);
            log.lines.extend(kept.map(|line| text::clip_line(line, 0).into_owned()));
            log.truncated |= left_out > 0;
        }
        log.truncated |= truncate(&mut log.lines, limit);
        Ok(log)
    }
}

impl<'a> Line<'a> {
    /// From `job<TAB>step<TAB>timestamp text`.
    fn labelled(line: &'a str) -> Self {
        match line.splitn(3, '\t').collect::<Vec<_>>()[..] {
            [job, step, stamped] => Self::new(job, step, stamped),
            _ => Self::new("", "", line),
        }
    }

    fn new(job: &'a str, step: &'a str, stamped: &'a str) -> Self {
        let stamped = stamped.trim_start_matches('\u{feff}');
        let (first_word, rest) = stamped.split_once(' ').unwrap_or((stamped, ""));
        let time = first_word.parse().ok();
        Self { job, step, time, printed: if time.is_some() { rest } else { stamped } }
    }
}

/// Picks the failed steps out of a whole job's log, by the runner's own marks and the steps' times.
fn failed_steps<'l, 'a>(lines: &'l [Line<'a>], job: Option<&RawCheck>) -> Vec<&'l Line<'a>> {
    let opens_step = |line: &Line<'_>| STEP_OPENINGS.iter().any(|it| line.printed.starts_with(it));
    let steps: Vec<_> = lines.chunk_by(|_, next| !opens_step(next)).collect();
    let is_error = |line: &Line<'_>| line.printed.starts_with("##[error]");
    // A step that may fail without failing the job prints an error too.
    let is_fatal_error = |line: &Line<'_>| {
        let mut failed = job.into_iter().flat_map(RawCheck::failed_steps);
        is_error(line) && failed.any(|step| line.time.is_some_and(|time| ran_at(step, time)))
    };
    let holding = |is_wanted: &dyn Fn(&Line<'_>) -> bool| {
        let steps = steps.iter().filter(|step| step.iter().any(is_wanted));
        Some(steps.flat_map(|step| step.iter()).collect::<Vec<_>>()).filter(|it| !it.is_empty())
    };
    holding(&is_fatal_error).or_else(|| holding(&is_error)).unwrap_or_else(|| {
        lines.iter().take_while(|line| !STEP_OPENINGS[1..].contains(&line.printed)).collect()
    })
}

/// A step's times are rounded down to the second.
fn ran_at(step: &RawCheck, time: Timestamp) -> bool {
    let since = |mark: &Option<String>| Some(time.duration_since(mark.as_ref()?.parse().ok()?));
    since(&step.started_at).is_some_and(|passed| !passed.is_negative())
        && since(&step.completed_at).is_some_and(|passed| passed < SignedDuration::from_secs(1))
}

/// What a terminal would show: no escape sequences, and only the last state of a progress bar.
fn as_displayed(printed: &str) -> String {
    let printed = SPELT_ESCAPES.replace_all(printed, "");
    let last = printed.rsplit('\r').find(|state| !state.is_empty()).unwrap_or_default();
    anstream::adapter::strip_str(last).to_string()
}
