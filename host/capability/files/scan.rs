//! Reads many files in parallel: all of them, or those that the index cannot rule out.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Caveat, Filter, RepoPath, Tree, Unread, on_threads};
use crate::capability::files::index::{Clue, Mark, Position, View};
use crate::capability::{Deadline, Result};

impl Tree {
    /// Shows each file that passes `filter` to `visit`, in parallel and in no fixed order. Returns
    /// each thread's state. With an index, files of which `clue` is false are passed over.
    pub(crate) fn scan<S: Send>(
        &self,
        filter: &Filter,
        clue: &Clue,
        deadline: &Deadline,
        new_state: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &RepoPath, Unread<'_>) + Sync,
    ) -> Result<Vec<S>> {
        // Where the index is of no help, the scan need not wait for a walk and its stamps.
        let view = if clue.says_nothing() { None } else { self.view(deadline)? };
        let candidates = view.and_then(|view| view.candidates(clue));
        self.scan_among(candidates, filter, deadline, new_state, visit)
    }

    /// As [`Tree::scan`], given the files that the index has chosen.
    pub(crate) fn scan_among<S: Send>(
        &self,
        candidates: Option<Vec<Position>>,
        filter: &Filter,
        deadline: &Deadline,
        new_state: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &RepoPath, Unread<'_>) + Sync,
    ) -> Result<Vec<S>> {
        let new_state = || (new_state(), Vec::new());
        let visit = |(state, buffer): &mut (S, Vec<u8>), path: &RepoPath| {
            if filter.accepts(path) {
                self.effort.add_file();
                visit(state, path, Unread { tree: self, path, buffer });
            }
        };
        let states = match (candidates, self.known_files()) {
            (Some(candidates), Some(files)) => {
                self.view(deadline)?.iter().for_each(|view| self.note_misread(view, filter));
                self.share_out(&candidates, deadline, new_state, |state, &at| {
                    visit(state, &files[at as usize])
                })?
            }
            (_, Some(files)) => self.share_out(files, deadline, new_state, visit)?,
            (_, None) => {
                let (files, states) = self.walk(deadline, new_state, visit)?;
                self.files.get_or_init(|| files);
                states
            }
        };
        Ok(states.into_iter().map(|(state, _)| state).collect())
    }

    /// Gives the warnings that reading the other files would have given.
    fn note_misread(&self, view: &View, filter: &Filter) {
        let misread = view.holders(&Clue::Marked(Mark::NotUtf8)).into_iter().flatten();
        let paths =
            misread.map(|at| &view.listing.paths[at as usize]).filter(|it| filter.accepts(it));
        paths.for_each(|path| self.warnings.note(Caveat::NotUtf8, path));
    }

    /// Maps the text of each of `paths` in parallel, keeping their order. A file that cannot be
    /// read gives `None`.
    pub(crate) fn map_texts<T: Send>(
        &self,
        paths: &[String],
        deadline: &Deadline,
        map: impl Fn(&RepoPath, &str) -> T + Sync,
    ) -> Result<Vec<Option<T>>> {
        self.map_files(paths, deadline, |path, file| Some(map(path, &file.text()?)))
    }

    /// The same, for work that may not need to read a file.
    pub(crate) fn map_files<T: Send>(
        &self,
        paths: &[String],
        deadline: &Deadline,
        map: impl Fn(&RepoPath, Unread<'_>) -> Option<T> + Sync,
    ) -> Result<Vec<Option<T>>> {
        self.files(deadline)?;
        let numbered: Vec<_> = paths.iter().enumerate().collect();
        let new_state = || (Vec::new(), Vec::new());
        let states =
            self.share_out(&numbered, deadline, new_state, |(done, buffer), &(index, path)| {
                let path = self.resolve(path, deadline).ok();
                done.push((
                    index,
                    path.and_then(|path| map(&path, Unread { tree: self, path: &path, buffer })),
                ));
            })?;
        let mut done: Vec<_> = states.into_iter().flat_map(|(done, _)| done).collect();
        done.sort_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, value)| value).collect())
    }

    /// Visits `items` on the tree's threads, the caller's among them, each with a state of its own.
    pub(crate) fn share_out<T: Sync, S: Send>(
        &self,
        items: &[T],
        deadline: &Deadline,
        new_state: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &T) + Sync,
    ) -> Result<Vec<S>> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut state = new_state();
            while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                deadline.check()?;
                visit(&mut state, item);
            }
            Ok(state)
        };
        on_threads(self.location.threads.min(items.len()), work).into_iter().collect()
    }
}
