//! A board's cells as bits, in the layout that the kernel steps.
//!
//! Column x of a row is bit x % 32 of its word x / 32. Each row ends in at least two bits of
//! padding, and a halo row lies above and below:
//!
//! ```text
//!   <|hhhhhh>.<|######>.<|######>.<|hhhhhh>.|.      # cells   h halo row
//!     above     row 0     row 1     below           > right halo   < left halo of the next row
//! ```
//!
//! Halos are filled just before a step: dead, or from the opposite edge on a torus.
//!
//! Invariant: between steps the padding of the real rows is zero, so they compare as words.

use std::sync::Arc;

use super::{CellValue, Edges};
use crate::kernel::Stepper;
use crate::limits::{Budget, Claim};
use crate::workers::Workers;
use crate::{Rect, Result};

/// A board of fewer words is stepped sooner than another thread wakes.
const PARALLEL_WORDS: usize = 1 << 17;

/// About this many words make one thread's piece of work.
const PIECE_WORDS: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(super) struct PackedCells {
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
    pub(super) fn new(rect: Rect, budget: &Budget) -> Result<Self> {
        let stride = (u128::from(rect.width) + 2).div_ceil(32);
        let words = (u128::from(rect.height) + 2) * stride + 2;
        let what = format!("a packed board of {} rows and {} columns", rect.height, rect.width);
        let claim = budget.claim(2 * words * size_of::<u32>() as u128, &what)?;
        let (Ok(columns), Ok(words)) = (usize::try_from(rect.width), usize::try_from(words)) else {
            return Err(budget.exceeded(&what));
        };
        let padded = bytemuck::allocation::try_zeroed_vec(words).map_err(|()| budget.exceeded(&what))?;
        let (rows, stride) = (rect.height as usize, stride as usize);
        Ok(Self { rows, columns, stride, padded, spare: Vec::new(), _claim: Arc::new(claim) })
    }

    /// The words of the real rows.
    pub(super) fn words(&self) -> &[u32] {
        &self.padded[1 + self.stride..][..self.rows * self.stride]
    }

    /// Each word that has live cells, after the row and column of its first cell.
    pub(super) fn occupied_words(&self) -> impl Iterator<Item = (usize, usize, u32)> {
        let words = self.words().iter().enumerate().filter(|&(_, &word)| word != 0);
        words.map(|(index, &word)| (index / self.stride, index % self.stride * 32, word))
    }

    /// Whether each cell is alive, row by row.
    pub(super) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = bool>> {
        let rows = self.words().chunks_exact(self.stride);
        rows.map(|row| (0..self.columns).map(move |column| row[column / 32] >> (column % 32) & 1 != 0))
    }

    /// Takes over the cells of `rows`, which have the same shape.
    pub(super) fn read_rows<C: CellValue>(&mut self, rows: &[impl AsRef<[C]>]) {
        for (words, row) in self.padded[1 + self.stride..].chunks_exact_mut(self.stride).zip(rows) {
            for (word, cells) in words.iter_mut().zip(row.as_ref().chunks(32)) {
                *word = cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u32::from(cell == C::ALIVE));
            }
        }
    }

    pub(super) fn memory(&self) -> u64 {
        (self.padded.capacity() + self.spare.capacity()) as u64 * 4
    }

    pub(super) fn get(&self, row: usize, column: usize) -> bool {
        self.words()[row * self.stride + column / 32] >> (column % 32) & 1 != 0
    }

    pub(super) fn set(&mut self, row: usize, column: usize, alive: bool) {
        let word = &mut self.padded[1 + (row + 1) * self.stride + column / 32];
        *word = *word & !(1 << (column % 32)) | u32::from(alive) << (column % 32);
    }

    /// Sets the cell i places right of `column` for each bit i of `bits`. They must be on the board.
    pub(super) fn set_bits(&mut self, row: usize, column: usize, bits: u32) {
        let (index, bits) = (1 + (row + 1) * self.stride + column / 32, u64::from(bits) << (column % 32));
        self.padded[index] |= bits as u32;
        self.padded[index + 1] |= (bits >> 32) as u32;
    }

    pub(super) fn clear(&mut self) {
        self.padded.fill(0);
    }

    pub(super) fn step(&mut self, stepper: &Stepper, edges: Edges, workers: Workers) {
        if self.rows == 0 || self.columns == 0 {
            return;
        }
        self.fill_halos(edges);
        self.spare.resize(self.padded.len(), 0);
        let Self { rows, columns, stride, padded: ref words, .. } = *self;
        let step_rows = |start: usize, target: &mut [u32]| {
            stepper.step_words(&words[start..][..target.len() + 2 * stride + 2], target, stride);
            for row in target.chunks_exact_mut(stride) {
                row[stride - 1] &= if stride - 1 == columns / 32 { u32::MAX } else { 0 };
                row[columns / 32] &= (1 << (columns % 32)) - 1;
            }
        };
        let target = &mut self.spare[1 + stride..][..rows * stride];
        if target.len() < PARALLEL_WORDS {
            step_rows(0, target);
        } else {
            let length = PIECE_WORDS.next_multiple_of(stride);
            let pieces = target.chunks_mut(length).enumerate().collect();
            workers.for_each(pieces, |(index, piece)| step_rows(index * length, piece));
        }
        std::mem::swap(&mut self.padded, &mut self.spare);
    }

    fn fill_halos(&mut self, edges: Edges) {
        let Self { rows, columns, stride, padded: ref mut words, .. } = *self;
        // Rows are numbered from the halo above.
        let start = |row: usize| 1 + row * stride;
        match edges {
            Edges::Dead => {
                words[..start(1)].fill(0);
                words[start(rows + 1)..].fill(0);
            }
            Edges::Torus => {
                words[0] = 0;
                words.copy_within(start(rows)..start(rows + 1), start(0));
                words.copy_within(start(1)..start(2), start(rows + 1));
                for start in (0..rows + 2).map(start) {
                    let last = words[start + (columns - 1) / 32] >> ((columns - 1) % 32) & 1;
                    words[start + columns / 32] |= (words[start] & 1) << (columns % 32);
                    words[start - 1] |= last << 31;
                }
            }
        }
    }
}
