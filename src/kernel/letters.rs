//! The circuit for a Hensel rule that is close to a B/S rule.
//!
//! It is that rule's circuit, and then an *exception* for each letter that differs. An exception flips
//! the result where the cell has a given state and number of neighbours, and those neighbours have the
//! letter's shape. Since their number is known, it is enough to test that the cells of the shape are alive,
//! in one of its rotations or reflections; or above four neighbours, that the others are dead.

use super::circuit::{Circuit, Row};
use super::counts::{BlockCount, Counts, all_bits};
use super::lanes::Lanes;
use crate::Rule;
use crate::rule::CENTRE;
use crate::rule::hensel::{self, LETTER_RINGS};

/// The gates that an exception takes besides those for its shape.
const GATES_PER_EXCEPTION: u64 = 9;

#[derive(Clone, Debug)]
pub(super) struct Letters {
    counts: Counts,
    exceptions: Vec<Exception>,
}

#[derive(Clone, Copy, Debug)]
struct Exception {
    /// The cell's state and the low three bits of its block's count, each as a word of ones or zeros.
    alive: u32,
    block_count: [u32; 3],
    /// The shape, as an index into [`LETTER_RINGS`].
    letter: usize,
}

impl Exception {
    fn gates(&self) -> u64 {
        let ring = LETTER_RINGS[self.letter];
        let mut images = hensel::images(ring).to_vec();
        images.sort_unstable();
        images.dedup();
        let cells_tested = ring.count_ones().min(ring.count_zeros());
        GATES_PER_EXCEPTION + images.len() as u64 * u64::from(cells_tested)
    }
}

fn gates(exceptions: &[Exception]) -> u64 {
    exceptions.iter().map(Exception::gates).sum()
}

impl Letters {
    pub(super) fn new(rule: &Rule) -> Self {
        let mut exceptions = Vec::new();
        let [birth, survival] = [false, true].map(|alive| {
            let lives = |ring: u8| rule.lives(hensel::neighbourhood(ring) | if alive { CENTRE } else { 0 });
            let mut counts = u16::from(lives(0)) | u16::from(lives(u8::MAX)) << 8;
            for neighbours in 1..8 {
                let (living, dying) = letters_by_outcome(alive, neighbours, lives);
                // The cheaper half of the letters become the exceptions.
                if gates(&dying) < gates(&living) {
                    counts |= 1 << neighbours;
                    exceptions.extend(dying);
                } else {
                    exceptions.extend(living);
                }
            }
            counts
        });
        Self { counts: Counts::new(birth, survival), exceptions }
    }

    /// The number of gates beyond those of a B/S rule.
    pub(super) fn extra_gates(&self) -> u64 {
        gates(&self.exceptions)
    }
}

/// The letters for a cell with this state and number of neighbours: those under which it `lives`, and the
/// others.
fn letters_by_outcome(
    alive: bool,
    neighbours: u32,
    lives: impl Fn(u8) -> bool,
) -> (Vec<Exception>, Vec<Exception>) {
    let block_count = neighbours + u32::from(alive);
    let (mut living, mut dying) = (Vec::new(), Vec::new());
    for (letter, &ring) in LETTER_RINGS.iter().enumerate() {
        if ring.count_ones() == neighbours {
            let block_count = [0, 1, 2].map(|bit| all_bits(block_count >> bit & 1 != 0));
            let exception = Exception { alive: all_bits(alive), block_count, letter };
            if lives(ring) { living.push(exception) } else { dying.push(exception) }
        }
    }
    (living, dying)
}

impl Circuit for Letters {
    const IS_LARGE: bool = true;

    #[inline(always)]
    fn next<L: Lanes>(&self, own: Row<L>, above: Row<L>, below: Row<L>) -> L {
        let count = BlockCount::new(own, above, below);
        let mut next = self.counts.next_state(own.centre, count);
        let ring = [
            above.centre,
            above.right,
            own.right,
            below.right,
            below.centre,
            below.left,
            own.left,
            above.left,
        ];
        for exception in &self.exceptions {
            let has_letter = if L::IS_NATIVE {
                // If the compiler saw that the ring is the same each time, it would work out every letter
                // before the loop.
                has_letter(exception.letter, std::hint::black_box(&ring))
            } else {
                has_letter_in_a_call(exception.letter, &ring)
            };
            let [ones, twos, fours] = exception.block_count;
            let is_other_case = (own.centre.xor(L::splat(exception.alive)))
                .or(count.ones.xor(L::splat(ones)))
                .or(count.twos.xor(L::splat(twos)))
                .or(count.fours.xor(L::splat(fours)));
            next = next.xor(has_letter.and_not(is_other_case));
        }
        next
    }
}

/// One copy of [`has_letter`] for the portable kernel. There the letters take seconds to compile, and a call costs
/// little because the ring does not fit the registers anyway.
#[inline(never)]
fn has_letter_in_a_call<L: Lanes>(letter: usize, ring: &[L; 8]) -> L {
    has_letter(letter, ring)
}

/// Where `ring` has the shape of a letter, given that it has the right number of live cells. Each letter
/// has its own copy of the code, with the shape as a constant.
#[inline(always)]
fn has_letter<L: Lanes>(letter: usize, ring: &[L; 8]) -> L {
    macro_rules! one_of {
        ($($index:literal)*) => {
            match letter {
                $($index => has_shape::<L, { LETTER_RINGS[$index] }>(ring),)*
                _ => has_shape::<L, { LETTER_RINGS[48] }>(ring),
            }
        };
    }
    one_of!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47)
}

/// The rotations and reflections are written out, since the compiler does not unroll a loop over them.
#[inline(always)]
fn has_shape<L: Lanes, const SHAPE: u8>(ring: &[L; 8]) -> L {
    let turned = has_image::<L, SHAPE, 0>(ring)
        .or(has_image::<L, SHAPE, 1>(ring))
        .or(has_image::<L, SHAPE, 2>(ring))
        .or(has_image::<L, SHAPE, 3>(ring));
    if const { is_its_own_mirror_image(SHAPE) } {
        return turned;
    }
    turned
        .or(has_image::<L, SHAPE, 4>(ring))
        .or(has_image::<L, SHAPE, 5>(ring))
        .or(has_image::<L, SHAPE, 6>(ring))
        .or(has_image::<L, SHAPE, 7>(ring))
}

const fn is_its_own_mirror_image(shape: u8) -> bool {
    let [a, b, c, d, mirrored, ..] = hensel::images(shape);
    mirrored == a || mirrored == b || mirrored == c || mirrored == d
}

#[inline(always)]
fn has_image<L: Lanes, const SHAPE: u8, const IMAGE: usize>(ring: &[L; 8]) -> L {
    if const { SHAPE.count_ones() <= 4 } {
        let [a, b, c, d] = const { four_places(hensel::images(SHAPE)[IMAGE]) };
        ring[a].and(ring[b]).and(ring[c]).and(ring[d])
    } else {
        let [a, b, c, _] = const { four_places(!hensel::images(SHAPE)[IMAGE]) };
        L::splat(!0).and_not(ring[a].or(ring[b]).or(ring[c]))
    }
}

/// The places of the first four set bits. If there are fewer, the last is repeated, which costs no gate.
const fn four_places(mut bits: u8) -> [usize; 4] {
    let mut places = [0; 4];
    let mut index = 0;
    while index < 4 {
        places[index] = bits.trailing_zeros() as usize;
        if bits.count_ones() > 1 {
            bits ^= 1 << places[index];
        }
        index += 1;
    }
    places
}
