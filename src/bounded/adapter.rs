//! Between the bounded board and the infinite one.
//!
//! A bounded run is an unbounded run that loses everything outside the rectangle after each
//! generation. Cells spread by one place in a generation, so those to remove are all next to the board.

use super::rows::Shape;
use super::{Board, CellValue, Edges};
use crate::geometry::Area;
use crate::limits::{Budget, unbudgeted};
use crate::quadtree::Tree;
use crate::universe::later_generation;
use crate::{Control, Engine, Pattern, Rect, Result, Rule, Universe};

impl Board {
    /// The part of `pattern` inside `rect`, with its rule and generation.
    ///
    /// A board has its own size and edges, so any grid in the rule is dropped. The edges are joined if `rect` is
    /// exactly the rule's grid and that joins them, and are otherwise dead.
    ///
    /// # Errors
    ///
    /// If the pattern has more than two states, other than [marks](Pattern::without_marks); and as for [`Board::new`].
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
        let pattern = &pattern.for_two_states("a board")?;
        let mut board = Board::empty_for_rule(pattern.rule(), rect, &control.budget())?;
        board.generation = pattern.generation();
        board.replace_cells(pattern);
        Ok(board)
    }

    /// A board with no live cells. If `rect` is exactly the grid of `rule`, it has that grid's edges.
    fn empty_for_rule(rule: Rule, rect: Rect, budget: &Budget) -> Result<Board> {
        let grid = rule.grid();
        let edges = if grid.rect() == rect { grid.edges() } else { Edges::Dead };
        Ok(Board::new_within(rect, budget)?.with_rule(rule).with_edges(edges))
    }

    /// Replaces the board's cells by those of `pattern` that lie on it.
    pub(super) fn replace_cells(&mut self, pattern: &Pattern) {
        let rect = self.rect();
        let stride = self.cells.stride();
        pattern.read_rows(rect, self.cells.words_mut(), stride);
    }

    /// The live cells at their places, with the board's rule and generation but not its edges.
    pub fn to_pattern(&self) -> Pattern {
        unbudgeted(self.to_pattern_within(&Budget::unlimited()))
    }

    pub(crate) fn to_pattern_within(&self, budget: &Budget) -> Result<Pattern> {
        let tree =
            Tree::from_rows(self.cells.words(), self.cells.stride(), self.rect(), Area::EVERYWHERE, budget)?;
        Ok(Pattern::new().with_tree(tree).with_rule(self.rule()).with_generation(self.generation))
    }

    /// The board's cells at their places on the infinite board, with its rule and generation.
    ///
    /// ```
    /// use sparselife::bounded::Board;
    /// use sparselife::{Cell, Rect};
    ///
    /// let board = Board::from_rows(&[[1, 1, 1]])?.moved_to(Cell::new(-100, 7))?;
    /// let mut universe = board.to_universe();
    /// universe.advance(1)?;
    /// let taller = Board::from_universe(&universe, Rect::new(-100, 6, 3, 3))?;
    /// assert_eq!(taller.to_rows::<u8>(), [[0, 1, 0]; 3]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn to_universe(&self) -> Universe {
        Universe::new(&self.to_pattern())
    }

    /// The part of `universe` inside `rect`, as [`Board::from_pattern`] gives it. The cells go straight from
    /// the engine to the board, so this suits a frame loop.
    ///
    /// # Errors
    ///
    /// As for [`Board::new`].
    pub fn from_universe(universe: &Universe, rect: Rect) -> Result<Board> {
        if universe.rule().state_count() > 2 {
            return Board::from_pattern(&universe.pattern_in(rect), rect);
        }
        let mut board = Board::empty_for_rule(universe.rule(), rect, &Budget::default())?;
        board.generation = universe.generation();
        let stride = board.cells.stride();
        universe.read_rows(rect, board.cells.words_mut(), stride);
        Ok(board)
    }
}

/// Runs `universe` as a bounded board: every cell outside `board` is removed at the start, and
/// after each generation. The cost follows the live cells, so the board may be vast.
///
/// ```
/// use sparselife::{Rect, Universe, bounded};
///
/// let mut universe = Universe::new(&"bo$2bo$3o!".parse()?);
/// bounded::advance_within(&mut universe, Rect::new(0, 0, 1 << 40, 10), 100)?;
/// assert_eq!(universe.bounds(), Some(Rect::new(8, 8, 2, 2))); // a block on the bottom edge
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// As for [`Universe::advance`]. A board on the plane may reach its very edge.
pub fn advance_within(universe: &mut Universe, board: Rect, generations: u64) -> Result<()> {
    later_generation(universe.generation(), generations)?;
    universe.keep_only(board)?;
    for _ in 0..generations {
        universe.step_within(board)?;
    }
    Ok(())
}

/// A universe on the engine that the `sparse` method uses.
pub(super) fn on_hash_set(pattern: &Pattern, control: Control<'_>) -> Result<Universe> {
    Universe::builder().engine(Engine::HashSet).build_with(pattern, control)
}

/// Advances one generation on the hash-set engine, by [`advance_within`].
///
/// Extra memory: in proportion to the live cells.
///
/// ```
/// let mut board = [[1, 1], [1, 0]];
/// sparselife::bounded::sparse(&mut board)?;
/// assert_eq!(board, [[1, 1], [1, 1]]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// As for [`game_of_life`](super::game_of_life), or if the live cells pass the
/// [default memory budget](crate::UniverseBuilder::max_memory).
pub fn sparse<C: CellValue>(board: &mut [impl AsRef<[C]> + AsMut<[C]>]) -> Result<()> {
    let shape = Shape::of(board)?;
    let live = shape.places().filter(|&(row, column)| board[row].as_ref()[column] == C::ALIVE);
    let pattern: Pattern = live.map(|(row, column)| (column as i64, row as i64)).collect();
    let mut universe = on_hash_set(&pattern, Control::new())?;
    universe.step_within(shape.rect())?;
    for row in board.iter_mut() {
        row.as_mut().fill(C::DEAD);
    }
    for cell in universe.cells() {
        board[cell.y as usize].as_mut()[cell.x as usize] = C::ALIVE;
    }
    Ok(())
}
