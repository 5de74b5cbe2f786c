//! Where the repository was cloned from, which tells `forge` what project to ask about.

use super::Git;

/// A remote's address, as the repository's untrusted configuration gives it.
pub(crate) struct Remote {
    pub(crate) host: String,
    pub(crate) path: String,
}

impl Git {
    /// The remotes on other machines, in the order in which `gh` would prefer them.
    pub(crate) fn remotes(&self) -> Vec<Remote> {
        let repository = self.repository.to_thread_local();
        let config = repository.config_snapshot();
        let mut names: Vec<_> =
            repository.remote_names().into_iter().map(|it| it.to_string()).collect();
        names.sort_by_key(|name| {
            // `gh repo set-default` leaves this mark.
            let is_chosen = config.string(format!("remote.{name}.gh-resolved").as_str()).is_some();
            let rank = ["upstream", "github", "origin"].iter().position(|known| known == name);
            (!is_chosen, rank.unwrap_or(usize::MAX))
        });
        let address = |name: &String| {
            let remote = repository.find_remote(name.as_str()).ok()?;
            let url = remote.url(gix::remote::Direction::Fetch)?;
            Some(Remote { host: url.host()?.to_ascii_lowercase(), path: url.path.to_string() })
        };
        names.iter().filter_map(address).collect()
    }
}
