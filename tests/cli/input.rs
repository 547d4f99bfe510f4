//! What PATTERN may be, and the changes to it.

use serde_json::json;

use crate::shell::Shell;

/// An L of four cells, on a board of 4×2 whose last column is dead.
const ELL: &str = "#...\n###.";

/// The live cells that `run` starts from, as `x y` in reading order.
fn cells(arguments: &str) -> Vec<String> {
    let out = Shell::new().run(&format!("run {arguments} -g 0 --format life106")).out;
    out.lines().skip(1).map(String::from).collect()
}

#[test]
fn a_pattern_may_be_inline_rle_or_a_soup() {
    let population =
        |source| Shell::new().run(&format!("run {source} -g 0 --json")).json()["population"].clone();
    assert_eq!(population("bo$2bo$3o!"), 5);
    assert_eq!(population("random:30x20:1"), 600);
    assert_ne!(cells("soup:a"), cells("soup:b"));
}

#[test]
fn a_pattern_is_turned_in_its_place() {
    assert_eq!(cells("2$5bo$5b3o! --rotate 90"), ["5 2", "6 2", "5 3", "5 4"]);
    assert_eq!(cells("o$3o! --rotate -90"), ["1 0", "1 1", "0 2", "1 2"]);
    assert_eq!(cells("o$3o! --flip left-right"), ["2 0", "0 1", "1 1", "2 1"]);
}

#[test]
fn the_changes_are_made_in_one_order() {
    assert_eq!(cells("o$3o! --shift -10,20 --flip top-bottom --crop 0,0,2,2"), ["-10 20", "-9 20", "-10 21"]);
}

#[test]
fn a_board_changes_with_its_cells() {
    let board = |options: &str| Shell::new().pipe(ELL, &format!("step - -g 0 --json {options}")).json();
    assert_eq!(board("--rotate 180"), json!([[0, 1, 1, 1], [0, 0, 0, 1]]));
    assert_eq!(board("--flip diagonal"), json!([[1, 1], [0, 1], [0, 1], [0, 0]]));
    assert_eq!(board("--shift 7,-7"), json!([[1, 0, 0, 0], [1, 1, 1, 0]]));
    assert_eq!(board("--crop -1,1,3,2"), json!([[0, 1, 1], [0, 0, 0]]));
}

#[test]
fn a_bad_change_is_refused() {
    Shell::new().run("run glider --rotate 45").says(2, "90, 180 or 270");
    Shell::new().run("run glider --crop 0,0,5").says(2, "X,Y,WIDTH,HEIGHT");
    Shell::new().run("run glider --crop 0,0,0,5").says(2, "at least one cell");
    Shell::new().run("run glider --shift 4611686018427387903,0").says(1, "outside the plane");
}

#[test]
fn every_command_that_takes_a_pattern_offers_the_same() {
    for command in ["run", "render", "view", "bench", "identify", "objects"] {
        let help = Shell::new().run(&format!("{command} --help")).quiet();
        assert!(["random:", "soup:", "--crop", "--shift"].iter().all(|word| help.contains(word)), "{help}");
    }
}

#[test]
fn an_unnamed_pattern_is_named_after_its_file_in_pictures() {
    let shell = Shell::new().with_file("my-ell.txt", ELL);
    for command in ["render my-ell.txt -o out.svg", "run my-ell.txt -g 9 --plot out.svg"] {
        assert_eq!(shell.run(command).status, Some(0));
        assert!(shell.read("out.svg").contains("my-ell"), "{command}");
    }
}
