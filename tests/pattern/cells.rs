//! Collecting, reading and comparing.

use proptest::prelude::*;
use proptest::sample::Index;
use sparselife::{Cell, Pattern, Rect};

use crate::model::*;

proptest! {
    #![proptest_config(config())]

    #[test]
    fn cells_come_back_once_each_in_reading_order(model in anywhere()) {
        let backwards_and_twice = model.iter().rev().chain(&model).map(|&(y, x)| (x, y));
        assert_holds(&backwards_and_twice.collect(), &model);
    }

    #[test]
    fn extending_adds_cells(first in anywhere(), second in anywhere()) {
        let mut pattern = pattern_of(&first);
        pattern.extend(pattern_of(&second));
        assert_holds(&pattern, &(&first | &second));
    }

    #[test]
    fn a_window_shows_exactly_the_cells_inside(model in anywhere(), window in window()) {
        let (pattern, expected) = (pattern_of(&model), inside(&model, window));
        assert!(pattern.cells_in(window).map(|cell| (cell.y, cell.x)).eq(expected.iter().copied()));
        assert_holds(&pattern.cropped(window), &expected);
    }

    #[test]
    fn a_window_may_cut_through_a_clump(
        model in inland(), cell: Index, (dx, dy) in (0..30i64, 0..30i64), size in (0..50u64, 0..50u64),
    ) {
        prop_assume!(!model.is_empty());
        let &(y, x) = model.iter().nth(cell.index(model.len())).unwrap();
        let window = Rect::new(x - dx, y - dy, size.0, size.1);
        assert_holds(&misaligned(&model, dy, dx).cropped(window), &inside(&model, window));
    }

    #[test]
    fn equality_and_hash_ignore_how_the_tree_is_aligned(model in inland(), dx in -999..999i64, dy in -999..999i64) {
        assert_holds(&misaligned(&model, dx | 1, dy), &model);
    }

    #[test]
    fn moving_one_cell_changes_equality_and_hash(model in inland(), cell: Index, dx in -99..99i64) {
        prop_assume!(!model.is_empty());
        let &(y, x) = model.iter().nth(cell.index(model.len())).unwrap();
        let mut changed = model.clone();
        prop_assume!(changed.remove(&(y, x)) && changed.insert((y, x + 1)));
        let (pattern, changed) = (pattern_of(&model), misaligned(&changed, dx, 7));
        assert_ne!(pattern, changed);
        assert_ne!(hash_of(&pattern), hash_of(&changed));
    }
}

#[test]
fn the_corners_of_i64_are_held() {
    let ends = [i64::MIN, i64::MAX];
    let model: Model = ends.into_iter().flat_map(|y| ends.map(|x| (y, x))).collect();
    assert_holds(&pattern_of(&model), &model);
    assert!(!pattern_of(&model).is_alive(Cell::new(0, 0)));
}

#[test]
fn labels_play_no_part_in_equality_or_hash() {
    let plain: Pattern = [(0, 0), (5, 1)].into_iter().collect();
    let labelled =
        plain.clone().with_name("pair").with_author("nobody").with_generation(9).with_comments(["c"]);
    assert_eq!(plain, labelled);
    assert_eq!(hash_of(&plain), hash_of(&labelled));
}
