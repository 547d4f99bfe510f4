//! A formula for every P-th generation of a pattern that grows linearly.
//!
//! Such a pattern consists of a few *bodies*, each of which moves by its own displacement every P
//! generations, and of *streams* between them. A stream is a row of copies of the same cells, its
//! *repeats*. As its two ends move apart, it gains one repeat every P generations. Generation n·P is:
//!
//! ```text
//!   n = 0    gun o o o head              The gun stays and the head moves right.
//!   n = 1    gun o o o o head            Each `o` is a repeat.
//!   n = 2    gun o o o o o head
//! ```
//!
//! Moved like the gun, the repeats of n = 0 are still there at every n. Moved like the head, they are
//! too. That is how a stream is recognised: its cells belong to both bodies.
//!
//! A formula is fitted to a few generations, so it is only a guess until it is [proved](super::proof).

use std::collections::BTreeMap;

use super::evidence::{Evidence, along, between};
use crate::analysis::runner::{Outcome, Runner};
use crate::limits::Claim;
use crate::motion::Vector;
use crate::{Cell, Pattern};

/// What a cell takes in a body's list or a stream's map, which may be half empty.
const BYTES_PER_ENTRY: usize = 2 * size_of::<(Cell, Repeats)>();

/// The cells between two bodies, as rows of evenly spaced copies.
#[derive(Debug)]
pub(super) struct Stream {
    /// The displacements of the two bodies.
    pub(super) ends: [Vector; 2],
    /// For each cell of repeat 0, the repeats that have a copy of it at n = 0.
    pub(super) rows: BTreeMap<Cell, Repeats>,
}

/// The repeats from `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repeats {
    first: i64,
    last: i64,
}

impl Stream {
    /// The move from one repeat to the next, which is how far the ends move apart in P generations.
    pub(super) fn pitch(&self) -> Vector {
        let [from, to] = self.ends;
        between(from.into(), to.into())
    }

    /// The number of the repeat that `cell` lies in: how many pitches it is along the stream from (0, 0).
    pub(super) fn repeat_of(&self, cell: Cell) -> i64 {
        let (dx, dy) = self.pitch();
        (cell.x * dx + cell.y * dy).div_euclid(dx * dx + dy * dy)
    }

    /// The first cell of every row, and the last cell of every row.
    pub(super) fn outermost_repeats(&self) -> [Pattern; 2] {
        let firsts = self.rows.iter().map(|(&cell, repeats)| along(cell, self.pitch(), repeats.first));
        let lasts = self.rows.iter().map(|(&cell, repeats)| along(cell, self.pitch(), repeats.last));
        [firsts.collect(), lasts.collect()]
    }

    fn insert(&mut self, cell: Cell) {
        let repeat = self.repeat_of(cell);
        let in_repeat_zero = along(cell, self.pitch(), -repeat);
        let row = self.rows.entry(in_repeat_zero).or_insert(Repeats { first: repeat, last: repeat });
        row.first = row.first.min(repeat);
        row.last = row.last.max(repeat);
    }

    /// The cells at generation n·P. Each row has moved with the first end, and gained `n` repeats.
    fn cells(&self, n: i64) -> impl Iterator<Item = Cell> {
        self.rows.iter().flat_map(move |(&cell, repeats)| {
            let moved = along(cell, self.ends[0], n);
            (repeats.first..=repeats.last + n).map(move |repeat| along(moved, self.pitch(), repeat))
        })
    }
}

#[derive(Debug)]
pub(super) struct Formula {
    /// P: the generations from one n to the next.
    pub(super) period: u64,
    /// For each displacement, the cells at n = 0 that move by it for ever.
    pub(super) bodies: BTreeMap<Vector, Vec<Cell>>,
    pub(super) streams: Vec<Stream>,
    _claim: Claim,
}

impl Formula {
    /// Fits a formula to `start` and what follows it. `far` must be more repeats than any stream has yet.
    pub(super) fn fit(
        runner: &mut Runner,
        start: &Pattern,
        period: u64,
        far: i64,
    ) -> Outcome<Option<Formula>> {
        let evidence = Evidence::gather(runner, start, period, far)?;
        let Some(displacements) = evidence.body_displacements(runner)? else { return Ok(None) };
        let mut bodies: BTreeMap<Vector, Vec<Cell>> = BTreeMap::new();
        let mut streams: BTreeMap<[Vector; 2], Stream> = BTreeMap::new();
        let mut claim = runner.claim(0, BYTES_PER_ENTRY)?;
        for &cell in evidence.start() {
            runner.charge_cells(displacements.len() as u128)?;
            let mut moves: Vec<Vector> = displacements.iter().copied().collect();
            moves.retain(|&displacement| evidence.keeps_moving(cell, displacement));
            runner.enlarge(&mut claim, moves.len() as u128, BYTES_PER_ENTRY)?;
            for &displacement in &moves {
                bodies.entry(displacement).or_default().push(cell);
            }
            if let Some(ends) = longest_stream(&evidence, cell, &moves) {
                streams.entry(ends).or_insert_with(|| Stream { ends, rows: BTreeMap::new() }).insert(cell);
            }
        }
        if streams.is_empty() {
            return Ok(None);
        }
        Ok(Some(Formula { period, bodies, streams: streams.into_values().collect(), _claim: claim }))
    }

    /// About how many cells there are at generation n·P.
    pub(super) fn size(&self, n: i64) -> u128 {
        let in_bodies: usize = self.bodies.values().map(Vec::len).sum();
        let gained_each_period: usize = self.streams.iter().map(|stream| stream.rows.len()).sum();
        in_bodies as u128 + gained_each_period as u128 * n as u128
    }

    /// What the formula says of generation n·P.
    pub(super) fn pattern(&self, runner: &mut Runner, n: i64) -> Outcome<Pattern> {
        // These cells go straight into a tree, which costs less than sorting them.
        runner.charge_cells(self.size(n) / 4)?;
        let _claim = runner.claim(self.size(n), size_of::<Cell>())?;
        let bodies = self
            .bodies
            .iter()
            .flat_map(|(&displacement, cells)| cells.iter().map(move |&cell| along(cell, displacement, n)));
        let streams = self.streams.iter().flat_map(|stream| stream.cells(n));
        Ok(bodies.chain(streams).collect())
    }
}

/// The ends of the stream that `cell` is part of, if any, given the `moves` that it keeps making, in
/// ascending order. Of several pairs of ends, the two that are furthest apart are taken.
fn longest_stream(evidence: &Evidence, cell: Cell, moves: &[Vector]) -> Option<[Vector; 2]> {
    let mut filled = Vec::new();
    for (index, &first) in moves.iter().enumerate() {
        for &second in &moves[index + 1..] {
            if evidence.is_gap_filled(cell, [first, second]) {
                filled.push([first, second]);
            }
        }
    }
    filled.into_iter().max_by_key(|&[(x1, y1), (x2, y2)]| x1.abs_diff(x2) + y1.abs_diff(y2))
}
