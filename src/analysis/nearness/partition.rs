//! Sorting things into groups by joining pairs (union-find).

use super::neighbourhoods::for_each_neighbourhood;
use crate::motion::REACH;
use crate::{Cell, Grid};

/// The most memory that [`clusters`] takes for a cell: its entry in the partition, the list of the group
/// that it may start, and its place in a list that is mostly empty.
pub(crate) const BYTES_PER_CLUSTERED_CELL: usize =
    size_of::<usize>() + size_of::<Vec<Cell>>() + 4 * size_of::<Cell>();

/// Groups of the numbers below some count. Each group is named by its least number.
#[derive(Clone, Debug)]
pub(crate) struct Partition {
    /// For each number, a smaller one in its group; or itself, if it is the least.
    parents: Vec<usize>,
}

impl Partition {
    /// Each number below `count` in a group by itself.
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    pub(crate) fn group_of(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            // Skipping a link halves the path for the next call.
            let grandparent = self.parents[self.parents[item]];
            self.parents[item] = grandparent;
            item = grandparent;
        }
        item
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let a = self.group_of(a);
        let b = self.group_of(b);
        self.parents[a.max(b)] = a.min(b);
    }

    /// Sorts `items`, which stand for the numbers from 0, into their groups, keeping their order.
    pub(crate) fn groups<T>(&mut self, items: impl ExactSizeIterator<Item = T>) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = (0..items.len()).map(|_| Vec::new()).collect();
        for (index, item) in items.enumerate() {
            groups[self.group_of(index)].push(item);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

/// Groups `cells`, given in reading order, so that any two within `reach` rows and columns of each
/// other are together.
pub(crate) fn clusters(cells: &[Cell], reach: i64) -> Vec<Vec<Cell>> {
    let mut partition = Partition::new(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        // Each pair is joined from its later cell, so only earlier cells need be looked at.
        for y in cell.y - reach..=cell.y {
            let leftmost = Cell::new(cell.x - reach, y);
            let rightmost = Cell::new(cell.x + reach, y);
            let first = cells[..index].partition_point(|&other| other < leftmost);
            for near in (first..index).take_while(|&near| cells[near] <= rightmost) {
                partition.join(index, near);
            }
        }
    }
    partition.groups(cells.iter().copied())
}

/// Groups `cells`, given in reading order, so that any two with a common neighbour on `grid` are together.
pub(crate) fn clusters_on(grid: Grid, cells: &[Cell]) -> Vec<Vec<Cell>> {
    if grid == Grid::Unbounded {
        return clusters(cells, REACH);
    }
    // This way is slower, but it sees across the seam of a torus.
    let mut partition = Partition::new(cells.len());
    for_each_neighbourhood(grid, cells.iter().copied().zip(0..), |members| {
        members.iter().for_each(|member| partition.join(members[0].label, member.label));
    });
    partition.groups(cells.iter().copied())
}
