//! Lanes as four of WebAssembly's 128-bit vectors.
//!
//! A module cannot ask whether it may use these, so they are chosen when it is built, with `-C target-feature=+simd128`.

use std::arch::wasm32::*;

use bytemuck::{Pod, Zeroable, cast};

use super::lanes::{Job, Lanes};

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Simd128>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Simd128(v128, v128, v128, v128);

/// Applies an intrinsic to all four vectors of each argument.
macro_rules! each {
    ($intrinsic:expr, $($lanes:expr),+) => {
        Simd128(
            $intrinsic($($lanes.0),+),
            $intrinsic($($lanes.1),+),
            $intrinsic($($lanes.2),+),
            $intrinsic($($lanes.3),+),
        )
    };
}

/// Shifts each word by its own count, although an instruction has one count for all four. The counts are mostly
/// constants and mostly equal, so the comparisons cost nothing and few shifts remain. They are merged by masks: the
/// compiler would turn shuffles of them back into one shift with four counts, and then do that word by word.
#[inline(always)]
fn shift_words(words: v128, counts: v128, shift: fn(v128, u32) -> v128) -> v128 {
    let counts: [u32; 4] = cast(counts);
    let mut shifted = shift(words, counts[1]);
    for (count, word) in
        [(counts[0], u32x4(!0, 0, 0, 0)), (counts[2], u32x4(0, 0, !0, 0)), (counts[3], u32x4(0, 0, 0, !0))]
    {
        if count != counts[1] {
            shifted = v128_bitselect(shift(words, count), shifted, word);
        }
    }
    shifted
}

impl Simd128 {
    /// All ones in each byte that is zero, and zeros elsewhere.
    #[inline(always)]
    fn zero_bytes(self) -> Self {
        each!(u8x16_eq, self, Self::splat(0))
    }
}

impl Lanes for Simd128 {
    #[inline(always)]
    fn call<J: Job>(job: J) -> J::Output {
        run(job)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each!(v128_and, self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(v128_or, self, other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each!(v128_xor, self, other)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        each!(v128_andnot, self, other)
    }

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        each!(|words| u32x4_shl(words, count), self)
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        each!(|words| u32x4_shr(words, count), self)
    }

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        each!(|words, counts| shift_words(words, counts, u32x4_shl), self, counts)
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        each!(|words, counts| shift_words(words, counts, u32x4_shr), self, counts)
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 16]) -> Self {
        each!(|indices| u8x16_swizzle(cast(*table), indices), self)
    }

    #[inline(always)]
    fn select_bytes(self, bit: u32, set: Self, clear: Self) -> Self {
        self.and(Self::splat(0x0101_0101 << bit)).zero_bytes().select(clear, set)
    }

    #[inline(always)]
    fn mark_bytes(self, bit: u32, a: Self, b: Self) -> Self {
        self.or(Self::splat(0x0101_0101 << bit).and_not(a.and(b).zero_bytes()))
    }

    #[inline(always)]
    fn previous_lines(self) -> Self {
        let shifted = u32x4_shuffle::<3, 4, 5, 6>;
        Self(shifted(self.3, self.2), shifted(self.2, self.3), self.0, self.1)
    }

    #[inline(always)]
    fn next_lines(self) -> Self {
        let shifted = u32x4_shuffle::<1, 2, 3, 4>;
        Self(self.2, self.3, shifted(self.0, self.1), shifted(self.1, self.0))
    }

    #[inline(always)]
    fn with_halo(self, top: Self, bottom: Self) -> Self {
        let with_first = u32x4_shuffle::<4, 1, 2, 3>;
        let with_last = u32x4_shuffle::<0, 1, 2, 7>;
        Self(
            with_first(self.0, top.0),
            with_last(self.1, bottom.1),
            with_first(self.2, top.2),
            with_last(self.3, bottom.3),
        )
    }

    #[inline(always)]
    fn wrap_halo(self) -> Self {
        let with_first = u32x4_shuffle::<6, 1, 2, 3>;
        let with_last = u32x4_shuffle::<0, 1, 2, 5>;
        Self(
            with_first(self.0, self.1),
            with_last(self.1, self.0),
            with_first(self.2, self.3),
            with_last(self.3, self.2),
        )
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        let Self(a, b, c, d) = self.zero_bytes();
        let bits = |bytes| u64::from(u8x16_bitmask(bytes));
        !(bits(a) | bits(b) << 16 | bits(c) << 32 | bits(d) << 48)
    }

    #[inline(always)]
    fn zero_words(self) -> u32 {
        let Self(a, b, c, d) = each!(u32x4_eq, self, Self::splat(0));
        u8x16_bitmask(i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d))).into()
    }

    #[inline(always)]
    fn from_lines(first: &[u32; 8], second: &[u32; 8]) -> Self {
        let Self(a, b, c, d) = cast([*first, *second]);
        let even = u32x4_shuffle::<0, 2, 4, 6>;
        let odd = u32x4_shuffle::<1, 3, 5, 7>;
        Self(even(a, b), even(c, d), odd(a, b), odd(c, d))
    }

    #[inline(always)]
    fn middle_lines(self) -> [u32; 8] {
        cast([u32x4_shuffle::<2, 6, 3, 7>(self.0, self.2), u32x4_shuffle::<0, 4, 1, 5>(self.1, self.3)])
    }
}
