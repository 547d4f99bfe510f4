//! The 3×3 neighbourhoods that some live cells lie in, and which of those cells each one holds.

use std::collections::BTreeMap;

use crate::rule::CENTRE;
use crate::{Cell, Grid, Rule};

/// A live cell, as a member of the 3×3 neighbourhood around `centre`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) centre: Cell,
    /// Its bit among the nine that [`Rule::lives`](crate::Rule) takes.
    pub(crate) bit: usize,
    /// The number that the caller gave the cell.
    pub(crate) label: usize,
}

/// The memory that [`for_each_neighbourhood`] takes for a cell, with the caller's list of them.
pub(crate) const BYTES_PER_NEIGHBOUR_CELL: usize = 9 * size_of::<Member>() + 2 * size_of::<(Cell, usize)>();

/// The nine bits of the neighbourhood that `members` make.
pub(crate) fn neighbourhood(members: &[Member]) -> usize {
    members.iter().fold(0, |bits, member| bits | member.bit)
}

/// One neighbourhood, split up by owner: for each label, the bits that its cells alone would set.
pub(crate) type Shares = BTreeMap<usize, usize>;

/// Collects pairs of a label and some bits of a neighbourhood.
pub(crate) fn shares(labelled_bits: impl Iterator<Item = (usize, usize)>) -> Shares {
    let mut shares = Shares::new();
    for (label, bits) in labelled_bits {
        *shares.entry(label).or_default() |= bits;
    }
    shares
}

/// Whether the centre of a neighbourhood shows that the objects in it, which have these `shares`, are not independent: two
/// of them occupy it, or it has another future with all of them than with each alone.
pub(crate) fn differs_apart(rule: Rule, shares: impl Iterator<Item = usize> + Clone) -> bool {
    let occupants = shares.clone().filter(|&bits| bits & CENTRE != 0).count();
    let next_occupants_apart = shares.clone().filter(|&bits| rule.lives(bits)).count();
    let next_occupants_together = usize::from(rule.lives(shares.fold(0, |all, bits| all | bits)));
    occupants > 1 || next_occupants_apart != next_occupants_together
}

/// Calls `visit` with the members of each neighbourhood on `grid` that holds any of the labelled `cells`.
pub(crate) fn for_each_neighbourhood(
    grid: Grid,
    cells: impl Iterator<Item = (Cell, usize)>,
    visit: impl FnMut(&[Member]),
) {
    let mut members = Vec::with_capacity(9 * cells.size_hint().0);
    for (cell, label) in cells {
        // The cell takes each of the nine places of some neighbourhood, counted in reading order.
        for place in 0..9 {
            let column = place % 3;
            let row = place / 3;
            let (x, y) = (i128::from(cell.x) + 1 - column, i128::from(cell.y) + 1 - row);
            if let Some(centre) = grid.cell_seen_at(x, y) {
                members.push(Member { centre, bit: 1 << place, label });
            }
        }
    }
    members.sort_unstable_by_key(|member| member.centre);
    members.chunk_by(|a, b| a.centre == b.centre).for_each(visit);
}
