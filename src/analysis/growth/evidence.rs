//! The real generations that a [formula](super::formula) is fitted to, and the motions seen in them.
//!
//! Cells have no identity from one generation to another. So a cell is said to *travel* by a displacement
//! if, for each n that was sampled, there is a live cell n displacements away from it in generation n·P.
//! Such a displacement is one of the cell's *courses*. A cell of a stream has several.

use std::collections::BTreeSet;

use crate::analysis::runner::{Counted, Outcome, Runner};
use crate::hashing::{Key, KeyMap};
use crate::limits::Claim;
use crate::motion::Vector;
use crate::{Cell, Pattern};

/// Fitting gives up on a pattern with more velocities than this.
const MOST_BODIES: usize = 32;

/// What a cell takes in a table, which may be less than half full.
const BYTES_PER_TABLE_CELL: usize = 40;

#[derive(Debug)]
pub(super) struct Evidence {
    period: i64,
    /// The cells at n = 0 and at n = 1, in reading order.
    start: Counted<Vec<Cell>>,
    next: Counted<Vec<Cell>>,
    samples: Vec<Sample>,
}

/// The live cells of generation n·P.
#[derive(Debug)]
struct Sample {
    n: i64,
    cells: KeyMap<()>,
    _claim: Claim,
}

impl Sample {
    fn new(runner: &Runner, n: i64, cells: &[Cell]) -> Outcome<Self> {
        let claim = runner.claim(cells.len() as u128, BYTES_PER_TABLE_CELL)?;
        Ok(Self { n, cells: cells.iter().map(|cell| (Key(cell.x, cell.y), ())).collect(), _claim: claim })
    }

    fn is_alive(&self, cell: Cell) -> bool {
        self.cells.contains_key(&Key(cell.x, cell.y))
    }
}

impl Evidence {
    /// Samples n = 1, 2 and 3, which rule out most courses, and `far` and `far + 1`. By then a course that
    /// only moves along a stream has run off its end.
    pub(super) fn gather(runner: &mut Runner, start: &Pattern, period: u64, far: i64) -> Outcome<Self> {
        let mut universe = runner.universe(start)?;
        let start = runner.cells(start)?;
        let mut cells_at = |runner: &mut Runner, n: i64| {
            let pattern = runner.snapshot_at(&mut universe, n as u64 * period)?;
            runner.cells(&pattern)
        };
        let next = cells_at(runner, 1)?;
        let mut samples = vec![Sample::new(runner, 1, &next)?];
        for n in [2, 3, far, far + 1] {
            let cells = cells_at(runner, n)?;
            samples.push(Sample::new(runner, n, &cells)?);
        }
        Ok(Self { period: period as i64, start, next, samples })
    }

    /// The cells at n = 0.
    pub(super) fn start(&self) -> &[Cell] {
        &self.start
    }

    /// Whether the cell that `place_at` gives for n is alive, in every sample.
    fn is_always_alive(&self, place_at: impl Fn(i64) -> Cell) -> bool {
        self.samples.iter().all(|sample| sample.is_alive(place_at(sample.n)))
    }

    pub(super) fn travels(&self, cell: Cell, displacement: Vector) -> bool {
        self.is_always_alive(|n| along(cell, displacement, n))
    }

    /// Whether a stream fills the gap that opens between two courses of `cell`. Two places in the gap are
    /// tested: the one next to the second course, and the middle.
    pub(super) fn fills(&self, cell: Cell, [first, second]: [Vector; 2]) -> bool {
        // Where the cell gets to in `n` moves, if `k` of them follow the first course.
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

    /// The displacements of the bodies: enough of them that every cell at n = 1 has travelled there from a
    /// cell at n = 0. `None` if some cell has not, or there are too many.
    pub(super) fn displacements(&self, runner: &mut Runner) -> Outcome<Option<BTreeSet<Vector>>> {
        let mut found = BTreeSet::new();
        for &cell in self.next.iter() {
            let explains_cell = |&displacement: &Vector| {
                let origin = along(cell, displacement, -1);
                self.is_alive_at_start(origin) && self.travels(origin, displacement)
            };
            if found.iter().any(explains_cell) {
                continue;
            }
            runner.charge_cells(self.start.len() as u128 / 4)?;
            if found.len() >= MOST_BODIES {
                return Ok(None);
            }
            let leads_to_cell = |&origin: &Cell| self.travels(origin, between(origin, cell));
            let Some(origin) = self.within_reach(&self.start, cell).find(leads_to_cell) else {
                return Ok(None);
            };
            // In a stream, the first and last courses are those of the bodies at its ends.
            let courses = self.courses(origin);
            found.extend(courses.first());
            found.extend(courses.last());
        }
        Ok(Some(found))
    }

    /// The courses of `origin`, in reading order. A cell of a stream has those of the two ends, and one
    /// for each copy of itself that lies between where those two lead.
    fn courses(&self, origin: Cell) -> Vec<Vector> {
        let mut courses: Vec<Vector> =
            self.within_reach(&self.next, origin).map(|target| between(origin, target)).collect();
        courses.retain(|&course| self.travels(origin, course));
        if courses.len() < 3 {
            return courses;
        }

        // If the copies are close together, a course that is slightly faster than an end may not have
        // run off the stream yet in the last sample. From a copy nearer that end it has. So go from copy
        // to copy in both directions, and keep only the courses that they all have.
        let spacing = between(courses[0].into(), courses[1].into());
        for direction in [-1, 1] {
            let mut copy = along(origin, spacing, direction);
            while self.is_alive_at_start(copy) {
                let mut shared = courses.clone();
                shared.retain(|&course| self.travels(copy, course));
                if shared.len() < 2 {
                    // This cell is not part of the stream.
                    break;
                }
                courses = shared;
                copy = along(copy, spacing, direction);
            }
        }
        courses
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
