//! Which project to ask about. The remotes come from the repository, so they are not trusted.

use super::program::Gh;
use crate::capability::git::Remote;
use crate::capability::{Deadline, Error, Result};

const GITHUB: &str = "github.com";

/// The first remote on github.com or on a host that the user is logged in to, as `host/owner/name`.
pub(super) fn choose(remotes: &[Remote], gh: &Gh, deadline: &Deadline) -> Result<String> {
    let mut other_host = None;
    for (host, owner, name) in remotes.iter().filter_map(parse) {
        if host == GITHUB || gh.is_logged_in(host, deadline)? {
            return Ok(format!("{host}/{owner}/{name}"));
        }
        other_host.get_or_insert(host);
    }
    Err(Error::unavailable(match other_host {
        Some(host) => format!(
            "this repository's remote is on {host}, where `gh` is not logged in; \
             if that is a GitHub server, run `gh auth login --hostname {host}`"
        ),
        None => "this repository has no remote on GitHub".to_owned(),
    }))
}

fn parse(remote: &Remote) -> Option<(&str, &str, &str)> {
    let host = match remote.host.as_str() {
        "ssh.github.com" | "www.github.com" => GITHUB,
        host => host,
    };
    let path = remote.path.trim_matches('/');
    let (owner, name) = path.strip_suffix(".git").unwrap_or(path).split_once('/')?;
    let is_plain = |part: &str| {
        (1..=100).contains(&part.len())
            && !matches!(part, "." | "..")
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    };
    let is_valid = [host, owner, name].into_iter().all(is_plain) && !host.starts_with('-');
    is_valid.then_some((host, owner, name))
}
