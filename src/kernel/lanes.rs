//! The vector type that the kernel is written over.
//!
//! Sixteen words hold sixteen *lines*, each a row of a [frame](super::frame) or a pair of rows. The
//! even lines fill the low half and the odd lines the high half:
//!
//! ```text
//!   word   0  1  2  3  4  5  6  7 | 8  9 10 11 12 13 14 15
//!   line   0  2  4  6  8 10 12 14 | 1  3  5  7  9 11 13 15
//! ```
//!
//! So where the halves are separate registers, moving every line by one shuffles only one of them,
//! and the first and the last two lines (a tile's halo) are words 0 and 7 of each half.

use bytemuck::{Pod, cast};

pub(crate) type Words = [u32; 16];
type Bytes = [u8; 64];

/// The tables of a [gate](Lanes::gate) that gives its first, second or third input. An expression in
/// these is the table of that expression.
pub(super) const A: i32 = 0b1111_0000;
pub(super) const B: i32 = 0b1100_1100;
pub(super) const C: i32 = 0b1010_1010;

/// The word that holds `line`.
pub(crate) const fn word_of_line(line: usize) -> usize {
    line % 2 * 8 + line / 2
}

/// For each word, the word that holds the line `distance` further on, wrapping round.
pub(super) const fn line_shift(distance: usize) -> Words {
    let (mut sources, mut line) = ([0; 16], 0);
    while line < 16 {
        sources[word_of_line(line)] = word_of_line((line + distance) % 16) as u32;
        line += 1;
    }
    sources
}

/// A loop to be compiled for every instruction set.
///
/// `run`, and whatever it calls that uses lanes, must be `#[inline(always)]` and not a closure:
/// only inlined code is compiled with the instruction set.
pub(crate) trait Job {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Sixteen 32-bit words, operated on at once.
pub(crate) trait Lanes: Pod {
    /// Whether [`Lanes::gate`] is one instruction.
    const HAS_GATE: bool = false;
    /// Whether the operations are vector instructions, and not loops over the words.
    const IS_NATIVE: bool = true;
    /// How many of the words one of the processor's registers holds.
    const WORDS_IN_REGISTER: usize = 4;

    /// Runs `job` from within another job, without inlining it. So it is compiled once for all its callers.
    fn call<J: Job>(job: J) -> J::Output;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Shifts each word left by the count in the same word of `counts`, which is below 32.
    fn shl_each(self, counts: Self) -> Self;
    fn shr_each(self, counts: Self) -> Self;

    /// Each line replaced by the one before it. Line 0 becomes anything.
    fn previous_lines(self) -> Self;
    /// Each line replaced by the one after it. Line 15 becomes anything.
    fn next_lines(self) -> Self;

    /// `self`, but with word 0 of each half from `top` and word 7 from `bottom`.
    fn with_halo(self, top: Self, bottom: Self) -> Self;
    /// `self`, but in each half word 0 is a copy of word 6, and word 7 of word 1.
    fn wrap_halo(self) -> Self;

    /// Bit i is set if byte i is not zero. Byte 0 is the low end of word 0.
    fn nonzero_bytes(self) -> u64;
    /// Bit i is set if word i is zero.
    fn zero_words(self) -> u32;

    /// Lines 0 to 7 and lines 8 to 15, each in natural order.
    fn from_lines(first: &[u32; 8], second: &[u32; 8]) -> Self;
    /// Lines 4 to 11, in natural order.
    fn middle_lines(self) -> [u32; 8];

    #[inline(always)]
    fn load(words: &Words) -> Self {
        cast(*words)
    }

    #[inline(always)]
    fn words(self) -> Words {
        cast(self)
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        cast([word; 16])
    }

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        self.shl_each(Self::splat(count))
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        self.shr_each(Self::splat(count))
    }

    /// Writes to the front of `picked` those `values` whose `tests` share a bit with `bits`, perhaps
    /// with zeros among them, and returns how many words that is: at most seven, because the last
    /// test must be 0.
    #[inline(always)]
    fn pick(values: &[u32; 8], tests: &[u32; 8], bits: u32, picked: &mut [u32; 8]) -> usize {
        *picked = std::array::from_fn(|word| if bits & tests[word] != 0 { values[word] } else { 0 });
        7
    }

    /// Any function of three bits: the result is bit 4a + 2b + c of `TABLE`.
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut by_a_and_b = [Self::splat(0); 4];
        for (index, output) in by_a_and_b.iter_mut().enumerate() {
            let entry = |c: usize| if TABLE >> (2 * index + c) & 1 != 0 { !0 } else { 0 };
            *output = c.select(Self::splat(entry(1)), Self::splat(entry(0)));
        }
        a.select(b.select(by_a_and_b[3], by_a_and_b[2]), b.select(by_a_and_b[1], by_a_and_b[0]))
    }

    /// `self | (a & b)`.
    #[inline(always)]
    fn or_both(self, a: Self, b: Self) -> Self {
        if Self::HAS_GATE { Self::gate::<{ A | B & C }>(self, a, b) } else { self.or(a.and(b)) }
    }

    /// `self ^ (a & b)`.
    #[inline(always)]
    fn xor_both(self, a: Self, b: Self) -> Self {
        if Self::HAS_GATE { Self::gate::<{ A ^ B & C }>(self, a, b) } else { self.xor(a.and(b)) }
    }

    /// Each byte, which is below 16, replaced by that entry of `table`.
    fn look_up_bytes(self, table: &[u8; 16]) -> Self {
        cast(cast::<Self, Bytes>(self).map(|index| table[usize::from(index % 16)]))
    }

    /// The bytes of `set` where the byte of `self` has `bit` set, and those of `clear` elsewhere.
    fn select_bytes(self, bit: u32, set: Self, clear: Self) -> Self {
        let chosen: Bytes = cast::<Self, Bytes>(self).map(|byte| if byte >> bit & 1 != 0 { !0 } else { 0 });
        cast::<Bytes, Self>(chosen).select(set, clear)
    }

    /// `self`, in whose bytes `bit` is clear, with that bit set in each byte where `a` and `b` share a bit.
    fn mark_bytes(self, bit: u32, a: Self, b: Self) -> Self {
        self.or(cast(cast::<Self, Bytes>(a.and(b)).map(|shared| u8::from(shared != 0) << bit)))
    }

    /// The bits of `set` where `self` is set, and those of `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        clear.xor(self.and(set.xor(clear)))
    }

    /// The low and the high bit of a + b + c.
    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        if Self::HAS_GATE {
            // A gate overwrites an input. Deriving the carry from the sum spares a copy.
            let low = Self::gate::<{ A ^ B ^ C }>(a, b, c);
            (low, Self::gate::<{ A & B | (A | B) & !C }>(b, c, low))
        } else {
            let odd = a.xor(b);
            (odd.xor(c), a.and(b).or(odd.and(c)))
        }
    }
}
