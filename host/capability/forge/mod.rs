//! The `forge` capability: pull requests, issues and CI runs, through the user's own `gh`.
//!
//! Every argument that `gh` gets is a constant from this module, a number, an id that GitHub
//! gave, or the project and branch of the checkout. A plugin's strings only choose among the
//! constants, so it has no way to send text.

mod branch;
mod items;
mod listing;
mod log;
mod program;
mod project;
mod pull_request;
mod runs;
#[cfg(test)]
mod tests;

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

use self::branch::Tracked;
use self::program::Gh;
use self::project::Project;
use super::git::Git;
use super::secrets::Secrets;
use super::{Deadline, Error, Result};

/// However high a plugin's limit, no more entries than this are asked for: one page, less the one
/// that shows whether there are more.
const LONGEST_LIST: u32 = 99;

/// The project on GitHub that the repository belongs to.
pub(crate) struct Forge {
    gh: Gh,
    project: Project,
    tracked: Option<Tracked>,
    head: Option<String>,
    /// The root within the project, ending in `/`. Empty unless the root is a sub-folder.
    prefix: String,
    secrets: Secrets,
}

impl Forge {
    /// Finds `gh` and the project. Nothing leaves the machine yet.
    pub(crate) fn open(root: &Path, git: &Git, deadline: &Deadline) -> Result<Self> {
        Self::with_program(Gh::find(root, std::env::vars_os().collect())?, git, deadline)
    }

    fn with_program(gh: Gh, git: &Git, deadline: &Deadline) -> Result<Self> {
        let project = project::choose(&git.remotes(), &gh, deadline)?;
        let checkout = git.head(deadline)?;
        let tracked = checkout.branch.map(|branch| Tracked::of(git, &branch));
        let (head, prefix, secrets) = (checkout.commit, git.prefix(), git.secrets());
        Ok(Self { gh, project, tracked, head, prefix, secrets })
    }

    fn output(&self, arguments: &[&str], deadline: &Deadline) -> Result<Vec<u8>> {
        self.gh.output(&[arguments, &["--repo", &self.project.to_string()]].concat(), deadline)
    }

    fn json<T: DeserializeOwned>(
        &self,
        arguments: &[&str],
        fields: &str,
        deadline: &Deadline,
    ) -> Result<T> {
        self.parsed(&self.output(&[arguments, &["--json", fields]].concat(), deadline)?)
    }

    /// Reads a path below the project's in the REST API. Each of `fields` is `name=value`.
    fn get(&self, path: &str, fields: &[String], deadline: &Deadline) -> Result<Vec<u8>> {
        // Unlike `--field`, this never takes a value for the name of a file to send.
        let flags: Vec<_> = fields.iter().flat_map(|field| ["--raw-field", field]).collect();
        self.request(path, &flags, deadline)
    }

    /// As [`Self::get`], for a file's own bytes in place of JSON.
    fn get_raw(&self, path: &str, deadline: &Deadline) -> Result<Vec<u8>> {
        self.request(path, &["--header=Accept: application/vnd.github.raw+json"], deadline)
    }

    fn request(&self, path: &str, flags: &[&str], deadline: &Deadline) -> Result<Vec<u8>> {
        let endpoint = format!("repos/{}/{path}", self.project.path);
        let host = format!("--hostname={}", self.project.host);
        self.gh.output(&[&["api", "--method=GET", &host, &endpoint], flags].concat(), deadline)
    }

    fn api<T: DeserializeOwned>(
        &self,
        path: &str,
        fields: &[String],
        deadline: &Deadline,
    ) -> Result<T> {
        self.parsed(&self.get(path, fields, deadline)?)
    }

    /// Every string is masked here, before any limit can cut a secret short.
    fn parsed<T: DeserializeOwned>(&self, output: &[u8]) -> Result<T> {
        let mut value = serde_json::from_slice(output).map_err(unexpected)?;
        self.mask_strings(&mut value);
        serde_json::from_value(value).map_err(unexpected)
    }

    fn mask_strings(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.secrets.mask(text).into_owned(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_strings(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.mask_strings(field)),
            _ => {}
        }
    }
}

fn unexpected(error: serde_json::Error) -> Error {
    Error::failed(format!("`gh` printed something unexpected: {error}"))
}

/// Cuts `list` to `limit` entries, and says whether it was longer.
fn truncate<T>(list: &mut Vec<T>, limit: u32) -> bool {
    let was_longer = list.len() > limit as usize;
    list.truncate(limit as usize);
    was_longer
}
