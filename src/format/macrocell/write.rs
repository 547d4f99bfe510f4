//! Writing macrocell files.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::{Block, PLANE_LEVEL, root_square};
use crate::format::sink::{HASH_TAGS, Sink};
use crate::limits::Budget;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Nodes, Tree};
use crate::{Pattern, Result};

pub(in crate::format) fn write(pattern: &Pattern, budget: &Budget, sink: &mut Sink<'_>) -> Result<()> {
    let covers = |&level: &u32| {
        pattern.tree().bounds().is_none_or(|bounds| root_square(EMPTY, level).area().covers(bounds))
    };
    let frame = root_square(EMPTY, (LEAF_LEVEL..PLANE_LEVEL).find(covers).unwrap_or(PLANE_LEVEL));
    let tree = pattern.tree().reframed(frame.x, frame.y, frame.level, budget)?;

    writeln!(sink, "[M2] (sparselife)\n#R {}", pattern.rule())?;
    if pattern.generation() != 0 {
        writeln!(sink, "#G {}", pattern.generation())?;
    }
    sink.labels(pattern, HASH_TAGS)?;
    let mut lines = Lines { tree: &tree, sink, blocks: HashMap::default(), squares: HashMap::default() };
    lines.square(tree.root().id, frame.level).map(drop)
}

/// Writes each distinct square once, and remembers its number.
struct Lines<'a, 'b> {
    tree: &'a Tree,
    sink: &'a mut Sink<'b>,
    blocks: HashMap<Block, usize, FxBuildHasher>,
    squares: HashMap<Id, usize, FxBuildHasher>,
}

impl Lines<'_, '_> {
    fn next_number(&self) -> usize {
        self.blocks.len() + self.squares.len() + 1
    }

    fn square(&mut self, id: Id, level: u32) -> Result<usize> {
        if id == EMPTY {
            return Ok(0);
        } else if let Some(&number) = self.squares.get(&id) {
            return Ok(number);
        }
        let mut children = [0; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = if level == LEAF_LEVEL {
                let leaf = self.tree.leaf(id);
                self.block(std::array::from_fn(|y| leaf[index / 2 * 8 + y].to_le_bytes()[index % 2]))?
            } else {
                self.square(self.tree.children(id)[index], level - 1)?
            };
        }
        let ([nw, ne, sw, se], number) = (children, self.next_number());
        writeln!(self.sink, "{level} {nw} {ne} {sw} {se}")?;
        self.squares.insert(id, number);
        Ok(number)
    }

    fn block(&mut self, block: Block) -> Result<usize> {
        let Some(last_row) = block.iter().rposition(|&row| row != 0) else { return Ok(0) };
        if let Some(&number) = self.blocks.get(&block) {
            return Ok(number);
        }
        for &row in &block[..=last_row] {
            let cells = (0..u8::BITS - row.leading_zeros()).map(|x| b".*"[usize::from(row >> x & 1)]);
            self.sink.text.extend(cells.chain([b'$']));
        }
        self.sink.put("\n")?;
        let number = self.next_number();
        self.blocks.insert(block, number);
        Ok(number)
    }
}
