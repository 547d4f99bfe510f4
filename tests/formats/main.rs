//! Pattern files, rule strings and the catalog.

mod catalog;
mod encodings;
mod golly;
mod limits;
mod lookup;
mod macrocell;
mod mcell;
mod memory;
mod properties;
mod released;
mod rle;
mod rule_files;
mod rules;
mod saving;
mod states;
mod streams;
mod text_formats;
mod typed;

use sparselife::format::{Format, Loaded, Reader, Warning, Writer};
use sparselife::{ErrorKind, Pattern};

/// A glider and a block in each format, with the position that the format gives them.
const SAMPLES: [(Format, &str, (i64, i64)); 6] = [
    (Format::Rle, include_str!("samples/pair.rle"), (-1, -1)),
    (Format::Macrocell, include_str!("samples/pair.mc"), (-1, -1)),
    (Format::Plaintext, include_str!("samples/pair.cells"), (0, 0)),
    (Format::Life105, include_str!("samples/pair-105.lif"), (-1, -1)),
    (Format::Life106, include_str!("samples/pair-106.lif"), (-1, -1)),
    (Format::Board, include_str!("samples/pair.json"), (0, 0)),
];

const WRITTEN: [Format; 5] =
    [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Board];

/// The cells of the samples, with their top-left corner at (`left`, `top`).
fn pair((left, top): (i64, i64)) -> Pattern {
    let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (12, 3), (13, 3), (12, 4), (13, 4)];
    cells.into_iter().map(|(x, y)| (left + x, top + y)).collect()
}

fn load(text: impl AsRef<[u8]>) -> Loaded {
    Reader::new().read(text.as_ref()).unwrap()
}

/// The live cells of a file, in reading order.
fn cells(text: impl AsRef<[u8]>) -> Vec<(i64, i64)> {
    load(text).pattern().cells().map(Into::into).collect()
}

fn written(pattern: &Pattern, format: Format) -> (String, Vec<Warning>) {
    let mut text = Vec::new();
    let warnings = Writer::new().format(format).write(pattern, &mut text).unwrap();
    (String::from_utf8(text).unwrap(), warnings)
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, kind: ErrorKind, (line, column): (u64, u64), words: &str) {
    let error = Reader::new().read(text.as_ref()).unwrap_err();
    assert_eq!((error.kind(), error.line(), error.column()), (kind, Some(line), Some(column)), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}
