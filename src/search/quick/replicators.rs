//! Noticing a soup that fills a line with replicators, as one HighLife soup in 250 does.
//!
//! Such a soup grows for ever, but never with a period, so `identify` would take a second to prove nothing about it.
//! One replicator is not enough evidence: it may be the engine of a spaceship or a puffer, which `identify` does
//! recognise. But those keep their replicators close together, and a free one sends copies far apart.

use super::field::Field;
use super::fleet::lone_group;
use crate::geometry::Area;
use crate::motion::Shape;

/// The generations between two searches. It is no multiple of 3, so that common periods are met in several phases.
const INTERVAL: u64 = 64;

/// A lone group is stepped this long to see whether it makes two copies of one of its phases.
const LONGEST_WAIT: usize = 48;

/// Replicators are free if they have been this far apart in this many searches.
const FAR_APART: i128 = 300;
const SIGHTINGS: u32 = 3;

#[derive(Debug, Default)]
pub(super) struct Replicators {
    sightings: u32,
    /// Room for the tiles that may hold one.
    suspects: Vec<u32>,
}

impl Replicators {
    pub(super) fn clear(&mut self) {
        self.sightings = 0;
    }

    pub(super) fn are_free(&self) -> bool {
        self.sightings >= SIGHTINGS
    }

    /// Searches `field` if that is due.
    pub(super) fn watch(&mut self, field: &Field) {
        let is_due =
            field.generation().is_multiple_of(INTERVAL) && field.used_area().longer_side() > FAR_APART;
        if !is_due || self.are_free() {
            return;
        }
        self.suspects.clear();
        field.list_suspects(true, &mut self.suspects);
        let groups = self.suspects.iter().filter_map(|&tile| lone_group(field, tile));
        let replicates = |shape: &Shape| shape.replicates(LONGEST_WAIT, field.stepper());
        let replicators = groups.filter(|(_, shape)| replicates(shape)).map(|(bounds, _)| bounds);
        if replicators.reduce(Area::union).is_some_and(|all| all.longer_side() > FAR_APART) {
            self.sightings += 1;
        }
    }
}
