//! Drawing and erasing. In an 80×24 terminal that starts empty, the cell (x, y) is at the characters
//! 40 + 2x and 41 + 2x of row 11 + y.

use ratatui::crossterm::event::MouseButton::Left;
use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseEventKind};
use sparselife::{Pattern, Rect};

use super::{Viewer, glider};

#[test]
fn an_empty_start_shows_the_cursor_and_how_to_draw() {
    let screen = Viewer::empty().screen();
    assert!(screen[0].ends_with("cursor (0, 0)  zoom 4:1"), "{screen:#?}");
    assert_eq!(screen[11], " ".repeat(40) + "░░");
    assert_eq!(screen[23], " q quit  ? help  x/click flip  HJKL move  d pen  u undo  s save  space play");
}

#[test]
fn a_glider_that_is_drawn_with_keys_flies() {
    let mut viewer = Viewer::empty();
    viewer.type_keys("LxLJ\nJdHH");
    assert_eq!(viewer.status(), "paused  16/s  gen 0  pop 5  pen down  unsaved");
    assert_eq!(viewer.screen()[11..14], ["  ██", "    ██", "▓▓████"].map(|row| " ".repeat(40) + row));
    viewer.type_keys("dK ");
    viewer.wait_one_second();
    assert_eq!(viewer.cells(), glider().shifted(4, 4).unwrap());
}

#[test]
fn a_stroke_that_starts_on_a_live_cell_erases() {
    let mut viewer = Viewer::empty();
    viewer.type_keys("dLLLLLdd");
    viewer.press_with(KeyModifiers::SHIFT, KeyCode::Left);
    viewer.finish_jobs();
    assert_eq!(viewer.cells(), "4o!".parse().unwrap());
    viewer.drag(Left, &[(42, 11), (45, 11), (45, 20)]);
    assert_eq!(viewer.cells(), "o2bo!".parse().unwrap());
}

#[test]
fn a_key_never_changes_a_cell_that_the_cursor_was_not_seen_on() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.type_keys("oooox");
    assert!(viewer.screen()[0].ends_with("cursor (1, 1)  zoom 4:1"));
    assert_eq!(viewer.cells(), glider());
    viewer.type_keys("x");
    assert_eq!(viewer.cells(), "bo$b2o$3o!".parse().unwrap());
}

#[test]
fn the_view_follows_the_cursor() {
    let mut viewer = Viewer::empty();
    viewer.type_keys(&format!("d{}", "K".repeat(100)));
    assert_eq!(viewer.cells(), (-100..=0).map(|y| (0, y)).collect());
    assert!(viewer.shows("▓▓"));
}

#[test]
fn a_click_on_any_character_makes_the_cell_there_alive() {
    // Sizes that are odd and even, at both zooms that allow drawing.
    for (size, keys, cells) in [((9, 8), "", 5 * 5), ((10, 7), "", 5 * 4), ((13, 8), "i", 4 * 3)] {
        let mut reached = Pattern::new();
        for (column, row) in (0..size.0).flat_map(|column| (1..size.1 - 2).map(move |row| (column, row))) {
            let mut viewer = Viewer::new(&Pattern::new(), size);
            viewer.type_keys(keys);
            viewer.drag(Left, &[(column, row)]);
            assert_eq!(viewer.screen()[usize::from(row)].chars().nth(column.into()), Some('█'));
            reached |= viewer.cells();
        }
        let bounds = reached.bounds().unwrap();
        assert_eq!((reached.population(), bounds.width * bounds.height), (cells.into(), cells));
    }
}

#[test]
fn a_quick_drag_leaves_no_gaps() {
    let mut viewer = Viewer::empty();
    viewer.drag(Left, &[(40, 11), (48, 13)]);
    assert_eq!(viewer.cells(), "o$b2o$3b2o!".parse().unwrap());
    // Past the top of the field, a stroke runs along its first row.
    for (end, bounds) in [((0, 0), Rect::new(-20, -10, 21, 11)), ((38, 21), Rect::new(-1, 0, 2, 11))] {
        let mut viewer = Viewer::empty();
        viewer.drag(Left, &[(40, 11), end]);
        let line = viewer.cells();
        assert_eq!(
            (line.bounds(), line.population()),
            (Some(bounds), bounds.width.max(bounds.height).into())
        );
        let ends =
            line.cells().filter(|cell| cell.neighbours().filter(|&next| line.is_alive(next)).count() < 2);
        assert_eq!(ends.count(), 2);
    }
}

#[test]
fn the_mouse_draws_neither_on_the_text_nor_from_afar() {
    let mut viewer = Viewer::empty();
    viewer.drag(Left, &[(5, 0), (5, 5)]);
    viewer.drag(Left, &[(5, 22), (5, 5)]);
    viewer.type_keys("o");
    viewer.drag(Left, &[(5, 5), (9, 9)]);
    assert!(viewer.cells().is_empty() && viewer.shows("zoom in to 4:1 to draw"));

    viewer.type_keys("i");
    viewer.mouse(MouseEventKind::Down(Left), (40, 11));
    (0..60).for_each(|_| viewer.mouse(MouseEventKind::ScrollDown, (40, 11)));
    viewer.mouse(MouseEventKind::Drag(Left), (0, 1));
    viewer.finish_jobs();
    assert_eq!(viewer.cells(), "o!".parse().unwrap());
}

#[test]
fn drawing_stops_at_the_edge_of_a_bounded_grid() {
    let mut viewer = Viewer::new(&Pattern::new().with_rule("B3/S23:T6,6".parse().unwrap()), (80, 24));
    viewer.drag(Left, &[(70, 11)]);
    assert!(viewer.shows("(15, 0) is outside the grid, which is 6×6 at (-3, -3)"));
    viewer.drag(Left, &[(40, 11), (70, 11)]);
    assert_eq!(viewer.cells(), "3o!".parse().unwrap());
}

#[test]
fn clearing_leaves_the_cells_that_are_off_the_screen() {
    let far = glider().shifted(500, 0).unwrap();
    let mut viewer = Viewer::new(&(glider() | &far), (80, 24));
    viewer.type_keys("hhhhc");
    assert_eq!(viewer.cells(), far);
}

#[test]
fn a_click_during_play_pauses_and_edits_the_frame_under_way() {
    let mut viewer = Viewer::new(&"3o!".parse().unwrap(), (80, 24));
    viewer.type_ahead(" ");
    let frame = viewer.state.next_job(viewer.now).unwrap();
    viewer.mouse(MouseEventKind::Down(Left), (60, 11));
    viewer.worker.work(&frame);
    viewer.wait_one_second();
    assert_eq!(viewer.cells(), Pattern::from_iter([(1, -1), (1, 0), (1, 1), (11, 0)]));
    assert!(viewer.status().starts_with("paused  16/s  gen 1 "));
}

#[test]
fn any_state_is_drawn_in_its_colour() {
    let mut viewer = Viewer::new(&Pattern::new().with_rule("WireWorld".parse().unwrap()), (80, 24));
    viewer.type_keys("<dLLd>Lx");
    assert_eq!(viewer.cells(), "x = 4, y = 1, rule = WireWorld\n3CA!".parse().unwrap());
    assert!(viewer.status().contains("draws state 1"));
    let glyphs = viewer.state.camera.glyphs(&viewer.cells(), viewer.state.terminal.field()).unwrap();
    let shown: Vec<u8> = glyphs[10][39..49].iter().map(|glyph| glyph.states.unwrap().0).collect();
    assert_eq!(shown, [0, 3, 3, 3, 3, 3, 3, 1, 1, 0]);
}
