//! The bounded run beside the unbounded one.

use proptest::prelude::*;
use sparselife::bounded::{self, Board, Comparison, Edges};
use sparselife::{CancelToken, Control, ErrorKind, Pattern, Rect, Universe, catalog};

use crate::model::{Cells, Counts, GLIDER, LIFE, any_rule, seeded};

/// First escape, first difference, smallest board.
type Summary = (Option<u64>, Option<u64>, Option<Rect>);

fn summary(report: &Comparison) -> Summary {
    (report.first_escape(), report.first_difference(), report.smallest_board())
}

fn compared(name: &str, board: Rect, generations: u64) -> Summary {
    summary(&bounded::compare_pattern(&catalog::get(name).unwrap(), board, generations).unwrap())
}

/// Runs both boards to the end, and returns the differing cells too.
fn modelled(start: &Cells, rule: Counts, board: Rect, generations: u64) -> (Summary, Pattern) {
    let cropped = |cells: &Cells| -> Cells {
        cells.iter().copied().filter(|&cell| board.contains(cell.into())).collect()
    };
    let (mut bounded, mut unbounded) = (cropped(start), start.clone());
    let (mut escape, mut difference, mut smallest, mut differing) = (None, None, None, Pattern::new());
    for generation in 0..=generations {
        let inside = cropped(&unbounded);
        escape = escape.or((inside != unbounded).then_some(generation));
        if difference.is_none() && inside != bounded {
            (difference, differing) = (Some(generation), (&inside ^ &bounded).into_iter().collect());
        }
        smallest = unbounded.iter().map(|&(x, y)| Rect::new(x, y, 1, 1)).chain(smallest).reduce(Rect::union);
        (bounded, unbounded) = (cropped(&rule.step_cells(&bounded)), rule.step_cells(&unbounded));
    }
    ((escape, difference, smallest), differing)
}

#[test]
fn the_classic_glider_escapes_at_three_and_differs_at_four() {
    let report = bounded::compare(&Board::from_rows(&GLIDER).unwrap(), 20).unwrap();
    assert_eq!(summary(&report), (Some(3), Some(4), Some(Rect::new(0, 0, 8, 8))));
}

#[test]
fn generations_count_from_the_start_of_the_comparison() {
    let late = catalog::get("blinker").unwrap().with_generation(u64::MAX);
    let report = bounded::compare_pattern(&late, Rect::new(0, 0, 3, 1), 5).unwrap();
    assert_eq!(summary(&report), (Some(1), Some(2), Some(Rect::new(0, -1, 3, 3))));
}

#[test]
fn a_glider_crosses_a_vast_board_as_it_crosses_a_small_one() {
    let glider = catalog::get("glider").unwrap();
    let cells = glider.cells().map(Into::into).collect();
    let ((escape, difference, smallest), differing) = modelled(&cells, LIFE, Rect::new(0, 0, 10, 10), 101);
    // It moves one cell in four generations.
    let further = 1_000_000_000_000_000;
    let report =
        bounded::compare_pattern(&glider, Rect::new(0, 0, 10 + further, 10 + further), 101 + 4 * further);
    let (later, report) = (|generation| generation + 4 * further, report.unwrap());
    let larger = |rect: Rect| Rect { width: rect.width + further, height: rect.height + further, ..rect };
    assert_eq!(summary(&report), (escape.map(later), difference.map(later), smallest.map(larger)));
    assert_eq!(report.differing_cells(), differing.shifted(further as i64, further as i64).unwrap());
}

#[test]
fn sparks_that_escape_for_ever_need_never_make_a_difference() {
    // A row of ten becomes the pentadecathlon, whose outermost cells in one phase are sparks.
    let cells: Cells = (0..10).map(|x| (x, 0)).collect();
    let boards =
        (1..5).flat_map(|x| (1..5).map(move |y| Rect::new(-x, -y, 10 + 2 * x as u64, 1 + 2 * y as u64)));
    let mut harmless_escapes = 0;
    for board in boards {
        let expected = modelled(&cells, LIFE, board, 60).0;
        let report = bounded::compare_pattern(&cells.iter().copied().collect(), board, u64::MAX).unwrap();
        assert_eq!(summary(&report), expected, "{board}");
        harmless_escapes += u32::from(expected.0.is_some() && expected.1.is_none());
    }
    assert!(harmless_escapes > 0);
}

#[test]
fn a_guns_smallest_board_grows_with_its_stream() {
    let cells = catalog::get("gosper-gun").unwrap().cells().map(Into::into).collect();
    let early = modelled(&cells, LIFE, Rect::PLANE, 400).0.2.unwrap();
    let further = 250_000_000_000_000_000;
    let expected = Rect { width: early.width + further, height: early.height + further, ..early };
    assert_eq!(compared("gosper-gun", Rect::PLANE, 400 + 4 * further), (None, None, Some(expected)));
}

#[test]
fn a_pattern_that_dies_keeps_the_board_of_its_life() {
    let cells = catalog::get("diehard").unwrap().cells().map(Into::into).collect();
    let board = Rect::new(-100, -100, 200, 200);
    assert_eq!(compared("diehard", board, u64::MAX), modelled(&cells, LIFE, board, 130).0);
}

#[test]
fn leaving_the_plane_is_an_error_at_its_generation() {
    let glider = catalog::get("glider").unwrap().shifted((1 << 62) - 1_000_003, 0).unwrap();
    let error = bounded::compare_pattern(&glider, Rect::new(0, 0, 5, 5), u64::MAX).unwrap_err();
    assert_eq!((error.kind(), error.generation()), (ErrorKind::OutsidePlane, Some(4_000_002)));
}

#[test]
fn a_torus_and_a_board_off_the_plane_are_refused() {
    let torus = Board::from_rows(&GLIDER).unwrap().with_edges(Edges::Torus);
    assert_eq!(bounded::compare(&torus, 1).unwrap_err().kind(), ErrorKind::Unsupported);
    let error = bounded::compare_pattern(&Pattern::new(), Rect::new(0, 0, u64::MAX, 1), 1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutsidePlane);
}

#[test]
fn a_comparison_can_be_cancelled_while_it_walks_and_while_it_jumps() {
    // A gun's bounds stand still on two sides, so no generation of its walk is skipped.
    let gun = catalog::get("gosper-gun").unwrap();
    for cancel_after in [100, 100_000] {
        let token = CancelToken::new();
        let control = Control::new().cancel_token(&token).on_progress(|progress| {
            if progress.done > cancel_after {
                token.cancel();
            }
        });
        let error = bounded::compare_pattern_with(&gun, Rect::PLANE, 1 << 40, &Universe::builder(), control)
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert!((cancel_after..4 * cancel_after).contains(&error.generation().unwrap()), "{error}");
    }
}

#[test]
fn skipping_quiet_generations_misses_no_spark() {
    for seed in 0..12 {
        let soup = Pattern::soup(Rect::new(0, 0, 70, 70), 0.4, seed).unwrap();
        let board = Rect::new(-25, -25, 120, 120);
        let mut universe = Universe::builder().engine(sparselife::Engine::Tiles).build(&soup).unwrap();
        let mut bounded = Board::from_pattern(&soup, board).unwrap();
        let (mut all, mut escape, mut difference) = (soup.bounds().unwrap(), None, None);
        for generation in 1..=1_500 {
            universe.advance(1).unwrap();
            bounded.advance(1).unwrap();
            all = all.union(universe.bounds().unwrap());
            escape = escape.or((!board.contains_rect(all)).then_some(generation));
            if difference.is_none() && escape.is_some() && bounded.to_pattern() != universe.pattern_in(board)
            {
                difference = Some(generation);
            }
        }
        let found = bounded::compare_pattern(&soup, board, 1_500).unwrap();
        assert_eq!(
            (found.smallest_board(), found.first_escape(), found.first_difference()),
            (Some(all), escape, difference)
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_comparison_follows_the_model_and_its_smallest_board_is_exact(
        cells in prop::collection::btree_set((-3..4i64, -3..4i64), 0..22),
        rule in any_rule(),
        (x, y, width, height) in (-9..1i64, -9..1i64, 0..18u64, 0..18u64),
        generations in 0..16u64,
    ) {
        let pattern = cells.iter().copied().collect::<Pattern>().with_rule(rule.rule());
        let board = Rect::new(x, y, width, height);
        let report = bounded::compare_pattern(&pattern, board, generations).unwrap();
        prop_assert_eq!((summary(&report), report.differing_cells()), modelled(&cells, rule, board, generations));

        let mut shown = Board::from_pattern(&pattern, board).unwrap();
        shown.advance(report.first_difference().unwrap_or(generations)).unwrap();
        prop_assert_eq!(&shown.to_pattern(), report.bounded());

        let mut exact = Board::from_pattern(&pattern, report.smallest_board().unwrap_or_default()).unwrap();
        exact.advance(generations).unwrap();
        let expected = (0..generations).fold(cells, |cells, _| rule.step_cells(&cells));
        prop_assert_eq!(exact.to_pattern(), expected.into_iter().collect());
    }
}
