//! What GitHub calls the branch that is checked out, and which project or fork it lives in.

use serde_json::Value;

use super::Forge;
use super::project::project_path;
use crate::capability::git::Git;
use crate::capability::{Deadline, Result};

const TRUNKS: &[&str] = &["main", "master", "trunk", "develop"];

/// What the repository's settings say of the branch.
pub(super) enum Tracked {
    Branch(Branch),
    /// `gh pr checkout` leaves this for a fork that the user cannot push to.
    PullRequest(u64),
}

#[derive(Clone)]
pub(super) struct Branch {
    pub(super) name: String,
    /// The `owner/name` that holds it, if that is known.
    pub(super) home: Option<String>,
}

impl Branch {
    /// Whether a fork's branch of this name is usually a copy of the project's own.
    pub(super) fn is_trunk(&self) -> bool {
        TRUNKS.contains(&self.name.as_str())
    }
}

impl Tracked {
    pub(super) fn of(git: &Git, local: &str) -> Self {
        let upstream = git.upstream_of(local);
        // A branch that was started from `origin/main` tracks it, and is pushed under its own name.
        let tracks_its_start = upstream.as_ref().is_none_or(|upstream| {
            upstream.name.strip_prefix("refs/heads/").is_some_and(|name| TRUNKS.contains(&name))
        });
        let is_pushed_apart = tracks_its_start && !(upstream.is_some() && TRUNKS.contains(&local));
        let pushed = if is_pushed_apart { git.pushed_copy_of(local) } else { None };
        let Some(tracked) = pushed.or(upstream) else {
            return Self::Branch(Branch { name: local.to_owned(), home: None });
        };
        let number = tracked.name.strip_prefix("refs/pull/").and_then(|it| it.split('/').next());
        match number.and_then(|number| number.parse().ok()) {
            Some(number) => Self::PullRequest(number),
            None => Self::Branch(Branch {
                name: tracked.name.strip_prefix("refs/heads/").unwrap_or(local).to_owned(),
                home: project_path(&tracked.remote.path),
            }),
        }
    }
}

impl Forge {
    /// None if no branch is checked out.
    pub(super) fn branch(&self, deadline: &Deadline) -> Result<Option<Branch>> {
        let number = match &self.tracked {
            None => return Ok(None),
            Some(Tracked::Branch(branch)) => return Ok(Some(branch.clone())),
            Some(Tracked::PullRequest(number)) => number.to_string(),
        };
        let fields = "headRefName,headRepository,headRepositoryOwner";
        let head: Value = self.json(&["pr", "view", &number], fields, deadline)?;
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let (owner, name) =
            (&head["headRepositoryOwner"]["login"], &head["headRepository"]["name"]);
        let home = Some(format!("{}/{}", text(owner), text(name)));
        Ok(Some(Branch { name: text(&head["headRefName"]), home }))
    }
}
