//! The `forge` capability: pull requests, issues and CI runs, through the user's own `gh`.
//!
//! Every argument that `gh` gets is a constant from this module, a number, or the project and
//! branch of the checkout. A plugin's strings only choose among the constants, so it has no way to
//! send text.

mod items;
mod program;
mod project;
mod runs;
#[cfg(test)]
mod tests;

use std::path::Path;

use serde::de::DeserializeOwned;

use self::program::Gh;
use super::git::Git;
use super::{Deadline, Error, Result};

/// However high a plugin's limit, no more entries than this are asked for: one page, less the one
/// that shows whether there are more.
const LONGEST_LIST: u32 = 99;

/// The project on GitHub that the repository belongs to.
pub(crate) struct Forge {
    gh: Gh,
    /// `host/owner/name`, validated.
    project: String,
    branch: Option<String>,
    head: Option<String>,
}

impl Forge {
    /// Finds `gh` and the project. Nothing leaves the machine yet.
    pub(crate) fn open(root: &Path, git: &Git, deadline: &Deadline) -> Result<Self> {
        Self::with_program(Gh::find(root, std::env::vars_os().collect())?, git, deadline)
    }

    fn with_program(gh: Gh, git: &Git, deadline: &Deadline) -> Result<Self> {
        let project = project::choose(&git.remotes(), &gh, deadline)?;
        let checkout = git.head(deadline)?;
        Ok(Self { gh, project, branch: checkout.branch, head: checkout.commit })
    }

    fn output(&self, arguments: &[&str], deadline: &Deadline) -> Result<Vec<u8>> {
        self.gh.output(&[arguments, &["--repo", &self.project]].concat(), deadline)
    }

    fn json<T: DeserializeOwned>(
        &self,
        arguments: &[&str],
        fields: &str,
        deadline: &Deadline,
    ) -> Result<T> {
        let output = self.output(&[arguments, &["--json", fields]].concat(), deadline)?;
        serde_json::from_slice(&output)
            .map_err(|error| Error::failed(format!("`gh` printed something unexpected: {error}")))
    }
}

/// Cuts `list` to `limit` entries, and says whether it was longer.
fn truncate<T>(list: &mut Vec<T>, limit: u32) -> bool {
    let was_longer = list.len() > limit as usize;
    list.truncate(limit as usize);
    was_longer
}
