//! Figures from the LifeWiki and from Golly.

use sparselife::{Cell, Engine, Pattern, Rect, Universe, bounded, catalog};

use crate::{ENGINES, advanced, on};

#[test]
fn famous_patterns_reach_their_populations() {
    for (name, generations, population) in [
        ("gosper-gun", 10_000, 1_713),
        ("r-pentomino", 1_103, 116),
        ("acorn", 5_206, 633),
        ("diehard", 130, 0),
    ] {
        for engine in ENGINES {
            assert_eq!(
                advanced(&on(engine), &catalog::get(name).unwrap(), generations).population(),
                population,
                "{name} on {engine}"
            );
        }
    }
}

#[test]
fn the_gun_runs_for_a_quintillion_generations() {
    for engine in [Engine::HashLife, Engine::Auto] {
        let population = |generations| {
            advanced(&on(engine), &catalog::get("gosper-gun").unwrap(), generations).population()
        };
        assert_eq!([10u64.pow(9), 10u64.pow(18)].map(population), [166_666_713, 166_666_666_666_666_713]);
    }
}

#[test]
fn a_glider_circles_a_vast_torus_and_a_still_life_costs_nothing() {
    let glider = catalog::get("glider").unwrap().with_rule("B3/S23:T1000000,1000000".parse().unwrap());
    let at_seam = glider.shifted(499_990, 499_990).unwrap();
    assert_eq!(
        advanced(&on(Engine::Auto), &at_seam, 400).pattern(),
        glider.shifted(-499_910, -499_910).unwrap()
    );
    let blinker = catalog::get("blinker").unwrap();
    assert_eq!(advanced(&on(Engine::Tiles), &blinker, u64::MAX >> 4 << 1).pattern(), blinker);
}

#[test]
fn the_introductory_example_holds() -> sparselife::Result<()> {
    let glider: Pattern = "bo$2bo$3o!".parse()?;
    let mut universe = Universe::new(&glider);
    universe.advance(1_000)?;
    assert_eq!((universe.generation(), universe.bounds()), (1_000, Some(Rect::new(250, 250, 3, 3))));
    assert!(universe.is_alive(Cell::new(251, 250)));

    let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    bounded::game_of_life(&mut board)?;
    let report = bounded::compare(&bounded::Board::from_rows(&board)?, 20)?;
    assert_eq!((report.first_escape(), report.first_difference()), (Some(2), Some(3)));
    Ok(())
}
