//! One generation of a packed board.

use super::circuit::Row;
use super::lanes::{Lanes, Words};
use super::{Circuit, StepJob, Stepper};

impl Stepper {
    /// Steps cells that are packed in rows of `stride` words, with column x in bit x % 32 of word
    /// x / 32.
    ///
    /// `target[i]` becomes the next state of `source[i + stride + 1]`, so `source` has one row and
    /// one word more at each end: its length is that of `target` plus `2 * stride + 2`. Rows simply
    /// follow each other, so the caller keeps padding between them and repairs it afterwards.
    pub(crate) fn step_words(&self, source: &[u32], target: &mut [u32], stride: usize) {
        debug_assert_eq!(source.len(), target.len() + 2 * stride + 2);
        self.step(StepWords { source, target, stride });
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
    target: &'a mut [u32],
    stride: usize,
}

/// Sixteen words of a row, and one more on each side.
type Span = [u32; 18];

impl StepJob for StepWords<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        let Self { source, target, stride } = self;
        let (vectors, rest) = target.as_chunks_mut::<16>();
        let rest_start = vectors.len() * 16;
        for (index, vector) in vectors.iter_mut().enumerate() {
            let span = |row: usize| source[index * 16 + row * stride..].first_chunk().unwrap_or(&[0; 18]);
            *vector = next::<L>(circuit, [span(0), span(1), span(2)]);
        }
        if rest.is_empty() {
            return;
        }
        let mut spans = [[0; 18]; 3];
        for (row, span) in spans.iter_mut().enumerate() {
            span[..rest.len() + 2].copy_from_slice(&source[rest_start + row * stride..][..rest.len() + 2]);
        }
        rest.copy_from_slice(&next::<L>(circuit, spans.each_ref())[..rest.len()]);
    }
}

#[inline(always)]
fn next<L: Lanes>(circuit: &impl Circuit, [above, own, below]: [&Span; 3]) -> Words {
    circuit.next(row::<L>(own), row(above), row(below)).words()
}

#[inline(always)]
fn row<L: Lanes>(span: &Span) -> Row<L> {
    let ([before @ .., _, _], [_, centre @ .., _], [_, _, after @ ..]) = (span, span, span);
    let (before, centre, after) = (L::load(before), L::load(centre), L::load(after));
    Row::new(centre.shl(1).or(before.shr(31)), centre, centre.shr(1).or(after.shl(31)))
}
