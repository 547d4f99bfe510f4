//! Finding the periodic objects of a pattern that may still be active.
//!
//! If the whole pattern is [ash], its objects are those of a census. Otherwise it is searched
//! place by place:
//!
//! 1. The cells are grouped by nearness, and each group is run alone for a short time.
//! 2. A group that is not periodic may be part of a larger object, like one half of a pentadecathlon. So it
//!    is tried with the groups around it, from further and further away.
//! 3. Periodic groups that stay near each other may collide in a later phase. So they are tried together.
//!
//! A large soup has thousands of active groups, so step 2 has an allowance of work. What it does not reach
//! stays active.

use super::areas::for_each_near_pair;
use super::ash::Ash;
use super::finder::Finder;
use super::lab::{Lab, Outcome};
use super::partition::{BYTES_PER_CLUSTERED_CELL, Partition, clusters_on};
use super::space::{BYTES_PER_NEIGHBOUR_CELL, area_of};
use super::track::Track;
use super::{ash, split};
use crate::geometry::Area;
use crate::limits::Claim;
use crate::{Cell, Grid, Pattern};

/// The work allowed for showing that the whole pattern is ash, and for step 2.
const WORK_FOR_ASH: u128 = 300_000_000;
const WORK_FOR_JOINING: u128 = 600_000_000;

/// With more cells than this, that work is too little. The pattern may still be shown to be a crowd.
const MOST_CELLS_FOR_ASH: u128 = 1 << 18;

/// The longest period that is sought in step 1, and at all.
const SHORT_PERIOD: u64 = 16;
const LONGEST_PERIOD: u64 = 1_024;

/// The distances from which groups are joined in step 2. A larger object tends to have a longer period, so
/// for each cell of the distance, periods up to `PERIOD_PER_CELL` are sought.
const REACHES: [u64; 6] = [2, 4, 8, 16, 32, 64];
const PERIOD_PER_CELL: u64 = 16;

/// Invariant: each live cell is in exactly one of the two lists.
#[derive(Debug)]
pub(super) struct Survey {
    /// The objects, split as far as they go.
    pub(super) periodic: Vec<Track>,
    /// The groups of other cells.
    pub(super) active: Vec<Vec<Cell>>,
    _claim: Claim,
}

/// Some cells, with their track if they are known to be periodic.
#[derive(Debug, Default)]
struct Group {
    /// Empty once they have been given to another group.
    cells: Vec<Cell>,
    track: Option<Track>,
}

impl Survey {
    pub(super) fn of(lab: &mut Lab, pattern: &Pattern) -> Outcome<Survey> {
        let mut claim = lab.claim(pattern.population(), BYTES_PER_CLUSTERED_CELL)?;
        let ash = if pattern.population() <= MOST_CELLS_FOR_ASH {
            lab.attempt(WORK_FOR_ASH, |lab| Ash::find(lab, pattern, LONGEST_PERIOD))?
        } else {
            Ash::find_crowd(lab, pattern)?
        };
        if let Some(ash) = ash {
            return Ok(Survey { periodic: ash.split(lab)?, active: Vec::new(), _claim: claim });
        }
        if !lab.space().is_unbounded() {
            lab.enlarge(&mut claim, pattern.population(), BYTES_PER_NEIGHBOUR_CELL)?;
        }

        let mut groups = first_groups(lab, pattern)?;
        lab.attempt(WORK_FOR_JOINING, |lab| {
            REACHES.into_iter().try_for_each(|reach| join_active_groups(lab, &mut groups, reach)).map(Some)
        })?;
        groups.retain(|group| !group.cells.is_empty());
        let (periodic, active): (Vec<Group>, Vec<Group>) =
            groups.into_iter().partition(|group| group.track.is_some());

        let mut tracks = Vec::new();
        let mut active: Vec<Vec<Cell>> = active.into_iter().map(|group| group.cells).collect();
        for group in join_companions(lab, periodic)? {
            match group.track {
                Some(track) => tracks.push(track),
                None => active.push(group.cells),
            }
        }
        let mut periodic = split::all(lab, &tracks)?;
        if let grid @ Grid::Plane { .. } = lab.rule().grid() {
            periodic.extend(lab.on_open_plane(|lab| take_ships(lab, &mut active, grid.rect().into()))?);
        }
        Ok(Survey { periodic, active, _claim: claim })
    }
}

/// Takes the spaceships out of the `active` groups of a board with dead edges.
///
/// A ship will hit an edge, so on the board it is not periodic. But it is still a ship, just as one is that
/// will hit a block. So each group that no edge affects yet is tried on the open plane.
fn take_ships(lab: &mut Lab, active: &mut Vec<Vec<Cell>>, board: Area) -> Outcome<Vec<Track>> {
    let mut finder = Finder::new(lab, SHORT_PERIOD)?;
    let mut ships = Vec::new();
    for cells in std::mem::take(active) {
        let is_clear = board.covers(area_of(&cells).grown(1));
        let track = if is_clear { finder.find(lab, &cells)? } else { None };
        match track.filter(Track::moves) {
            Some(ship) => ships.push(ship),
            None => active.push(cells),
        }
    }
    split::all(lab, &ships)
}

/// Step 1.
fn first_groups(lab: &mut Lab, pattern: &Pattern) -> Outcome<Vec<Group>> {
    let cells = lab.cells(pattern)?;
    let mut finder = Finder::new(lab, SHORT_PERIOD)?;
    let mut groups = Vec::new();
    for cells in clusters_on(lab.space(), &cells) {
        groups.push(Group { track: finder.find(lab, &cells)?, cells });
    }
    Ok(groups)
}

/// Step 2, for the groups that are at most `reach` cells apart.
fn join_active_groups(lab: &mut Lab, groups: &mut Vec<Group>, reach: u64) -> Outcome<()> {
    groups.retain(|group| !group.cells.is_empty());
    let mut finder = Finder::new(lab, reach * PERIOD_PER_CELL)?;
    for mut members in candidates(lab, groups, reach)? {
        // An earlier candidate may have taken one of the periodic groups.
        members.retain(|&index| !groups[index].cells.is_empty());
        if !join_if_periodic(lab, &mut finder, groups, &members)? {
            // A ship that is only passing by would keep the others from being periodic together.
            let is_ship = |index: usize| groups[index].track.as_ref().is_some_and(Track::moves);
            let without_ships: Vec<usize> =
                members.iter().copied().filter(|&index| !is_ship(index)).collect();
            if without_ships.len() < members.len() {
                join_if_periodic(lab, &mut finder, groups, &without_ships)?;
            }
        }
    }
    Ok(())
}

/// The lists of groups that are worth trying as one object, the shortest first. Each is a chain of active
/// groups within `reach` of each other, with the periodic groups within `reach` of those.
fn candidates(lab: &mut Lab, groups: &[Group], reach: u64) -> Outcome<Vec<Vec<usize>>> {
    let is_active = |index: usize| groups[index].track.is_none();
    let areas: Vec<Area> = groups.iter().map(|group| area_of(&group.cells)).collect();
    let mut chains = Partition::new(groups.len());
    let mut periodic_neighbours = vec![Vec::new(); groups.len()];
    for_each_near_pair(lab, &areas, reach.into(), |a, b| match (is_active(a), is_active(b)) {
        (true, true) => chains.join(a, b),
        (true, false) => periodic_neighbours[a].push(b),
        (false, true) => periodic_neighbours[b].push(a),
        (false, false) => {}
    })?;

    let mut candidates = chains.groups(0..groups.len());
    candidates.retain(|chain| is_active(chain[0]));
    for members in &mut candidates {
        let neighbours: Vec<usize> =
            members.iter().flat_map(|&index| &periodic_neighbours[index]).copied().collect();
        members.extend(neighbours);
        members.sort_unstable();
        members.dedup();
    }
    candidates.sort_by_key(Vec::len);
    Ok(candidates)
}

/// If the groups with the indices `members` are periodic together, gives all their cells to the first.
fn join_if_periodic(
    lab: &mut Lab,
    finder: &mut Finder,
    groups: &mut [Group],
    members: &[usize],
) -> Outcome<bool> {
    let cells: Vec<Cell> = members.iter().flat_map(|&index| &groups[index].cells).copied().collect();
    let Some(track) = finder.find(lab, &cells)? else { return Ok(false) };
    for &index in members {
        groups[index] = Group::default();
    }
    groups[members[0]] = Group { cells, track: Some(track) };
    Ok(true)
}

/// Step 3, for groups that are each periodic. Those that collide come back as one active group.
fn join_companions(lab: &mut Lab, groups: Vec<Group>) -> Outcome<Vec<Group>> {
    let tracks: Vec<Track> = groups.iter().filter_map(|group| group.track.clone()).collect();
    let mut partition = Partition::new(groups.len());
    ash::join_companions(lab, &tracks, &mut partition)?;

    let mut finder = Finder::new(lab, LONGEST_PERIOD)?;
    let mut joined = Vec::new();
    for mut companions in partition.groups(groups.into_iter()) {
        if companions.len() == 1 {
            joined.append(&mut companions);
        } else {
            let cells: Vec<Cell> = companions.into_iter().flat_map(|group| group.cells).collect();
            joined.push(Group { track: finder.find(lab, &cells)?, cells });
        }
    }
    Ok(joined)
}
