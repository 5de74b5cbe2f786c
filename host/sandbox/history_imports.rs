//! The host's side of `git` and `forge`: thin glue to `capability`.

use super::imports::{Access, Guest, Reply};
use crate::capability::forge::Forge;
use crate::capability::git::MessageStore;
use crate::capability::git::{Blamed, Git, Progress, Repositories};
use crate::capability::{Deadline, Result};
use crate::session::Event;
use crate::wit::types::Span;
use crate::wit::{forge, git};

/// The share of a plugin's time that one call may take. The rest lets it say where the call stopped.
const SHARE_OF_TIME: f64 = 0.8;

impl Guest {
    fn with_git<T>(
        &self,
        work: impl FnOnce(&Repositories, &Deadline, Progress<'_>) -> Result<T>,
    ) -> Reply<T> {
        self.serve(|access, deadline| {
            let progress = |done| {
                access.observer.event(Event::Progress { label: "commits read", done, total: None })
            };
            work(access.tree.git()?, &deadline.share(SHARE_OF_TIME), &progress)
        })
    }

    fn with_forge<T>(&self, work: impl FnOnce(&Forge, &Deadline) -> Result<T>) -> Reply<T> {
        self.serve(|access, deadline| {
            let deadline = deadline.share(SHARE_OF_TIME);
            work(
                &Forge::open(access.tree.root(), access.tree.git()?.only()?, &deadline)?,
                &deadline,
            )
        })
    }
}

impl git::Host for Guest {
    fn now(&mut self) -> Reply<git::Moment> {
        self.serve(|_, _| Ok(Git::now()))
    }

    fn log(&mut self, selection: git::Selection, limit: u32) -> Reply<git::Commits> {
        self.with_git(|git, deadline, progress| git.log(&selection, limit, deadline, progress))
    }

    fn activity(
        &mut self,
        selection: git::Selection,
        options: Vec<String>,
        depth: u32,
        limit: u32,
    ) -> Reply<git::Totals> {
        self.with_git(|git, deadline, progress| {
            git.activity(&selection, &options, depth, limit, deadline, progress)
        })
    }

    fn show(
        &mut self,
        revision: String,
        paths: Vec<String>,
        lines: u32,
        limit: u32,
    ) -> Reply<git::Shown> {
        self.with_git(|git, deadline, _| {
            git.first(&paths, |git, paths| git.show(&revision, &paths, lines, limit, deadline))
        })
    }

    fn diff(&mut self, comparison: git::Comparison, lines: u32, limit: u32) -> Reply<git::Changes> {
        self.with_git(|git, deadline, _| git.diff(&comparison, lines, limit, deadline))
    }

    fn merge_base(&mut self, one: String, other: String) -> Reply<String> {
        self.with_git(|git, deadline, _| git.merge_base(&one, &other, deadline))
    }

    fn texts(
        &mut self,
        paths: Vec<String>,
        revision: String,
        limit: u32,
    ) -> Reply<Vec<Option<String>>> {
        self.with_git(|git, deadline, _| git.texts(&paths, &revision, limit, deadline))
    }

    fn co_changes(
        &mut self,
        paths: Vec<String>,
        revision: String,
        depth: u32,
        limit: u32,
    ) -> Reply<Vec<Vec<String>>> {
        self.with_git(|git, deadline, progress| {
            git.merged(
                &paths,
                |git, paths| git.co_changes(&paths, &revision, depth, limit, deadline, progress),
                Vec::extend,
                |all| all.truncate(limit as usize),
            )
        })
    }

    fn head(&mut self) -> Reply<git::Checkout> {
        self.with_git(|git, deadline, _| git.head(deadline))
    }

    fn status(&mut self, limit: u32) -> Reply<git::PendingPaths> {
        self.with_git(|git, deadline, _| git.status(limit, deadline))
    }

    fn blame(
        &mut self,
        path: String,
        lines: Option<Span>,
        revision: Option<String>,
        options: Vec<String>,
        limit: u32,
    ) -> Reply<git::Attributions> {
        let blamed = Blamed { lines, revision: revision.as_deref(), ..Blamed::file(&path) };
        self.with_git(|git, deadline, progress| {
            git.first(std::slice::from_ref(&path), |git, _| {
                git.blame(&blamed, &options, limit, deadline, progress)
            })
        })
    }

    fn blame_since(
        &mut self,
        path: String,
        since: i64,
        options: Vec<String>,
        limit: u32,
    ) -> Reply<git::Attributions> {
        let blamed = Blamed { since, ..Blamed::file(&path) };
        self.with_git(|git, deadline, progress| {
            git.first(std::slice::from_ref(&path), |git, _| {
                git.blame(&blamed, &options, limit, deadline, progress)
            })
        })
    }

    fn merges_of(&mut self, revision: String, limit: u32) -> Reply<Vec<git::Commit>> {
        self.with_git(|git, deadline, progress| {
            git.first(&[], |git, _| git.merges_of(&revision, limit, deadline, progress))
        })
    }

    fn references(
        &mut self,
        kinds: Vec<String>,
        containing: Option<String>,
        limit: u32,
    ) -> Reply<git::FoundReferences> {
        self.with_git(|git, deadline, progress| {
            git.references(&kinds, containing.as_deref(), limit, deadline, progress)
        })
    }

    fn string_changes(
        &mut self,
        text: String,
        selection: git::Selection,
        options: Vec<String>,
        limit: u32,
    ) -> Reply<git::FoundStringChanges> {
        self.with_git(|git, deadline, progress| {
            git.string_changes(&text, &selection, &options, limit, deadline, progress)
        })
    }

    fn search_messages(
        &mut self,
        terms: Vec<git::MessageTerm>,
        depth: u32,
        limit: u32,
    ) -> Reply<Vec<git::MatchingCommit>> {
        self.serve(|Access { tree, .. }, deadline| {
            let deadline = deadline.share(SHARE_OF_TIME);
            let store = tree.index().map(|index| index as &dyn MessageStore);
            tree.git()?.search_messages(&terms, depth, limit, store, &deadline)
        })
    }
}

impl forge::Host for Guest {
    fn items(
        &mut self,
        kind: String,
        state: String,
        options: Vec<String>,
        limit: u32,
    ) -> Reply<forge::FoundItems> {
        self.with_forge(|forge, deadline| forge.items(&kind, &state, &options, limit, deadline))
    }

    fn view_item(&mut self, kind: String, number: u64, limit: u32) -> Reply<forge::ItemDetails> {
        self.with_forge(|forge, deadline| forge.view_item(&kind, number, limit, deadline))
    }

    fn view_change(&mut self, number: u64, limit: u32) -> Reply<forge::ProposedChange> {
        self.with_forge(|forge, deadline| forge.view_change(number, limit, deadline))
    }

    fn runs(&mut self, options: Vec<String>, limit: u32) -> Reply<forge::FoundRuns> {
        self.with_forge(|forge, deadline| forge.runs(&options, limit, deadline))
    }

    fn view_run(&mut self, id: u64, limit: u32) -> Reply<forge::RunDetails> {
        self.with_forge(|forge, deadline| forge.view_run(id, limit, deadline))
    }

    fn failure_log(&mut self, id: u64, limit: u32) -> Reply<forge::LogLines> {
        self.with_forge(|forge, deadline| forge.failure_log(id, limit, deadline))
    }
}
