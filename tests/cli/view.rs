//! The viewer from end to end, on a pseudo-terminal. Its screens are tested beside its code.

use std::fs::File;
use std::io::Write;

use sparselife::{Pattern, Rect};

use crate::shell::{Ran, Shell};
use crate::terminal::{last_output, start_in_terminal, wait_for_text};

/// Types each of the keys, and waits for the text that follows it.
fn type_and_see(terminal: &mut File, steps: &[(&str, &str)]) {
    for (keys, text) in steps {
        terminal.write_all(keys.as_bytes()).unwrap();
        wait_for_text(terminal, &[text]);
    }
}

/// A click of the left button, as a terminal reports it.
fn click(column: u16, row: u16) -> String {
    format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")
}

#[track_caller]
fn assert_terminal_is_restored(output: &str) {
    let (mouse_off, main_screen) = ("\x1b[?1000l", "\x1b[?1049l");
    assert!(output.contains(mouse_off) && output.contains(main_screen), "{output:?}");
}

#[test]
fn a_blinker_is_drawn_stepped_and_saved() {
    let shell = Shell::new();
    let (mut terminal, mut child) = start_in_terminal(&shell, "view");
    let steps = [
        ("", "gen 0  pop 0"),
        // The first drawing key only shows the cursor.
        ("LxLxLx", "gen 0  pop 3  unsaved"),
        (&click(5, 5), "gen 0  pop 4"),
        ("u", "gen 0  pop 3"),
        ("n", "gen 1  pop 3"),
        ("q", "the drawing is not saved"),
    ];
    type_and_see(&mut terminal, &steps);
    terminal.write_all(b"sblinker\r").unwrap();
    assert_terminal_is_restored(&last_output(&mut terminal));
    assert!(child.wait().unwrap().success());

    let saved = Pattern::open(shell.path("blinker.rle")).unwrap();
    let Rect { width, height, .. } = saved.bounds().unwrap();
    assert_eq!((saved.generation(), saved.population(), width, height), (1, 3, 1, 3));
}

#[test]
fn a_request_to_terminate_restores_the_terminal_and_rescues_the_drawing() {
    let shell = Shell::new();
    let (mut terminal, child) = start_in_terminal(&shell, "view");
    type_and_see(&mut terminal, &[("", "gen 0  pop 0"), ("Lx", "pop 1  unsaved")]);
    // SAFETY: the call takes no pointer, and the id is that of our own child.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) };
    assert_terminal_is_restored(&last_output(&mut terminal));
    Ran::from(child.wait_with_output().unwrap()).says(1, "drawing.rescued.mc");
    assert_eq!(Pattern::open(shell.path("drawing.rescued.mc")).unwrap().population(), 1);
}
