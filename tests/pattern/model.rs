//! The model, a sorted set of cells, and ways to draw sets that stress a quadtree.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sparselife::{Cell, Pattern, Rect};

/// Cells as (y, x), so that the set's own order is reading order.
pub(crate) type Model = BTreeSet<(i64, i64)>;

pub(crate) const EDGE: i64 = 1 << 62;

pub(crate) fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Coordinates at which squares of the tree meet, and at the ends of the plane and of `i64`.
pub(crate) fn coordinate() -> impl Strategy<Value = i64> {
    let landmark = prop_oneof![
        6 => Just(0),
        3 => (4..62u32, prop_oneof![Just(1i64), Just(-1)]).prop_map(|(power, sign)| sign << power),
        1 => prop_oneof![Just(EDGE), Just(-EDGE), Just(i64::MAX), Just(i64::MIN)],
        1 => any::<i64>(),
    ];
    (landmark, -40..40i64).prop_map(|(landmark, offset)| landmark.saturating_add(offset))
}

/// A few clumps of cells, anywhere in `i64`.
pub(crate) fn anywhere() -> impl Strategy<Value = Model> {
    vec((coordinate(), coordinate(), vec((-20..20i64, -20..20i64), 1..60)), 0..4).prop_map(|clumps| {
        let cells = |(x, y, offsets): (i64, i64, Vec<(i64, i64)>)| {
            offsets.into_iter().map(move |(dx, dy)| (y.saturating_add(dy), x.saturating_add(dx)))
        };
        clumps.into_iter().flat_map(cells).collect()
    })
}

/// The same, well inside the plane.
pub(crate) fn inland() -> impl Strategy<Value = Model> {
    anywhere().prop_map(|mut model| {
        model.retain(|(y, x)| x.unsigned_abs().max(y.unsigned_abs()) < EDGE as u64 - 10_000);
        model
    })
}

pub(crate) fn window() -> impl Strategy<Value = Rect> {
    let side = || prop_oneof![4 => 0..70u64, 1 => any::<u64>(), 1 => Just(u64::MAX)];
    (coordinate(), coordinate(), side(), side())
        .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height))
}

pub(crate) fn pattern_of(model: &Model) -> Pattern {
    model.iter().map(|&(y, x)| Cell::new(x, y)).collect()
}

/// The same cells as [`pattern_of`] gives, in a tree whose squares lie `dx` and `dy` further on.
pub(crate) fn misaligned(model: &Model, dx: i64, dy: i64) -> Pattern {
    model.iter().map(|&(y, x)| Cell::new(x - dx, y - dy)).collect::<Pattern>().shifted(dx, dy).unwrap()
}

/// The cells moved by `map`, or `None` if one of them leaves the plane.
pub(crate) fn mapped(model: &Model, map: impl Fn(i128, i128) -> (i128, i128)) -> Option<Model> {
    let on_plane = |coordinate: i128| i64::try_from(coordinate).ok().filter(|at| (-EDGE..EDGE).contains(at));
    model.iter().map(|&(y, x)| map(x.into(), y.into())).map(|(x, y)| on_plane(y).zip(on_plane(x))).collect()
}

pub(crate) fn inside(model: &Model, window: Rect) -> Model {
    let within =
        |at: i64, start: i64, length: u64| (0..length.into()).contains(&(i128::from(at) - i128::from(start)));
    let is_inside =
        |&(y, x): &(i64, i64)| within(x, window.x, window.width) && within(y, window.y, window.height);
    model.iter().copied().filter(is_inside).collect()
}

pub(crate) fn hash_of(pattern: &Pattern) -> u64 {
    let mut hasher = DefaultHasher::new();
    pattern.hash(&mut hasher);
    hasher.finish()
}

/// Checks every way of reading `pattern`.
pub(crate) fn assert_holds(pattern: &Pattern, model: &Model) {
    assert_eq!(
        pattern.cells().map(|cell| (cell.y, cell.x)).collect::<Vec<_>>(),
        Vec::from_iter(model.clone())
    );
    assert_eq!(pattern.cells().size_hint(), (model.len(), Some(model.len())));
    assert_eq!((pattern.population(), pattern.is_empty()), (model.len() as u128, model.is_empty()));
    let span = |axis: fn(&(i64, i64)) -> i64| {
        let (least, most) = (model.iter().map(axis).min()?, model.iter().map(axis).max()?);
        Some((least, most.abs_diff(least).saturating_add(1)))
    };
    let bounds = span(|cell| cell.1).zip(span(|cell| cell.0));
    assert_eq!(pattern.bounds(), bounds.map(|((x, width), (y, height))| Rect::new(x, y, width, height)));
    for cell in model.iter().map(|&(y, x)| Cell::new(x, y)).flat_map(|cell| cell.neighbours().chain([cell])) {
        assert_eq!(pattern.is_alive(cell), model.contains(&(cell.y, cell.x)), "{cell}");
    }
    let fresh = pattern_of(model);
    assert_eq!(pattern, &fresh);
    assert_eq!(&fresh, pattern);
    assert_eq!(hash_of(pattern), hash_of(&fresh));
}
