//! Saving, and quitting with a drawing that is not saved.

use std::fs;

use ratatui::crossterm::event::{KeyCode, KeyModifiers};
use sparselife::Pattern;

use super::{Viewer, glider};

fn with_blinker() -> Viewer {
    let mut viewer = Viewer::new(&Pattern::new(), (200, 24));
    viewer.type_keys("dLLd");
    viewer
}

#[test]
fn a_save_has_the_generation_that_was_asked_for_whatever_is_typed_next() {
    let folder = tempfile::tempdir().unwrap();
    let mut viewer = Viewer::new(&glider(), (200, 24));
    viewer.type_keys(&format!("nnnns{}/later\n", folder.path().display()));
    let path = folder.path().join("later.rle");
    assert_eq!(viewer.screen()[23], format!(" saved {}", path.display()));

    // With no name, the same file is saved again.
    viewer.type_keys("g8\ns\nrq");
    let saved = Pattern::open(path).unwrap();
    assert_eq!((saved.generation(), saved.name()), (8, Some("Glider")));
    assert_eq!(saved, glider().shifted(2, 2).unwrap());
    assert!(viewer.state.closed);
}

#[test]
fn a_file_is_replaced_only_after_a_yes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.rle");
    fs::write(&path, "o!").unwrap();
    let mut viewer = with_blinker();
    viewer.type_keys(&format!("s{}\n\n ", path.display()));
    assert_eq!(viewer.status(), format!("{} exists. Replace it?", path.display()));
    viewer.type_keys("n");
    assert_eq!((viewer.status().as_str(), fs::read(&path).unwrap()), ("save as: _", b"o!".to_vec()));
    viewer.type_keys(&format!("{}\ny", path.display()));
    assert_eq!(Pattern::open(&path).unwrap(), "3o!".parse().unwrap());
    assert!(!viewer.shows("unsaved"));
}

#[test]
fn quitting_asks_only_while_a_drawing_is_not_saved() {
    let mut viewer = with_blinker();
    viewer.type_keys("qq");
    assert_eq!(viewer.status(), "the drawing is not saved. Quit?");
    viewer.type_keys("nuq");
    assert!(viewer.state.closed);

    let mut viewer = with_blinker();
    for is_closed in [false, true] {
        viewer.press_with(KeyModifiers::CONTROL, KeyCode::Char('c'));
        assert_eq!(viewer.state.closed, is_closed);
    }
}

#[test]
fn save_and_quit_stays_to_show_what_went_wrong() {
    let folder = tempfile::tempdir().unwrap();
    for (name, words, files) in
        [("missing/a.rle", "not saved: ", 0), ("a.jpg", "not saved: ", 0), ("a.cells", "a.cells, but ", 1)]
    {
        let mut viewer = with_blinker();
        viewer.type_keys(&format!("nqs{}/{name}\n", folder.path().display()));
        assert!(!viewer.state.closed && viewer.shows(words), "{:#?}", viewer.screen());
        assert_eq!(folder.path().read_dir().unwrap().count(), files);
    }
    let mut viewer = with_blinker();
    viewer.type_keys(&format!("qs{}/a.mc.gz\n", folder.path().display()));
    assert!(viewer.state.closed);
    assert_eq!(Pattern::open(folder.path().join("a.mc.gz")).unwrap(), "3o!".parse().unwrap());
}

#[test]
fn escape_stops_a_save_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut viewer = with_blinker();
    viewer.type_ahead(&format!("qs{}/a.rle\n", folder.path().display()));
    let job = viewer.state.next_job(viewer.now).unwrap();
    viewer.press(KeyCode::Esc);
    viewer.worker.work(&job);
    viewer.finish_jobs();
    assert!(!viewer.state.closed && viewer.shows("not saved: ") && viewer.shows("unsaved"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_drawing_that_undo_brings_back_is_not_in_a_save_of_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let mut viewer = with_blinker();
    viewer.type_keys(&format!("nxrs{}/start.rle\n", folder.path().display()));
    assert_eq!(viewer.status(), "paused  16/s  gen 0  pop 3");
    viewer.type_keys("u");
    assert_eq!(viewer.status(), "paused  16/s  gen 1  pop 4  unsaved");
}
