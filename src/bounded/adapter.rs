//! Between the bounded board and the infinite one.
//!
//! A bounded run is an unbounded run that loses everything outside the rectangle after each
//! generation. One generation reaches one cell further, so all there is to remove is a ring.

use super::rows::Shape;
use super::{Board, CellValue};
use crate::{Control, Engine, Error, ErrorKind, Pattern, Rect, Result, Universe};

impl Board {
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

    /// The part of `universe` inside `rect`, as [`Board::from_pattern`] gives it.
    ///
    /// # Errors
    ///
    /// As for [`Board::new`].
    pub fn from_universe(universe: &Universe, rect: Rect) -> Result<Board> {
        Board::from_pattern(&universe.pattern_in(rect), rect)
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
    check_count(universe.generation(), generations)?;
    universe.keep_only(board)?;
    (0..generations).try_for_each(|_| universe.step_within(board))
}

pub(super) fn check_count(generation: u64, generations: u64) -> Result<()> {
    if generation.checked_add(generations).is_some() {
        return Ok(());
    }
    let message = format!("{generations} more generations would pass the last, {}", u64::MAX);
    Err(Error::new(ErrorKind::GenerationOverflow, message).at_generation(generation))
}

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
    let mut universe =
        on_hash_set(&live.map(|(row, column)| (column as i64, row as i64)).collect(), Control::new())?;
    universe.step_within(Rect::new(0, 0, shape.columns as u64, shape.rows as u64))?;
    board.iter_mut().for_each(|row| row.as_mut().fill(C::DEAD));
    for cell in universe.cells() {
        board[cell.y as usize].as_mut()[cell.x as usize] = C::ALIVE;
    }
    Ok(())
}
