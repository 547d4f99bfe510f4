//! What the lines of a macrocell file stand for, in five bytes to a line.
//!
//! Most lines are blocks, and the cells of a block take eight bytes. But a block is soon used in a leaf,
//! and from then on it is enough to remember which quadrant of which leaf it is.

use super::{BLOCK_LEVEL, Block, block_of, join_blocks};
use crate::Result;
use crate::limits::{Budget, List, Memo};
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Nodes, TreeBuilder};

/// The tag of a line whose level is kept apart: one from here up, which no root on the plane needs, or one
/// below a block's.
const RARE: u8 = 100;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Line {
    /// The square; or for a block that has been used, the leaf that it is in.
    id: Id,
    /// In the low seven bits, a level from 4 to [`RARE`], or a block's quadrant (0 to 3) in its leaf.
    /// The high bit is [`USED`].
    tag: u8,
}

/// Marks a line that a later one has named as its child.
const USED: u8 = 1 << 7;

/// The lines so far, by index: a line's number less one.
pub(super) struct Table {
    builder: TreeBuilder,
    lines: List<Line>,
    unused_blocks: Memo<usize, Block>,
    /// The levels that a tag cannot hold.
    rare_levels: Memo<usize, u32>,
}

impl Table {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            builder: TreeBuilder::new(budget),
            lines: List::new(budget),
            unused_blocks: Memo::new(budget),
            rare_levels: Memo::new(budget),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn level(&self, index: usize) -> Option<u32> {
        match self.lines.get(index)?.tag & !USED {
            0..4 => Some(BLOCK_LEVEL),
            RARE => self.rare_levels.get(&index),
            level => Some(level.into()),
        }
    }

    /// Whether every line but the last is the child of another.
    pub(super) fn has_one_root(&self) -> bool {
        self.lines.iter().rev().skip(1).all(|line| line.tag & USED != 0)
    }

    pub(super) fn add_block(&mut self, block: Block) -> Result<()> {
        self.unused_blocks.insert(self.lines.len(), block)?;
        self.lines.push(Line { id: EMPTY, tag: 0 })
    }

    /// Adds a line of level 1 to 3, whose cells are at the top left of `block`.
    pub(super) fn add_square(&mut self, level: u32, block: Block) -> Result<()> {
        if level == BLOCK_LEVEL {
            return self.add_block(block);
        }
        self.rare_levels.insert(self.lines.len(), level)?;
        self.unused_blocks.insert(self.lines.len(), block)?;
        self.lines.push(Line { id: EMPTY, tag: RARE })
    }

    /// Adds a line whose `children` are lines of the level below, or `None` where they are empty.
    pub(super) fn add_parent(&mut self, level: u32, children: [Option<usize>; 4]) -> Result<()> {
        if level < LEAF_LEVEL {
            let block = self.make_block(level, children);
            return self.add_square(level, block);
        }
        let id = if level == LEAF_LEVEL { self.make_leaf(children)? } else { self.make_node(children)? };
        if level >= RARE.into() {
            self.rare_levels.insert(self.lines.len(), level)?;
        }
        self.lines.push(Line { id, tag: level.min(RARE.into()) as u8 })
    }

    fn make_block(&mut self, level: u32, children: [Option<usize>; 4]) -> Block {
        let half = 1 << (level - 1);
        let mut block = Block::default();
        for (quadrant, child) in children.into_iter().enumerate() {
            let Some(index) = child else { continue };
            self.lines[index].tag |= USED;
            for (y, row) in self.block(index).into_iter().take(half).enumerate() {
                block[quadrant / 2 * half + y] |= row << (quadrant % 2 * half);
            }
        }
        block
    }

    fn make_leaf(&mut self, children: [Option<usize>; 4]) -> Result<Id> {
        let blocks = children.map(|child| child.map_or([0; 8], |index| self.block(index)));
        let id = self.builder.add_leaf(join_blocks(blocks))?;
        for (quadrant, child) in children.into_iter().enumerate() {
            if let Some(index) = child {
                self.unused_blocks.remove(&index);
                self.lines[index] = Line { id, tag: quadrant as u8 | USED };
            }
        }
        Ok(id)
    }

    fn make_node(&mut self, children: [Option<usize>; 4]) -> Result<Id> {
        for index in children.into_iter().flatten() {
            self.lines[index].tag |= USED;
        }
        self.builder.join(children.map(|child| child.map_or(EMPTY, |index| self.lines[index].id)))
    }

    fn block(&self, index: usize) -> Block {
        let Line { id, tag } = self.lines[index];
        let in_leaf = || block_of(&self.builder.leaf(id), (tag & !USED).into());
        self.unused_blocks.get(&index).unwrap_or_else(in_leaf)
    }

    /// The squares, and the id of line `root` among them. A block becomes the top-left of a leaf.
    pub(super) fn finish(mut self, root: usize) -> Result<(TreeBuilder, Id)> {
        let is_block = self.level(root) <= Some(BLOCK_LEVEL);
        let id = if is_block { self.make_leaf([Some(root), None, None, None])? } else { self.lines[root].id };
        Ok((self.builder, id))
    }
}
