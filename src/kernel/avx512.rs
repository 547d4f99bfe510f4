//! Lanes as one 512-bit register.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::lanes::{A, B, C, Job, Lanes, Words, line_shift};

pub(super) fn is_available() -> bool {
    super::avx2::is_available()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Avx512>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

/// Calls functions that need the instruction set, and are otherwise safe.
macro_rules! avx512 {
    ($code:expr) => {
        // SAFETY: `Avx512` is named only in `run`, whose caller has detected these features.
        unsafe { $code }
    };
}

impl Avx512 {
    #[inline(always)]
    fn permuted(self, sources: Words) -> Self {
        Self(avx512!(_mm512_permutexvar_epi32(cast(sources), self.0)))
    }
}

impl Lanes for Avx512 {
    const HAS_GATE: bool = true;
    const WORDS_IN_REGISTER: usize = 16;

    #[inline(always)]
    fn call<J: Job>(job: J) -> J::Output {
        avx512!(run(job))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(avx512!(_mm512_and_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(avx512!(_mm512_or_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(avx512!(_mm512_xor_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(avx512!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        Self(avx512!(_mm512_sllv_epi32(self.0, counts.0)))
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        Self(avx512!(_mm512_srlv_epi32(self.0, counts.0)))
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(avx512!(_mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0)))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self::gate::<{ A & B | !A & C }>(self, set, clear)
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 16]) -> Self {
        Self(avx512!(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(*table)), self.0)))
    }

    #[inline(always)]
    fn select_bytes(self, bit: u32, set: Self, clear: Self) -> Self {
        let has_bit = avx512!(_mm512_test_epi8_mask(self.0, _mm512_set1_epi8(1 << bit)));
        Self(avx512!(_mm512_mask_blend_epi8(has_bit, clear.0, set.0)))
    }

    #[inline(always)]
    fn mark_bytes(self, bit: u32, a: Self, b: Self) -> Self {
        let share_a_bit = avx512!(_mm512_test_epi8_mask(a.0, b.0));
        Self(avx512!(_mm512_mask_add_epi8(self.0, share_a_bit, self.0, _mm512_set1_epi8(1 << bit))))
    }

    #[inline(always)]
    fn pick(values: &[u32; 8], tests: &[u32; 8], bits: u32, picked: &mut [u32; 8]) -> usize {
        let chosen = avx512!(_mm256_test_epi32_mask(cast([bits; 8]), cast(*tests)));
        *picked = cast(avx512!(_mm256_maskz_compress_epi32(chosen, cast(*values))));
        chosen.count_ones() as usize
    }

    #[inline(always)]
    fn previous_lines(self) -> Self {
        self.permuted(const { line_shift(15) })
    }

    #[inline(always)]
    fn next_lines(self) -> Self {
        self.permuted(const { line_shift(1) })
    }

    #[inline(always)]
    fn with_halo(self, top: Self, bottom: Self) -> Self {
        Self(avx512!(_mm512_mask_blend_epi32(
            0x8080,
            _mm512_mask_blend_epi32(0x0101, self.0, top.0),
            bottom.0
        )))
    }

    #[inline(always)]
    fn wrap_halo(self) -> Self {
        self.permuted([6, 1, 2, 3, 4, 5, 6, 1, 14, 9, 10, 11, 12, 13, 14, 9])
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        avx512!(_mm512_test_epi8_mask(self.0, self.0))
    }

    #[inline(always)]
    fn zero_words(self) -> u32 {
        avx512!(_mm512_testn_epi32_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn from_lines(first: &[u32; 8], second: &[u32; 8]) -> Self {
        Self(avx512!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(cast(*first)), cast(*second))))
            .permuted([0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15])
    }

    #[inline(always)]
    fn middle_lines(self) -> [u32; 8] {
        let lines = self.permuted([2, 10, 3, 11, 4, 12, 5, 13, 0, 0, 0, 0, 0, 0, 0, 0]);
        cast(avx512!(_mm512_castsi512_si256(lines.0)))
    }
}
