//! The bit-packed board. Its conversions are in [`arrays`](super::arrays) and [`adapter`](super::adapter).

use std::fmt;

use super::Method;
use super::rows::Place;
use crate::kernel::Stepper;
use crate::kernel::packed::PackedCells;
use crate::limits::Budget;
use crate::rule::Edges;
use crate::workers::Workers;
use crate::{Cell, Control, Error, ErrorKind, Rect, Result, Rule};

/// A bounded board at a place on the plane, one bit to a cell.
///
/// It runs any [`Rule`] of two states on the SIMD kernel, and on all cores when it is large. `==` looks only at
/// the rectangle and the cells. As text it is nested arrays, with a line for each row under `{:#}`.
///
/// ```
/// use sparselife::bounded::{Board, Edges};
/// use sparselife::{Pattern, Rect};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let mut walled = Board::from_pattern(&glider, Rect::new(0, 0, 5, 5))?;
/// let mut torus = walled.clone().with_edges(Edges::Torus);
/// walled.advance(20)?;
/// torus.advance(20)?;
/// assert_eq!(walled.population(), 4); // a block in the corner
/// assert_eq!(torus.to_pattern(), glider); // once round
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    pub(super) cells: PackedCells,
    stepper: Stepper,
    workers: Workers,
    pub(super) generation: u64,
    /// Lies on the plane.
    rect: Rect,
    /// Has no grid.
    rule: Rule,
    edges: Edges,
}

impl Board {
    /// A dead board that covers `rect`, under B3/S23 with dead edges.
    ///
    /// # Errors
    ///
    /// If `rect` reaches outside [the plane](Rect::PLANE), or running the board would pass the
    /// [default memory budget](crate::UniverseBuilder::max_memory). For such sizes there is
    /// [`advance_within`](super::advance_within).
    pub fn new(rect: Rect) -> Result<Board> {
        Board::new_within(rect, &Budget::default())
    }

    pub(super) fn new_within(rect: Rect, budget: &Budget) -> Result<Board> {
        check_on_plane(rect)?;
        Ok(Board {
            cells: PackedCells::new(rect, budget)?,
            stepper: Stepper::fastest(&Rule::LIFE),
            workers: Workers::new(0),
            generation: 0,
            rect,
            rule: Rule::LIFE,
            edges: Edges::Dead,
        })
    }

    /// The same board with its top-left cell at `top_left`.
    ///
    /// # Errors
    ///
    /// If it would reach outside [the plane](Rect::PLANE).
    pub fn moved_to(self, top_left: Cell) -> Result<Board> {
        let rect = Rect { x: top_left.x, y: top_left.y, ..self.rect };
        check_on_plane(rect)?;
        Ok(Board { rect, ..self })
    }

    /// The same board under another rule. The board keeps its size and edges, so any grid in the rule is dropped.
    /// So are the marks of History and Super; under any other rule with more than two states, the board cannot be advanced.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Board {
        Board { stepper: Stepper::fastest(&rule), rule: rule.without_grid().without_marks(), ..self }
    }

    /// The same board with other edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Board {
        Board { edges, ..self }
    }

    /// The same board, stepped on this many threads when it is large. 0, the default, is one for
    /// each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Board {
        Board { workers: Workers::new(threads), ..self }
    }

    /// The cells that the board covers: `height` rows of `width` columns.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The rule that the board runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies beyond its edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.population().into()
    }

    /// The bytes that the board holds.
    pub fn memory(&self) -> u64 {
        self.cells.memory()
    }

    /// Whether `cell` is on the board and alive.
    pub fn is_alive(&self, cell: Cell) -> bool {
        self.place_of(cell).is_some_and(|place| self.cells.get(place.row, place.column))
    }

    /// Makes `cell` alive or dead.
    ///
    /// # Errors
    ///
    /// If `cell` is not on the board.
    pub fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        let Some(place) = self.place_of(cell) else {
            let message = format!("the cell {cell} is not on the board, {}", self.rect);
            return Err(Error::new(ErrorKind::OutsidePlane, message).at_cell(cell));
        };
        self.cells.set(place.row, place.column, alive);
        Ok(())
    }

    /// The row and column of `cell`, if it is on the board.
    fn place_of(&self, cell: Cell) -> Option<Place> {
        let row = cell.y.abs_diff(self.rect.y) as usize;
        let column = cell.x.abs_diff(self.rect.x) as usize;
        self.rect.contains(cell).then_some(Place { row, column })
    }

    /// Steps the cells once, from `generation`. The caller must count it.
    pub(super) fn step_cells(&mut self, generation: u64) {
        self.stepper.set_generation(generation);
        self.cells.step(&self.stepper, self.edges, self.workers);
    }

    /// Goes `generations` further. Once the board repeats itself, whole periods cost nothing.
    ///
    /// # Errors
    ///
    /// If the generation count would pass `u64::MAX`, the rule has more than two states, or the edges are those of a sphere
    /// and the board is not square.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(generations, Control::new())
    }

    /// [`advance`](Self::advance) with a time limit, cancellation or a progress callback.
    ///
    /// # Errors
    ///
    /// Also if `control` stops the run. The board is then at the generation in the error.
    pub fn advance_with(&mut self, generations: u64, control: Control) -> Result<()> {
        Method::Packed.advance_with(self, generations, control)
    }
}

pub(super) fn check_on_plane(rect: Rect) -> Result<()> {
    if Rect::PLANE.contains_rect(rect) {
        Ok(())
    } else {
        Err(Error::outside_plane(format_args!("a board of {rect}")))
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.rect == other.rect && self.cells.words() == other.cells.words()
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("rect", &self.rect)
            .field("edges", &self.edges)
            .field("pattern", &self.to_pattern())
            .finish_non_exhaustive()
    }
}
