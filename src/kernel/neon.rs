//! Lanes as four 128-bit registers.

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::lanes::{Job, Lanes};

#[target_feature(enable = "neon")]
#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Neon>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Neon(uint32x4_t, uint32x4_t, uint32x4_t, uint32x4_t);

/// Calls functions that need the instruction set, and are otherwise safe.
macro_rules! neon {
    ($code:expr) => {
        // SAFETY: `Neon` is named only in `run`, whose caller has detected the feature.
        unsafe { $code }
    };
}

/// Applies a two-argument intrinsic to all four registers.
macro_rules! each {
    ($intrinsic:expr, $a:expr, $b:expr) => {
        neon!(Neon(
            $intrinsic($a.0, cast($b.0)),
            $intrinsic($a.1, cast($b.1)),
            $intrinsic($a.2, cast($b.2)),
            $intrinsic($a.3, cast($b.3))
        ))
    };
}

impl Neon {
    /// All ones in each byte that shares a bit with the same byte of `other`, and zeros elsewhere.
    #[inline(always)]
    fn bytes_sharing_a_bit(self, other: Self) -> Self {
        let [a, b, c, d]: [uint8x16_t; 4] = cast(self);
        let [e, f, g, h]: [uint8x16_t; 4] = cast(other);
        cast(neon!([vtstq_u8(a, e), vtstq_u8(b, f), vtstq_u8(c, g), vtstq_u8(d, h)]))
    }
}

impl Lanes for Neon {
    #[inline(always)]
    fn call<J: Job>(job: J) -> J::Output {
        neon!(run(job))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each!(vandq_u32, self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(vorrq_u32, self, other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each!(veorq_u32, self, other)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        each!(vbicq_u32, self, other)
    }

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        each!(vshlq_u32, self, counts)
    }

    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        // A shift by a negative count goes right.
        self.shl_each(each!(vsubq_u32, Self::splat(0), counts))
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 16]) -> Self {
        let table: uint8x16_t = cast(*table);
        let [a, b, c, d]: [uint8x16_t; 4] = cast(self);
        cast(neon!([vqtbl1q_u8(table, a), vqtbl1q_u8(table, b), vqtbl1q_u8(table, c), vqtbl1q_u8(table, d)]))
    }

    #[inline(always)]
    fn select_bytes(self, bit: u32, set: Self, clear: Self) -> Self {
        self.bytes_sharing_a_bit(Self::splat(0x0101_0101 << bit)).select(set, clear)
    }

    #[inline(always)]
    fn mark_bytes(self, bit: u32, a: Self, b: Self) -> Self {
        self.or_both(a.bytes_sharing_a_bit(b), Self::splat(0x0101_0101 << bit))
    }

    #[inline(always)]
    fn previous_lines(self) -> Self {
        neon!(Self(vextq_u32::<3>(self.3, self.2), vextq_u32::<3>(self.2, self.3), self.0, self.1))
    }

    #[inline(always)]
    fn next_lines(self) -> Self {
        neon!(Self(self.2, self.3, vextq_u32::<1>(self.0, self.1), vextq_u32::<1>(self.1, self.0)))
    }

    #[inline(always)]
    fn with_halo(self, top: Self, bottom: Self) -> Self {
        neon!(Self(
            vcopyq_laneq_u32::<0, 0>(self.0, top.0),
            vcopyq_laneq_u32::<3, 3>(self.1, bottom.1),
            vcopyq_laneq_u32::<0, 0>(self.2, top.2),
            vcopyq_laneq_u32::<3, 3>(self.3, bottom.3),
        ))
    }

    #[inline(always)]
    fn wrap_halo(self) -> Self {
        neon!(Self(
            vcopyq_laneq_u32::<0, 2>(self.0, self.1),
            vcopyq_laneq_u32::<3, 1>(self.1, self.0),
            vcopyq_laneq_u32::<0, 2>(self.2, self.3),
            vcopyq_laneq_u32::<3, 1>(self.3, self.2),
        ))
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        // Each nonzero byte becomes its bit; three pairwise sums gather eight bytes into one.
        let nonzero = self.bytes_sharing_a_bit(self);
        let [a, b, c, d]: [uint8x16_t; 4] = cast(nonzero.and(cast([0x8040_2010_0804_0201u64; 8])));
        let sums = neon!(vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d)));
        neon!(vgetq_lane_u64::<0>(cast(vpaddq_u8(sums, sums))))
    }

    #[inline(always)]
    fn zero_words(self) -> u32 {
        let bits =
            each!(vceqq_u32, self, Self::splat(0)).and(Self::load(&std::array::from_fn(|word| 1 << word)));
        neon!(vaddvq_u32(vorrq_u32(vorrq_u32(bits.0, bits.1), vorrq_u32(bits.2, bits.3))))
    }

    #[inline(always)]
    fn from_lines(first: &[u32; 8], second: &[u32; 8]) -> Self {
        let Self(a, b, c, d) = cast([*first, *second]);
        neon!(Self(vuzp1q_u32(a, b), vuzp1q_u32(c, d), vuzp2q_u32(a, b), vuzp2q_u32(c, d)))
    }

    #[inline(always)]
    fn middle_lines(self) -> [u32; 8] {
        cast(neon!([vzip2q_u32(self.0, self.2), vzip1q_u32(self.1, self.3)]))
    }
}
