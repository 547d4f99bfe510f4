//! A square of 32×32 cells, stepped in registers.
//!
//! A row is one word, with column x in bit x. Rows 2i and 2i + 1 are line i of two vectors, so
//! each row has one vertical neighbour in the same place of the other vector. Each generation
//! spoils one more ring of cells at the edge.

use bytemuck::{Pod, Zeroable};

use super::circuit::{Circuit, Row};
use super::lanes::{Lanes, Words, word_of_line};

/// A frame in memory: the even rows, then the odd rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Frame(pub(crate) [Words; 2]);

impl Frame {
    pub(crate) fn row(&self, y: usize) -> u32 {
        self.0[y % 2][word_of_line(y / 2)]
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 2][word_of_line(y / 2)]
    }
}

/// The generation after the frame whose even and odd rows are given.
#[inline(always)]
pub(crate) fn step<L: Lanes>(circuit: &impl Circuit, [even, odd]: [L; 2]) -> [L; 2] {
    /// A row with all its parts moved by one line.
    macro_rules! moved {
        ($row:ident.$lines:ident()) => {{
            let Row { left, centre, right, low, high } = $row;
            Row {
                left: left.$lines(),
                centre: centre.$lines(),
                right: right.$lines(),
                low: low.$lines(),
                high: high.$lines(),
            }
        }};
    }
    let even = Row::new(even.shl(1), even, even.shr(1));
    let odd = Row::new(odd.shl(1), odd, odd.shr(1));
    [
        circuit.next(even, odd, moved!(odd.previous_lines())),
        circuit.next(odd, even, moved!(even.next_lines())),
    ]
}
