//! The short cut on single nodes, against the hash set. Whole runs are tested in `tests/engines`.

use super::*;
use crate::engine::hashlife::access::OpenStore;
use crate::engine::hashlife::store::Store;
use crate::geometry::Area;
use crate::limits::Budget;
use crate::quadtree::{EMPTY, Square, Tree};
use crate::{Engine, Orientation, Pattern, Rect, Rule, Universe, catalog};

const LEVEL: u32 = 8;
const NODE: Rect = Rect::new(0, 0, 256, 256);
const CENTRE: Rect = Rect::new(64, 64, 128, 128);

fn on_hash_set(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::builder().engine(Engine::HashSet).build(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.pattern()
}

/// Gliders with uneven gaps and phases, from beyond one corner of the node to beyond the other, `lane` cells to the
/// right of its diagonal.
fn stream(lane: i64, goes_back: bool, seed: i64) -> Pattern {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let glider = if goes_back { glider.oriented(Orientation::Rotate180).unwrap() } else { glider };
    let place = |n: i64| {
        let along = 19 * n + (n * n + seed).rem_euclid(7);
        on_hash_set(&glider, (n + seed).rem_euclid(4) as u64).shifted(along + lane, along).unwrap()
    };
    (-2..16).flat_map(place).collect()
}

/// Tells whether the short cut is taken for the cells of `pattern` in the node, and checks its result if so.
fn takes_short_cut(pattern: &Pattern) -> bool {
    let stepper = Stepper::fastest(&Rule::LIFE);
    let mut store = Store::new(&Tree::default(), &stepper, &Budget::unlimited()).unwrap();
    let mut node = Square { id: EMPTY, level: LEVEL, x: 0, y: 0 };
    let cells = pattern.cropped(NODE);
    for cell in &cells {
        store.grow();
        node.id = store.edited(node, cell, LEAF_LEVEL, |store, id, at| store.with_cell(id, at, true));
    }
    store.nodes.rebuild(100_000).unwrap();
    store.leaves.rebuild(100_000).unwrap();

    let mut searches = Default::default();
    let mut access = OpenStore::new(&mut store, 1).access(&mut searches);
    let mut meter = Meter { work: 0, limit: u64::MAX };
    let outcome = Streams::new(&stepper).unwrap().attempt(node.id, LEVEL, &mut meter, &mut access);
    drop(access);
    let Some((id, _)) = outcome else { return false };
    let result = Tree::copy_of(&store, Square { id, level: LEVEL - 1, x: 64, y: 64 }, Area::EVERYWHERE);
    assert_eq!(cells.with_tree(result), on_hash_set(&cells, 64).cropped(CENTRE));
    true
}

#[test]
fn opposite_streams_are_moved_unless_their_lanes_are_within_reach() {
    for apart in -14..=14 {
        let falling = &stream(3, false, apart) | &stream(3 + apart, true, 2 * apart);
        let rising: Pattern = falling.cells().map(|cell| (255 - cell.x, cell.y)).collect();
        for pattern in [falling, rising] {
            // A glider is four lanes wide, and the turned one is two lanes to the right.
            assert_eq!(takes_short_cut(&pattern), (apart + 1).abs() >= 8, "{apart} lanes apart");
        }
    }
}

#[test]
fn streams_may_take_turns_in_their_directions() {
    let lanes = [(-70, false), (-20, true), (-8, false), (15, false), (29, true), (140, true)];
    let streams: Pattern =
        lanes.into_iter().flat_map(|(lane, goes_back)| stream(lane, goes_back, lane)).collect();
    assert!(takes_short_cut(&streams));
}

#[test]
fn anything_else_in_the_node_rules_the_short_cut_out() {
    let streams = &stream(0, false, 1) | &stream(20, true, 2);
    let crossing = catalog::get("glider").unwrap().oriented(Orientation::Rotate90).unwrap();
    let others =
        [catalog::get("block").unwrap(), catalog::get("lwss").unwrap(), "o!".parse().unwrap(), crossing];
    for other in others {
        for (x, y) in [(200, 6), (6, 200), (128, 30), (247, 100), (100, 247)] {
            assert!(!takes_short_cut(&(&streams | &other.shifted(x, y).unwrap())), "{other:?} at {x}, {y}");
        }
    }
}

#[test]
fn sparks_at_the_edge_of_the_node_count_as_far_as_they_reach() {
    let streams = &stream(0, false, 1) | &stream(20, true, 2);
    let taken = (0..200).filter(|&seed| {
        let sparks =
            Pattern::soup(Rect::new(seed % 60, 0, 12, 1 + seed as u64 % 4), 0.5, seed as u64).unwrap();
        takes_short_cut(&(&streams | &sparks))
    });
    assert!((1..200).contains(&taken.count()));
}

#[test]
fn the_short_cut_is_off_where_gliders_do_not_fly() {
    let is_on = |rule: &str| Streams::new(&Stepper::fastest(&rule.parse().unwrap())).is_some();
    assert_eq!(["B3/S23", "B36/S23", "B2/S", "B3678/S34678"].map(is_on), [true, true, false, false]);
}
