//! Lanes as two 256-bit registers.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::lanes::{Job, Lanes};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Avx2>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Avx2(__m256i, __m256i);

/// Calls functions that need the instruction set, and are otherwise safe.
macro_rules! avx2 {
    ($code:expr) => {
        // SAFETY: `Avx2` is named only in `run`, whose caller has detected these features.
        unsafe { $code }
    };
}

/// Applies a two-argument intrinsic to both halves.
macro_rules! both {
    ($intrinsic:expr, $a:expr, $b:expr) => {
        avx2!(Avx2($intrinsic($a.0, $b.0), $intrinsic($a.1, $b.1)))
    };
}

#[inline(always)]
fn permuted(half: __m256i, sources: [u32; 8]) -> __m256i {
    avx2!(_mm256_permutevar8x32_epi32(half, cast(sources)))
}

/// For each mask of seven bits, the positions of its set bits.
const SET_BITS: &[[u8; 8]; 128] = &{
    let (mut table, mut entry) = ([[0; 8]; 128], 0usize);
    while entry < 128 * 8 {
        let (mask, bit) = (entry / 8, entry % 8);
        table[mask][(mask & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        entry += 1;
    }
    table
};

impl Lanes for Avx2 {
    const WORDS_IN_REGISTER: usize = 8;

    #[inline(always)]
    fn call<J: Job>(job: J) -> J::Output {
        avx2!(run(job))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        both!(_mm256_and_si256, self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        both!(_mm256_or_si256, self, other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        both!(_mm256_xor_si256, self, other)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        both!(_mm256_andnot_si256, other, self)
    }

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        both!(_mm256_sllv_epi32, self, counts)
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        both!(_mm256_srlv_epi32, self, counts)
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 16]) -> Self {
        let table = avx2!(_mm256_broadcastsi128_si256(cast(*table)));
        both!(_mm256_shuffle_epi8, Self(table, table), self)
    }

    #[inline(always)]
    fn select_bytes(self, bit: u32, set: Self, clear: Self) -> Self {
        // A blend looks at the top bit of each byte.
        let on_top = self.shl(7 - bit);
        avx2!(Self(
            _mm256_blendv_epi8(clear.0, set.0, on_top.0),
            _mm256_blendv_epi8(clear.1, set.1, on_top.1)
        ))
    }

    #[inline(always)]
    fn mark_bytes(self, bit: u32, a: Self, b: Self) -> Self {
        let shared = a.and(b);
        let share_none = both!(_mm256_cmpeq_epi8, shared, Self::splat(0));
        self.or(Self::splat(0x0101_0101 << bit).and_not(share_none))
    }

    #[inline(always)]
    fn pick(values: &[u32; 8], tests: &[u32; 8], bits: u32, picked: &mut [u32; 8]) -> usize {
        let passed_over = avx2!(_mm256_cmpeq_epi32(
            _mm256_and_si256(cast([bits; 8]), cast(*tests)),
            _mm256_setzero_si256()
        ));
        let chosen = !avx2!(_mm256_movemask_ps(cast(passed_over))) as usize % 128;
        *picked = cast(permuted(cast(*values), SET_BITS[chosen].map(u32::from)));
        chosen.count_ones() as usize
    }

    #[inline(always)]
    fn previous_lines(self) -> Self {
        Self(permuted(self.1, [7, 0, 1, 2, 3, 4, 5, 6]), self.0)
    }

    #[inline(always)]
    fn next_lines(self) -> Self {
        Self(self.1, permuted(self.0, [1, 2, 3, 4, 5, 6, 7, 0]))
    }

    #[inline(always)]
    fn with_halo(self, top: Self, bottom: Self) -> Self {
        let with_top = both!(_mm256_blend_epi32::<0x01>, self, top);
        both!(_mm256_blend_epi32::<0x80>, with_top, bottom)
    }

    #[inline(always)]
    fn wrap_halo(self) -> Self {
        const SOURCES: [u32; 8] = [6, 1, 2, 3, 4, 5, 6, 1];
        Self(permuted(self.0, SOURCES), permuted(self.1, SOURCES))
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        let zero = both!(_mm256_cmpeq_epi8, self, Self::splat(0));
        let (low, high) = avx2!((_mm256_movemask_epi8(zero.0) as u32, _mm256_movemask_epi8(zero.1) as u32));
        !(u64::from(low) | u64::from(high) << 32)
    }

    #[inline(always)]
    fn zero_words(self) -> u32 {
        let zero = both!(_mm256_cmpeq_epi32, self, Self::splat(0));
        avx2!(_mm256_movemask_ps(cast(zero.0)) | _mm256_movemask_ps(cast(zero.1)) << 8) as u32
    }

    #[inline(always)]
    fn from_lines(first: &[u32; 8], second: &[u32; 8]) -> Self {
        const EVEN_THEN_ODD: [u32; 8] = [0, 2, 4, 6, 1, 3, 5, 7];
        let (first, second) = (permuted(cast(*first), EVEN_THEN_ODD), permuted(cast(*second), EVEN_THEN_ODD));
        avx2!(Self(
            _mm256_permute2x128_si256::<0x20>(first, second),
            _mm256_permute2x128_si256::<0x31>(first, second)
        ))
    }

    #[inline(always)]
    fn middle_lines(self) -> [u32; 8] {
        const MIDDLE_TWICE: [u32; 8] = [2, 2, 3, 3, 4, 4, 5, 5];
        cast(avx2!(_mm256_blend_epi32::<0xaa>(
            permuted(self.0, MIDDLE_TWICE),
            permuted(self.1, MIDDLE_TWICE)
        )))
    }
}
