//! Undo and redo.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::crossterm::event::MouseButton::Left;
use ratatui::crossterm::event::{KeyCode, KeyModifiers};
use sparselife::{Cell, Control, Engine, Pattern, Rect, Universe};

use super::{Viewer, glider};

/// The viewer, written plainly: a run is the list of all its generations, and undo keeps whole runs.
struct Model {
    run: Vec<BTreeSet<Cell>>,
    to_undo: Vec<Vec<BTreeSet<Cell>>>,
    to_redo: Vec<Vec<BTreeSet<Cell>>>,
}

impl Model {
    fn press(&mut self, key: char, cursor: Cell) {
        let before = self.run.clone();
        let mut cells = before[before.len() - 1].clone();
        match key {
            'u' | 'U' => {
                let (source, sink) = match key {
                    'u' => (&mut self.to_undo, &mut self.to_redo),
                    _ => (&mut self.to_redo, &mut self.to_undo),
                };
                if let Some(run) = source.pop() {
                    sink.push(std::mem::replace(&mut self.run, run));
                }
                return;
            }
            'n' => self.run.push(next_generation(&cells)),
            'b' if before.len() > 1 => self.run.truncate(before.len() - 1),
            'r' if before.len() > 1 => self.run.truncate(1),
            'x' => {
                if !cells.remove(&cursor) {
                    cells.insert(cursor);
                }
                self.run[before.len() - 1] = cells;
            }
            _ => return,
        }
        self.to_undo.push(before);
        self.to_redo.clear();
    }
}

fn next_generation(live: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    let candidates = live.iter().flat_map(|cell| cell.neighbours());
    let count = |cell: &Cell| cell.neighbours().filter(|neighbour| live.contains(neighbour)).count();
    candidates.filter(|cell| count(cell) == 3 || (count(cell) == 2 && live.contains(cell))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_keys_at_any_pace_give_the_cells_of_the_model(keys in prop::collection::vec((0..12usize, 0..3), 0..80)) {
        let start: Pattern = "b2o$2o$bo!".parse().unwrap();
        let mut model = Model { run: vec![start.cells().collect()], to_undo: Vec::new(), to_redo: Vec::new() };
        let mut viewer = Viewer::new(&start, (200, 100));
        // The first press shows the cursor.
        viewer.type_keys("x");
        let mut under_way = None;
        for (key, pace) in keys {
            let key = ['n', 'n', 'n', 'b', 'r', 'x', 'x', 'u', 'u', 'U', 'H', 'J'][key];
            model.press(key, viewer.state.cursor.unwrap());
            viewer.type_ahead(&key.to_string());
            viewer.state.keep_view();
            match pace {
                0 => under_way = under_way.or_else(|| viewer.state.next_job(viewer.now)),
                1 => {
                    under_way.take().inspect(|job| viewer.worker.work(job));
                    viewer.finish_jobs();
                    prop_assert_eq!(&viewer.cells().cells().collect::<BTreeSet<_>>(), model.run.last().unwrap());
                    prop_assert_eq!(viewer.cells().generation(), model.run.len() as u64 - 1);
                }
                _ => {}
            }
        }
    }
}

#[test]
fn a_whole_stroke_and_a_whole_play_are_one_undo_each() {
    let mut viewer = Viewer::empty();
    viewer.drag(Left, &[(40, 11), (42, 11), (44, 11), (46, 11)]);
    viewer.type_keys(" ");
    viewer.wait_one_second();
    viewer.type_keys("u");
    assert_eq!(viewer.status(), "paused  16/s  gen 0  pop 4  unsaved");
    viewer.type_keys("uu");
    assert_eq!(viewer.status(), "paused  16/s  gen 0  pop 0");
    assert!(viewer.shows("there is nothing to undo"));
    viewer.press_with(KeyModifiers::CONTROL, KeyCode::Char('y'));
    viewer.type_keys("U");
    // A row of four becomes a beehive.
    assert_eq!(viewer.status(), "paused  16/s  gen 16  pop 6  unsaved");
}

#[test]
fn going_back_before_an_edit_says_so_and_can_be_undone() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.type_keys("g8\n");
    viewer.drag(Left, &[(2, 2), (20, 2)]);
    let drawn = viewer.cells();
    viewer.type_keys("r");
    assert!(viewer.cells() == glider() && viewer.shows("u brings it back") && viewer.shows("unsaved"));
    viewer.type_keys("u");
    assert_eq!(viewer.cells(), drawn);
}

#[test]
fn stopping_a_run_keeps_the_edit_before_it() {
    let mut viewer = Viewer::empty();
    viewer.type_ahead("xg1e9\n");
    let job = viewer.state.next_job(viewer.now).unwrap();
    viewer.press(KeyCode::Esc);
    viewer.worker.work(&job);
    viewer.finish_jobs();
    assert_eq!(viewer.status(), "paused  16/s  gen 0  pop 1  unsaved");
}

#[test]
fn undo_reaches_the_start_in_a_budget_with_room_for_few_snapshots() {
    // Each generation has 32 KiB of cells that no tree can share.
    let soup = Pattern::soup(Rect::new(0, 0, 512, 512), 0.4, 1).unwrap();
    let budget = Control::new().max_memory(2 * Universe::new(&soup).memory() + (128 << 10));
    let mut viewer = Viewer::within(budget, Engine::Tiles, &soup, (80, 24));
    for key in ["n"; 12].into_iter().chain(["u"; 12]) {
        viewer.type_keys(key);
        assert!(viewer.state.notice.is_none(), "{:#?}", viewer.screen());
    }
    assert_eq!(viewer.cells(), soup);
}

#[test]
fn a_very_long_drawing_is_freed_without_overflowing_the_stack() {
    let mut viewer = Viewer::empty();
    viewer.type_keys(&format!("d{}", "LH".repeat(50_000)));
    assert_eq!(viewer.cells(), "2o!".parse().unwrap());
}
