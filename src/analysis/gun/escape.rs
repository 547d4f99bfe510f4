//! Proving that the leaders and strays of a gun never meet anything.
//!
//! One period turns the cells that repeat into themselves and the leaders. If the leaders are then left
//! alone for ever, the cells that repeat do the same again, and again. So that is all there is to prove.
//!
//! A ship is safe from something if there is a direction in which it is ahead of it, and at least as fast.
//! That settles the mechanism, and the streams that have another velocity. Ships that have the same velocity
//! keep their distance, so they are compared cell by cell through one cycle.

use super::layout::Layout;
use crate::analysis::ash::is_disturbed;
use crate::analysis::runner::{Outcome, Runner};
use crate::motion::{MARGIN, Path, Track, lcm};

/// Whether no leader or stray can ever meet the mechanism or a stream.
pub(super) fn is_certain(runner: &mut Runner, layout: &Layout) -> Outcome<bool> {
    let leaders = &layout.parts.leaders;
    let mechanism = Path::fixed(layout.mechanism);
    for ship in leaders.iter().chain(&layout.parts.strays) {
        runner.charge_cells(leaders.len() as u128)?;
        let flight = ship.path();
        if !flight.stays_clear_of(&[mechanism], flight.motion.displacement) {
            return Ok(false);
        }
        for (leader, &emission) in leaders.iter().zip(&layout.emission_times) {
            // A stream reaches from the place where its ships are emitted to its leader.
            let tail = Path::fixed(leader.envelope_at(emission));
            let head = leader.path();
            let ends = if flight.motion.has_velocity_of(head.motion) { [tail; 2] } else { [tail, head] };
            if !flight.stays_clear_of(&ends, head.motion.displacement) {
                return Ok(false);
            }
        }
        if !is_left_alone_by_companions(runner, layout, ship)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether `ship` runs as if alone, among the ships of the streams that fly beside it.
fn is_left_alone_by_companions(runner: &mut Runner, layout: &Layout, ship: &Track) -> Outcome<bool> {
    let motion = ship.cycle.recurrence;
    let surroundings = ship.envelope().grown(MARGIN);
    let mut companions = Vec::new();
    for other in layout.ships_at(0) {
        runner.charge_cells(1)?;
        let is_itself = std::ptr::eq(other.leader, ship) && other.delay == 0;
        let is_near = surroundings.intersection(other.leader.envelope_at(-other.delay)).is_some();
        if is_near && !is_itself && motion.has_velocity_of(other.leader.cycle.recurrence) {
            companions.push(other);
        }
    }
    if companions.is_empty() {
        return Ok(true);
    }

    let periods = companions.iter().map(|other| other.leader.cycle.recurrence.period);
    let Some(common_period) = lcm(periods.chain([motion.period])) else { return Ok(false) };
    for time in 0..i128::from(common_period) {
        let others = companions.iter().map(|other| other.leader.cells_at(time - other.delay));
        if is_disturbed(runner, ship, others, time)? {
            return Ok(false);
        }
    }
    Ok(true)
}
