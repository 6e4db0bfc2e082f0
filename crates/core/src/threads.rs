//! The only threads that the libraries start.

use std::sync::{Mutex, PoisonError};

const MOST_THREADS: usize = 8;

/// Does the jobs in any order, on threads that end before this returns. Starting one pays only for `for_a_thread` jobs.
pub fn share_out<J: Send>(jobs: impl ExactSizeIterator<Item = J> + Send, for_a_thread: usize, work: impl Fn(J) + Sync) {
    let threads = match jobs.len() / for_a_thread.max(1) {
        0 | 1 => 1,
        useful => std::thread::available_parallelism().map_or(1, |cores| useful.min(cores.get()).min(MOST_THREADS)),
    };
    let waiting = Mutex::new(jobs);
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_on = || {
        while let Some(job) = next() {
            work(job);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // The system may refuse a thread. This one then does its share too.
            _ = std::thread::Builder::new().spawn_scoped(scope, work_on);
        }
        work_on();
    });
}
