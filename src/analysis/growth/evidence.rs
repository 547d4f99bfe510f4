//! A few real generations of a growing pattern, and how its cells seem to move in them.
//!
//! A [formula](super::formula) needs to know how far each part of the pattern moves in a period P. But a live cell
//! carries no label, so we cannot see where it went. We can only test a guess. A cell *keeps moving* by a displacement
//! if, in each generation n·P that was sampled, there is a live cell n displacements away from it.
//!
//! ```text
//!   n = 0    gun o a head            The gun keeps moving by 0 places, and the head by 1.
//!   n = 1    gun o o o head          The cell `a` passes both tests, and that
//!   n = 2    gun o o o o head        shows that it lies in the stream between them.
//! ```
//!
//! A cell of a stream passes for any displacement that keeps it on the stream's cells. So it may have many.

use std::collections::BTreeSet;

use crate::analysis::runner::{Counted, Outcome, Runner};
use crate::motion::Vector;
use crate::{Cell, Pattern};

/// Fitting gives up on a pattern with more velocities than this.
const MOST_BODIES: usize = 32;

#[derive(Debug)]
pub(super) struct Evidence {
    period: i64,
    /// The cells at n = 0, in reading order.
    start: Counted<Vec<Cell>>,
    /// The first is of n = 1.
    samples: Vec<Sample>,
}

/// The live cells of generation n·P, in reading order.
#[derive(Debug)]
struct Sample {
    n: i64,
    cells: Counted<Vec<Cell>>,
}

impl Evidence {
    /// Samples n = 1, 2 and 3, which rule out most wrong displacements. One that is a little faster than the head
    /// of a stream passes those, since it stays on the stream for a while. So `far` and `far + 1` are sampled too,
    /// by when it has run past the head.
    pub(super) fn gather(runner: &mut Runner, start: &Pattern, period: u64, far: i64) -> Outcome<Self> {
        let mut universe = runner.universe(start)?;
        let start = runner.cells(start)?;
        let mut samples = Vec::new();
        for n in [1, 2, 3, far, far + 1] {
            let pattern = runner.snapshot_at(&mut universe, n as u64 * period)?;
            samples.push(Sample { n, cells: runner.cells(&pattern)? });
        }
        Ok(Self { period: period as i64, start, samples })
    }

    /// The cells at n = 0.
    pub(super) fn start(&self) -> &[Cell] {
        &self.start
    }

    /// Whether the cell that `place_at` gives for n is alive, in every sample.
    fn is_always_alive(&self, place_at: impl Fn(i64) -> Cell) -> bool {
        self.samples.iter().all(|sample| sample.cells.binary_search(&place_at(sample.n)).is_ok())
    }

    pub(super) fn keeps_moving(&self, cell: Cell, displacement: Vector) -> bool {
        self.is_always_alive(|n| along(cell, displacement, n))
    }

    /// `cell` keeps moving by both `first` and `second`, which lead to places ever further apart. This tells whether
    /// copies of it fill the gap, as in a stream. Two are tested: the one next to the second place, and the middle one.
    pub(super) fn is_gap_filled(&self, cell: Cell, [first, second]: [Vector; 2]) -> bool {
        // Where the cell gets to in `n` moves, if `k` of them are by `first` and the others by `second`.
        let mixed = |n: i64, k: i64| along(along(cell, first, k), second, n - k);
        self.is_always_alive(|n| mixed(n, 1)) && self.is_always_alive(|n| mixed(n, n / 2))
    }

    fn is_alive_at_start(&self, cell: Cell) -> bool {
        self.start.binary_search(&cell).is_ok()
    }

    /// Those of `cells`, which are in reading order, that are at most P rows and columns from `centre`.
    /// Nothing moves further than that in P generations.
    fn within_reach(&self, cells: &[Cell], centre: Cell) -> impl Iterator<Item = Cell> {
        let reach = self.period;
        let first = cells.partition_point(|cell| cell.y < centre.y - reach);
        let in_rows = cells[first..].iter().copied().take_while(move |cell| cell.y <= centre.y + reach);
        in_rows.filter(move |cell| (cell.x - centre.x).abs() <= reach)
    }

    /// The displacements of the formula's bodies. Each cell at n = 1 must come from a cell at n = 0 that keeps moving,
    /// so displacements are added until that is true of all. `None` if none explains some cell, or there are too many.
    pub(super) fn body_displacements(&self, runner: &mut Runner) -> Outcome<Option<BTreeSet<Vector>>> {
        let mut found = BTreeSet::new();
        for &cell in self.samples[0].cells.iter() {
            let explains_cell = |&displacement: &Vector| {
                let origin = along(cell, displacement, -1);
                self.is_alive_at_start(origin) && self.keeps_moving(origin, displacement)
            };
            if found.iter().any(explains_cell) {
                continue;
            }
            runner.charge_cells(self.start.len() as u128 / 4)?;
            if found.len() >= MOST_BODIES {
                return Ok(None);
            }
            let leads_to_cell = |&origin: &Cell| self.keeps_moving(origin, between(origin, cell));
            let Some(origin) = self.within_reach(&self.start, cell).find(leads_to_cell) else {
                return Ok(None);
            };
            // If the origin lies in a stream it has many. The two extremes are those of the bodies at the ends.
            let moves = self.moves_of(origin);
            found.extend(moves.first());
            found.extend(moves.last());
        }
        Ok(Some(found))
    }

    /// All the displacements by which `origin` keeps moving, in the reading order of where they lead.
    fn moves_of(&self, origin: Cell) -> Vec<Vector> {
        let mut moves: Vec<Vector> =
            self.within_reach(&self.samples[0].cells, origin).map(|target| between(origin, target)).collect();
        moves.retain(|&displacement| self.keeps_moving(origin, displacement));
        if moves.len() < 3 {
            return moves;
        }

        // So many mean a stream whose cells are close together. A displacement that is slightly too fast may then still
        // be on the stream in the last sample, if it starts far from the head. Starting nearer the head, it is not. So
        // go along the stream both ways, from copy to copy of the origin, and keep what holds for all of them.
        let spacing = between(moves[0].into(), moves[1].into());
        for direction in [-1, 1] {
            let mut copy = along(origin, spacing, direction);
            while self.is_alive_at_start(copy) {
                let mut shared = moves.clone();
                shared.retain(|&displacement| self.keeps_moving(copy, displacement));
                if shared.len() < 2 {
                    // This cell is not part of the stream.
                    break;
                }
                moves = shared;
                copy = along(copy, spacing, direction);
            }
        }
        moves
    }
}

/// `cell`, moved `times` by `vector`.
pub(super) fn along(cell: Cell, (dx, dy): Vector, times: i64) -> Cell {
    Cell::new(cell.x + times * dx, cell.y + times * dy)
}

/// The move that leads `from` one cell `to` another.
pub(super) fn between(from: Cell, to: Cell) -> Vector {
    (to.x - from.x, to.y - from.y)
}
