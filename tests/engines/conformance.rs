//! One suite of properties for every engine and kernel.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sparselife::{Cell, Engine, ErrorKind, Grid, Orientation, Pattern, Rect, Universe, catalog};

use crate::model::Model;
use crate::{advanced, configurations, on, soup};

#[derive(Clone, Debug)]
enum Action {
    Advance(u64),
    /// The same short advance again and again, with the population read in between.
    Repeat(u64, u64),
    Set(i64, i64, bool),
    Paste(Vec<(i64, i64)>),
    Clear(Rect),
}

fn clump(reach: i64) -> impl Strategy<Value = Vec<(i64, i64)>> {
    (-reach..=reach, -reach..=reach, vec((0..9i64, 0..9i64), 0..45))
        .prop_map(|(x, y, cells)| cells.into_iter().map(|(dx, dy)| (x + dx, y + dy)).collect())
}

fn action(longest: u64) -> impl Strategy<Value = Action> {
    prop_oneof![
        3 => (0..longest).prop_map(Action::Advance),
        2 => (1..6u64, 1..=longest / 6).prop_map(|(each, times)| Action::Repeat(each, times)),
        2 => (-30..30i64, -30..30i64, any::<bool>()).prop_map(|(x, y, alive)| Action::Set(x, y, alive)),
        1 => clump(30).prop_map(Action::Paste),
        1 => (-30..30i64, -30..30i64, 0..30u64, 0..30u64).prop_map(|(x, y, w, h)| Action::Clear(Rect::new(x, y, w, h))),
    ]
}

fn any_rule() -> impl Strategy<Value = Model> {
    (0..256u16, 0..512u16, any::<bool>()).prop_map(|(birth, survival, hensel)| Model {
        birth: birth << 1,
        survival,
        no_birth_between_opposites: hensel,
        ..Model::LIFE
    })
}

fn any_grid() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![0..6u64, 6..70u64];
    (side(), side(), any::<bool>()).prop_map(|(width, height, wraps)| {
        if wraps { Grid::Torus { width, height } } else { Grid::Plane { width, height } }
    })
}

/// Near the origin, or anywhere up to the plane's edge.
fn origin() -> impl Strategy<Value = (i64, i64)> {
    let far = (1 << 62) - 2_000;
    let axis = move || {
        prop_oneof![-50..50i64, -far..far, Just(far), Just(-far), (-50..50i64).prop_map(|at| at + (1 << 32))]
    };
    (axis(), axis())
}

fn assert_holds(universe: &Universe, live: &BTreeSet<Cell>, window: Rect) {
    assert_eq!(universe.population(), live.len() as u128, "{universe:?}");
    assert!(universe.cells().eq(live.iter().copied()), "{universe:?} on {}", universe.kernel());
    assert_eq!(
        universe.bounds(),
        live.iter().map(|cell| Rect::new(cell.x, cell.y, 1, 1)).reduce(Rect::union)
    );
    assert!(universe.cells_in(window).eq(live.iter().copied().filter(|&cell| window.contains(cell))));
    for cell in live.iter().take(5).flat_map(|cell| cell.neighbours()) {
        assert_eq!(universe.is_alive(cell), live.contains(&cell));
    }
}

/// Plays `actions` on the model and on every configuration, and compares them after each.
fn play(model: &Model, start: &[(i64, i64)], (x, y): (i64, i64), actions: &[Action]) {
    let place = |cells: &[(i64, i64)]| -> BTreeSet<Cell> {
        cells.iter().filter_map(|(dx, dy)| model.place(Cell::new(x + dx, y + dy))).collect()
    };
    let mut live = place(start);
    let pattern = Pattern::from_iter(live.clone()).with_rule(model.rule());
    let built = configurations().into_iter().map(|builder| builder.build(&pattern));
    let is_refused_grid =
        |error: &sparselife::Error| error.kind() == ErrorKind::Unsupported && model.grid != Grid::Unbounded;
    let mut universes: Vec<Universe> =
        built.filter(|built| !built.as_ref().is_err_and(is_refused_grid)).map(Result::unwrap).collect();
    assert!(universes.len() >= 3);
    let mut on_all = |live: &BTreeSet<Cell>, act: &dyn Fn(&mut Universe) -> sparselife::Result<()>| {
        for universe in &mut universes {
            act(universe).unwrap();
            assert_holds(universe, live, Rect::new(x - 7, y - 11, 29, 23));
        }
    };
    for action in actions {
        match action {
            &Action::Advance(generations) => {
                live = model.advance(&live, generations);
                on_all(&live, &|universe| universe.advance(generations));
            }
            &Action::Repeat(each, times) => {
                for _ in 0..times {
                    live = model.advance(&live, each);
                    on_all(&live, &|universe| universe.advance(each));
                }
            }
            &Action::Set(dx, dy, alive) => {
                for cell in place(&[(dx, dy)]) {
                    _ = if alive { live.insert(cell) } else { live.remove(&cell) };
                    on_all(&live, &|universe| universe.set_cell(cell, alive));
                }
            }
            Action::Paste(cells) => {
                live.extend(place(cells));
                on_all(&live, &|universe| universe.paste(&place(cells).into_iter().collect()));
            }
            Action::Clear(rect) => {
                let region = Rect { x: x + rect.x, y: y + rect.y, ..*rect };
                live.retain(|&cell| !region.contains(cell));
                on_all(&live, &|universe| universe.clear(region));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1970), failure_persistence: None, cases: 64, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn life_matches_the_model_through_edits_anywhere(start in vec(clump(30), 0..5), at in origin(), actions in vec(action(70), 1..10)) {
        play(&Model::LIFE, &start.concat(), at, &actions);
    }

    #[test]
    fn any_rule_matches_the_model(model in any_rule(), start in vec(clump(20), 1..3), at in origin(), actions in vec(action(12), 1..4)) {
        play(&model, &start.concat(), at, &actions);
    }

    #[test]
    fn planes_and_tori_match_the_model(
        model in prop_oneof![Just(Model::LIFE), any_rule()],
        grid in any_grid(),
        start in vec(clump(35), 1..8),
        actions in vec(action(24), 1..6),
    ) {
        let grid = Model { grid, ..Model::LIFE }.rule().grid();
        play(&Model { grid, ..model }, &start.concat(), (0, 0), &actions);
    }

    #[test]
    fn two_advances_equal_their_sum(seed in any::<u64>(), a in 0..300u64, b in 0..300u64) {
        let expected = advanced(&on(Engine::HashSet), &soup(14, seed), a + b).pattern();
        for builder in configurations() {
            let mut universe = advanced(&builder, &soup(14, seed), a);
            universe.advance(b).unwrap();
            prop_assert_eq!((universe.generation(), &universe.pattern()), (a + b, &expected));
        }
    }

    #[test]
    fn shifts_and_reflections_commute_with_time(seed in any::<u64>(), (x, y) in origin(), turn in 0..8usize, generations in 0..100u64) {
        let moved = |pattern: &Pattern| pattern.oriented(Orientation::ALL[turn]).unwrap().shifted(x, y).unwrap();
        for builder in configurations() {
            let expected = moved(&advanced(&builder, &soup(20, seed), generations).pattern());
            prop_assert_eq!(advanced(&builder, &moved(&soup(20, seed)), generations).pattern(), expected);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1970), failure_persistence: None, cases: 4, max_shrink_iters: 8, ..ProptestConfig::default() })]

    /// Over 1,024 tiles are sorted, their rounds are shared among threads, and an edit of over 16,384 cells is
    /// made on a copy.
    #[test]
    fn large_patterns_match_the_model_through_large_edits(seed in any::<u64>(), (x, y) in origin(), generations in vec(3..10u64, 3)) {
        let clumps = |seed: u64| -> Pattern {
            let clump = |n: u64| soup(9, seed ^ n).shifted(x + (n % 36 * 26) as i64, y + (n / 36 * 25) as i64).unwrap();
            (0..36 * 36).flat_map(clump).collect()
        };
        let (start, pasted, cleared) = (clumps(seed), clumps(!seed), Rect::new(x + 100, y, 700, 900));
        let mut expected = Model::LIFE.advance(&start.cells().collect(), generations[0]);
        expected.extend(&pasted);
        expected = Model::LIFE.advance(&expected, generations[1]);
        let before_clearing = expected.len();
        expected.retain(|&cell| !cleared.contains(cell));
        prop_assert!(pasted.population() > 1 << 14 && before_clearing - expected.len() > 1 << 14);
        expected = Model::LIFE.advance(&expected, generations[2]);
        for builder in configurations() {
            let mut universe = advanced(&builder.threads(3), &start, generations[0]);
            universe.paste(&pasted).unwrap();
            universe.advance(generations[1]).unwrap();
            universe.clear(cleared).unwrap();
            universe.advance(generations[2]).unwrap();
            assert_holds(&universe, &expected, Rect::new(x + 50, y + 50, 99, 99));
        }
    }
}

#[test]
fn all_512_neighbourhoods_follow_the_rule_in_even_and_odd_rows() {
    let block = |n: i64| {
        (0..9)
            .filter(move |bit| n >> bit & 1 == 1)
            .map(move |bit| (n % 32 * 5 + bit % 3, n / 32 * 5 + bit / 3))
    };
    let cells: Vec<(i64, i64)> =
        (0..1024).flat_map(|n| block(n % 512).map(move |(x, y)| (x, y + n / 512 * 101))).collect();
    play(&Model::LIFE, &cells, (0, 0), &[Action::Advance(1)]);
}

#[test]
fn gliders_survive_crossing_tile_edges_and_corners_in_every_direction() {
    let glider = catalog::get("glider").unwrap();
    for (turn, (dx, dy)) in [
        (Orientation::Identity, (1, 1)),
        (Orientation::Rotate90, (-1, 1)),
        (Orientation::Rotate180, (-1, -1)),
        (Orientation::Rotate270, (1, -1)),
    ] {
        // One glider on each diagonal of the tiles' 24×48 cycle.
        let glider = glider.oriented(turn).unwrap();
        let fleet = (0..48).fold(Pattern::new(), |fleet, lane| fleet | glider.shifted(lane * 97, 0).unwrap());
        for builder in configurations() {
            assert_eq!(advanced(&builder, &fleet, 400).pattern(), fleet.shifted(100 * dx, 100 * dy).unwrap());
        }
    }
}

#[test]
fn a_spark_spreads_through_a_sleeping_field() {
    // So many tiles sleep here that the schedule looks around the awake ones and does not scan.
    // That they do sleep is tested beside the engine.
    let (blinker, acorn) = (catalog::get("blinker").unwrap(), catalog::get("acorn").unwrap());
    let field: Pattern =
        (0..60_000).flat_map(|n| blinker.shifted(n % 250 * 31, n / 250 * 29).unwrap()).collect();
    let [tiles, hashlife] = [Engine::Tiles, Engine::HashLife].map(|engine| {
        let mut universe = advanced(&on(engine), &field, 20);
        universe.paste(&acorn.shifted(1_000, 1_000).unwrap()).unwrap();
        universe.advance(1_001).unwrap();
        universe.pattern()
    });
    assert_eq!(tiles, hashlife);
}

#[test]
fn the_thread_count_does_not_change_the_cells() {
    let start = soup(900, 5);
    let expected = advanced(&on(Engine::HashLife), &start, 37).pattern();
    for kernel in sparselife::Kernel::available() {
        for threads in [1, 2, 7] {
            assert!(
                advanced(&on(Engine::Tiles).kernel(kernel).threads(threads), &start, 37).pattern()
                    == expected,
                "{kernel} × {threads}"
            );
        }
    }
}

#[test]
fn a_clone_goes_its_own_way() {
    for builder in configurations() {
        let mut original = advanced(&builder, &soup(30, 1), 50);
        let mut copy = original.clone();
        original.clear(Rect::PLANE).unwrap();
        copy.advance(50).unwrap();
        assert_eq!(original.population(), 0);
        assert!(copy.cells().eq(Model::LIFE.advance(&soup(30, 1).cells().collect(), 100)));
    }
}
