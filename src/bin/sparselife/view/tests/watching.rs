//! Playing, stepping and moving the view.

use std::time::Duration;

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use sparselife::{Cell, Engine, Pattern, catalog};

use super::{Message, Viewer, glider};

#[test]
fn the_first_screen_has_the_title_the_cells_the_status_and_the_help() {
    let screen = Viewer::new(&glider(), (80, 24)).screen();
    assert!(
        screen[0].starts_with(" Glider  B3/S23") && screen[0].ends_with("centre (1, 1)  zoom 4:1"),
        "{screen:#?}"
    );
    assert_eq!(screen[10..13], ["  ██", "    ██", "██████"].map(|row| " ".repeat(38) + row));
    assert!(screen[1..10].iter().chain(&screen[13..22]).all(String::is_empty));
    assert_eq!(screen[22], " paused  16/s  gen 0  pop 5");
    assert_eq!(screen[23], " q quit  ? help  space play  n/b step  ←↑↓→ pan  i/o zoom  f fit  x draw");
}

#[test]
fn a_narrow_terminal_keeps_the_name_the_rule_and_whole_hints() {
    let screen = Viewer::on_engine(Engine::Tiles, &glider(), (36, 10)).screen();
    assert_eq!(screen[0], " Glider  B3/S23  tiles     zoom 4:1");
    assert_eq!(screen[9], " q quit  ? help  space play");
}

#[test]
fn zooming_goes_from_blocks_through_half_blocks_to_braille() {
    let mut viewer = Viewer::new(&glider(), (8, 7));
    for expected in [["", "    ▄", "   ▄▄█", ""], ["", "    ⡀", "   ⠐⠚", ""], ["", "    ⡀", "   ⠈⠁", ""]]
    {
        viewer.type_keys("o");
        assert_eq!(viewer.field(), expected);
    }
    viewer.type_keys("f");
    assert_eq!(viewer.field(), ["", "    ██", "      ██", "  ██████"]);
}

#[test]
fn panning_moves_the_view_and_stays_on_the_plane() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    [KeyCode::Right, KeyCode::Up].into_iter().for_each(|key| viewer.press(key));
    assert_eq!(viewer.screen()[14], " ".repeat(28) + "██████");
    viewer.type_keys(&("o".repeat(99) + &"lk".repeat(99)));
    assert_eq!(viewer.state.camera.centre(), Cell::new((1 << 62) - 1, -(1 << 62)));
    assert_eq!(viewer.field().concat().trim().chars().count(), 1);
}

#[test]
fn steps_go_both_ways_and_none_is_lost() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.type_keys("nnnnn");
    assert_eq!(viewer.status(), "paused  16/s  gen 5  pop 5");
    viewer.type_keys("b");
    assert_eq!(viewer.cells(), glider().shifted(1, 1).unwrap());
    viewer.type_keys("rb");
    assert_eq!(viewer.cells(), glider());
}

#[test]
fn play_keeps_the_speed_that_it_shows() {
    for (keys, status) in [
        (" ", "playing 16/s  gen 16  pop 5"),
        ("--------- ", "playing 1/s  gen 1  pop 5"),
        ("++++++ ", "playing 1,024/s  gen 1,024  pop 5"),
        ("  ", "paused  16/s  gen 0  pop 5"),
    ] {
        let mut viewer = Viewer::new(&glider(), (80, 24));
        viewer.type_ahead(keys);
        viewer.wait_one_second();
        assert_eq!(viewer.status(), status);
    }
}

#[test]
fn going_to_a_generation_works_forwards_and_back() {
    let mut viewer = Viewer::new(&glider().with_generation(100), (80, 24));
    viewer.type_keys("g1e3q");
    viewer.press(KeyCode::Backspace);
    assert_eq!(viewer.status(), "go to generation: 1e3_");
    viewer.type_keys("\n");
    assert_eq!(viewer.cells(), glider().shifted(225, 225).unwrap());
    viewer.type_keys("g2^7\n");
    assert_eq!(viewer.cells(), glider().shifted(7, 7).unwrap());
    for (keys, complaint) in
        [("g99\n", "this run starts at generation 100"), ("gsoon\n", "soon: expected a whole")]
    {
        viewer.type_keys(keys);
        assert!(viewer.screen().concat().contains(complaint), "{:#?}", viewer.screen());
        assert_eq!(viewer.status(), "paused  16/s  gen 128  pop 5");
    }
}

#[test]
fn during_a_long_job_the_keys_work_and_escape_cancels_it() {
    let mut viewer = Viewer::on_engine(Engine::HashSet, &glider(), (80, 24));
    viewer.type_ahead("g1e9\n");
    let job = viewer.state.next_job(viewer.now).unwrap();
    viewer.state.handle(Message::Progress(1234));
    viewer.now += Duration::from_secs(1);
    viewer.type_ahead("o");
    assert_eq!(viewer.status(), "working (esc stops)  gen 1,234 of 1,000,000,000");
    assert!(viewer.screen()[0].ends_with("zoom 2:1"));

    std::thread::scope(|scope| {
        scope.spawn(|| viewer.worker.work(&job));
        // Escape is pressed only once the job has gone some generations.
        while !matches!(viewer.messages.recv().unwrap(), Message::Progress(1..)) {}
        viewer.state.handle(Message::Terminal(Event::Key(KeyCode::Esc.into())));
    });
    viewer.finish_jobs();
    let generation = viewer.cells().generation();
    assert!((1..1_000_000_000).contains(&generation), "{generation}");
    assert!(viewer.status().starts_with("paused") && viewer.state.notice.is_none());

    // From there it goes on to the next whole period of the glider.
    let periods = generation / 4 + 1;
    viewer.type_keys(&format!("g{}\n", 4 * periods));
    assert_eq!(viewer.cells(), glider().shifted(periods as i64, periods as i64).unwrap());
}

#[test]
fn an_error_pauses_play_and_is_shown() {
    let mut viewer = Viewer::new(&glider().shifted((1 << 62) - 4, 0).unwrap(), (80, 24));
    viewer.type_ahead(" ");
    viewer.wait_one_second();
    assert!(viewer.status().starts_with("paused"));
    assert!(viewer.screen().concat().contains("plane"), "{:#?}", viewer.screen());
}

#[test]
fn a_resize_fits_again_unless_the_camera_was_moved() {
    let mut viewer = Viewer::new(&"70o!".parse().unwrap(), (80, 24));
    assert_eq!(viewer.field().concat().trim(), "▄".repeat(70));
    viewer.resize((160, 40));
    assert_eq!(viewer.field().concat().trim(), "█".repeat(140));
    viewer.type_keys("l");
    viewer.resize((80, 24));
    assert_eq!(viewer.field().concat().trim(), "█".repeat(80));
}

#[test]
fn any_terminal_is_large_enough() {
    for pattern in [Pattern::new(), glider(), Pattern::from_iter([(-(1 << 62), 0), ((1 << 62) - 1, 5)])] {
        for size in [(0, 0), (1, 1), (2, 3), (3, 4), (200, 2), (1, 90)] {
            let mut viewer = Viewer::new(&pattern, size);
            for keys in ["fiiilojg?\n", "?jj", " ", "mxxLJdKHc", "q", "ns"] {
                viewer.drag(MouseButton::Left, &[(0, 1), (u16::MAX, u16::MAX)]);
                viewer.drag(MouseButton::Right, &[(0, 1), (u16::MAX, 0)]);
                viewer.type_keys(keys);
                assert_eq!(viewer.screen().len(), usize::from(size.1));
            }
        }
    }
}

#[test]
fn control_c_closes_even_the_prompt() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.type_keys("gq");
    assert!(!viewer.state.closed);
    viewer.press_with(KeyModifiers::CONTROL, KeyCode::Char('c'));
    assert!(viewer.state.closed);
}

#[test]
fn going_back_to_the_start_fits_it_again() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    let first_screen = viewer.field();
    viewer.type_keys("g1e6\nfooo");
    assert_ne!(viewer.field(), first_screen);
    viewer.type_keys("r");
    assert_eq!(viewer.field(), first_screen);
}

#[test]
fn the_main_part_is_fitted_without_the_escaped_gliders() {
    let mut viewer = Viewer::new(&catalog::get("r-pentomino").unwrap(), (80, 24));
    viewer.type_keys("g1e6\nf");
    assert!(viewer.screen()[0].ends_with("zoom 1:8,192"), "{:#?}", viewer.screen());
    viewer.type_keys("m");
    // At this zoom a dot is a cell, and 86 cells are not in gliders.
    let dots = |symbol: char| if symbol == ' ' { 0 } else { (symbol as u8).count_ones() };
    assert_eq!(viewer.field().concat().chars().map(dots).sum::<u32>(), 86);
}

#[test]
fn the_right_button_drags_the_cells_along() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.drag(MouseButton::Right, &[(40, 10), (60, 3), (10, 15)]);
    assert_eq!(viewer.screen()[15..18], ["  ██", "    ██", "██████"].map(|row| " ".repeat(8) + row));
    assert_eq!(viewer.cells(), glider());
}

#[test]
fn the_wheel_keeps_a_cell_under_the_pointer() {
    let mut viewer = Viewer::new(&"o!".parse().unwrap(), (80, 24));
    viewer.drag(MouseButton::Middle, &[(40, 11), (6, 3)]);
    for (turn, zoom) in [(MouseEventKind::ScrollDown, "1:2^37"), (MouseEventKind::ScrollUp, "4:1")] {
        for _ in 0..39 {
            viewer.mouse(turn, (6, 3));
            assert!(
                viewer.screen()[3].chars().nth(6).is_some_and(|symbol| symbol != ' '),
                "{:#?}",
                viewer.screen()
            );
        }
        assert!(viewer.screen()[0].ends_with(zoom), "{:#?}", viewer.screen());
    }
}

#[test]
fn the_help_fits_an_ordinary_terminal_and_scrolls_in_a_small_one() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.type_keys("?");
    assert!(viewer.shows("play or pause") && viewer.shows("q, Ctrl-C        quit"));
    viewer.resize((40, 10));
    assert!(viewer.shows("↑↓ scroll") && !viewer.shows("quit"));
    viewer.type_keys(&"j".repeat(99));
    assert_eq!(viewer.field()[6], "  q, Ctrl-C        quit");
    viewer.type_keys("q");
    assert!(viewer.shows("██████") && !viewer.state.closed);
}
