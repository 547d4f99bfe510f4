//! Guns, puffers and other linear growth.
//!
//! The population suggests a period; a [`formula`] for the cells is fitted with it, and then
//! [proved](proof). Only a proved formula is read for the mechanism's period and its output.

mod formula;
mod proof;

use std::collections::BTreeSet;

use formula::{Formula, Stream, along};

use super::ash::Ash;
use super::census::Census;
use super::lab::{Lab, Outcome};
use super::partition::clusters;
use super::recurrence::Recurrence;
use super::space::{Vector, lcm, longer_side, widened};
use crate::geometry::Area;
use crate::{Cell, Pattern};

/// The cells may repeat this much more slowly than the population: a glider's is constant.
const MULTIPLES: [u64; 9] = [1, 2, 4, 3, 6, 8, 12, 16, 24];

/// Limits that keep the arithmetic of formulas within its integers.
const LONGEST_WATCH: u64 = 1 << 20;
const LONGEST_SIDE: i128 = 1 << 30;

/// Cells this near are tried as one object when a repeat is cut out of a stream.
const REACHES: [i64; 5] = [2, 1, 4, 8, 16];

/// An object in a stream is taken to be no longer than this.
const LONGEST_OBJECT: i64 = 256;

#[derive(Debug)]
pub(super) struct Growth {
    /// The period of the parts that make the growth.
    pub(super) period: u64,
    /// How far they move in that time, if they move together.
    pub(super) displacement: Option<Vector>,
    /// What they make in that time, if it is separate objects.
    pub(super) emitted: Option<Census>,
    /// Cells per generation, on average.
    pub(super) rate: f64,
}

impl Growth {
    /// How `pattern`, which has run for `age` generations, grows, if it does so linearly from now on.
    pub(super) fn find(lab: &mut Lab, pattern: &Pattern, age: u64) -> Outcome<Option<Growth>> {
        let Some(bounds) = pattern.bounds().filter(|&bounds| longer_side(bounds.into()) < LONGEST_SIDE)
        else {
            return Ok(None);
        };
        let (start, middle) = lab.shape(pattern)?;
        let Some((lag, rate)) = trend(&populations(lab, &start, (age / 2).min(LONGEST_WATCH))?) else {
            return Ok(None);
        };
        let area = Area::from(bounds).shifted((-middle.x).into(), (-middle.y).into());
        for period in MULTIPLES.map(|multiple| lag * multiple).into_iter().filter(|&period| period <= age) {
            let far = (2 * age.min(LONGEST_WATCH << 8) / period + 5) as i64;
            if let Some(formula) = Formula::fit(lab, &start, period, far)?
                && let Some((n, late)) = proof::prove(lab, &start, &formula)?
            {
                let (sources, mut emitted) = output(lab, &formula)?;
                let mut periods =
                    vec![emitted.as_ref().map_or(1, |census| period / census.common_divisor(period))];
                for &displacement in &sources {
                    let motion = Recurrence { period, displacement };
                    let (dx, dy) = motion.drift(i128::from(n) * i128::from(period));
                    periods.push(least_period(lab, &late, area.shifted(dx, dy), motion)?);
                }
                let own_period = lcm(periods).unwrap_or(period);
                let share = period / own_period;
                emitted.iter_mut().for_each(|census| census.divide(share));
                let only = sources.first().filter(|_| sources.len() == 1);
                let displacement = only.map(|(dx, dy)| (dx / share as i64, dy / share as i64));
                return Ok(Some(Growth { period: own_period, displacement, emitted, rate }));
            }
        }
        Ok(None)
    }
}

fn populations(lab: &mut Lab, start: &Pattern, generations: u64) -> Outcome<Vec<i128>> {
    let mut universe = lab.universe(start)?;
    lab.check_room((generations / 2).into())?;
    let step = |_| lab.advance(&mut universe, 1).map(|()| universe.population().min(1 << 100) as i128);
    (0..generations).map(step).collect()
}

/// The least lag at which each phase of the population gains the same every time, and the mean gain
/// per generation. Phases may gain differently: a trail of beacons blinks as one.
fn trend(populations: &[i128]) -> Option<(u64, f64)> {
    let gain = |at: usize, lag: usize| populations[at + lag] - populations[at];
    let is_steady = |lag: usize| {
        (0..populations.len() - 2 * lag).all(|at| gain(at, lag) > 0 && gain(at, lag) == gain(at + lag, lag))
    };
    let lag = (1..=populations.len() / 3).find(|&lag| is_steady(lag))?;
    let total: i128 = (0..lag).map(|at| gain(at, lag)).sum();
    Some((lag as u64, total as f64 / (lag as f64 * lag as f64)))
}

/// The displacements of the bodies that make the streams, and what they make in the formula's period.
fn output(lab: &mut Lab, formula: &Formula) -> Outcome<(BTreeSet<Vector>, Option<Census>)> {
    let (mut sources, mut census, mut is_all_objects) = (BTreeSet::new(), Census::default(), true);
    for stream in &formula.streams {
        let ends = stream.ends.map(|displacement| Recurrence { period: formula.period, displacement });
        if let Some(repeat) = one_repeat(lab, stream, ends)? {
            repeat.count(lab, &mut census)?;
            // Objects keep pace with the far end of their stream, and leave their source behind.
            let is_left =
                |end: &&Recurrence| repeat.recurrences().any(|object| !object.keeps_pace_with(**end));
            sources.extend(ends.iter().filter(is_left).map(|end| end.displacement));
        } else {
            is_all_objects = false;
            sources.extend(stream.ends.into_iter().filter(|&end| end != (0, 0)));
        }
    }
    Ok((sources, is_all_objects.then_some(census)))
}

/// One repeat of `stream`, if that is a set of objects which each keep pace with one of its `ends`.
fn one_repeat(lab: &mut Lab, stream: &Stream, ends: [Recurrence; 2]) -> Outcome<Option<Ash>> {
    let pitch = stream.pitch();
    let spare = LONGEST_OBJECT / pitch.0.abs().max(pitch.1.abs()) + 2;
    let copies = |&cell: &Cell| (-spare..=spare).map(move |repeat| along(cell, pitch, repeat));
    lab.check_room(stream.rows.len() as u128 * 2 * spare as u128)?;
    let cells = lab.cells(&stream.rows.keys().flat_map(copies).collect())?;
    for reach in REACHES {
        lab.handle(cells.len() as u128)?;
        let chosen = clusters(&cells, reach).into_iter().filter(|cluster| stream.repeat_of(cluster[0]) == 0);
        let repeat: Pattern = chosen.flatten().collect();
        if repeat.population() == stream.rows.len() as u128
            && let Some(ash) = Ash::find(lab, &repeat, 2 * ends[0].period)?
            && ash.recurrences().all(|object| ends.iter().any(|&end| object.keeps_pace_with(end)))
        {
            return Ok(Some(ash));
        }
    }
    Ok(None)
}

/// The least period of the body that lies in `area` of `pattern` and is known to have `motion`.
fn least_period(lab: &mut Lab, pattern: &Pattern, area: Area, motion: Recurrence) -> Outcome<u64> {
    // The window takes in a repeat of each stream, and the run all that can reach the window.
    let window = widened(area, 2 * i128::from(motion.period));
    let before = pattern.cropped(window.to_rect());
    let mut universe = lab.universe(&pattern.cropped(widened(window, motion.period.into()).to_rect()))?;
    for period in (1..motion.period).filter(|&period| motion.period.is_multiple_of(period)) {
        let (dx, dy) = motion.drift(period.into());
        if (Recurrence { period, displacement: (dx as i64, dy as i64) }).keeps_pace_with(motion) {
            let generations = period - universe.generation();
            lab.advance(&mut universe, generations)?;
            let after = lab.snapshot(&universe)?.cropped(window.shifted(dx, dy).to_rect());
            if after == before.shifted(dx as i64, dy as i64)? {
                return Ok(period);
            }
        }
    }
    Ok(motion.period)
}
