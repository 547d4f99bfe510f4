//! Files that version 0.1.0 wrote, one in each format. They must always open, so never rewrite them.
//!
//! Each holds a glider at (−20, −9) and a block at (10, 11) under B36/S23, run from generation 40 to 48.

use std::path::Path;

use sparselife::Pattern;
use sparselife::format::{Format, Reader};

/// In eight generations the glider has moved by (2, 2).
const CELLS: [(i64, i64); 9] =
    [(-17, -7), (-16, -6), (-18, -5), (-17, -5), (-16, -5), (10, 11), (11, 11), (10, 12), (11, 12)];

fn open(name: &str, format: Format) -> Pattern {
    let loaded =
        Reader::new().open(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/released").join(name));
    let loaded = loaded.unwrap();
    assert_eq!((loaded.format(), loaded.warnings()), (format, &[][..]), "{name}");
    loaded.into_pattern()
}

fn cells_of(pattern: &Pattern) -> Vec<(i64, i64)> {
    pattern.cells().map(Into::into).collect()
}

fn assert_has_labels(pattern: &Pattern) {
    assert_eq!((pattern.name(), pattern.author()), (Some("Glider and block"), Some("A. Tester")));
    assert_eq!(pattern.comments(), ["First comment.", "Second: é."]);
}

fn assert_has_everything(pattern: &Pattern) {
    assert_eq!(cells_of(pattern), CELLS);
    assert_eq!((pattern.rule().to_string(), pattern.generation()), ("B36/S23".into(), 48));
    assert_has_labels(pattern);
}

#[test]
fn rle_and_macrocell_keep_everything() {
    assert_has_everything(&open("pair.rle", Format::Rle));
    assert_has_everything(&open("pair.mc", Format::Macrocell));
}

#[cfg(feature = "gzip")]
#[test]
fn a_gzipped_file_keeps_everything() {
    assert_has_everything(&open("pair.mc.gz", Format::Macrocell));
}

#[test]
fn the_other_formats_keep_what_they_can_hold() {
    let at_the_origin = CELLS.map(|(x, y)| (x + 18, y + 7));
    let picture = open("pair.cells", Format::Plaintext);
    assert_eq!(cells_of(&picture), at_the_origin);
    assert_has_labels(&picture);
    assert_eq!(cells_of(&open("pair.json", Format::Board)), at_the_origin);
    assert_eq!(cells_of(&open("pair.lif", Format::Life106)), CELLS);
}
