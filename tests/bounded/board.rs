//! The packed board, and the adapter between it and a universe.

use proptest::prelude::*;
use sparselife::bounded::{self, Board, Edges, Method};
use sparselife::{CancelToken, Cell, Control, Engine, ErrorKind, Grid, Pattern, Rect, Rule, Universe};
use sparselife::{Progress, catalog};

use crate::model::{any_rows, any_rule, seeded};

#[test]
fn a_large_board_is_the_same_on_any_number_of_threads() {
    let rect = Rect::new(-1100, -1000, 2200, 2000);
    let soup = Pattern::soup(rect, 0.3, 5).unwrap();
    for (edges, grid) in [
        (Edges::Dead, Grid::Plane { width: 2200, height: 2000 }),
        (Edges::Torus, Grid::Torus { width: 2200, height: 2000 }),
    ] {
        let mut universe = Universe::new(&soup.clone().with_rule(Rule::LIFE.with_grid(grid).unwrap()));
        universe.advance(3).unwrap();
        for threads in [1, 2, 7] {
            let mut board = Board::from_pattern(&soup, rect).unwrap().with_edges(edges).with_threads(threads);
            board.advance(3).unwrap();
            assert!(board.to_pattern() == universe.pattern(), "{edges:?} on {threads} threads");
        }
    }
}

#[test]
fn an_isotropic_rule_runs_as_on_the_hash_set() {
    let rect = Rect::new(3, -9, 70, 20);
    let soup = Pattern::soup(rect, 0.3, 1).unwrap().with_rule("B2-a3/S12k4".parse().unwrap());
    let [packed, sparse] = [Method::Packed, Method::Sparse].map(|method| {
        let mut board = Board::from_pattern(&soup, rect).unwrap();
        method.advance(&mut board, 25).unwrap();
        board
    });
    assert!(packed.population() > 0);
    assert_eq!(packed, sparse);
}

#[test]
fn a_board_keeps_the_rule_and_generation_of_its_pattern_and_crops_its_cells() {
    let pattern: Pattern = "#CXRLE Pos=-2,5 Gen=40\nx = 4, y = 1, rule = B36/S23\n4o!".parse().unwrap();
    let board = Board::from_pattern(&pattern, Rect::new(-1, 4, 2, 2)).unwrap();
    assert_eq!(board.to_string(), "[[0,0],[1,1]]");
    assert_eq!(format!("{board:#}"), "[[0,0],\n [1,1]]");
    let universe = board.to_universe();
    assert_eq!((universe.generation(), universe.rule()), (40, pattern.rule()));
    assert!(universe.cells().eq([Cell::new(-1, 5), Cell::new(0, 5)]));
}

#[test]
fn a_board_on_its_rules_torus_is_a_torus() {
    let pattern: Pattern = "x = 3, y = 1, rule = B3/S23:T6,4\n3o!".parse().unwrap();
    let edges = |rect| Board::from_pattern(&pattern, rect).unwrap().edges();
    assert_eq!((edges(Rect::new(-3, -2, 6, 4)), edges(Rect::new(-3, -2, 6, 5))), (Edges::Torus, Edges::Dead));
}

#[test]
fn cells_are_set_only_on_the_board() {
    let mut board = Board::new(Rect::new(-40, 0, 70, 2)).unwrap();
    for (cell, alive) in [((29, 1), true), ((-40, 0), true), ((-8, 1), true), ((-8, 1), false)] {
        board.set_cell(cell.into(), alive).unwrap();
    }
    assert_eq!(board.to_pattern(), [(29, 1), (-40, 0)].into_iter().collect());
    for outside in [(30, 1), (-41, 0), (-40, -1), (i64::MIN, i64::MAX)].map(Cell::from) {
        assert_eq!(board.set_cell(outside, true).unwrap_err().cell(), Some(outside));
        assert!(!board.is_alive(outside));
    }
}

#[test]
fn an_absurd_board_is_refused() {
    let kind = |rect| Board::new(rect).unwrap_err().kind();
    assert_eq!(kind(Rect::new(0, 0, 1_000_000_000, 1_000_000_000)), ErrorKind::MemoryLimit);
    assert_eq!(kind(Rect::PLANE), ErrorKind::MemoryLimit);
    assert_eq!(kind(Rect::new(0, 0, 0, u64::MAX)), ErrorKind::MemoryLimit);
    assert_eq!(kind(Rect::new(i64::MAX, 0, 2, 2)), ErrorKind::OutsidePlane);
}

#[test]
fn the_generation_count_does_not_overflow() {
    let late = Pattern::new().with_generation(u64::MAX - 1);
    let mut board = Board::from_pattern(&late, Rect::new(0, 0, 2, 2)).unwrap();
    assert_eq!(board.advance(2).unwrap_err().kind(), ErrorKind::GenerationOverflow);
    assert_eq!(board.generation(), u64::MAX - 1);
}

#[test]
fn a_board_that_is_cancelled_midway_goes_on() {
    let start = Board::from_pattern(&catalog::get("acorn").unwrap(), Rect::new(-30, -30, 70, 60)).unwrap();
    let mut expected = start.clone();
    expected.advance(100).unwrap();
    for method in Method::ALL {
        let (token, mut board) = (CancelToken::new(), start.clone());
        let cancel_midway = |progress: Progress| {
            if progress.done > 20 {
                token.cancel();
            }
        };
        let control = Control::new().cancel_token(&token).on_progress(cancel_midway);
        let error = method.advance_with(&mut board, 100, control).unwrap_err();
        let reached = board.generation();
        assert_eq!((error.kind(), error.generation()), (ErrorKind::Cancelled, Some(reached)));
        assert!((21..100).contains(&reached), "{method} reached {reached}");
        method.advance(&mut board, 100 - reached).unwrap();
        assert_eq!(board, expected, "{method}");
    }
}

#[test]
fn a_board_in_the_corner_of_the_plane_runs_as_any_other() {
    let corner = Rect::new((1 << 62) - 6, (1 << 62) - 5, 6, 5);
    let start = catalog::get("glider").unwrap().moved_to(corner.top_left()).unwrap();
    let mut board = Board::from_pattern(&start, corner).unwrap();
    board.advance(40).unwrap();
    assert_eq!(board.population(), 4, "the glider ends as a block on the last row");
    for engine in [Engine::HashSet, Engine::Tiles, Engine::HashLife, Engine::Auto] {
        let mut universe = Universe::builder().engine(engine).build(&start).unwrap();
        sparselife::bounded::advance_within(&mut universe, corner, 40).unwrap();
        assert_eq!(universe.pattern(), board.to_pattern(), "{engine}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_board_follows_the_model_as_its_edges_change(
        mut rows in any_rows(),
        rule in any_rule(),
        tori in prop::collection::vec(any::<bool>(), 1..8),
    ) {
        let mut board = Board::from_rows(&rows).unwrap().with_rule(rule.rule());
        for is_torus in tori {
            board = board.with_edges(if is_torus { Edges::Torus } else { Edges::Dead });
            board.advance(1).unwrap();
            rows = rule.step_rows(&rows, is_torus);
            prop_assert_eq!(&board, &Board::from_rows(&rows).unwrap());
            prop_assert_eq!(board.population(), rows.iter().flatten().sum::<i32>() as u128);
        }
    }

    #[test]
    fn a_universe_that_loses_its_outside_is_the_bounded_board(
        rows in any_rows(),
        rule in any_rule(),
        (x, y) in (-50..50i64, -(1i64 << 61)..1 << 61),
        engine in prop::sample::select(vec![Engine::HashSet, Engine::Tiles, Engine::HashLife]),
        generations in 0..12u64,
    ) {
        let board = Board::from_rows(&rows).unwrap().with_rule(rule.rule()).moved_to(Cell::new(x, y)).unwrap();
        let mut universe = Universe::builder().engine(engine).build(&board.to_pattern()).unwrap();
        universe.set_cell(Cell::new(x - 1, y), true).unwrap();
        bounded::advance_within(&mut universe, board.rect(), generations).unwrap();
        let back = Board::from_universe(&universe, board.rect()).unwrap();
        prop_assert_eq!(back.to_rows::<i32>(), (0..generations).fold(rows, |rows, _| rule.step_rows(&rows, false)));
        prop_assert_eq!((back.population(), back.generation()), (universe.population(), generations));
    }
}
