//! Walking a tree in reading order, lazily.
//!
//! Squares wait in a queue, ordered by their first row with a live cell and then from the left. The
//! first is opened: a node is replaced by its quadrants, and a leaf yields a row and waits again. So no
//! square is opened early, and the queue holds only squares beside the rows so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::sync::Arc;

use super::square::Side;
use super::{EMPTY, Id, LEAF_LEVEL, Nodes, Square, Tree, is_leaf};
use crate::limits::{Budget, Claim, List, grow, growth, unbudgeted};
use crate::{Cell, Result};

/// Yields the live cells as strips of up to 16: a live cell, and bits for it and the cells to
/// its right.
#[derive(Clone, Debug)]
pub(crate) struct Strips {
    tree: Tree,
    /// The number of empty rows at the top of each node.
    top_margins: Arc<List<i128>>,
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
        unbudgeted(Self::start(tree, &Budget::unlimited()))
    }

    /// Calls `visit` with each strip of `tree`. The memory of the walk counts against `budget`.
    pub(crate) fn visit(
        tree: &Tree,
        budget: &Budget,
        mut visit: impl FnMut(Cell, u16) -> Result<()>,
    ) -> Result<()> {
        let mut strips = Self::start(tree.clone(), budget)?;
        let mut queue_claim = Claim::new(budget);
        while !strips.queue.is_empty() {
            strips.make_room_for_quadrants(&mut queue_claim)?;
            if let Some((start, bits)) = strips.open_first() {
                visit(start, bits)?;
            }
        }
        Ok(())
    }

    fn start(tree: Tree, budget: &Budget) -> Result<Self> {
        let top_margins = Arc::new(top_margins(&tree, budget)?);
        let mut strips = Self { tree, top_margins, queue: BinaryHeap::new() };
        strips.enqueue(strips.tree.root);
        Ok(strips)
    }

    #[inline]
    fn make_room_for_quadrants(&mut self, claim: &mut Claim) -> Result<()> {
        let length = self.queue.len();
        if self.queue.capacity() - length >= 4 {
            return Ok(());
        }
        let more = 4 + growth::<Waiting>(length, claim.budget());
        grow(claim, (length + more) as u128 * size_of::<Waiting>() as u128, || {
            self.queue.try_reserve_exact(more).ok()?;
            Some(self.queue.capacity() * size_of::<Waiting>())
        })
    }

    fn enqueue(&mut self, Square { id, level, x, y }: Square) {
        if id != EMPTY {
            let margin = top_margin(&self.tree, &self.top_margins, id);
            let row = (y + margin) as i64;
            self.queue.push(Reverse(Waiting { row, x, id, level: level as u8, leaf_row: margin as u8 }));
        }
    }

    /// Opens the first square of the queue. A leaf gives a strip, and a node does not.
    #[inline]
    fn open_first(&mut self) -> Option<(Cell, u16)> {
        let mut first = self.queue.peek_mut()?;
        let Reverse(Waiting { row, x, id, level, leaf_row }) = *first;
        if !is_leaf(id) {
            PeekMut::pop(first);
            let y = i128::from(row) - self.top_margins[id as usize];
            for quadrant in (Square { id, level: level.into(), x, y }).quadrants(&self.tree) {
                self.enqueue(quadrant);
            }
            return None;
        }
        let rows = &self.tree.leaf(id)[leaf_row.into()..];
        if let Some(gap) = (1..rows.len()).find(|&gap| rows[gap] != 0) {
            *first = Reverse(Waiting { row: row + gap as i64, x, id, level, leaf_row: leaf_row + gap as u8 });
        } else {
            PeekMut::pop(first);
        }
        let skipped = rows[0].trailing_zeros();
        Some((Cell::new((x + i128::from(skipped)) as i64, row), rows[0] >> skipped))
    }
}

impl Iterator for Strips {
    type Item = (Cell, u16);

    fn next(&mut self) -> Option<(Cell, u16)> {
        while !self.queue.is_empty() {
            if let Some(strip) = self.open_first() {
                return Some(strip);
            }
        }
        None
    }
}

fn top_margin(tree: &Tree, node_margins: &[i128], id: Id) -> i128 {
    if is_leaf(id) { Side::Top.margin_of(&tree.leaf(id)).into() } else { node_margins[id as usize] }
}

/// The top margin of every node, children first.
fn top_margins(tree: &Tree, budget: &Budget) -> Result<List<i128>> {
    let nodes = tree.store.nodes();
    let mut margins = List::filled(0, nodes.len(), budget)?;
    let mut levels = List::filled(0u8, nodes.len(), budget)?;
    for (index, &children) in nodes.iter().enumerate().skip(1) {
        let child = children.into_iter().find(|&child| child != EMPTY).unwrap_or(EMPTY);
        let child_level = if is_leaf(child) { LEAF_LEVEL as u8 } else { levels[child as usize] };
        levels[index] = child_level.saturating_add(1);
        // A file may leave nodes far above the root in the store. Their margins could overflow.
        if u32::from(levels[index]) <= tree.root.level {
            let (half, skipped) = Side::Top.outermost_half(children, levels[index].into());
            let occupied = half.into_iter().filter(|&child| child != EMPTY);
            margins[index] =
                skipped + occupied.map(|child| top_margin(tree, &margins, child)).min().unwrap_or(0);
        }
    }
    Ok(margins)
}
