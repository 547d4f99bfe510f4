//! Taking patterns from a universe, and going back to them.

use sparselife::history::{History, Replay};
use sparselife::{Cell, Control, Engine, ErrorKind, Orientation, Pattern, Rect, Universe, catalog};

use crate::{ENGINES, advanced, on, soup};

/// Large enough that an engine puts off copying it.
fn start() -> Pattern {
    soup(200, 1)
}

fn expected_at(generation: u64) -> Pattern {
    advanced(&on(Engine::Tiles), &start(), generation).cells().collect()
}

/// Steps `universe`, and returns the pattern before each of `count` steps.
fn history(universe: &mut Universe, count: usize) -> Vec<Pattern> {
    let take_and_step = |index: usize| {
        let pattern = if index.is_multiple_of(2) { universe.pattern() } else { universe.snapshot() };
        universe.advance(1).unwrap();
        pattern
    };
    (0..count).map(take_and_step).collect()
}

fn assert_is_history(patterns: &[Pattern]) {
    let window = Rect::new(-3, 20, 90, 50);
    for (generation, pattern) in (0..).zip(patterns) {
        let expected = expected_at(generation);
        assert_eq!((pattern.population(), pattern.bounds()), (expected.population(), expected.bounds()));
        assert_eq!(pattern.cropped(window), expected.cropped(window));
        let mut bits = [[0; 150]; 2];
        pattern.read_bits(window, &mut bits[0]).unwrap();
        expected.read_bits(window, &mut bits[1]).unwrap();
        assert_eq!(bits[0], bits[1]);
        assert!(expected.cells().take(20).all(|cell| pattern.is_alive(cell)));
        assert_eq!((pattern, pattern.generation()), (&expected, generation));
    }
}

#[test]
fn every_engine_goes_back_and_forth_in_its_history() {
    for engine in ENGINES {
        let mut universe = on(engine).build(&start()).unwrap();
        let patterns = history(&mut universe, 4);
        universe.set_cell(Cell::new(-500, 0), true).unwrap();
        for generation in [2, 0, 3, 1] {
            universe.restore(&patterns[generation as usize]).unwrap();
            assert_eq!(universe.population(), expected_at(generation).population());
            universe.advance(5).unwrap();
            assert_eq!(
                (universe.pattern(), universe.generation()),
                (expected_at(generation + 5), generation + 5)
            );
        }
        assert_is_history(&patterns);
    }
}

#[test]
fn patterns_outlive_whatever_happens_to_the_engine() {
    let fates: [fn(Universe); 4] = [
        drop,
        |mut universe| universe.paste(&soup(300, 2)).unwrap(),
        |mut universe| universe.set_max_memory(1_000),
        // In this budget it collects garbage many times.
        |mut universe| universe.advance_with(600, Control::new().max_memory(3 << 20)).unwrap(),
    ];
    for fate in fates {
        for count in [1, 4] {
            let mut universe = on(Engine::HashLife).build(&start()).unwrap();
            let patterns = history(&mut universe, count);
            fate(universe);
            assert_is_history(&patterns);
        }
    }
}

#[test]
fn a_pattern_is_restored_after_a_collection_and_in_another_universe() {
    let mut universe = on(Engine::HashLife).max_memory(3 << 20).build(&start()).unwrap();
    let patterns = history(&mut universe, 3);
    let mut clone = universe.clone();
    clone.restore(&patterns[1]).unwrap();
    universe.advance(600).unwrap();
    universe.restore(&patterns[2]).unwrap();
    assert_eq!((clone.pattern(), universe.pattern()), (expected_at(1), expected_at(2)));
}

#[test]
fn patterns_are_read_on_other_threads_while_the_engine_runs() {
    let mut universe = on(Engine::HashLife).max_memory(3 << 20).build(&start()).unwrap();
    let patterns = history(&mut universe, 6);
    std::thread::scope(|scope| {
        scope.spawn(|| assert_is_history(&patterns));
        scope.spawn(|| assert_is_history(&patterns));
        universe.advance(600).unwrap();
    });
}

#[test]
fn a_pattern_from_hashlife_is_edited_without_changing_its_universe() {
    let universe = on(Engine::HashLife).build(&start()).unwrap();
    let mut pattern = universe.pattern();
    pattern.extend([(-9, -9)]);
    assert_eq!(pattern ^ universe.pattern(), Pattern::from_iter([(-9, -9)]));
}

#[test]
fn more_snapshots_are_kept_than_the_budget_has_room_to_copy() {
    // A copy of the still lifes takes over 100 kB, so 1,000 copies would not fit.
    let places = Pattern::soup(Rect::new(0, 0, 300, 300), 0.5, 1).unwrap();
    let blocks =
        places.cells().flat_map(|Cell { x, y }| [0, 1, 2, 3].map(|n| (4 * x + n % 2, 4 * y + n / 2)));
    let field = Pattern::from_iter(blocks) | catalog::get("blinker").unwrap().shifted(-9, 0).unwrap();
    for engine in [Engine::HashLife, Engine::Tiles] {
        let mut universe = on(engine).max_memory(32 << 20).build(&field).unwrap();
        let mut snapshots = Vec::new();
        for _ in 0..1_000 {
            snapshots.push(universe.snapshot());
            universe.advance(1).unwrap();
        }
        // An engine that started afresh would hold another amount.
        let memory = universe.memory();
        universe.restore(&snapshots[500]).unwrap();
        assert_eq!((universe.pattern(), universe.memory()), (field.clone(), memory));
    }
}

/// Takes patterns, edits and goes back in a fixed order, on the tiles and on the hash set, which copies plainly.
fn assert_tiles_keep_their_history(start: &Pattern) {
    let mut universes = [Engine::Tiles, Engine::HashSet].map(|engine| on(engine).build(start).unwrap());
    let mut histories = [Vec::new(), Vec::new()];
    for (universe, history) in universes.iter_mut().zip(&mut histories) {
        for (round, generations) in
            [1, 1, 1, 2, 700, 1, 1, 4, 3, 0, 1, 1].into_iter().cycle().take(36).enumerate()
        {
            universe.advance(generations).unwrap();
            history.push(universe.pattern());
            match round % 7 {
                2 => universe.paste(&soup(5, round as u64).shifted(-100, 7 * round as i64).unwrap()).unwrap(),
                4 => universe.restore(&history[round - 2]).unwrap(),
                6 => universe.restore(&history[round * 2 / 3]).unwrap(),
                _ => {}
            }
        }
    }
    for (round, (ours, plain)) in histories[0].iter().zip(&histories[1]).enumerate() {
        assert_eq!((ours.population(), ours.bounds()), (plain.population(), plain.bounds()), "round {round}");
        assert_eq!((ours, ours.generation()), (plain, plain.generation()), "round {round}");
    }
}

#[test]
fn the_tiles_history_has_blinkers_that_sleep_and_ships_that_are_set_aside() {
    let blinker = catalog::get("blinker").unwrap();
    let blinkers: Pattern =
        (0..100).flat_map(|n| blinker.shifted(-40 - n % 10 * 50, n / 10 * 50 - 251).unwrap()).collect();
    let start = blinkers | catalog::get("gosper-gun").unwrap();
    assert_tiles_keep_their_history(&start);
    for rule in ["B3/S23:T0,504", "B3/S23:P0,504"] {
        assert_tiles_keep_their_history(&start.clone().with_rule(rule.parse().unwrap()));
    }
}

#[test]
fn ships_from_another_rule_are_restored_as_plain_cells() {
    let start = &soup(200, 1) | catalog::get("glider").unwrap().shifted(900, 900).unwrap();
    let with_ships = advanced(&on(Engine::Tiles), &start, 3_000).pattern();
    let seeds = on(Engine::Tiles).rule("B2/S".parse().unwrap());
    let mut universe = seeds.build(&start).unwrap();
    universe.restore(&with_ships.clone().with_rule(universe.rule())).unwrap();
    universe.advance(4).unwrap();
    assert_eq!(universe.pattern(), advanced(&seeds, &with_ships, 4).pattern());
}

#[test]
fn a_pattern_that_cannot_be_restored_changes_nothing() {
    let glider = catalog::get("glider").unwrap().with_rule("B3/S23:T900,900".parse().unwrap());
    let mut universe = on(Engine::Tiles).max_memory(100_000).build(&glider).unwrap();
    let outside = soup(500, 1).with_generation(5).with_rule(glider.rule());
    assert_eq!(universe.restore(&outside).unwrap_err().kind(), ErrorKind::OutsidePlane);
    let too_large = soup(900, 1).shifted(-450, -450).unwrap().with_generation(5).with_rule(glider.rule());
    assert_eq!(universe.restore(&too_large).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!((universe.pattern(), universe.generation()), (glider, 0));
}

#[test]
fn a_selection_is_turned_about_its_middle_unless_it_would_leave_the_grid() {
    let turned = |start: &Pattern, turns: usize| -> sparselife::Result<Pattern> {
        let mut replay = Replay::new(start.clone(), Universe::builder(), Control::new())?;
        let mut history = History::new(&replay.shown().moment);
        for _ in 0..turns {
            history.turn(&replay.shown().pattern, Orientation::Rotate90)?;
            replay.go_to(history.goal(), Control::new())?;
        }
        Ok(replay.shown().pattern.clone())
    };
    let row = Pattern::from_iter([(4, 7), (5, 7), (6, 7)]);
    assert_eq!(turned(&row, 1).unwrap(), Pattern::from_iter([(5, 6), (5, 7), (5, 8)]));
    let ship = catalog::get("lwss").unwrap();
    assert_eq!(turned(&ship, 4).unwrap(), ship);

    let on = |grid: &str| row.clone().with_rule(grid.parse().unwrap());
    assert_eq!(turned(&on("Life:T16,16"), 1).unwrap(), Pattern::from_iter([(5, 6), (5, 7), (5, -8)]));
    assert!(turned(&on("Life:P16,16"), 1).unwrap_err().to_string().contains("grid"));
}

#[test]
fn undo_keeps_the_rule_that_the_builder_gave() {
    let builder = Universe::builder().rule("B2/S".parse().unwrap());
    let mut replay = Replay::new("3o!".parse().unwrap(), builder, Control::new()).unwrap();
    let start = replay.shown().moment.clone();
    for generation in [1, 0, 1] {
        replay.go_to(&start.at(generation), Control::new()).unwrap();
    }
    assert_eq!(replay.shown().pattern, Pattern::from_iter([(0, -1), (2, -1), (0, 1), (2, 1)]));
}
