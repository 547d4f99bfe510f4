//! Walking a tree in reading order, lazily.
//!
//! Each row is one left-to-right descent. On the way it notes the nearest lower row that has a
//! live cell, so empty rows are never visited; and it remembers which nodes are empty in this row,
//! so a row that crosses 2^30 copies of one node looks at that node once.

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_TAG, Nodes, Square, Tree};
use crate::Cell;

/// Smaller nodes are cheaper to search again than to remember.
const REMEMBERED_LEVEL: u32 = 8;

/// Yields the live cells as strips of up to 16: a live cell, and bits for it and the cells to
/// its right.
#[derive(Clone, Debug)]
pub(crate) struct Strips {
    tree: Tree,
    /// The number of empty rows at the top of each node.
    top_margins: Vec<u128>,
    /// The present row, counted from the root's top.
    row: u128,
    /// The least row below it that is known to have a live cell.
    next_row: Option<u128>,
    pending: Vec<Task>,
    yielded: u64,
    empty_in_row: HashSet<Id, FxBuildHasher>,
}

#[derive(Clone, Copy, Debug)]
enum Task {
    Search {
        id: Id,
        level: u32,
        x: i128,
    },
    /// The search of a node is over; this many strips had been yielded when it began.
    Review {
        id: Id,
        yielded: u64,
    },
}

impl Strips {
    pub(crate) fn new(tree: Tree) -> Self {
        let mut strips = Self {
            top_margins: vec![0; tree.store.nodes.len()],
            row: 0,
            next_row: None,
            pending: Vec::new(),
            yielded: 0,
            empty_in_row: HashSet::default(),
            tree,
        };
        let mut levels = vec![0; strips.top_margins.len()];
        for (index, &[nw, ne, sw, se]) in strips.tree.store.nodes.iter().enumerate().skip(1) {
            let any = nw.max(ne).max(sw).max(se);
            let level = if any & LEAF_TAG == 0 { levels[any as usize] } else { LEAF_LEVEL };
            levels[index] = level + 1;
            let south =
                || strips.top_margin([sw, se]).map_or(0, |margin| margin.saturating_add(1 << level.min(127)));
            strips.top_margins[index] = strips.top_margin([nw, ne]).unwrap_or_else(south);
        }
        strips.next_row = strips.top_margin([strips.tree.root.id, EMPTY]);
        strips
    }

    /// The number of empty rows at the top of two squares side by side, unless both are empty.
    fn top_margin(&self, pair: [Id; 2]) -> Option<u128> {
        let margin = |id: Id| match id & LEAF_TAG {
            0 => self.top_margins[id as usize],
            _ => self.tree.leaf(id).iter().take_while(|&&row| row == 0).count() as u128,
        };
        pair.into_iter().filter(|&id| id != EMPTY).map(margin).min()
    }

    fn note_row(&mut self, row: u128) {
        self.next_row = Some(self.next_row.map_or(row, |known| known.min(row)));
    }

    fn search_leaf(&mut self, id: Id, x: i128) -> Option<(Cell, u16)> {
        let (leaf, y) = (self.tree.leaf(id), (self.row % 16) as usize);
        let bits = leaf[y];
        if let Some(gap) = leaf[y + 1..].iter().position(|&row| row != 0) {
            self.note_row(self.row + 1 + gap as u128);
        }
        (bits != 0).then(|| {
            let first = bits.trailing_zeros();
            self.yielded += 1;
            (
                Cell::new((x + i128::from(first)) as i64, (self.tree.root.y + self.row as i128) as i64),
                bits >> first,
            )
        })
    }

    fn search_node(&mut self, id: Id, level: u32, x: i128) {
        if level >= REMEMBERED_LEVEL {
            if self.empty_in_row.contains(&id) {
                return;
            }
            self.pending.push(Task::Review { id, yielded: self.yielded });
        }
        let ([nw, ne, sw, se], level) = (self.tree.children(id), level - 1);
        let is_north = self.row >> level & 1 == 0;
        if is_north
            && self.next_row != Some(self.row + 1)
            && let Some(margin) = self.top_margin([sw, se])
        {
            self.note_row((((self.row >> level) + 1) << level) + margin);
        }
        let (west, east) = if is_north { (nw, ne) } else { (sw, se) };
        for (id, x) in [(east, x + (1 << level)), (west, x)] {
            if id != EMPTY {
                self.pending.push(Task::Search { id, level, x });
            }
        }
    }
}

impl Iterator for Strips {
    type Item = (Cell, u16);

    fn next(&mut self) -> Option<(Cell, u16)> {
        loop {
            match self.pending.pop() {
                Some(Task::Search { id, level: LEAF_LEVEL, x }) => {
                    if let Some(strip) = self.search_leaf(id, x) {
                        return Some(strip);
                    }
                }
                Some(Task::Search { id, level, x }) => self.search_node(id, level, x),
                Some(Task::Review { id, yielded }) => {
                    self.empty_in_row.extend((yielded == self.yielded).then_some(id))
                }
                None => {
                    self.row = self.next_row.take()?;
                    self.empty_in_row.clear();
                    let Square { id, level, x, .. } = self.tree.root;
                    self.pending.push(Task::Search { id, level, x });
                }
            }
        }
    }
}
