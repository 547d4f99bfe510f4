//! Walking a tree in reading order, lazily.
//!
//! Squares wait in a queue, ordered by their first row with a live cell and then from the left. The
//! first is opened: a node gives way to its quadrants, and a leaf yields a row and waits again. So
//! nothing is looked at before its turn, and the queue holds only squares beside the rows so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_TAG, Nodes, Square, Tree};
use crate::Cell;

/// Yields the live cells as strips of up to 16: a live cell, and bits for it and the cells to
/// its right.
#[derive(Clone, Debug)]
pub(crate) struct Strips {
    tree: Tree,
    /// The number of empty rows at the top of each node.
    top_margins: Vec<i128>,
    queue: BinaryHeap<Reverse<Waiting>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// The first row that has a live cell and has not been yielded.
    row: i64,
    x: i128,
    id: Id,
    level: u8,
    /// For a leaf, which of its rows that is.
    leaf_row: u8,
}

impl Strips {
    pub(crate) fn new(tree: Tree) -> Self {
        let mut strips =
            Self { top_margins: vec![0; tree.store.nodes.len()], queue: BinaryHeap::new(), tree };
        let mut levels = vec![0; strips.top_margins.len()];
        for (index, &[nw, ne, sw, se]) in strips.tree.store.nodes.iter().enumerate().skip(1) {
            let any = nw.max(ne).max(sw).max(se);
            let level = if any & LEAF_TAG == 0 { levels[any as usize] } else { LEAF_LEVEL };
            levels[index] = level + 1;
            let margin = |pair: [Id; 2]| {
                pair.into_iter().filter(|&id| id != EMPTY).map(|id| strips.top_margin(id)).min()
            };
            let south = || margin([sw, se]).map_or(0, |margin| margin.saturating_add(1 << level.min(126)));
            strips.top_margins[index] = margin([nw, ne]).unwrap_or_else(south);
        }
        strips.enqueue(strips.tree.root);
        strips
    }

    fn top_margin(&self, id: Id) -> i128 {
        match id & LEAF_TAG {
            0 => self.top_margins[id as usize],
            _ => self.tree.leaf(id).iter().take_while(|&&row| row == 0).count() as i128,
        }
    }

    fn enqueue(&mut self, Square { id, level, x, y }: Square) {
        if id != EMPTY {
            let margin = self.top_margin(id);
            self.queue.push(Reverse(Waiting {
                row: (y + margin) as i64,
                x,
                id,
                level: level as u8,
                leaf_row: margin as u8,
            }));
        }
    }
}

impl Iterator for Strips {
    type Item = (Cell, u16);

    fn next(&mut self) -> Option<(Cell, u16)> {
        loop {
            let mut first = self.queue.peek_mut()?;
            let Waiting { row, x, id, level, leaf_row } = first.0;
            if id & LEAF_TAG == 0 {
                PeekMut::pop(first);
                let square = Square { id, level: level.into(), x, y: i128::from(row) - self.top_margin(id) };
                square.quadrants(&self.tree).into_iter().for_each(|quadrant| self.enqueue(quadrant));
                continue;
            }
            let rows = &self.tree.leaf(id)[leaf_row.into()..];
            match (1..rows.len()).find(|&gap| rows[gap] != 0) {
                Some(gap) => (first.0.row, first.0.leaf_row) = (row + gap as i64, leaf_row + gap as u8),
                None => _ = PeekMut::pop(first),
            }
            let skipped = rows[0].trailing_zeros();
            return Some((Cell::new((x + i128::from(skipped)) as i64, row), rows[0] >> skipped));
        }
    }
}
