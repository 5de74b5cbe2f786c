//! Which commits a question is about, and how an answer says so.

use sleuth_sdk::git::{self, Selection};

use crate::answer::{Failure, Outcome};
use crate::names;

pub struct Scope {
    pub selection: Selection,
    /// What was understood, to follow "commits" in an answer: " in src since v2.0".
    pub description: String,
    /// How ambiguous words were read.
    pub doubts: Vec<String>,
    /// It is what a branch has done, rather than the difference between two revisions.
    pub is_branch_work: bool,
    /// How many of the newest commits it is, if the words said.
    pub limit: Option<u32>,
}

impl Scope {
    pub fn everything() -> Self {
        Self {
            selection: Selection::all(),
            description: String::new(),
            doubts: Vec::new(),
            is_branch_work: false,
            limit: None,
        }
    }

    pub fn of_path(path: String) -> Self {
        let mut scope = Self::everything();
        scope.add_path(path);
        scope
    }

    /// Whether it is a stretch of history, rather than all of it.
    pub fn is_bounded(&self) -> bool {
        let selection = &self.selection;
        selection.since.is_some() || selection.before.is_some() || !selection.excluding.is_empty()
    }

    pub fn add_path(&mut self, path: String) {
        self.description +=
            &format!(" {} {path}", if self.selection.paths.is_empty() { "in" } else { "and" });
        self.selection.paths.push(path);
        self.add_option("follow");
    }

    pub fn add_option(&mut self, option: &str) {
        self.selection.options.push(option.to_owned());
    }

    /// Fails as not applicable if nobody has that name: "what did `main` do" is about code.
    pub fn set_author(&mut self, author: &str) -> Outcome<()> {
        let author = if ["i", "me", "myself"].contains(&&*author.to_lowercase()) {
            let unknown = || {
                Failure::NotFound(
                    "Git does not know who you are: `user.name` and `user.email` are not set."
                        .into(),
                )
            };
            git::head()?.user.ok_or_else(unknown)?.name
        } else if names::is_author(author) {
            author.to_owned()
        } else {
            return Err(Failure::NotApplicable(format!("no commit is by \"{author}\"")));
        };
        self.description += &format!(" by {author}");
        self.selection.author = Some(author);
        Ok(())
    }

    pub fn set_message(&mut self, message: &str) {
        self.description += &format!(" mentioning \"{message}\"");
        self.selection.message = Some(message.to_owned());
    }

    pub fn start_after(&mut self, revision: String) {
        self.description += &format!(" since {revision}");
        self.selection.excluding.push(revision);
    }

    pub fn end_before(&mut self, revision: &str) {
        self.description += &format!(" before {revision}");
        self.selection.revisions.push(format!("{revision}^"));
    }

    pub fn end_at(&mut self, revision: String) {
        self.description += &format!(" up to {revision}");
        self.selection.revisions.push(revision);
    }
}
