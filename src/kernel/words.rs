//! One generation of a packed board.

use super::circuit::Row;
use super::lanes::{Lanes, Words};
use super::{Circuit, StepJob, Stepper};

/// Sixteen words of a row, and one more on each side.
const SPAN: usize = 18;

impl Stepper {
    /// Steps cells that are packed in rows of `stride` words, with column x in bit x % 32 of word
    /// x / 32.
    ///
    /// `target[i]` becomes the next state of `source[i + stride + 1]`, so `source` has one row and
    /// one word more at each end: its length is that of `target` plus `2 * stride + 2`. Rows simply
    /// follow each other, so the caller keeps padding between them and repairs it afterwards.
    pub(crate) fn step_words(&self, source: &[u32], target: &mut [u32], stride: usize) {
        debug_assert_eq!(source.len(), target.len() + 2 * stride + 2);
        let (vectors, rest) = target.as_chunks_mut();
        let rest_start = vectors.len() * 16;
        self.step(StepWords { source, vectors, stride });
        if rest.is_empty() {
            return;
        }
        // The last few words are copied to rows that are long enough for a whole vector.
        let mut spans = [[0; SPAN]; 3];
        let length = rest.len() + 2;
        for (row, span) in spans.iter_mut().enumerate() {
            span[..length].copy_from_slice(&source[rest_start + row * stride..][..length]);
        }
        let mut last = [[0; 16]];
        self.step(StepWords { source: spans.as_flattened(), vectors: &mut last, stride: SPAN });
        rest.copy_from_slice(&last[0][..rest.len()]);
    }

    /// Steps 32×32 cells, with column x in bit x of a row. The outermost cells come out wrong.
    pub(crate) fn step_square(&self, rows: &[u32; 32]) -> [u32; 32] {
        let mut source = [0; 36];
        source[2..34].copy_from_slice(rows);
        let mut target = [0; 32];
        self.step_words(&source, &mut target, 1);
        target
    }
}

struct StepWords<'a> {
    source: &'a [u32],
    vectors: &'a mut [Words],
    stride: usize,
}

impl StepJob for StepWords<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        let Self { source, vectors, stride } = self;
        for (index, vector) in vectors.iter_mut().enumerate() {
            let span = |row: usize| source[index * 16 + row * stride..].first_chunk().unwrap_or(&[0; SPAN]);
            let [above, own, below] = [span(0), span(1), span(2)];
            let background = circuit.flashing_background();
            let next =
                circuit.next(row::<L>(own, background), row(above, background), row(below, background));
            *vector = reversed_by(background.map(|before| !before), next).words();
        }
    }
}

#[inline(always)]
fn row<L: Lanes>(span: &[u32; SPAN], background: Option<u32>) -> Row<L> {
    let ([before @ .., _, _], [_, centre @ .., _], [_, _, after @ ..]) = (span, span, span);
    let (before, centre, after) = (L::load(before), L::load(centre), L::load(after));
    let left = centre.shl(1).or(before.shr(31));
    let right = centre.shr(1).or(after.shl(31));
    Row::new(reversed_by(background, left), reversed_by(background, centre), reversed_by(background, right))
}

#[inline(always)]
fn reversed_by<L: Lanes>(background: Option<u32>, cells: L) -> L {
    match background {
        Some(word) => cells.xor(L::splat(word)),
        None => cells,
    }
}
