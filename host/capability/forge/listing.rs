//! `runs`: the newest runs of a project, or of one branch.
//!
//! It reads the API itself, since `gh run list` does not tell a branch from a fork's of the same name.

use serde::Deserialize;
use serde_json::Value;

use super::branch::Branch;
use super::runs::state;
use super::{Forge, LONGEST_LIST, truncate};
use crate::capability::options::parse_options;
use crate::capability::{Deadline, Result};
use crate::wit::forge::{FoundRuns, Run};

const PAGE_LENGTH: usize = 100;
/// Pull requests from forks' `main` can fill whole pages.
const MOST_PAGES: usize = 5;

#[derive(Deserialize)]
struct Page {
    workflow_runs: Vec<ListedRun>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct ListedRun {
    id: u64,
    workflow_id: u64,
    name: Option<String>,
    display_title: String,
    status: Option<String>,
    conclusion: Option<String>,
    head_branch: Option<String>,
    head_sha: String,
    created_at: String,
    html_url: String,
    event: String,
    /// Null once a fork has been deleted.
    head_repository: Option<Repository>,
    repository: Repository,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Repository {
    full_name: String,
}

impl ListedRun {
    /// The project is known by the name that GitHub gives it, since it may have been renamed.
    fn is_from_the_project(&self) -> bool {
        match &self.head_repository {
            Some(head) => head.full_name == self.repository.full_name,
            None => !self.event.starts_with("pull_request"),
        }
    }

    fn is_from(&self, fork: &str) -> bool {
        self.head_repository.as_ref().is_some_and(|head| head.full_name.eq_ignore_ascii_case(fork))
    }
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
        let branch = if this_branch { self.branch(deadline)? } else { None };
        let mut listed = match &branch {
            Some(branch) => self.runs_of(branch, deadline)?,
            None => self.page(None, 1, deadline)?,
        };
        let truncated = truncate(&mut listed, limit);
        // A run's own name is its title when its workflow sets `run-name`.
        let workflows: Value = match listed[..] {
            [] => Value::Null,
            _ => self.api("actions/workflows", &[format!("per_page={PAGE_LENGTH}")], deadline)?,
        };
        let run = |run: ListedRun| {
            let mut known = workflows["workflows"].as_array().into_iter().flatten();
            let workflow =
                known.find(|it| it["id"] == run.workflow_id).and_then(|it| it["name"].as_str());
            Run {
                id: run.id,
                workflow: workflow.map(str::to_owned).or(run.name).unwrap_or_default(),
                title: run.display_title,
                state: state(&run.status.unwrap_or_default(), &run.conclusion.unwrap_or_default()),
                branch: run.head_branch.unwrap_or_default(),
                commit: run.head_sha,
                created: run.created_at,
                url: run.html_url,
            }
        };
        Ok(FoundRuns {
            project: self.project.to_string(),
            branch: branch.map(|branch| branch.name),
            head: self.head.clone(),
            runs: listed.into_iter().map(run).collect(),
            truncated,
        })
    }

    /// A branch in a fork has the runs of its pull request. A fork's trunk with none has the project's.
    fn runs_of(&self, branch: &Branch, deadline: &Deadline) -> Result<Vec<ListedRun>> {
        let fork = branch.home.as_ref().filter(|it| !it.eq_ignore_ascii_case(&self.project.path));
        let (mut of_fork, mut of_project) = (Vec::new(), Vec::new());
        for number in 1..=MOST_PAGES {
            let page = self.page(Some(&branch.name), number, deadline)?;
            let is_last = page.len() < PAGE_LENGTH;
            for run in page {
                if fork.is_some_and(|fork| run.is_from(fork)) {
                    of_fork.push(run);
                } else if run.is_from_the_project() && (fork.is_none() || branch.is_trunk()) {
                    of_project.push(run);
                }
            }
            // With a few runs in hand, a workflow that ran less lately could still be missing.
            if is_last || of_fork.len().max(of_project.len()) >= PAGE_LENGTH / 2 {
                break;
            }
        }
        Ok(if of_fork.is_empty() { of_project } else { of_fork })
    }

    fn page(
        &self,
        branch: Option<&str>,
        number: usize,
        deadline: &Deadline,
    ) -> Result<Vec<ListedRun>> {
        let mut fields = vec![format!("per_page={PAGE_LENGTH}"), format!("page={number}")];
        fields.push("exclude_pull_requests=true".to_owned());
        fields.extend(branch.map(|branch| format!("branch={branch}")));
        Ok(self.api::<Page>("actions/runs", &fields, deadline)?.workflow_runs)
    }
}
