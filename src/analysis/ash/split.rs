//! Splitting a periodic pattern into the objects of a census.
//!
//! A traffic light should count as four blinkers, and a pulsar as one object. The aim is the smallest
//! parts that each run alone just as they do together. There are two reasons to keep cells together:
//!
//! 1. **They decide a cell's life together.** All the live cells around a live cell, or around a cell
//!    that is being born, belong with that cell, in this phase and the next.
//! 2. **One part prevents a birth.** Below are the halves `a` and `b` of an aircraft carrier. They do
//!    not touch. But the dead cell `*` has three neighbours in `a`, so with `a` alone it would be born.
//!    It stays dead only because `b` gives it a fourth. So the two halves are joined.
//!
//! ```text
//!   a a . .        a a . b b     In a bi-block, no dead cell has three neighbours
//!   a * . b        a a . b b     in one block, so it stays two objects.
//!   . . b b
//! ```

use std::collections::BTreeSet;
use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use rustc_hash::FxBuildHasher;

use crate::analysis::nearness::{
    BYTES_PER_CLUSTERED_CELL, BYTES_PER_NEIGHBOUR_CELL, Partition, Shares, for_each_neighbourhood,
    neighbourhood, shares,
};
use crate::analysis::period::CycleFinder;
use crate::analysis::runner::{Outcome, Runner, Stop};
use crate::analysis::shifting;
use crate::limits::Claim;
use crate::motion::{Cycle, Track};
use crate::rule::CENTRE;
use crate::{Cell, Rule};

/// What one [`Shares`] takes in a set.
const BYTES_PER_BORDER: usize = 256;
/// What an object takes in a list that may be half empty.
const BYTES_PER_TRACK: usize = 2 * size_of::<Track>();

/// The objects that `tracks` consist of, each at its place.
pub(crate) fn all(runner: &mut Runner, tracks: &[Track]) -> Outcome<Vec<Track>> {
    // Each part is periodic, so its search ends without a limit.
    let mut finder = CycleFinder::new(runner, u64::MAX)?;
    let mut known: HashMap<*const Cycle, Vec<Track>, FxBuildHasher> = HashMap::default();
    let mut claim = runner.claim(0, BYTES_PER_TRACK)?;
    let mut objects = Vec::new();
    for track in tracks {
        let parts = match known.entry(Arc::as_ptr(&track.cycle)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(objects_of(runner, &mut finder, &track.cycle)?),
        };
        runner.enlarge(&mut claim, parts.len() as u128, BYTES_PER_TRACK)?;
        for part in parts {
            let origin = shifting::moved(runner.grid(), part.origin, track.origin.into());
            objects.push(Track { cycle: part.cycle.clone(), origin });
        }
    }
    Ok(objects)
}

/// The objects that `cycle` consists of, at their places in its first phase.
fn objects_of(runner: &mut Runner, finder: &mut CycleFinder, cycle: &Arc<Cycle>) -> Outcome<Vec<Track>> {
    let parts = parts(runner, cycle)?;
    if parts.len() == 1 {
        return Ok(vec![Track { cycle: cycle.clone(), origin: Cell::default() }]);
    }
    parts.iter().map(|part| finder.find(runner, part)?.ok_or(Stop::GaveUp)).collect()
}

/// The first phase of `cycle`, cut into parts that each run alone as they do together.
pub(crate) fn parts(runner: &mut Runner, cycle: &Cycle) -> Outcome<Vec<Vec<Cell>>> {
    let largest_phase = cycle.phases.iter().map(|phase| phase.len()).max().unwrap_or(0);
    let mut claim = runner.claim(cycle.size() as u128, size_of::<usize>())?;
    runner.enlarge(
        &mut claim,
        largest_phase as u128,
        BYTES_PER_NEIGHBOUR_CELL.max(BYTES_PER_CLUSTERED_CELL),
    )?;

    // The cells of all phases are numbered in one sequence, from those of the first phase.
    let mut partition = Partition::new(cycle.size());
    join_around_live_cells(runner, cycle, &mut partition)?;
    let borders = borders(runner, cycle, &mut partition, &mut claim)?;
    join_to_prevent_births(runner, &borders, &mut partition)?;
    Ok(partition.groups(cycle.phases[0].iter().copied()))
}

/// The first reason: joins the cells around each cell that is or will be alive, and that cell's successor.
fn join_around_live_cells(runner: &mut Runner, cycle: &Cycle, partition: &mut Partition) -> Outcome<()> {
    let rule = runner.rule();
    let (dx, dy) = cycle.recurrence.displacement;
    let mut first_number = 0;
    for (index, phase) in cycle.phases.iter().enumerate() {
        runner.charge_cells(4 * phase.len() as u128)?;
        // After the last phase comes the first again, moved by the displacement.
        let is_last = index + 1 == cycle.phases.len();
        let next_phase = &cycle.phases[if is_last { 0 } else { index + 1 }];
        let next_first_number = if is_last { 0 } else { first_number + phase.len() };
        let into_next_phase = if is_last { (-dx, -dy) } else { (0, 0) };

        for_each_neighbourhood(rule.grid(), phase.iter().copied().zip(first_number..), |members| {
            let bits = neighbourhood(members);
            let stays_dead = bits & CENTRE == 0 && !rule.lives(bits);
            if stays_dead {
                return;
            }
            let first = members[0];
            for member in members {
                partition.join(first.label, member.label);
            }
            let successor = shifting::moved(rule.grid(), first.centre, into_next_phase);
            if let Ok(place) = next_phase.binary_search(&successor) {
                partition.join(first.label, next_first_number + place);
            }
        });
        first_number += phase.len();
    }
    Ok(())
}

/// The *borders*: the neighbourhoods, in any phase, that hold cells of several parts. The centre of each
/// is dead and stays so, or those parts would have been joined for the first reason.
fn borders(
    runner: &mut Runner,
    cycle: &Cycle,
    partition: &mut Partition,
    claim: &mut Claim,
) -> Outcome<BTreeSet<Shares>> {
    let mut borders = BTreeSet::new();
    let mut numbers = 0..;
    for phase in &cycle.phases {
        runner.charge_cells(4 * phase.len() as u128)?;
        let mut claimed = Ok(());
        let labelled =
            phase.iter().zip(&mut numbers).map(|(&cell, number)| (cell, partition.group_of(number)));
        for_each_neighbourhood(runner.grid(), labelled, |members| {
            let is_border = members.iter().any(|member| member.label != members[0].label);
            if is_border && claimed.is_ok() {
                let is_new = borders.insert(shares(members.iter().map(|member| (member.label, member.bit))));
                claimed = runner.enlarge(claim, is_new.into(), BYTES_PER_BORDER);
            }
        });
        claimed?;
    }
    Ok(borders)
}

/// The second reason: joins parts until none would give birth on a border by itself.
///
/// Where three or more parts meet, there may be a choice of which to join, and a join elsewhere may make
/// it unnecessary. So the borders with the fewest parts go first.
fn join_to_prevent_births(
    runner: &mut Runner,
    borders: &BTreeSet<Shares>,
    partition: &mut Partition,
) -> Outcome<()> {
    let rule = runner.rule();
    while let Some(first) = borders.iter().filter_map(|border| needed_join(rule, border, partition)).min() {
        partition.join(first.parent, first.partner);
        for border in borders {
            if let Some(join) = needed_join(rule, border, partition)
                && join.parts_at_border == 2
            {
                partition.join(join.parent, join.partner);
            }
        }
        runner.charge_cells(borders.len() as u128)?;
    }
    Ok(())
}

/// Two parts that must be joined to prevent a birth. The least is the one with the fewest parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Join {
    parts_at_border: usize,
    /// The part that would give birth alone.
    parent: usize,
    partner: usize,
}

/// The join that `border` calls for, if one of its parts would give birth there alone.
fn needed_join(rule: Rule, border: &Shares, partition: &mut Partition) -> Option<Join> {
    // Some of the parts may have been joined since the border was found.
    let border = shares(border.iter().map(|(&part, &bits)| (partition.group_of(part), bits)));
    let (&parent, &parent_bits) = border.iter().find(|&(_, &bits)| rule.lives(bits))?;
    let mut others = border.iter().filter(|&(&part, _)| part != parent);
    // Prefer a partner that prevents the birth without more help.
    let preventing = others.clone().find(|&(_, &bits)| !rule.lives(parent_bits | bits));
    let (&partner, _) = preventing.or_else(|| others.next())?;
    Some(Join { parts_at_border: border.len(), parent, partner })
}
