//! The lane and timing of a ship, and the way back from those numbers to the ship.
//!
//! ```text
//!          lane -1  . . . | . .       A ship that flies east. Its lane is the leftmost that any of its
//!          lane  0  . . . + . .       phases touches: 1. Its timing is the generation in which a cell
//!          lane  1  o o . | . .       first reaches the line through (0, 0), marked +.
//!          lane  2  o o o | . .
//! ```
//!
//! Two ships can share both numbers: a ship and its mirror image, or two that are less than one period's move apart.
//! These *variants* are numbered in the order of their cells at the line, so the number depends on the ship alone, and
//! not on the phase or orientation in which it was given.

mod direction;

use std::fmt;
use std::str::FromStr;

pub use direction::Direction;

use crate::digits::parse_coordinate;
use crate::error::quoted;
use crate::motion::{Offset, Track, gcd};
use crate::{Error, ErrorKind, Orientation, Placement, Result};

/// Where and when a ship flies. With the kind of ship, it fixes every cell of every generation.
///
/// For a direction whose [step](Direction::step) is (dx, dy), the cell (x, y) is on lane y·dx − x·dy, and is x·dx + y·dy
/// ahead of (0, 0). [`aim`](crate::construct::aim) puts a ship or a gun on a flight.
///
/// Its text is `DIRECTION,LANE,TIMING`, and then `,VARIANT` unless that is 0.
///
/// ```
/// use sparselife::{analysis, catalog};
///
/// let glider = catalog::get("glider")?;
/// let flight = analysis::identify(&glider)?.flight().unwrap();
/// assert_eq!((flight.direction.step(), flight.lane, flight.timing), ((1, 1), -1, -8));
/// assert_eq!(flight, "se,-1,-8".parse()?);
///
/// // Ten cells further back, it is on the same lane and forty generations later.
/// assert_eq!(analysis::identify(&glider.shifted(-10, -10)?)?.flight(), Some(flight.delayed(40)));
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flight {
    /// The way that it flies.
    pub direction: Direction,
    /// The least lane that a cell of any phase is on.
    pub lane: i64,
    /// The first generation in which a cell is level with (0, 0) or ahead of it, counted from the pattern as it was
    /// given. It is negative if that has happened already.
    pub timing: i64,
    /// Tells apart the ships of one kind that share the rest, such as mirror images. It is always 0 for a glider.
    pub variant: u32,
}

/// One way to put a ship on a lane.
struct Variant {
    /// Its cells in the generation of its `timing`.
    cells: Vec<Offset>,
    timing: i128,
    orientation: Orientation,
    /// The move after the turn.
    shift: Offset,
}

impl Flight {
    /// A flight of variant 0.
    pub fn new(direction: Direction, lane: i64, timing: i64) -> Flight {
        Flight { direction, lane, timing, variant: 0 }
    }

    /// The flight of a ship that is so many `generations` behind, or if they are negative, ahead.
    #[must_use]
    pub fn delayed(self, generations: i64) -> Flight {
        Flight { timing: self.timing.saturating_add(generations), ..self }
    }

    /// That of `ship`, whose time 0 is `generation`, under a rule that allows these `orientations`. `None` if it does not
    /// move, or is so far off that a number does not fit.
    pub(crate) fn of(ship: &Track, generation: i128, orientations: &[Orientation]) -> Option<Flight> {
        let direction = Direction::of(ship.cycle.recurrence.displacement)?;
        let lane = lane_of(ship, Orientation::Identity, direction);
        let own = Variant::new(ship, Orientation::Identity, (0, 0), direction);
        let timing = i64::try_from(own.timing + generation);
        let variant = variants(ship, direction, lane, orientations)
            .iter()
            .position(|other| other.cells == own.cells)?;
        Some(Flight { direction, lane: lane.try_into().ok()?, timing: timing.ok()?, variant: variant as u32 })
    }

    /// What puts `ship` on this flight. The arguments are those of [`of`](Self::of).
    pub(crate) fn placement(
        self,
        ship: &Track,
        generation: i128,
        orientations: &[Orientation],
    ) -> Result<Placement> {
        let variants = variants(ship, self.direction, self.lane.into(), orientations);
        let Some(variant) = variants.get(self.variant as usize) else {
            let message = match variants.len() {
                0 => format!("the ship cannot be turned to fly {}", self.direction),
                count => {
                    format!("the ship's variants are 0 to {}, and there is no {}", count - 1, self.variant)
                }
            };
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        };

        // It is too late by so many generations. Whole periods of those are made up by a move.
        let recurrence = ship.cycle.recurrence;
        let (periods, generations) =
            recurrence.in_periods(variant.timing + generation - i128::from(self.timing));
        let (dx, dy) = variant.orientation.turned(widened(recurrence.displacement));
        let narrowed =
            |cells: i128| i64::try_from(cells).map_err(|_| Error::outside_plane("the aimed pattern"));
        let shift = (narrowed(variant.shift.0 + periods * dx)?, narrowed(variant.shift.1 + periods * dy)?);
        Ok(Placement { generations, orientation: variant.orientation, shift })
    }
}

impl fmt::Display for Flight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Flight { direction, lane, timing, variant } = self;
        match variant {
            0 => f.pad(&format!("{direction},{lane},{timing}")),
            _ => f.pad(&format!("{direction},{lane},{timing},{variant}")),
        }
    }
}

impl FromStr for Flight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let no_flight = || {
            let expected = "DIRECTION,LANE,TIMING[,VARIANT], such as se,-1,40";
            Error::new(
                ErrorKind::InvalidArgument,
                format!("{} is no flight; expected {expected}", quoted(text)),
            )
        };
        let fields: Vec<&str> = text.split(',').map(str::trim).collect();
        let (direction, lane, timing, variant) = match fields[..] {
            [direction, lane, timing] => (direction, lane, timing, "0"),
            [direction, lane, timing, variant] => (direction, lane, timing, variant),
            _ => return Err(no_flight()),
        };
        Ok(Flight {
            direction: direction.parse()?,
            lane: parse_coordinate(lane).map_err(|_| no_flight())?,
            timing: parse_coordinate(timing).map_err(|_| no_flight())?,
            variant: variant.parse().map_err(|_| no_flight())?,
        })
    }
}

fn widened((dx, dy): (i64, i64)) -> Offset {
    (dx.into(), dy.into())
}

fn lane_of(ship: &Track, orientation: Orientation, direction: Direction) -> i128 {
    let cells = (0..ship.cycle.recurrence.period).flat_map(|time| ship.cells_at(time.into()));
    cells.map(|cell| direction.lane(orientation.turned(cell))).min().unwrap_or(0)
}

/// The different ships that `ship` can be turned and moved into, which fly along `lane` in `direction`.
fn variants(ship: &Track, direction: Direction, lane: i128, orientations: &[Orientation]) -> Vec<Variant> {
    let displacement = ship.cycle.recurrence.displacement;
    let steps_per_period = i128::from(gcd(displacement.0.unsigned_abs(), displacement.1.unsigned_abs()));
    let (step_x, step_y) = direction.wide_step();
    let (next_lane_x, next_lane_y) = direction.to_next_lane();

    let mut variants = Vec::new();
    for &orientation in orientations {
        if orientation.turned(widened(displacement)) != (steps_per_period * step_x, steps_per_period * step_y)
        {
            continue;
        }
        let lanes = lane - lane_of(ship, orientation, direction);
        for steps in 0..steps_per_period {
            let shift = (lanes * next_lane_x + steps * step_x, lanes * next_lane_y + steps * step_y);
            variants.push(Variant::new(ship, orientation, shift, direction));
        }
    }
    variants.sort_by(|a, b| a.cells.cmp(&b.cells));
    variants.dedup_by(|a, b| a.cells == b.cells);
    variants
}

impl Variant {
    fn new(ship: &Track, orientation: Orientation, shift: Offset, direction: Direction) -> Variant {
        let cells_at = |time: i128| {
            let turned = ship.cells_at(time).map(move |cell| orientation.turned(cell));
            turned.map(move |(x, y)| (x + shift.0, y + shift.1))
        };
        let recurrence = ship.cycle.recurrence;
        let period = i128::from(recurrence.period);
        let gain_per_period = direction.ahead(orientation.turned(widened(recurrence.displacement)));
        // Each phase reaches the line after some whole periods. The earliest of them counts.
        let arrival = |phase: i128| {
            let front = cells_at(phase).map(|cell| direction.ahead(cell)).max().unwrap_or(0);
            phase - front.div_euclid(gain_per_period) * period
        };
        let timing = (0..period).map(arrival).min().unwrap_or(0);
        let mut cells: Vec<Offset> = cells_at(timing).collect();
        cells.sort_unstable();
        Variant { cells, timing, orientation, shift }
    }
}
