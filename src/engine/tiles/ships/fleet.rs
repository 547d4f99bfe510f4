//! The spaceships that have been set aside, and where they are.
//!
//! Ships with the same [`Course`] form a [`Convoy`], which moves as one. Most questions are answered for
//! a whole convoy from its outline, without a look at its ships.

use super::course::Course;
use crate::Cell;
use crate::engine::tiles::BYTES_PER_TILE;
use crate::geometry::Area;
use crate::motion::{Offset, Outline};
use crate::quadtree::{Leaf, set_bits};

/// A convoy is kept this small, so that looking through one is quick.
const MOST_SHIPS_IN_CONVOY: usize = 128;

/// The work of comparing two outlines.
const WORK_PER_COMPARISON: u64 = 30;

/// A ship counts against the budget as the tiles that it needs when it is put back, or when the pattern has been
/// saved and is opened again.
pub(in crate::engine::tiles) const BYTES_PER_SHIP: u128 = 3 * BYTES_PER_TILE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ship {
    pub(super) course: Course,
    /// Where its corner would have been when the fleet's age was 0.
    pub(super) origin: Offset,
}

#[derive(Clone, Debug)]
struct Convoy {
    course: Course,
    /// The origin of each ship, and the outline of them all.
    origins: Vec<Offset>,
    origins_outline: Outline,
}

#[derive(Clone, Debug)]
pub(in crate::engine::tiles) struct Fleet {
    convoys: Vec<Convoy>,
    ships: usize,
    /// The generations since the fleet was made. A universe limits its runs so that every ship's place fits `i64`;
    /// see [`Simulator`](crate::engine::Simulator).
    pub(super) age: i128,
    /// For this many generations, nothing in the tiles can meet any of these ships.
    pub(in crate::engine::tiles) safe_generations: u64,
}

impl Fleet {
    pub(in crate::engine::tiles) fn new() -> Self {
        Self { convoys: Vec::new(), ships: 0, age: 0, safe_generations: u64::MAX }
    }

    /// A fleet without ships, at the same generation.
    pub(super) fn empty_twin(&self) -> Self {
        Self { age: self.age, ..Self::new() }
    }

    pub(in crate::engine::tiles) fn len(&self) -> usize {
        self.ships
    }

    /// About the bytes that a clone takes.
    pub(in crate::engine::tiles) fn memory(&self) -> u64 {
        (size_of_val(&*self.convoys) + self.ships * size_of::<Offset>()) as u64
    }

    pub(in crate::engine::tiles) fn advance(&mut self, generations: u64) {
        self.age += i128::from(generations);
        self.safe_generations -= generations;
    }

    /// The cells that a ship on `course` has now, measured from its corner.
    pub(super) fn cells<'a>(&self, course: &'a Course) -> &'a Leaf {
        let (_, phase) = course.motion.in_periods(self.age);
        &course.phases[phase as usize]
    }

    /// How far the corner of a ship on `course` has come. It moves once in each period.
    fn travelled(&self, course: &Course) -> Offset {
        let (periods, _) = course.motion.in_periods(self.age);
        let (dx, dy) = course.motion.displacement;
        (periods * i128::from(dx), periods * i128::from(dy))
    }

    /// The corner during the present period of the ship on `course` from `origin`.
    pub(super) fn corner(&self, course: &Course, origin: Offset) -> Cell {
        let (right, down) = self.travelled(course);
        Cell::new((origin.0 + right) as i64, (origin.1 + down) as i64)
    }

    /// The outline during the present period of the ships on `course` from all of `origins`.
    #[inline]
    fn outline(&self, course: &Course, origins: &Outline) -> Outline {
        course.outline.placed_at(origins).placed_at(&Outline::of_point(self.travelled(course)))
    }

    pub(super) fn outline_of(&self, ship: &Ship) -> Outline {
        self.outline(&ship.course, &Outline::of_point(ship.origin))
    }

    pub(super) fn live_cells_of<'a>(&self, ship: &'a Ship) -> impl Iterator<Item = Cell> + use<'a> {
        let corner = self.corner(&ship.course, ship.origin);
        let rows = (corner.y..).zip(self.cells(&ship.course));
        rows.flat_map(move |(y, &row)| {
            set_bits(row.into()).map(move |x| Cell::new(corner.x + i64::from(x), y))
        })
    }

    pub(super) fn add(&mut self, Ship { course, origin }: Ship) {
        self.ships += 1;
        let point = Outline::of_point(origin);
        let latest_alike = self.convoys.iter_mut().rev().find(|convoy| convoy.course == course);
        match latest_alike.filter(|convoy| convoy.origins.len() < MOST_SHIPS_IN_CONVOY) {
            Some(convoy) => {
                convoy.origins.push(origin);
                convoy.origins_outline = convoy.origins_outline.union(&point);
            }
            None => self.convoys.push(Convoy { course, origins: vec![origin], origins_outline: point }),
        }
    }

    pub(super) fn remove(&mut self, ship: &Ship) {
        let point = Outline::of_point(ship.origin);
        self.convoys.retain_mut(|convoy| {
            if !convoy.origins_outline.covers(&point) || convoy.course != ship.course {
                return true;
            }
            convoy.origins.retain(|&origin| origin != ship.origin);
            convoy.origins_outline = Outline::around(convoy.origins.iter().copied()).unwrap_or(point);
            !convoy.origins.is_empty()
        });
        self.ships -= 1;
    }

    /// Whether `ship` will never have a neighbour in common with any ship of the fleet. Adds to `work`.
    pub(super) fn never_meets(&self, ship: &Ship, work: &mut u64) -> bool {
        let own_outline = self.outline_of(ship);
        self.convoys.iter().all(|convoy| {
            let from_origin_zero = self.outline(&convoy.course, &Outline::of_point((0, 0)));
            let mut is_clear_of = |origins: &Outline| {
                *work += WORK_PER_COMPARISON;
                let others = from_origin_zero.placed_at(origins);
                own_outline.stays_apart_from(ship.course.motion, &others, convoy.course.motion)
            };
            is_clear_of(&convoy.origins_outline)
                || convoy.origins.iter().all(|&origin| is_clear_of(&Outline::of_point(origin)))
        })
    }

    /// The least [lead](Outline::lead_over) that the ships have over `danger`. Those whose lead is below
    /// `enough` are left out of it, and shown to `too_near`.
    pub(super) fn least_lead(&self, danger: &Outline, enough: u64, mut too_near: impl FnMut(Ship)) -> u64 {
        let mut least = u64::MAX;
        for Convoy { course, origins, origins_outline } in &self.convoys {
            let from_origin_zero = self.outline(course, &Outline::of_point((0, 0)));
            let lead = |origins: &Outline| {
                let lead = from_origin_zero.placed_at(origins).lead_over(course.motion.displacement, danger);
                lead.filter(|&lead| lead >= enough)
            };
            if let Some(lead) = lead(origins_outline) {
                least = least.min(lead);
                continue;
            }
            for &origin in origins {
                match lead(&Outline::of_point(origin)) {
                    Some(lead) => least = least.min(lead),
                    None => too_near(Ship { course: course.clone(), origin }),
                }
            }
        }
        least
    }

    pub(in crate::engine::tiles) fn population(&self) -> u64 {
        let of_convoy = |Convoy { course, origins, .. }: &Convoy| {
            let (_, phase) = course.motion.in_periods(self.age);
            course.populations[phase as usize] * origins.len() as u64
        };
        self.convoys.iter().map(of_convoy).sum()
    }

    pub(in crate::engine::tiles) fn bounds(&self) -> Option<Area> {
        self.convoys.iter().filter_map(|convoy| self.bounds_of(convoy)).reduce(Area::union)
    }

    fn bounds_of(&self, convoy: &Convoy) -> Option<Area> {
        let one_ship = Area::around_bits(&self.cells(&convoy.course).map(u32::from))?;
        let (right, down) = self.travelled(&convoy.course);
        Some(Outline::of_area(one_ship).placed_at(&convoy.origins_outline).area().shifted(right, down))
    }

    /// The course and origin of each ship that may have cells in `window`.
    fn near(&self, window: Area) -> impl Iterator<Item = (&Course, Offset)> {
        self.convoys.iter().flat_map(move |Convoy { course, origins, origins_outline }| {
            // A ship overlaps the window only if its origin lies in this area.
            let (right, down) = self.travelled(course);
            let from = Area { left: window.left - 15, top: window.top - 15, ..window }.shifted(-right, -down);
            let origins =
                if from.intersection(origins_outline.area()).is_some() { &origins[..] } else { &[] };
            let is_inside = move |&&(x, y): &&Offset| from.covers(Area::square(x, y, 1));
            origins.iter().filter(is_inside).map(move |&origin| (course, origin))
        })
    }

    /// The corner and the cells of each ship that may have cells in `window`.
    pub(in crate::engine::tiles) fn ships_near(&self, window: Area) -> impl Iterator<Item = (Cell, &Leaf)> {
        self.near(window).map(|(course, origin)| (self.corner(course, origin), self.cells(course)))
    }

    /// The ship of which `cell` is a live cell.
    pub(super) fn owner_of(&self, cell: Cell) -> Option<Ship> {
        let (course, origin) = self.near(cell.into()).find(|&(course, origin)| {
            let corner = self.corner(course, origin);
            self.cells(course)[(cell.y - corner.y) as usize] >> (cell.x - corner.x) & 1 != 0
        })?;
        Some(Ship { course: course.clone(), origin })
    }

    pub(in crate::engine::tiles) fn is_alive(&self, cell: Cell) -> bool {
        self.owner_of(cell).is_some()
    }
}
