//! Many small changes to one large pattern, which are made in place.

use proptest::collection::vec;
use proptest::prelude::*;
use sparselife::{Cell, Engine, Orientation, Pattern, Rect, Universe};

use crate::model::{Model, assert_holds, config, misaligned, pattern_of};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The least rectangle around the model's cells.
fn bounds_of(model: &Model) -> Option<Rect> {
    let (top, bottom) = (model.first()?.0, model.last()?.0);
    let columns = || model.iter().map(|&(_, x)| x);
    let (left, right) = (columns().min()?, columns().max()?);
    Some(Rect::new(left, top, right.abs_diff(left) + 1, bottom.abs_diff(top) + 1))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..config() })]

    #[test]
    fn edits_agree_with_a_set_and_leave_clones_alone(
        seed: u64,
        edits in vec((0..6, -260..260i64, -260..260i64, prop_oneof![9 => Just(1i64), 1 => Just(1 << 40)]), 1..150),
    ) {
        let mut pattern = Pattern::soup(Rect::new(-200, -200, 400, 400), 0.003, seed).unwrap();
        let mut model: Model = pattern.cells().map(|cell| (cell.y, cell.x)).collect();
        let mut clones = Vec::new();
        for (index, (kind, x, y, scale)) in edits.into_iter().enumerate() {
            let glider: Model = GLIDER.iter().map(|(dx, dy)| (y * scale + dy, x * scale + dx)).collect();
            // Removing the outermost cells makes the bounds shrink.
            let ends = [model.first(), model.last(), model.iter().min_by_key(|cell| cell.1), model.iter().max_by_key(|cell| cell.1)];
            let end: Model = ends[index % 4].copied().into_iter().collect();
            let change = if kind >= 4 { end } else { glider };
            let other = misaligned(&change, x, y);
            match kind {
                0 => pattern |= &other,
                1 => pattern = other | pattern,
                2 => pattern.extend(other),
                3 | 4 => pattern ^= other,
                _ => pattern -= other,
            }
            model = match kind {
                0..=2 => &model | &change,
                3 | 4 => &model ^ &change,
                _ => &model - &change,
            };
            prop_assert_eq!((pattern.population(), pattern.bounds()), (model.len() as u128, bounds_of(&model)));
            if index % 50 == 20 {
                clones.push((pattern.clone(), model.clone()));
            }
        }
        assert_holds(&pattern, &model);
        for (clone, model) in &clones {
            assert_holds(clone, model);
        }

        // What the edits left in the store must not show anywhere.
        let fresh = pattern_of(&model);
        prop_assert_eq!(pattern.to_rle().unwrap(), fresh.to_rle().unwrap());
        let turned = |pattern: &Pattern| pattern.oriented(Orientation::Rotate90).unwrap();
        prop_assert_eq!(turned(&pattern), turned(&fresh));
        let advanced = |pattern: &Pattern, engine| {
            let mut universe = Universe::builder().engine(engine).build(pattern).unwrap();
            universe.advance(8).unwrap();
            universe.pattern()
        };
        prop_assert_eq!(advanced(&pattern, Engine::HashLife), advanced(&fresh, Engine::HashSet));
    }
}

/// This would take minutes if each change cost what the pattern does.
#[test]
fn a_row_of_gliders_is_built_and_taken_apart_one_by_one() {
    const COUNT: i64 = 30_000;
    let glider = Pattern::from_iter(GLIDER);
    // The gaps grow, so that few parts of the row are alike.
    let nth = |n: i64| glider.shifted(n * (n + 9), 0).unwrap();
    let mut row = Pattern::new();
    for n in 0..COUNT {
        row |= nth(n);
    }
    assert_eq!(row.population(), 5 * COUNT as u128);
    for n in 0..COUNT {
        assert_eq!(row.bounds().map(Rect::top_left), Some(Cell::new(n * (n + 9), 0)));
        assert_eq!((&row & nth(n)).population(), 5);
        row -= nth(n);
    }
    assert!(row.is_empty());
}
