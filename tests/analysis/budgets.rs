//! What happens when a budget runs out.

use sparselife::analysis::{Identifier, Kind, Series};
use sparselife::{CancelToken, Control, ErrorKind, Progress, Rect};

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
fn a_controls_budget_takes_the_place_of_the_identifiers() {
    let soup = Pattern::soup(Rect::new(0, 0, 500, 500), 0.4, 1).unwrap();
    let look = |own: u64, shared: u64| {
        let identifier = Identifier::new().max_generations(1).max_memory(own);
        identifier.identify_with(&soup, Control::new().max_memory(shared))
    };
    assert!(look(1 << 30, 100 << 10).unwrap_err().to_string().contains("100 KiB"));
    assert_eq!(look(100 << 10, 1 << 30).unwrap().seen().generation, 1);
}

#[test]
fn identifying_has_only_what_others_leave_of_a_shared_budget() {
    let control = Control::new().max_memory(4 << 20);
    let look = || Identifier::new().identify_with(&pattern("r-pentomino"), control.clone());
    assert_eq!(look().unwrap().lifespan(), Some(1_103));

    // These samples take 64 bytes each, which leaves about 2 KB.
    let mut series = Series::every(1);
    series.record_with(&mut Universe::new(&pattern(BLOCK)), 65_500, control.clone()).unwrap();
    assert_eq!(look().unwrap_err().kind(), ErrorKind::MemoryLimit);
    drop(series);
    assert_eq!(look().unwrap().lifespan(), Some(1_103));
}

#[test]
fn more_cells_than_any_machine_can_list_are_an_error_under_any_budget() {
    // 2^56 blocks, and a lone cell that keeps the pattern from being periodic.
    let mut field = pattern(BLOCK);
    for doubling in 0..28 {
        field |= field.shifted(8 << doubling, 0).unwrap();
        field |= field.shifted(0, 8 << doubling).unwrap();
    }
    let identifier = Identifier::new().max_generations(1).max_memory(u64::MAX);
    let error = identifier.identify(&(field | at("o!", -8, -8))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    assert!(error.to_string().contains("than the system gives"), "{error}");
}

#[test]
fn the_work_can_be_cancelled_midway() {
    let token = CancelToken::new();
    let cancel_at_256 = |progress: Progress| {
        if progress.done >= 256 {
            token.cancel();
        }
    };
    let control = Control::new().cancel_token(&token).on_progress(cancel_at_256);
    let error = Identifier::new().identify_with(&pattern("acorn"), control).unwrap_err();
    assert_eq!((error.kind(), error.generation()), (ErrorKind::Cancelled, Some(256)));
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
