//! What the automatic engine chooses. It counts work and reads no clock, so these repeat exactly.
//!
//! The count depends on the kernel and the threads, so each choice is tried on several kinds of machine.

use sparselife::{Cell, Control, Engine, Kernel, Pattern, Rect, Universe, UniverseBuilder, catalog};

use crate::{advanced, on, soup};

/// The automatic engine on each kernel that the processor has, with one thread and with many.
fn machines() -> Vec<UniverseBuilder> {
    let with_threads = |kernel| [1, 16].map(|threads| on(Engine::Auto).kernel(kernel).threads(threads));
    Kernel::available().into_iter().flat_map(with_threads).collect()
}

/// The engines that a run goes through, in order.
fn engines_during(universe: &mut Universe, generations: u64) -> Vec<Engine> {
    let mut engines = vec![universe.engine()];
    universe
        .advance_with(generations, Control::new().on_progress(|progress| engines.push(progress.engine)))
        .unwrap();
    engines.dedup();
    engines
}

#[test]
fn a_soup_starts_on_tiles_and_its_ash_jumps() {
    for machine in machines() {
        // Without the pulsar the tiles would fall asleep, and need no help.
        let start = soup(64, 1) | catalog::get("pulsar").unwrap().shifted(5_000, 0).unwrap();
        let mut universe = machine.build(&start).unwrap();
        let engines = engines_during(&mut universe, 1 << 40);
        assert_eq!((engines[0], universe.engine()), (Engine::Tiles, Engine::HashLife));
        assert_eq!(universe.pattern(), advanced(&on(Engine::HashLife), &start, 1 << 40).pattern());
    }
}

#[test]
fn plain_ash_reaches_a_far_generation_on_either_engine() {
    let far = |engine| advanced(&on(engine), &soup(64, 1), 1 << 40).pattern();
    assert_eq!(far(Engine::Auto), far(Engine::HashLife));
}

#[test]
fn a_young_soup_stays_on_tiles() {
    for machine in machines() {
        assert_eq!(engines_during(&mut machine.build(&soup(500, 1)).unwrap(), 300), [Engine::Tiles]);
    }
}

#[test]
fn chaos_pasted_into_a_jumping_universe_brings_it_back_to_tiles() {
    for machine in machines() {
        let mut universe = advanced(&machine, &catalog::get("pulsar").unwrap(), 1 << 30);
        assert_eq!(universe.engine(), Engine::HashLife);
        universe.paste(&soup(150, 2)).unwrap();
        universe.advance(1_000).unwrap();
        assert_eq!(universe.engine(), Engine::Tiles);
    }
}

#[test]
fn widely_scattered_cells_run_on_the_hash_set() {
    let dust: Pattern =
        (0..1_000i64).flat_map(|n| (0..3).map(move |dx| (n * n * 1_001 + dx, n * 1_000_003))).collect();
    let mut universe = Universe::new(&dust);
    assert_eq!(engines_during(&mut universe, 2), [Engine::HashSet]);
    universe.advance(1_000_000_000).unwrap();
    assert_eq!(universe.pattern(), dust);
}

#[test]
fn single_steps_with_edits_stay_on_tiles() {
    let mut universe = Universe::new(&catalog::get("gosper-gun").unwrap());
    for generation in 0..3_000 {
        universe.set_cell(Cell::new(-100, generation), true).unwrap();
        universe.advance(1).unwrap();
        assert_eq!(universe.engine(), Engine::Tiles);
    }
}

#[test]
fn a_gun_too_long_for_tiles_in_its_budget_goes_on_with_hashlife() {
    for machine in machines() {
        let mut universe = machine.max_memory(400 << 10).build(&catalog::get("gosper-gun").unwrap()).unwrap();
        (0..3_000).for_each(|_| universe.advance(30).unwrap());
        assert_eq!((universe.engine(), universe.population()), (Engine::HashLife, 36 + 5 * 3_000));
    }
}

#[test]
fn a_bounded_grid_never_goes_to_hashlife() {
    let mut universe =
        Universe::new(&catalog::get("glider").unwrap().with_rule("B3/S23:T50,50".parse().unwrap()));
    assert_eq!(engines_during(&mut universe, 100_000), [Engine::Tiles]);
    assert_eq!(universe.pattern(), catalog::get("glider").unwrap());
}

#[test]
fn chaos_in_a_repetitive_field_moves_from_hashlife_to_tiles() {
    for machine in machines() {
        let blocks: Pattern =
            (0..40_000).map(|n| (n / 4 % 100 * 16 + n % 2 + 400, n / 400 * 16 + n / 2 % 2)).collect();
        let start = (blocks | soup(200, 1)).with_rule("B34/S34".parse().unwrap());
        let engines = engines_during(&mut machine.build(&start).unwrap(), 3_000);
        assert_eq!(engines[..2], [Engine::HashLife, Engine::Tiles]);
    }
}

#[test]
fn a_long_stream_with_uneven_gaps_finds_hashlife_in_a_short_run() {
    let ship = catalog::get("lwss").unwrap();
    let places = Pattern::soup(Rect::new(0, 0, 30_000, 1), 0.1, 1).unwrap();
    let stream: Pattern = places.cells().flat_map(|place| ship.shifted(13 * place.x, 0).unwrap()).collect();
    let expected = advanced(&on(Engine::HashSet), &stream, 300).pattern();
    for machine in machines() {
        let mut universe = machine.build(&stream).unwrap();
        let engines = engines_during(&mut universe, 300);
        assert!(engines.ends_with(&[Engine::Tiles, Engine::HashLife]), "{engines:?}");
        assert_eq!(universe.pattern(), expected);
    }
}

#[test]
fn a_gun_asked_for_in_short_runs_finds_hashlife() {
    for machine in machines() {
        for each in [30, 1_000] {
            let mut universe = machine.build(&catalog::get("simkin-gun").unwrap()).unwrap();
            (0..60_000 / each).for_each(|_| universe.advance(each).unwrap());
            assert_eq!(universe.engine(), Engine::HashLife, "{each} at a time");
        }
    }
}

#[test]
fn lasting_chaos_comes_back_from_its_trials() {
    for machine in machines() {
        let mut universe = machine.build(&soup(20, 1).with_rule("B34/S34".parse().unwrap())).unwrap();
        let engines = engines_during(&mut universe, 3_000);
        assert_eq!(engines[..3], [Engine::Tiles, Engine::HashLife, Engine::Tiles]);
    }
}
