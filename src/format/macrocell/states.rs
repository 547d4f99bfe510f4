//! Writing the macrocell files of Golly's multi-state algorithms, whose least nodes have four states.

use crate::Result;
use crate::format::sink::Sink;
use crate::limits::{Budget, Memo};
use crate::quadtree::{LEAF_LEVEL, Square, StateBuilder, StateLeaf, Tree};

use super::write::{Number, next_number};

pub(super) fn write(tree: &Tree, root: Square, budget: &Budget, sink: &mut Sink<'_>) -> Result<()> {
    tree.rebuild(root, &mut Lines { sink, count: 0, known: Memo::new(budget) }, budget)?;
    Ok(())
}

/// Writes squares, children first, and remembers their numbers.
struct Lines<'a, 'b> {
    sink: &'a mut Sink<'b>,
    count: Number,
    /// A repeated line is valid, so when memory is short this forgets, and the file is a little longer.
    known: Memo<(u32, [Number; 4]), Number>,
}

impl Lines<'_, '_> {
    /// The number of the square of `level` that starts at (`x`, `y`) in a leaf. At level 0 it is the state.
    fn square(&mut self, states: &StateLeaf, level: u32, x: usize, y: usize) -> Result<Number> {
        if level == 0 {
            return Ok(states[y][x].into());
        }
        let half = 1 << (level - 1);
        let mut children = [0; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = self.square(states, level - 1, x + index % 2 * half, y + index / 2 * half)?;
        }
        self.join(level, children)
    }
}

impl StateBuilder for Lines<'_, '_> {
    type Id = Number;

    fn leaf(&mut self, states: &StateLeaf) -> Result<Number> {
        self.sink.spill()?;
        self.square(states, LEAF_LEVEL, 0, 0)
    }

    fn join(&mut self, level: u32, children: [Number; 4]) -> Result<Number> {
        if children == [0; 4] {
            return Ok(0);
        } else if let Some(number) = self.known.get(&(level, children)) {
            return Ok(number);
        }
        let [nw, ne, sw, se] = children;
        writeln!(self.sink, "{level} {nw} {ne} {sw} {se}")?;
        let number = next_number(&mut self.count)?;
        self.known.insert_or_forget((level, children), number);
        Ok(number)
    }
}
