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

#[cfg(test)]
mod tests {
    use crate::kernel::Stepper;
    use crate::search::quick::{Ending, QuickPath};
    use crate::{Cell, Pattern, Rule};

    fn ending(pattern: &str, rule: &str) -> Ending {
        let rule: Rule = rule.parse().unwrap();
        let cells: Vec<Cell> = pattern.parse::<Pattern>().unwrap().cells().collect();
        QuickPath::new(rule, Stepper::fastest(&rule)).run(&cells)
    }

    #[test]
    fn a_free_replicator_is_given_up_without_asking_identify() {
        // Nathan Thompson's replicator, on either diagonal.
        assert_eq!(ending("2b3o$bo2bo$o3bo$o2bo$3o!", "HighLife"), Ending::Exploded);
        assert_eq!(ending("3o$o2bo$o3bo$bo2bo$2b3o!", "HighLife"), Ending::Exploded);
    }

    #[test]
    fn a_ship_that_is_driven_by_a_replicator_and_a_puffer_are_not_given_up() {
        // The bomber, and Paul Callahan's ten cells that become a switch engine.
        assert_ne!(ending("xq48_07z8ca7zy1e531", "HighLife"), Ending::Exploded);
        assert_eq!(ending("6bo$4bob2o$4bobo$4bo$2bo$obo!", "Life"), Ending::Doubtful);
    }
}
