//! What can be granted, in the words that the user decides by.

pub(crate) struct Grant {
    pub(crate) name: &'static str,
    /// What a plugin that holds it can do.
    pub(crate) exposes: &'static str,
    /// A planner must request these by name; it cannot hold any other.
    pub(crate) leaves_the_machine: bool,
}

impl Grant {
    pub(crate) const ALL: &[Self] = &[
        Self::local(
            "files",
            "list and read the repository's files, but not ignored or secret ones",
        ),
        Self::local("search", "search the text of the repository's files, and see what matches"),
        Self::local("syntax", "see the definitions, references and imports in source files"),
        Self::local(
            "meaning",
            "find code by meaning; its queries go to your embedding server, if you have set one",
        ),
        Self::local("git", "read the history: authors, messages, and past and uncommitted text"),
        Self::local("programs", "see the names and paths of executables, here and on PATH"),
        Self::local("ui", "show progress and notes in the timeline"),
        Self::local("tools", "run other tools, which can then use only what it holds itself"),
        Self::remote("forge", "read pull requests, issues and CI logs from GitHub with your login"),
        Self::remote("model", "send your question, and any code that it sees, to your model"),
    ];

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|grant| grant.name == name)
    }

    pub(crate) fn leaving_the_machine() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().filter(|grant| grant.leaves_the_machine).map(|grant| grant.name)
    }

    const fn local(name: &'static str, exposes: &'static str) -> Self {
        Self { name, exposes, leaves_the_machine: false }
    }

    const fn remote(name: &'static str, exposes: &'static str) -> Self {
        Self { name, exposes, leaves_the_machine: true }
    }
}

#[cfg(test)]
mod tests {
    use super::Grant;
    use crate::sandbox::NEEDS_NO_GRANT;

    #[test]
    fn every_capability_is_explained() {
        let worlds = include_str!("../../wit/worlds.wit").lines();
        for name in worlds.filter_map(|line| line.trim().strip_prefix("import ")?.strip_suffix(';'))
        {
            assert!(NEEDS_NO_GRANT.contains(&name) || Grant::named(name).is_some(), "{name}");
        }
    }
}
