//! A rectangle of cells as bits, in the layout that [`step_words`](Stepper::step_words) steps.
//!
//! Column x of a row is bit x % 32 of its word x / 32. Each row ends in at least two bits of
//! padding, and a halo row lies above and below:
//!
//! ```text
//!   <|hhhhhh>.<|######>.<|######>.<|hhhhhh>.|.      # cells   h halo row
//!     above     row 0     row 1     below           > right halo   < left halo of the next row
//! ```
//!
//! Halos are filled just before a step: dead, or with the cells that are seen across a join.
//!
//! Invariant: between steps the padding of the real rows is zero, so they compare as words.

use std::ops::Range;
use std::slice::{ChunksExact, ChunksExactMut};
use std::sync::Arc;

use super::lanes::Lanes;
use super::{Job, Stepper, run_fastest};
use crate::limits::{Budget, Claim};
use crate::rule::Edges;
use crate::workers::Workers;
use crate::{Rect, Result};

/// A board of fewer words is stepped sooner than another thread wakes.
const PARALLEL_WORDS: usize = 1 << 17;

/// About this many words make one thread's piece of work.
const PIECE_WORDS: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) struct PackedCells {
    rows: usize,
    columns: usize,
    /// The number of words in a row, with its padding.
    stride: usize,
    /// All rows with their padding, and one word more at each end.
    padded: Vec<u32>,
    /// Where the next generation is written; empty until the first step.
    spare: Vec<u32>,
    /// For both lists. A clone is not counted again.
    _claim: Arc<Claim>,
}

impl PackedCells {
    /// Dead cells in the size of `rect`, unless they and their next generation would pass the budget.
    pub(crate) fn new(rect: Rect, budget: &Budget) -> Result<Self> {
        let stride = (u128::from(rect.width) + 2).div_ceil(32);
        let words = (u128::from(rect.height) + 2) * stride + 2;
        let what = format!("a packed board of {} rows and {} columns", rect.height, rect.width);
        let claim = budget.claim(2 * words * size_of::<u32>() as u128, &what)?;
        let (Ok(columns), Ok(words)) = (usize::try_from(rect.width), usize::try_from(words)) else {
            return Err(budget.exceeded(&what));
        };
        Ok(Self {
            rows: rect.height as usize,
            columns,
            stride: stride as usize,
            padded: bytemuck::allocation::try_zeroed_vec(words).map_err(|()| budget.exceeded(&what))?,
            spare: Vec::new(),
            _claim: Arc::new(claim),
        })
    }

    /// The number of words in a row, with its padding.
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// Where the real rows are in `padded`.
    fn real_words(&self) -> Range<usize> {
        let start = 1 + self.stride;
        start..start + self.rows * self.stride
    }

    /// The words of the real rows.
    pub(crate) fn words(&self) -> &[u32] {
        &self.padded[self.real_words()]
    }

    /// The words of the real rows. The caller must leave their padding zero.
    pub(crate) fn words_mut(&mut self) -> &mut [u32] {
        let real_words = self.real_words();
        &mut self.padded[real_words]
    }

    /// The [words](Self::words) of each row.
    pub(crate) fn rows(&self) -> ChunksExact<'_, u32> {
        self.words().chunks_exact(self.stride)
    }

    /// The [words](Self::words_mut) of each row.
    pub(crate) fn rows_mut(&mut self) -> ChunksExactMut<'_, u32> {
        let stride = self.stride;
        self.words_mut().chunks_exact_mut(stride)
    }

    pub(crate) fn memory(&self) -> u64 {
        ((self.padded.capacity() + self.spare.capacity()) * size_of::<u32>()) as u64
    }

    pub(crate) fn get(&self, row: usize, column: usize) -> bool {
        self.words()[row * self.stride + column / 32] >> (column % 32) & 1 != 0
    }

    pub(crate) fn set(&mut self, row: usize, column: usize, alive: bool) {
        let index = row * self.stride + column / 32;
        let bit = 1 << (column % 32);
        if alive {
            self.words_mut()[index] |= bit;
        } else {
            self.words_mut()[index] &= !bit;
        }
    }

    pub(crate) fn population(&self) -> u64 {
        count_bits(self.words())
    }

    /// Goes one generation further.
    pub(crate) fn step(&mut self, stepper: &Stepper, edges: Edges, workers: Workers) {
        if self.rows == 0 || self.columns == 0 {
            return;
        }
        match edges {
            Edges::Dead => self.clear_halos(),
            Edges::Torus => self.wrap_halos(),
            joined => self.fill_halos(joined),
        }
        self.spare.resize(self.padded.len(), 0);
        let real_words = self.real_words();
        let Self { columns, stride, ref padded, .. } = *self;
        // `start` is the place of `target` among the real words. Its source starts a row and a word earlier.
        let step_rows = |start: usize, target: &mut [u32]| {
            stepper.step_words(&padded[start..][..target.len() + 2 * stride + 2], target, stride);
            for row in target.chunks_exact_mut(stride) {
                clear_padding(row, columns);
            }
        };
        let target = &mut self.spare[real_words];
        if target.len() < PARALLEL_WORDS {
            step_rows(0, target);
        } else {
            let length = PIECE_WORDS.next_multiple_of(stride);
            let pieces = target.chunks_mut(length).enumerate().collect();
            workers.for_each(pieces, |(index, piece)| step_rows(index * length, piece));
        }
        std::mem::swap(&mut self.padded, &mut self.spare);
    }

    /// The halos beside the real rows are padding, and so are dead already.
    fn clear_halos(&mut self) {
        let Range { start, end } = self.real_words();
        self.padded[..start].fill(0);
        self.padded[end..].fill(0);
    }

    fn fill_halos(&mut self, edges: Edges) {
        self.clear_halos();
        let size = (self.columns as i128, self.rows as i128);
        let first_bit = 32 * self.real_words().start as i128;
        for (x, y) in Edges::ring(size) {
            if edges.seen_at((x, y), size).is_some_and(|(x, y)| self.get(y as usize, x as usize)) {
                let bit = (first_bit + 32 * self.stride as i128 * y + x) as usize;
                self.padded[bit / 32] |= 1 << (bit % 32);
            }
        }
    }

    /// Does what [`fill_halos`](Self::fill_halos) would for a plain torus, but with whole rows.
    fn wrap_halos(&mut self) {
        let Range { start, end } = self.real_words();
        let Self { columns, stride, padded: ref mut words, .. } = *self;
        let halo_above = start - stride;
        words[0] = 0;
        words.copy_within(end - stride..end, halo_above);
        words.copy_within(start..start + stride, end);

        let last_column = columns - 1;
        for row_start in (halo_above..end + stride).step_by(stride) {
            let first_cell = words[row_start] & 1;
            let last_cell = words[row_start + last_column / 32] >> (last_column % 32) & 1;
            words[row_start + columns / 32] |= first_cell << (columns % 32);
            words[row_start - 1] |= last_cell << 31;
        }
    }
}

/// Clears the bits of a row after its `columns`. They are in at most two words.
#[inline]
fn clear_padding(row: &mut [u32], columns: usize) {
    let first_with_padding = columns / 32;
    row[first_with_padding] &= (1 << (columns % 32)) - 1;
    if let Some(second) = row.get_mut(first_with_padding + 1) {
        *second = 0;
    }
}

pub(crate) fn count_bits(words: &[u32]) -> u64 {
    run_fastest(CountBits(words))
}

/// It is a job so that it is compiled with the processor's instruction for counting bits.
struct CountBits<'a>(&'a [u32]);

impl Job for CountBits<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u64 {
        let mut count = 0;
        for word in self.0 {
            count += u64::from(word.count_ones());
        }
        count
    }
}
