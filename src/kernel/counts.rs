//! The circuit for any B/S rule.
//!
//! The next state is a function of four bits: the cell itself, and the low three bits of the number of
//! live cells in its 3×3 block. Every function of bits is an exclusive or of some of their products, such
//! as `alive ^ (ones & twos) ^ ..`. The circuit works out all 16 products, in nested form, and the rule
//! says which of them count. That takes two gates for each, where a tree of selections would take three.
//! The innermost pairs take none: each is 0, 1, `alive` or its opposite, and is picked from a list of those.

use super::circuit::{Circuit, Row};
use super::lanes::Lanes;

/// The number of live cells in each cell's 3×3 block, in binary.
#[derive(Clone, Copy)]
pub(super) struct BlockCount<L> {
    pub(super) ones: L,
    pub(super) twos: L,
    pub(super) fours: L,
    eights: L,
}

impl<L: Lanes> BlockCount<L> {
    #[inline(always)]
    pub(super) fn new(own: Row<L>, partner: Row<L>, outer: Row<L>) -> Self {
        let (ones, carried_twos) = L::add3(own.low, partner.low, outer.low);
        let (twos, fours) = L::add3(own.high, partner.high, outer.high);
        let carried_fours = twos.and(carried_twos);
        Self {
            ones,
            twos: twos.xor(carried_twos),
            fours: fours.xor(carried_fours),
            eights: fours.and(carried_fours),
        }
    }
}

/// A word of ones or of zeros.
pub(super) fn all_bits(bit: bool) -> u32 {
    if bit { !0 } else { 0 }
}

#[derive(Clone, Debug)]
pub(super) struct Counts {
    /// For each product of `ones`, `twos` and `fours`, which are bits 0 to 2 of the index: bit 0 is set if the
    /// product counts, and bit 1 if it counts times `alive`.
    products: [u8; 8],
    /// Three bits cannot tell a cell with eight neighbours from one with none. These say whether the rule
    /// treats the two differently: for a dead cell, and for a live one.
    eight_differs: [u32; 2],
    pub(super) flashing_background: Option<u32>,
}

impl Counts {
    /// A cell with n neighbours is born if `birth` has bit n, and survives if `survival` has.
    pub(super) fn new(birth: u16, survival: u16) -> Self {
        let lives = |alive: usize, neighbours: usize| [birth, survival][alive] >> neighbours & 1 != 0;
        let mut products: [bool; 16] = std::array::from_fn(|index| {
            let (alive, block_count) = (index & 1, index >> 1);
            // A live cell counts itself. If its three bits are 0, the block has 8 and it has 7 neighbours.
            lives(alive, (block_count + 8 - alive) % 8)
        });
        // Turn the table of outcomes into the table of products, one factor at a time.
        for factor in [1, 2, 4, 8] {
            for index in (0..16).filter(|index| index & factor != 0) {
                products[index] ^= products[index ^ factor];
            }
        }
        let eight_differs = [0, 1].map(|alive| all_bits(lives(alive, 8) != lives(alive, 0)));
        Self {
            products: std::array::from_fn(|index| {
                u8::from(products[2 * index]) | u8::from(products[2 * index + 1]) << 1
            }),
            eight_differs,
            flashing_background: None,
        }
    }

    #[inline(always)]
    pub(super) fn next_state<L: Lanes>(&self, alive: L, count: BlockCount<L>) -> L {
        let choices = [L::splat(0), L::splat(!0), alive, alive.xor(L::splat(!0))];
        let mut sums = [alive; 8];
        for (sum, &choice) in sums.iter_mut().zip(&self.products) {
            *sum = choices[usize::from(choice % 4)];
        }
        // Each pass takes in one more factor, and halves the number of sums.
        for (factor, remaining) in [(count.ones, 4), (count.twos, 2), (count.fours, 1)] {
            for index in 0..remaining {
                sums[index] = sums[2 * index].xor_both(factor, sums[2 * index + 1]);
            }
        }
        if self.eight_differs == [0, 0] {
            return sums[0];
        }
        // Eight neighbours make a block of 8 around a dead cell, and of 9 around a live one.
        let [if_dead, if_alive] = self.eight_differs;
        let differs = L::splat(if_dead).and_not(alive).or_both(count.ones, L::splat(if_alive));
        sums[0].xor_both(count.eights, differs)
    }
}

impl Circuit for Counts {
    #[inline(always)]
    fn next<L: Lanes>(&self, own: Row<L>, partner: Row<L>, outer: Row<L>) -> L {
        self.next_state(own.centre, BlockCount::new(own, partner, outer))
    }

    #[inline(always)]
    fn flashing_background(&self) -> Option<u32> {
        self.flashing_background
    }
}
