//! Shares work among threads.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Runs `work` on so many threads, the caller's among them.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(&work)).collect();
        let joined = others.into_iter().map(|other| other.join().expect("a scan does not panic"));
        std::iter::once(work()).chain(joined).collect()
    })
}

/// Maps `items` on at most so many threads, keeping their order.
pub(crate) fn map_on_threads<T: Sync, U: Send>(
    threads: usize,
    items: &[T],
    map: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let next = AtomicUsize::new(0);
    let work = || {
        let positions = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(positions.map_while(|at| Some((at, map(items.get(at)?)))))
    };
    let mut done: Vec<_> =
        on_threads(threads.min(items.len()), work).into_iter().flatten().collect();
    done.sort_by_key(|&(at, _)| at);
    done.into_iter().map(|(_, value)| value).collect()
}
