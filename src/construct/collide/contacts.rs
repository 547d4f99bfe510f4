//! The ways in which a ship first touches a target.
//!
//! A [`Meeting`] is a phase of each, and a move from the one to the other. It is a *contact* if the next generation differs
//! from that of the two apart. All contacts are listed, and each is followed back in time as if the two ignored each other.
//! If that passes no other contact before they are out of reach, the ship can get there from afar.

use crate::analysis::{differs_apart, for_each_neighbourhood, neighbourhood};
use crate::limits::{Budget, List};
use crate::motion::{Cycle, Path, Vector};
use crate::{Cell, Control, Grid, Result, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Meeting {
    pub(super) ship_phase: usize,
    pub(super) target_phase: usize,
    /// What is added to the cells of the ship's phase. Those of the target's stay where they are.
    pub(super) offset: Vector,
}

/// A ship's way from afar to its first contact.
#[derive(Debug)]
pub(super) struct Approach {
    /// The two are out of reach, and the target is in its first phase.
    pub(super) start: Meeting,
    pub(super) contact: Meeting,
    /// From the one to the other.
    pub(super) generations: u64,
}

pub(super) struct Pair<'a> {
    pub(super) ship: &'a Cycle,
    pub(super) target: &'a Cycle,
}

impl Pair<'_> {
    /// The two must have different velocities.
    pub(super) fn approaches(&self, rule: Rule, control: &Control<'_>) -> Result<Vec<Approach>> {
        let contacts = self.contacts(rule, &control.budget(), control)?;
        let mut approaches = Vec::new();
        for (count, &contact) in (0..).zip(contacts.iter()) {
            control.check_now_and_then(count)?;
            approaches.extend(self.approach(contact, &contacts));
        }
        Ok(approaches)
    }

    /// All contacts, in order.
    fn contacts(&self, rule: Rule, budget: &Budget, control: &Control<'_>) -> Result<List<Meeting>> {
        let mut contacts = List::new(budget);
        for (ship_phase, ship) in self.ship.phases.iter().map(|cells| neighbourhoods(cells)).enumerate() {
            for (target_phase, cells) in self.target.phases.iter().enumerate() {
                control.check()?;
                let mut offsets = Vec::new();
                for (target_centre, target_bits) in neighbourhoods(cells) {
                    let clashing =
                        ship.iter().filter(|(_, bits)| differs_apart(rule, [*bits, target_bits].into_iter()));
                    offsets.extend(
                        clashing.map(|(centre, _)| (target_centre.x - centre.x, target_centre.y - centre.y)),
                    );
                }
                offsets.sort_unstable();
                offsets.dedup();
                for offset in offsets {
                    contacts.push(Meeting { ship_phase, target_phase, offset })?;
                }
            }
        }
        Ok(contacts)
    }

    /// The way to `contact`, unless that leads through another of the `contacts`.
    fn approach(&self, contact: Meeting, contacts: &[Meeting]) -> Option<Approach> {
        let generations_in_reach = self.generations_in_reach(contact);
        let mut start = contact;
        let mut generations = 0;
        while i128::from(generations) <= generations_in_reach || start.target_phase > 0 {
            start = self.before(start);
            generations += 1;
            if contacts.binary_search(&start).is_ok() {
                return None;
            }
        }
        Some(Approach { start, contact, generations })
    }

    /// For how long before `meeting` the two may have been near enough to touch.
    fn generations_in_reach(&self, meeting: Meeting) -> i128 {
        let path = |cycle: &Cycle, phase: usize, (x, y): Vector| {
            let (dx, dy) = cycle.recurrence.drift(phase as i128);
            // The drift is rounded, so the area needs one more cell.
            let area = cycle.envelope.shifted(i128::from(x) + dx, i128::from(y) + dy).grown(1);
            Path { area, motion: cycle.recurrence }
        };
        let ship = path(self.ship, meeting.ship_phase, meeting.offset);
        let times = ship.times_near(path(self.target, meeting.target_phase, (0, 0)));
        times.map_or(0, |times| -times.start())
    }

    /// One generation earlier, if the two ignore each other.
    fn before(&self, meeting: Meeting) -> Meeting {
        let step_back = |cycle: &Cycle, phase: usize| match phase.checked_sub(1) {
            Some(earlier) => (earlier, (0, 0)),
            None => (cycle.phases.len() - 1, cycle.recurrence.displacement),
        };
        let (ship_phase, ship_move) = step_back(self.ship, meeting.ship_phase);
        let (target_phase, target_move) = step_back(self.target, meeting.target_phase);
        let (x, y) = meeting.offset;
        let offset = (x - ship_move.0 + target_move.0, y - ship_move.1 + target_move.1);
        Meeting { ship_phase, target_phase, offset }
    }

    /// The cells of the two.
    pub(super) fn cells(&self, meeting: Meeting) -> Vec<Cell> {
        let (dx, dy) = meeting.offset;
        let ship =
            self.ship.phases[meeting.ship_phase].iter().map(|cell| Cell::new(cell.x + dx, cell.y + dy));
        ship.chain(self.target.phases[meeting.target_phase].iter().copied()).collect()
    }
}

/// The centre and the nine bits of each neighbourhood that holds any of `cells`.
fn neighbourhoods(cells: &[Cell]) -> Vec<(Cell, usize)> {
    let mut all = Vec::new();
    let labelled = cells.iter().map(|&cell| (cell, 0));
    for_each_neighbourhood(Grid::Unbounded, labelled, |members| {
        all.push((members[0].centre, neighbourhood(members)))
    });
    all
}
