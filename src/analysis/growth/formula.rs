//! A formula for every P-th generation of a pattern that grows linearly.
//!
//! Such a pattern is a few *bodies*, each with its own displacement per P generations, joined by
//! *streams* that lengthen by one repeat each time:
//!
//! ```text
//!   n = 0    gun o o o head              the gun stays, the head moves on,
//!   n = 1    gun o o o o head            and the stream between them fits both
//!   n = 2    gun o o o o o head
//! ```
//!
//! A formula is fitted to a few generations, so it is only a guess until it is [proved](super::proof).

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::lab::{Lab, Outcome};
use crate::analysis::space::Vector;
use crate::hashing::{Key, KeyMap};
use crate::{Cell, Pattern};

/// Fitting gives up on a pattern with more velocities than this.
const MOST_BODIES: usize = 32;

/// `cell`, moved `times` by `vector`.
pub(super) fn along(cell: Cell, (dx, dy): Vector, times: i64) -> Cell {
    Cell::new(cell.x + times * dx, cell.y + times * dy)
}

fn between(from: Cell, to: Cell) -> Vector {
    (to.x - from.x, to.y - from.y)
}

/// The cells between two bodies, as rows of evenly spaced copies.
#[derive(Debug)]
pub(super) struct Stream {
    /// The displacements of the two bodies.
    pub(super) ends: [Vector; 2],
    /// For each cell of one repeat, the numbers of its first and last copy at n = 0.
    pub(super) rows: BTreeMap<Cell, (i64, i64)>,
}

impl Stream {
    /// From one repeat to the next.
    pub(super) fn pitch(&self) -> Vector {
        between(self.ends[0].into(), self.ends[1].into())
    }

    /// The number of the repeat that `cell` lies in.
    pub(super) fn repeat_of(&self, cell: Cell) -> i64 {
        let (dx, dy) = self.pitch();
        (cell.x * dx + cell.y * dy).div_euclid(dx * dx + dy * dy)
    }

    fn insert(&mut self, cell: Cell) {
        let repeat = self.repeat_of(cell);
        let row = self.rows.entry(along(cell, self.pitch(), -repeat)).or_insert((repeat, repeat));
        *row = (row.0.min(repeat), row.1.max(repeat));
    }

    fn cells(&self, n: i64) -> impl Iterator<Item = Cell> {
        self.rows.iter().flat_map(move |(&cell, &(first, last))| {
            (first..=last + n).map(move |repeat| along(along(cell, self.ends[0], n), self.pitch(), repeat))
        })
    }
}

#[derive(Debug)]
pub(super) struct Formula {
    /// P: the generations from one n to the next.
    pub(super) period: u64,
    /// The cells at n = 0 that keep each displacement for ever.
    pub(super) bodies: BTreeMap<Vector, Vec<Cell>>,
    pub(super) streams: Vec<Stream>,
}

impl Formula {
    /// Fits a formula to `start` and what follows it. `far` must be more repeats than any stream has yet.
    pub(super) fn fit(lab: &mut Lab, start: &Pattern, period: u64, far: i64) -> Outcome<Option<Formula>> {
        let evidence = Evidence::gather(lab, start, period, far)?;
        let Some(displacements) = evidence.displacements(lab)? else { return Ok(None) };
        let (mut bodies, mut streams) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        for &cell in &evidence.start {
            lab.handle(displacements.len() as u128)?;
            let own: Vec<Vector> =
                displacements.iter().copied().filter(|&d| evidence.travels(cell, d)).collect();
            own.iter().for_each(|&displacement| bodies.entry(displacement).or_default().push(cell));
            let pairs = own.iter().flat_map(|&a| own.iter().filter(move |&&b| a < b).map(move |&b| [a, b]));
            let length = |[a, b]: &[Vector; 2]| a.0.abs_diff(b.0) + a.1.abs_diff(b.1);
            if let Some(ends) = pairs.filter(|&ends| evidence.fills(cell, ends)).max_by_key(length) {
                streams.entry(ends).or_insert_with(|| Stream { ends, rows: BTreeMap::new() }).insert(cell);
            }
        }
        Ok((!streams.is_empty()).then(|| Formula {
            period,
            bodies,
            streams: streams.into_values().collect(),
        }))
    }

    /// About how many cells there are at generation n·P.
    pub(super) fn size(&self, n: i64) -> u128 {
        let rows: usize = self.streams.iter().map(|stream| stream.rows.len()).sum();
        self.bodies.values().map(Vec::len).sum::<usize>() as u128 + rows as u128 * n as u128
    }

    /// What the formula says of generation n·P.
    pub(super) fn pattern(&self, lab: &mut Lab, n: i64) -> Outcome<Pattern> {
        // These cells go straight into a tree, which costs less than listing them.
        lab.handle(self.size(n) / 4)?;
        lab.check_room(self.size(n) / 4)?;
        let bodies =
            self.bodies.iter().flat_map(|(&d, cells)| cells.iter().map(move |&cell| along(cell, d, n)));
        Ok(bodies.chain(self.streams.iter().flat_map(|stream| stream.cells(n))).collect())
    }
}

/// The real pattern at a few values of n.
#[derive(Debug)]
struct Evidence {
    period: i64,
    start: Vec<Cell>,
    /// The cells at n = 1.
    next: Vec<Cell>,
    later: Vec<(i64, KeyMap<()>)>,
}

impl Evidence {
    fn gather(lab: &mut Lab, start: &Pattern, period: u64, far: i64) -> Outcome<Self> {
        let mut universe = lab.universe(start)?;
        let mut evidence =
            Self { period: period as i64, start: lab.cells(start)?, next: vec![], later: vec![] };
        for n in [1, 2, 3, far, far + 1] {
            let generations = n as u64 * period - universe.generation();
            lab.advance(&mut universe, generations)?;
            let pattern = lab.snapshot(&universe)?;
            let cells = lab.cells(&pattern)?;
            evidence.later.push((n, cells.iter().map(|cell| (Key(cell.x, cell.y), ())).collect()));
            if n == 1 {
                evidence.next = cells;
            }
        }
        Ok(evidence)
    }

    fn always(&self, place_at: impl Fn(i64) -> Cell) -> bool {
        self.later.iter().all(|(n, cells)| cells.contains_key(&Key(place_at(*n).x, place_at(*n).y)))
    }

    /// Whether there is always a live cell on the course from `cell`.
    fn travels(&self, cell: Cell, displacement: Vector) -> bool {
        self.always(|n| along(cell, displacement, n))
    }

    /// Whether there are always live cells between the two courses from `cell`.
    fn fills(&self, cell: Cell, [a, b]: [Vector; 2]) -> bool {
        let mixed = |n: i64, k: i64| along(along(cell, a, k), b, n - k);
        self.always(|n| mixed(n, 1)) && self.always(|n| mixed(n, n / 2))
    }

    /// Those of `cells`, which are in reading order, that light from `centre` reaches in a period.
    fn around<'a>(&self, cells: &'a [Cell], centre: Cell) -> impl Iterator<Item = &'a Cell> {
        let (first, reach) = (cells.partition_point(|cell| cell.y < centre.y - self.period), self.period);
        let rows = cells[first..].iter().take_while(move |cell| cell.y <= centre.y + reach);
        rows.filter(move |cell| (cell.x - centre.x).abs() <= reach)
    }

    /// Displacements that account for every cell at n = 1.
    fn displacements(&self, lab: &mut Lab) -> Outcome<Option<BTreeSet<Vector>>> {
        let mut found = BTreeSet::new();
        for &cell in &self.next {
            let explains = |&displacement: &Vector| {
                let source = along(cell, displacement, -1);
                self.start.binary_search(&source).is_ok() && self.travels(source, displacement)
            };
            if found.iter().any(explains) {
                continue;
            }
            lab.handle(self.start.len() as u128 / 4)?;
            let source =
                self.around(&self.start, cell).find(|&&source| self.travels(source, between(source, cell)));
            let Some(&source) = source.filter(|_| found.len() < MOST_BODIES) else { return Ok(None) };
            let courses = self.courses(source);
            found.extend(courses.first().into_iter().chain(courses.last()));
        }
        Ok(Some(found))
    }

    /// The displacements that `source` keeps, in order. In a stream they run from that of one end to
    /// that of the other.
    fn courses(&self, source: Cell) -> Vec<Vector> {
        let targets = self.around(&self.next, source).map(|&target| between(source, target));
        let mut courses: Vec<Vector> = targets.filter(|&course| self.travels(source, course)).collect();
        // A course that creeps along the stream, past one of its ends, fails from that end's cells.
        let [first, second, _, ..] = courses[..] else { return courses };
        for direction in [-1, 1] {
            for cell in
                (1..).map(|steps| along(source, between(first.into(), second.into()), direction * steps))
            {
                let kept: Vec<Vector> =
                    courses.iter().copied().filter(|&course| self.travels(cell, course)).collect();
                if kept.len() < 2 || self.start.binary_search(&cell).is_err() {
                    break;
                }
                courses = kept;
            }
        }
        courses
    }
}
