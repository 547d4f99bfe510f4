//! Solutions that make the classic mistakes on purpose, to compare a wrong solution's answers with.

use super::boards::filled;
use super::{Mistake, Rows};
use crate::bounded::CellValue;
use crate::bounded::classic::lives;
use crate::bounded::rows::Shape;
use crate::bounded::value::value_of;

/// What a solution finds past the two ends of a row or a column.
#[derive(Clone, Copy, PartialEq)]
enum Ends {
    Dead,
    BothWrap,
    /// Index -1 is the last cell, and there is nothing after the last cell.
    StartWraps,
}

impl Ends {
    const ALL: [Ends; 3] = [Self::Dead, Self::BothWrap, Self::StartWraps];

    /// The index that is read for the one `offset` away from `index`, if any is.
    fn neighbour(self, index: usize, offset: isize, length: usize) -> Option<usize> {
        match index.checked_add_signed(offset) {
            None => (self != Self::Dead).then_some(length - 1),
            Some(neighbour) if neighbour == length => (self == Self::BothWrap).then_some(0),
            inside => inside,
        }
    }
}

/// Where a solution has `[column][row]` for `[row][column]`.
#[derive(Clone, Copy, PartialEq)]
enum Swap {
    Nowhere,
    InResult,
    InNeighbours,
}

impl Swap {
    const ALL: [Swap; 3] = [Self::Nowhere, Self::InResult, Self::InNeighbours];
}

/// A solution with any combination of mistakes, or with none.
#[derive(Clone, Copy)]
pub(super) struct Imitation {
    top_and_bottom: Ends,
    left_and_right: Ends,
    swap: Swap,
    updates_in_place: bool,
    counts_itself: bool,
}

impl Imitation {
    /// Every combination. The first has no mistake.
    pub(super) fn all() -> Vec<Imitation> {
        let mut all = Vec::new();
        for top_and_bottom in Ends::ALL {
            for left_and_right in Ends::ALL {
                for swap in Swap::ALL {
                    for updates_in_place in [false, true] {
                        let with = |counts_itself| Imitation {
                            top_and_bottom,
                            left_and_right,
                            swap,
                            updates_in_place,
                            counts_itself,
                        };
                        all.extend([with(false), with(true)]);
                    }
                }
            }
        }
        all
    }

    pub(super) fn mistakes(self) -> Vec<Mistake> {
        let ends = [self.top_and_bottom, self.left_and_right];
        let possible = [
            (self.updates_in_place, Mistake::UpdatesInPlace),
            (ends.contains(&Ends::BothWrap), Mistake::WrapsRoundEdges),
            (ends.contains(&Ends::StartWraps), Mistake::NegativeIndexWraps),
            (self.counts_itself, Mistake::CountsItself),
            (self.swap != Swap::Nowhere, Mistake::SwapsRowsAndColumns),
        ];
        possible.into_iter().filter_map(|(is_made, mistake)| is_made.then_some(mistake)).collect()
    }

    pub(super) fn answer<C: CellValue>(self, board: &Rows<C>) -> Rows<C> {
        let shape = Shape::unchecked(board);
        let mut next = board.clone();
        for (row, column) in shape.places() {
            let counted = if self.updates_in_place { &next } else { board };
            let neighbours = self.live_neighbours(counted, row, column);
            next[row][column] = value_of(lives(board[row][column] == C::ALIVE, neighbours));
        }
        if self.swap != Swap::InResult {
            return next;
        }
        filled(Shape { rows: shape.columns, columns: shape.rows }, |row, column| {
            next[column][row] == C::ALIVE
        })
    }

    fn live_neighbours<C: CellValue>(self, board: &Rows<C>, row: usize, column: usize) -> i8 {
        let shape = Shape::unchecked(board);
        let mut count = 0;
        for down in -1..=1 {
            for across in -1..=1 {
                let is_counted = self.counts_itself || (down, across) != (0, 0);
                if is_counted
                    && let Some(row) = self.top_and_bottom.neighbour(row, down, shape.rows)
                    && let Some(column) = self.left_and_right.neighbour(column, across, shape.columns)
                {
                    let (outer, inner) =
                        if self.swap == Swap::InNeighbours { (column, row) } else { (row, column) };
                    let neighbour = board.get(outer).and_then(|cells| cells.get(inner));
                    count += i8::from(neighbour == Some(&C::ALIVE));
                }
            }
        }
        count
    }
}
