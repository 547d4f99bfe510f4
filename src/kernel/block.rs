//! A large square of cells, stepped for many generations while it is in the processor's nearest cache.
//!
//! A [`Block`] has 448×448 cells. With a *halo* of 32 cells from its neighbours that makes 512×512, which is one
//! vector to a row. Each generation leaves one more ring of the halo wrong, so a *burst* has up to 32 generations.
//!
//! In rows, every step would have to shift bits to line a cell up with its left and right neighbours. So for the
//! length of a burst the square is *sliced*. It is cut into 16×32 *pieces*, each 32 cells wide and 16 high. A vector
//! then holds the same cell of every piece:
//!
//! ```text
//!   in rows:  squares[strip][y],  word w, bit x      is the cell (32 w + x, 16 strip + y)
//!   sliced:   squares[x][y],      word w, bit strip  is the same cell
//! ```
//!
//! The neighbours of all the cells in a vector are now simply the vectors next to it. Only at the edges of the
//! pieces do they lie one word or one bit further on. Slicing swaps `x` and `strip`, so it also undoes itself.

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::circuit::{Circuit, Life, Row, moved};
use super::counts::Counts;
use super::lanes::{Job, Lanes, Words};
use super::{AnyCircuit, Kernel, StepJob, Stepper, run_on};

/// The cells along each side of a block, and in the halo beyond each side.
pub(crate) const SIDE: usize = 448;
pub(crate) const HALO: usize = 32;

/// The rows in a strip, the strips in a block, and those in the halo above or below it.
const STRIP_ROWS: usize = 16;
const STRIPS: usize = SIDE / STRIP_ROWS;
const HALO_STRIPS: usize = HALO / STRIP_ROWS;

/// A block's own cells are in these words of a row. The first and the last word are for the halo.
const FIRST_WORD: usize = 1;
const LAST_WORD: usize = 14;

/// Sixteen rows; or in a sliced square, one column of every piece.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Strip([Words; STRIP_ROWS]);

/// Invariant: the words for the halo are zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Block([Strip; STRIPS]);

impl Block {
    pub(crate) const EMPTY: &'static Block = &Block([Strip([[0; 16]; STRIP_ROWS]); STRIPS]);

    /// Column x of the row is bit x % 32 of word x / 32.
    pub(crate) fn row(&self, y: usize) -> &[u32] {
        &self.0[y / STRIP_ROWS].0[y % STRIP_ROWS][FIRST_WORD..=LAST_WORD]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u32]> {
        (0..SIDE).map(|y| self.row(y))
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u32] {
        &mut self.0[y / STRIP_ROWS].0[y % STRIP_ROWS][FIRST_WORD..=LAST_WORD]
    }
}

/// A set of a block's pieces: a bit for each word of each strip.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pieces([u16; STRIPS]);

impl Pieces {
    pub(crate) const CELLS_IN_EACH: u64 = 32 * STRIP_ROWS as u64;

    /// Adds the piece that has the block's cell (`x`, `y`).
    pub(crate) fn insert(&mut self, x: usize, y: usize) {
        self.0[y / STRIP_ROWS] |= 1 << (FIRST_WORD + x / 32);
    }

    pub(crate) fn len(&self) -> u32 {
        self.0.iter().map(|strip| strip.count_ones()).sum()
    }

    /// Whether one lies in the halo of the block that is `dx` to the right and `dy` down. Each is −1, 0 or 1.
    pub(crate) fn are_seen_from(&self, dx: i64, dy: i64) -> bool {
        let strips = match dy {
            -1 => &self.0[..HALO_STRIPS],
            0 => &self.0[..],
            _ => &self.0[STRIPS - HALO_STRIPS..],
        };
        let words = match dx {
            -1 => 1 << FIRST_WORD,
            0 => u16::MAX,
            _ => 1 << LAST_WORD,
        };
        strips.iter().any(|strip| strip & words != 0)
    }
}

/// What a burst has left in a block.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) occupied: Pieces,
    /// The pieces that are neither as they were before the burst, nor as they were in the block that it overwrote.
    pub(crate) changed: Pieces,
}

/// The 32 columns of a sliced square, with room for one more on each side and for moving all by one.
type Columns = [Strip; 35];

/// A B/S rule on eight neighbours, compiled for blocks. The circuits of Hensel rules have so many gates that blocks would gain them little.
#[derive(Clone, Debug)]
pub(crate) struct BlockStepper {
    kernel: Kernel,
    /// `None` for Life.
    counts: Option<Counts>,
    work_per_frame: u64,
}

impl BlockStepper {
    pub(crate) fn of(stepper: &Stepper) -> Option<Self> {
        let counts = match &stepper.circuit {
            _ if stepper.flashes => return None,
            AnyCircuit::Life => None,
            AnyCircuit::Counts(counts) => Some(counts.clone()),
            AnyCircuit::SixOrFour(_) | AnyCircuit::Letters(_) | AnyCircuit::Table(_) => return None,
        };
        Some(Self { kernel: stepper.kernel, counts, work_per_frame: stepper.work_per_frame })
    }

    /// About how many nanoseconds one generation takes. With its halo a block is 256 frames. It needs no shifts,
    /// which in Life are a fair share of the work.
    pub(crate) fn work_per_generation(&self) -> u64 {
        let frames = if self.counts.is_none() { 200 } else { 240 };
        frames * self.work_per_frame
    }

    /// Writes to `target` the middle one of 3×3 blocks, up to [`HALO`] `generations` later.
    pub(crate) fn step(&self, around: [[&Block; 3]; 3], generations: u32, target: &mut Block) -> Outcome {
        debug_assert!(generations as usize <= HALO);
        let mut columns = [Strip::zeroed(); 35];
        let square = &mut columns[column_start(0)..][..32];
        run_on(self.kernel, Gather { around, square });
        run_on(self.kernel, Slice(square));

        let burst = Burst { columns: &mut columns, generations };
        match &self.counts {
            None => run_on(self.kernel, (burst, &Life)),
            Some(counts) => run_on(self.kernel, (burst, counts)),
        }

        let square = &mut columns[column_start(generations)..][..32];
        run_on(self.kernel, Slice(square));
        run_on(self.kernel, Store { core: &square[HALO_STRIPS..][..STRIPS], source: around[1][1], target })
    }
}

/// Where column 0 is after some generations. A square is stepped in place: each column's result replaces a
/// neighbour that is no longer needed, the left one in one generation and the right one in the next.
fn column_start(generations: u32) -> usize {
    2 - generations as usize % 2
}

/// Ones in the `words` of a vector, and zeros in the others.
const fn in_words(first: usize, last: usize) -> Words {
    let (mut mask, mut word) = ([0; 16], first);
    while word <= last {
        mask[word] = u32::MAX;
        word += 1;
    }
    mask
}

/// Copies a block and its halo to the 32 strips of `square`.
struct Gather<'a> {
    around: [[&'a Block; 3]; 3],
    square: &'a mut [Strip],
}

impl Job for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let west_word = L::load(&const { in_words(0, 0) });
        let east_word = L::load(&const { in_words(15, 15) });
        // The strips are numbered through all three rows of blocks.
        for (number, strip) in (STRIPS - HALO_STRIPS..).zip(self.square) {
            let [west, own, east] = self.around[number / STRIPS].map(|block| &block.0[number % STRIPS].0);
            for (y, row) in strip.0.iter_mut().enumerate() {
                let with_west = L::load(&own[y]).or_both(west_word, L::splat(west[y][LAST_WORD]));
                *row = with_west.or_both(east_word, L::splat(east[y][FIRST_WORD])).words();
            }
        }
    }
}

/// Slices 32 strips, or puts sliced ones back in rows.
struct Slice<'a>(&'a mut [Strip]);

impl Job for Slice<'_> {
    type Output = ();

    /// For each row and word, 32 strips and 32 bits form a matrix, which is transposed. That swaps each of the five
    /// binary digits of the strip's number with the same digit of the bit's number, in any order. A pass swaps as
    /// many digits as it has registers for.
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Some(strips) = self.0.first_chunk_mut::<32>() else { return };
        for y in 0..STRIP_ROWS {
            for first in (0..32).step_by(4) {
                swap_digits::<L, 4, 1>(strips, first, y);
            }
            for first in 0..4 {
                swap_digits::<L, 8, 4>(strips, first, y);
            }
        }
    }
}

/// Swaps those digits in which the numbers of `COUNT` strips differ. They are `SPACING` apart from `first` on.
#[inline(always)]
fn swap_digits<L: Lanes, const COUNT: usize, const SPACING: usize>(
    strips: &mut [Strip; 32],
    first: usize,
    y: usize,
) {
    let mut rows = [L::splat(0); COUNT];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = L::load(&strips[first + index * SPACING].0[y]);
    }
    for digit in 0..COUNT.ilog2() {
        let distance = (SPACING as u32) << digit;
        // The bits in whose number the digit is 0: 0x5555_5555 for a distance of 1, 0x3333_3333 for 2, and so on.
        let low_bits = L::splat(u32::MAX / ((1 << distance) + 1));
        for low in 0..COUNT {
            let high = low | 1 << digit;
            if high != low {
                let (low_row, high_row) = (rows[low], rows[high]);
                rows[low] = low_bits.select(low_row, high_row.shl(distance));
                rows[high] = low_bits.select(low_row.shr(distance), high_row);
            }
        }
    }
    for (index, row) in rows.iter().enumerate() {
        strips[first + index * SPACING].0[y] = row.words();
    }
}

/// Steps a sliced square.
struct Burst<'a> {
    columns: &'a mut Columns,
    generations: u32,
}

impl StepJob for Burst<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        let Self { columns, generations } = self;
        for generation in 0..generations {
            let start = column_start(generation);
            add_outer_columns(columns, start);
            let moves_left = column_start(generation + 1) < start;
            for done in 0..32 {
                let (x, replaced) = if moves_left { (done, 0) } else { (31 - done, 2) };
                let Some(three) = columns[start + x - 1..].first_chunk_mut() else { return };
                for first_word in (0..16).step_by(L::WORDS_IN_REGISTER) {
                    step_column::<L, C>(circuit, three, replaced, first_word);
                }
            }
        }
    }
}

/// Left of a piece's first column is the last column of the piece in the word before, and likewise on the right.
/// The first and the last word of a vector get a wrong neighbour, at the outer edge of the halo.
#[inline(always)]
fn add_outer_columns(columns: &mut Columns, start: usize) {
    const LENGTH: usize = size_of::<Strip>() / size_of::<u32>();
    let words: &mut [u32] = cast_slice_mut(columns);
    let [before, first, last, after] =
        [start - 1, start, start + 31, start + 32].map(|column| column * LENGTH);
    words.copy_within(last - 1..last - 1 + LENGTH, before);
    words.copy_within(first + 1..first + 1 + LENGTH, after);
}

/// Steps the middle one of `three` columns, and puts the result in the place of the one that is `replaced`.
///
/// Three rows of whole vectors would not fit the registers of most processors. So this steps one register's words,
/// from `first_word` on. The other words are not stored, and the compiler leaves out the work on them.
#[inline(always)]
fn step_column<L: Lanes, C: Circuit>(
    circuit: &C,
    three: &mut [Strip; 3],
    replaced: usize,
    first_word: usize,
) {
    // Above a piece's first row is the last row of the piece in the bit before, and likewise below.
    let mut above = moved!(row_of::<L>(three, STRIP_ROWS - 1, first_word), shl(1));
    let mut even = row_of::<L>(three, 0, first_word);
    let below_last = moved!(even, shr(1));
    for y in (0..STRIP_ROWS).step_by(2) {
        let odd = row_of(three, y + 1, first_word);
        let below = if y + 2 < STRIP_ROWS { row_of(three, y + 2, first_word) } else { below_last };
        let pair = [circuit.next(even, odd, above), circuit.next(odd, even, below)];
        for (row, next) in three[replaced].0[y..].iter_mut().zip(pair) {
            row[first_word..][..L::WORDS_IN_REGISTER].copy_from_slice(&next.words()[..L::WORDS_IN_REGISTER]);
        }
        above = odd;
        even = below;
    }
}

#[inline(always)]
fn row_of<L: Lanes>(three: &[Strip; 3], y: usize, first_word: usize) -> Row<L> {
    let mut rows = [[0; 16]; 3];
    for (row, column) in rows.iter_mut().zip(three) {
        row[..L::WORDS_IN_REGISTER].copy_from_slice(&column.0[y][first_word..][..L::WORDS_IN_REGISTER]);
    }
    Row::new(L::load(&rows[0]), L::load(&rows[1]), L::load(&rows[2]))
}

/// Copies the strips of a stepped square to `target`, without the halo.
struct Store<'a> {
    core: &'a [Strip],
    source: &'a Block,
    target: &'a mut Block,
}

impl Job for Store<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Outcome {
        let own_words = L::load(&const { in_words(FIRST_WORD, LAST_WORD) });
        let mut outcome = Outcome::default();
        for (number, (strip, target)) in self.core.iter().zip(&mut self.target.0).enumerate() {
            let [mut live, mut unlike_source, mut unlike_target] = [L::splat(0); 3];
            for y in 0..STRIP_ROWS {
                let row = L::load(&strip.0[y]).and(own_words);
                live = live.or(row);
                unlike_source = unlike_source.or(row.xor(L::load(&self.source.0[number].0[y])));
                unlike_target = unlike_target.or(row.xor(L::load(&target.0[y])));
                target.0[y] = row.words();
            }
            outcome.occupied.0[number] = !live.zero_words() as u16;
            outcome.changed.0[number] = !(unlike_source.zero_words() | unlike_target.zero_words()) as u16;
        }
        outcome
    }
}
