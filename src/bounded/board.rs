//! The bit-packed board.

use std::fmt;

use super::bits::PackedCells;
use super::rows::Shape;
use super::value::value_of;
use super::{CellValue, Method};
use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::limits::{Budget, unbudgeted};
use crate::quadtree::Canvas;
use crate::workers::Workers;
use crate::{Cell, Control, Error, ErrorKind, Grid, Pattern, Rect, Result, Rule};

/// What lies beyond the edges of a [`Board`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that are always dead.
    #[default]
    Dead,
    /// The opposite edge.
    Torus,
}

/// A bounded board at a place on the plane, one bit to a cell.
///
/// It runs any [`Rule`] on the SIMD kernel, and on all cores when it is large. `==` looks only at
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
    pub(super) stepper: Stepper,
    pub(super) workers: Workers,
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

    fn new_within(rect: Rect, budget: &Budget) -> Result<Board> {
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

    /// The board of these rows, with its top-left cell at (0, 0).
    ///
    /// ```
    /// # use sparselife::{Cell, bounded::Board};
    /// let board = Board::from_rows(&[[0, 0, 1], [0, 0, 0]])?;
    /// assert!(board.is_alive(Cell::new(2, 0)));
    /// assert_eq!(board.to_string(), "[[0,0,1],[0,0,0]]");
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`game_of_life`](super::game_of_life) and [`Board::new`].
    pub fn from_rows<C: CellValue>(rows: &[impl AsRef<[C]>]) -> Result<Board> {
        let shape = Shape::of(rows)?;
        let mut board = Board::new(Rect::new(0, 0, shape.columns as u64, shape.rows as u64))?;
        board.cells.read_rows(rows);
        Ok(board)
    }

    /// The part of `pattern` inside `rect`, with its rule and generation.
    ///
    /// The board takes the place of any grid in the rule. Its edges are dead, unless `rect` is
    /// exactly the rule's torus.
    ///
    /// # Errors
    ///
    /// As for [`Board::new`].
    pub fn from_pattern(pattern: &Pattern, rect: Rect) -> Result<Board> {
        Board::from_pattern_with(pattern, rect, Control::new())
    }

    /// Like [`from_pattern`](Self::from_pattern), but if `control` has a [memory budget](Control::max_memory),
    /// the board counts against that one.
    ///
    /// # Errors
    ///
    /// As for [`Board::new`].
    pub fn from_pattern_with(pattern: &Pattern, rect: Rect, control: Control<'_>) -> Result<Board> {
        let grid = pattern.rule().grid();
        let edges = if matches!(grid, Grid::Torus { .. }) && grid.rect() == rect {
            Edges::Torus
        } else {
            Edges::Dead
        };
        let mut board =
            Board::new_within(rect, &control.budget_or(None))?.with_rule(pattern.rule()).with_edges(edges);
        board.generation = pattern.generation();
        board.replace_cells(pattern);
        Ok(board)
    }

    pub(super) fn replace_cells(&mut self, pattern: &Pattern) {
        self.cells.clear();
        let (rect, tree) = (Area::from(self.rect), pattern.tree());
        tree.root().for_each_leaf_in(tree, rect, &mut |left, top, leaf| {
            let Some(inside) = rect.intersection(Area::square(left, top, 16)) else { return };
            let columns = (1 << (inside.right - inside.left)) - 1;
            for y in inside.top..inside.bottom {
                let bits = u32::from(leaf[(y - top) as usize]) >> (inside.left - left) & columns;
                self.cells.set_bits((y - rect.top) as usize, (inside.left - rect.left) as usize, bits);
            }
        });
    }

    /// The rows, as integers or `bool`.
    ///
    /// ```
    /// # use sparselife::bounded::Board;
    /// assert_eq!(Board::from_rows(&[[0, 1]])?.to_rows::<bool>(), [[false, true]]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn to_rows<C: CellValue>(&self) -> Vec<Vec<C>> {
        self.cells.rows().map(|row| row.map(value_of).collect()).collect()
    }

    /// The live cells at their places, with the board's rule and generation but not its edges.
    pub fn to_pattern(&self) -> Pattern {
        unbudgeted(self.to_pattern_within(&Budget::unlimited()))
    }

    pub(crate) fn to_pattern_within(&self, budget: &Budget) -> Result<Pattern> {
        let mut canvas = Canvas::new(budget);
        for (row, column, bits) in self.cells.occupied_words() {
            canvas.set_bits(Cell::new(self.rect.x + column as i64, self.rect.y + row as i64), bits.into())?;
        }
        Ok(Pattern::new().with_tree(canvas.finish()?).with_rule(self.rule).with_generation(self.generation))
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

    /// The same board under another rule. The board takes the place of any grid in the rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Board {
        Board { stepper: Stepper::fastest(&rule), rule: without_grid(rule), ..self }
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
        self.cells.words().iter().map(|word| u64::from(word.count_ones())).sum::<u64>().into()
    }

    /// The bytes that the board holds.
    pub fn memory(&self) -> u64 {
        self.cells.memory()
    }

    /// Whether `cell` is on the board and alive.
    pub fn is_alive(&self, cell: Cell) -> bool {
        let (row, column) = self.place(cell);
        self.rect.contains(cell) && self.cells.get(row, column)
    }

    /// Makes `cell` alive or dead.
    ///
    /// # Errors
    ///
    /// If `cell` is not on the board.
    pub fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        if !self.rect.contains(cell) {
            let message = format!("the cell {cell} is not on the board, {}", self.rect);
            return Err(Error::new(ErrorKind::OutsidePlane, message).at_cell(cell));
        }
        let (row, column) = self.place(cell);
        self.cells.set(row, column, alive);
        Ok(())
    }

    /// The row and column of a cell on the board.
    fn place(&self, cell: Cell) -> (usize, usize) {
        (cell.y.abs_diff(self.rect.y) as usize, cell.x.abs_diff(self.rect.x) as usize)
    }

    /// Goes `generations` further. Once the board repeats itself, whole periods cost nothing.
    ///
    /// # Errors
    ///
    /// If the generation count would pass `u64::MAX`.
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

/// Advances one generation on a bit-packed [`Board`]. For many generations, keep the `Board`.
///
/// Extra memory: about two bits a cell.
///
/// ```
/// let mut board = [[1, 1], [1, 0]];
/// sparselife::bounded::packed(&mut board)?;
/// assert_eq!(board, [[1, 1], [1, 1]]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// As for [`Board::from_rows`].
pub fn packed<C: CellValue>(board: &mut [impl AsRef<[C]> + AsMut<[C]>]) -> Result<()> {
    let mut packed = Board::from_rows(board)?;
    packed.advance(1)?;
    for (row, states) in board.iter_mut().zip(packed.cells.rows()) {
        row.as_mut().iter_mut().zip(states).for_each(|(cell, alive)| *cell = value_of(alive));
    }
    Ok(())
}

pub(super) fn check_on_plane(rect: Rect) -> Result<()> {
    if Rect::PLANE.contains_rect(rect) {
        Ok(())
    } else {
        Err(Error::outside_plane(format_args!("a board of {rect}")))
    }
}

pub(super) fn without_grid(rule: Rule) -> Rule {
    rule.with_grid(Grid::Unbounded).unwrap_or(rule)
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.rect == other.rect && self.cells.words() == other.cells.words()
    }
}

impl Eq for Board {}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let between_rows = if f.alternate() { ",\n " } else { "," };
        f.write_str("[")?;
        for (index, row) in self.cells.rows().enumerate() {
            let digits: String = row.flat_map(|alive| [if alive { '1' } else { '0' }, ',']).collect();
            write!(f, "{}[{}]", if index == 0 { "" } else { between_rows }, digits.trim_end_matches(','))?;
        }
        f.write_str("]")
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("rect", &self.rect)
            .field("edges", &self.edges)
            .field("pattern", &self.to_pattern())
            .finish_non_exhaustive()
    }
}
