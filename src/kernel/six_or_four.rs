//! The circuit for a B/S rule on the six neighbours of a hexagon, or on von Neumann's four.
//!
//! It is the circuit for [eight](super::counts), given rows in which the cells that are no neighbours are dead.
//!
//! ```text
//!   d # .
//!   # c #      the two cells d count for a hexagon alone
//!   . # d
//! ```

use super::circuit::{Circuit, Row};
use super::counts::{Counts, all_bits};
use super::lanes::Lanes;
use crate::Neighbourhood;

#[derive(Clone, Debug)]
pub(super) struct SixOrFour {
    pub(super) counts: Counts,
    /// A word of ones if the north-west and the south-east cell count.
    diagonal: u32,
}

impl SixOrFour {
    pub(super) fn new(counts: Counts, neighbourhood: Neighbourhood) -> Self {
        Self { counts, diagonal: all_bits(neighbourhood == Neighbourhood::Hexagonal) }
    }
}

impl Circuit for SixOrFour {
    const IS_LARGE: bool = true;
    const IS_ALIKE_UPSIDE_DOWN: bool = false;

    #[inline(always)]
    fn next<L: Lanes>(&self, own: Row<L>, above: Row<L>, below: Row<L>) -> L {
        let diagonal = L::splat(self.diagonal);
        let dead = L::splat(0);
        let above = Row::new(above.left.and(diagonal), above.centre, dead);
        let below = Row::new(dead, below.centre, below.right.and(diagonal));
        self.counts.next(own, above, below)
    }

    #[inline(always)]
    fn flashing_background(&self) -> Option<u32> {
        self.counts.flashing_background
    }
}
