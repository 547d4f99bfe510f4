//! `Serialize` and `Deserialize`, where they cannot be derived. A report has the fields of its command's JSON.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::rows::Shape;
use super::{Board, CellValue, Comparison, Counterexample, Edges, Verdict};
use crate::serial::write_struct;
use crate::{Error, ErrorKind, Grid, Rect, Result, Rule};

/// The most differing cells of a comparison that are listed. There may be more than any memory holds.
const MOST_DIFFERING_CELLS: usize = 10_000;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board")]
struct BoardFields<R> {
    rect: Rect,
    rule: Rule,
    edges: Edges,
    generation: u64,
    rows: R,
}

/// A board's rows, which are unpacked one at a time as they are written.
struct RowsOf<'a>(&'a Board);

impl Serialize for RowsOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.unpacked_rows::<u8>())
    }
}

/// The fields are `rect`, `rule`, `edges`, `generation`, and `rows` of 0 and 1.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = BoardFields {
            rect: self.rect(),
            rule: self.rule(),
            edges: self.edges(),
            generation: self.generation(),
            rows: RowsOf(self),
        };
        fields.serialize(serializer)
    }
}

/// Fails unless the rows fill the rectangle with 0 and 1, and the rule has no grid.
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked_board(BoardFields::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

fn checked_board(fields: BoardFields<Vec<Vec<u8>>>) -> Result<Board> {
    let BoardFields { rect, rule, edges, generation, rows } = fields;
    let shape = Shape::of(&rows)?;
    // A board without rows may have any width.
    let has_right_width = rows.is_empty() || shape.columns as u64 == rect.width;
    if shape.rows as u64 != rect.height || !has_right_width {
        let message = format!("the board's cells have {shape}, but its rect is {rect}");
        return Err(Error::new(ErrorKind::InvalidBoard, message));
    }
    if rule.grid() != Grid::Unbounded {
        let message = format!("the rule {rule} has a grid, but a board has its own size and edges");
        return Err(Error::new(ErrorKind::InvalidRule, message));
    }
    let mut board = Board::new(rect)?.with_rule(rule).with_edges(edges);
    board.generation = generation;
    board.pack_from(rows.iter().map(Vec::as_slice));
    Ok(board)
}

/// The fields are those of `sparselife compare --json`. Only the first 10,000 differing cells are listed.
impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let differs = self.first_difference.is_some();
        let listed_cells = self.differing.cells().take(MOST_DIFFERING_CELLS).map(|cell| [cell.x, cell.y]);
        write_struct!(serializer, "Comparison", {
            first_escape: self.first_escape,
            first_difference: self.first_difference,
            smallest_board: self.smallest_board,
            board: (!self.board.is_empty()).then_some(self.board),
            generations: self.generations,
            differing_count: differs.then(|| self.differing.population()),
            differing_cells: differs.then(|| listed_cells.collect::<Vec<_>>()),
        })
    }
}

/// As [`write_struct`], with the fields of an `Option` of a counterexample after those that are listed.
macro_rules! write_with_counterexample {
    ($serializer:ident, $name:literal, { $($field:ident: $value:expr),* } and $example:expr) => {
        write_struct!($serializer, $name, {
            $($field: $value,)*
            board: $example.map(Counterexample::board),
            expected: $example.map(Counterexample::expected),
            actual: $example.and_then(Counterexample::actual),
            fault: $example.and_then(Counterexample::fault),
            mistakes: $example.map(Counterexample::mistakes),
            stderr: $example.and_then(Counterexample::stderr),
        })
    };
}

/// The fields are `board`, `expected`, `actual`, `fault`, `mistakes` and `stderr`.
impl<C: CellValue + Serialize> Serialize for Counterexample<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_with_counterexample!(serializer, "Counterexample", {} and Some(self))
    }
}

/// The fields are those of `sparselife check --json`: `passed`, `boards`, and those of the counterexample.
impl<C: CellValue + Serialize> Serialize for Verdict<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let example = self.counterexample();
        write_with_counterexample!(serializer, "Verdict", { passed: example.is_none(), boards: self.boards() } and example)
    }
}
