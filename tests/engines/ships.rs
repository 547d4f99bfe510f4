//! The tiles set escaped spaceships aside. Nothing that a caller can do may show it.
//!
//! The runs are long, so the reference is the hash set, which `conformance` checks against the model.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sparselife::{CancelToken, Cell, Control, Engine, Orientation, Pattern, Rect, Universe, catalog};

use crate::{advanced, on, soup};

/// The tiles and the hash set, side by side.
struct Pair([Universe; 2]);

impl Pair {
    fn new(pattern: &Pattern) -> Self {
        Self([Engine::Tiles, Engine::HashSet].map(|engine| on(engine).build(pattern).unwrap()))
    }

    /// Does the same to both, and compares all that can be read.
    #[track_caller]
    fn both(&mut self, act: impl Fn(&mut Universe) -> sparselife::Result<()>) {
        self.0.iter_mut().for_each(|universe| act(universe).unwrap());
        let [tiles, plain] = &self.0;
        assert_eq!((tiles.population(), tiles.bounds()), (plain.population(), plain.bounds()));
        assert_eq!(tiles.pattern(), plain.pattern());
        for cell in self.outermost_cells() {
            assert!(cell.neighbours().chain([cell]).all(|near| tiles.is_alive(near) == plain.is_alive(near)));
            let window = Rect::new(cell.x - 1, cell.y - 2, 3, 4);
            assert_eq!(tiles.pattern_in(window), plain.pattern_in(window));
        }
    }

    /// The first and the last live cell, which mostly belong to ships.
    fn outermost_cells(&self) -> Vec<Cell> {
        let cells = self.0[1].cells();
        cells.clone().next().into_iter().chain(cells.last()).collect()
    }
}

fn ship(name: &str, turn: usize, (x, y): (i64, i64)) -> Pattern {
    catalog::get(name).unwrap().oriented(Orientation::ALL[turn]).unwrap().shifted(x, y).unwrap()
}

#[derive(Clone, Debug)]
enum Action {
    Advance(u64),
    /// Sets a cell at this offset from an outermost one.
    SetNear(usize, (i64, i64), bool),
    /// Pastes a pattern at this offset from an outermost cell.
    PasteNear(usize, (i64, i64), &'static str, usize),
}

fn action() -> impl Strategy<Value = Action> {
    let name = prop::sample::select(vec!["glider", "lwss", "blinker"]);
    prop_oneof![
        4 => (1..1_500u64).prop_map(Action::Advance),
        2 => (1..8u64).prop_map(Action::Advance),
        1 => (0..2usize, (-3..4i64, -3..4i64), any::<bool>()).prop_map(|(end, at, alive)| Action::SetNear(end, at, alive)),
        1 => (0..2usize, (-90..90i64, -90..90i64), name, 0..8usize)
            .prop_map(|(end, at, name, turn)| Action::PasteNear(end, at, name, turn)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1970), failure_persistence: None, cases: 96, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn ships_on_any_courses_match_the_hash_set_through_edits(
        ships in vec((prop::sample::select(vec!["glider", "glider", "lwss"]), 0..8usize, (-12..12i64, -12..12i64)), 1..14),
        spacing in prop::sample::select(vec![3, 9, 25]),
        rule in prop::sample::select(vec!["B3/S23", "B3/S23", "B38/S23", "B3/S2-i34q"]),
        actions in vec(action(), 2..10),
    ) {
        let placed = ships.into_iter().map(|(name, turn, (x, y))| ship(name, turn, (x * spacing, y * spacing)));
        let mut pair = Pair::new(&placed.fold(Pattern::new(), |all, one| all | one).with_rule(rule.parse().unwrap()));
        for action in actions {
            let near = |end: usize, (dx, dy)| {
                let cell = pair.outermost_cells().get(end).copied().unwrap_or_default();
                (cell.x + dx, cell.y + dy)
            };
            match action {
                Action::Advance(generations) => pair.both(|universe| universe.advance(generations)),
                Action::SetNear(end, offset, alive) => {
                    let cell = near(end, offset).into();
                    pair.both(|universe| universe.set_cell(cell, alive));
                }
                Action::PasteNear(end, offset, name, turn) => {
                    let pasted = ship(name, turn, near(end, offset));
                    pair.both(|universe| universe.paste(&pasted));
                }
            }
        }
    }
}

#[test]
fn gliders_that_meet_after_a_long_flight_collide_on_every_lane() {
    let mut collisions = 0;
    for (turn, start) in [(1, (1_200, 0)), (2, (1_200, 1_200))] {
        for lane in -14..14 {
            let two = ship("glider", 0, (0, 0)) | ship("glider", turn, (start.0, start.1 + lane));
            let mut pair = Pair::new(&two);
            pair.both(|universe| universe.advance(3_000));
            collisions += usize::from(pair.0[0].population() != 10);
        }
    }
    assert!((10..40).contains(&collisions), "{collisions}");
}

#[test]
fn something_faster_catches_a_ship_that_had_escaped() {
    // A pulsar keeps the tiles busy, so that they look for ships. The glider goes at a quarter of a cell a
    // generation, and the spaceships that come later at a half.
    let mut pair = Pair::new(&(ship("glider", 0, (30, 30)) | ship("pulsar", 0, (0, 0))));
    pair.both(|universe| universe.advance(2_000));
    let eastward = (0..8).find(|&turn| {
        let start = ship("lwss", turn, (0, 0));
        advanced(&on(Engine::HashSet), &start, 4).pattern() == start.shifted(2, 0).unwrap()
    });
    let wave = (0..9)
        .fold(Pattern::new(), |wave, lane| wave | ship("lwss", eastward.unwrap(), (330, 695 + 9 * lane)));
    pair.both(|universe| universe.paste(&wave));
    let undisturbed = pair.0[0].population();
    pair.both(|universe| universe.advance(1_200));
    assert_ne!(pair.0[0].population(), undisturbed);
}

#[test]
fn a_stream_can_be_cut_eaten_and_cloned() {
    let mut pair = Pair::new(&catalog::get("gosper-gun").unwrap());
    pair.both(|universe| universe.advance(4_001));
    pair.both(|universe| universe.clear(Rect::new(500, 0, 33, 2_000)));
    pair.both(|universe| universe.advance(301));
    pair.both(|universe| universe.paste(&soup(30, 1).shifted(800, 780)?));
    pair.both(|universe| {
        *universe = universe.clone();
        universe.advance(1_500)
    });
}

#[test]
fn what_is_a_ship_follows_the_rule() {
    // The glider's cells are no ship under the first two rules. The others have small ships of their own.
    let glider = ship("glider", 0, (400, 400));
    for (rule, generations) in
        [("B3/S12", 1_500), ("B35/S236", 300), ("B2-a/S12", 1_500), ("B2/S", 150), ("B368/S245", 1_500)]
    {
        for seed in 0..4 {
            let start =
                (soup(12, seed) | &glider | "o$o!".parse::<Pattern>().unwrap().shifted(-300, 0).unwrap())
                    .with_rule(rule.parse().unwrap());
            Pair::new(&start).both(|universe| universe.advance(generations));
        }
    }

    // Only a ship that has been set aside can fly so far in a hundred turns. The last two are no ships in Life.
    const PERIODS: i64 = 1 << 40;
    for (rule, cells, period) in
        [("B3/S23", "bo$2bo$3o!", 4), ("B2/S", "o2bo$b2o!", 1), ("tlife", "xq4_1ba4", 4)]
    {
        let start = cells.parse::<Pattern>().unwrap().with_rule(rule.parse().unwrap());
        let before = start.bounds().unwrap();
        let after = advanced(&on(Engine::HashSet), &start, period).bounds().unwrap();
        let far_off = start.shifted((after.x - before.x) * PERIODS, (after.y - before.y) * PERIODS).unwrap();

        let token = CancelToken::new();
        let mut turns = 0;
        let control = Control::new().cancel_token(&token).on_progress(|_| {
            turns += 1;
            if turns > 100 {
                token.cancel();
            }
        });
        let mut tiles = on(Engine::Tiles).build(&start).unwrap();
        assert!(tiles.advance_with(period * PERIODS as u64, control).is_ok(), "{rule}: not set aside");
        assert_eq!(tiles.pattern(), far_off, "{rule}");
    }
}
