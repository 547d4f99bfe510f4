//! The classic mistakes, and what is said about each.

use std::fmt;

/// A classic mistake in a solution of the bounded board. Its text explains it in a sentence or two.
///
/// ```
/// use sparselife::bounded::{self, Board, Edges, Mistake};
///
/// let on_a_torus = |rows: &mut Vec<Vec<u8>>| {
///     let mut board = Board::from_rows(rows).unwrap().with_edges(Edges::Torus);
///     board.advance(1).unwrap();
///     *rows = board.to_rows();
/// };
/// assert_eq!(bounded::check(on_a_torus).unwrap_err().mistakes(), [Mistake::WrapsRoundEdges]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Mistake {
    /// Cells are overwritten while their neighbours still need the old state.
    UpdatesInPlace,
    /// Opposite edges are joined: one pair of them, or both.
    WrapsRoundEdges,
    /// Row or column -1 is taken for the last one, as in Python. The other two edges are right.
    NegativeIndexWraps,
    /// A live cell is counted among its own neighbours.
    CountsItself,
    /// The result is transposed, or neighbours are read as if it were, or only square boards come out right.
    SwapsRowsAndColumns,
    /// Values that stand for a change of state, such as 2 and -1, are left in the result.
    LeavesMarkers,
    /// The result is the board that was given.
    ChangesNothing,
    /// The board fails after other boards, but not when it is tried alone.
    DependsOnEarlierBoards,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UpdatesInPlace => {
                "It updates the board in place without keeping the old state, so later cells count \
                 neighbours that have already changed."
            }
            Self::WrapsRoundEdges => "It wraps round the edges. Every cell outside the board should be dead.",
            Self::NegativeIndexWraps => {
                "An index of -1 wraps round to the last row or column, as it does in Python. Test that the \
                 index is at least 0."
            }
            Self::CountsItself => "It counts the cell itself as one of its neighbours.",
            Self::SwapsRowsAndColumns => {
                "It swaps rows and columns, or uses the number of one for the other."
            }
            Self::LeavesMarkers => {
                "It leaves its markers in the board. A last pass should turn each of them into 0 or 1."
            }
            Self::ChangesNothing => {
                "It leaves the board unchanged. Perhaps it builds a new board, and does not copy that into \
                 the one that it was given."
            }
            Self::DependsOnEarlierBoards => {
                "It gets this board right when it is given no other. Perhaps it keeps something from one \
                 board to the next, does not get through all of its input, or behaves differently each time."
            }
        })
    }
}
