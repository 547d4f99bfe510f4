//! The bounded run beside the unbounded one: the entry points and the report.

use super::board::check_on_plane;
use super::survey::Survey;
use super::{Board, Edges};
use crate::{Control, Error, ErrorKind, Grid, Pattern, Rect, Result, Universe, UniverseBuilder};

/// Runs `board` for `generations`, both with its dead edges and on the infinite board.
///
/// The board's size costs nothing, and long runs take about what HashLife takes.
///
/// ```
/// use sparselife::bounded::{self, Board};
/// use sparselife::Rect;
///
/// let glider = Board::from_rows(&[[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]])?;
/// let report = bounded::compare(&glider, 20)?;
/// assert_eq!((report.first_escape(), report.first_difference()), (Some(3), Some(4)));
/// assert_eq!(report.smallest_board(), Some(Rect::new(0, 0, 8, 8)));
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If the board's edges are joined, and as for [`compare_pattern`].
pub fn compare(board: &Board, generations: u64) -> Result<Comparison> {
    if board.edges() != Edges::Dead {
        return Err(not_for(board.edges()));
    }
    compare_pattern(&board.to_pattern(), board.rect(), generations)
}

fn not_for(edges: Edges) -> Error {
    Error::new(ErrorKind::Unsupported, format!("a comparison is for a board with dead edges, not a {edges}"))
}

/// [`compare`] for a pattern on the rectangle `board`, which may be vast and need not hold it all.
///
/// Both runs follow the pattern's rule. If that has a grid, it must be a bounded plane that is exactly `board`.
///
/// ```
/// use sparselife::{Rect, bounded, catalog};
///
/// let board = Rect::new(0, 0, 1_000_000_000, 1_000_000_000);
/// let report = bounded::compare_pattern(&catalog::get("glider")?, board, 1 << 40)?;
/// assert_eq!(report.first_escape(), Some(3_999_999_989));
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If the rule has another grid, more than two states or a flashing background, the board or the unbounded run reaches outside [the plane](Rect::PLANE), or the run needs more
/// than the [default memory budget](UniverseBuilder::max_memory).
pub fn compare_pattern(pattern: &Pattern, board: Rect, generations: u64) -> Result<Comparison> {
    compare_pattern_with(pattern, board, generations, &Universe::builder(), Control::new())
}

/// [`compare_pattern`] with the options of `builder`, such as a memory budget, and with a time
/// limit, cancellation, a shared memory budget or a progress callback.
///
/// # Errors
///
/// Also if `builder` cannot build the pattern, or `control` stops the run.
pub fn compare_pattern_with(
    pattern: &Pattern,
    board: Rect,
    generations: u64,
    builder: &UniverseBuilder,
    control: Control,
) -> Result<Comparison> {
    check_on_plane(board)?;
    let pattern =
        &pattern.clone().with_rule(builder.rule.unwrap_or(pattern.rule())).for_two_states("a comparison")?;
    let rule = pattern.rule();
    rule.check_steady("a comparison")?;
    match rule.grid() {
        grid if grid.edges() != Edges::Dead => return Err(not_for(grid.edges())),
        grid if grid != Grid::Unbounded && grid.rect() != board => {
            let message =
                format!("the grid of {rule} is {}, but the board is {board}; leave one out", grid.rect());
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        _ => {}
    }
    let builder = builder.clone().rule(rule.without_grid());
    Survey::new(board, generations, builder, control).run(pattern)
}

/// Where and when a bounded run parts from the unbounded one.
///
/// Generations are counted from the start of the comparison, which is generation 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub(super) board: Rect,
    pub(super) generations: u64,
    pub(super) first_escape: Option<u64>,
    pub(super) first_difference: Option<u64>,
    pub(super) smallest_board: Option<Rect>,
    pub(super) differing: Pattern,
    pub(super) bounded: Pattern,
    pub(super) unbounded: Pattern,
}

impl Comparison {
    /// The cells of the bounded run's board.
    pub fn board(&self) -> Rect {
        self.board
    }

    /// How many generations were compared.
    pub fn generations(&self) -> u64 {
        self.generations
    }

    /// The first generation at which the unbounded run has a live cell outside the board.
    pub fn first_escape(&self) -> Option<u64> {
        self.first_escape
    }

    /// The first generation at which the two runs differ inside the board. It comes after the first
    /// escape, if at all.
    pub fn first_difference(&self) -> Option<u64> {
        self.first_difference
    }

    /// The least rectangle that holds every live cell of every generation of the unbounded run, or
    /// `None` if there is none. On it the bounded run is exact.
    pub fn smallest_board(&self) -> Option<Rect> {
        self.smallest_board
    }

    /// The cells of the board that are alive in just one run at the first difference; none if there
    /// is no difference.
    pub fn differing_cells(&self) -> Pattern {
        self.differing.clone()
    }

    /// The bounded run at the first difference, or else at the last generation.
    pub fn bounded(&self) -> &Pattern {
        &self.bounded
    }

    /// The whole of the unbounded run at the first difference, or else at the last generation.
    pub fn unbounded(&self) -> &Pattern {
        &self.unbounded
    }
}
