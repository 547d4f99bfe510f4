//! Macrocell files.

use sparselife::format::{Format, Warning};
use sparselife::{ErrorKind, Pattern, Rect};

use crate::{SAMPLES, assert_refused, cells, load, written};

/// A root of `level` full of blocks, 16 cells to each leaf.
pub(crate) fn blocks(level: u32) -> String {
    let nodes: String = (4..=level).map(|k| format!("{k} {0} {0} {0} {0}\n", k - 3)).collect();
    format!("[M2]\n**..**$**..**$$$**..**$**..**$\n{nodes}")
}

/// The cell (0, 1), in a root of `level` that holds the rest in its quadrant `nw ne sw se`.
fn deep_cell(level: u32, quadrants: impl Fn(u32) -> String) -> String {
    let nodes: String = (4..level).map(|k| format!("{k} {} 0 0 0\n", k - 3)).collect();
    format!("[M2]\n*$\n{nodes}{level} {}\n", quadrants(level - 3))
}

#[test]
fn the_south_east_quadrant_of_the_root_starts_at_0_1() {
    assert_eq!(cells("[M2]\n*$\n4 0 0 0 1"), [(0, 1)]);
    assert_eq!(cells("[M2]\n*$\n4 1 0 0 0"), [(-8, -7)]);
    assert_eq!(cells("[M2]\n*$$$$$$$.......*"), [(-4, -3), (3, 4)]);
}

#[test]
fn no_nodes_and_empty_nodes_are_an_empty_pattern() {
    for text in ["[M2]", "[M2]\n#R B3/S23\n", "[M2]\n$\n4 1 1 1 1", "[M2]\n4000000000 0 0 0 0"] {
        assert_eq!(cells(text), []);
    }
}

#[test]
fn a_population_above_2_to_the_64_is_read_and_written_as_a_tree() {
    let pattern: Pattern = blocks(34).parse().unwrap();
    assert_eq!(pattern.population(), 1 << 66);
    assert_eq!(pattern.bounds(), Some(Rect::new(-1 << 33, 1 - (1 << 33), (1 << 34) - 2, (1 << 34) - 2)));
    assert_eq!(
        written(&pattern, Format::Macrocell).0,
        blocks(34).replace("[M2]", "[M2] (sparselife)\n#R B3/S23")
    );

    let moved = pattern.shifted(12_345, -7).unwrap();
    assert_eq!(load(written(&moved, Format::Macrocell).0).pattern(), &moved);
}

#[test]
fn repeated_squares_are_spelt_out_in_the_other_formats() {
    let pattern: Pattern = blocks(7).parse().unwrap();
    for format in [Format::Rle, Format::Life106] {
        assert_eq!(load(written(&pattern, format).0).pattern(), &pattern);
    }
}

#[test]
fn a_root_of_any_depth_is_fine_if_its_cells_are_on_the_plane() {
    for level in [63, 64, 65, 121, 5_000] {
        assert_eq!(cells(deep_cell(level, |child| format!("0 0 0 {child}"))), [(0, 1)]);
    }
    for level in [64, 65, 5_000] {
        let text = deep_cell(level, |child| format!("{child} 0 0 0"));
        assert_refused(text, ErrorKind::OutsidePlane, (u64::from(level) - 1, 1), "outside the plane");
    }
    assert_refused(blocks(5_000), ErrorKind::OutsidePlane, (4_999, 1), "outside the plane");
}

#[test]
fn labels_are_read() {
    let pattern = load("[M2] (golly)\n#R B234\n#G 99999999999\n#N Dot\n#C one\n#Good\n*").into_pattern();
    assert_eq!((pattern.rule().to_string(), pattern.generation()), ("B234/S".into(), 99_999_999_999));
    assert_eq!((pattern.name(), pattern.comments()), (Some("Dot"), &["one".into(), "Good".into()][..]));
}

#[test]
fn a_file_without_its_root_is_refused() {
    let whole = SAMPLES[1].1.trim_end();
    let error = whole.rsplit_once('\n').unwrap().0.parse::<Pattern>().unwrap_err();
    assert!(error.to_string().contains("cut short"), "{error}");
}

#[test]
fn faults_are_named() {
    use ErrorKind::{InvalidRule, Syntax, TooLarge};
    assert_refused("[M2]\n*\n4 1 2 0 0", Syntax, (3, 5), "node 2 is not defined yet");
    assert_refused("[M2]\n*\n5 1 0 0 0", Syntax, (3, 3), "has level 3; expected a child of level 4");
    assert_refused("[M2]\n*\n4 1 0 0", Syntax, (3, 8), "end of the text");
    assert_refused("[M2]\n*\n4 1 0 0 0 0", Syntax, (3, 11), "the end of the line");
    assert_refused("[M2]\n*\n4 -1 0 0 0", Syntax, (3, 3), "negative");
    assert_refused("[M2]\n0 0 0 0 0", Syntax, (2, 1), "level 1 or more");
    assert_refused("[M2]\n........*", Syntax, (2, 9), "8 rows of 8 cells");
    assert_refused("[M2]\n$$$$$$$$*", Syntax, (2, 9), "8 rows of 8 cells");
    assert_refused("[M2]\n.o", Syntax, (2, 2), "unexpected 'o'");
    assert_refused("[M2]\n1 0 1 2 0", Syntax, (2, 7), "a state from 0 to 1");
    assert_refused("[M2]\n#R JvN29\n1 0 1 2 0", InvalidRule, (2, 4), "JvN29");
    assert_refused("[M2]\n#RJvN29\n*", InvalidRule, (2, 3), "JvN29");
    assert_refused("[M2]\n#G 18446744073709551616", TooLarge, (2, 4), "64 bits");
}

#[test]
fn the_last_frame_of_a_timeline_is_read_with_a_warning() {
    let text = "[M2]\n#FRAMES 2 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 0 0 0 3\n#FRAME 1 4\n";
    assert_eq!((cells(text), load(text).warnings()), (vec![(0, 1), (1, 1)], &[Warning::Timeline][..]));
}

#[test]
fn a_timeline_gives_the_generation_of_its_last_frame_and_must_have_all_its_frames() {
    let text =
        "[M2]\n#G 5\n#FRAMES 2 5 8^2\n*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 0 0 0 3\n#FRAME 1 4\n4 3 3 3 3\n";
    let loaded = load(text);
    assert_eq!((loaded.pattern().generation(), loaded.pattern().population()), (69, 2));
    assert_eq!(loaded.left_out(), Some("its earlier frames"));
    assert_refused(text.split("**").next().unwrap(), ErrorKind::Syntax, (7, 1), "last frame is missing");
}
