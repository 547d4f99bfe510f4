//! The circuit for any rule at all: each cell looks its neighbourhood up in the rule's table.
//!
//! A byte shuffle looks up every byte of a vector at once, in a table of 16 bytes. So a vector's cells are
//! looked up in eight passes, one cell of each byte in each. The nine bits of a neighbourhood are used so:
//!
//! ```text
//!   a b c     a and c choose one of four tables
//!   d e f     d, e, f and b choose a byte of that table
//!   g h i     g, h and i choose a bit of that byte
//! ```
//!
//! The cost is the same for every rule, so this serves those with too many [letters](super::letters), and the `MAP`
//! and `W` rules that no other circuit fits.

use super::circuit::{Circuit, Row};
use super::lanes::Lanes;
use crate::rule::Outcomes;

/// Byte i has bit i set.
const BIT_NUMBER: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

#[derive(Clone, Debug)]
pub(super) struct Table {
    /// By the states of c and a.
    parts: [[[u8; 16]; 2]; 2],
    pub(super) flashing_background: Option<u32>,
}

impl Table {
    pub(super) fn new(outcomes: &Outcomes) -> Self {
        let mut parts = [[[0; 16]; 2]; 2];
        for neighbourhood in (0..512).filter(|&neighbourhood| outcomes.lives(neighbourhood)) {
            let [a, b, c] = [0, 1, 2].map(|bit| neighbourhood >> bit & 1);
            let (def, ghi) = (neighbourhood >> 3 & 7, neighbourhood >> 6);
            parts[c][a][def | b << 3] |= 1 << ghi;
        }
        Self { parts, flashing_background: None }
    }
}

impl Circuit for Table {
    const IS_LARGE: bool = true;
    const IS_ALIKE_UPSIDE_DOWN: bool = false;

    #[inline(always)]
    fn flashing_background(&self) -> Option<u32> {
        self.flashing_background
    }

    #[inline(always)]
    fn next<L: Lanes>(&self, own: Row<L>, above: Row<L>, below: Row<L>) -> L {
        let mut next = L::splat(0);
        // The indices have four bits. So those for two passes are made at once, in the halves of each byte.
        for cell in 0..4 {
            let b = above.centre.shl(3 - cell).and(L::splat(0x8888_8888));
            let defb = b.or_both(three_cells(own, cell), L::splat(0x7777_7777));
            let ghi = three_cells(below, cell);
            for half in [0, 4] {
                let byte_number = defb.shr(half).and(L::splat(0x0f0f_0f0f));
                let mut by_c = [byte_number; 2];
                for (byte, [if_dead, if_alive]) in by_c.iter_mut().zip(&self.parts) {
                    let (if_dead, if_alive) =
                        (byte_number.look_up_bytes(if_dead), byte_number.look_up_bytes(if_alive));
                    *byte = above.left.select_bytes(cell + half, if_alive, if_dead);
                }
                let byte = above.right.select_bytes(cell + half, by_c[1], by_c[0]);
                let bit = ghi.shr(half).and(L::splat(0x0707_0707)).look_up_bytes(&BIT_NUMBER);
                next = next.mark_bytes(cell + half, byte, bit);
            }
        }
        next
    }
}

/// For each group of four cells in `row`, its low three bits are the given `cell` of the group with its
/// left and right neighbour.
#[inline(always)]
fn three_cells<L: Lanes>(row: Row<L>, cell: u32) -> L {
    match cell {
        0 => row.left,
        1 => row.centre,
        2 => row.right,
        _ => row.right.shr(1),
    }
}
