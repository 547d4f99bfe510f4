//! A bounded board beside the infinite one.
//!
//! An edit does not change the board here. It returns a new text, which the page puts in its field and sends back to be
//! compared.

use serde::Serialize;
use sparselife::bounded::{self, Board, Comparison};
use sparselife::format::BoardStyle;
use sparselife::render::{BothRuns, Run, Scene};
use sparselife::{Cell, Grid, Pattern, Rect, Rule, Universe};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::explanation::Explanation;
use crate::frame::{Frame, View};
use crate::reading::{Sources, warnings};
use crate::{Area, Outcome, Place};

/// A board with a longer side can be compared, but is not written out again for an edit.
const LONGEST_WRITTEN: u64 = 256;

#[wasm_bindgen]
pub struct Comparer {
    sources: Sources,
    case: Option<Case>,
}

struct Case {
    start: Pattern,
    style: BoardStyle,
    comparison: Comparison,
    /// `None` before the first frame, and after a run has failed.
    running: Option<Running>,
}

struct Running {
    runs: BothRuns,
    generation: u64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct Findings {
    board: Rect,
    generations: u64,
    first_escape: Option<u64>,
    first_difference: Option<u64>,
    /// One of the cells in which the runs first differ.
    differing_cell: Option<Cell>,
    smallest_board: Option<Rect>,
    warnings: Vec<String>,
}

/// Each list has the bounded run first.
#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct BothSides {
    frames: Vec<Frame>,
    #[tsify(type = "bigint[]")]
    populations: Vec<u128>,
    explanations: Vec<Explanation>,
}

#[wasm_bindgen]
impl Comparer {
    #[wasm_bindgen(constructor)]
    pub fn new(memory: &str) -> Outcome<Comparer> {
        Ok(Self { sources: Sources::new(crate::budget(memory)?), case: None })
    }

    /// Compares the board of `text` for so many `generations`. If that fails, the last board stays.
    pub fn compare(&mut self, text: &str, generations: &str) -> Outcome<Ts<Findings>> {
        let generations = crate::generations(generations)?;
        let loaded = self.sources.text(text, None)?;
        let (start, board) = loaded.to_compare(None, None)?;
        let start = start.without_marks();
        let comparison = bounded::compare_pattern_with(
            &start,
            board,
            generations,
            &Universe::builder(),
            self.sources.budget.clone(),
        )?;
        let findings = Findings {
            board,
            generations,
            first_escape: comparison.first_escape(),
            first_difference: comparison.first_difference(),
            differing_cell: comparison.differing_cells().cells().next(),
            smallest_board: comparison.smallest_board(),
            warnings: warnings(&loaded),
        };
        self.case = Some(Case { start, style: loaded.board_style(), comparison, running: None });
        Ok(findings.into_ts()?)
    }

    /// Both runs at `generation`, and what becomes of the cell that is `pointed` at.
    pub fn draw(
        &mut self,
        generation: u64,
        view: Ts<View>,
        pointed: Option<Ts<Place>>,
    ) -> Outcome<Ts<BothSides>> {
        let case = self.case.as_mut().ok_or_else(no_board)?;
        let board = case.comparison.board();
        let budget = &self.sources.budget;
        let mut running = match case.running.take() {
            Some(running) if running.generation <= generation => running,
            _ => {
                let escape = case.comparison.first_escape();
                let runs = BothRuns::new(&case.start, board, escape, &Universe::builder(), budget.clone())?;
                Running { runs, generation: 0 }
            }
        };
        running.runs.advance(generation - running.generation, budget)?;
        let (bounded, unbounded) = running.runs.patterns();
        case.running = Some(Running { generation, ..running });

        let mut explanations = Vec::new();
        if let Some(pointed) = pointed {
            let cell = pointed.to_rust()?.0;
            explanations.push(Explanation::new(&bounded, cell, board));
            explanations.push(Explanation::new(&unbounded, cell, Rect::PLANE));
        }
        let frames = view.to_rust()?.frames(Scene::comparison(&bounded, &unbounded, board)?)?;
        let populations = vec![bounded.population(), unbounded.population()];
        Ok(BothSides { frames, populations, explanations }.into_ts()?)
    }

    /// The text of the board that a file means.
    #[wasm_bindgen(js_name = textOf)]
    pub fn text_of(&self, file: &[u8]) -> Outcome<String> {
        let loaded = self.sources.file(file)?;
        let (cells, board) = loaded.to_compare(None, None)?;
        match loaded.board() {
            Some(_) if cells.rule().grid() == Grid::Unbounded => {
                written(&cells, board, &loaded.board_style())
            }
            _ => Ok(cells.to_string()),
        }
    }

    /// The text of the board with `cell` flipped.
    pub fn flipped(&self, cell: Ts<Place>) -> Outcome<String> {
        let case = self.case.as_ref().ok_or_else(no_board)?;
        let cell = Pattern::from_iter([cell.to_rust()?.0]);
        written(&(&case.start ^ &cell).with_rule(case.start.rule()), case.comparison.board(), &case.style)
    }

    /// The text of the same cells on another `board`.
    pub fn resized(&self, board: Ts<Area>) -> Outcome<String> {
        let case = self.case.as_ref().ok_or_else(no_board)?;
        let board = board.to_rust()?.0;
        if case.start.bounds().is_some_and(|bounds| !board.contains_rect(bounds)) {
            return Err(JsError::new("that board would cut off live cells; clear them first"));
        }
        written(&case.start, board, &case.style)
    }
}

fn written(cells: &Pattern, board: Rect, style: &BoardStyle) -> Outcome<String> {
    if board.width.max(board.height) > LONGEST_WRITTEN {
        let message = format!("the page writes out boards of up to {LONGEST_WRITTEN} cells a side");
        return Err(JsError::new(&message));
    }
    let board = Board::from_pattern(cells, board)?;
    let rule = board.rule();
    let heading = if rule == Rule::LIFE { String::new() } else { format!("rule: {rule}\n") };
    Ok(format!("{heading}{}", style.display(&board)))
}

fn no_board() -> JsError {
    JsError::new("there is no board yet")
}
