//! Changing the rule of a universe, by `set_rule` and by `restore`.

use std::collections::BTreeSet;

use sparselife::{Cell, Engine, ErrorKind, Grid, Pattern, Rule, Universe, catalog};

use crate::model::Model;
use crate::{ENGINES, advanced, on, soup};

/// The rules that `engine` runs, of a few that differ in their counts, their letters or only their grids.
fn models_for(engine: Engine) -> Vec<Model> {
    let highlife = Model { birth: 0b100_1000, ..Model::LIFE };
    let with_letters = Model { birth: 0b100, survival: 0, no_birth_between_opposites: true, ..Model::LIFE };
    let torus = Model { grid: Grid::Torus { width: 250, height: 244 }, ..Model::LIFE };
    let plane = Model { grid: Grid::Plane { width: 250, height: 244 }, ..highlife.clone() };
    let mut models = vec![Model::LIFE, highlife, with_letters, torus, plane];
    models.retain(|model| engine != Engine::HashLife || model.grid == Grid::Unbounded);
    models
}

/// Advances `universe`, and checks that it does so as `model` does.
fn assert_runs_as(model: &Model, universe: &mut Universe) {
    let before: BTreeSet<Cell> = universe.cells().collect();
    universe.advance(8).unwrap();
    assert_eq!((universe.rule(), universe.pattern().rule()), (model.rule(), model.rule()));
    assert!(universe.cells().collect::<BTreeSet<Cell>>() == model.advance(&before, 8), "{universe:?}");
}

#[test]
fn a_rule_is_changed_and_restored_on_every_engine() {
    for engine in ENGINES {
        let mut universe = advanced(&on(engine), &soup(120, 1).with_name("Soup"), 1);
        let mut history = Vec::new();
        let start = universe.pattern();
        for model in models_for(engine) {
            universe.restore(&start).unwrap();
            universe.set_rule(model.rule()).unwrap();
            assert_eq!((universe.pattern(), universe.generation()), (start.clone(), 1));
            assert_runs_as(&model, &mut universe);
            history.push((model, universe.pattern()));
        }
        for (model, earlier) in history {
            universe.restore(&earlier).unwrap();
            assert_eq!((universe.pattern(), universe.generation()), (earlier, 9));
            assert_runs_as(&model, &mut universe);
        }
        assert_eq!(universe.pattern().name(), Some("Soup"));
        assert!(engine == Engine::Auto || universe.engine() == engine);
    }
}

#[test]
fn what_was_learnt_under_one_rule_is_not_used_under_the_next() {
    let torus = Model { grid: Grid::Torus { width: 40, height: 40 }, ..Model::LIFE };
    // This run is so long that the automatic engine takes HashLife, which cannot go on with a torus.
    let mut universe = advanced(&on(Engine::Auto), &catalog::get("pulsar").unwrap(), 1 << 40);
    assert_eq!(universe.engine(), Engine::HashLife);
    universe.set_rule(torus.rule()).unwrap();
    // This one finds the period, which the next rule does not have.
    universe.advance(1 << 40).unwrap();
    let other = Model { survival: 0b1110, ..torus };
    universe.set_rule(other.rule()).unwrap();
    assert_runs_as(&other, &mut universe);
}

#[test]
fn a_rule_that_cannot_run_changes_nothing() {
    let start = soup(20, 1).with_generation(3);
    let cases = ENGINES.map(|engine| (engine, "B36/S23:T30,30", ErrorKind::OutsidePlane));
    for (engine, rule, kind) in
        [(Engine::HashLife, "B3/S23:T90,90", ErrorKind::Unsupported)].into_iter().chain(cases)
    {
        let rule: Rule = rule.parse().unwrap();
        let mut universe = on(engine).build(&start).unwrap();
        assert_eq!(universe.set_rule(rule).unwrap_err().kind(), kind);
        assert_eq!(universe.restore(&soup(20, 2).with_rule(rule)).unwrap_err().kind(), kind);
        assert_eq!((universe.pattern(), universe.generation()), (start.clone(), 3));
        assert_runs_as(&Model::LIFE, &mut universe);
    }
}

#[test]
fn a_rule_under_which_the_cells_do_not_fit_the_budget_changes_nothing() {
    // These cells fit when the grid is packed, and not as tiles.
    let torus = Model { grid: Grid::Torus { width: 600, height: 600 }, ..Model::LIFE };
    let start = Pattern::soup(torus.grid.rect(), 0.05, 1).unwrap().with_rule(torus.rule());
    let mut universe = on(Engine::Tiles).max_memory(200_000).build(&start).unwrap();
    assert_eq!(universe.set_rule(Rule::LIFE).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!((universe.pattern(), universe.rule()), (start, torus.rule()));
    assert_runs_as(&torus, &mut universe);
}

#[test]
fn cells_outside_their_grid_are_kept_until_the_rule_has_room_for_them() {
    let start = soup(20, 1).with_rule("B3/S23:T10,10".parse().unwrap());
    let mut universe = Universe::new(&start);
    assert_eq!(universe.advance(1).unwrap_err().kind(), ErrorKind::OutsidePlane);
    universe.set_rule(Rule::LIFE).unwrap();
    assert_eq!(universe.pattern(), start);
    assert_runs_as(&Model::LIFE, &mut universe);
}
