//! HashLife on several threads. `.ci/sanitize` runs these under ThreadSanitizer too.
//!
//! Helpers join only after some milliseconds of work on a wide pattern, so the reference is the tile engine.

use sparselife::{CancelToken, Control, Engine, ErrorKind};

use crate::{advanced, on, soup};

#[test]
fn hashlife_gives_the_same_cells_on_any_threads_and_keeps_to_its_budget() {
    let expected = advanced(&on(Engine::Tiles), &soup(300, 7), 777).pattern();
    for (threads, budget) in [(2, 1 << 30), (16, 1 << 30), (2, 1 << 20), (3, 2 << 20), (16, 4 << 20)] {
        let mut universe =
            on(Engine::HashLife).threads(threads).max_memory(budget).build(&soup(300, 7)).unwrap();
        let control = Control::new().on_progress(|progress| assert!(progress.memory <= budget));
        universe.advance_with(777, control).unwrap();
        assert_eq!(universe.pattern(), expected, "{threads} threads in {budget} bytes");
    }
}

#[test]
fn a_jump_on_several_threads_can_be_stopped_copied_and_shortened() {
    let lasting_chaos = soup(200, 8).with_rule("B34/S34".parse().unwrap());
    let mut universe = on(Engine::HashLife).threads(4).build(&lasting_chaos).unwrap();
    let mut reference = on(Engine::Tiles).build(&lasting_chaos).unwrap();
    for round in 0..6 {
        let token = CancelToken::new();
        let mut turns = 0;
        let control = Control::new().cancel_token(&token).on_progress(|_| {
            turns += 1;
            if turns == 30 {
                token.cancel();
            }
        });
        assert_eq!(universe.advance_with(1 << 40, control).unwrap_err().kind(), ErrorKind::Cancelled);
        let mut copy = universe.clone();
        copy.advance(5 + round).unwrap();
        reference.advance(copy.generation() - reference.generation()).unwrap();
        assert_eq!(copy.pattern(), reference.pattern());
        universe.advance(5 + round).unwrap();
    }
}

#[test]
fn universes_on_several_threads_share_the_helpers() {
    let expected = advanced(&on(Engine::Tiles), &soup(300, 9), 400).pattern();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                assert_eq!(advanced(&on(Engine::HashLife).threads(3), &soup(300, 9), 400).pattern(), expected)
            });
        }
    });
}
