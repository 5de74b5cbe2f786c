//! Which project to ask about. The remotes come from the repository, so they are not trusted.

use std::fmt;

use super::program::Gh;
use crate::capability::git::Remote;
use crate::capability::{Deadline, Error, Result};

const GITHUB: &str = "github.com";

/// Each part is plain enough to stand in a command line and in a URL.
pub(super) struct Project {
    pub(super) host: String,
    /// `owner/name`.
    pub(super) path: String,
}

impl fmt::Display for Project {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.host, self.path)
    }
}

/// The first remote on github.com or on a host that the user is logged in to.
pub(super) fn choose(remotes: &[Remote], gh: &Gh, deadline: &Deadline) -> Result<Project> {
    let mut other_host = None;
    for remote in remotes.iter().filter(|it| is_plain(&it.host) && !it.host.starts_with('-')) {
        let Some(path) = default_path(remote).or_else(|| project_path(&remote.path)) else {
            continue;
        };
        for host in hosts(remote, gh, deadline) {
            if host == GITHUB || gh.is_logged_in(&host, deadline)? {
                return Ok(Project { host, path });
            }
            other_host.get_or_insert(host);
        }
    }
    Err(Error::unavailable(match other_host {
        Some(host) => format!(
            "this repository's remote is on {host}, where `gh` is not logged in; \
             if that is a GitHub server, run `gh auth login --hostname {host}`"
        ),
        None => "this repository has no remote on GitHub".to_owned(),
    }))
}

/// The servers that a remote's host may stand for: the one behind an alias in the user's SSH
/// settings, and then itself, since a server's name for SSH may differ from its name for the API.
fn hosts(remote: &Remote, gh: &Gh, deadline: &Deadline) -> Vec<String> {
    let mut hosts = vec![canonical(&remote.host)];
    if remote.is_ssh
        && hosts[0] != GITHUB
        && let Some(real) = gh.ssh_host_name(&remote.host, deadline).map(|real| canonical(&real))
        && is_plain(&real)
        && real != hosts[0]
    {
        hosts.insert(0, real);
    }
    hosts
}

fn canonical(host: &str) -> String {
    match host.to_ascii_lowercase() {
        host if matches!(&*host, "ssh.github.com" | "www.github.com") => GITHUB.to_owned(),
        host => host,
    }
}

/// The project that `gh repo set-default` chose, when no remote leads to it. As in `gh`, it is on
/// the host of the remote that holds the setting, whatever host it names.
fn default_path(remote: &Remote) -> Option<String> {
    let (rest, name) = remote.gh_default.as_ref()?.rsplit_once('/')?;
    project_path(&format!("{}/{name}", rest.rsplit('/').next()?))
}

/// `owner/name`, from the path of a URL.
pub(super) fn project_path(path: &str) -> Option<String> {
    let path = path.trim_matches('/');
    let path = path.strip_suffix(".git").unwrap_or(path);
    let (owner, name) = path.split_once('/')?;
    (is_plain(owner) && is_plain(name)).then(|| path.to_owned())
}

fn is_plain(part: &str) -> bool {
    (1..=100).contains(&part.len())
        && !matches!(part, "." | "..")
        && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
