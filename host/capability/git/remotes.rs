//! Where the repository was cloned from, which tells `forge` what project and branch to ask about.

use super::Git;
use crate::capability::secrets::Secrets;

/// A remote's address, as the repository's untrusted configuration gives it.
pub(crate) struct Remote {
    pub(crate) host: String,
    pub(crate) path: String,
    pub(crate) is_ssh: bool,
    /// What `gh repo set-default` wrote: `base` for this remote, or else another `owner/name`.
    pub(crate) gh_default: Option<String>,
}

/// A ref on another machine.
pub(crate) struct RemoteRef {
    pub(crate) remote: Remote,
    /// In full, such as `refs/heads/main`.
    pub(crate) name: String,
}

impl Git {
    /// The remotes on other machines, in the order in which `gh` would prefer them.
    pub(crate) fn remotes(&self) -> Vec<Remote> {
        let names = self.repository.to_thread_local().remote_names();
        let mut names: Vec<_> = names.into_iter().map(|it| it.to_string()).collect();
        names.sort_by_key(|name| {
            let rank = ["upstream", "github", "origin"].iter().position(|known| known == name);
            rank.unwrap_or(usize::MAX)
        });
        let mut remotes: Vec<_> = names.iter().filter_map(|name| self.remote(name)).collect();
        remotes.sort_by_key(|remote| remote.gh_default.is_none());
        remotes
    }

    /// What `git pull` merges into a branch.
    pub(crate) fn upstream_of(&self, branch: &str) -> Option<RemoteRef> {
        let remote = self.remote(&self.setting(&format!("branch.{branch}.remote"))?)?;
        Some(RemoteRef { remote, name: self.setting(&format!("branch.{branch}.merge"))? })
    }

    /// The branch of the same name on the remote that it is pushed to, if that is known to have one.
    pub(crate) fn pushed_copy_of(&self, branch: &str) -> Option<RemoteRef> {
        let keys = [
            format!("branch.{branch}.pushRemote"),
            "remote.pushDefault".to_owned(),
            format!("branch.{branch}.remote"),
        ];
        let repository = self.repository.to_thread_local();
        let mut names =
            keys.iter().filter_map(|key| self.setting(key)).chain(["origin".to_owned()]);
        let name = names.find(|name| {
            repository.find_reference(format!("refs/remotes/{name}/{branch}").as_str()).is_ok()
        })?;
        Some(RemoteRef { remote: self.remote(&name)?, name: format!("refs/heads/{branch}") })
    }

    pub(crate) fn secrets(&self) -> Secrets {
        self.view.secrets
    }

    /// Wherever git takes a remote's name, it also takes a URL.
    fn remote(&self, name: &str) -> Option<Remote> {
        let url = match self.repository.to_thread_local().find_remote(name) {
            Ok(remote) => remote.url(gix::remote::Direction::Fetch)?.clone(),
            Err(_) => gix::Url::try_from(name).ok()?,
        };
        // The parser puts a host in lower case, but to `ssh` the case of an alias matters.
        let written = self.setting(&format!("remote.{name}.url")).unwrap_or_default();
        let host = url.host()?;
        let mut parts = written.split(['@', ':', '/']);
        Some(Remote {
            host: parts.find(|part| part.eq_ignore_ascii_case(host)).unwrap_or(host).to_owned(),
            path: url.path.to_string(),
            is_ssh: url.scheme == gix::url::Scheme::Ssh,
            gh_default: self.setting(&format!("remote.{name}.gh-resolved")),
        })
    }

    fn setting(&self, key: &str) -> Option<String> {
        let repository = self.repository.to_thread_local();
        repository.config_snapshot().string(key).map(|value| value.to_string())
    }
}
