//! Long runs on bounded grids, which skip periods and change between tiles and packed rows.
//!
//! A run to generation 10^12 is judged by the model: it is stepped until a generation comes again, and the
//! answer is the generation with the same place in that cycle.

use std::collections::{BTreeSet, HashMap};

use sparselife::{Cell, Control, Engine, ErrorKind, Grid, Pattern, Rect, Universe, bounded, catalog};

use crate::model::Model;
use crate::{advanced, on};

const STEPPERS: [Engine; 3] = [Engine::Auto, Engine::Tiles, Engine::HashSet];
const FAR: u64 = 1_000_000_000_000;

/// Every generation of a run up to its first repeat.
struct History {
    generations: Vec<BTreeSet<Cell>>,
    cycle_start: usize,
}

impl History {
    fn of(model: &Model, start: &Pattern) -> Self {
        let mut generations = Vec::new();
        let mut seen = HashMap::new();
        let mut live: BTreeSet<Cell> = start.cells().collect();
        while !seen.contains_key(&live) {
            seen.insert(live.clone(), generations.len());
            generations.push(live.clone());
            live = model.step(&live);
        }
        Self { generations, cycle_start: seen[&live] }
    }

    fn at(&self, generation: u64) -> Pattern {
        let period = (self.generations.len() - self.cycle_start) as u64;
        let index = match generation.checked_sub(self.cycle_start as u64) {
            Some(in_cycle) => self.cycle_start + (in_cycle % period) as usize,
            None => generation as usize,
        };
        self.generations[index].iter().copied().collect()
    }
}

fn life_on(grid: Grid) -> Model {
    Model { grid, ..Model::LIFE }
}

fn named(name: &str, x: i64, y: i64) -> Pattern {
    catalog::get(name).unwrap().moved_to(Cell::new(x, y)).unwrap()
}

fn assert_reaches_far(model: &Model, start: &Pattern) {
    let history = History::of(model, start);
    for engine in STEPPERS {
        let mut universe = on(engine).rule(model.rule()).build(start).unwrap();
        for generations in [FAR, 1, 7, 1_001, 3, FAR + 13, 2] {
            universe.advance(generations).unwrap();
            assert_eq!(universe.pattern(), history.at(universe.generation()), "{universe:?}");
        }
    }
}

#[test]
fn soups_on_small_grids_reach_any_generation() {
    let highlife = Model { birth: 0b100_1000, ..Model::LIFE };
    let just_friends =
        Model { birth: 0b100, survival: 0b110, no_birth_between_opposites: true, ..Model::LIFE };
    for (seed, (width, height)) in
        (0..).zip([(1, 1), (1, 7), (2, 2), (5, 3), (8, 8), (31, 9), (33, 17), (20, 30)])
    {
        for grid in [Grid::Torus { width, height }, Grid::Plane { width, height }] {
            let start = Pattern::soup(grid.rect(), 0.4, seed).unwrap();
            assert_reaches_far(&life_on(grid), &start);
            assert_reaches_far(&Model { grid, ..highlife.clone() }, &start);
            if width * height < 20 {
                assert_reaches_far(&Model { grid, ..just_friends.clone() }, &start);
            }
        }
    }
}

#[test]
fn a_gun_that_shoots_itself_on_a_torus_reaches_any_generation() {
    assert_reaches_far(&life_on(Grid::Torus { width: 64, height: 64 }), &named("gosper-gun", -20, 0));
}

#[test]
fn a_glider_that_circles_among_ash_has_its_long_period_found() {
    let ash = named("blinker", -70, 20) | named("pulsar", 10, 70);
    assert_reaches_far(&life_on(Grid::Torus { width: 211, height: 211 }), &(ash | named("glider", 0, 0)));
}

#[test]
fn a_ship_that_meets_a_dead_edge_is_not_taken_to_fly_on() {
    assert_reaches_far(&life_on(Grid::Plane { width: 30_001, height: 0 }), &named("glider", 0, 0));
    assert_reaches_far(&life_on(Grid::Plane { width: 0, height: 30_000 }), &named("glider", 0, 0));
}

#[test]
fn ships_that_would_circle_for_ages_are_moved_round_the_torus() {
    let gliders = named("glider", 0, 0) | named("glider", 10, 0);
    let (width, height) = (1_000_000_007, 999_999_937);
    let model = life_on(Grid::Torus { width, height });
    // In the last two the gliders lie across a seam.
    for moves in [FAR, 700 * width + width / 2 - 1, 9 * height + height / 2 - 1] {
        let moved = |cell: Cell| model.place(Cell::new(cell.x + moves as i64, cell.y + moves as i64));
        let expected: Pattern = gliders.cells().filter_map(moved).collect();
        for engine in STEPPERS {
            assert_eq!(advanced(&on(engine).rule(model.rule()), &gliders, 4 * moves).pattern(), expected);
        }
    }
}

#[test]
fn a_ship_flies_along_an_endless_strip_up_to_the_edge_of_the_plane() {
    // It goes two cells to the left in four generations.
    let lwss: Pattern = "bo2bo$o$o3bo$4o!".parse().unwrap();
    for rule in ["B3/S23:T0,12", "B3/S23:P0,20"] {
        let mut universe = Universe::new(&lwss.clone().with_rule(rule.parse().unwrap()));
        universe.advance(4 * FAR).unwrap();
        assert_eq!(universe.pattern(), lwss.shifted(-2 * FAR as i64, 0).unwrap());

        let error = universe.advance(1 << 63).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutsidePlane);
        assert_eq!(universe.bounds().unwrap().x, Rect::PLANE.x);
        assert!(universe.generation().abs_diff(1 << 63) < 4);
    }
}

#[test]
fn a_period_is_kept_from_run_to_run_and_forgotten_after_an_edit() {
    let model = life_on(Grid::Torus { width: 40, height: 40 });
    let start = named("pulsar", 0, 0).with_rule(model.rule());
    let edits: [fn(&mut Universe) -> sparselife::Result<()>; 4] = [
        |universe| universe.set_cell(Cell::new(-10, -10), true),
        |universe| universe.paste(&named("blinker", -10, -10)),
        |universe| universe.clear(Rect::new(0, 0, 3, 3)),
        |universe| universe.restore(&named("glider", 0, 0).with_rule(universe.rule())),
    ];
    for edit in edits {
        let mut universe = Universe::new(&start);
        // Stepping these generations would take hours.
        (0..2_000).for_each(|_| universe.advance(30_000_000).unwrap());
        assert_eq!(universe.pattern(), start);

        edit(&mut universe).unwrap();
        let history = History::of(&model, &universe.pattern());
        let mut clone = universe.clone();
        clone.advance(FAR + 1).unwrap();
        assert_eq!(clone.pattern(), history.at(FAR + 1));
    }
}

/// Runs `start` beside a `Board`. Returns the universe's memory after each run, which shows its layout.
fn memory_beside_a_board(start: &Pattern, grid: Grid, runs: &[u64], max_memory: u64) -> Vec<u64> {
    let edges = if let Grid::Torus { .. } = grid { bounded::Edges::Torus } else { bounded::Edges::Dead };
    let mut board = bounded::Board::new(grid.rect()).unwrap().with_edges(edges);
    start.cells().for_each(|cell| board.set_cell(cell, true).unwrap());
    let builder = on(Engine::Tiles).rule(life_on(grid).rule());
    let mut universe = builder.build_with(start, Control::new().max_memory(max_memory)).unwrap();
    let mut memory = vec![universe.memory()];
    for &generations in runs {
        universe.advance(generations).unwrap();
        board.advance(generations).unwrap();
        let cells = board.to_pattern();
        assert_eq!(universe.pattern(), cells, "{universe:?}");
        assert_eq!((universe.bounds(), universe.population()), (cells.bounds(), cells.population()));
        let window = Rect::new(-77, -13, 100, 41);
        assert_eq!(universe.pattern_in(window), cells.cropped(window));
        memory.push(universe.memory());
    }
    memory
}

#[test]
fn a_large_grid_agrees_with_a_board_as_it_fills_up_and_calms_down() {
    let (width, height) = (333, 250);
    for grid in [Grid::Torus { width, height }, Grid::Plane { width, height }] {
        let in_a_corner = Pattern::soup(Rect::new(-166, -125, 60, 60), 0.4, 3).unwrap();
        memory_beside_a_board(&in_a_corner, grid, &[1, 2, 50, 500, 3, 5_000, 1], 1 << 30);
        let full = Pattern::soup(grid.rect(), 0.4, 3).unwrap();
        memory_beside_a_board(&full, grid, &[1, 10, 1_000, 9, 20_000, 1], 1 << 30);
    }
}

#[test]
fn a_full_grid_runs_in_a_budget_that_is_too_small_for_tiles() {
    let grid = Grid::Torus { width: 600, height: 600 };
    let full = Pattern::soup(grid.rect(), 0.4, 3).unwrap();
    let memory = memory_beside_a_board(&full, grid, &[100, 8_000], 200_000);
    assert!(memory.iter().all(|&bytes| bytes < 100_000), "{memory:?}");
}

#[test]
fn a_nearly_empty_grid_costs_only_its_live_cells() {
    for grid in [Grid::Torus { width: 2_000, height: 2_000 }, Grid::Plane { width: 2_000, height: 2_000 }] {
        let memory = memory_beside_a_board(&named("r-pentomino", 990, 990), grid, &[100], 1 << 30);
        assert!(memory.iter().all(|&bytes| bytes < 100_000), "{memory:?}");
    }
}
