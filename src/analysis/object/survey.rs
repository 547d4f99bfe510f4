//! Finding the periodic objects of a pattern that may still be active.
//!
//! If the whole pattern is [ash](Ash), its objects are those of a census. Otherwise it is searched
//! place by place:
//!
//! 1. The cells are grouped by nearness, and each group is run alone for a short time.
//! 2. A group that is not periodic may be part of a larger object, like one half of a pentadecathlon. So it
//!    is tried with the groups around it, from further and further away.
//! 3. Periodic groups that stay near each other may collide in a later phase. So they are tried together.
//!
//! A large soup has thousands of active groups, so step 2 has an allowance of work. What it does not reach
//! stays active.

use crate::analysis::ash::{Ash, Group, join_companions, split};
use crate::analysis::nearness::{
    BYTES_PER_CLUSTERED_CELL, BYTES_PER_NEIGHBOUR_CELL, Partition, clusters_on, for_each_near_pair,
};
use crate::analysis::period::CycleFinder;
use crate::analysis::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::limits::Claim;
use crate::motion::Track;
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

impl Survey {
    pub(super) fn of(runner: &mut Runner, pattern: &Pattern) -> Outcome<Survey> {
        let mut claim = runner.claim(pattern.population(), BYTES_PER_CLUSTERED_CELL)?;
        let ash = if pattern.population() <= MOST_CELLS_FOR_ASH {
            runner.attempt(WORK_FOR_ASH, |runner| Ash::find(runner, pattern, LONGEST_PERIOD))?
        } else {
            Ash::find_crowd(runner, pattern)?
        };
        if let Some(ash) = ash {
            return Ok(Survey { periodic: ash.split(runner)?, active: Vec::new(), _claim: claim });
        }
        if runner.grid() != Grid::Unbounded {
            runner.enlarge(&mut claim, pattern.population(), BYTES_PER_NEIGHBOUR_CELL)?;
        }

        let mut groups = first_groups(runner, pattern)?;
        runner.attempt(WORK_FOR_JOINING, |runner| {
            REACHES.into_iter().try_for_each(|reach| join_active_groups(runner, &mut groups, reach)).map(Some)
        })?;
        groups.retain(|group| !group.cells.is_empty());
        let (periodic, mut active): (Vec<Group>, Vec<Group>) =
            groups.into_iter().partition(|group| group.object.is_some());

        let tracks = try_companions_together(runner, periodic, &mut active)?;
        let mut active = active.into_iter().map(|group| group.cells).collect();
        let mut periodic = split::all(runner, &tracks)?;
        if let grid @ Grid::Plane { .. } = runner.grid() {
            periodic
                .extend(runner.on_open_plane(|runner| take_ships(runner, &mut active, grid.rect().into()))?);
        }
        Ok(Survey { periodic, active, _claim: claim })
    }
}

/// Takes the spaceships out of the `active` groups of a board with dead edges.
///
/// A ship will hit an edge, so on the board it is not periodic. But it is still a ship, just as one is that
/// will hit a block. So each group that no edge affects yet is tried on the open plane.
fn take_ships(runner: &mut Runner, active: &mut Vec<Vec<Cell>>, board: Area) -> Outcome<Vec<Track>> {
    let mut finder = CycleFinder::new(runner, SHORT_PERIOD)?;
    let mut ships = Vec::new();
    for cells in std::mem::take(active) {
        let is_clear = board.covers(Area::around(&cells).grown(1));
        let track = if is_clear { finder.find(runner, &cells)? } else { None };
        match track.filter(Track::moves) {
            Some(ship) => ships.push(ship),
            None => active.push(cells),
        }
    }
    split::all(runner, &ships)
}

/// Step 1.
fn first_groups(runner: &mut Runner, pattern: &Pattern) -> Outcome<Vec<Group>> {
    let cells = runner.cells(pattern)?;
    let mut finder = CycleFinder::new(runner, SHORT_PERIOD)?;
    let mut groups = Vec::new();
    for cells in clusters_on(runner.grid(), &cells) {
        groups.push(Group { object: finder.find(runner, &cells)?, ..Group::new(cells) });
    }
    Ok(groups)
}

/// Step 2, for the groups that are at most `reach` cells apart.
fn join_active_groups(runner: &mut Runner, groups: &mut Vec<Group>, reach: u64) -> Outcome<()> {
    groups.retain(|group| !group.cells.is_empty());
    let mut finder = CycleFinder::new(runner, reach * PERIOD_PER_CELL)?;
    for mut members in candidates(runner, groups, reach)? {
        // An earlier candidate may have taken one of the periodic groups.
        members.retain(|&index| !groups[index].cells.is_empty());
        if !join_if_periodic(runner, &mut finder, groups, &members)? {
            // A ship that is only passing by would keep the others from being periodic together.
            let is_ship = |index: usize| groups[index].object.as_ref().is_some_and(Track::moves);
            let without_ships: Vec<usize> =
                members.iter().copied().filter(|&index| !is_ship(index)).collect();
            if without_ships.len() < members.len() {
                join_if_periodic(runner, &mut finder, groups, &without_ships)?;
            }
        }
    }
    Ok(())
}

/// The lists of groups that are worth trying as one object, the shortest first. Each is a chain of active
/// groups within `reach` of each other, with the periodic groups within `reach` of those.
fn candidates(runner: &mut Runner, groups: &[Group], reach: u64) -> Outcome<Vec<Vec<usize>>> {
    let is_active = |index: usize| groups[index].object.is_none();
    let areas: Vec<Area> = groups.iter().map(|group| group.area).collect();
    let mut chains = Partition::new(groups.len());
    let mut periodic_neighbours = vec![Vec::new(); groups.len()];
    for_each_near_pair(runner, &areas, reach.into(), |a, b| match (is_active(a), is_active(b)) {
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

/// If the groups with the indices `members` are periodic together, gives all their cells to the first, and
/// leaves the others empty.
fn join_if_periodic(
    runner: &mut Runner,
    finder: &mut CycleFinder,
    groups: &mut [Group],
    members: &[usize],
) -> Outcome<bool> {
    let cells: Vec<Cell> = members.iter().flat_map(|&index| &groups[index].cells).copied().collect();
    let Some(track) = finder.find(runner, &cells)? else { return Ok(false) };
    for &index in members {
        groups[index] = Group::new(Vec::new());
    }
    groups[members[0]] = Group { object: Some(track), ..Group::new(cells) };
    Ok(true)
}

/// Step 3: the objects of some groups that are each `periodic`. Those that collide become one `active` group.
fn try_companions_together(
    runner: &mut Runner,
    periodic: Vec<Group>,
    active: &mut Vec<Group>,
) -> Outcome<Vec<Track>> {
    let tracks: Vec<Track> = periodic.iter().filter_map(|group| group.object.clone()).collect();
    let mut partition = Partition::new(periodic.len());
    join_companions(runner, &tracks, &mut partition)?;

    let mut finder = CycleFinder::new(runner, LONGEST_PERIOD)?;
    let mut objects = Vec::new();
    for mut group in partition.groups(periodic.into_iter()).into_iter().map(Group::joined) {
        if group.is_periodic(runner, &mut finder)? {
            objects.extend(group.object);
        } else {
            active.push(group);
        }
    }
    Ok(objects)
}
