//! The library does no harm to the program around it.

mod errors;
#[cfg(target_os = "linux")]
mod process;

use std::sync::Mutex;

use rayon::prelude::*;
use sparselife::{Engine, Pattern, Rect, Universe};

/// A universe whose rounds are large enough for threads.
fn large_universe(threads: usize) -> Universe {
    let soup = Pattern::soup(Rect::new(0, 0, 900, 900), 0.4, 1).unwrap();
    Universe::builder().engine(Engine::Tiles).threads(threads).build(&soup).unwrap()
}

fn after(generations: u64) -> Pattern {
    let mut universe = large_universe(1);
    universe.advance(generations).unwrap();
    universe.pattern()
}

#[test]
fn a_universe_behind_a_lock_can_be_advanced_from_the_callers_rayon_pool() {
    let universe = Mutex::new(large_universe(3));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    pool.install(|| (0..40).into_par_iter().for_each(|_| universe.lock().unwrap().advance(2).unwrap()));
    assert!(universe.into_inner().unwrap().pattern() == after(80));
}

#[test]
fn universes_on_several_threads_share_the_helpers() {
    let expected = after(40);
    std::thread::scope(|scope| {
        for threads in [2, 2, 3, 5] {
            let expected = &expected;
            scope.spawn(move || {
                let mut universe = large_universe(threads);
                universe.advance(40).unwrap();
                assert!(universe.pattern() == *expected);
            });
        }
    });
}
