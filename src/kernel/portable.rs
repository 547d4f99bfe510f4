//! Lanes in plain Rust, which the compiler vectorises where it can.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::lanes::{Job, Lanes, Words, line_shift, word_of_line};

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Portable>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
struct Portable(Words);

impl Portable {
    #[inline]
    fn zip(mut self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        for word in 0..16 {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }

    #[inline]
    fn permuted(self, sources: Words) -> Self {
        Self(sources).zip(self, |source, _| self.0[source as usize])
    }
}

impl Lanes for Portable {
    const IS_NATIVE: bool = false;

    #[inline]
    fn call<J: Job>(job: J) -> J::Output {
        run(job)
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline]
    fn shl_each(self, counts: Self) -> Self {
        self.zip(counts, |word, count| word << count)
    }

    #[inline]
    fn shr_each(self, counts: Self) -> Self {
        self.zip(counts, |word, count| word >> count)
    }

    #[inline]
    fn previous_lines(self) -> Self {
        self.permuted(const { line_shift(15) })
    }

    #[inline]
    fn next_lines(self) -> Self {
        self.permuted(const { line_shift(1) })
    }

    #[inline]
    fn with_halo(mut self, top: Self, bottom: Self) -> Self {
        [self.0[0], self.0[8], self.0[7], self.0[15]] = [top.0[0], top.0[8], bottom.0[7], bottom.0[15]];
        self
    }

    #[inline]
    fn wrap_halo(self) -> Self {
        self.permuted([6, 1, 2, 3, 4, 5, 6, 1, 14, 9, 10, 11, 12, 13, 14, 9])
    }

    #[inline]
    fn nonzero_bytes(self) -> u64 {
        (0..8).fold(0, |mask, pair| {
            const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
            let bytes = u64::from(self.0[2 * pair]) | u64::from(self.0[2 * pair + 1]) << 32;
            // The sum carries any low bit of a byte to its top bit; the product gathers the top bits.
            let tops = (((bytes & LOW_BITS) + LOW_BITS) | bytes) & !LOW_BITS;
            mask | (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * pair)
        })
    }

    #[inline]
    fn zero_words(self) -> u32 {
        (0..16).fold(0, |mask, word| mask | u32::from(self.0[word] == 0) << word)
    }

    #[inline]
    fn from_lines(first: &[u32; 8], second: &[u32; 8]) -> Self {
        let mut words = [0; 16];
        for line in 0..8 {
            (words[word_of_line(line)], words[word_of_line(line + 8)]) = (first[line], second[line]);
        }
        Self(words)
    }

    #[inline]
    fn middle_lines(self) -> [u32; 8] {
        from_fn(|line| self.0[word_of_line(line + 4)])
    }
}
