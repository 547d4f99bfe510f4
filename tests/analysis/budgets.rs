//! What happens when a budget runs out.

use sparselife::analysis::{Identifier, Kind};
use sparselife::{CancelToken, Control, ErrorKind, Rect};

use crate::*;

#[test]
fn unknown_says_what_was_seen() {
    for generations in [0, 1, 100, 1_102] {
        let found = Identifier::new().max_generations(generations).identify(&pattern("r-pentomino")).unwrap();
        let (seen, expected) = (found.seen(), after(&pattern("r-pentomino"), generations));
        assert_eq!((found.kind(), found.lifespan(), found.census()), (Kind::Unknown, None, None));
        assert_eq!(
            (seen.generation, seen.population, seen.bounds),
            (generations, expected.population(), expected.bounds())
        );
    }
}

#[test]
fn a_budget_of_exactly_the_lifespan_is_enough() {
    for generations in [1_103, u64::MAX] {
        let found = Identifier::new().max_generations(generations).identify(&pattern("r-pentomino")).unwrap();
        assert_eq!(found.lifespan(), Some(1_103));
    }
}

#[test]
fn too_little_memory_is_an_error() {
    let soup = Pattern::soup(Rect::new(0, 0, 500, 500), 0.4, 1).unwrap();
    let error = Identifier::new().max_memory(100 << 10).identify(&soup).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    assert!(error.to_string().contains("100 KiB"), "{error}");
}

#[test]
fn the_work_can_be_cancelled() {
    let token = CancelToken::new();
    token.cancel();
    let error =
        Identifier::new().identify_with(&pattern("acorn"), Control::new().cancel_token(&token)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

#[test]
fn a_cell_outside_the_plane_is_an_error() {
    let error = analysis::identify(&Pattern::from_iter([(i64::MIN, 0), (i64::MAX, 0)])).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutsidePlane);
}

#[test]
fn objects_may_lie_at_opposite_ends_of_the_plane() {
    let far = (1 << 62) - 1_000;
    let found = identify(&(at(BLOCK, -far, far) | at("glider", -far, -far) | at("lwss", far, 0)));
    assert_eq!(listed(found.census()), "1 × glider, 1 × lightweight spaceship, 1 × block");
}
