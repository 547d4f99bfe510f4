//! Which bodies of a [`Formula`] make its streams, and what the streams consist of.
//!
//! A stream has a body at each end, and the formula does not say which of them makes it. The objects do.
//! Gliders travel with the head of their stream, away from the gun. A puffer's blocks stay with the tail
//! of theirs, as the puffer moves on. So the *source* is the end whose velocity the objects do not have.

use std::collections::BTreeSet;

use super::evidence::along;
use super::formula::{Formula, Stream};
use crate::analysis::ash::Ash;
use crate::analysis::naming::Census;
use crate::analysis::nearness::{BYTES_PER_CLUSTERED_CELL, clusters};
use crate::analysis::runner::{Outcome, Runner};
use crate::motion::{Recurrence, Vector};
use crate::{Cell, Pattern};

/// The distances within which cells are tried as one object, in the order in which they are tried.
const REACHES: [i64; 5] = [2, 1, 4, 8, 16];

/// An object in a stream is taken to be no longer than this.
const LONGEST_OBJECT: i64 = 256;

#[derive(Debug)]
pub(super) struct Output {
    /// The displacement of each source in the formula's period.
    pub(super) sources: BTreeSet<Vector>,
    /// Whether a stream that is not made of separate objects has an end that stays in place. That end may
    /// or may not be a source.
    pub(super) has_fixed_end: bool,
    /// What the sources emit in that time. `None` if some stream is not made of separate objects.
    pub(super) emitted: Option<Census>,
}

impl Output {
    pub(super) fn of(runner: &mut Runner, formula: &Formula) -> Outcome<Output> {
        let mut sources = BTreeSet::new();
        let mut census = Census::default();
        let mut is_all_objects = true;
        let mut has_fixed_end = false;
        for stream in &formula.streams {
            let ends = stream.ends.map(|displacement| Recurrence { period: formula.period, displacement });
            let Some(repeat) = one_repeat(runner, stream, ends)? else {
                // The stream is in one piece, like a wick. Any end that moves is lengthening it.
                is_all_objects = false;
                has_fixed_end |= stream.ends.contains(&(0, 0));
                sources.extend(stream.ends.into_iter().filter(|&end| end != (0, 0)));
                continue;
            };
            repeat.count(runner, &mut census)?;
            for end in ends {
                if repeat.recurrences().any(|object| !object.has_velocity_of(end)) {
                    sources.insert(end.displacement);
                }
            }
        }
        Ok(Output { sources, has_fixed_end, emitted: is_all_objects.then_some(census) })
    }
}

/// One repeat of `stream`, if that is a set of objects which each have the velocity of one of its `ends`.
///
/// Cutting the stream straight across could cut an object in two. So a length of the stream is laid out,
/// its cells are clustered, and the clusters whose first cell lies in repeat 0 are taken entire.
///
/// That fails if an object has gaps as wide as those between objects, as a Cordership has. But the end of
/// the stream that moves with the objects consists of whole ones, so the last repeat at each end is tried too.
fn one_repeat(runner: &mut Runner, stream: &Stream, ends: [Recurrence; 2]) -> Outcome<Option<Ash>> {
    let pitch @ (dx, dy) = stream.pitch();
    let repeats_each_way = LONGEST_OBJECT / dx.abs().max(dy.abs()) + 2;
    let cells_per_repeat = stream.rows.len() as u128;
    let _claim =
        runner.claim(cells_per_repeat * (2 * repeats_each_way as u128 + 1), BYTES_PER_CLUSTERED_CELL)?;
    let copies =
        |&cell: &Cell| (-repeats_each_way..=repeats_each_way).map(move |repeat| along(cell, pitch, repeat));
    let cells = runner.cells(&stream.rows.keys().flat_map(copies).collect())?;

    for reach in REACHES {
        runner.charge_cells(cells.len() as u128)?;
        let chosen = clusters(&cells, reach).into_iter().filter(|cluster| stream.repeat_of(cluster[0]) == 0);
        let repeat: Pattern = chosen.flatten().collect();
        if repeat.population() == cells_per_repeat
            && let Some(ash) = as_objects(runner, &repeat, ends)?
        {
            return Ok(Some(ash));
        }
    }
    for repeat in stream.outermost_repeats() {
        // A piece of a wick can be an object by itself. But then two pieces in a row are still one object.
        let two_repeats = &repeat | repeat.shifted(dx, dy)?;
        if let Some(ash) = as_objects(runner, &repeat, ends)?
            && let Some(both) = as_objects(runner, &two_repeats, ends)?
            && both.split(runner)?.len() == 2 * ash.split(runner)?.len()
        {
            return Ok(Some(ash));
        }
    }
    Ok(None)
}

/// The objects of `repeat`, if each has the velocity of one of the stream's `ends`.
fn as_objects(runner: &mut Runner, repeat: &Pattern, ends: [Recurrence; 2]) -> Outcome<Option<Ash>> {
    let moves_with_an_end = |object: Recurrence| ends.iter().any(|&end| object.has_velocity_of(end));
    let ash = Ash::find(runner, repeat, 2 * ends[0].period)?;
    Ok(ash.filter(|ash| ash.recurrences().all(moves_with_an_end)))
}
