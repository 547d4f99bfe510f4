//! Selecting, copying, turning, pasting, inserting and changing the rule.

use super::*;
use sparselife::{Cell, Orientation};

#[test]
fn a_copy_is_carried_turned_and_put_down_and_undo_takes_it_back() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.type_keys("a");
    assert!(viewer.status().contains("selected 3×3 at (0, 0)"), "{}", viewer.status());
    viewer.type_keys("ypLLLLt");
    assert_eq!(viewer.cells(), glider());
    viewer.type_keys("x");
    let copy = glider().oriented(Orientation::Rotate90).unwrap().moved_to(Cell::new(6, 2)).unwrap();
    assert_eq!(viewer.cells(), glider() | copy);
    viewer.type_keys("u");
    assert_eq!(viewer.cells(), glider());
}

#[test]
fn a_selection_is_dragged_turned_in_place_and_cut() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.type_keys("v");
    viewer.drag(MouseButton::Left, &[(20, 5), (60, 18)]);
    viewer.type_keys("T");
    let flipped = glider().oriented(Orientation::FlipLeftRight).unwrap().moved_to(Cell::new(0, 0)).unwrap();
    assert_eq!(viewer.cells(), flipped);
    viewer.type_keys("x");
    assert!(viewer.cells().is_empty());
    viewer.type_keys("uu");
    assert_eq!(viewer.cells(), glider());
}

#[test]
fn an_inserted_pattern_wraps_round_a_torus_and_stays_off_a_dead_edge() {
    let mut viewer = Viewer::empty();
    viewer.type_keys("RLife:P6,6\n");
    viewer.type_keys("eblock\nLLJJx");
    assert!(viewer.cells().is_empty() && viewer.shows("grid"));
    viewer.type_keys("RLife:T6,6\n");
    viewer.type_keys("eblock\nx");
    assert_eq!(viewer.cells(), Pattern::from_iter([(2, 2), (-3, 2), (2, -3), (-3, -3)]));
    viewer.type_keys("uu");
    assert_eq!(viewer.cells().rule().to_string(), "B3/S23:P6,6");
}

#[test]
fn what_cannot_be_done_is_explained() {
    for (keys, words) in [
        ("p", "nothing has been copied"),
        ("y", "nothing is selected"),
        ("eglidr\n", "did you mean"),
        ("RB9/S23\n", "cannot run the rule"),
        ("RLife:P2,2\n", "grid"),
    ] {
        let mut viewer = Viewer::new(&glider(), (120, 24));
        viewer.type_keys(keys);
        assert!(viewer.shows(words), "{keys}: {:?}", viewer.screen());
        assert_eq!((viewer.cells(), viewer.cells().rule()), (glider(), glider().rule()));
    }
}
