//! Spaceships that have been taken off the field. Their places follow from the generation.
//!
//! A ship would keep tiles awake for ever, and soon reach the field's edge. So a ship that flies alone is
//! erased and listed here. Two rules keep that exact:
//!
//! - It is listed only if it never comes near another listed ship.
//! - It has a *lead*: a number of generations in which no cell of the field could get near it, even at the
//!   speed of light. When the lead has run out and no new one is found, the ship is put back.

use super::field::{Field, ROUND};
use super::schedule::AtEdge;
use crate::Cell;
use crate::geometry::Area;
use crate::motion::{COMMON_PERIOD, Cycle, Path, REACH, Recogniser, Shape, Track};

/// The commonest ships have the same population in every round. Only this often is any other looked for.
const THOROUGH_INTERVAL: u64 = 512;

/// A ship is taken with no other cell this near. Ships that fly closer together are taken as one.
const GAP: i128 = 8;

/// Most shapes are not ships, and ruling one out costs a step for each period that is tried. So the longest
/// period starts at the common one, and grows by one for every `GENERATIONS_PER_PERIOD` that the soup has lived.
const LAST_LONGEST_PERIOD: u64 = 256;
const GENERATIONS_PER_PERIOD: u64 = 128;

const LONGEST_LEAD: u64 = 1024;

#[derive(Debug)]
struct Ship {
    /// Its time is the field's generation.
    track: Track,
    /// The length of its last lead, and the generation at which that ends.
    lead: u64,
    lead_end: u64,
}

impl Ship {
    /// Whether it stays out of reach of `other` from `generation` on.
    fn avoids(&self, other: Path, generation: u64) -> bool {
        self.track.path().times_near(other).is_none_or(|times| *times.end() < generation.into())
    }

    /// Finds a new lead, if there is one of a round or more. A glider gets a quarter further away during
    /// each lead, so that much more than the last one is tried first. A lead is a whole number of rounds.
    fn renew_lead(&mut self, field: &Field) -> bool {
        let now = field.generation();
        let present_area = self.track.envelope_at(now.into());
        self.lead = (self.lead + self.lead / 4).next_multiple_of(ROUND).min(LONGEST_LEAD);
        while self.lead >= ROUND {
            self.lead_end = now + self.lead;
            let swept = present_area.union(self.track.envelope_at(self.lead_end.into()));
            if field.is_clear(swept.grown(i128::from(self.lead) + i128::from(REACH))) {
                return true;
            }
            self.lead = self.lead / 2 / ROUND * ROUND;
        }
        false
    }

    fn put_back(&self, field: &mut Field) -> Result<(), AtEdge> {
        let now = field.generation().into();
        let cells = self.track.cells_at(now).map(|(x, y)| Cell::new(x as i64, y as i64));
        field.draw(self.track.envelope_at(now), cells)
    }
}

#[derive(Debug, Default)]
pub(super) struct Fleet {
    ships: Vec<Ship>,
    /// No lead ends before this generation.
    first_lead_end: u64,
    /// The tiles that are still to be searched for a ship.
    suspects: Vec<u32>,
    recogniser: Recogniser,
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

    pub(super) fn cycles(&self) -> impl Iterator<Item = &Cycle> {
        self.ships.iter().map(|ship| &*ship.track.cycle)
    }

    /// Whether every ship stays clear of all the cells that the field has used, from `generation` on.
    pub(super) fn has_left(&self, field: &Field, generation: u64) -> bool {
        let used = Path::fixed(field.used_area());
        // The newest is the likeliest not to have left.
        self.ships.iter().rev().all(|ship| ship.avoids(used, generation))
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
    pub(super) fn take_ships(&mut self, field: &mut Field) -> Result<(), AtEdge> {
        let now = field.generation();
        field.list_suspects(now.is_multiple_of(THOROUGH_INTERVAL), &mut self.suspects);
        while let Some(tile) = self.suspects.pop() {
            let Some((bounds, shape)) = lone_group(field, tile) else { continue };
            let Some(track) = self.track_of(field, shape) else { continue };
            if self.ships.iter().all(|other| other.avoids(track.path(), now)) {
                field.erase(bounds)?;
                self.ships.push(Ship { track, lead: ROUND, lead_end: now });
                self.first_lead_end = now;
            }
        }
        Ok(())
    }

    /// The track of `shape`, if it is a ship.
    fn track_of(&mut self, field: &Field, shape: Shape) -> Option<Track> {
        let now = field.generation();
        let longest_period = (COMMON_PERIOD + now / GENERATIONS_PER_PERIOD).min(LAST_LONGEST_PERIOD);
        let (cycle, (x, y)) = self.recogniser.find(shape, now.into(), longest_period, field.stepper())?;
        Some(Track { cycle, origin: Cell::new(x as i64, y as i64) })
    }
}

/// A small group that has the cells of `tile` and nothing else near it, with its bounds.
pub(super) fn lone_group(field: &Field, tile: u32) -> Option<(Area, Shape)> {
    let layer = field.present();
    let bounds = layer.enclose(layer.bounds_of(tile as usize)?, GAP, Shape::LONGEST_SIDE)?;
    Some((bounds, Shape::in_window(&layer.rows(bounds), bounds.to_rect().top_left())?))
}
