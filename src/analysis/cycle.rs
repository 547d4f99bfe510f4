//! Every phase of a periodic pattern, and its splitting into the objects of a census.
//!
//! Cells belong to one object if they touch, or are parent and child, in any phase. That leaves
//! one way for two objects to matter to each other: one may crowd out a birth that the other would
//! give alone. Those are joined too. So an aircraft carrier is one object, and a bi-block two.

use std::collections::{BTreeMap, BTreeSet};

use super::lab::{Lab, Outcome};
use super::partition::Partition;
use super::recurrence::Recurrence;
use super::space::{Member, area_of, neighbourhood};
use crate::geometry::Area;
use crate::rule::CENTRE;
use crate::{Cell, Pattern, Rule};

#[derive(Debug)]
pub(super) struct Cycle {
    pub(super) recurrence: Recurrence,
    /// The cells of each generation of one period, in reading order.
    pub(super) phases: Vec<Vec<Cell>>,
    /// Moved by the [drift](Recurrence::drift), this holds the cells of any generation.
    pub(super) envelope: Area,
}

/// A cell that stays dead between several parts: each part's number, and its share of the
/// neighbourhood.
type Crowd = BTreeMap<usize, usize>;

impl Cycle {
    /// Runs `pattern` through its period, unless the phases have more than `most_cells` in all.
    pub(super) fn trace(
        lab: &mut Lab,
        pattern: &Pattern,
        recurrence: Recurrence,
        most_cells: u128,
    ) -> Outcome<Option<Cycle>> {
        let mut universe = lab.universe(pattern)?;
        let (mut phases, mut envelope, mut total) = (Vec::new(), None, 0u128);
        for generation in 0..recurrence.period {
            total = total.saturating_add(universe.population());
            if total > most_cells {
                return Ok(None);
            }
            lab.check_room(total)?;
            let phase = lab.snapshot(&universe)?;
            let cells = lab.cells(&phase)?;
            let (dx, dy) = recurrence.drift(generation.into());
            let area = area_of(&cells).shifted(-dx, -dy);
            envelope = Some(area.union(envelope.unwrap_or(area)));
            phases.push(cells);
            lab.advance(&mut universe, 1)?;
        }
        Ok(envelope.map(|envelope| Cycle { recurrence, phases, envelope }))
    }

    /// The number of cells in all phases together.
    pub(super) fn size(&self) -> usize {
        self.phases.iter().map(Vec::len).sum()
    }

    /// The first phase, cut into parts that each run alone as they do together.
    pub(super) fn parts(&self, lab: &mut Lab) -> Outcome<Vec<Vec<Cell>>> {
        let (rule, space) = (lab.rule(), lab.space());
        // The cells of all phases are numbered in one sequence.
        let mut partition = Partition::new(self.size());
        let mut first = 0;
        for (index, phase) in self.phases.iter().enumerate() {
            lab.handle(4 * phase.len() as u128)?;
            let (dx, dy) = self.recurrence.displacement;
            let (next, next_first, back) = match self.phases.get(index + 1) {
                Some(next) => (next, first + phase.len(), (0, 0)),
                None => (&self.phases[0], 0, (-dx, -dy)),
            };
            space.for_each_neighbourhood(phase.iter().copied().zip(first..), |members| {
                let bits = neighbourhood(members);
                if bits & CENTRE != 0 || rule.next_state(bits) {
                    let child = next.binary_search(&space.moved(members[0].centre, back));
                    let child = child.ok().map(|place| next_first + place);
                    for label in members.iter().map(|member| member.label).chain(child) {
                        partition.join(members[0].label, label);
                    }
                }
            });
            first += phase.len();
        }
        let crowds = self.crowds(lab, &mut partition)?;
        // A crowd of two leaves no choice, so those go first.
        while let Some((_, a, b)) =
            crowds.iter().filter_map(|crowd| remedy(rule, crowd, &mut partition)).min()
        {
            partition.join(a, b);
            for crowd in &crowds {
                if let Some((2, a, b)) = remedy(rule, crowd, &mut partition) {
                    partition.join(a, b);
                }
            }
            lab.handle(crowds.len() as u128)?;
        }
        Ok(partition.groups(self.phases[0].iter().copied()))
    }

    fn crowds(&self, lab: &mut Lab, partition: &mut Partition) -> Outcome<BTreeSet<Crowd>> {
        let (mut crowds, mut labels) = (BTreeSet::new(), 0..);
        for phase in &self.phases {
            lab.handle(4 * phase.len() as u128)?;
            let cells = phase.iter().zip(&mut labels).map(|(&cell, label)| (cell, partition.group_of(label)));
            lab.space().for_each_neighbourhood(cells, |members: &[Member]| {
                if members.iter().any(|member| member.label != members[0].label) {
                    crowds.insert(shares(members.iter().map(|member| (member.label, member.bit))));
                }
            });
        }
        Ok(crowds)
    }
}

/// Adds up bits of a neighbourhood by their owner.
pub(super) fn shares(bits: impl Iterator<Item = (usize, usize)>) -> Crowd {
    let mut crowd = Crowd::new();
    bits.for_each(|(owner, bit)| *crowd.entry(owner).or_default() |= bit);
    crowd
}

/// If a part would give birth in `crowd` alone: the number of parts there, that part, and the one
/// to join it with.
fn remedy(rule: Rule, crowd: &Crowd, partition: &mut Partition) -> Option<(usize, usize, usize)> {
    let crowd = shares(crowd.iter().map(|(&part, &bits)| (partition.group_of(part), bits)));
    let (&parent, &bits) = crowd.iter().find(|&(_, &bits)| rule.next_state(bits))?;
    let others = crowd.iter().filter(|&(&part, _)| part != parent);
    let (&other, _) = others.min_by_key(|&(_, &more)| rule.next_state(bits | more))?;
    Some((crowd.len(), parent, other))
}
