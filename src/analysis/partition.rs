//! Sorting things into groups by joining pairs (union-find).

use crate::Cell;

/// Groups of the numbers below some count. Each group is named by its least number.
#[derive(Clone, Debug)]
pub(super) struct Partition(Vec<usize>);

impl Partition {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub(super) fn group_of(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.group_of(a), self.group_of(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Sorts `items`, which stand for the numbers from 0, into their groups, keeping their order.
    pub(super) fn groups<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut groups = Vec::new();
        for (index, item) in items.into_iter().enumerate() {
            groups.push(Vec::new());
            groups[self.group_of(index)].push(item);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

/// Groups `cells`, given in reading order, so that any two within `reach` rows and columns of each
/// other are together.
pub(super) fn clusters(cells: &[Cell], reach: i64) -> Vec<Vec<Cell>> {
    let mut partition = Partition::new(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        for y in cell.y - reach..=cell.y {
            let first = cells[..index].partition_point(|&other| other < Cell::new(cell.x - reach, y));
            for near in (first..index).take_while(|&near| cells[near] <= Cell::new(cell.x + reach, y)) {
                partition.join(index, near);
            }
        }
    }
    partition.groups(cells.iter().copied())
}
