//! A square of 32×32 cells, stepped in registers.
//!
//! A row is one word, with column x in bit x. Rows 2i and 2i + 1 are line i of two vectors, so
//! each row has one vertical neighbour in the same place of the other vector. The cells outside
//! the frame are not known, so each generation leaves one more ring of cells at its edge wrong.

use bytemuck::{Pod, Zeroable};

use super::circuit::{Circuit, Row, moved};
use super::lanes::{Job, Lanes, Words, word_of_line};

/// A frame in memory: the even rows, then the odd rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Frame(pub(crate) [Words; 2]);

impl Frame {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> u32 {
        self.0[y % 2][word_of_line(y / 2)]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 2][word_of_line(y / 2)]
    }
}

/// The frame whose even and odd rows are given, some `generations` later.
#[inline(always)]
pub(crate) fn advance<L: Lanes, C: Circuit>(circuit: &C, [even, odd]: [L; 2], generations: u32) -> [L; 2] {
    if L::IS_NATIVE && !C::IS_LARGE {
        return step_repeatedly(circuit, [even, odd], generations);
    }
    if C::IS_LARGE && even.or(odd).nonzero_bytes() == 0 {
        return [even, odd];
    }
    let mut frame = Frame([even.words(), odd.words()]);
    L::call(Advance { circuit, frame: &mut frame, generations });
    [L::load(&frame.0[0]), L::load(&frame.0[1])]
}

/// [`advance`] as one function that all jobs share. With a large circuit or the portable kernel, a generation is
/// so much code that a call costs little beside it, and a copy for each job would double the time of a build.
struct Advance<'a, C> {
    circuit: &'a C,
    frame: &'a mut Frame,
    generations: u32,
}

impl<C: Circuit> Job for Advance<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Frame([even, odd]) = self.frame;
        let rows = step_repeatedly(self.circuit, [L::load(even), L::load(odd)], self.generations);
        *even = rows[0].words();
        *odd = rows[1].words();
    }
}

#[inline(always)]
fn step_repeatedly<L: Lanes>(circuit: &impl Circuit, mut rows: [L; 2], generations: u32) -> [L; 2] {
    let background = circuit.flashing_background();
    if let Some(before) = background {
        rows = reversed_by(before, rows);
    }
    for _ in 0..generations {
        rows = step(circuit, rows);
    }
    match background {
        Some(before) => reversed_by(if generations % 2 == 1 { !before } else { before }, rows),
        None => rows,
    }
}

#[inline(always)]
fn reversed_by<L: Lanes>(background: u32, [even, odd]: [L; 2]) -> [L; 2] {
    [even.xor(L::splat(background)), odd.xor(L::splat(background))]
}

#[inline(always)]
fn step<L: Lanes, C: Circuit>(circuit: &C, [even, odd]: [L; 2]) -> [L; 2] {
    let even = Row::new(even.shl(1), even, even.shr(1));
    let odd = Row::new(odd.shl(1), odd, odd.shr(1));
    let above_even = moved!(odd, previous_lines());
    let (first, second) = if C::IS_ALIKE_UPSIDE_DOWN { (odd, above_even) } else { (above_even, odd) };
    [circuit.next(even, first, second), circuit.next(odd, even, moved!(even, next_lines()))]
}
