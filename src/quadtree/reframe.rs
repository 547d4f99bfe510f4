//! Cutting the same cells into other squares, and turning them over.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::{
    EMPTY, Id, LEAF_LEVEL, LEAF_TAG, Leaf, Nodes, Square, Tree, TreeBuilder, leaf_index, overlapping,
};
use crate::Result;
use crate::limits::Budget;

impl Tree {
    /// The same cells, with exactly the root of `level` whose top-left cell is (`x`, `y`). That
    /// square must cover the bounds, and lie within 2^67 of them.
    pub(crate) fn reframed(&self, x: i128, y: i128, level: u32, budget: &Budget) -> Result<Tree> {
        let old = self.root;
        if (old.x, old.y, old.level) == (x, y, level) || old.id == EMPTY {
            return Ok(Tree { root: Square { id: old.id, level, x, y }, ..self.clone() });
        }
        // On the new grid, the old root overlaps at most 2×2 squares of its own size.
        let side = 1i128 << old.level;
        let (column, row) = ((old.x - x).div_euclid(side), (old.y - y).div_euclid(side));
        let offset = ((x - old.x).rem_euclid(side), (y - old.y).rem_euclid(side));
        let mut cutter =
            Cutter { tree: self, offset, builder: TreeBuilder::new(budget), known: HashMap::default() };
        let mut parts = Vec::new();
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let (across, along) = (i128::from(offset.0 != 0) - right, i128::from(offset.1 != 0) - down);
            if across >= 0 && along >= 0 {
                let mut block = [EMPTY; 4];
                block[(along * 2 + across) as usize] = old.id;
                let id = cutter.cut(block, old.level)?;
                parts.extend((id != EMPTY).then_some(((column + right) as u64, (row + down) as u64, id)));
            }
        }
        let mut builder = cutter.builder;
        let id = builder.assemble(&mut parts, level.saturating_sub(old.level))?;
        let id = (level..old.level).fold(id, |id, _| builder.children(id)[0]);
        let root = Square { id, level, x, y };
        Ok(Tree { root, ..builder.finish(root) })
    }

    /// The cells after exchanging x and y if `transpose`, and then negating either coordinate.
    pub(crate) fn turned(&self, transpose: bool, negate_x: bool, negate_y: bool) -> Result<Tree> {
        let mut builder = TreeBuilder::unlimited();
        let turn_leaf = |leaf: &Leaf| {
            let column = |x: usize| leaf.iter().rev().fold(0, |bits, row| bits << 1 | row >> x & 1);
            let leaf: Leaf = if transpose { std::array::from_fn(column) } else { *leaf };
            let leaf: Leaf = std::array::from_fn(|y| leaf[if negate_y { 15 - y } else { y }]);
            leaf.map(|row| if negate_x { row.reverse_bits() } else { row })
        };
        let leaves = self
            .store
            .leaves
            .iter()
            .map(|leaf| builder.add_leaf(turn_leaf(leaf)))
            .collect::<Result<Vec<Id>>>()?;
        let mut nodes = vec![EMPTY];
        let turned = |id: Id, nodes: &[Id]| {
            if id & LEAF_TAG == 0 { nodes[id as usize] } else { leaves[leaf_index(id)] }
        };
        for &[nw, ne, sw, se] in &self.store.nodes[1..] {
            let children = if transpose { [nw, sw, ne, se] } else { [nw, ne, sw, se] };
            let mirror = usize::from(negate_x) | usize::from(negate_y) << 1;
            nodes.push(builder.join(std::array::from_fn(|index| turned(children[index ^ mirror], &nodes)))?);
        }
        let Square { id, level, x, y } = self.root;
        let (x, y) = if transpose { (y, x) } else { (x, y) };
        let start = |start: i128, negate: bool| if negate { 1 - (1 << level) - start } else { start };
        Ok(builder.finish(Square {
            id: turned(id, &nodes),
            level,
            x: start(x, negate_x),
            y: start(y, negate_y),
        }))
    }
}

struct Cutter<'a> {
    tree: &'a Tree,
    /// Where the new grid lies on the old one. A level uses the bits below its own.
    offset: (i128, i128),
    builder: TreeBuilder,
    known: HashMap<[Id; 4], Id, FxBuildHasher>,
}

impl Cutter<'_> {
    /// The square of `level` that lies at the offset within a 2×2 `block` of old ones.
    fn cut(&mut self, mut block: [Id; 4], level: u32) -> Result<Id> {
        let (x, y) = (self.offset.0 & ((1 << level) - 1), self.offset.1 & ((1 << level) - 1));
        // Squares that the cut does not reach would only spoil the memo.
        if x == 0 {
            (block[1], block[3]) = (EMPTY, EMPTY);
        }
        if y == 0 {
            (block[2], block[3]) = (EMPTY, EMPTY);
        }
        if block == [EMPTY; 4] {
            return Ok(EMPTY);
        } else if level == LEAF_LEVEL {
            let leaves = block.map(|id| self.tree.leaf(id));
            return self.builder.add_leaf(std::array::from_fn(|row| {
                let (west, row) = ((row + y as usize) / 16 * 2, (row + y as usize) % 16);
                ((u32::from(leaves[west][row]) | u32::from(leaves[west + 1][row]) << 16) >> x) as u16
            }));
        } else if let Some(&id) = self.known.get(&block) {
            return Ok(id);
        }
        let (blocks, level) = (overlapping(block.map(|id| self.tree.children(id))), level - 1);
        let first = ((y >> level) * 3 + (x >> level)) as usize;
        let mut children = [EMPTY; 4];
        for (child, place) in children.iter_mut().zip([0, 1, 3, 4]) {
            *child = self.cut(blocks[first + place], level)?;
        }
        self.builder.check_room(self.known.len())?;
        let id = self.builder.join(children)?;
        self.known.insert(block, id);
        Ok(id)
    }
}
