//! Moving, turning and combining.

use proptest::prelude::*;
use sparselife::{Cell, ErrorKind, Orientation, Pattern, Rect, Result, SetOperation};

use crate::model::*;

fn assert_holds_or_leaves_the_plane(result: Result<Pattern>, expected: Option<Model>) {
    match expected {
        Some(model) => assert_holds(&result.unwrap(), &model),
        None => assert_eq!(result.unwrap_err().kind(), ErrorKind::OutsidePlane),
    }
}

fn assert_operations_agree(left: &Pattern, right: &Pattern, a: &Model, b: &Model) {
    for (operation, by_operator, expected) in [
        (SetOperation::Union, left | right, a | b),
        (SetOperation::Intersection, left & right, a & b),
        (SetOperation::Difference, left - right, a - b),
        (SetOperation::SymmetricDifference, left ^ right, a ^ b),
    ] {
        assert_holds(&by_operator, &expected);
        assert_eq!(left.combined(operation, right, None).unwrap(), by_operator);
    }
}

fn turned(orientation: Orientation, x: i128, y: i128) -> (i128, i128) {
    match orientation {
        Orientation::Identity => (x, y),
        Orientation::Rotate90 => (-y, x),
        Orientation::Rotate180 => (-x, -y),
        Orientation::Rotate270 => (y, -x),
        Orientation::FlipLeftRight => (-x, y),
        Orientation::FlipTopBottom => (x, -y),
        Orientation::Transpose => (y, x),
        Orientation::AntiTranspose => (-y, -x),
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn shifting_moves_every_cell_or_reports_the_edge(model in anywhere(), dx in coordinate(), dy in coordinate()) {
        let expected = mapped(&model, |x, y| (x + i128::from(dx), y + i128::from(dy)));
        assert_holds_or_leaves_the_plane(pattern_of(&model).shifted(dx, dy), expected);
    }

    #[test]
    fn moving_puts_the_bounds_at_the_given_corner(model in anywhere(), x in coordinate(), y in coordinate()) {
        let left = model.iter().map(|cell| cell.1).min().unwrap_or(0);
        let top = model.first().map_or(0, |cell| cell.0);
        let (dx, dy) = (i128::from(x) - i128::from(left), i128::from(y) - i128::from(top));
        let moved = pattern_of(&model).moved_to(Cell::new(x, y));
        assert_holds_or_leaves_the_plane(moved, mapped(&model, |x, y| (x + dx, y + dy)));
    }

    #[test]
    fn each_orientation_maps_cells_as_documented(model in anywhere()) {
        for orientation in Orientation::ALL {
            let expected = mapped(&model, |x, y| turned(orientation, x, y));
            assert_holds_or_leaves_the_plane(pattern_of(&model).oriented(orientation), expected);
        }
    }

    #[test]
    fn set_operations_agree_with_sets_anywhere(a in anywhere(), b in anywhere()) {
        assert_operations_agree(&pattern_of(&a), &pattern_of(&b), &a, &b);
    }

    #[test]
    fn set_operations_agree_on_overlapping_trees_of_any_alignment(
        common in inland(), a in inland(), b in inland(), shifts: [i8; 4],
    ) {
        let (a, b, [ax, ay, bx, by]) = (&a | &common, &b | &common, shifts.map(i64::from));
        assert_operations_agree(&misaligned(&a, ax, ay), &misaligned(&b, bx, by), &a, &b);
    }

    #[test]
    fn results_of_operations_are_fit_for_more(
        mut model in inland(),
        steps in proptest::collection::vec((0..8usize, -33..33i64, -33..33i64, window()), 1..5),
    ) {
        let mut pattern = pattern_of(&model);
        for (turn, dx, dy, window) in steps {
            let orientation = Orientation::ALL[turn];
            let image = mapped(&model, |x, y| turned(orientation, x + i128::from(dx), y + i128::from(dy)));
            model = &(&model ^ &image.unwrap()) - &inside(&model, window);
            pattern = (&pattern ^ pattern.shifted(dx, dy)?.oriented(orientation)?) - pattern.cropped(window);
            assert_holds(&pattern, &model);
        }
    }
}

#[test]
fn set_operations_keep_the_labels_of_the_left_side() {
    let left = Pattern::from_iter([(0, 0)]).with_name("left").with_generation(3);
    let right = Pattern::from_iter([(0, 0), (1, 1)]).with_name("right");
    for result in [&left | &right, &left & &right, &left - &right, &left ^ &right] {
        assert_eq!((result.name(), result.generation()), (Some("left"), 3));
    }
}

#[test]
fn combining_refuses_what_passes_the_budget() {
    let [a, b] = [1, 2].map(|seed| Pattern::soup(Rect::new(0, 0, 600, 600), 0.5, seed).unwrap());
    let error = a.combined(SetOperation::Union, &b, Some(10_000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    assert_eq!(a.combined(SetOperation::Union, &b, Some(1 << 20)).unwrap(), a | b);
}
