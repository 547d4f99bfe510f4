//! Spaceships that have been taken off the field. Their places follow from the generation.
//!
//! A ship would keep tiles awake for ever, and soon reach the field's edge. So a ship that flies alone is
//! erased and listed here. Two rules keep that exact:
//!
//! - It is listed only if it never comes near another listed ship.
//! - It has a *lead*: a number of generations in which no cell of the field could get near it, even at the
//!   speed of light. When the lead has run out and no new one is found, the ship is put back.

use std::rc::Rc;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::REACH;
use super::course::{Course, Flight, Velocity};
use super::field::{AtEdge, Field, ROUND};
use super::lap::{LONGEST_SIDE, Lap, Shape};
use super::shapes::{Contents, Shapes};
use crate::Cell;
use crate::geometry::Area;

/// The commonest ships have the same population in every round. Only this often is any other looked for.
const THOROUGH_INTERVAL: u64 = 512;

/// A ship is taken with no other cell this near. Ships that fly closer together are taken as one.
const GAP: i128 = 8;

/// Most shapes are not ships, and ruling one out costs a step for each period that is tried. So the longest
/// period starts short, and grows by one for every `GENERATIONS_PER_PERIOD` that the soup has lived.
const FIRST_LONGEST_PERIOD: u64 = 4;
const LAST_LONGEST_PERIOD: u64 = 256;
const GENERATIONS_PER_PERIOD: u64 = 128;

const LONGEST_LEAD: u64 = 1024;

/// The table of courses is emptied at this size.
const MOST_COURSES: usize = 512;

#[derive(Debug)]
struct Ship {
    course: Rc<Course>,
    /// The generation in which it had its course's first phase, and that phase's corner then.
    start: u64,
    corner: Cell,
    /// The length of its last lead, and the generation at which that ends.
    lead: u64,
    lead_end: u64,
}

impl Ship {
    /// Where the course's corner is during the period that `generation` is in.
    fn corner_at(&self, generation: u64) -> Cell {
        let Velocity { dx, dy, period } = self.course.velocity;
        let periods = (generation - self.start) as i64 / period;
        Cell::new(self.corner.x + periods * dx, self.corner.y + periods * dy)
    }

    /// A rectangle around its cells in `generation`.
    fn area_at(&self, generation: u64) -> Area {
        let corner = self.corner_at(generation);
        self.course.envelope.shifted(corner.x.into(), corner.y.into())
    }

    /// A steadily moving rectangle that holds the ship from `generation` on, and a `margin` around it.
    fn flight(&self, generation: u64, margin: i128) -> Flight {
        // The envelope moves in jumps, so it is up to one jump ahead of a steady motion or behind it.
        let velocity = self.course.velocity;
        let jump = velocity.dx.abs().max(velocity.dy.abs());
        Flight { area: self.area_at(generation).grown(i128::from(jump) + margin), velocity }
    }

    /// Finds a new lead, if there is one of a round or more. It tries twice the last one first.
    fn renew_lead(&mut self, field: &Field) -> bool {
        let now = field.generation();
        let present_area = self.area_at(now);
        self.lead = (2 * self.lead).min(LONGEST_LEAD);
        while self.lead >= ROUND {
            self.lead_end = now + self.lead;
            let swept = present_area.union(self.area_at(self.lead_end));
            if field.is_clear(swept.grown(i128::from(self.lead) + REACH)) {
                return true;
            }
            self.lead /= 2;
        }
        false
    }

    fn put_back(&self, field: &mut Field) -> Result<(), AtEdge> {
        let now = field.generation();
        let corner = self.corner_at(now);
        let phases = &self.course.phases;
        let phase = &phases[(now - self.start) as usize % phases.len()];
        field
            .draw(self.area_at(now), phase.iter().map(|cell| Cell::new(corner.x + cell.x, corner.y + cell.y)))
    }
}

#[derive(Debug, Default)]
pub(super) struct Fleet {
    ships: Vec<Ship>,
    /// No lead ends before this generation.
    first_lead_end: u64,
    /// The tiles that are still to be searched for a ship.
    suspects: Vec<u32>,
    /// The ships that have been seen so far, in any soup.
    courses: HashMap<Shape, Rc<Course>, FxBuildHasher>,
}

impl Fleet {
    pub(super) fn clear(&mut self) {
        self.ships.clear();
        self.suspects.clear();
        self.first_lead_end = u64::MAX;
    }

    pub(super) fn len(&self) -> usize {
        self.ships.len()
    }

    pub(super) fn contents(&self) -> impl Iterator<Item = &Contents> {
        self.ships.iter().map(|ship| &ship.course.contents)
    }

    /// Whether every ship stays clear of all the cells that the field has used, from `generation` on.
    pub(super) fn has_left(&self, field: &Field, generation: u64) -> bool {
        let used = Flight { area: field.used_area(), velocity: Velocity::ZERO };
        self.ships.iter().all(|ship| !ship.flight(generation, REACH).may_meet(used))
    }

    /// Makes sure that no listed ship is disturbed in the coming round. Call it before each round.
    #[inline]
    pub(super) fn protect(&mut self, field: &mut Field) -> Result<(), AtEdge> {
        let now = field.generation();
        if now < self.first_lead_end {
            return Ok(());
        }
        let is_threatened = |ship: &mut Ship| ship.lead_end <= now && !ship.renew_lead(field);
        let threatened: Vec<Ship> = self.ships.extract_if(.., is_threatened).collect();
        self.first_lead_end = self.ships.iter().map(|ship| ship.lead_end).min().unwrap_or(u64::MAX);
        threatened.iter().try_for_each(|ship| ship.put_back(field))
    }

    /// Takes the ships that fly alone off the field.
    pub(super) fn take_ships(&mut self, field: &mut Field, shapes: &mut Shapes) -> Result<(), AtEdge> {
        let now = field.generation();
        field.list_suspects(now.is_multiple_of(THOROUGH_INTERVAL), &mut self.suspects);
        while let Some(tile) = self.suspects.pop() {
            let Some(bounds) = lone_group(field, tile) else { continue };
            let Some(course) = self.course_of(field, bounds, shapes) else { continue };

            let corner = bounds.to_rect().top_left();
            let ship = Ship { course, start: now, corner, lead: ROUND, lead_end: now };
            let flight = ship.flight(now, REACH);
            if self.ships.iter().all(|other| !flight.may_meet(other.flight(now, 0))) {
                field.erase(bounds)?;
                self.ships.push(ship);
                self.first_lead_end = now;
            }
        }
        Ok(())
    }

    /// The course of the cells within `bounds`, if they are a ship.
    fn course_of(&mut self, field: &Field, bounds: Area, shapes: &mut Shapes) -> Option<Rc<Course>> {
        let patience = FIRST_LONGEST_PERIOD + field.generation() / GENERATIONS_PER_PERIOD;
        let longest_period = patience.min(LAST_LONGEST_PERIOD);
        let shape = field.present().rows(bounds);
        if let Some(known) = self.courses.get(&shape) {
            // What is known from earlier soups must not change how this one is run.
            return (known.phases.len() as u64 <= longest_period).then(|| known.clone());
        }
        let lap = Lap::of(shape, longest_period, field.stepper())?;
        let course = Rc::new(Course::of(lap, shapes)?);
        if self.courses.len() == MOST_COURSES {
            self.courses.clear();
        }
        self.courses.insert(shape, course.clone());
        Some(course)
    }
}

/// The bounds of a small group that has the cells of `tile`, and nothing else near it.
fn lone_group(field: &Field, tile: u32) -> Option<Area> {
    let layer = field.present();
    layer.enclose(layer.bounds_of(tile as usize)?, GAP, LONGEST_SIDE)
}
