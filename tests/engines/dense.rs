//! The tile engine keeps a large young soup in another layout. Nothing that a caller can do may show it.
//!
//! The reference is HashLife, which `conformance` checks against the model.

use sparselife::{Cell, Control, Engine, Pattern, Rect, Universe, catalog};

use crate::{advanced, on, soup};

/// Its leaves do not line up with those of the plane.
fn large_soup() -> Pattern {
    soup(780, 5).shifted(-1_003, 77).unwrap()
}

#[test]
fn a_large_soup_is_read_and_edited_like_any_other() {
    let mut pair =
        [Engine::Tiles, Engine::HashLife].map(|engine| on(engine).threads(1).build(&large_soup()).unwrap());
    let mut both = |act: &dyn Fn(&mut Universe) -> sparselife::Result<()>| {
        pair.iter_mut().for_each(|universe| act(universe).unwrap());
        let [tiles, reference] = &pair;
        assert_eq!((tiles.population(), tiles.bounds()), (reference.population(), reference.bounds()));
        assert_eq!(tiles.clone().pattern(), reference.pattern());
        for window in [Rect::new(-741, 350, 77, 50), Rect::new(-1_500, 60, 1_700, 30)] {
            assert_eq!(tiles.pattern_in(window), reference.pattern_in(window));
            let [seen, expected] = [tiles, reference].map(|universe| {
                let mut bytes = vec![0; (window.width * window.height) as usize];
                universe.read_bytes(window, &mut bytes).unwrap();
                bytes
            });
            assert!(seen == expected);
        }
        let mut cells = (-800..-600).map(|x| Cell::new(x, -x / 2)).chain([Cell::new(i64::MIN, i64::MAX)]);
        assert!(cells.all(|cell| tiles.is_alive(cell) == reference.is_alive(cell)));
    };
    both(&|universe| universe.advance(45));
    both(&|universe| universe.set_cell(Cell::new(-700, 360), true));
    both(&|universe| universe.clear(Rect::new(-730, 340, 60, 60)));
    both(&|universe| universe.advance(1));
    both(&|universe| universe.paste(&catalog::get("acorn")?.shifted(-1_190, 70)?));
    both(&|universe| universe.advance(40));
    both(&|universe| universe.paste(&catalog::get("acorn")?.shifted(1 << 40, 70)?));
    both(&|universe| universe.advance(10));
    both(&|universe| universe.restore(&large_soup()));
    both(&|universe| universe.advance(3));
}

#[test]
fn scattered_edits_around_a_large_soup_take_little_memory() {
    let mut universe = advanced(&on(Engine::Tiles), &large_soup(), 32);
    for n in 1..1_000 {
        universe.set_cell(Cell::new(n * 1_000, 0), true).unwrap();
    }
    assert!(universe.memory() < 4 << 20, "{} bytes", universe.memory());
}

#[test]
fn a_large_soup_has_the_same_cells_on_any_threads_and_in_any_budget_that_it_fits() {
    let expected = advanced(&on(Engine::HashLife), &large_soup(), 500).pattern();
    for (threads, budget) in [(1, 1_500 << 10), (2, 2 << 20), (4, 3 << 20), (2, 1 << 30)] {
        let mut universe =
            on(Engine::Tiles).threads(threads).max_memory(budget).build(&large_soup()).unwrap();
        let control = Control::new().on_progress(|progress| assert!(progress.memory <= budget));
        universe.advance_with(500, control).unwrap();
        assert_eq!(universe.pattern(), expected);
    }
}
