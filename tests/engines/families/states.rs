//! Reading, editing and limiting a universe that has more than two states.

use sparselife::{CancelToken, Cell, Control, Engine, ErrorKind, Orientation, Pattern, Rect, Rule, Universe};

use super::model::{Dice, States};
use super::{pattern_of, states_of};
use crate::{advanced, on};

/// Each engine with a rule that it runs.
fn engines_under(name: &str) -> [(Engine, Rule); 3] {
    let [open, bounded] = [name.into(), format!("{name}:T90,80")].map(|text: String| text.parse().unwrap());
    [(Engine::HashSet, open), (Engine::HashLife, open), (Engine::Tiles, bounded)]
}

fn scattered(rule: Rule, count: usize, dice: &mut Dice) -> States {
    let mut cell = || {
        (
            (dice.below(60) as i64 - 30, dice.below(60) as i64 - 30),
            dice.below(rule.state_count().into()) as u8,
        )
    };
    (0..count).map(|_| cell()).filter(|&(_, state)| state != 0).collect()
}

#[test]
fn edits_and_windows_agree_with_a_map() {
    let dice = &mut Dice::new(1);
    for (engine, rule) in ["345/2/200", "LifeSuper"].into_iter().flat_map(engines_under) {
        let mut states = scattered(rule, 900, dice);
        let mut universe = on(engine).build(&pattern_of(&states, rule)).unwrap();
        for ((y, x), state) in scattered(rule, 200, dice) {
            let state = if dice.below(4) == 0 { 0 } else { state };
            universe.set_state(Cell::new(x, y), state).unwrap();
            states.insert((y, x), state);
        }
        states.retain(|_, state| *state != 0);

        let pasted = scattered(rule, 500, dice);
        let by_union = pattern_of(&states, rule) | pattern_of(&pasted, rule);
        universe.paste(&pattern_of(&pasted, rule)).unwrap();
        for (cell, state) in pasted {
            // A mark covers another mark, but no live cell.
            if rule.is_alive(state) || !states.get(&cell).is_some_and(|&old| rule.is_alive(old)) {
                states.insert(cell, state);
            }
        }
        assert_eq!(states_of(&by_union), states);
        universe.clear(Rect::new(-7, -20, 19, 11)).unwrap();
        states.retain(|&(y, x), _| !((-7..12).contains(&x) && (-20..-9).contains(&y)));
        assert_eq!(states_of(&universe.clone().pattern()), states, "{engine}, {rule}");
        assert_eq!(
            universe.population(),
            states.values().filter(|&&state| rule.is_alive(state)).count() as u128
        );

        let window = Rect::new(-50, -9, 71, 13);
        let cells = || (-9..4).flat_map(|y| (-50..21).map(move |x| (y, x)));
        let expected: Vec<u8> = cells().map(|cell| states.get(&cell).copied().unwrap_or(0)).collect();
        assert!(cells().map(|(y, x)| universe.state(Cell::new(x, y))).eq(expected.iter().copied()));
        let mut bytes = vec![9; expected.len()];
        universe.read_states(window, &mut bytes).unwrap();
        assert_eq!(bytes, expected);
        universe.read_bytes(window, &mut bytes).unwrap();
        assert!(bytes.into_iter().eq(expected.iter().map(|&state| u8::from(rule.is_alive(state)))));
    }
}

#[test]
fn states_move_and_turn_with_their_cells() {
    let rule = "LifeSuper".parse().unwrap();
    let states = scattered(rule, 300, &mut Dice::new(2));
    let turned = pattern_of(&states, rule).oriented(Orientation::Rotate90).unwrap().shifted(3, -40).unwrap();
    let mut expected: States = states.iter().map(|(&(y, x), &state)| ((x - 40, 3 - y), state)).collect();
    assert_eq!(states_of(&turned), expected);
    expected.retain(|&(_, x), _| x >= 0);
    assert_eq!(states_of(&turned.cropped(Rect::new(0, -99, 99, 199))), expected);
    for (state, cells) in turned.by_state() {
        assert!(cells.cells().eq(turned.states().filter(|cell| cell.1 == state).map(|cell| cell.0)));
    }
}

#[test]
fn set_operations_work_on_the_live_cells() {
    let row = |rule: &str, cells: &str| {
        format!("x = 4, y = 1, rule = {rule}\n{cells}!").parse::<Pattern>().unwrap()
    };
    let wire = |cells| row("WireWorld", cells);
    let (left, right) = (wire("AB.C"), wire("C.B"));
    assert_eq!([&left | &right, &left & &right], [wire("C2BC"), wire("A")]);
    assert_eq!([&left - &right, &left ^ &right], [wire(".B.C"), wire(".2BC")]);
    assert_ne!(wire("A"), wire("B"));

    let history = |cells| row("LifeHistory", cells);
    assert_eq!(history("CBD") - history("BAA"), history("CBD"));
    assert_eq!(history("BA.D") | history("3F"), history("FAFD"));
    assert_eq!(row("Life", "o") | history("BBC"), row("Life", "obo"));
}

#[test]
fn a_state_that_the_rule_lacks_is_refused_and_nothing_changes() {
    let wire: Pattern = "x = 3, y = 1, rule = WireWorld\nABC!".parse().unwrap();
    let brain: Rule = "/2/3".parse().unwrap();
    let under_brain = wire.clone().with_rule(brain);
    let mut universe = Universe::new(&wire);
    let errors = [
        universe.set_rule(brain).unwrap_err(),
        universe.restore(&under_brain).unwrap_err(),
        Universe::new(&under_brain).advance(1).unwrap_err(),
        Universe::new(&Pattern::new().with_rule(brain)).paste(&wire).unwrap_err(),
        Universe::new(&Pattern::new().with_rule(brain)).set_state(Cell::new(0, 0), 3).unwrap_err(),
        under_brain.to_rle().unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().contains("/2/3 has no state 3"), "{error}");
    }
    assert_eq!((universe.pattern(), universe.rule()), (wire.clone(), wire.rule()));
    assert_eq!(on(Engine::Tiles).build(&wire).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_run_that_is_stopped_is_at_an_exact_generation() {
    for (engine, rule) in engines_under("345/24/4").into_iter().take(2) {
        let start = crate::soup(40, 1).with_rule(rule);
        let mut universe = on(engine).max_memory(600_000).build(&start).unwrap();
        assert_eq!(universe.advance(1 << 30).unwrap_err().kind(), ErrorKind::MemoryLimit);
        assert!(universe.generation() > 0 && universe.memory() <= 600_000, "{universe:?}");

        universe.set_max_memory(1 << 30);
        let token = CancelToken::new();
        let control = Control::new().cancel_token(&token).on_progress(|_| token.cancel());
        assert_eq!(universe.advance_with(1 << 30, control).unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(
            universe.snapshot(),
            advanced(&on(Engine::HashLife), &start, universe.generation()).pattern()
        );
    }
}

/// An electron goes round a loop of six cells, and each time sends one down the wire.
#[test]
fn wireworld_runs_for_ever_at_once() {
    let clock: Pattern = "x = 12, y = 3, rule = WireWorld\n.BA$C2.9C$.2C!".parse().unwrap();
    let period_later = advanced(&on(Engine::HashSet), &clock, 60).pattern();
    assert_ne!(period_later, clock);
    assert_eq!(advanced(&on(Engine::Auto), &clock, 6 << 50).pattern(), period_later);
}

#[test]
fn a_trail_of_marks_may_be_vast() {
    let glider: Pattern = "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!".parse().unwrap();
    let universe = advanced(&on(Engine::Auto), &glider, 4 << 40);
    assert_eq!((universe.population(), universe.bounds()), (5, Some(Rect::new(1 << 40, 1 << 40, 3, 3))));
    assert_eq!(universe.extent(), Some(Rect::new(0, 0, (1 << 40) + 3, (1 << 40) + 3)));
    assert_eq!(universe.pattern().to_string().parse::<Pattern>().unwrap(), universe.pattern());
    assert_eq!(universe.pattern().without_marks(), glider.shifted(1 << 40, 1 << 40).unwrap());
}

#[test]
fn a_state_is_changed_in_a_hash_map_of_any_fullness() {
    let mut universe = on(Engine::HashSet).build(&Pattern::new().with_rule("/2/3".parse().unwrap())).unwrap();
    for x in 0..100 {
        universe.set_state(Cell::new(x, 0), 1).unwrap();
        let memory = universe.memory();
        universe.set_state(Cell::new(x, 0), 2).unwrap();
        assert_eq!((universe.population(), universe.memory()), (x as u128 + 1, memory));
    }
}

#[test]
fn a_mark_never_leaves_the_plane() {
    // A spark passes the edge in generation 3, and has died by generation 4.
    let start: Pattern = "x = 4, y = 2, rule = LifeHistory\n4A$3.A!".parse().unwrap();
    let start = start.shifted((1 << 62) - 4, 0).unwrap();
    for engine in [Engine::HashSet, Engine::HashLife] {
        let mut universe = on(engine).build(&start).unwrap();
        assert!(universe.advance(4).unwrap_err().to_string().contains("plane"));
        assert_eq!(universe.generation(), 2, "{engine}");
        assert_eq!(universe.pattern().to_rle().unwrap().parse::<Pattern>().unwrap(), universe.pattern());
    }
}
