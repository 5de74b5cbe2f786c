//! `view-run`: one CI run and its jobs.

use serde::Deserialize;

use super::{Forge, truncate};
use crate::capability::{Deadline, Result};
use crate::wit::forge::{Check, Run, RunDetails};

const FIELDS: &str =
    "databaseId,workflowName,displayTitle,status,conclusion,headBranch,headSha,createdAt,url";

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
#[serde(default, rename_all = "camelCase")]
pub(super) struct RawCheck {
    pub(super) database_id: u64,
    #[serde(alias = "context")]
    pub(super) name: String,
    #[serde(alias = "state")]
    status: String,
    conclusion: String,
    #[serde(alias = "detailsUrl", alias = "targetUrl")]
    url: String,
    /// An older `gh` gives a step no times.
    pub(super) started_at: Option<String>,
    pub(super) completed_at: Option<String>,
    steps: Option<Vec<RawCheck>>,
}

impl RawCheck {
    fn has_failed(&self) -> bool {
        is_failure(&state(&self.status, &self.conclusion))
    }

    pub(super) fn failed_steps(&self) -> impl Iterator<Item = &Self> {
        self.steps.iter().flatten().filter(|step| step.has_failed())
    }
}

impl Forge {
    pub(crate) fn view_run(&self, id: u64, limit: u32, deadline: &Deadline) -> Result<RunDetails> {
        let mut raw: RawRun =
            self.json(&["run", "view", &id.to_string()], &format!("{FIELDS},jobs"), deadline)?;
        let mut jobs: Vec<Check> = raw.jobs.take().into_iter().flatten().map(Check::from).collect();
        jobs.sort_by_key(|job| !is_failure(&job.state));
        let truncated = truncate(&mut jobs, limit);
        Ok(RunDetails { project: self.project.to_string(), run: raw.into(), jobs, truncated })
    }

    pub(super) fn failed_jobs(&self, id: u64, deadline: &Deadline) -> Result<Vec<RawCheck>> {
        let raw: RawRun = self.json(&["run", "view", &id.to_string()], "jobs", deadline)?;
        Ok(raw.jobs.into_iter().flatten().filter(RawCheck::has_failed).collect())
    }
}

/// The conclusion of what has finished, and otherwise its status.
pub(super) fn state(status: &str, conclusion: &str) -> String {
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
        Self {
            state: state(&raw.status, &raw.conclusion),
            failed_steps: raw.failed_steps().map(|step| step.name.clone()).collect(),
            name: raw.name,
            url: raw.url,
        }
    }
}
