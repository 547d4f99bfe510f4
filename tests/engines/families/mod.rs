//! Golly's other rule families and grids, on every engine and kernel that takes them.

mod model;
mod states;

use model::{Dice, Family, Grid, States};
use sparselife::bounded::Board;
use sparselife::{Cell, Engine, ErrorKind, Pattern, Rule, Universe};

use crate::{ENGINES, advanced, configurations, on};

fn states_of(pattern: &Pattern) -> States {
    pattern.states().map(|(cell, state)| ((cell.y, cell.x), state)).collect()
}

fn pattern_of(states: &States, rule: Rule) -> Pattern {
    Pattern::from_states(rule, states.iter().map(|(&(y, x), &state)| ((x, y), state))).unwrap()
}

fn random_states(family: &Family, grid: &Grid, dice: &mut Dice) -> States {
    let mut state =
        || [0, 0, 1, 1, dice.below(family.states), dice.below(family.states.min(4))][dice.below(6)] as u8;
    grid.rectangle().map(|cell| (cell, state())).filter(|&(_, state)| state != 0).collect()
}

fn rule_of(family: &Family, grid: &Grid) -> Rule {
    format!("{}{}\n{}", family.name, grid.suffix, family.file).parse().unwrap()
}

/// Runs soups under random rules of a family, on the whole plane and on each kind of grid.
fn assert_runs_as_the_model(make: fn(&mut Dice) -> Family, rules: u64) {
    for seed in 0..rules {
        let dice = &mut Dice::new(seed);
        let family = make(dice);
        let grid = Grid::new(if seed % 2 == 0 { 0 } else { seed as usize / 2 % Grid::KINDS }, dice);
        let rule = rule_of(&family, &grid);
        assert_eq!(format!("{rule:#}").parse::<Rule>().unwrap(), rule);

        let mut generation = dice.below(2) as u64;
        let mut states = random_states(&family, &grid, dice);
        let start = pattern_of(&states, rule).with_generation(generation);
        let mut expected = Vec::new();
        for length in [1, 2, 5, dice.below(20) as u64] {
            for _ in 0..length {
                states = family.step(&states, generation, &grid);
                generation += 1;
            }
            expected.push((length, states.clone()));
        }

        let mut runs = 0;
        for builder in configurations() {
            let mut universe = match builder.build(&start) {
                Err(error) if error.kind() == ErrorKind::Unsupported => continue,
                built => built.unwrap(),
            };
            runs += 1;
            for (length, states) in &expected {
                universe.advance(*length).unwrap();
                assert!(states_of(&universe.pattern()) == *states, "seed {seed}, {builder:?}, {universe:?}");
                let live: Pattern =
                    states.iter().filter(|cell| rule.is_alive(*cell.1)).map(|(&(y, x), _)| (x, y)).collect();
                assert_eq!((universe.population(), universe.bounds()), (live.population(), live.bounds()));
                assert_eq!(universe.extent(), pattern_of(states, rule).extent());
            }
        }
        assert!(runs >= 3, "{rule}");
        if family.states == 2 && !grid.suffix.is_empty() {
            let mut board = Board::from_pattern(&start, rule.grid().rect()).unwrap();
            board.advance(generation - start.generation()).unwrap();
            assert!(states_of(&board.to_pattern()) == states, "seed {seed}: a board under {rule}");
        }
    }
}

#[test]
fn lists_with_b0_and_on_other_neighbourhoods() {
    assert_runs_as_the_model(Family::with_lists, 132);
}

#[test]
fn map_rules() {
    assert_runs_as_the_model(Family::map, 88);
}

#[test]
fn w_rules() {
    assert_runs_as_the_model(Family::wolfram, 22);
}

#[test]
fn generations() {
    assert_runs_as_the_model(Family::generations, 88);
}

#[test]
fn history_and_super() {
    assert_runs_as_the_model(Family::marked, 88);
}

#[test]
fn rule_tables() {
    assert_runs_as_the_model(Family::table, 88);
}

/// Periods are skipped only in long runs. They must not be taken for odd under a flashing background, nor from the live
/// cells alone, nor for a shift that the join does not allow.
#[test]
fn a_long_run_on_a_small_grid_skips_only_true_periods() {
    for seed in 0..66 {
        let dice = &mut Dice::new(seed);
        let family = [Family::with_lists, Family::generations, Family::marked][seed as usize % 3](dice);
        let grids = std::iter::repeat_with(|| Grid::new(1 + seed as usize % 10, dice));
        let grid = { grids }.find(|grid| grid.width * grid.height <= 25).unwrap();
        let mut states = random_states(&family, &grid, dice);
        let start = pattern_of(&states, rule_of(&family, &grid));

        let generations = 20_000 + seed;
        let mut seen = std::collections::HashMap::new();
        let mut generation = 0;
        while generation < generations {
            if let Some(earlier) = seen.insert((states.clone(), generation % 2), generation) {
                generation = generations - (generations - generation) % (generation - earlier);
                break;
            }
            states = family.step(&states, generation, &grid);
            generation += 1;
        }
        states = (generation..generations)
            .fold(states, |states, generation| family.step(&states, generation, &grid));
        for engine in [Engine::HashSet, Engine::Tiles] {
            assert!(
                states_of(&advanced(&on(engine), &start, generations).pattern()) == states,
                "seed {seed}, {engine}"
            );
        }
    }
}

#[test]
fn a_flashing_background_stays_in_step_through_long_runs_and_undo() {
    let rule: Rule = "B013568/S01".parse().unwrap();
    let start = crate::soup(150, 3).with_rule(rule);
    let expected =
        [301, 302, 907].map(|generations| advanced(&on(Engine::HashSet), &start, generations).pattern());
    for engine in ENGINES {
        let mut universe = advanced(&on(engine), &start, 301);
        let odd = universe.pattern();
        universe.advance(1).unwrap();
        assert_eq!([&odd, &universe.pattern()], [&expected[0], &expected[1]], "{engine}");
        universe.restore(&odd).unwrap();
        universe.advance(606).unwrap();
        assert_eq!(universe.pattern(), expected[2], "{engine}");
    }
}

#[test]
fn life_with_its_cells_reversed_runs_a_file_as_life_does() {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let mut universe = Universe::new(&glider.with_rule("B0123478/S01234678".parse().unwrap()));
    universe.advance(4_000_000).unwrap();
    assert!(universe.is_alive(Cell::new(1_000_001, 1_000_000)));
}

/// Under W2 each live cell has a child to its south-west, so a single one draws a diagonal at the speed of light.
#[test]
fn a_rule_that_tells_up_from_down_goes_far_the_right_way() {
    let seed = Pattern::from_iter([(0, 0)]).with_rule("W2".parse().unwrap());
    let line: Pattern = (0..=5_000).map(|step| (-step, step)).collect();
    for engine in [Engine::Tiles, Engine::HashLife, Engine::Auto] {
        assert_eq!(advanced(&on(engine), &seed, 5_000).pattern(), line, "{engine}");
    }
}
