//! Work that threads share, and add to as they go.

use std::sync::{Condvar, Mutex};

use crate::capability::warnings::locked;

pub(super) struct Queue<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    jobs: Vec<T>,
    /// How many jobs are being worked on, each of which may lead to more.
    active: usize,
    waiting_threads: usize,
}

/// Hands in a job's follow-up jobs when dropped, so that a panic leaves no thread waiting.
struct Turn<'a, T> {
    queue: &'a Queue<T>,
    more: Vec<T>,
}

impl<T> Queue<T> {
    pub(super) fn new(first: T) -> Self {
        let state = State { jobs: vec![first], active: 0, waiting_threads: 0 };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    /// Does jobs, newest first, until none is left on any thread. `work` returns further jobs.
    pub(super) fn drain(&self, mut work: impl FnMut(T) -> Vec<T>) {
        while let Some(job) = self.take() {
            let mut turn = Turn { queue: self, more: Vec::new() };
            turn.more = work(job);
        }
    }

    fn take(&self) -> Option<T> {
        let mut state = locked(&self.state);
        while state.jobs.is_empty() && state.active > 0 {
            state.waiting_threads += 1;
            state = self.changed.wait(state).expect("a scan does not panic");
            state.waiting_threads -= 1;
        }
        let job = state.jobs.pop()?;
        state.active += 1;
        Some(job)
    }
}

impl<T> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        let mut state = locked(&self.queue.state);
        state.jobs.append(&mut self.more);
        state.active -= 1;
        if state.waiting_threads > 0 {
            self.queue.changed.notify_all();
        }
    }
}
