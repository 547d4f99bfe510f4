//! What cannot be seen from outside: that tiles sleep, and that ships are set aside and put back. The
//! cells themselves are tested in `tests/engines`.

use super::*;
use crate::kernel::Stepper;
use crate::workers::Workers;
use crate::{Pattern, Rule, catalog};

fn tiles_of(pattern: &Pattern) -> Tiles {
    let setup = Setup { rule: Rule::LIFE, stepper: Stepper::fastest(&Rule::LIFE), workers: Workers::new(1) };
    Tiles::new(pattern.tree(), &setup, &Budget::unlimited()).unwrap()
}

/// Advances, and returns the number of visits that it took.
fn visits_for(tiles: &mut Tiles, generations: u64) -> u64 {
    let before = tiles.visits;
    tiles.advance(&mut Turn { wanted: generations, quota: u64::MAX, ..Turn::default() }).unwrap();
    tiles.visits - before
}

#[test]
fn a_spark_wakes_only_its_own_part_of_a_sleeping_field() {
    let blinker = catalog::get("blinker").unwrap();
    let field: Pattern =
        (0..10_000).flat_map(|n| blinker.shifted(n % 100 * 31, n / 100 * 29).unwrap()).collect();
    let mut tiles = tiles_of(&field);
    assert!(visits_for(&mut tiles, 20) > 10_000);
    assert_eq!(visits_for(&mut tiles, 400), 0);

    for cell in catalog::get("r-pentomino").unwrap().shifted(1_010, 1_000).unwrap() {
        tiles.set_state(cell, 1).unwrap();
    }
    let visits = visits_for(&mut tiles, 100);
    assert!((25..25 * 20).contains(&visits), "{visits} visits in 25 rounds");
}

#[test]
fn going_back_a_generation_at_a_time_leaves_the_still_lifes_asleep() {
    let block: Pattern = "2o$2o!".parse().unwrap();
    let field: Pattern =
        (0..10_000).flat_map(|n| block.shifted(n % 100 * 31, n / 100 * 29).unwrap()).collect();
    let mut tiles = tiles_of(&(field | catalog::get("pulsar").unwrap().shifted(-99, 0).unwrap()));
    let mut history = Vec::new();
    for _ in 0..20 {
        visits_for(&mut tiles, 1);
        history.push(tiles.snapshot(&Budget::unlimited()));
    }
    for snapshot in history.iter().rev() {
        assert!(tiles.go_back_to(snapshot));
        assert_eq!(tiles.population(), snapshot.population());
        let visits = visits_for(&mut tiles, 1);
        assert!(visits < 1_000, "{visits} visits");
    }
}

#[test]
fn the_gliders_of_the_r_pentomino_are_set_aside_and_then_nothing_is_visited() {
    let mut tiles = tiles_of(&catalog::get("r-pentomino").unwrap());
    visits_for(&mut tiles, 20_000);
    assert_eq!((tiles.fleet.len(), tiles.population()), (6, 116));
    assert_eq!(visits_for(&mut tiles, 1 << 50), 0);
}

#[test]
fn a_gun_costs_no_more_as_its_stream_grows() {
    let mut tiles = tiles_of(&catalog::get("gosper-gun").unwrap());
    visits_for(&mut tiles, 6_000);
    let early = visits_for(&mut tiles, 6_000);
    let late = visits_for(&mut tiles, 6_000);
    assert!(tiles.fleet.len() > 550 && late < early * 5 / 4, "{early}, then {late}");
}

#[test]
fn a_ship_is_put_back_when_something_appears_ahead_of_it() {
    let mut tiles = tiles_of(&catalog::get("glider").unwrap());
    visits_for(&mut tiles, 20_000);
    assert_eq!(tiles.fleet.len(), 1);
    for cell in "2o$2o!".parse::<Pattern>().unwrap().shifted(5_100, 5_100).unwrap() {
        tiles.set_state(cell, 1).unwrap();
    }
    visits_for(&mut tiles, 4);
    assert_eq!((tiles.fleet.len(), tiles.population()), (0, 9));
}
