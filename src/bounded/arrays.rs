//! A [`Board`] to and from arrays of 0 and 1: nested rows and flat slices.

use std::iter::once;

use super::rows::Shape;
use super::value::value_of;
use super::{Board, CellValue};
use crate::kernel::packing;
use crate::{Error, ErrorKind, Result};

impl Board {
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
        let mut board = Board::new(Shape::of(rows)?.rect())?;
        board.pack_from(rows.iter().map(AsRef::as_ref));
        Ok(board)
    }

    /// The board whose rows of `width` cells follow each other in `cells`, as they do in an image. Its top-left
    /// cell is at (0, 0).
    ///
    /// ```
    /// # use sparselife::bounded::Board;
    /// let board = Board::from_flat(&[0u8, 0, 1, 0, 0, 0], 3)?;
    /// assert_eq!(board, Board::from_rows(&[[0, 0, 1], [0, 0, 0]])?);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`game_of_life_flat`](super::game_of_life_flat) and [`Board::new`].
    pub fn from_flat<C: CellValue>(cells: &[C], width: usize) -> Result<Board> {
        let mut board = Board::new(Shape::of_flat(cells, width)?.rect())?;
        if width > 0 {
            board.pack_from(cells.chunks_exact(width));
        }
        Ok(board)
    }

    /// The rows, as integers or `bool`.
    ///
    /// ```
    /// # use sparselife::bounded::Board;
    /// assert_eq!(Board::from_rows(&[[0, 1]])?.to_rows::<bool>(), [[false, true]]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn to_rows<C: CellValue>(&self) -> Vec<Vec<C>> {
        self.unpacked_rows().collect()
    }

    /// All the cells in one vector, row after row.
    ///
    /// ```
    /// # use sparselife::bounded::Board;
    /// assert_eq!(Board::from_rows(&[[0, 1], [1, 1]])?.to_flat::<u8>(), [0, 1, 1, 1]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn to_flat<C: CellValue>(&self) -> Vec<C> {
        let mut cells = vec![C::DEAD; self.shape().cells()];
        self.unpack_flat(&mut cells);
        cells
    }

    /// Like [`to_flat`](Self::to_flat), but into a slice of your own.
    ///
    /// ```
    /// # use sparselife::bounded::Board;
    /// let mut frame = [0u8; 4];
    /// Board::from_rows(&[[0, 1], [1, 1]])?.copy_to_flat(&mut frame)?;
    /// assert_eq!(frame, [0, 1, 1, 1]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the slice is longer or shorter than the board has cells. It is then left as it was.
    pub fn copy_to_flat<C: CellValue>(&self, cells: &mut [C]) -> Result<()> {
        let shape = self.shape();
        if cells.len() != shape.cells() {
            let message =
                format!("a board of {shape} needs a slice of {} cells, not {}", shape.cells(), cells.len());
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        self.unpack_flat(cells);
        Ok(())
    }

    fn shape(&self) -> Shape {
        Shape { rows: self.rect().height as usize, columns: self.rect().width as usize }
    }

    /// Replaces the board's cells by those of `rows`, which have its shape.
    pub(super) fn pack_from<'a, C: CellValue + 'a>(&'a mut self, rows: impl Iterator<Item = &'a [C]>) {
        packing::pack(rows.zip(self.cells.rows_mut()), |cell| cell == C::ALIVE);
    }

    fn unpack_into<'a, C: CellValue + 'a>(&'a self, rows: impl Iterator<Item = &'a mut [C]>) {
        packing::unpack(self.cells.rows().zip(rows), value_of);
    }

    fn unpack_flat<C: CellValue>(&self, cells: &mut [C]) {
        let width = self.shape().columns;
        if width > 0 {
            self.unpack_into(cells.chunks_exact_mut(width));
        }
    }

    /// The rows, each made only when it is asked for.
    pub(crate) fn unpacked_rows<C: CellValue>(&self) -> impl Iterator<Item = Vec<C>> {
        self.cells.rows().map(|words| {
            let mut row = vec![C::DEAD; self.shape().columns];
            packing::unpack(once((words, &mut row[..])), value_of);
            row
        })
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
    packed.unpack_into(board.iter_mut().map(AsMut::as_mut));
    Ok(())
}
