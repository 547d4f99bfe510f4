//! Searches that share the process's helper threads.

use std::collections::HashSet;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use sparselife::search::{Findings, Search};
use sparselife::{CancelToken, Control, ErrorKind};

/// Runs an endless search on every core, and tells why it stopped. The time limit only keeps a failure from hanging.
fn run_until_stopped(control: Control<'_>) -> ErrorKind {
    let threads = thread::available_parallelism().map_or(1, usize::from).max(2);
    let control = control.time_limit(Duration::from_secs(300));
    Search::new().threads(threads).extend(&mut Findings::default(), 0..u64::MAX, control).unwrap_err().kind()
}

#[test]
fn a_search_takes_up_the_helpers_that_were_busy_at_its_start() {
    let first = CancelToken::new();
    let second = CancelToken::new();
    let (has_begun, beginning) = mpsc::channel();
    thread::scope(|scope| {
        let announce = move |_| has_begun.send(()).unwrap();
        scope.spawn(|| run_until_stopped(Control::new().cancel_token(&first).on_progress(announce)));
        beginning.recv().unwrap();

        let mut threads_seen = HashSet::new();
        let watch = |_| {
            first.cancel();
            threads_seen.insert(thread::current().id());
            if threads_seen.len() > 1 {
                second.cancel();
            }
        };
        let stop = run_until_stopped(Control::new().cancel_token(&second).on_progress(watch));
        assert_eq!(stop, ErrorKind::Cancelled);
    });
}
