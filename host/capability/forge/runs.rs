//! `runs`, `view-run` and `failure-log`: CI.

use serde::Deserialize;

use super::{Forge, LONGEST_LIST, truncate};
use crate::capability::options::parse_options;
use crate::capability::{Deadline, Result, text};
use crate::wit::forge::{Check, FoundRuns, LogLines, Run, RunDetails};

const FIELDS: &str =
    "databaseId,workflowName,displayTitle,status,conclusion,headBranch,headSha,createdAt,url";
const LONGEST_LOG: u32 = 5000;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct RawRun {
    database_id: u64,
    workflow_name: String,
    display_title: String,
    status: String,
    conclusion: String,
    head_branch: String,
    head_sha: String,
    created_at: String,
    url: String,
    jobs: Option<Vec<RawCheck>>,
}

/// A job, a step, a check run or a commit status: GitHub names the same fields differently in each.
#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct RawCheck {
    #[serde(alias = "context")]
    name: String,
    #[serde(alias = "state")]
    status: String,
    conclusion: String,
    #[serde(alias = "detailsUrl", alias = "targetUrl")]
    url: String,
    steps: Option<Vec<RawCheck>>,
}

impl Forge {
    pub(crate) fn runs(
        &self,
        options: &[String],
        limit: u32,
        deadline: &Deadline,
    ) -> Result<FoundRuns> {
        let [this_branch] = parse_options(options, ["this-branch"])?;
        let limit = limit.min(LONGEST_LIST);
        let one_more = (limit + 1).to_string();
        let branch = self.branch.clone().filter(|_| this_branch);
        let filter = branch.as_ref().map(|branch| format!("--branch={branch}"));
        let mut arguments = vec!["run", "list", "--limit", &one_more];
        arguments.extend(filter.as_deref());
        let mut found: Vec<RawRun> = self.json(&arguments, FIELDS, deadline)?;
        let truncated = truncate(&mut found, limit);
        let runs = found.into_iter().map(Run::from).collect();
        Ok(FoundRuns {
            project: self.project.clone(),
            branch,
            head: self.head.clone(),
            runs,
            truncated,
        })
    }

    pub(crate) fn view_run(&self, id: u64, limit: u32, deadline: &Deadline) -> Result<RunDetails> {
        let mut raw: RawRun =
            self.json(&["run", "view", &id.to_string()], &format!("{FIELDS},jobs"), deadline)?;
        let mut jobs: Vec<Check> = raw.jobs.take().into_iter().flatten().map(Check::from).collect();
        jobs.sort_by_key(|job| !is_failure(&job.state));
        let truncated = truncate(&mut jobs, limit);
        Ok(RunDetails { project: self.project.clone(), run: raw.into(), jobs, truncated })
    }

    pub(crate) fn failure_log(&self, id: u64, limit: u32, deadline: &Deadline) -> Result<LogLines> {
        let output = self.output(&["run", "view", &id.to_string(), "--log-failed"], deadline)?;
        let output = String::from_utf8_lossy(&output);
        let limit = limit.min(LONGEST_LOG);
        let mut lines: Vec<_> =
            output.lines().rev().take(limit as usize + 1).map(printed_text).collect();
        let truncated = truncate(&mut lines, limit);
        lines.reverse();
        Ok(LogLines { lines, truncated })
    }
}

/// What a step printed, from a line of the form `job<TAB>step<TAB>timestamp text`.
fn printed_text(line: &str) -> String {
    let stamped = line.splitn(3, '\t').last().unwrap_or(line).trim_start_matches('\u{feff}');
    let (first_word, rest) = stamped.split_once(' ').unwrap_or((stamped, ""));
    let printed = if first_word.parse::<jiff::Timestamp>().is_ok() { rest } else { stamped };
    text::clip_line(&anstream::adapter::strip_str(printed).to_string(), 0).into_owned()
}

/// The conclusion of what has finished, and otherwise its status.
fn state(status: &str, conclusion: &str) -> String {
    match if conclusion.is_empty() { status } else { conclusion }.to_ascii_lowercase() {
        state if state == "error" => "failure".to_owned(),
        state => state,
    }
}

fn is_failure(state: &str) -> bool {
    matches!(state, "failure" | "timed_out" | "startup_failure")
}

impl From<RawRun> for Run {
    fn from(raw: RawRun) -> Self {
        Self {
            id: raw.database_id,
            state: state(&raw.status, &raw.conclusion),
            workflow: raw.workflow_name,
            title: raw.display_title,
            branch: raw.head_branch,
            commit: raw.head_sha,
            created: raw.created_at,
            url: raw.url,
        }
    }
}

impl From<RawCheck> for Check {
    fn from(raw: RawCheck) -> Self {
        let steps = raw.steps.into_iter().flatten().map(Self::from);
        Self {
            state: state(&raw.status, &raw.conclusion),
            name: raw.name,
            failed_steps: steps
                .filter(|step| is_failure(&step.state))
                .map(|step| step.name)
                .collect(),
            url: raw.url,
        }
    }
}
