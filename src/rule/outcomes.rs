//! A two-state rule as a table.
//!
//! The table is over *neighbourhoods*: the 3×3 block around a cell as nine bits. A cell's number there is its *place*.
//!
//! ```text
//!   0 1 2
//!   3 4 5      bit 4 is the cell itself
//!   6 7 8
//! ```

use super::Neighbourhood;

/// The place of the cell itself, and its bit in a neighbourhood.
pub(crate) const MIDDLE: usize = 4;
pub(crate) const CENTRE: usize = 1 << MIDDLE;

/// The neighbourhood in which all nine cells are alive.
pub(super) const FULL: usize = 511;

/// For each neighbourhood, whether its centre is alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outcomes([u64; 8]);

impl Outcomes {
    /// A cell with n of its eight neighbours alive is born if `birth` has bit n, and survives if `survival` has.
    pub(super) const fn from_counts(birth: u16, survival: u16) -> Self {
        let mut table = [0; 8];
        let mut neighbourhood = 0;
        while neighbourhood <= FULL {
            let counts = if neighbourhood & CENTRE == 0 { birth } else { survival };
            let alive = counts >> (neighbourhood & !CENTRE).count_ones() & 1;
            table[neighbourhood / 64] |= (alive as u64) << (neighbourhood % 64);
            neighbourhood += 1;
        }
        Self(table)
    }

    pub(super) fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        let mut table = [0; 8];
        for neighbourhood in (0..=FULL).filter(|&neighbourhood| lives(neighbourhood)) {
            table[neighbourhood / 64] |= 1 << (neighbourhood % 64);
        }
        Self(table)
    }

    #[inline]
    pub(crate) fn lives(&self, neighbourhood: usize) -> bool {
        self.0[neighbourhood / 64 % 8] >> (neighbourhood % 64) & 1 != 0
    }

    /// The same rule for cells that are stored reversed `before` the step, or `after` it, or both.
    pub(super) fn reversed(self, before: bool, after: bool) -> Self {
        if !before && !after {
            return self;
        }
        let reversal = if before { FULL } else { 0 };
        Self::from_fn(|neighbourhood| self.lives(neighbourhood ^ reversal) != after)
    }

    /// The arguments of [`from_counts`](Self::from_counts), if only the number of live cells in `neighbourhood` matters.
    pub(crate) fn counts(&self, neighbourhood: Neighbourhood) -> Option<(u16, u16)> {
        let neighbours = neighbourhood.bits();
        self.deciding_counts(0, neighbours).zip(self.deciding_counts(CENTRE, neighbours))
    }

    /// A word with bit n set if a cell is alive next when n of the `neighbours` are, or `None` if more than their
    /// number matters. `centre` is the cell's own bit: 0 or [`CENTRE`].
    pub(super) fn deciding_counts(&self, centre: usize, neighbours: usize) -> Option<u16> {
        let mut alive_with = 0;
        let mut dead_with = 0;
        for around in (0..=FULL).filter(|neighbourhood| neighbourhood & CENTRE == 0) {
            let counts = if self.lives(around | centre) { &mut alive_with } else { &mut dead_with };
            *counts |= 1 << (around & neighbours).count_ones();
        }
        (alive_with & dead_with == 0).then_some(alive_with)
    }
}

/// The neighbourhood of those `cells` that are alive, given in the order of their places.
pub(super) fn neighbourhood_of(cells: impl IntoIterator<Item = bool>) -> usize {
    cells.into_iter().enumerate().map(|(place, alive)| usize::from(alive) << place).sum()
}
