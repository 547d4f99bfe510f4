//! Testing someone else's bounded Life against [`copy`](super::copy).
//!
//! Boards are tried from small to large. The first that fails is shrunk, by removing rows and
//! columns and killing cells, for as long as it still fails.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::CellValue;
use super::value::value_of;
use crate::random::Random;

type Rows<C> = Vec<Vec<C>>;

/// Every board with up to this many cells is tried.
const EXHAUSTIVE_CELLS: usize = 9;

/// Lengths around the sizes of machine words, where bit-packed code goes wrong.
const EDGE_LENGTHS: [usize; 13] = [15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 257];

/// The longest side of a random board.
const RANDOM_SIDE: u64 = 24;

/// Tests an implementation of one bounded generation with the default [`Checker`].
///
/// ```
/// use sparselife::bounded;
///
/// assert!(bounded::check(|board: &mut Vec<Vec<i32>>| bounded::second_bit(board).unwrap()).is_ok());
///
/// let does_nothing = bounded::check(|_: &mut Vec<Vec<i32>>| {}).unwrap_err();
/// assert_eq!(does_nothing.board(), [[1]]);
/// assert_eq!(does_nothing.expected(), [[0]]);
/// ```
///
/// # Errors
///
/// A small board on which `step` gives a wrong result or panics.
pub fn check<C: CellValue>(step: impl FnMut(&mut Vec<Vec<C>>)) -> Result<(), Counterexample<C>> {
    Checker::new().check(step)
}

/// Tests your own implementation of one generation of B3/S23 on a board with dead edges.
///
/// It tries every board of up to nine cells, then single rows, single columns and sizes around
/// those of machine words, then seeded random boards.
///
/// ```
/// use sparselife::bounded::{self, Checker};
///
/// let checker = Checker::new().seed(7).random_boards(50).empty_boards(true);
/// assert!(checker.check(|board: &mut Vec<Vec<bool>>| bounded::row_buffer(board).unwrap()).is_ok());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    seed: u64,
    random_boards: usize,
    empty_boards: bool,
}

impl Default for Checker {
    fn default() -> Self {
        Self { seed: 0, random_boards: 500, empty_boards: false }
    }
}

impl Checker {
    /// A checker with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The seed of the random boards; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many random boards to try; 500 by default.
    pub fn random_boards(self, random_boards: usize) -> Self {
        Self { random_boards, ..self }
    }

    /// Whether to try boards with no rows or no columns too. By default they are left out, as the
    /// classic exercise leaves them out.
    pub fn empty_boards(self, empty_boards: bool) -> Self {
        Self { empty_boards, ..self }
    }

    /// Calls `step` on each board, which it should advance by one generation.
    ///
    /// # Errors
    ///
    /// A small board on which `step` gives a wrong result or panics.
    pub fn check<C: CellValue>(
        &self,
        mut step: impl FnMut(&mut Vec<Vec<C>>),
    ) -> Result<(), Counterexample<C>> {
        let mut attempt = |board| Counterexample::of(board, &mut step);
        let Some(mut failure) = self.boards().find_map(&mut attempt) else { return Ok(()) };
        loop {
            let simpler = simpler_boards(&failure.board).find_map(&mut attempt);
            let Some(simpler) = simpler else { return Err(failure) };
            failure = simpler;
        }
    }

    fn boards<C: CellValue>(&self) -> impl Iterator<Item = Rows<C>> {
        let empty = if self.empty_boards { &[0, 1, 3][..] } else { &[] };
        let empty = empty.iter().map(|&rows| vec![Vec::new(); rows]);

        let small = (1..=EXHAUSTIVE_CELLS).flat_map(|cells| {
            (1..=cells).filter(move |rows| cells % rows == 0).flat_map(move |rows| {
                (0..1u32 << cells).map(move |bits| filled(rows, cells / rows, |index| bits >> index & 1 != 0))
            })
        });

        let edge_shapes = EDGE_LENGTHS.into_iter().flat_map(|length| {
            [1, 2, 3, 8, length.min(65)].into_iter().flat_map(move |side| [(side, length), (length, side)])
        });
        let mut sides = Random::new(!self.seed);
        let mut side = move || 1 + sides.below(RANDOM_SIDE) as usize;
        let random_shapes = (0..self.random_boards).map(move |_| (side(), side()));
        let shapes = edge_shapes.flat_map(|shape| [shape; 3]).chain(random_shapes);
        let mut random = Random::new(self.seed);
        let soups = shapes
            .zip([4, 2, 6, 3, 1, 5, 8].into_iter().cycle())
            .map(move |((rows, columns), eighths)| filled(rows, columns, |_| random.below(8) < eighths));

        empty.chain(small).chain(soups)
    }
}

/// A board whose cells are numbered in reading order for `is_alive`.
fn filled<C: CellValue>(rows: usize, columns: usize, mut is_alive: impl FnMut(usize) -> bool) -> Rows<C> {
    (0..rows)
        .map(|row| (0..columns).map(|column| value_of(is_alive(row * columns + column))).collect())
        .collect()
}

/// `board` without one row, without one column, or without one live cell. None is empty.
fn simpler_boards<C: CellValue>(board: &Rows<C>) -> impl Iterator<Item = Rows<C>> {
    let (rows, columns) = (board.len(), board.first().map_or(0, Vec::len));
    let edited = |edit: &dyn Fn(&mut Rows<C>)| {
        let mut board = board.clone();
        edit(&mut board);
        board
    };
    let removable = |length: usize| if length > 1 { 0..length } else { 0..0 };
    let fewer_rows = removable(rows).map(move |row| edited(&|board| drop(board.remove(row))));
    let fewer_columns = removable(columns)
        .map(move |column| edited(&|board| board.iter_mut().for_each(|cells| _ = cells.remove(column))));
    let fewer_cells = (0..rows * columns)
        .map(move |index| (index / columns, index % columns))
        .filter(|&(row, column)| board[row][column] == C::ALIVE)
        .map(move |(row, column)| edited(&|board| board[row][column] = C::DEAD));
    fewer_rows.chain(fewer_columns).chain(fewer_cells)
}

/// A board that an implementation gets wrong. Its text shows the board and both results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample<C> {
    board: Rows<C>,
    expected: Rows<C>,
    /// The result, or the message of the panic.
    actual: Result<Rows<C>, String>,
}

impl<C: CellValue> Counterexample<C> {
    fn of(board: Rows<C>, step: &mut impl FnMut(&mut Rows<C>)) -> Option<Self> {
        let (mut expected, mut result) = (board.clone(), board.clone());
        super::copy(&mut expected).ok()?;
        let actual = catch_unwind(AssertUnwindSafe(|| step(&mut result))).map(|()| result).map_err(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned()
        });
        (actual.as_ref() != Ok(&expected)).then_some(Self { board, expected, actual })
    }

    /// The board that the implementation was given.
    pub fn board(&self) -> &[Vec<C>] {
        &self.board
    }

    /// The right result.
    pub fn expected(&self) -> &[Vec<C>] {
        &self.expected
    }

    /// The implementation's result, or `None` if it panicked.
    pub fn actual(&self) -> Option<&[Vec<C>]> {
        self.actual.as_deref().ok()
    }
}

impl<C: CellValue> fmt::Display for Counterexample<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "board:    {:?}\nexpected: {:?}\n", self.board, self.expected)?;
        match &self.actual {
            Ok(actual) => write!(f, "actual:   {actual:?}"),
            Err(message) => write!(f, "panicked: {message}"),
        }
    }
}

impl<C: CellValue> std::error::Error for Counterexample<C> {}
