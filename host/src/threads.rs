//! Runs a few pieces of blocking work side by side.

use std::thread;

/// One thread for each item, of which the caller's takes the first.
pub fn in_parallel<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let (mut items, work) = (items.into_iter(), &work);
    thread::scope(|scope| {
        let first = items.next();
        let others: Vec<_> = items.map(|item| scope.spawn(move || work(item))).collect();
        first.map(work).into_iter().chain(others.into_iter().map(join)).collect()
    })
}

/// Passes a panic on.
pub fn join<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
